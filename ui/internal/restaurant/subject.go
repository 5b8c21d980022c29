package restaurant

import (
	"errors"
	"slices"

	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// Subject is what a write or a button is about. The functions below make one.
type Subject struct {
	folio   int
	station string
	line    int
	dish    string
	name    string // of a line's dish, of a dish, or of anything else
}

// Ticket is a whole ticket, with all its parts and lines.
func Ticket(folio int) Subject { return Subject{folio: folio} }

// Part is one station's lines on a ticket. With no station it is the whole ticket.
func Part(folio int, station string) Subject { return Subject{folio: folio, station: station} }

// Line is one line of a ticket.
func Line(folio int, l wire.Line) Subject {
	return Subject{folio: folio, station: l.Station, line: l.Number, name: l.Name}
}

// Dish is a dish on the menu.
func Dish(d wire.Dish) Subject { return Subject{dish: d.ID, name: d.Name} }

// Named is anything else, such as the settings or an unsent order. Nobody sees the name.
func Named(name string) Subject { return Subject{name: name} }

// Overlaps reports whether a change to one subject may change the other. Two lines
// of a ticket do not overlap, and neither do two of its parts.
func (s Subject) Overlaps(subject app.Subject) bool {
	other, ours := subject.(Subject)
	if !ours {
		return false
	}
	if s.dish != "" {
		return s.dish == other.dish
	}
	if s.folio == 0 || s.folio != other.folio {
		return s == other
	}
	if s.line != 0 && other.line != 0 {
		return s.line == other.line
	}
	return s.station == "" || other.station == "" || s.station == other.station
}

// words names the subject in the middle of a sentence. It is empty for a Named one.
func (s Subject) words(b *wire.Board) string {
	switch {
	case s.dish != "":
		return s.name
	case s.line != 0:
		return text.F("%s de la comanda #%d", "%s on ticket #%d", s.name, s.folio)
	case s.station != "":
		return text.F("la parte de %s de la comanda #%d", "the %s part of ticket #%d", b.StationName(s.station), s.folio)
	case s.folio != 0:
		return text.F("la comanda #%d", "ticket #%d", s.folio)
	}
	return ""
}

// unconfirmed is the error for a move that got no answer.
func (s Subject) unconfirmed(b *wire.Board) error {
	return errors.New(text.F(
		"Sin conexión: el toque en %s no se confirmó. Repítelo si sigue igual cuando vuelva la conexión.",
		"Not connected: the tap on %s was not confirmed. Repeat it if nothing has changed once the connection is back.", s.words(b)))
}

// explain says what happened to the subject since its lines were shown, if the board
// tells. Otherwise it returns the server's refusal as it came.
func (s Subject) explain(refusal error, shown []wire.Line, b *wire.Board) error {
	if s.dish != "" {
		if _, listed := b.Dish(s.dish); !listed {
			return errors.New(text.F("%s ya no está en la carta.", "%s is no longer on the menu.", s.name))
		}
		return refusal
	}
	t, listed := b.Ticket(s.folio)
	if !listed || t.State == wire.Cancelled {
		return errors.New(text.F("La comanda #%d ya no está abierta.", "Ticket #%d is no longer open.", s.folio))
	}
	for _, l := range shown {
		switch at := slices.IndexFunc(t.Lines, func(now wire.Line) bool { return now.Number == l.Number }); {
		case at < 0:
			return errors.New(text.F("Alguien anuló %s.", "Someone voided %s.", Line(s.folio, l).words(b)))
		case t.Lines[at].State != l.State:
			return errors.New(text.F("Alguien ya movió %s: %s.", "Someone already moved %s: %s.", Line(s.folio, l).words(b), StateName(t.Lines[at].State)))
		}
	}
	return refusal
}
