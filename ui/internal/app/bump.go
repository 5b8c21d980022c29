package app

import (
	"math"

	"github.com/tizon-mcp/tizon/ui/internal/board"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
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
	near := (e.X != 0 || e.Y != 0) && math.Hypot(e.X-last.x, e.Y-last.y) < doubleTapPixels
	if last.folio != 0 && e.Millis-last.millis < doubleTapMillis && (near || folio == last.folio) {
		return true
	}
	a.lastTap = tap{folio, e.X, e.Y, e.Millis}
	return false
}

// Bump is the click handler of a button that moves a ticket one step. A double
// tap moves it once, and a refusal is shown as a notice.
func (a *App) Bump(t board.Ticket) func(dom.Event) {
	return func(e dom.Event) {
		if a.SecondTap(e, t.Folio) {
			return
		}
		a.Go(func() {
			arguments := wire.Object{{Name: "folio", Value: t.Folio}, {Name: "desde", Value: t.State}}
			if _, err := a.Tool("avanzar_pedido", arguments); err != nil {
				a.Fail(err)
			}
		})
	}
}
