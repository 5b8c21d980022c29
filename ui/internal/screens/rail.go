package screens

import (
	"slices"
	"sort"
	"time"

	"github.com/tizon-mcp/tizon/ui/internal/board"
)

// rail is a board as one station sees it. It is worked out once per board.
type rail struct {
	board   *board.Board
	station string         // "" for the whole kitchen
	tickets []board.Ticket // those with a line at the station, most urgent first
	load    map[string]int // how many open tickets each station has
	allDay  []board.DishCount
	soldOut map[string]bool // by dish id
}

func newRail(b *board.Board, station string) *rail {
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
		if hasLine(t, r.cooks) {
			r.tickets = append(r.tickets, t)
		}
	}
	r.countAllDay()
	return r
}

func (r *rail) cooks(l board.Line) bool { return r.station == "" || l.Station == r.station }

// countAllDay adds up the portions still to be cooked, the most wanted first.
func (r *rail) countAllDay() {
	at := map[string]int{}
	for _, t := range r.tickets {
		for _, l := range t.Lines {
			if t.State == board.Ready || !r.cooks(l) {
				continue
			}
			i, seen := at[l.Dish]
			if !seen {
				i, at[l.Dish] = len(r.allDay), len(r.allDay)
				r.allDay = append(r.allDay, board.DishCount{Dish: l.Dish, Name: l.Name})
			}
			r.allDay[i].Quantity += l.Quantity
		}
	}
	sort.Sort(mostWanted(r.allDay))
}

// mostWanted sorts through the interface, which the module already holds; a
// generic sort would add its own copy to the download.
type mostWanted []board.DishCount

func (m mostWanted) Len() int      { return len(m) }
func (m mostWanted) Swap(i, j int) { m[i], m[j] = m[j], m[i] }
func (m mostWanted) Less(i, j int) bool {
	return m[i].Quantity > m[j].Quantity || m[i].Quantity == m[j].Quantity && m[i].Dish < m[j].Dish
}

// news returns how the rail differs from an earlier board: whether a ticket has
// been ordered, and which of those that were open have been cancelled.
func (r *rail) news(before *board.Board) (ordered bool, cancelled []board.Ticket) {
	lastFolio := 0
	for _, list := range [][]board.Ticket{before.Open, before.Recent} {
		for i := range list {
			lastFolio = max(lastFolio, list[i].Folio)
		}
	}
	for _, t := range r.board.Recent {
		if t.State != board.Cancelled || !hasLine(t, r.cooks) {
			continue
		}
		if was, known := before.Ticket(t.Folio); known && was.State != board.Cancelled {
			cancelled = append(cancelled, t)
		}
	}
	return slices.ContainsFunc(r.tickets, func(t board.Ticket) bool { return t.Folio > lastFolio }), cancelled
}

func hasLine(t board.Ticket, match func(board.Line) bool) bool {
	return slices.ContainsFunc(t.Lines, match)
}

// age is how near an open ticket is to its limit.
type age string

const (
	onTime  age = "on-time"
	dueSoon age = "due-soon" // in the last quarter of its limit
	late    age = "late"
)

func ageOf(t board.Ticket, now time.Time) age {
	switch {
	case t.Late(now):
		return late
	case 4*now.Sub(t.Created) >= 3*time.Duration(t.LimitMinutes)*time.Minute:
		return dueSoon
	}
	return onTime
}

func countLate(open []board.Ticket, now time.Time) int {
	n := 0
	for i := range open {
		if open[i].Late(now) {
			n++
		}
	}
	return n
}
