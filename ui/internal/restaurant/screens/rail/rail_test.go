package rail

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	g "maragu.dev/gomponents"

	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/internal/testkit"
	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/screens/screentest"
)

// tablet is a rail, with its sound on, before a kitchen whose tickets a test edits.
type tablet struct {
	*Rail
	t       *testing.T
	kitchen *screentest.Kitchen
	station string

	tickets []*wire.Ticket // by folio, from 1
}

func onTablet(t *testing.T, test func(tb *tablet)) {
	t.Helper()
	screentest.Run(t, func(t *testing.T, k *screentest.Kitchen) {
		tb := &tablet{t: t, kitchen: k, station: "grill"}
		k.Store(soundKey, "on")
		tb.reload()
		test(tb)
	})
}

// setBoard gives the kitchen the open tickets, and the last 20 that closed.
func (tb *tablet) setBoard() {
	k := tb.kitchen
	k.Board.Open, k.Board.Recent = nil, k.Closed[:min(len(k.Closed), 20)]
	for _, t := range tb.tickets {
		if t.IsOpen() {
			k.Board.Open = append(k.Board.Open, *t)
		}
	}
}

// reload starts the page again, with only what it had stored.
func (tb *tablet) reload() {
	tb.kitchen.CloseTabs()
	tb.setBoard()
	tb.Rail = screentest.Open(tb.kitchen, func(a *restaurant.App) *Rail {
		a.Screen = "test"
		return New(a, Options{
			Screen: a.Screen, Station: func() string { return tb.station }, News: func(_, _ wire.Ticket) bool { return false },
			Cards: func(b *wire.Board) (cards []Card) {
				for i := range b.Open {
					cards = append(cards, Whole(&b.Open[i]))
				}
				return cards
			},
		})
	})
	tb.look()
}

// look reads the board, and returns the screen's markup once nothing is left to ask.
func (tb *tablet) look() string {
	tb.setBoard()
	tb.kitchen.Publish()
	tb.allCards()
	tb.kitchen.Until("the missing tickets", func() bool { return !tb.marks.asking })
	return screentest.Markup(tb.View(Parts{Card: func(c Card) g.Node { return tb.Ticket(c) }}))
}

// order adds tickets of a steak at the grill and a beer at the bar, and returns the last.
func (tb *tablet) order(n int) *wire.Ticket {
	for range n {
		folio := len(tb.tickets) + 1
		tb.tickets = append(tb.tickets, &wire.Ticket{Folio: folio, Table: fmt.Sprint(folio), State: wire.Received, Created: screentest.Now, Lines: []wire.Line{
			{Number: 1, Name: "Steak", Quantity: 2, Station: "grill", State: wire.Received},
			{Number: 2, Name: "Beer", Quantity: 1, Station: "bar", State: wire.Received},
		}})
	}
	tb.look()
	return tb.tickets[len(tb.tickets)-1]
}

func (tb *tablet) close(state string, tickets ...*wire.Ticket) {
	for _, t := range tickets {
		t.State, t.Closed = state, screentest.Now
		for i := range t.Lines {
			if state == wire.Delivered {
				t.Lines[i].State = state
			}
		}
		tb.kitchen.Closed = slices.Insert(tb.kitchen.Closed, 0, *t)
	}
}

func change(t *wire.Ticket, c wire.Change) {
	c.Number = lastChange(t) + 1
	t.Changes = append(t.Changes, c)
}

func voidSteaks(t *wire.Ticket) {
	t.Voided, t.Lines = append(t.Voided, wire.VoidedLine{Line: t.Lines[0], Reason: "Too slow"}), t.Lines[1:]
	change(t, wire.Change{Kind: wire.LineVoided, Line: 1, Station: "grill"})
}

func (tb *tablet) wantStopped(folios string) {
	tb.t.Helper()
	markup := tb.look()
	var got []int
	for _, t := range tb.tickets {
		if strings.Contains(markup, fmt.Sprintf(`data-stopped="%d"`, t.Folio)) {
			got = append(got, t.Folio)
		}
	}
	if fmt.Sprint(got) != folios {
		tb.t.Errorf("the screen stops %v, want %s", got, folios)
	}
}

func (tb *tablet) wantChimes(n int) {
	tb.t.Helper()
	if tb.kitchen.Chimes != n {
		tb.t.Errorf("it chimed %d times, want %d", tb.kitchen.Chimes, n)
	}
}

func TestAHiddenDisplayFollowsTheBoardOnlyWhileItWouldChime(t *testing.T) {
	onTablet(t, func(tb *tablet) {
		withSound := tb.app.Live.Chimes()
		tb.toggleSound()
		if !withSound || tb.app.Live.Chimes() {
			t.Errorf("it follows: with sound %t, without %t", withSound, tb.app.Live.Chimes())
		}
	})
}

func TestSixCancellationsStayThroughAReloadUntilEachIsDismissed(t *testing.T) {
	onTablet(t, func(tb *tablet) {
		tb.order(7)
		for _, t := range tb.tickets[:6] {
			tb.close(wire.Cancelled, t)
			tb.look()
		}
		tb.wantChimes(6)
		if markup := tb.look(); strings.Count(markup, "2\u00a0Steak") != 6 || strings.Contains(markup, "Beer") {
			tb.t.Errorf("the notices do not list the grill's dishes alone: %s", markup)
		}
		tb.reload()
		tb.wantStopped("[1 2 3 4 5 6]")
		tb.Dismiss(tb.tickets[1])
		tb.reload()
		tb.wantStopped("[1 3 4 5 6]")
		tb.station = "bar"
		tb.wantStopped("[1 2 3 4 5 6]")
	})
}

