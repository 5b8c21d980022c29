package review

import (
	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/play"
)

// Panel returns the playground's third column for someone else's server.
func Panel(a *app.App) play.Panel {
	var (
		of     *app.Connection // whose tools were last listed
		latest outcome
	)
	return play.Panel{
		ID: "review-panel", Title: title,
		Shown:  func() bool { return !a.Client.Server.HasRoutes() },
		Listed: func(answer frames.Answer) { of, latest = a.Connection, reviewAnswer(a.Client, answer) },
		View: func() (actions, body g.Node) {
			if of != a.Connection {
				return nil, h.P(h.Class("empty"), kit.T("Esperando a tools/list…", "Waiting for tools/list…"))
			}
			if latest.report == nil { // the page's banner already says why
				return nil, h.Div(h.Class("stack"), h.P(kit.T("La página no pudo leer sus herramientas.", "The page could not read its tools.")), latest.instead(a))
			}
			return nil, h.Div(h.Class("stack"), latest.view(a))
		},
	}
}
