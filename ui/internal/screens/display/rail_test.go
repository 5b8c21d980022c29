package display

import (
	"fmt"
	"testing"
	"time"

	"github.com/tizon-mcp/tizon/internal/wire"
)

var (
	steak = wire.Line{Dish: "steak", Name: "Steak", Station: "grill", Quantity: 2}
	ribs  = wire.Line{Dish: "ribs", Name: "Ribs", Station: "grill", Quantity: 3}
	salad = wire.Line{Dish: "salad", Name: "Salad", Station: "cold", Quantity: 1}
)

func ticket(folio int, state string, lines ...wire.Line) wire.Ticket {
	return wire.Ticket{Folio: folio, State: state, Lines: lines}
}

func TestARailCountsWhatItsStationHasYetToCook(t *testing.T) {
	b := &wire.Board{Open: []wire.Ticket{
		ticket(1, wire.Received, ribs, steak, salad), ticket(2, wire.Preparing, steak), ticket(3, wire.Ready, ribs), ticket(4, wire.Received, salad),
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
	type tickets = []wire.Ticket
	before := &wire.Board{
		Open:   tickets{ticket(1, wire.Received, steak), ticket(2, wire.Received, salad)},
		Recent: tickets{ticket(3, wire.Delivered, steak), ticket(4, wire.Cancelled, steak)},
	}
	for name, c := range map[string]struct {
		after     wire.Board
		ordered   bool
		cancelled int
	}{
		"nothing":           {*before, false, 0},
		"ordered here":      {wire.Board{Open: tickets{ticket(5, wire.Received, steak)}}, true, 0},
		"ordered elsewhere": {wire.Board{Open: tickets{ticket(5, wire.Received, salad)}}, false, 0},
		"recalled":          {wire.Board{Open: tickets{ticket(3, wire.Ready, steak)}}, false, 0},
		"cancelled":         {wire.Board{Recent: tickets{ticket(1, wire.Cancelled, steak), ticket(2, wire.Cancelled, salad)}}, false, 1},
	} {
		if ordered, cancelled := newRail(&c.after, "grill").news(before); ordered != c.ordered || len(cancelled) != c.cancelled {
			t.Errorf("%s: ordered %t, cancelled %v", name, ordered, cancelled)
		}
	}
}

func TestATicketIsDueSoonInTheLastQuarterOfItsLimit(t *testing.T) {
	ordered := wire.Ticket{Created: time.Date(2026, 3, 14, 20, 0, 0, 0, time.UTC), LimitMinutes: 20}
	ordered.Due = ordered.Created.Add(20 * time.Minute)
	for waited, want := range map[time.Duration]age{
		-time.Minute: onTime, 15*time.Minute - 1: onTime, 15 * time.Minute: dueSoon, 20 * time.Minute: dueSoon, 20*time.Minute + 1: late,
	} {
		if got := ageOf(ordered, ordered.Created.Add(waited)); got != want {
			t.Errorf("after %v: %s, want %s", waited, got, want)
		}
	}
}
