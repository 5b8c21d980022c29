// Package tables is the waiter's view of the dining room: which tables have food
// ready, what the kitchen cancelled, and for each table its tickets, the changes to
// them and its total.
package tables

import (
	"slices"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/screens/order"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/screens/widget"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

const (
	screenID = "mesas"
	soundKey = "tables:sound"
)

// screen lists the tables, or shows one of them.
type screen struct {
	app   *restaurant.App
	form  *order.Form
	sound bool
	// table is the one in view, or "" for the list. The page's address names it.
	table string
	// overList says that the history's previous entry is the list.
	overList bool
	room
}

// room is the screen's state on one server.
type room struct {
	query     string
	onlyReady bool
	pager     widget.Pager

	history     *widget.TableHistory
	ticketPager widget.Pager
	dialog      dialog // nil when none is open
	attempts    *attempts
	news        *news
	heard       map[int]int // the size of each ticket's loss, when the chime last had its turn
}

type dialog interface{ view() g.Node }

// New returns the screen. Dishes are added to a table on the order form.
func New(a *restaurant.App, form *order.Form) app.Screen {
	s := newScreen(a, form)
	return app.Screen{ID: screenID, Icon: kit.IconTable, Title: func() string { return text.T("Mesas", "Tables") }, Enter: s.enter, View: s.view}
}

func newScreen(a *restaurant.App, form *order.Form) *screen {
	s := &screen{app: a, form: form, sound: a.Platform.Load(soundKey) != ""}
	a.OnBoard(s.boardChanged)
	a.ChimesWhile(s.listening)
	form.Headline = s.headline
	return s
}

func (s *screen) boardChanged(before, after *wire.Board) {
	if s.sound {
		// The displays share this switch, so it is turned on again and never off.
		s.app.Platform.ExpectSound(true)
	}
	if before == nil {
		s.room = room{history: widget.NewTableHistory(s.app), attempts: newAttempts(s.app), news: newNews(s.app, func() { s.chimeForNews(false) })}
	}
	if s.onFloor() {
		s.chimeForNews(before != nil && becameReady(before, after))
	}
}

// chimeForNews chimes once if something became ready, or if there is a loss that had not been heard of.
func (s *screen) chimeForNews(ready bool) {
	before, lost := s.heard, false
	s.heard = map[int]int{}
	for _, l := range s.news.losses() {
		s.heard[l.ticket.Folio] = len(l.ticket.Voided) + len(l.cancelled)
		lost = lost || before != nil && s.heard[l.ticket.Folio] > before[l.ticket.Folio]
	}
	if s.listening() && (ready || lost) {
		s.app.Platform.Chime()
	}
	s.app.Redraw()
}

// onFloor reports whether the page is on a waiter's screen.
func (s *screen) onFloor() bool { return s.app.Screen == screenID || s.app.Screen == order.ScreenID }

// listening reports whether news would chime.
func (s *screen) listening() bool { return s.sound && s.onFloor() }

// becameReady reports whether a line is ready that was not before.
func becameReady(before, after *wire.Board) bool {
	type place struct{ folio, line int }
	ready := map[place]bool{}
	for _, t := range before.Open {
		for _, l := range t.Lines {
			ready[place{t.Folio, l.Number}] = l.State == wire.Ready
		}
	}
	return slices.ContainsFunc(after.Open, func(t wire.Ticket) bool {
		return slices.ContainsFunc(t.Lines, func(l wire.Line) bool { return l.State == wire.Ready && !ready[place{t.Folio, l.Number}] })
	})
}

// toggleSound lets the waiter hear the chime on turning it on.
func (s *screen) toggleSound() {
	s.sound = !s.sound
	s.app.Platform.Store(soundKey, kit.When(s.sound, "on"))
	if s.sound {
		s.app.Platform.ExpectSound(true)
		s.app.Platform.Chime()
	}
}

func (s *screen) view() g.Node {
	content := s.list
	if s.table != "" {
		content = s.detail
	}
	return h.Div(h.Class("tables screen"), content(), g.Iff(s.dialog != nil, func() g.Node { return s.dialog.view() }))
}

// orderLink leads to the order form, set to a table and, unless folio is 0, to the party of one of its tickets.
func (s *screen) orderLink(class, table string, folio int, children ...g.Node) g.Node {
	if s.app.ReadOnly() {
		return nil
	}
	return h.A(kit.Class(class, "button"), h.Href("#"+order.ScreenID), dom.Click(func() { s.form.Begin(table, folio) }), kit.Icon(kit.IconPlus), g.Group(children))
}
