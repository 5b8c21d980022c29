// Package app holds what every screen shares: the connection to a kitchen, the way
// to write to it, and passing messages.
//
// Methods that reach the server block, so they belong inside [App.Go].
package app

import (
	"context"
	"strings"
	"time"

	g "maragu.dev/gomponents"

	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/client"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/platform"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// Screen is a view that the navigation offers, at the fragment #ID.
type Screen struct {
	ID    string
	Icon  string
	Title func() string
	// Aside marks a screen that is not used in service. A crowded navigation shows only its icon.
	Aside bool
	// Role is the least that may use the screen.
	Role protocol.Role
	// ShowStation is set for a screen that can show one station, or for "" all.
	ShowStation func(station string)
	// Enter is set for a screen that has places of its own, at #ID/detail. It is called
	// whenever the address changes to one of them, or with "" to #ID. Arriving is false
	// if the screen was already in view.
	Enter func(detail string, arriving bool)
	// View is called only when there is a board, except for the first screen's.
	View func() g.Node
	// Drop, if set, receives a file dropped anywhere on the page, after the page
	// has gone to this screen. Only an owner may drop one.
	Drop func(dom.File)
	// Recognise, if set, keeps Drop to the JSON Lines files whose content it accepts,
	// and no screen may Claim those.
	Recognise func(content []byte) bool
	// Claim, if set, sees first a file dropped while this screen is in view, and
	// reports whether it took it.
	Claim func(dom.File) bool
}

// Place names where a paired device opens: a screen and, unless it is "", a station.
// Keys store it, so its form cannot change.
func Place(screen, station string) string { return strings.TrimSuffix(screen+"/"+station, "/") }

// SplitPlace undoes [Place].
func SplitPlace(place string) (screen, station string) {
	screen, station, _ = strings.Cut(place, "/")
	return screen, station
}

// App is the page's shared state.
type App struct {
	Platform platform.Platform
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
	OnExchange func(*frames.Exchange)

	logs    map[client.Server]*frames.Log
	onBoard []func(before, after *wire.Board)
	chimes  []func() bool
}

// Notice is a passing message.
type Notice struct {
	Text  string
	Error bool
}

// New returns an app that is not yet connected.
func New(p platform.Platform) *App {
	a := &App{
		Platform: p, logs: map[client.Server]*frames.Log{},
		Redraw: func() {}, OnConnect: func() {}, OnExchange: func(*frames.Exchange) {},
	}
	a.Connection = a.newConnection(client.Server{})
	return a
}

// Go runs work in the background and redraws when it ends.
func (a *App) Go(work func()) {
	a.Platform.Go(func() {
		work()
		a.Redraw()
	})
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

// Notify shows and announces a message for a few seconds.
func (a *App) Notify(message string) { a.show(&Notice{Text: message}, 5*time.Second) }

// Fail shows and announces an error, for longer than [App.Notify] would. It does
// nothing for nil.
func (a *App) Fail(err error) {
	if err != nil {
		a.show(&Notice{Text: err.Error(), Error: true}, 12*time.Second)
	}
}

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

// Fragment is what follows the "#" in the page's address.
func (a *App) Fragment() string {
	_, fragment, _ := strings.Cut(a.Platform.Address(), "#")
	return fragment
}

// SetFragment replaces it, without navigating.
func (a *App) SetFragment(fragment string) {
	address, _, _ := strings.Cut(a.Platform.Address(), "#")
	a.Platform.SetAddress(address + "#" + fragment)
}

// PushFragment is [App.SetFragment] in a new entry of the history, which Back leaves.
func (a *App) PushFragment(fragment string) {
	address, _, _ := strings.Cut(a.Platform.Address(), "#")
	a.Platform.PushAddress(address + "#" + fragment)
}

// Folder is the page's address up to its last slash.
func (a *App) Folder() string {
	address := a.Platform.Address()
	if end := strings.IndexAny(address, "?#"); end >= 0 {
		address = address[:end]
	}
	return address[:strings.LastIndexByte(address, '/')+1]
}
