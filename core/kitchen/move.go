package kitchen

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/tizon-mcp/tizon/internal/prose"
	"github.com/tizon-mcp/tizon/internal/wire"
)

// Advance is AdvancePart for all of a ticket's stations at once.
func (k *Kitchen) Advance(ctx context.Context, folio int, from State) (Outcome, error) {
	return k.AdvancePart(ctx, folio, "", from)
}

// AdvancePart moves a station's part exactly one state forward, by bringing up
// its active lines that are behind. When from is not empty it must be the part's
// state, so a retry never advances twice. From Held, and only then, it fires
// the held lines. It refuses an unknown folio or station, and a closed ticket.
func (k *Kitchen) AdvancePart(ctx context.Context, folio int, station string, from State) (Outcome, error) {
	return k.changeTicket(ctx, folio, func(_ *state, t *Ticket, out *Outcome) (event, error) {
		if !t.State.IsOpen() {
			return nil, refuse(CodeClosed, "La comanda #%d ya está %s y no avanza más.", folio, t.State.Word())
		}
		sc, err := scopeOf(t, station)
		if err != nil {
			return nil, err
		}
		out.Station, out.From = sc.station, sc.state
		switch {
		case from == Held && !sc.has(Held):
			return nil, refuse(CodeStale, "%s está %s y no tiene líneas en espera.", sc, sc.state.Word())
		case from == Held:
			out.From, out.To = Held, Received
			return sc.move(Received, func(l Line) bool { return l.State == Held }), nil
		case sc.state == Held:
			return nil, refuse(CodeStale, "%s solo tiene líneas en espera, que no avanzan hasta que se disparan.", sc)
		case sc.state == Delivered:
			return nil, refuse(CodeClosed, "%s ya está entregada y no avanza más.", sc)
		case from != "" && from != sc.state:
			return nil, sc.stale(from)
		}
		out.To = sc.state.step(+1)
		return sc.move(out.To, func(l Line) bool { return l.State.IsOpen() && l.State.Before(out.To) }), nil
	})
}

// Recall is RecallPart for all of a ticket's stations at once.
func (k *Kitchen) Recall(ctx context.Context, folio int, from State) (Outcome, error) {
	return k.RecallPart(ctx, folio, "", from)
}

// RecallPart moves a station's part one state back, and keeps its clock. From
// Delivered it brings back what went out last, and not the courses before. It
// takes from as AdvancePart does. It refuses a cancelled ticket, and a part
// that has not been started.
func (k *Kitchen) RecallPart(ctx context.Context, folio int, station string, from State) (Outcome, error) {
	return k.changeTicket(ctx, folio, func(s *state, t *Ticket, out *Outcome) (event, error) {
		sc, err := scopeOf(t, station)
		if err != nil {
			return nil, err
		}
		switch {
		case sc.state == Held && from == Delivered && sc.has(Delivered):
			sc.state = Delivered // a course went out, and the next is held
		case sc.state == Held && from == Received:
			sc.state = Received // as such a ticket reads
		}
		out.Station, out.From = sc.station, sc.state
		switch {
		case from != "" && from != sc.state:
			return nil, sc.stale(from)
		case t.State == Cancelled:
			return nil, checkNotCancelled(t)
		case sc.state.Before(Preparing):
			return nil, refuse(CodeFirstState, "%s está %s, que es el primer estado. Para quitarla, cancélala o anula sus líneas.", sc, sc.state.Word())
		}
		out.To = sc.state.step(-1)
		if sc.state != Delivered {
			return sc.move(out.To, func(l Line) bool { return l.State.IsOpen() && out.To.Before(l.State) }), nil
		}
		last := sc.lastDelivery()
		return valueOrError(sc.move(Ready, func(l Line) bool { return l.Delivery == last }), s.checkRoomFor(t))
	})
}

