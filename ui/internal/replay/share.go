package replay

import (
	"net/url"
	"slices"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// share opens a dialog with a link that replays the log.
func share(a *app.App) {
	requests, partial := replayable(a.Client.Log, false)
	fragment, err := frames.EncodeLink(requests)
	if err != nil {
		a.Fail(err)
		return
	}
	link, elsewhere, status := a.Folder(), !a.Client.Server.InTab(), ""
	if frozen := a.Platform.Parameter("ahora"); frozen != "" && !elsewhere {
		link += "?ahora=" + url.QueryEscape(frozen)
	}
	link += "#" + fragment
	imported, leftOut := hasImported(a.Client.Log), practiceLeftOut(a.Client.Log)
	copyLink := func() {
		a.Go(func() {
			status = text.T("Enlace copiado.", "Link copied.")
			if a.Platform.Copy(link) != nil {
				status = text.T("Selecciónalo y cópialo a mano.", "Select it and copy it by hand.")
			}
		})
	}
	a.Dialog = func() g.Node {
		return kit.Dialog(text.T("Comparte estas llamadas", "Share these calls"), a.CloseDialog,
			h.P(g.Text(text.F(
				"El enlace lleva %s. Quien lo abra las verá repetirse en un servidor recién iniciado, dentro de su pestaña. No lleva tokens ni escribe en ningún otro servidor.",
				"The link carries %s. Whoever opens it sees them run again on a fresh server, inside their own tab. It holds no token and writes to no other server.",
				text.Count(len(requests), text.T("llamada", "call"), text.T("llamadas", "calls"))))),
			g.If(partial || elsewhere, h.P(h.Class("callout warn"), kit.T(
				"Ese servidor no parte del mismo estado que estas llamadas, así que las respuestas pueden cambiar. Los argumentos y las notas viajan en el enlace.",
				"That server does not start where these calls did, so the answers may differ. Arguments and notes travel in the link."))),
			g.If(imported, h.P(h.Class("callout warn"), kit.T(
				"El enlace no lleva lo importado. Para incluirlo, repítelo antes en un servidor nuevo.",
				"The link leaves out what was imported. To include it, replay it on a fresh server first."))),
			g.If(leftOut != "", h.P(h.Class("callout info"), g.Text(leftOut))),
			kit.Field(text.T("Enlace", "Link"), h.Input(h.ID("share-link"), h.Class("code-field"), h.ReadOnly(), h.Value(link))),
			h.Div(h.Class("row end"), h.Span(h.Class("muted"), h.Role("status"), g.Text(status)),
				kit.Button("", a.CloseDialog, kit.T("Cerrar", "Close")),
				kit.Button("primary", copyLink, kit.Icon(kit.IconCopy), kit.T("Copiar", "Copy"))))
	}
}

// practiceLeftOut says what an export or a link leaves out of a log, or is empty.
func practiceLeftOut(log *frames.Log) string {
	if !slices.ContainsFunc(log.Exchanges, (*frames.Exchange).IsPractice) {
		return ""
	}
	return text.T("Las tramas del servidor de práctica quedan fuera. Para verlas, comparte la dirección de su lección.",
		"The practice server's frames are left out. To show them, share their lesson's address.")
}
