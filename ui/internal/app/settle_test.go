package app

import (
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/tizon-mcp/tizon/ui/internal/board"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
)

func (*platform) Address() string { return "http://page.test/" }

// tickets reads "1a 2b" as folio 1 in state a and folio 2 in state b.
func tickets(list string) (open []board.Ticket) {
	for word := range strings.FieldsSeq(list) {
		folio, _ := strconv.Atoi(word[:1])
		open = append(open, board.Ticket{Folio: folio, State: word[1:]})
	}
	return open
}

func TestATapWaitsOnlyForWhatOthersMoved(t *testing.T) {
	rail := func(board.Ticket) int { return 0 }
	byState := func(t board.Ticket) int { return strings.Index("ab", t.State) }
	for name, c := range map[string]struct {
		after   string
		lane    func(board.Ticket) int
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
		withApp(t, func(t *testing.T, a *App, p *platform) {
			a.Connect(server(t, "http://kitchen.test/mcp"))
			done := a.Changing(c.own)
			a.noteMoves(tickets("1a 2a 3a"), tickets(c.after), c.lane)
			done()
			ignored := func(e dom.Event) (folios []int) {
				for _, ticket := range tickets(c.after) {
					taken := false
					a.lastTap = tap{}
					if a.OnTicket(ticket.Folio, func() { taken = true })(e); !taken {
						folios = append(folios, ticket.Folio)
					}
				}
				return folios
			}
			if got := ignored(dom.Event{X: 9, Millis: 599}); !slices.Equal(got, c.ignored) || (a.Notice != nil) != (got != nil) {
				t.Errorf("%s: ignored %v with notice %v, want %v", name, got, a.Notice, c.ignored)
			}
			if late, keys := ignored(dom.Event{X: 9, Millis: 600}), ignored(dom.Event{Millis: 1}); late != nil || keys != nil {
				t.Errorf("%s: ignored later taps on %v and keys on %v", name, late, keys)
			}
			p.Sleep(t.Context(), time.Minute) // until the notices have gone
		})
	}
}
