package kitchen

import (
	"context"
	"slices"
	"strconv"
	"time"

	"github.com/tizon-mcp/tizon/internal/prose"
	"github.com/tizon-mcp/tizon/internal/wire"
)

// Advance moves a ticket exactly one state forward. When from is not empty it
// must be the ticket's state, so a retry never advances twice. It refuses an
// unknown folio and a closed ticket.
func (k *Kitchen) Advance(ctx context.Context, folio int, from State) (Outcome, error) {
	return k.changeTicket(ctx, folio, func(_ *state, t *Ticket) (event, error) {
		if !t.State.IsOpen() {
			return nil, refuse(CodeClosed, "La comanda #%d ya está %s y no avanza más.", folio, t.State.Word())
		}
		if err := checkFrom(t, from); err != nil {
			return nil, err
		}
		return &ticketMoved{Folio: folio, To: t.State.step(+1)}, nil
	})
}

// Recall moves a ticket one state back, a delivered one too, and keeps its
// clock. It takes from as Advance does. It refuses a cancelled ticket and one
// that is only received.
func (k *Kitchen) Recall(ctx context.Context, folio int, from State) (Outcome, error) {
	return k.changeTicket(ctx, folio, func(s *state, t *Ticket) (event, error) {
		if err := checkFrom(t, from); err != nil {
			return nil, err
		}
		switch t.State {
		case Cancelled:
			return nil, refuse(CodeClosed, "La comanda #%d está cancelada y no se puede regresar. Haz una comanda nueva.", folio)
		case Received:
			return nil, refuse(CodeFirstState, "La comanda #%d está recibida, que es el primer estado. Para quitarla, cancélala.", folio)
		case Delivered:
			if err := s.checkRoom(); err != nil {
				return nil, err
			}
			return &ticketMoved{Folio: folio, To: Ready}, nil
		default:
			return &ticketMoved{Folio: folio, To: t.State.step(-1)}, nil
		}
	})
}

// Cancel closes an open ticket. It refuses a closed one and an empty reason.
func (k *Kitchen) Cancel(ctx context.Context, folio int, reason string) (Outcome, error) {
	reason = tidy(reason)
	return k.changeTicket(ctx, folio, func(_ *state, t *Ticket) (event, error) {
		switch {
		case t.State == Cancelled:
			return nil, refuse(CodeClosed, "La comanda #%d ya está cancelada.", folio)
		case t.State == Delivered:
			return nil, refuse(CodeClosed, "La comanda #%d ya está entregada. Para cancelarla, regrésala primero.", folio)
		case reason == "":
			return nil, refuse(CodeInvalid, "Falta el motivo: escribe por qué se cancela la comanda #%d.", folio)
		}
		if err := checkLength("El motivo", reason, wire.MaxNoteLength); err != nil {
			return nil, err
		}
		return &ticketCancelled{Folio: folio, Reason: reason}, nil
	})
}

// changeTicket runs a command on one ticket. A refused command still gives
// Outcome.From, which callers use to suggest the next step.
func (k *Kitchen) changeTicket(ctx context.Context, folio int, decide func(*state, *Ticket) (event, error)) (Outcome, error) {
	var out Outcome
	err := k.command(ctx, func(s *state) (event, error) {
		t := s.tickets[folio]
		if t == nil {
			return nil, s.unknownFolio(folio)
		}
		out.From = t.State
		return decide(s, t)
	}, func(s *state, now time.Time) {
		out.Ticket, out.Now = s.tickets[folio], now
	})
	return out, err
}

func checkFrom(t *Ticket, from State) error {
	if from == "" || from == t.State {
		return nil
	}
	return refuse(CodeStale, "La comanda #%d está %s, no %s.", t.Folio, t.State.Word(), from.Word())
}

// unknownFolio lists the open folios: all of them, or those nearest to folio.
func (s *state) unknownFolio(folio int) error {
	const shown = 100
	problem := "No existe la comanda #" + strconv.Itoa(folio) + "."
	if folio > 0 && folio <= s.LastFolio && len(s.Closed) >= closedKept-1 {
		problem = "La comanda #" + strconv.Itoa(folio) + " no está abierta ni entre las últimas " + strconv.Itoa(closedKept) + " cerradas."
	}
	if len(s.Open) == 0 {
		return refuse(CodeUnknownFolio, "%s No hay comandas abiertas.", problem)
	}
	folios := make([]int, len(s.Open))
	for i, t := range s.Open {
		folios[i] = t.Folio
	}
	slices.Sort(folios)
	at, _ := slices.BinarySearch(folios, folio)
	first := max(0, min(at-shown/2, len(folios)-shown))
	var words []string
	for _, f := range folios[first:min(first+shown, len(folios))] {
		words = append(words, strconv.Itoa(f))
	}
	return refuse(CodeUnknownFolio, "%s Folios abiertos: %s.", problem, prose.List(words, len(folios)))
}
