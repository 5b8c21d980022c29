package screens

import (
	"slices"

	g "maragu.dev/gomponents"

	"github.com/tizon-mcp/tizon/ui/internal/board"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
)

// Buttons that belong to no ticket stand in for a folio when asking about a
// double tap. A list's rows count down from firstRowTap.
const (
	toolbarTap  = -1
	closeTap    = -2
	firstRowTap = -3
)

// once is a click handler that ignores the second tap of a double tap.
func (d *display) once(folio int, click func()) g.Node {
	return dom.On("click", func(e dom.Event) {
		if !d.app.SecondTap(e, folio) {
			click()
		}
	})
}

// onTicket is once for a button that moves with its ticket.
func (d *display) onTicket(t board.Ticket, click func()) g.Node {
	return dom.On("click", d.app.OnTicket(t.Folio, click))
}

// lane tells the guard on taps how tickets are grouped: on the display its
// station's come before those it hides, and the playground lists them by state.
func (d *display) lane(t board.Ticket) int {
	switch {
	case !d.inView():
		return 1 + slices.Index([]string{board.Preparing, board.Ready}, t.State)
	case hasLine(t, d.rail().cooks):
		return 0
	}
	return 1
}
