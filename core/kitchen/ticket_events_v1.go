package kitchen

// Nothing writes these formats, but stored journals hold them. Each is applied
// as it was meant when it was written.

import (
	"time"

	"github.com/tizon-mcp/tizon/core/journal"
)

type lineVoidedV1 struct{ linePortions }

func (*lineVoidedV1) Format() (string, int) { return "line_voided", 1 }

func (e *lineVoidedV1) apply(s *state, at time.Time) error {
	return s.editTicket(e.Folio, []int{e.Line}, at, func(t *Ticket, indexes []int) {
		s.giveBackV1(e.takeOff(s, t, indexes[0]))
	})
}

// giveBackV1 adds a line that nobody started to whatever count its dish has.
func (s *state) giveBackV1(l Line) {
	if l.State.Before(Preparing) {
		s.addToCount(l.Dish, l.Quantity)
	}
}

type ticketCancelledV1 struct {
	Folio  int    `json:"folio"`
	Reason string `json:"reason"`
	journal.Actor
}

func (*ticketCancelledV1) Format() (string, int) { return "ticket_cancelled", 1 }

func (e *ticketCancelledV1) apply(s *state, at time.Time) error {
	return s.editTicket(e.Folio, nil, at, func(t *Ticket, _ []int) {
		t.State, t.Reason, t.CancelledBy = Cancelled, e.Reason, s.Keys.Name(e.By)
		for _, l := range t.Lines {
			s.giveBackV1(l)
		}
	})
}

// lineEditedV1 holds both texts, whichever of them changed.
type lineEditedV1 struct {
	Folio   int    `json:"folio"`
	Line    int    `json:"line"`
	Note    string `json:"note"`
	Allergy string `json:"allergy"`
	journal.Actor
}

func (*lineEditedV1) Format() (string, int) { return "line_edited", 1 }

func (e *lineEditedV1) apply(s *state, at time.Time) error {
	return s.editTicket(e.Folio, []int{e.Line}, at, func(t *Ticket, indexes []int) {
		t.setTexts(&t.Lines[indexes[0]], e.Note, e.Allergy)
	})
}

type tableChangedV1 struct {
	Folio int    `json:"folio"`
	Table string `json:"table"`
	journal.Actor
}

func (*tableChangedV1) Format() (string, int) { return "table_changed", 1 }

func (e *tableChangedV1) apply(s *state, at time.Time) error {
	return s.editTicket(e.Folio, nil, at, func(t *Ticket, _ []int) { t.setTable(e.Table) })
}
