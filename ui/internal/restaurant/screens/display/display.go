// Package display is the cooks' screen: one station's parts of the open tickets, or
// the whole kitchen's, with the buttons that move them.
package display

import (
	"slices"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/screens/rail"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/screens/widget"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

const (
	screenID      = "cocina"
	stationKey    = "display:station"
	totalsPerPage = 20
)

// display is the screen's state.
type display struct {
	app    *restaurant.App
	rail   *rail.Rail
	chosen string // the station that the device remembers

	totals      []dishTotal
	totalsOf    *wire.Board // nil when they must be added up again
	totalsPager widget.Pager
}

// New returns the display.
func New(a *restaurant.App) app.Screen {
	d := newDisplay(a)
	return app.Screen{ID: screenID, Icon: kit.IconFlame, Title: func() string { return text.T("Cocina", "Kitchen") }, View: d.view, Preset: d.remember}
}

func newDisplay(a *restaurant.App) *display {
	d := &display{app: a, chosen: a.Platform.Load(stationKey)}
	d.rail = rail.New(a, rail.Options{Screen: screenID, Station: d.station, Cards: d.cards, News: d.hasNewWork})
	return d
}

// station is "", for the whole kitchen, while the chosen one does not exist.
func (d *display) station() string {
	if slices.Contains(d.app.Live.Board.Stations, d.chosen) {
		return d.chosen
	}
	return ""
}

// remember sets the device's station. Unlike choose, it needs no board.
func (d *display) remember(station string) {
	d.chosen, d.totalsOf, d.totalsPager = station, nil, widget.Pager{}
	d.app.Platform.Store(stationKey, station)
}

func (d *display) choose(station string) {
	d.remember(station)
	d.rail.StationChanged()
}

func (d *display) view() g.Node {
	return d.rail.View(rail.Parts{
		Title: text.T("Pantalla de cocina", "Kitchen display"),
		Lead:  d.stations(),
		Tools: d.rail.Opener("kds-open-stock", kit.IconBan, text.T("Agotar", "Sell out"), func() rail.Dialog {
			return &stockDialog{d, widget.NewStock(d.app)}
		}),
		Summary: d.allDay(),
		Card:    d.ticket,
	})
}

func (d *display) stations() g.Node {
	b := d.app.Live.Board
	cooking := load(b)
	choice := func(station, name string, tickets int) g.Node {
		return kit.Choice(d.station() == station, func() { d.choose(station) },
			dom.Key(station), h.Data("station", station), g.If(station != "", kit.Verbatim()), g.Text(name), widget.Tally(tickets))
	}
	return widget.Chips(text.T("Estación", "Station"),
		choice("", text.T("Todas", "All"), len(b.Open)),
		g.Map(b.Stations, func(station string) g.Node { return choice(station, b.StationName(station), cooking[station]) }))
}

func (d *display) allDay() g.Node {
	if b := d.app.Live.Board; d.totalsOf != b {
		d.totals, d.totalsOf = allDay(b, d.station()), b
	}
	page, turner := widget.PageOf(&d.totalsPager, d.totals, totalsPerPage)
	name := text.T("Por preparar", "All day")
	return h.Section(h.Class("kds-all-day"), h.Aria("label", name), h.TabIndex("0"),
		h.H3(h.Class("eyebrow"), g.Text(name)),
		g.If(len(page) == 0, h.P(h.Class("muted"), kit.T("Nada pendiente", "Nothing to cook"))),
		h.Ul(g.Map(page, func(t dishTotal) g.Node {
			return h.Li(dom.Key(t.dish), h.Data("dish", t.dish), g.If(t.fired == 0, h.Class("kds-only-held")),
				h.Strong(widget.Number(t.fired)), g.Text(" "),
				h.Span(kit.Typed(t.name), g.If(t.held > 0, h.Small(g.Text(text.F(" +%d en espera", " +%d held", t.held))))))
		})),
		turner)
}
