package kitchen

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/tizon-mcp/tizon/core/journal"
	"github.com/tizon-mcp/tizon/internal/prose"
)

// ticketDecoders read the records about tickets.
var ticketDecoders = journal.Decoders(
	func() event { return new(ticketPlaced) },
	func() event { return new(ticketPlacedV2) },
	func() event { return new(ticketMoved) },
	func() event { return new(linesMoved) },
	func() event { return new(linesAdded) },
	func() event { return new(lineRemade) },
	func() event { return new(lineVoidedV1) },
	func() event { return new(lineVoided) },
	func() event { return new(ticketCancelledV1) },
	func() event { return new(ticketCancelled) },
	func() event { return new(lineEditedV1) },
	func() event { return new(lineEdited) },
	func() event { return new(tableChangedV1) },
	func() event { return new(tableChanged) },
)

// An orderedLine is a line as it was asked for.
type orderedLine struct {
	Dish       string `json:"dish"`
	Name       string `json:"name"`
	PriceCents int64  `json:"price_cents"`
	NoPrice    bool   `json:"no_price,omitempty"`
	Allergens  string `json:"allergens,omitempty"`
	Station    string `json:"station"`
	Minutes    int    `json:"minutes"`
	Quantity   int    `json:"quantity"`
	Note       string `json:"note,omitempty"`
	Allergy    string `json:"allergy,omitempty"`
	Held       bool   `json:"held,omitempty"`
}

type ticketPlaced struct {
	Folio int           `json:"folio"`
	Table string        `json:"table"`
	Lines []orderedLine `json:"lines"`
	Key   string        `json:"key,omitempty"`
	journal.Actor
}

func (*ticketPlaced) Format() (string, int) { return "ticket_placed", 1 }

// ticketPlacedV2 has an allergy, or a line that is held, has allergens or has no price.
// A release that knows none of them must refuse the record, rather than drop them.
type ticketPlacedV2 struct{ ticketPlaced }

func (*ticketPlacedV2) Format() (string, int) { return "ticket_placed", 2 }

func (e *ticketPlaced) apply(s *state, at time.Time) error {
	const widestGap = 1e9 // keeps the folios to come from overflowing
	if e.Folio <= s.LastFolio || e.Folio-s.LastFolio > widestGap {
		return fmt.Errorf("folio %d cannot follow folio %d", e.Folio, s.LastFolio)
	}
	s.LastFolio = e.Folio
	t := &Ticket{Folio: e.Folio, Table: e.Table, Key: e.Key, State: Received, Created: at, Shift: s.shiftAt(at).Date}
	s.FirstShift = cmp.Or(s.FirstShift, t.Shift)
	var items []Item
	for _, l := range e.Lines {
		items = append(items, Item{Quantity: l.Quantity, Note: l.Note, Allergy: l.Allergy, Held: l.Held})
	}
	t.remember(orderRequest(e.Key, e.Table, items))
	for _, l := range e.Lines {
		s.addLine(t, l, at)
	}
	s.put(t)
	return nil
}

// addLine numbers a new line, starts its clock and takes it from its count.
func (s *state) addLine(t *Ticket, o orderedLine, at time.Time) *Line {
	t.LastLine++
	l := Line{
		Dish: o.Dish, Name: o.Name, PriceCents: o.PriceCents, NoPrice: o.NoPrice, Station: o.Station, Minutes: o.Minutes,
		Quantity: o.Quantity, Note: o.Note, Allergy: o.Allergy, Allergens: o.Allergens, Number: t.LastLine, State: Held,
	}
	if !o.Held {
		t.moveLine(&l, Received, at)
	}
	if s.addToCount(l.Dish, -l.Quantity) {
		l.TakenAt = s.Seq + 1
	}
	t.Lines = append(t.Lines, l)
	return &t.Lines[len(t.Lines)-1]
}

// moveLine keeps a line's steps and times true to its new state. A recall keeps the
// line's clock, unless it puts the line back on hold.
func (t *Ticket) moveLine(l *Line, to State, at time.Time) {
	for i := slices.Index(states, l.State); i < slices.Index(states, to); i++ {
		l.Steps[i] = t.Revision
	}
	switch {
	case to == Held:
		l.Fired = time.Time{}
	case l.State == Held:
		l.Fired = at
	}
	switch {
	case to.Before(Ready):
		l.ReadyAt = time.Time{}
	case l.State.Before(Ready):
		l.ReadyAt = at
	}
	l.State, l.DeliveredAt = to, time.Time{}
	if to == Delivered {
		l.DeliveredAt = at
	}
}

