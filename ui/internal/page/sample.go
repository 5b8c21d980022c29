package page

import (
	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/client"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
)

// trackRealKitchen keeps p.realKitchen up to date. The server that served the
// page counts as real until it is known to be a demo.
func (p *Page) trackRealKitchen() {
	a, home := p.app, p.defaultServer()
	forget := func(demo client.Server) {
		if p.realKitchen == demo {
			p.realKitchen = client.Server{}
		}
	}
	a.OnBoard(func(_, b *wire.Board) {
		if b.Demo {
			forget(a.Client.Server)
		} else if !a.Client.Server.InTab() {
			p.realKitchen = a.Client.Server
		}
	})
	if home.InTab() || p.host.Demo {
		return
	}
	p.realKitchen = home
	if a.Client.Server != home {
		a.Go(func() {
			if a.IsDemo(home) {
				forget(home)
			}
		})
	}
}

// sampleBanner keeps anyone from taking the tab's demo for their restaurant, or for the public demo.
func (p *Page) sampleBanner() g.Node {
	if p.demoFull {
		return p.fullDemoBanner()
	}
	if !p.app.Client.Server.InTab() || p.realKitchen.InTab() {
		return nil
	}
	return banner("sample", "warn",
		g.Group{h.Strong(kit.T("Esta es una cocina de muestra. ", "This is a sample kitchen. ")),
			kit.T("Nada de lo que hagas aquí llega a la real.", "Nothing you do here reaches the real one.")},
		kit.Button("small primary", func() { p.choose(p.realKitchen) }, h.ID("leave-sample"),
			kit.T("Volver a la cocina real", "Back to the real kitchen")))
}
