package app

import (
	g "maragu.dev/gomponents"

	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// GuardTaps tells [App.OnTicket] how a screen lays its tickets out: lane numbers,
// from 0, the groups in which it lists them.
func (a *App) GuardTaps(screen string, lane func(wire.Ticket) int) { a.lanes[screen] = lane }

// Once is a click handler that ignores the second tap of a double tap. Target is
// a folio, or a name for the button.
func (a *App) Once(target any, click func()) g.Node {
	return dom.On("click", func(e dom.Event) {
		if !a.Taps.Repeats(e, target) {
			click()
		}
	})
}

// OnTicket is [App.Once] for a button that moves with its ticket. It also ignores,
// with a notice, a tap on a ticket that someone else has just moved.
func (a *App) OnTicket(folio int, click func()) g.Node {
	return dom.On("click", func(e dom.Event) {
		switch {
		case a.Taps.Repeats(e, folio):
		case a.Taps.JustMoved(e, folio):
			a.Notify(text.F("La comanda #%d acaba de moverse. Revísala y toca otra vez.", "Ticket #%d just moved. Check it and tap again.", folio))
		default:
			click()
		}
	})
}
