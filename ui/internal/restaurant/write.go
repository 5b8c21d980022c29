package restaurant

import (
	"errors"

	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/client"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/live"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// Write is a change that a screen asks of the kitchen. A screen ties a write to its
// button by giving both the same [Subject]:
//
//	about := restaurant.Line(t.Folio, line) // or Ticket, Part, Dish, Named
//	h.Button(h.Type("button"), a.Tap(about, line.State, func() {
//		a.Write(restaurant.Write{Request: request, About: about}, a.Fail)
//	}))
//
// The screen needs no flag of its own for a write under way, and nothing for a slow
// network: see [App.Tap], [app.App.Busy] and [app.Connection.Pending].
type Write struct {
	// Request goes to a route, unless Tool names a tool to call with Arguments.
	Request   frames.Request
	Tool      string
	Arguments frames.Object
	// Reply, if set, receives a route's JSON.
	Reply any
	// Replayed, if set, learns whether the kitchen had already carried out a request
	// with this one's Idempotency-Key.
	Replayed *bool
	// Unlogged keeps a request that is too large for the log out of it. It gets no
	// Reply, and only the user or the client's own timeout gives it up.
	Unlogged bool

	// About is what it changes. Left out, it is Named by the request's path or the tool.
	About Subject
	// Moves is set for a move of lines, to those lines as they were shown. The failure
	// of a move, or of a write about a dish, is worded for a cook: no answer came, or
	// someone got there first.
	Moves []wire.Line
}

// Write sends a change in the background. Every button that changes the kitchen
// goes through it; only the playground's own frames go straight to the client.
//
// Its subject is pending from this call until done is called. Meanwhile a write about
// the same thing, or a part or the whole of it, is not sent, and gets an error. If no
// answer comes, the page warns of it, and then gives the write up.
//
// Done is called once, and after a success the board has been read again. A refusal
// is a [*protocol.Problem] unless it was worded for a cook; after any other error the
// change may or may not have been made.
func (a *App) Write(w Write, done func(error)) {
	if w.About == (Subject{}) {
		w.About = Named(w.Tool + w.Request.Path)
	}
	c, view := a.Connection, a.Live
	if c.Pending(w.About) {
		done(errors.New(text.T("El cambio anterior sigue en camino. Espera a que llegue.", "The last change is still on its way. Wait for it to arrive.")))
		return
	}
	end := a.Begin(c, w.About, !w.Unlogged)
	a.Go(func() {
		err := w.send(c.Client)
		if err != nil && (w.Moves != nil || w.About.dish != "") {
			err = w.wordForCook(err, view)
		}
		end()
		done(err)
	})
}

func (w Write) send(c *client.Client) error {
	switch {
	case w.Tool != "":
		return c.Tool(w.Tool, w.Arguments)
	case w.Replayed != nil:
		replayed, err := c.DoKeyed(w.Request, w.Reply)
		*w.Replayed = replayed
		return err
	case !w.Unlogged:
		return c.Do(w.Request, w.Reply)
	}
	if _, err := c.FetchWhole(w.Request); err != nil {
		return err
	}
	c.Log.NoteUnloggedWrite()
	c.Refresh()
	return nil
}

func (w Write) wordForCook(err error, view *live.View) error {
	var refusal *protocol.Problem
	if !errors.As(err, &refusal) {
		return w.About.unconfirmed(view.Board)
	}
	if !view.Refresh() {
		return err
	}
	return w.About.explain(err, w.Moves, view.Board)
}
