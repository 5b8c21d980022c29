// Package pass is the screen of whoever sends food out: every open ticket with the
// progress of each part, and the buttons that deliver what is ready.
package pass

import (
	"cmp"
	"slices"
	"time"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/screens/rail"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/screens/widget"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

const (
	screenID    = "pase"
	iconPlatter = "M3 18h18M5 18a7 8 0 0 1 14 0M12 10V7.5M10.5 7h3"
)

type pass struct {
	app  *restaurant.App
	rail *rail.Rail
}

// New returns the pass.
func New(a *restaurant.App) app.Screen {
	return app.Screen{ID: screenID, Icon: iconPlatter, Title: func() string { return text.T("Pase", "Pass") }, View: newPass(a).view}
}

func newPass(a *restaurant.App) *pass {
	everyStation := func() string { return "" }
	return &pass{a, rail.New(a, rail.Options{Screen: screenID, Station: everyStation, Cards: cards, News: partBecameReady, Fires: true})}
}

// A stage is how near a ticket is to going out. The pass lists them in this order.
type stage int

const (
	remaking stage = iota
	allReady
	partReady
	cooking
	onHold
)

func stageOf(t *wire.Ticket) stage {
	switch {
	case t.OnHold:
		return onHold
	case t.State == wire.Ready:
		return allReady
	case slices.ContainsFunc(t.Lines, rail.IsUrgent):
		return remaking
	case slices.ContainsFunc(t.Parts, func(p wire.Part) bool { return p.State == wire.Ready }):
		return partReady
	}
	return cooking
}

// cards keeps the board's order within a stage, except that of the ready tickets the
// one that has stood longest is first. Its clock counts from when it was ready.
func cards(b *wire.Board) []rail.Card {
	var stages [onHold + 1][]rail.Card
	for i := range b.Open {
		c, at := rail.Whole(&b.Open[i]), stageOf(&b.Open[i])
		if at == allReady {
			last := slices.MaxFunc(c.Parts, func(a, b wire.Part) int { return a.ReadySince.Compare(b.ReadySince) })
			c.Since, c.Until = last.ReadySince, time.Time{}
		}
		stages[at] = append(stages[at], c)
	}
	slices.SortFunc(stages[allReady], func(a, b rail.Card) int { return cmp.Or(a.Since.Compare(b.Since), a.Folio-b.Folio) })
	return slices.Concat(stages[:]...)
}

// partBecameReady does not count a part that was brought back from its table.
func partBecameReady(before, after wire.Ticket) bool {
	return slices.ContainsFunc(after.Parts, func(p wire.Part) bool {
		was, _ := before.Part(p.Station)
		return p.State == wire.Ready && was.State != wire.Ready && was.State != wire.Delivered
	})
}

func (p *pass) view() g.Node {
	return p.rail.View(rail.Parts{Title: text.T("El pase", "The pass"), Lead: p.counts(), Card: p.ticket})
}

func (p *pass) counts() g.Node {
	var tickets [onHold + 1]int
	for i := range p.app.Live.Board.Open {
		tickets[stageOf(&p.app.Live.Board.Open[i])]++
	}
	count := func(state, name string, n int) g.Node {
		return h.Li(h.Data("state", state), h.Strong(widget.Number(n)), g.Text(" "+name))
	}
	return h.Ul(h.Class("pass-counts"),
		count(wire.Ready, text.T("por salir", "to go out"), tickets[allReady]),
		count(wire.Preparing, text.T("en cocina", "cooking"), tickets[remaking]+tickets[partReady]+tickets[cooking]),
		count(wire.Held, text.T("en espera", "held"), tickets[onHold]))
}
