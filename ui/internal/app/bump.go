package app

import (
	"errors"
	"math"

	"github.com/tizon-mcp/tizon/ui/internal/board"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/text"
	"github.com/tizon-mcp/tizon/ui/internal/wire"
)

const (
	doubleTapMillis = 500
	doubleTapPixels = 32
)

type tap struct {
	folio        int
	x, y, millis float64
}

// SecondTap reports whether a click repeats the one before it: soon after, and
// on the same ticket or at the same place, where another may have slid in.
func (a *App) SecondTap(e dom.Event, folio int) bool {
	last := a.lastTap
	near := byPointer(e) && math.Hypot(e.X-last.x, e.Y-last.y) < doubleTapPixels
	if last.folio != 0 && e.Millis-last.millis < doubleTapMillis && (near || folio == last.folio) {
		return true
	}
	a.lastTap = tap{folio, e.X, e.Y, e.Millis}
	return false
}

// OnTicket is the click handler of a ticket's button. It ignores the second tap
// of a double tap and, with a notice, a pointer's tap on a ticket that someone
// else has just moved.
func (a *App) OnTicket(folio int, click func()) func(dom.Event) {
	return func(e dom.Event) {
		switch {
		case a.SecondTap(e, folio):
		case byPointer(e) && e.Millis < a.unsettledUntil[folio]:
			a.Notify(text.F("La comanda #%d acaba de moverse. Revísala y toca otra vez.", "Ticket #%d just moved. Check it and tap again.", folio))
		default:
			click()
		}
	}
}

func byPointer(e dom.Event) bool { return e.X != 0 || e.Y != 0 }

// Bump is the click handler of a button that moves a ticket one step. It is
// guarded by [App.OnTicket], and a failure is shown as a notice.
func (a *App) Bump(t board.Ticket) func(dom.Event) {
	c := a.Connection
	advance := func() error {
		_, err := c.Tool("avanzar_pedido", wire.Object{{Name: "folio", Value: t.Folio}, {Name: "desde", Value: t.State}})
		return err
	}
	return a.OnTicket(t.Folio, func() {
		a.Go(func() {
			if err := c.Move(t, advance); err != nil {
				a.Fail(err)
			}
		})
	})
}

// Move runs a request that moves a ticket from the state in view. Its error is
// worded for a cook when the ticket had already moved or no answer came, and is
// otherwise the server's.
func (c *Connection) Move(t board.Ticket, request func() error) error {
	done := c.Changing(t.Folio)
	err := request()
	done()
	if err == nil {
		return nil
	}
	var refusal *Problem
	if !errors.As(err, &refusal) {
		return errors.New(text.F(
			"Sin conexión: el toque en la comanda #%d no se confirmó. Repítelo si sigue igual cuando vuelva la conexión.",
			"Not connected: the tap on ticket #%d was not confirmed. Repeat it if nothing has changed once the connection is back.", t.Folio))
	}
	c.Refresh()
	switch now, listed := c.Board.Ticket(t.Folio); {
	case !listed:
		return errors.New(text.F("La comanda #%d ya no está abierta.", "Ticket #%d is no longer open.", t.Folio))
	case now.State != t.State:
		return errors.New(text.F("Alguien ya movió la comanda #%d: %s.", "Someone already moved ticket #%d: %s.", t.Folio, kit.StateName(now.State)))
	}
	return err
}
