package app

import (
	"cmp"

	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/ui/internal/client"
	"github.com/tizon-mcp/tizon/ui/internal/taps"
)

// Connection is the page's state for one server. Work that may outlive it keeps a
// pointer to it, and so never touches the next server's.
type Connection struct {
	Client  *client.Client
	Monitor Monitor
	Taps    *taps.Guard

	pending []*pendingWrite
}

// A Monitor follows a server in the background, such as by holding a request for its
// state open. The page learns from it whether the server is there.
type Monitor interface {
	// Status reports whether the server has answered yet, and why it does not now.
	Status() (loaded bool, trouble error)
	// Retry ends any wait before the next attempt to reach the server.
	Retry()
	// Refresh reads the server's state now, and reports whether it could. Reread does so
	// after that state may have gone back in time. Both block.
	Refresh() bool
	Reread()
	// VisibilityChanged is called when the page is hidden or shown. It may block.
	VisibilityChanged()
}

// callsOnly stands in for the Monitor of a server that has none. It knows only what the
// page's own calls found.
type callsOnly struct {
	app    *App
	client *client.Client
}

func (m callsOnly) Status() (loaded bool, trouble error) {
	return m.client.Understood, m.client.Trouble
}

func (m callsOnly) Retry() {
	if m.client.Trouble != nil {
		m.app.Connected.Announce() // the playground then asks for the tools again
	}
}

func (callsOnly) Refresh() bool { return false }
func (callsOnly) Reread()       {}

func (m callsOnly) VisibilityChanged() {
	if m.app.Platform.Hidden() {
		m.client.ReleaseHolds()
	}
}

// Connect leaves the current server for another. Each server's log is kept for when the
// page returns to it.
func (a *App) Connect(s client.Server) {
	previous := a.Client
	previous.Close()
	a.logs[previous.Server] = previous.Log
	a.Connection, a.Dialog = a.newConnection(s), nil
	a.Client.Era, a.Client.Log = previous.ChosenEra(), cmp.Or(a.logs[s], a.Client.Log)
	if a.NewMonitor != nil {
		a.Monitor = cmp.Or(a.NewMonitor(a.Client), a.Monitor)
	}
	a.Connected.Announce()
}

func (a *App) newConnection(s client.Server) *Connection {
	c := client.New(a.Platform, s)
	c.Redraw = func() { a.Redraw() } // a.Redraw is set after the first connection is made
	conn := &Connection{Client: c, Monitor: callsOnly{a, c}, Taps: &taps.Guard{}}
	// The frames of a lesson or of the editor belong to no button, but can stall too.
	c.OnWrite = func() func() { return a.Begin(conn, Named("a frame"), false) }
	return conn
}

// UseTab moves the page to the server in its tab, unless it is there already.
func (a *App) UseTab() {
	if !a.Client.Server.InTab() {
		a.Connect(client.Server{})
	}
}

// SetToken keeps a token for the server in use, and tries it. "" forgets it.
func (a *App) SetToken(token string) {
	a.Client.SetToken(token)
	a.Monitor.Retry()
	a.Connected.Announce()
}

// IsMonitored reports whether [App.NewMonitor] knew how to follow this server.
func (c *Connection) IsMonitored() bool {
	_, standsIn := c.Monitor.(callsOnly)
	return !standsIn
}

// Loaded reports whether the server has answered yet.
func (c *Connection) Loaded() bool {
	loaded, _ := c.Monitor.Status()
	return loaded
}

// Trouble says why the server is out of reach, or is nil.
func (c *Connection) Trouble() error {
	_, trouble := c.Monitor.Status()
	return trouble
}

// May reports whether this device's role includes another. A view offers only what it may do.
func (c *Connection) May(role protocol.Role) bool { return c.Client.Role.Includes(role) }

// ReadOnly reports whether this device may only look.
func (c *Connection) ReadOnly() bool { return !c.May(protocol.Service) }
