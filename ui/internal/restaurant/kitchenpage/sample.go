package kitchenpage

import (
	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/client"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/page"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant"
)

// sample keeps anyone from taking the tab's demo for their restaurant.
type sample struct {
	app     *restaurant.App
	servers *page.Servers
	kept    client.Server // the latest kitchen seen that is not a demo; the tab if none
}

// newSample counts the server that served the page as a real kitchen until it is known to be a demo.
func newSample(a *restaurant.App, servers *page.Servers, host page.Host) *sample {
	s, home := &sample{app: a, servers: servers}, servers.Default()
	a.OnBoard(func(_, b *wire.Board) {
		if b.Demo {
			s.forget(a.Client.Server)
		} else if !a.Client.Server.InTab() {
			s.kept = a.Client.Server
		}
	})
	if home.InTab() || host.Demo {
		return s
	}
	s.kept = home
	a.Go(func() { // it runs once the page has connected
		if a.Client.Server != home && a.IsDemo(home) {
			s.forget(home)
		}
	})
	return s
}

func (s *sample) forget(demo client.Server) {
	if s.kept == demo {
		s.kept = client.Server{}
	}
}

func (s *sample) banner() g.Node {
	if server, left := s.servers.Left(); left && server != s.kept {
		return s.servers.LeftBanner()
	}
	if !s.app.Client.Server.InTab() || s.kept.InTab() {
		return nil
	}
	return kit.Banner("sample", "warn",
		g.Group{h.Strong(kit.T("Esta es una cocina de muestra. ", "This is a sample kitchen. ")),
			kit.T("Nada de lo que hagas aquí llega a la real.", "Nothing you do here reaches the real one.")},
		kit.Button("small primary", func() { s.servers.Choose(s.kept) }, h.ID("leave-sample"),
			kit.T("Volver a la cocina real", "Back to the real kitchen")))
}
