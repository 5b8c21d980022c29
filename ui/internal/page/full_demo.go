package page

import (
	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/ui/internal/client"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
)

// leaveDemoIfFull moves the page to the server in its tab if the demo Worker turns the
// present connection away, because it has made all its kitchens or spent its day's
// requests. The address stays as it is, so a reload tries the Worker again.
//
// A Worker with a token is never left: its kitchen is real, and a demo cannot stand in for it.
func (p *Page) leaveDemoIfFull() {
	c := p.app.Connection
	if !p.host.Demo || c.Client.Server != p.origin() {
		return
	}
	redraw := c.Live.Redraw
	c.Live.Redraw = func() {
		refusal := client.Refusal(c.Live.Trouble)
		onlyTooFast := refusal.Code == "demasiadas_peticiones" // which passes in a second
		if refusal.Status == 429 && !onlyTooFast && !c.Client.Closed() {
			p.demoFull = true
			p.app.Connect(client.Server{})
		}
		redraw()
	}
}

func (p *Page) fullDemoBanner() g.Node {
	return banner("demo-full", "info",
		g.Group{h.Strong(kit.T("La demostración pública está llena. ", "The public demo is full. ")),
			kit.T("El mismo servidor corre en esta pestaña, y su cocina se borra al cerrarla.", "The same server is running in this tab, and its kitchen ends with the tab.")},
		kit.Button("small", func() { p.demoFull = false }, kit.T("Entendido", "Got it")))
}
