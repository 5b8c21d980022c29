package app

import (
	"errors"

	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// Write is a change that a screen asks of the kitchen.
type Write struct {
	// Request goes to a route, unless Tool names a tool to call with Arguments.
	Request   frames.Request
	Tool      string
	Arguments frames.Object
	// Reply, if set, receives a route's JSON.
	Reply any
	// Unlogged keeps a request that is too large for the log out of it. It gets no Reply.
	Unlogged bool

	// Folio is the ticket that it changes, if any, so that the tap guard does not
	// take the change for someone else's.
	Folio int
	// From is set for a move, to the ticket's state as it was shown. A failure is
	// then worded for a cook: no answer came, or someone had moved it already.
	From string
}

// Write sends a change in the background. Every button that changes the kitchen
// goes through it; only the playground's own frames go straight to the client.
//
// Done is called once, and after a success the board has been read again. A refusal
// is a [*wire.Problem] unless From reworded it; after any other error the change
// may or may not have been made.
func (a *App) Write(w Write, done func(error)) {
	c := a.Connection
	a.Go(func() {
		err := c.send(w)
		if err != nil && w.From != "" {
			err = c.explainMove(w, err)
		}
		done(err)
	})
}

func (c *Connection) send(w Write) error {
	defer c.Taps.Changing(w.Folio)()
	switch {
	case w.Tool != "":
		return c.Client.Tool(w.Tool, w.Arguments)
	case !w.Unlogged:
		return c.Client.Do(w.Request, w.Reply)
	}
	if _, err := c.Client.FetchWhole(w.Request); err != nil {
		return err
	}
	c.Live.Refresh()
	return nil
}

func (c *Connection) explainMove(w Write, err error) error {
	var refusal *wire.Problem
	if !errors.As(err, &refusal) {
		return errors.New(text.F(
			"Sin conexión: el toque en la comanda #%d no se confirmó. Repítelo si sigue igual cuando vuelva la conexión.",
			"Not connected: the tap on ticket #%d was not confirmed. Repeat it if nothing has changed once the connection is back.", w.Folio))
	}
	c.Live.Refresh()
	switch now, listed := c.Live.Board.Ticket(w.Folio); {
	case !listed:
		return errors.New(text.F("La comanda #%d ya no está abierta.", "Ticket #%d is no longer open.", w.Folio))
	case now.State != w.From:
		return errors.New(text.F("Alguien ya movió la comanda #%d: %s.", "Someone already moved ticket #%d: %s.", w.Folio, kit.StateName(now.State)))
	}
	return err
}

// Bump moves a ticket one step on from the state in view, and shows a failure.
func (a *App) Bump(t wire.Ticket) {
	arguments := frames.Object{{Name: "folio", Value: t.Folio}, {Name: "desde", Value: t.State}}
	a.Write(Write{Tool: "avanzar_pedido", Arguments: arguments, Folio: t.Folio, From: t.State}, a.Fail)
}
