// Package display is the cooks' screen: the open tickets of a station, with the
// buttons that move them.
package display

import (
	"slices"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/platform"
	"github.com/tizon-mcp/tizon/ui/internal/screens/widget"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

const screenID = "cocina"

const (
	// A page holds about 24 tickets of three lines. A ticket's frame costs as
	// much to draw as several lines.
	railCapacity = 220
	frameWeight  = 6

	countsPerPage  = 20
	maxStopNotices = 4
)

// What the display remembers on its device.
const (
	stationKey    = "display:station"
	soundKey      = "display:sound"
	fullScreenKey = "display:full-screen"
)

// display is the screen's state.
type display struct {
	app    *app.App
	device platform.Device

	station     string
	sound, full bool
	opened      bool // it has been in view since the page loaded

	cached             *rail
	railPager, counter widget.Pager
	// stopped holds tickets cancelled elsewhere, until a cook has read of it.
	stopped []wire.Ticket
	dialog  dialog // nil when none is open
}

type dialog interface{ view() g.Node }

// New returns the display.
func New(a *app.App) app.Screen {
	d := &display{app: a, device: a.Platform, station: a.Platform.Load(stationKey), sound: a.Platform.Load(soundKey) != ""}
	d.device.ExpectSound(d.sound)
	if a.Platform.Load(fullScreenKey) != "" {
		d.setFull(true)
	}
	d.device.OnLeaveFullScreen(func() {
		d.setFull(false)
		a.Redraw()
	})
	a.OnBoard(d.boardChanged)
	return app.Screen{ID: screenID, Icon: kit.IconFlame, Title: func() string { return text.T("Cocina", "Kitchen") }, View: d.view}
}

func (d *display) inView() bool { return d.app.Screen == screenID }

// rail shows the whole kitchen while the chosen station does not exist.
func (d *display) rail() *rail {
	b, station := d.app.Live.Board, d.station
	if !slices.Contains(b.Stations, station) {
		station = ""
	}
	if d.cached == nil || d.cached.board != b || d.cached.station != station {
		d.cached = newRail(b, station)
	}
	return d.cached
}

func (d *display) boardChanged(before, _ *wire.Board) {
	if before == nil {
		d.stopped, d.dialog, d.railPager, d.counter = nil, nil, widget.Pager{}, widget.Pager{}
		return
	}
	if !d.opened {
		return
	}
	ordered, cancelled := d.rail().news(before)
	if own, ok := d.dialog.(*cancelDialog); ok && d.app.Pending(app.Ticket(own.ticket.Folio)) {
		cancelled = slices.DeleteFunc(cancelled, func(t wire.Ticket) bool { return t.Folio == own.ticket.Folio })
	}
	d.stopped = append(d.stopped, cancelled...)
	d.stopped = d.stopped[max(0, len(d.stopped)-maxStopNotices):]
	if ordered && d.sound && d.inView() {
		d.device.Chime()
	}
}

func (d *display) setStation(station string) {
	d.station, d.railPager, d.counter = station, widget.Pager{}, widget.Pager{}
	d.app.Platform.Store(stationKey, station)
}

// toggleSound lets the cook hear the chime on turning it on.
func (d *display) toggleSound() {
	d.sound = !d.sound
	d.device.ExpectSound(d.sound)
	d.app.Platform.Store(soundKey, kit.When(d.sound, "on"))
	if d.sound {
		d.device.Chime()
	}
}

func (d *display) setFull(on bool) {
	d.full = on
	d.app.Platform.Store(fullScreenKey, kit.When(on, "on"))
	d.device.FillScreen(on)
}

func (d *display) closeDialog() { d.dialog = nil }

func (d *display) view() g.Node {
	d.opened = true
	r := d.rail()
	return h.Div(kit.Class("kds", kit.When(d.full, "kds-full")),
		h.H2(h.Class("visually-hidden"), kit.T("Pantalla de cocina", "Kitchen display")),
		h.Div(h.Class("kds-toolbar"), d.stations(r), d.tools()),
		g.If(d.sound && d.device.Muted(), h.Button(h.Type("button"), h.Class("kds-muted callout warn"), dom.Click(d.device.Chime),
			kit.Icon(kit.IconBell), kit.T("Toca aquí para activar el sonido.", "Tap here to turn the sound on."))),
		g.Map(d.stopped, d.stopNotice),
		h.Div(h.Class("kds-body"), d.allDay(r), d.tickets(r)),
		g.Iff(d.dialog != nil, func() g.Node { return d.dialog.view() }))
}

func (d *display) stations(r *rail) g.Node {
	choice := func(station, name string, tickets int) g.Node {
		return kit.Choice(r.station == station, func() { d.setStation(station) },
			dom.Key(station), h.Data("station", station), g.Text(name), widget.Tally(tickets))
	}
	return widget.Chips(text.T("Estación", "Station"),
		choice("", text.T("Todas", "All"), len(r.board.Open)),
		g.Map(r.board.Stations, func(station string) g.Node { return choice(station, station, r.load[station]) }))
}

func (d *display) tools() g.Node {
	opener := func(class, icon, name string, open func() dialog) g.Node {
		return h.Button(h.Type("button"), kit.Class(class, "button"), kit.Icon(icon), g.Text(name),
			d.app.Once("toolbar", func() { d.dialog = open() }))
	}
	toggle := func(class, icon, name string, on bool, click func()) g.Node {
		return kit.Button(class+" kds-toggle", click, kit.Aria("pressed", on), widget.Labelled(name), kit.Icon(icon))
	}
	resize := kit.IconExpand
	if d.full {
		resize = kit.IconShrink
	}
	return h.Div(h.Class("kds-tools"),
		h.Span(h.Class("kds-clock"), g.Text(d.app.Clock(d.app.Live.Now()))),
		opener("kds-open-closed", kit.IconUndo, text.T("Cerradas", "Closed"), func() dialog { return &closedDialog{display: d} }),
		opener("kds-open-stock", kit.IconBan, text.T("Agotar", "Sell out"), func() dialog { return &stockDialog{d, widget.NewStock(d.app)} }),
		toggle("kds-sound", kit.IconBell, text.T("Sonar con cada comanda nueva", "Chime for each new ticket"), d.sound, d.toggleSound),
		toggle("kds-resize", resize, text.T("Pantalla completa", "Full screen"), d.full, func() { d.setFull(!d.full) }))
}

func (d *display) stopNotice(t wire.Ticket) g.Node {
	read := func() {
		d.stopped = slices.DeleteFunc(d.stopped, func(other wire.Ticket) bool { return other.Folio == t.Folio })
	}
	return h.Div(h.Class("kds-stopped callout bad"), dom.Key(widget.FolioName(t.Folio)), h.Role("alert"), kit.Icon(kit.IconBan),
		h.P(h.Strong(g.Text(text.F("Se canceló #%d · %s. ", "Cancelled: #%d · %s. ", t.Folio, kit.TableName(t.Table)))), g.Text(t.Reason)),
		h.Button(h.Type("button"), h.Class("button"), d.app.Tap(app.Named("cancelled "+widget.FolioName(t.Folio)), "", read), kit.T("Entendido", "Got it")))
}

func (d *display) allDay(r *rail) g.Node {
	page, turner := widget.PageOf(&d.counter, r.allDay, countsPerPage)
	name := text.T("Por preparar", "All day")
	return h.Section(h.Class("kds-all-day"), h.Aria("label", name), h.TabIndex("0"),
		h.H3(h.Class("eyebrow"), g.Text(name)),
		g.If(len(page) == 0, h.P(h.Class("muted"), kit.T("Nada pendiente", "Nothing to cook"))),
		h.Ul(g.Map(page, func(c wire.DishCount) g.Node {
			return h.Li(dom.Key(c.Dish), h.Data("dish", c.Dish), h.Strong(widget.Number(c.Portions)), g.Text(" "), h.Span(g.Text(c.Name)))
		})),
		turner)
}

func (d *display) tickets(r *rail) g.Node {
	if len(r.tickets) == 0 {
		return h.Div(h.Class("work-empty"), kit.Icon(kit.IconFlame),
			h.P(kit.T("Todo al día.", "All caught up.")),
			h.P(h.Class("muted"), kit.T("Las comandas nuevas aparecen aquí solas.", "New tickets appear here by themselves.")))
	}
	from, to, turner := d.railPager.Span(len(r.tickets), railCapacity, func(i int) int { return frameWeight + len(r.tickets[i].Lines) })
	now := d.app.Live.Now()
	return h.Div(h.Class("kds-rail"), turner,
		h.Ul(h.Class("kds-tickets"), g.Map(r.tickets[from:to], func(t wire.Ticket) g.Node { return d.ticket(r, t, now) })))
}
