package kitchen

// Voiding takes portions off a ticket, and cancelling closes it. Both may give portions
// back to a dish's count, or say that the dish has run out.

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/tizon-mcp/tizon/core/journal"
	"github.com/tizon-mcp/tizon/core/teach"
	"github.com/tizon-mcp/tizon/internal/lang"
	"github.com/tizon-mcp/tizon/internal/prose"
	"github.com/tizon-mcp/tizon/internal/wire"
)

// maxVoids bounds a ticket whose lines are voided a portion at a time.
const maxVoids = 2 * wire.MaxLines

// Void takes portions off a ticket, and so off its bill. Voiding all that is left cancels
// the ticket. On a closed ticket only a delivered line can be voided, and it stays closed.
// Portions that nobody started return to their count, unless the dish is sold out with them.
func (k *Kitchen) Void(ctx context.Context, p Portions) (Outcome, error) {
	return k.changePortions(ctx, LineVoided, p, func(s *state, t *Ticket, l Line, taken linePortions) (event, error) {
		switch {
		case l.State != Delivered && !t.State.IsOpen():
			return nil, teach.Refuse(CodeClosed, "La comanda #%d está cancelada, y con ella la línea %d. Solo queda por anular lo que se entregó.",
				"Ticket #%d is cancelled, and line %d with it. Only what was delivered can still be voided.", t.Folio, l.Number)
		case len(t.Voided) >= maxVoids:
			return nil, teach.Refuse(teach.CodeLimit, "La comanda #%d ya tiene el límite de %d anulaciones. Cancélala y haz una nueva.",
				"Ticket #%d already has the limit of %d voids. Cancel it, and make a new one.", t.Folio, maxVoids)
		}
		return &lineVoided{linePortions: taken, SoldOut: p.SellOut, Returned: !p.SellOut && s.wouldReturn(l)}, nil
	})
}

// Cancel closes an open ticket, and cancels its lines that were not delivered; the
// others stay on the bill. Portions that nobody started return to their counts, except
// those of the soldOut dishes, which it sells out. It refuses a closed ticket, an empty
// reason, and a dish that is not on the ticket.
func (k *Kitchen) Cancel(ctx context.Context, folio int, reason string, soldOut ...string) (Outcome, error) {
	reason = tidy(reason)
	return k.changeTicket(ctx, folio, func(s *state, t *Ticket, _ *Outcome) (event, error) {
		switch {
		case t.State == Cancelled:
			return nil, teach.Refuse(CodeClosed, "La comanda #%d ya está cancelada.", "Ticket #%d is already cancelled.", folio)
		case t.State == Delivered:
			return nil, teach.Refuse(CodeClosed, "La comanda #%d ya está entregada. Para quitar algo de la cuenta, anula su línea; para cancelarla, regrésala primero.",
				"Ticket #%d is already delivered. To take something off the bill, void its line; to cancel the ticket, recall it first.", folio)
		case reason == "":
			return nil, teach.Refuse(teach.CodeInvalid, "Falta el motivo: escribe por qué se cancela la comanda #%d.",
				"The reason is missing: write why ticket #%d is being cancelled.", folio)
		}
		e := &ticketCancelled{Folio: folio, Reason: reason, SoldOut: soldOut}
		for _, l := range t.Lines {
			if s.wouldReturn(l) && !slices.Contains(soldOut, l.Dish) {
				e.Returned = append(e.Returned, l.Number)
			}
		}
		return valueOrError[event](e, cmp.Or(checkLength(lang.T("El motivo", "The reason"), reason, wire.MaxNoteLength), t.checkHasDishes(soldOut)))
	})
}

func (t *Ticket) checkHasDishes(wanted []string) error {
	var dishes []string
	for _, l := range t.Lines {
		if !slices.Contains(dishes, l.Dish) {
			dishes = append(dishes, l.Dish)
		}
	}
	for _, dish := range wanted {
		if !slices.Contains(dishes, dish) {
			return teach.Refuse(CodeUnknownDish, "La comanda #%d no lleva %s. Lleva: %s.",
				"Ticket #%d has no %s. It has: %s.", t.Folio, prose.Echo(dish), prose.Some(prose.Closest(dish, dishes), len(dishes)))
		}
	}
	return nil
}

type lineVoided struct {
	linePortions
	Returned bool `json:"returned,omitempty"` // the portions went back to their dish's count
	SoldOut  bool `json:"sold_out,omitempty"`
}

func (*lineVoided) Format() (string, int) { return "line_voided", 2 }

func (e *lineVoided) apply(s *state, at time.Time) error {
	return s.editTicket(e.Folio, []int{e.Line}, at, func(t *Ticket, indexes []int) {
		voided := e.takeOff(s, t, indexes[0])
		if e.Returned {
			s.giveBack(voided)
		}
		if e.SoldOut {
			s.sellOut(voided.Dish)
		}
	})
}

// takeOff moves the portions from the ticket's lines to its voids, and returns them.
func (e *linePortions) takeOff(s *state, t *Ticket, index int) Line {
	voided := t.Lines[index]
	voided.Quantity = e.Quantity
	t.Lines[index].Quantity -= e.Quantity
	t.Lines = slices.DeleteFunc(t.Lines, func(l Line) bool { return l.Quantity <= 0 })
	if len(t.Lines) == 0 {
		t.Reason = cmp.Or(t.Reason, e.Reason)
	}
	t.Voided = append(t.Voided, Void{Line: voided, Reason: e.Reason, By: s.Keys.Name(e.By)})
	t.remember(e.Request)
	t.note(Change{Kind: LineVoided, Line: e.Line, Station: voided.Station})
	return voided
}

type ticketCancelled struct {
	Folio    int      `json:"folio"`
	Reason   string   `json:"reason"`
	Returned []int    `json:"returned,omitempty"` // the lines that went back to their dishes' counts
	SoldOut  []string `json:"sold_out,omitempty"`
	journal.Actor
}

func (*ticketCancelled) Format() (string, int) { return "ticket_cancelled", 2 }

func (e *ticketCancelled) apply(s *state, at time.Time) error {
	return s.editTicket(e.Folio, e.Returned, at, func(t *Ticket, returned []int) {
		t.State, t.Reason, t.CancelledBy = Cancelled, e.Reason, s.Keys.Name(e.By)
		for _, i := range returned {
			s.giveBack(t.Lines[i])
		}
		for _, dish := range e.SoldOut {
			s.sellOut(dish)
		}
	})
}
