package kitchenpage

import (
	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/client"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/page"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/live"
)

// fullDemo moves the page to the server in its tab if the demo Worker turns it away,
// because it has made all its kitchens or spent its day's requests. The address stays as
// it is, so a reload tries the Worker again.
//
// A Worker with a token is never left: its kitchen is real, and a demo cannot stand in for it.
type fullDemo struct {
	app     *restaurant.App
	watched *live.View      // the Worker's board
	standIn *app.Connection // to the tab, until its banner is dismissed
}

func newFullDemo(a *restaurant.App, servers *page.Servers, host page.Host) *fullDemo {
	d := &fullDemo{app: a}
	a.Connected.Listen(func() {
		if host.Demo && a.Client.Server == servers.Origin() && d.watched != a.Live {
			d.watch(a.Client, a.Live)
		}
	})
	return d
}

func (d *fullDemo) watch(c *client.Client, view *live.View) {
	d.watched = view
	redraw := view.Redraw
	view.Redraw = func() {
		refusal := client.Refusal(view.Trouble)
		onlyTooFast := refusal.Code == "demasiadas_peticiones" // which passes in a second
		if refusal.Status == 429 && !onlyTooFast && !c.Closed() {
			d.app.Connect(client.Server{})
			d.standIn = d.app.Connection
		}
		redraw()
	}
}

func (d *fullDemo) banner() g.Node {
	return g.If(d.standIn == d.app.Connection, kit.Banner("demo-full", "info",
		g.Group{h.Strong(kit.T("La demostración pública está llena. ", "The public demo is full. ")),
			kit.T("El mismo servidor corre en esta pestaña, y su cocina se borra al cerrarla.", "The same server is running in this tab, and its kitchen ends with the tab.")},
		kit.Button("small", func() { d.standIn = nil }, kit.T("Entendido", "Got it"))))
}
