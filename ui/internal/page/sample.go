package page

import (
	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/board"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
)

// trackRealKitchen keeps p.realKitchen up to date. The server that served the
// page counts as real until it is known to be a demo.
func (p *Page) trackRealKitchen() {
	a, home := p.app, p.defaultServer()
	forget := func(demo app.Server) {
		if p.realKitchen == demo {
			p.realKitchen = app.Server{}
		}
	}
	a.OnBoard(func(_, b *board.Board) {
		if b.Demo {
			forget(a.Server)
		} else if !a.Server.InTab() {
			p.realKitchen = a.Server
		}
	})
	if home.InTab() || p.host.Demo {
		return
	}
	if p.realKitchen = home; a.Server != home {
		a.Go(func() {
			if a.IsDemo(home) {
				forget(home)
			}
		})
	}
}

// sampleBanner keeps anyone from taking the tab's demo for their restaurant.
func (p *Page) sampleBanner() g.Node {
	if !p.app.Server.InTab() || p.realKitchen.InTab() {
		return nil
	}
	return banner("sample", "warn",
		g.Group{h.Strong(kit.T("Esta es una cocina de muestra. ", "This is a sample kitchen. ")),
			kit.T("Nada de lo que hagas aquí llega a la real.", "Nothing you do here reaches the real one.")},
		kit.Button("small primary", func() { p.choose(p.realKitchen) }, h.ID("leave-sample"),
			kit.T("Volver a la cocina real", "Back to the real kitchen")))
}
