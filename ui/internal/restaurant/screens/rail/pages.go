package rail

import (
	"fmt"
	"slices"
	"time"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

const (
	// About 30 tickets of three lines are drawn at once, however many are open. A
	// ticket's frame costs as much to draw as a few lines.
	capacity    = 180
	frameWeight = 3

	// Between these two counts tickets turn dense once they overflow, and stay so,
	// or the layout would flip with every ticket.
	roomyUpTo = 4
	denseFrom = 12
)

// pages says which tickets are drawn. How many of them fit is for the browser to
// measure, so a page ends wherever the screen does.
type pages struct {
	starts []int // where each page that was turned to began; none on the first
	turns  int   // keys the list, so that a turn also undoes any scrolling
	dense  bool

	hiddenBefore, hiddenAfter int // among those drawn
}

// measured takes the browser's count, and reports whether it is news.
func (p *pages) measured(before, after int) bool {
	changed := before != p.hiddenBefore || after != p.hiddenAfter
	p.hiddenBefore, p.hiddenAfter = before, after
	return changed
}

// fitTo chooses the size of the tickets.
func (p *pages) fitTo(tickets int) {
	p.dense = tickets >= denseFrom || tickets > roomyUpTo && (p.dense || p.hiddenAfter > 0)
}

func (p *pages) turnTo(starts []int) {
	p.starts, p.hiddenBefore, p.hiddenAfter = starts, 0, 0
	p.turns++
}

// drawn returns the bounds of the tickets to draw. It turns back from a page that
// has emptied.
func (p *pages) drawn(cards []Card) (from, to int) {
	for len(p.starts) > 0 && p.starts[len(p.starts)-1] >= len(cards) {
		p.turnTo(p.starts[:len(p.starts)-1])
	}
	if len(p.starts) > 0 {
		from = p.starts[len(p.starts)-1]
	}
	to = from
	for weight := 0; to < len(cards) && weight < capacity; to++ {
		weight += frameWeight + len(cards[to].Lines)
	}
	return from, to
}

// inView returns the bounds of the tickets that can be read.
func (p *pages) inView(cards []Card) (from, to int) {
	from, to = p.drawn(cards)
	from = min(from+p.hiddenBefore, to)
	return from, min(max(to-p.hiddenAfter, from+1), to)
}

// back undoes the scrolling if there is any, and otherwise the last turn.
func (p *pages) back() {
	if p.hiddenBefore == 0 && len(p.starts) > 0 {
		p.starts = p.starts[:len(p.starts)-1]
	}
	p.turnTo(p.starts)
}

func (r *Rail) list(cards []Card, card func(Card) g.Node) g.Node {
	if len(cards) == 0 && r.query != "" {
		return h.Div(h.Class("work-empty"), kit.Icon(kit.IconSearch), h.P(kit.T("Esa mesa no está en esta pantalla.", "That table is not on this screen.")))
	}
	if len(cards) == 0 {
		return h.Div(h.Class("work-empty"), kit.Icon(kit.IconFlame),
			h.P(kit.T("Todo al día.", "All caught up.")),
			h.P(h.Class("muted"), kit.T("Las comandas nuevas aparecen aquí solas.", "New tickets appear here by themselves.")))
	}
	from, to := r.pages.drawn(cards)
	return h.Ul(h.Class("kds-tickets"), h.Data("rail", r.Screen), dom.Key(fmt.Sprint(r.Station(), r.pages.turns)), g.Map(cards[from:to], card))
}

// turners counts every ticket that is out of view, on the buttons that lead there.
func (r *Rail) turners(cards []Card, filteredOut int) g.Node {
	from, to := r.pages.inView(cards)
	turner := func(class, name string, beyond []Card, turn func()) g.Node {
		if len(beyond) == 0 {
			return nil
		}
		warning := r.warningAbout(beyond, r.app.Live.Now())
		return kit.Button(class+kit.When(warning != "", " kds-urgent"), turn, dom.Key(class), kit.Icon(kit.IconChevron),
			h.Span(h.Strong(g.Textf("%d %s", len(beyond), name)), g.If(warning != "", h.Small(g.Text(" "+warning)))))
	}
	return h.Div(h.Class("kds-turners"),
		g.If(r.query != "", kit.Button("kds-show-all primary", func() { r.search("") }, kit.Icon(kit.IconClose),
			g.Text(text.F("Ver todas (%d más)", "Show all (%d more)", filteredOut)))),
		turner("kds-earlier", text.T("antes", "before"), cards[:from], r.pages.back),
		turner("kds-more", text.T("más", "more"), cards[to:], func() { r.pages.turnTo(append(slices.Clip(r.pages.starts), to)) }))
}

// warningAbout says why some tickets that are out of view should be looked at.
func (r *Rail) warningAbout(cards []Card, now time.Time) string {
	marked, ages := 0, map[age]int{}
	for _, c := range cards {
		if r.alerts[c.Folio] > 0 || c.Remake {
			marked++
		}
		ages[c.age(now)]++
	}
	switch {
	case marked > 0:
		return text.F("%d con cambios", "%d changed", marked)
	case ages[late] > 0:
		return text.Count(ages[late], text.T("retrasada", "late"), text.T("retrasadas", "late"))
	case ages[ahead] > 0:
		return text.F("%d con hora errónea", "%d with a wrong time", ages[ahead])
	}
	return ""
}
