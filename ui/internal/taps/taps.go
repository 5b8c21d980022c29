// Package taps decides which taps to ignore: the second of a double tap, and one
// that was aimed at a ticket just as someone else's change moved it.
package taps

import (
	"math"
	"time"

	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
)

const (
	doubleTapMillis = 500
	doubleTapPixels = 32
	// reactionTime is how long a finger may still be on its way to what was there before.
	reactionTime = 600 * time.Millisecond
)

// Guard remembers the last tap, and which tickets have just moved.
type Guard struct {
	uptime     func() time.Duration
	last       dom.Event
	lastTarget any
	changing   map[int]int           // this page's requests under way, by folio
	movedAt    map[int]time.Duration // by folio
}

// New returns a guard. Uptime is the clock on which events count their Millis.
func New(uptime func() time.Duration) *Guard {
	return &Guard{uptime: uptime, changing: map[int]int{}, movedAt: map[int]time.Duration{}}
}

// Repeats notes a click, and reports whether it repeats the one before: soon after,
// and on the same target or at the same place, where another may have slid in. A
// target is a folio, or any other comparable value that names a button.
func (g *Guard) Repeats(e dom.Event, target any) bool {
	soon := g.lastTarget != nil && e.Millis-g.last.Millis < doubleTapMillis
	near := byPointer(e) && math.Hypot(e.X-g.last.X, e.Y-g.last.Y) < doubleTapPixels
	if soon && (near || target == g.lastTarget) {
		return true
	}
	g.last, g.lastTarget = e, target
	return false
}

// JustMoved reports whether a click came too soon after its ticket moved to have
// been meant for it. A key press never does, since the focus moves with the ticket.
func (g *Guard) JustMoved(e dom.Event, folio int) bool {
	at, moved := g.movedAt[folio]
	return moved && byPointer(e) && e.Millis < float64((at+reactionTime).Milliseconds())
}

func byPointer(e dom.Event) bool { return e.X != 0 || e.Y != 0 }

// place is how a ticket is shown: its state, and how many come before it. Lanes
// may be stacked or side by side, so both counts matter.
type place struct {
	state            string
	rank, rankInLane int
}

// Changing marks changes to a ticket as this page's own until done is called.
func (g *Guard) Changing(folio int) (done func()) {
	g.changing[folio]++
	return func() {
		g.changing[folio]--
		if g.changing[folio] == 0 {
			delete(g.changing, folio)
		}
	}
}

// NoteAllMoved is for when something other than a ticket has pushed them all.
func (g *Guard) NoteAllMoved(open []wire.Ticket) {
	now := g.uptime()
	for _, t := range open {
		g.movedAt[t.Folio] = now
	}
}

// NoteMoves compares the open tickets of two boards, and notes those whose state or
// place someone else has changed. Lane numbers, from 0, the groups in which the
// screen lists them.
func (g *Guard) NoteMoves(before, after []wire.Ticket, lane func(wire.Ticket) int) {
	was, is := places(before, lane), places(after, lane)
	for folio := range g.movedAt {
		if _, open := is[folio]; !open {
			delete(g.movedAt, folio)
		}
	}
	if !g.changedByOthers(was, is) && !g.changedByOthers(is, was) {
		return
	}
	now := g.uptime()
	for folio, at := range is {
		old, shown := was[folio]
		// A new ticket at the end has taken nobody's place.
		if at != old && (shown || at.rank < len(before)) {
			g.movedAt[folio] = now
		}
	}
}

// changedByOthers reports whether a ticket of one board, other than those that
// this page is changing, is missing from the other or in another state there.
func (g *Guard) changedByOthers(one, other map[int]place) bool {
	for folio, at := range one {
		if other[folio].state != at.state && g.changing[folio] == 0 {
			return true
		}
	}
	return false
}

func places(tickets []wire.Ticket, lane func(wire.Ticket) int) map[int]place {
	var lanes [][]wire.Ticket
	for _, t := range tickets {
		i := lane(t)
		for len(lanes) <= i {
			lanes = append(lanes, nil)
		}
		lanes[i] = append(lanes[i], t)
	}
	byFolio := make(map[int]place, len(tickets))
	for _, list := range lanes {
		for i, t := range list {
			byFolio[t.Folio] = place{t.State, len(byFolio), i}
		}
	}
	return byFolio
}
