// Package app holds what every screen shares: the connection to a kitchen, its
// live board and the log of exchanges.
//
// Methods that reach the server block, so they belong inside [App.Go].
package app

import (
	"context"
	"strings"
	"time"

	g "maragu.dev/gomponents"

	"github.com/tizon-mcp/tizon/ui/internal/board"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/text"
	"github.com/tizon-mcp/tizon/ui/internal/wire"
)

// Screen is a view that the navigation offers, at the fragment #ID.
type Screen struct {
	ID    string
	Icon  string
	Title func() string
	// View is called only when there is a board, except for the first screen's.
	View func() g.Node
	// Drop, if set, receives a file dropped anywhere on the page, after the page
	// has gone to this screen.
	Drop func(dom.File)
	// Claim, if set, sees first a file dropped while this screen is in view, and
	// reports whether it took it.
	Claim func(dom.File) bool
}

// App is the page's shared state.
type App struct {
	Platform Platform
	// Redraw asks for a render after a change made outside a handler.
	Redraw func()
	// Screen is the ID of the screen in view.
	Screen string
	// Notice is the passing message in view, if any.
	Notice *Notice
	// Connection is the server in use. Connect replaces it.
	*Connection
	// AcceptOffer connects to the server that the page's address offers. It is nil
	// unless that offer awaits an answer.
	AcceptOffer func()

	// OnConnect is called when the server changes or is given a token, and
	// OnExchange with each exchange that this page completes.
	OnConnect  func()
	OnExchange func(*wire.Exchange)

	logs    map[Server]*wire.Log
	onBoard []func(before, after *board.Board)
	lastTap tap
}

// Notice is a passing message.
type Notice struct {
	Text  string
	Error bool
}

// New returns an app that is not yet connected.
func New(p Platform) *App {
	return &App{
		Platform: p, Connection: &Connection{Era: wire.Modern}, logs: map[Server]*wire.Log{},
		Redraw: func() {}, OnConnect: func() {}, OnExchange: func(*wire.Exchange) {},
	}
}

// Go runs work in the background and redraws when it ends.
func (a *App) Go(work func()) {
	a.Platform.Go(func() {
		work()
		a.Redraw()
	})
}

// OnBoard calls f with each new board. Before is nil for a server's first.
func (a *App) OnBoard(f func(before, after *board.Board)) {
	a.onBoard = append(a.onBoard, f)
}

// Clock writes the time of day in the kitchen's zone. It needs a board.
func (a *App) Clock(t time.Time) string {
	return a.Platform.FormatClock(t, text.Language(), a.Board.Settings.Zone)
}

// Money writes an amount in the kitchen's currency. It needs a board.
func (a *App) Money(cents int64) string {
	return a.Platform.FormatMoney(cents, text.Language(), a.Board.Settings.Currency)
}

// Notify shows and announces a message for a few seconds.
func (a *App) Notify(message string) { a.show(&Notice{Text: message}, 5*time.Second) }

// Fail shows and announces an error, for longer than [App.Notify] would.
func (a *App) Fail(err error) { a.show(&Notice{Text: err.Error(), Error: true}, 12*time.Second) }

func (a *App) show(n *Notice, d time.Duration) {
	a.Notice = n
	a.Redraw()
	a.Go(func() {
		a.Platform.Sleep(context.Background(), d)
		if a.Notice == n {
			a.Notice = nil
		}
	})
}

// Folder is the page's address up to its last slash.
func (a *App) Folder() string {
	address := a.Platform.Address()
	if end := strings.IndexAny(address, "?#"); end >= 0 {
		address = address[:end]
	}
	return address[:strings.LastIndexByte(address, '/')+1]
}
