package screens

import (
	"fmt"
	"testing"
	"time"

	"github.com/tizon-mcp/tizon/ui/internal/board"
)

var (
	steak = board.Line{Dish: "steak", Name: "Steak", Station: "grill", Quantity: 2}
	ribs  = board.Line{Dish: "ribs", Name: "Ribs", Station: "grill", Quantity: 3}
	salad = board.Line{Dish: "salad", Name: "Salad", Station: "cold", Quantity: 1}
)

func ticket(folio int, state string, lines ...board.Line) board.Ticket {
	return board.Ticket{Folio: folio, State: state, Lines: lines}
}

func TestARailCountsWhatItsStationHasYetToCook(t *testing.T) {
	b := &board.Board{Open: []board.Ticket{
		ticket(1, board.Received, ribs, steak, salad), ticket(2, board.Preparing, steak), ticket(3, board.Ready, ribs), ticket(4, board.Received, salad),
	}}
	for station, want := range map[string]string{
		"":      "4 [{steak Steak 4} {ribs Ribs 3} {salad Salad 2}] map[cold:2 grill:3]",
		"grill": "3 [{steak Steak 4} {ribs Ribs 3}] map[cold:2 grill:3]",
	} {
		r := newRail(b, station)
		if got := fmt.Sprint(len(r.tickets), r.allDay, r.load); got != want {
			t.Errorf("station %q: got %s, want %s", station, got, want)
		}
	}
}

func TestNewsAreNewAndCancelledTicketsAtTheStation(t *testing.T) {
	type tickets = []board.Ticket
	before := &board.Board{
		Open:   tickets{ticket(1, board.Received, steak), ticket(2, board.Received, salad)},
		Recent: tickets{ticket(3, board.Delivered, steak), ticket(4, board.Cancelled, steak)},
	}
	for name, c := range map[string]struct {
		after     board.Board
		ordered   bool
		cancelled int
	}{
		"nothing":           {*before, false, 0},
		"ordered here":      {board.Board{Open: tickets{ticket(5, board.Received, steak)}}, true, 0},
		"ordered elsewhere": {board.Board{Open: tickets{ticket(5, board.Received, salad)}}, false, 0},
		"recalled":          {board.Board{Open: tickets{ticket(3, board.Ready, steak)}}, false, 0},
		"cancelled":         {board.Board{Recent: tickets{ticket(1, board.Cancelled, steak), ticket(2, board.Cancelled, salad)}}, false, 1},
	} {
		if ordered, cancelled := newRail(&c.after, "grill").news(before); ordered != c.ordered || len(cancelled) != c.cancelled {
			t.Errorf("%s: ordered %t, cancelled %v", name, ordered, cancelled)
		}
	}
}

func TestATicketIsDueSoonInTheLastQuarterOfItsLimit(t *testing.T) {
	ordered := board.Ticket{Created: time.Date(2026, 3, 14, 20, 0, 0, 0, time.UTC), LimitMinutes: 20}
	for waited, want := range map[time.Duration]age{
		-time.Minute: onTime, 15*time.Minute - 1: onTime, 15 * time.Minute: dueSoon, 20 * time.Minute: dueSoon, 20*time.Minute + 1: late,
	} {
		if got := ageOf(ordered, ordered.Created.Add(waited)); got != want {
			t.Errorf("after %v: %s, want %s", waited, got, want)
		}
	}
}

func TestAllergiesAreRecognisedInEitherLanguage(t *testing.T) {
	for note, want := range map[string]bool{
		"ALÉRGICA a la nuez": true, "ale\u0301rgico": true, "nut allergy": true, "es celíaco": true, "sin gluten": true,
		"intolerante a la lactosa": true, "sin cebolla": false, "": false,
	} {
		if got := isAllergy(note); got != want {
			t.Errorf("isAllergy(%q) = %t", note, got)
		}
	}
}
