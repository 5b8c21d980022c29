// Package app holds what every screen shares: the connection to a server, the page's
// address, and passing messages. It knows nothing of what the server is about.
//
// Methods that reach the server block, so they belong inside [App.Go].
package app

import (
	"context"
	"strings"
	"time"

	g "maragu.dev/gomponents"

	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/ui/internal/client"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/platform"
)

// Screen is a view that the navigation offers, at the fragment #ID.
type Screen struct {
	ID    string
	Icon  string
	Title func() string
	// Aside marks a screen that is seldom used. A crowded navigation shows only its icon.
	Aside bool
	// Role is the lowest role that may use the screen. The navigation hides it from the others.
	Role protocol.Role
	// Preset is set for a screen that a paired device can open on one part of what it
	// shows. "" is all of it.
	Preset func(part string)
	// Prefix, if set, makes every address that starts with it this screen's, as "reto=" does
	// with #reto=few. Enter gets what follows it.
	Prefix string
	// Enter is set for a screen that has places of its own, at #ID/detail. It is called
	// whenever the address changes to one of them, or with "" to #ID. Arriving is false
	// if the screen was already in view.
	Enter func(detail string, arriving bool)
	View  func() g.Node
	// Drop, if set, receives a file dropped anywhere on the page, after the page
	// has gone to this screen. Only an owner may drop one.
	Drop func(dom.File)
	// Recognise, if set, looks inside each dropped JSON Lines file. Drop then receives only
	// the files that it accepts, and receives them whichever screen is in view.
	Recognise func(content []byte) bool
	// Claim, if set, is offered a file that is dropped while this screen is in view, before
	// any Drop is. It reports whether it took the file.
	Claim func(dom.File) bool
}

// Place names where a paired device opens: a screen and, unless it is "", a part of it.
// Keys store it, so its form cannot change.
func Place(screen, part string) string { return strings.TrimSuffix(screen+"/"+part, "/") }

// SplitPlace undoes [Place].
func SplitPlace(place string) (screen, part string) {
	screen, part, _ = strings.Cut(place, "/")
	return screen, part
}

// App is the page's shared state.
type App struct {
	Platform platform.Platform
	// Redraw asks for a render after a change made outside a handler.
	Redraw func()
	// Navigate shows what the address names, after [App.SetFragment] has changed it.
	Navigate func()
	// Screen is the ID of the screen in view.
	Screen string
	// Notice is the passing message in view, if any.
	Notice *Notice
	// Connection is the server in use. Connect replaces it.
	*Connection
	// AcceptOffer connects to the server that the page's address offers. It is nil
	// unless that offer awaits an answer.
	AcceptOffer func()

	// Dialog, unless it is nil, draws the dialog that a screen has opened. It closes when
	// the page goes to another screen or server.
	Dialog func() g.Node

	// NewMonitor, if set, starts following the server of a new connection. It returns nil
	// for a server that it does not know how to follow.
	NewMonitor func(*client.Client) Monitor

	// Connected happens when the server changes, is given a token, or is to be tried again.
	Connected Event
	// Navigated happens when the page has gone to its address, the first time too.
	Navigated Event
	// LanguageChanged happens when the visitor switches language.
	LanguageChanged Event

	logs map[client.Server]*frames.Log
}

// An Event is a list of functions to call when something happens.
type Event []func()

// Listen adds a function to the list.
func (e *Event) Listen(f func()) { *e = append(*e, f) }

// Announce calls them, in the order in which they were added.
func (e *Event) Announce() {
	for _, f := range *e {
		f()
	}
}

// Notice is a passing message.
type Notice struct {
	Text  string
	Error bool
}

// New returns an app that is not yet connected.
func New(p platform.Platform) *App {
	a := &App{Platform: p, logs: map[client.Server]*frames.Log{}, Redraw: func() {}, Navigate: func() {}}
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