func TestACancellationIsFoundAfterTwentyMoreClosedOffline(t *testing.T) {
	for name, comeBack := range map[string]func(*tablet){"reconnecting": func(*tablet) {}, "reloading": (*tablet).reload} {
		t.Run(name, func(t *testing.T) {
			onTablet(t, func(tb *tablet) {
				tb.order(23)
				tb.close(wire.Cancelled, tb.tickets[0])
				tb.close(wire.Delivered, tb.tickets[1:]...)
				tb.kitchen.LostReads = 2
				comeBack(tb)
				tb.wantStopped("[1]")
				tb.wantChimes(1)
				tb.station = ""
				tb.Dismiss(tb.tickets[0])
				tb.wantStopped("[]")
				if len(tb.marks.watched) != 0 {
					tb.t.Errorf("it still keeps %s", protocol.JSON(tb.marks.watched))
				}
			})
		})
	}
}

func TestAVoidIsSeenAlthoughItsPartOrTicketIsGone(t *testing.T) {
	onTablet(t, func(tb *tablet) {
		tb.order(3)
		voidSteaks(tb.tickets[0])
		voidSteaks(tb.tickets[1])
		tb.close(wire.Delivered, tb.tickets[1])
		tb.tickets[2].Lines[0].State = wire.Delivered // eaten, and then taken off the bill
		voidSteaks(tb.tickets[2])
		tb.wantStopped("[1 2]")
		testkit.Says(tb.t, tb.look(), "Too slow", "2\u00a0Steak")
		tb.station = "bar"
		tb.wantStopped("[]")
	})
}

func TestAChangeStaysMarkedUntilItsStationDismissesIt(t *testing.T) {
	onTablet(t, func(tb *tablet) {
		ticket := tb.order(1)
		want := func(when, marked string) {
			tb.t.Helper()
			tb.look()
			got := fmt.Sprint(len(tb.marks.on(ticket, "grill").changes), len(tb.marks.on(ticket, "bar").changes))
			if got != marked {
				tb.t.Errorf("%s, the grill and the bar have %s marks, want %s", when, got, marked)
			}
		}
		change(ticket, wire.Change{Kind: wire.NoteChanged, Line: 2, Station: "bar"})
		want("after the beer's note", "0 1")
		tb.wantChimes(0)
		change(ticket, wire.Change{Kind: wire.TableChanged, Before: "9"})
		want("after the move", "1 2")
		testkit.Says(tb.t, tb.look(), "Pasó a", `antes: <span translate="no">Mesa 9`)

		drawn := *ticket
		change(ticket, wire.Change{Kind: wire.AllergyChanged, Line: 2})
		want("after the beer's allergy", "2 3")
		tb.wantChimes(2)
		tb.Dismiss(&drawn)
		tb.reload()
		want("after the grill dismissed what it had seen", "1 3")

		ticket.Created = screentest.Now.Add(time.Hour)
		want("on another kitchen's ticket of that folio", "2 3")
	})
}

func TestEveryTicketOutOfViewIsCountedAndCanBeReached(t *testing.T) {
	onTablet(t, func(tb *tablet) {
		const fit = 14
		change(tb.order(60), wire.Change{Kind: wire.TableChanged})
		for first := 0; first < 60; first += fit {
			tb.look()
			from, to := tb.pages.drawn(tb.allCards())
			tb.kitchen.MeasureList(0, max(to-from-fit, 0))
			markup := tb.look()
			testkit.Says(tb.t, markup, "kds-dense", fmt.Sprintf(`data-folio="%d"`, first+1))
			if first > 0 {
				testkit.Says(tb.t, markup, fmt.Sprintf(">%d antes<", first))
			}
			if first+fit < 60 {
				testkit.Says(tb.t, markup, fmt.Sprintf(">%d más<", 60-first-fit), "1 con cambios")
				_, next := tb.pages.inView(tb.allCards())
				tb.pages.turnTo(append(tb.pages.starts, next))
			}
		}
		tb.close(wire.Delivered, tb.tickets[5:]...)
		testkit.Says(tb.t, tb.look(), `data-folio="1"`)
	})
}

func TestFindingATable(t *testing.T) {
	var cards []Card
	for i, table := range []string{"1", "Mesa 12", "Terraza 1", "Para llevar"} {
		cards = append(cards, Card{Ticket: &wire.Ticket{Folio: 101 + i, Table: table}})
	}
	for query, want := range map[string]string{"1": "[101 103]", "mesa 12": "[102]", "#104": "[104]", "TERR": "[103]", "2": "[]", " ": "[101 102 103 104]"} {
		var folios []int
		for _, c := range (&Rail{query: query}).found(cards) {
			folios = append(folios, c.Folio)
		}
		if fmt.Sprint(folios) != want {
			t.Errorf("%q finds %v, want %s", query, folios, want)
		}
	}
}

func TestACardIsDueSoonInTheLastQuarterOfItsTime(t *testing.T) {
	c := Card{Ticket: &wire.Ticket{}, Since: screentest.Now, Until: screentest.Now.Add(20 * time.Minute)}
	for waited, want := range map[time.Duration]age{
		-time.Minute: onTime, 15*time.Minute - 1: onTime, 15 * time.Minute: dueSoon, 20 * time.Minute: dueSoon, 20*time.Minute + 1: late,
	} {
		if got := c.age(screentest.Now.Add(waited)); got != want {
			t.Errorf("after %v: %s, want %s", waited, got, want)
		}
	}
}
