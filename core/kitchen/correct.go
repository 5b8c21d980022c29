package kitchen

// Corrections change what a ticket says, and none of its portions: a note, an allergy or
// the table. They reach closed tickets too, since the party may still be eating.

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/tizon-mcp/tizon/core/journal"
	"github.com/tizon-mcp/tizon/core/teach"
	"github.com/tizon-mcp/tizon/internal/wire"
)

// EditLine changes a line's note, its allergy or both. A nil one stays as it is, and it
// records nothing when they are so already. An allergy is also corrected on the line's
// voided portions and remade copies, so that a wrong one leaves the ticket. Only an allergy
// can be corrected on a line that is voided, or on a closed ticket.
func (k *Kitchen) EditLine(ctx context.Context, folio, number int, note, allergy *string) (Outcome, error) {
	if note == nil && allergy == nil {
		return Outcome{}, teach.Refuse(teach.CodeInvalid, "Di qué cambia en la línea: su nota, su alergia o las dos.",
			"Say what changes on the line: its note, its allergy or both.")
	}
	e := &lineEdited{Folio: folio, Line: number, Note: tidyIfGiven(note), Allergy: tidyIfGiven(allergy)}
	if err := checkTexts(number, textOf(e.Note), textOf(e.Allergy)); err != nil {
		return Outcome{}, err
	}
	return k.changeTicket(ctx, folio, func(_ *state, t *Ticket, out *Outcome) (event, error) {
		l, found := t.lineOrVoided(number)
		if !found || allergy == nil && !wire.MentionsAllergy(l.Note) {
			_, err := t.line(number)
			if err := cmp.Or(checkOpen(t), err); err != nil {
				return nil, err
			}
		}
		out.Line, out.From, out.To = number, l.State, l.State
		out.Change = e.correct(t.clone())
		if out.Change == "" {
			return nil, nil
		}
		return e, nil
	})
}

func tidyIfGiven(text *string) *string {
	if text == nil {
		return nil
	}
	return new(tidy(*text))
}

func textOf(given *string) string { return *cmp.Or(given, new("")) }

func (t *Ticket) lineOrVoided(number int) (Line, bool) {
	for l := range t.everyLine {
		if l.Number == number {
			return l, true
		}
	}
	return Line{}, false
}

// lineEdited holds the texts that were given.
type lineEdited struct {
	Folio   int     `json:"folio"`
	Line    int     `json:"line"`
	Note    *string `json:"note,omitempty"`
	Allergy *string `json:"allergy,omitempty"`
	journal.Actor
}

func (*lineEdited) Format() (string, int) { return "line_edited", 2 }

func (e *lineEdited) apply(s *state, at time.Time) error {
	if t := s.tickets[e.Folio]; t != nil && (e.Line < 1 || e.Line > t.LastLine) {
		return fmt.Errorf("ticket %d has no line %d", e.Folio, e.Line)
	}
	return s.editTicket(e.Folio, nil, at, func(t *Ticket, _ []int) { e.correct(t) })
}

// An edit keeps the texts that it replaces, in its changes.
func (e *lineEdited) growth(*state) growth {
	return growth{sizeOf(textOf(e.Note), textOf(e.Allergy)), e.Folio}
}

// correct makes the edit on t, and returns its kind, or "" if it changed nothing.
func (e *lineEdited) correct(t *Ticket) (kind ChangeKind) {
	edited, _ := t.lineOrVoided(e.Line)
	correctOne := func(l *Line, takesNote bool) {
		if l.origin() != edited.origin() {
			return
		}
		note, allergy := l.Note, *cmp.Or(e.Allergy, &l.Allergy)
		if e.Note != nil && (takesNote || wire.MentionsAllergy(l.Note)) {
			note = *e.Note
		}
		switch {
		case allergy != l.Allergy:
			kind = AllergyChanged
		case note != l.Note:
			kind = cmp.Or(kind, NoteChanged)
		}
		t.setTexts(l, note, allergy)
	}
	for i := range t.Voided {
		correctOne(&t.Voided[i].Line, false)
	}
	for i := range t.Lines {
		correctOne(&t.Lines[i], t.Lines[i].Number == e.Line)
	}
	return kind
}

// setTexts gives one of the ticket's lines a note and an allergy, and notes what changed.
func (t *Ticket) setTexts(l *Line, note, allergy string) {
	before := *l
	l.Note, l.Allergy = note, allergy
	if l.Note != before.Note {
		t.note(Change{Kind: NoteChanged, Line: l.Number, Station: l.Station, Before: before.Note})
	}
	if l.Allergy != before.Allergy || !slices.Equal(l.allergies(), before.allergies()) {
		t.note(Change{Kind: AllergyChanged, Line: l.Number, Before: before.Allergy})
	}
}

// MoveTable gives a ticket another table, together with the other tickets of its party,
// so that their bill and their allergies follow them. Any of them may be closed. It moves
// all or none, and records nothing if they are there already.
func (k *Kitchen) MoveTable(ctx context.Context, folio int, table string, party ...int) (Outcome, error) {
	table, err := cleanTable(table)
	if err != nil {
		return Outcome{}, err
	}
	return k.changeTicket(ctx, folio, func(s *state, _ *Ticket, out *Outcome) (event, error) {
		e := &tableChanged{Table: table}
		for _, folio := range slices.Concat([]int{folio}, party) {
			switch t := s.tickets[folio]; {
			case t == nil:
				return nil, unknownFolio(folio, s.Open, s.Closed)
			case t.Table != table && !slices.Contains(e.Folios, folio):
				e.Folios = append(e.Folios, folio)
			}
		}
		if len(e.Folios) == 0 {
			return nil, nil
		}
		out.Change = TableChanged
		return e, nil
	})
}

type tableChanged struct {
	Folios []int  `json:"folios"`
	Table  string `json:"table"`
	journal.Actor
}

func (*tableChanged) Format() (string, int) { return "table_changed", 2 }

func (e *tableChanged) apply(s *state, at time.Time) error {
	if i := slices.IndexFunc(e.Folios, func(folio int) bool { return s.tickets[folio] == nil }); i >= 0 {
		return fmt.Errorf("there is no ticket %d", e.Folios[i])
	}
	for _, folio := range e.Folios {
		_ = s.editTicket(folio, nil, at, func(t *Ticket, _ []int) { t.setTable(e.Table) }) // each one exists
	}
	return nil
}

func (t *Ticket) setTable(table string) {
	t.note(Change{Kind: TableChanged, Before: t.Table})
	t.Table = table
}
