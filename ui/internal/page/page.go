// Package page is what surrounds every screen.
package page

import (
	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
)

// View renders the navigation and the screen in view.
func View(a *app.App, screens []app.Screen) g.Node {
	return g.Group{
		h.Header(h.Class("masthead"), kit.Brand(), h.Nav(h.Class("nav"), g.Map(screens, func(s app.Screen) g.Node {
			return h.A(h.Href("#"+s.ID), kit.Icon(s.Icon), g.Text(s.Title()))
		}))),
		h.Main(h.ID("main"), g.Map(screens, func(s app.Screen) g.Node {
			return g.Iff(s.ID == a.Screen && a.Board != nil, s.View)
		})),
	}
}
