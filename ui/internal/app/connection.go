package app

import (
	"cmp"
	"slices"

	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/client"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/live"
	"github.com/tizon-mcp/tizon/ui/internal/taps"
)

// Connection is the page's state for one server. Work that may outlive it keeps a
// pointer to it, and so never touches the next server's.
type Connection struct {
	Client *client.Client
	Live   *live.View
	Taps   *taps.Guard

	pending []*pendingWrite
}

// Connect leaves the current server and starts following another's board. Each
// server's log is kept for when the page returns to it.
func (a *App) Connect(s client.Server) {
	previous := a.Client
	previous.Close()
	a.logs[previous.Server] = previous.Log
	a.Connection = a.newConnection(s)
	a.Client.Era, a.Client.Log = previous.ChosenEra(), cmp.Or(a.logs[s], a.Client.Log)
	if s.HasBoard() {
		a.Live.Start()
	}
	a.OnConnect()
}

func (a *App) newConnection(s client.Server) *Connection {
	c := client.New(a.Platform, s)
	view := live.New(a.Platform, c)
	redraw := func() { a.Redraw() } // a.Redraw is set after the first connection is made
	c.Redraw, c.Version, c.Refresh = redraw, view.Version, view.Refresh
	c.OnExchange = func(e *frames.Exchange) { a.OnExchange(e) }
	view.Redraw = redraw
	view.Chimes = func() bool {
		return slices.ContainsFunc(a.chimes, func(listening func() bool) bool { return listening() })
	}
	view.OnBoard = func(before, after *wire.Board) {
		for _, f := range a.onBoard {
			f(before, after)
		}
	}
	conn := &Connection{Client: c, Live: view, Taps: &taps.Guard{}}
	// The frames of a lesson, a rush or the editor belong to no button, but can stall too.
	c.OnWrite = func() func() { return a.begin(conn, Named("a frame"), false) }
	return conn
}

// May reports whether this device's role includes another. A view offers only what it may do.
func (c *Connection) May(role protocol.Role) bool { return c.Client.Role.Includes(role) }

// ReadOnly reports whether this device may only look.
func (c *Connection) ReadOnly() bool { return !c.May(protocol.Service) }

// SetToken keeps a token for the server in use, and tries it. "" forgets it.
func (a *App) SetToken(token string) {
	a.Client.SetToken(token)
	a.Live.Retry()
	a.OnConnect()
}

// IsDemo reads a server's board once, without connecting to it, and reports
// whether it is a demo's. A server that refuses or does not answer is not one.
func (a *App) IsDemo(s client.Server) bool {
	view := live.New(a.Platform, client.New(a.Platform, s))
	return view.Refresh() && view.Board != nil && view.Board.Demo
}
