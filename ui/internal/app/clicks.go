package app

import (
	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/ui/internal/dom"
)

// Busy marks a button while its subject is pending, and base.css shows it. The button's
// handler should return early on [Connection.Pending].
func (a *App) Busy(about Subject) g.Node {
	return g.If(a.Pending(about), g.Group{h.Aria("disabled", "true"), g.Attr("data-pending")})
}

// Once is a click handler that only ignores the second tap of a double tap, for a
// button that stays in its place and writes nothing. Target is any name for it.
func (a *App) Once(target any, click func()) g.Node {
	return dom.On("click", func(e dom.Event) {
		if !a.Taps.Repeats(e, target) {
			click()
		}
	})
}
