package page

import (
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/ui/internal/client"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

func (p *Page) banners() g.Node {
	return h.Div(h.ID("banners"), h.Aria("live", "polite"), p.sampleBanner(), p.offerBanner(), p.connectionBanner(), p.kitchenBanners(),
		g.If(p.ApplyUpdate != nil, banner("update", "info", kit.T("Hay una versión nueva de esta página.", "A new version of this page is ready."),
			kit.Button("small", p.ApplyUpdate, kit.T("Recargar", "Reload")))))
}

func banner(id, tone string, message g.Node, actions ...g.Node) g.Node {
	return h.Div(h.ID("banner-"+id), kit.Class("banner", tone), h.P(message), h.Div(h.Class("row"), g.Group(actions)))
}

// stallWarning lies over the top of every screen, so that it moves no button.
func (p *Page) stallWarning() g.Node {
	return h.Div(h.ID("stall"), h.Role("status"), g.If(p.app.Stalled(), banner("stalled", "bad",
		g.Group{h.Strong(kit.T("El servidor aún no responde. ", "No answer from the server yet. ")),
			kit.T("Lo último que enviaste está sin confirmar, y la pantalla puede estar atrasada.", "What you last sent is unconfirmed, and the screen may be behind.")},
		kit.Button("small", p.app.StopWaiting, kit.T("Dejar de esperar", "Stop waiting")))))
}

func (p *Page) offerBanner() g.Node {
	if p.offered == nil {
		return nil
	}
	return banner("offer", "info",
		g.Group{kit.T("El enlace propone otro servidor: ", "The link offers another server: "), h.Code(g.Text(frames.Clip(p.offered.MCP, 300)))},
		kit.Button("small primary", p.app.AcceptOffer, h.ID("accept-offer"), kit.T("Conectar", "Connect")),
		kit.Button("small", func() { p.choose(p.app.Client.Server) }, kit.T("No, gracias", "No, thanks")))
}

func (p *Page) connectionBanner() g.Node {
	a := p.app
	switch {
	case p.pairing:
		return banner("pairing", "info", kit.T("Emparejando este equipo…", "Pairing this device…"))
	case a.Client.NeedsToken:
		return banner("token", "warn", g.Text(p.shutOutWords()),
			kit.Button("small", func() { p.tokenPutOffBy = nil }, kit.T("Escribir el token", "Enter the token")))
	case a.Client.ShutOut && client.Refusal(a.Live.Trouble).Status == 401:
		return banner("trying", "", kit.T("Probando el token…", "Trying the token…"))
	case a.Live.Trouble != nil:
		id, lead := "unreachable", text.T("Sin conexión. ", "Not connected. ")
		if a.Live.Board != nil && !a.Client.ShutOut {
			id, lead = "stale", text.T("El tablero está desactualizado; se pondrá al día solo. ", "The board is stale; it will catch up by itself. ")
		}
		return banner(id, "bad", g.Group{h.Strong(g.Text(lead)), g.Text(frames.Clip(a.Live.Trouble.Error(), 600))},
			kit.Button("small", a.StopWaiting, kit.T("Reintentar", "Retry")),
			kit.Button("small", func() { p.choosing = true }, kit.T("Cambiar de servidor", "Change server")))
	case a.Live.Board == nil && a.Client.Server.InTab():
		label := text.T("Encendiendo el servidor de esta pestaña…", "Lighting the server in this tab…")
		return banner("loading", "", g.Text(label), h.Progress(h.Aria("label", label),
			g.If(p.Total > 0, g.Group{h.Max(strconv.Itoa(p.Total)), h.Value(strconv.Itoa(p.Loaded))})))
	}
	return nil
}
