package app

import (
	"errors"
	"slices"

	"github.com/tizon-mcp/tizon/ui/internal/text"
	"github.com/tizon-mcp/tizon/ui/internal/wire"
)

// takeTurn blocks until earlier callers are done, and returns the function that
// ends the turn. With one exchange at a time, each one's journal versions are
// exactly its own, which is what rewinding relies on.
func (c *Connection) takeTurn() (done func()) {
	turn := make(chan struct{})
	if c.queue = append(c.queue, turn); len(c.queue) > 1 {
		<-turn
	}
	return func() {
		if c.queue = c.queue[1:]; len(c.queue) > 0 {
			next := c.queue[0]
			c.app.Platform.Go(func() { close(next) })
		}
	}
}

// Rewind takes the tab's kitchen back to how e left it, and forgets the
// exchanges after it. A handshake among them is run again by the next call.
func (c *Connection) Rewind(e *wire.Exchange) error {
	return c.cutBack("tab/rebobinar", wire.Object{{Name: "version", Value: e.After}}, e.N)
}

// Reset gives the tab a fresh demo and an empty log.
func (c *Connection) Reset() error {
	c.SetEra(c.Era)
	return c.cutBack("tab/reiniciar", wire.Object{}, 0)
}

func (c *Connection) cutBack(path string, body wire.Object, lastKept int) error {
	if !c.Server.InTab() {
		return errors.New(text.T("Solo se puede con el servidor de esta pestaña.", "Only the server in this tab can do that."))
	}
	defer c.takeTurn()()
	response, err := c.Fetch(JSONRequest("POST", path, body))
	if err != nil {
		return err
	}
	if response.Status >= 300 {
		return problemOf(response)
	}
	if slices.ContainsFunc(c.Log.Exchanges, func(e *wire.Exchange) bool { return e.N > lastKept && e.Method == initialized }) {
		c.SetEra(c.Era)
	}
	c.Log.CutAfter(lastKept)
	c.Reread()
	return nil
}
