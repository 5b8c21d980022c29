// Package rail is what the kitchen display and the pass share: a screenful of
// tickets that says how many more there are, the marks on what was changed or
// cancelled, and a tablet's sound and full screen. Its styles are in web/rail.css.
package rail

import (
	"slices"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/screens/widget"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// What a tablet remembers, for both screens.
const (
	soundKey      = "display:sound"
	fullScreenKey = "display:full-screen"
)

// Options are what differs between the screens.
type Options struct {
	// Screen is the screen's ID.
	Screen string
	// Station returns the station that the screen shows, or "" for all of them.
	Station func() string
	// Cards returns the screen's tickets, in its order. It is called again only
	// when the board, the station or the marks have changed.
	Cards func(*wire.Board) []Card
	// News reports whether a ticket has changed in a way that deserves the chime.
	// Before is the zero Ticket for a new one.
	News func(before, after wire.Ticket) bool
	// Fires says that held lines are fired from this screen. A tap on one fires it, and
	// the screen does not mark those that were fired.
	Fires bool
}

// Rail is the state of one such screen.
type Rail struct {
	Options
	// Dialog is the dialog in view, or nil.
	Dialog Dialog

	app    *restaurant.App
	marks  *marks // nil until the screen has been in view with this server
	alerts map[int]int
	pages  pages
	query  string

	cards    []Card
	soldOut  map[string]bool // by dish id
	cardsFor cacheKey
}

type cacheKey struct {
	board   *wire.Board
	station string
}

// New returns a rail, and gives the tablet the sound and size that it remembers.
func New(a *restaurant.App, options Options) *Rail {
	r := &Rail{Options: options, app: a}
	if r.isOn(soundKey) {
		a.Platform.ExpectSound(true)
	}
	if r.isOn(fullScreenKey) {
		a.Platform.FillScreen(true)
	}
	a.Platform.OnLeaveFullScreen(func() {
		r.setFullScreen(false)
		a.Redraw()
	})
	a.Platform.WatchList(`[data-rail="`+r.Screen+`"]`, func(before, after int) {
		if r.pages.measured(before, after) {
			a.Redraw()
		}
	})
	a.OnBoard(r.boardChanged)
	a.ChimesWhile(r.listening)
	return r
}

func (r *Rail) inView() bool { return r.app.Screen == r.Screen }

// found returns the cards that match the search.
func (r *Rail) found(cards []Card) []Card {
	sought := wire.TableKey(r.query)
	if sought == "" {
		return cards
	}
	return slices.DeleteFunc(slices.Clone(cards), func(c Card) bool { return !matches(c.Ticket, sought) })
}

// matches takes a number as a whole table or folio, so that 1 does not find 12.
func matches(t *wire.Ticket, sought string) bool {
	table := wire.TableKey(t.Table)
	if _, err := strconv.Atoi(sought); err == nil {
		return sought == strconv.Itoa(t.Folio) || slices.Contains(strings.Fields(table), sought)
	}
	return strings.Contains(table, sought)
}

func (r *Rail) allCards() []Card {
	b := r.app.Live.Board
	if r.marks == nil {
		r.marks = loadMarks(r.app, r.Options, r.marksChanged)
		r.marks.follow(b, r.Station())
		r.alerts = r.marks.alerts(r.Station())
	}
	key := cacheKey{b, r.Station()}
	if key == r.cardsFor {
		return r.cards
	}
	r.cardsFor, r.cards, r.soldOut = key, r.Cards(b), map[string]bool{}
	for i := range b.Menu {
		if d := &b.Menu[i]; !d.Available {
			r.soldOut[d.ID] = true
		}
	}
	return r.cards
}

// StationChanged starts again from the first ticket.
func (r *Rail) StationChanged() {
	r.search("")
	r.pages.dense = false
	r.alerts = r.marks.alerts(r.Station())
}

func (r *Rail) boardChanged(before, after *wire.Board) {
	if before == nil {
		r.marks, r.Dialog, r.pages, r.query = nil, nil, pages{}, ""
	}
	if r.marks == nil {
		return
	}
	r.marks.follow(after, r.Station())
	if r.noteAlerts() || r.hasNews(before, after) {
		r.chime()
	}
}

func (r *Rail) hasNews(before, after *wire.Board) bool {
	was := map[int]wire.Ticket{}
	for _, t := range slices.Concat(before.Open, before.Recent) {
		was[t.Folio] = t
	}
	return slices.ContainsFunc(after.Open, func(t wire.Ticket) bool { return r.News(was[t.Folio], t) })
}

// marksChanged is called when the server has said what became of a ticket.
func (r *Rail) marksChanged() {
	if r.marks != nil && r.noteAlerts() {
		r.chime()
	}
	r.app.Redraw()
}

// noteAlerts reports whether anything has been marked since it was last called.
func (r *Rail) noteAlerts() (more bool) {
	alerts := r.marks.alerts(r.Station())
	for folio, latest := range alerts {
		more = more || latest > r.alerts[folio]
	}
	r.alerts = alerts
	return more
}

// Dismiss takes away the marks that a ticket had when it was drawn.
func (r *Rail) Dismiss(t *wire.Ticket) {
	if r.marks == nil { // the page has gone to another server
		return
	}
	r.marks.dismiss(t, r.Station())
	r.alerts, r.cardsFor = r.marks.alerts(r.Station()), cacheKey{}
}

// IsMarked reports whether a ticket has changes that this screen has not dismissed.
func (r *Rail) IsMarked(t *wire.Ticket) bool { return !r.marks.on(t, r.Station()).none() }

func (r *Rail) isOn(key string) bool { return r.app.Platform.Load(key) != "" }

func (r *Rail) listening() bool { return r.isOn(soundKey) && r.inView() }

func (r *Rail) chime() {
	if r.listening() {
		r.app.Platform.Chime()
	}
}

// toggleSound lets the cook hear the chime on turning it on.
func (r *Rail) toggleSound() {
	on := !r.isOn(soundKey)
	r.app.Platform.ExpectSound(on)
	r.app.Platform.Store(soundKey, kit.When(on, "on"))
	r.chime()
}

func (r *Rail) setFullScreen(on bool) {
	r.app.Platform.Store(fullScreenKey, kit.When(on, "on"))
	r.app.Platform.FillScreen(on)
}

// Parts are the pieces of a screen that the rail arranges.
type Parts struct {
	Title   string
	Lead    g.Node // starts the toolbar
	Tools   g.Node // joins the rail's own buttons
	Summary g.Node // beside or under the tickets
	Card    func(Card) g.Node
}

// View draws the screen.
func (r *Rail) View(p Parts) g.Node {
	all := r.allCards()
	found := r.found(all)
	r.pages.fitTo(len(all))
	muted := r.isOn(soundKey) && r.app.Platform.Muted()
	return h.Div(kit.Class("kds", kit.When(r.isOn(fullScreenKey), "kds-full"), kit.When(r.pages.dense, "kds-dense")), dom.Key(r.Screen),
		h.H2(h.Class("visually-hidden"), g.Text(p.Title)),
		h.Div(h.Class("kds-toolbar"), p.Lead, r.tools(p.Tools)),
		g.If(muted, h.Button(h.Type("button"), h.Class("kds-muted callout warn"), dom.Click(r.app.Platform.Chime),
			kit.Icon(kit.IconBell), kit.T("Toca aquí para activar el sonido.", "Tap here to turn the sound on."))),
		r.stopsView(),
		h.Div(h.Class("kds-body"), r.list(found, p.Card), r.turners(found, len(all)-len(found)), p.Summary),
		g.Iff(r.Dialog != nil && !r.app.ReadOnly(), func() g.Node { return r.Dialog.View() }))
}

func (r *Rail) tools(own g.Node) g.Node {
	toggle := func(class, icon, name string, on bool, click func()) g.Node {
		return kit.Button(class+" kds-toggle", click, kit.Aria("pressed", on), widget.Labelled(name), kit.Icon(icon))
	}
	full, resize := r.isOn(fullScreenKey), kit.IconExpand
	if full {
		resize = kit.IconShrink
	}
	return h.Div(h.Class("kds-tools"),
		h.Span(h.Class("kds-clock"), g.Text(r.app.Clock(r.app.Live.Now()))),
		h.Div(h.Class("work-search"), kit.Icon(kit.IconSearch),
			h.Input(h.ID("kds-find"), h.Type("search"), h.AutoComplete("off"), h.Value(r.query), h.Placeholder(text.T("Mesa", "Table")),
				h.Aria("label", text.T("Buscar una mesa o un folio", "Find a table or a folio")),
				dom.On("input", func(e dom.Event) { r.search(e.Value) }))),
		r.Opener("kds-open-closed", kit.IconUndo, text.T("Regresar", "Recall"), func() Dialog { return &recallDialog{Rail: r} }),
		own,
		toggle("kds-sound", kit.IconBell, text.T("Sonar con cada novedad", "Chime when there is news"), r.isOn(soundKey), r.toggleSound),
		toggle("kds-resize", resize, text.T("Pantalla completa", "Full screen"), full, func() { r.setFullScreen(!full) }))
}

func (r *Rail) search(query string) {
	r.query = query
	r.pages.turnTo(nil)
}

// Opener is a button of the toolbar that opens a dialog. Each of those changes the
// kitchen, so a device that only reads has none.
func (r *Rail) Opener(class, icon, name string, open func() Dialog) g.Node {
	if r.app.ReadOnly() {
		return nil
	}
	return h.Button(h.Type("button"), kit.Class(class, "kds-opener button"), h.Title(name), kit.Icon(icon), h.Span(g.Text(name)),
		r.app.Once("toolbar", func() { r.Dialog = open() }))
}