// editTicket replaces a ticket with a copy that edit has changed, in the state that
// its lines then give it. A closed ticket stays closed as it was, unless a line is
// active or held again. Edit gets the indexes of the numbered lines.
func (s *state) editTicket(folio int, numbers []int, at time.Time, edit func(t *Ticket, indexes []int)) error {
	old := s.tickets[folio]
	if old == nil {
		return fmt.Errorf("there is no ticket %d", folio)
	}
	indexes := make([]int, len(numbers))
	for i, number := range numbers {
		indexes[i] = old.lineAt(number)
		if indexes[i] < 0 {
			return fmt.Errorf("ticket %d has no line %d", folio, number)
		}
	}
	t := old.clone()
	t.Revision++
	edit(t, indexes)

	switch lines := t.stateAt(""); {
	case t.State == Cancelled, lines == "":
		t.State = Cancelled
	case lines == Held:
		t.State = Received
	default:
		t.State = lines
	}
	t.Closed = cmp.Or(t.Closed, at)
	if t.State.IsOpen() {
		t.Closed = time.Time{}
	}
	s.replace(t)
	return nil
}

// clone returns a copy that may be changed.
func (t *Ticket) clone() *Ticket {
	c := *t
	c.Lines, c.Voided, c.Changes, c.Requests = slices.Clone(t.Lines), slices.Clone(t.Voided), slices.Clone(t.Changes), slices.Clip(t.Requests)
	return &c
}

// remember keeps a request's key. It is called before the request adds its lines.
func (t *Ticket) remember(r keyedRequest) {
	if r.Key != "" {
		r.FirstLine = t.LastLine + 1
		t.Requests = append(t.Requests, r)
	}
}

// note adds a change, in place of the last of its kind on its line.
func (t *Ticket) note(c Change) {
	c.Number = 1
	if n := len(t.Changes); n > 0 {
		c.Number += t.Changes[n-1].Number
	}
	t.Changes = slices.DeleteFunc(t.Changes, func(old Change) bool { return old.Kind == c.Kind && old.Line == c.Line })
	t.Changes = append(t.Changes, c)
}

// ticketMoved takes every line of a ticket to one state.
type ticketMoved struct {
	Folio int   `json:"folio"`
	To    State `json:"to"`
	journal.Actor
}

func (*ticketMoved) Format() (string, int) { return "ticket_moved", 1 }

func (e *ticketMoved) apply(s *state, at time.Time) error {
	if !e.To.IsOpen() && e.To != Delivered {
		return fmt.Errorf("a ticket cannot move to %s", prose.Echo(string(e.To)))
	}
	return s.editTicket(e.Folio, nil, at, func(t *Ticket, _ []int) {
		for i := range t.Lines {
			t.moveLine(&t.Lines[i], e.To, at)
		}
	})
}

type linesMoved struct {
	Folio int   `json:"folio"`
	Lines []int `json:"lines"`
	To    State `json:"to"`
	journal.Actor
}

func (*linesMoved) Format() (string, int) { return "lines_moved", 1 }

func (e *linesMoved) apply(s *state, at time.Time) error {
	if !e.To.isOfLine() {
		return fmt.Errorf("a line cannot move to %s", prose.Echo(string(e.To)))
	}
	return s.editTicket(e.Folio, e.Lines, at, func(t *Ticket, indexes []int) {
		for _, i := range indexes {
			t.moveLine(&t.Lines[i], e.To, at)
		}
	})
}

type linesAdded struct {
	Folio   int           `json:"folio"`
	Lines   []orderedLine `json:"lines"`
	Request keyedRequest  `json:"request,omitzero"`
	journal.Actor
}

func (*linesAdded) Format() (string, int) { return "lines_added", 1 }

func (e *linesAdded) apply(s *state, at time.Time) error {
	return s.editTicket(e.Folio, nil, at, func(t *Ticket, _ []int) {
		t.remember(e.Request)
		for _, ordered := range e.Lines {
			l := s.addLine(t, ordered, at)
			t.note(Change{Kind: LineAdded, Line: l.Number, Station: l.Station})
			if len(l.allergies()) > 0 {
				t.note(Change{Kind: AllergyChanged, Line: l.Number})
			}
		}
	})
}

// linePortions is what voiding and remaking both record.
type linePortions struct {
	Folio    int          `json:"folio"`
	Line     int          `json:"line"`
	Quantity int          `json:"quantity"`
	Reason   string       `json:"reason"`
	Request  keyedRequest `json:"request,omitzero"`
	journal.Actor
}

type lineRemade struct{ linePortions }

func (*lineRemade) Format() (string, int) { return "line_remade", 1 }

func (e *lineRemade) apply(s *state, at time.Time) error {
	return s.editTicket(e.Folio, []int{e.Line}, at, func(t *Ticket, indexes []int) {
		t.remember(e.Request)
		first := t.Lines[indexes[0]]
		l := s.addLine(t, orderedLine{
			Dish: first.Dish, Name: first.Name, PriceCents: first.PriceCents, NoPrice: first.NoPrice, Station: first.Station, Minutes: first.Minutes,
			Quantity: e.Quantity, Note: first.Note, Allergy: first.Allergy, Allergens: first.Allergens,
		}, at)
		l.Remade, l.Original = e.Reason, first.origin()
		t.note(Change{Kind: LineRemade, Line: l.Number, Station: l.Station})
	})
}