// MoveLine puts one line in any state, forward or back. When from is not empty
// it must be the line's state. It refuses a cancelled ticket, and reopens a
// delivered one.
func (k *Kitchen) MoveLine(ctx context.Context, folio, number int, from, to State) (Outcome, error) {
	if !to.isOfLine() {
		return Outcome{}, refuse(CodeInvalid, "Di a qué estado va la línea: %s. Para quitarla, anúlala.", prose.List(stateWords[:len(stateWords)-1], 0))
	}
	return k.changeTicket(ctx, folio, func(s *state, t *Ticket, out *Outcome) (event, error) {
		l, err := t.line(number)
		if err := cmp.Or(checkNotCancelled(t), err); err != nil {
			return nil, err
		}
		out.Line, out.From, out.To = number, l.State, to
		switch {
		case from != "" && from != l.State:
			return nil, refuse(CodeStale, "La línea %d de la comanda #%d está %s, no %s.", number, folio, l.State.Word(), from.Word())
		case to == l.State:
			return nil, nil
		}
		return valueOrError[event](&linesMoved{Folio: folio, Lines: []int{number}, To: to}, s.checkRoomFor(t))
	})
}

func (s State) isOfLine() bool { return s == Held || s.IsOpen() || s == Delivered }

// Cancel closes an open ticket, and gives back to their counts the portions
// that were not started. It refuses a closed ticket and an empty reason.
func (k *Kitchen) Cancel(ctx context.Context, folio int, reason string) (Outcome, error) {
	reason = tidy(reason)
	return k.changeTicket(ctx, folio, func(_ *state, t *Ticket, _ *Outcome) (event, error) {
		switch {
		case t.State == Cancelled:
			return nil, refuse(CodeClosed, "La comanda #%d ya está cancelada.", folio)
		case t.State == Delivered:
			return nil, refuse(CodeClosed, "La comanda #%d ya está entregada. Para cancelarla, regrésala primero.", folio)
		case reason == "":
			return nil, refuse(CodeInvalid, "Falta el motivo: escribe por qué se cancela la comanda #%d.", folio)
		}
		return valueOrError[event](&ticketCancelled{Folio: folio, Reason: reason}, checkLength("El motivo", reason, wire.MaxNoteLength))
	})
}

// A scope is the lines that a move is about: one part, or the whole ticket.
type scope struct {
	ticket  *Ticket
	station string // empty for the whole ticket
	state   State
}

// scopeOf refuses a station that has no line on the ticket, and lists those that have.
func scopeOf(t *Ticket, station string) (scope, error) {
	sc := scope{ticket: t, station: wire.Slug(station), state: Cancelled}
	if t.State == Cancelled {
		return sc, nil
	}
	sc.state = t.progress(sc.station).State
	if sc.state != "" && (sc.station != "" || tidy(station) == "") {
		return sc, nil
	}
	var parts []string
	for _, p := range t.Parts() {
		parts = append(parts, p.Station+" ("+p.State.Word()+")")
	}
	const shown = 20
	return scope{}, refuse(CodeUnknownStation, "La comanda #%d no lleva nada de la estación %s. Sus partes son: %s.",
		t.Folio, prose.Echo(station), prose.List(parts[:min(len(parts), shown)], len(parts)))
}

// String names the scope at the start of a Spanish sentence.
func (sc scope) String() string {
	if sc.station == "" {
		return fmt.Sprintf("La comanda #%d", sc.ticket.Folio)
	}
	return fmt.Sprintf("La parte de %s de la comanda #%d", sc.station, sc.ticket.Folio)
}

func (sc scope) stale(from State) error {
	return refuse(CodeStale, "%s está %s, no %s.", sc, sc.state.Word(), from.Word())
}

func (sc scope) has(state State) bool {
	return slices.ContainsFunc(sc.ticket.Lines, func(l Line) bool { return l.isAt(sc.station) && l.State == state })
}

func (sc scope) lastDelivery() (last int64) {
	for _, l := range sc.ticket.Lines {
		if l.isAt(sc.station) {
			last = max(last, l.Delivery)
		}
	}
	return last
}

// move returns the event that takes the chosen lines of the scope to a state.
func (sc scope) move(to State, chosen func(Line) bool) event {
	var numbers []int
	for _, l := range sc.ticket.Lines {
		if l.isAt(sc.station) && chosen(l) {
			numbers = append(numbers, l.Number)
		}
	}
	if len(numbers) == len(sc.ticket.Lines) {
		return &ticketMoved{Folio: sc.ticket.Folio, To: to}
	}
	return &linesMoved{Folio: sc.ticket.Folio, Lines: numbers, To: to}
}
