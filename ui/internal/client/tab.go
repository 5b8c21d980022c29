package client

import (
	"errors"
	"slices"

	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// Rewind takes the tab's server back to how e left it, and forgets the
// exchanges after it. A handshake among them is run again by the next call.
// It calls reread before any other request is sent, since versions have gone back.
func (c *Client) Rewind(e *frames.Exchange, reread func()) error {
	return c.cutBack("tab/rebobinar", frames.Object{{Name: "version", Value: e.After}}, e.N, reread)
}

// Reset starts the tab's server afresh, with an empty log. It calls reread as Rewind does.
func (c *Client) Reset(reread func()) error {
	c.SetEra(c.Era)
	return c.cutBack("tab/reiniciar", frames.Object{}, 0, reread)
}

func (c *Client) cutBack(path string, body frames.Object, lastKept int, reread func()) error {
	if !c.Server.InTab() {
		return errors.New(text.T("Solo se puede con el servidor de esta pestaña.", "Only the server in this tab can do that."))
	}
	defer c.lock()()
	if err := c.DoUnlogged(frames.JSONRequest("POST", path, body), nil); err != nil {
		return err
	}
	if slices.ContainsFunc(c.Log.Exchanges, func(e *frames.Exchange) bool { return e.N > lastKept && e.Method == initialized }) {
		c.SetEra(c.Era)
	}
	for _, s := range slices.Clone(c.streams) { // they listen to a state that is gone
		c.endStream(s, "")
	}
	c.Log.CutAfter(lastKept)
	reread()
	return nil
}
