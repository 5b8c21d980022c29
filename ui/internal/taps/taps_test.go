package taps

import (
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
)

// tickets reads "1a 2b" as folio 1 in state a and folio 2 in state b.
func tickets(list string) (open []wire.Ticket) {
	for word := range strings.FieldsSeq(list) {
		folio, _ := strconv.Atoi(word[:1])
		open = append(open, wire.Ticket{Folio: folio, State: word[1:]})
	}
	return open
}

func TestATapWaitsOnlyForWhatOthersMoved(t *testing.T) {
	rail := func(wire.Ticket) int { return 0 }
	byState := func(t wire.Ticket) int { return strings.Index("ab", t.State) }
	for name, c := range map[string]struct {
		after   string
		lane    func(wire.Ticket) int
		own     int
		ignored []int
	}{
		"nothing changed":           {"1a 2a 3a", rail, 0, nil},
		"one started":               {"1a 2b 3a", rail, 0, []int{2}},
		"one changed lanes":         {"1a 2b 3a", byState, 0, []int{2, 3}},
		"one delivered":             {"1a 3a", rail, 0, []int{3}},
		"one delivered here":        {"1a 3a", rail, 2, nil},
		"one here and one there":    {"1b 3a", rail, 2, []int{1, 3}},
		"a new one at the end":      {"1a 2a 3a 4a", rail, 0, nil},
		"a new one in the middle":   {"1a 2a 4a 3a", rail, 0, []int{4, 3}},
		"a new one in an old place": {"1a 2a 4a", rail, 0, []int{4}},
	} {
		guard := New(func() time.Duration { return 0 })
		done := guard.Changing(c.own)
		guard.NoteMoves(tickets("1a 2a 3a"), tickets(c.after), c.lane)
		done()
		ignored := func(e dom.Event) (folios []int) {
			for _, ticket := range tickets(c.after) {
				if guard.JustMoved(e, ticket.Folio) {
					folios = append(folios, ticket.Folio)
				}
			}
			return folios
		}
		if got := ignored(dom.Event{X: 9, Millis: 599}); !slices.Equal(got, c.ignored) {
			t.Errorf("%s: ignored %v, want %v", name, got, c.ignored)
		}
		if late, keys := ignored(dom.Event{X: 9, Millis: 600}), ignored(dom.Event{Millis: 1}); late != nil || keys != nil {
			t.Errorf("%s: ignored later taps on %v and keys on %v", name, late, keys)
		}
	}
}

func TestSecondTap(t *testing.T) {
	for name, c := range map[string]struct {
		event dom.Event
		folio int
		want  bool
	}{
		"the same ticket, by keyboard":    {dom.Event{Millis: 1200}, 104, true},
		"another ticket slid under it":    {dom.Event{Millis: 1200, X: 105, Y: 98}, 105, true},
		"another ticket in another place": {dom.Event{Millis: 1200, X: 100, Y: 200}, 105, false},
		"the same ticket, deliberately":   {dom.Event{Millis: 1600, X: 100, Y: 100}, 104, false},
	} {
		guard := New(nil)
		if guard.Repeats(dom.Event{Millis: 1000, X: 100, Y: 100}, 104) {
			t.Fatal("the first tap was ignored")
		}
		if got := guard.Repeats(c.event, c.folio); got != c.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}
