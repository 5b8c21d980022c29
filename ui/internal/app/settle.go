package app

import (
	"time"

	"github.com/tizon-mcp/tizon/ui/internal/board"
)

// settleTime is how long a finger may still be on its way to what was there before.
const settleTime = 600 * time.Millisecond

// place is how a ticket is shown: its state, and how many come before it. Lanes
// may be stacked or side by side, so both counts matter.
type place struct {
	state            string
	rank, rankInLane int
}

// GuardTaps makes [App.OnTicket] distrust a tap on a ticket whose state or place
// someone else has just changed. lane numbers, from 0, the groups in which the
// screen in view lists the tickets.
func (a *App) GuardTaps(lane func(board.Ticket) int) {
	a.OnBoard(func(before, after *board.Board) {
		if before != nil {
			a.noteMoves(before.Open, after.Open, lane)
		}
	})
}

// Changing marks changes to a ticket as this page's own until done is called.
func (c *Connection) Changing(folio int) (done func()) {
	c.changing[folio]++
	return func() {
		if c.changing[folio]--; c.changing[folio] == 0 {
			delete(c.changing, folio)
		}
	}
}

// Unsettle is for when something other than a ticket has pushed them all.
func (c *Connection) Unsettle() {
	until := c.settleDeadline()
	for _, t := range c.Board.Open {
		c.unsettledUntil[t.Folio] = until
	}
}

func (c *Connection) settleDeadline() float64 {
	return float64((c.app.Platform.Uptime() + settleTime).Milliseconds())
}

func (c *Connection) noteMoves(before, after []board.Ticket, lane func(board.Ticket) int) {
	was, now := places(before, lane), places(after, lane)
	for folio := range c.unsettledUntil {
		if _, open := now[folio]; !open {
			delete(c.unsettledUntil, folio)
		}
	}
	if !c.changedByOthers(was, now) && !c.changedByOthers(now, was) {
		return
	}
	until := c.settleDeadline()
	for _, t := range after {
		old, shown := was[t.Folio]
		// A new ticket at the end has taken nobody's place.
		if at := now[t.Folio]; at != old && (shown || at.rank < len(before)) {
			c.unsettledUntil[t.Folio] = until
		}
	}
}

// changedByOthers reports whether a ticket of one board, other than those that
// this page is changing, is missing from the other or in another state there.
func (c *Connection) changedByOthers(one, other map[int]place) bool {
	for folio, at := range one {
		if other[folio].state != at.state && c.changing[folio] == 0 {
			return true
		}
	}
	return false
}

func places(tickets []board.Ticket, lane func(board.Ticket) int) map[int]place {
	var lanes [][]board.Ticket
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
