package display

import (
	"cmp"
	"slices"
	"time"

	"github.com/tizon-mcp/tizon/internal/wire"
)

// rail is a board as one station sees it. It is worked out once per board.
type rail struct {
	board   *wire.Board
	station string         // "" for the whole kitchen
	tickets []wire.Ticket  // those with a line at the station, most urgent first
	load    map[string]int // how many open tickets each station has
	allDay  []wire.DishCount
	soldOut map[string]bool // by dish id
}

func newRail(b *wire.Board, station string) *rail {
	r := &rail{board: b, station: station, load: map[string]int{}, soldOut: map[string]bool{}}
	for i := range b.Menu {
		if d := &b.Menu[i]; !d.Available {
			r.soldOut[d.ID] = true
		}
	}
	lastCounted := map[string]int{}
	for _, t := range b.Open {
		for _, l := range t.Lines {
			if lastCounted[l.Station] != t.Folio {
				lastCounted[l.Station] = t.Folio
				r.load[l.Station]++
			}
		}
		if slices.ContainsFunc(t.Lines, r.cooks) {
			r.tickets = append(r.tickets, t)
		}
	}
	r.countAllDay()
	return r
}

func (r *rail) cooks(l wire.Line) bool { return r.station == "" || l.Station == r.station }

// countAllDay adds up the portions still to be cooked, the most wanted first.
func (r *rail) countAllDay() {
	at := map[string]int{}
	for _, t := range r.tickets {
		for _, l := range t.Lines {
			if t.State == wire.Ready || !r.cooks(l) {
				continue
			}
			i, seen := at[l.Dish]
			if !seen {
				i, at[l.Dish] = len(r.allDay), len(r.allDay)
				r.allDay = append(r.allDay, wire.DishCount{Dish: l.Dish, Name: l.Name})
			}
			r.allDay[i].Portions += l.Quantity
		}
	}
	slices.SortFunc(r.allDay, func(a, b wire.DishCount) int {
		return cmp.Or(cmp.Compare(b.Portions, a.Portions), cmp.Compare(a.Dish, b.Dish))
	})
}

// news returns how the rail differs from an earlier board: whether a ticket has
// been ordered, and which of those that were open have been cancelled.
func (r *rail) news(before *wire.Board) (ordered bool, cancelled []wire.Ticket) {
	lastFolio := 0
	for _, list := range [][]wire.Ticket{before.Open, before.Recent} {
		for i := range list {
			lastFolio = max(lastFolio, list[i].Folio)
		}
	}
	for _, t := range r.board.Recent {
		if t.State != wire.Cancelled || !slices.ContainsFunc(t.Lines, r.cooks) {
			continue
		}
		if was, known := before.Ticket(t.Folio); known && was.State != wire.Cancelled {
			cancelled = append(cancelled, t)
		}
	}
	return slices.ContainsFunc(r.tickets, func(t wire.Ticket) bool { return t.Folio > lastFolio }), cancelled
}

// age is how near an open ticket is to its limit.
type age string

const (
	onTime  age = "on-time"
	dueSoon age = "due-soon" // in the last quarter of its limit
	late    age = "late"
)

func ageOf(t wire.Ticket, now time.Time) age {
	switch {
	case t.LateAt(now):
		return late
	case 4*now.Sub(t.Created) >= 3*time.Duration(t.LimitMinutes)*time.Minute:
		return dueSoon
	}
	return onTime
}
