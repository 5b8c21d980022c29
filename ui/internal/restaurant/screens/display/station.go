package display

import (
	"cmp"
	"slices"

	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/screens/rail"
)

// cards returns every open ticket in the board's order or, at a station, the parts
// that it has yet to finish, by their own due times. A finished part stays while it
// has a change that nobody has dismissed.
func (d *display) cards(b *wire.Board) []rail.Card {
	station := d.station()
	var cards []rail.Card
	for i := range b.Open {
		t := &b.Open[i]
		if station == "" {
			cards = append(cards, rail.Whole(t))
			continue
		}
		c := partCard(t, station)
		if c.Shown != "" && c.Shown != wire.Delivered && (c.Shown != wire.Ready || d.rail.IsMarked(t)) {
			cards = append(cards, c)
		}
	}
	if station != "" {
		slices.SortStableFunc(cards, func(a, b rail.Card) int { return cmp.Or(rank(a)-rank(b), a.Until.Compare(b.Until)) })
	}
	return cards
}

// partCard shows a part as held, and with no clock, once only held lines are left to cook.
func partCard(t *wire.Ticket, station string) rail.Card {
	p, _ := t.Part(station)
	if p.State == wire.Ready && len(rail.LinesAt(t, station, rail.IsHeld)) > 0 {
		return rail.Card{Ticket: t, Shown: wire.Held}
	}
	return rail.Card{Ticket: t, Shown: p.State, Since: p.Started, Until: p.Due, Remake: len(rail.LinesAt(t, station, rail.IsUrgent)) > 0}
}

// rank puts remakes first, then finished parts that were changed, and held ones last.
func rank(c rail.Card) int {
	switch {
	case c.Remake:
		return 0
	case c.Shown == wire.Ready:
		return 1
	case c.Shown == wire.Held:
		return 3
	}
	return 2
}

// hasNewWork reports whether the station has a line to cook that was held before,
// or was not there. A recall is not news.
func (d *display) hasNewWork(before, after wire.Ticket) bool {
	return slices.ContainsFunc(rail.LinesAt(&after, d.station(), rail.IsCooking), func(l wire.Line) bool {
		return !slices.ContainsFunc(before.Lines, func(was wire.Line) bool { return was.Number == l.Number && !rail.IsHeld(was) })
	})
}

// load returns how many parts each station is cooking.
func load(b *wire.Board) map[string]int {
	parts := map[string]int{}
	for i := range b.Open {
		for _, p := range b.Open[i].Parts {
			if wire.IsCooking(p.State) {
				parts[p.Station]++
			}
		}
	}
	return parts
}

// A dishTotal is the portions of a dish that are not ready, fired and held apart.
type dishTotal struct {
	dish, name  string
	fired, held int
}

// allDay adds up what a station has yet to cook, the most wanted first.
func allDay(b *wire.Board, station string) []dishTotal {
	var totals []dishTotal
	at := map[string]int{}
	toCook := func(l wire.Line) bool { return rail.IsCooking(l) || rail.IsHeld(l) }
	for t := range b.Open {
		for _, l := range rail.LinesAt(&b.Open[t], station, toCook) {
			i, seen := at[l.Dish]
			if !seen {
				i, at[l.Dish] = len(totals), len(totals)
				totals = append(totals, dishTotal{dish: l.Dish, name: l.Name})
			}
			if rail.IsHeld(l) {
				totals[i].held += l.Quantity
			} else {
				totals[i].fired += l.Quantity
			}
		}
	}
	slices.SortFunc(totals, func(a, b dishTotal) int { return cmp.Or(b.fired-a.fired, b.held-a.held, cmp.Compare(a.dish, b.dish)) })
	return totals
}
