// Package restaurant holds what the restaurant's screens share beyond package app: the
// live board, the way to write to a kitchen, and its words and figures.
//
// Everything in the page that knows of a kitchen is in this folder, and nothing outside
// it but the page's main function and the lab may import it.
package restaurant

import (
	"slices"
	"time"

	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/client"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/live"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// App is the page's shared state, with the board of the kitchen in use.
type App struct {
	*app.App
	// Live is replaced whenever the connection is. On someone else's server it has no board.
	Live *live.View

	onBoard []func(before, after *wire.Board)
	chimes  []func() bool
}

// New makes a page follow the board of each kitchen that it connects to.
func New(shared *app.App) *App {
	a := &App{App: shared, Live: live.New(shared.Platform, shared.Client)}
	a.NewMonitor = a.followBoard
	a.LanguageChanged.Listen(func() { a.Go(a.Monitor.Reread) }) // the board's summary has a few words
	return a
}

func (a *App) followBoard(c *client.Client) app.Monitor {
	a.Live = live.New(a.Platform, c)
	if !c.Server.HasRoutes() {
		return nil
	}
	c.Version, c.Refresh, a.Live.Redraw = a.Live.Version, a.Live.Refresh, c.Redraw
	a.Live.Chimes = func() bool {
		return slices.ContainsFunc(a.chimes, func(listening func() bool) bool { return listening() })
	}
	c.Translates = c.Server.InTab()
	a.Live.OnBoard = func(before, after *wire.Board) {
		c.Translates = true // only a kitchen has a board
		for _, f := range a.onBoard {
			f(before, after)
		}
	}
	a.Live.Start()
	return a.Live
}

// BoardOf returns the latest board of a connection, which need not be the one in use. It
// is nil if there is none.
func BoardOf(c *app.Connection) *wire.Board {
	if view, ok := c.Monitor.(*live.View); ok {
		return view.Board
	}
	return nil
}

// IsDemo reads a server's board once, without connecting to it, and reports
// whether it is a demo's. A server that refuses or does not answer is not one.
func (a *App) IsDemo(s client.Server) bool {
	view := live.New(a.Platform, client.New(a.Platform, s))
	return view.Refresh() && view.Board != nil && view.Board.Demo
}

// OnBoard calls f with each new board. Before is nil for a server's first.
func (a *App) OnBoard(f func(before, after *wire.Board)) {
	a.onBoard = append(a.onBoard, f)
}

// ChimesWhile keeps the board up to date in a hidden page, for as long as a screen
// says that it would sound the news.
func (a *App) ChimesWhile(listening func() bool) { a.chimes = append(a.chimes, listening) }

// OnNewServer calls reset when a server's first board arrives.
func (a *App) OnNewServer(reset func()) {
	a.OnBoard(func(before, _ *wire.Board) {
		if before == nil {
			reset()
		}
	})
}

// Clock writes the time of day in the kitchen's zone. It needs a board.
func (a *App) Clock(t time.Time) string {
	return a.Platform.FormatClock(t, text.Language(), a.Live.Board.Settings.Zone)
}

// Money writes an amount in the kitchen's currency. It needs a board.
func (a *App) Money(cents int64) string {
	return a.Platform.FormatMoney(cents, text.Language(), a.Live.Board.Settings.Currency)
}

// Price writes what some portions of a dish cost, or that it has no price.
func (a *App) Price(d *wire.Dish, portions int) string {
	if d.NoPrice {
		return text.T("Sin precio", "No price")
	}
	return a.Money(d.PriceCents * int64(portions))
}

// Total writes a sum, and says so if it leaves out portions that have no price.
func (a *App) Total(cents int64, unpriced int) string {
	switch {
	case unpriced == 0:
		return a.Money(cents)
	case cents == 0:
		return text.F("%d sin precio", "%d with no price", unpriced)
	}
	return text.F("%s + %d sin precio", "%s + %d with no price", a.Money(cents), unpriced)
}
