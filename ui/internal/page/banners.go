package page

import (
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/ui/internal/client"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

func (p *Page) banners() g.Node {
	return h.Div(h.ID("banners"), h.Aria("live", "polite"), p.Banners(), p.Servers.offerBanner(), p.connectionBanner(),
		g.If(p.ApplyUpdate != nil, kit.Banner("update", "info", kit.T("Hay una versión nueva de esta página.", "A new version of this page is ready."),
			kit.Button("small", p.ApplyUpdate, kit.T("Recargar", "Reload")))))
}

// stallWarning lies over the top of every screen, so that it moves no button.
func (p *Page) stallWarning() g.Node {
	return h.Div(h.ID("stall"), h.Role("status"), g.If(p.app.Stalled(), kit.Banner("stalled", "bad",
		g.Group{h.Strong(kit.T("El servidor aún no responde. ", "No answer from the server yet. ")),
			kit.T("Lo último que enviaste está sin confirmar, y la pantalla puede estar atrasada.", "What you last sent is unconfirmed, and the screen may be behind.")},
		kit.Button("small", p.app.StopWaiting, kit.T("Dejar de esperar", "Stop waiting")))))
}

func notConnected() string { return text.T("Sin conexión. ", "Not connected. ") }

func (p *Page) connectionBanner() g.Node {
	a := p.app
	switch loaded, trouble := a.Monitor.Status(); {
	case a.Client.NeedsToken:
		return p.token.banner()
	case a.Client.ShutOut && client.Refusal(trouble).Status == 401:
		return kit.Banner("trying", "", kit.T("Probando el token…", "Trying the token…"))
	case trouble != nil:
		id, lead := "unreachable", notConnected()
		if loaded && !a.Client.ShutOut {
			id, lead = "stale", p.Stale()
		}
		return kit.Banner(id, "bad", g.Group{h.Strong(g.Text(lead)), g.Text(protocol.Clip(trouble.Error(), 600))},
			kit.Button("small", a.StopWaiting, kit.T("Reintentar", "Retry")),
			kit.Button("small", func() { p.Servers.choosing = true }, kit.T("Cambiar de servidor", "Change server")))
	case !loaded && a.Client.Server.InTab():
		label := text.T("Encendiendo el servidor de esta pestaña…", "Starting the server in this tab…")
		return kit.Banner("loading", "", g.Text(label), h.Progress(h.Aria("label", label),
			g.If(p.Total > 0, g.Group{h.Max(strconv.Itoa(p.Total)), h.Value(strconv.Itoa(p.Loaded))})))
	}
	return nil
}
