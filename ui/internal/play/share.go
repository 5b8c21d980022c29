package play

import (
	"net/url"
	"time"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/ui/internal/client"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// loadCheck is how often a replay looks whether the tab's server has started.
const loadCheck = 50 * time.Millisecond

func (p *Playground) logActions() g.Node {
	return h.Div(h.Class("log-actions"),
		g.If(p.watching, h.Span(h.ID("watching"), h.Class("board-clock"), h.Span(kit.Class("dot", kit.When(p.conn.Healthy(), "good"))), kit.T("en vivo", "live"))),
		h.Label(h.Class("button quiet small"), kit.Icon(kit.IconUpload), optionalLabel("Importar", "Import"),
			kit.FileInput("import", p.importLog, h.Accept(".jsonl,.ndjson,.json,.txt"))),
		kit.Button("quiet small", p.exportLog, h.ID("export"), kit.Icon(kit.IconDownload), optionalLabel("Exportar", "Export")),
		kit.Button("small", p.share, h.ID("share"), kit.Icon(kit.IconLink), kit.T("Compartir", "Share")))
}

// replayable returns the requests that were, or were not, imported. It leaves out
// those that never arrived or are not whole, and says whether there were any.
func replayable(log *frames.Log, imported bool) (requests []frames.Request, partial bool) {
	for _, e := range log.Exchanges {
		switch {
		case e.Imported != imported, e.Transport == frames.PostMessage, e.IsWatchedEvent(), e.IsPractice():
		case e.Truncated || e.Answer.Outcome == frames.Failed:
			partial = true
		default:
			requests = append(requests, e.Resendable())
		}
	}
	return requests, partial || log.Incomplete()
}

func (p *Playground) share() {
	requests, partial := replayable(p.conn.Client.Log, false)
	fragment, err := frames.EncodeLink(requests)
	if err != nil {
		p.app.Fail(err)
		return
	}
	link, elsewhere, status := p.app.Folder(), !p.conn.Client.Server.InTab(), ""
	if frozen := p.app.Platform.Parameter("ahora"); frozen != "" && !elsewhere {
		link += "?ahora=" + url.QueryEscape(frozen)
	}
	link += "#" + fragment
	imported, leftOut := p.hasImported(), practiceLeftOut(p.conn.Client.Log)
	copyLink := func() {
		p.app.Go(func() {
			status = text.T("Enlace copiado.", "Link copied.")
			if p.app.Platform.Copy(link) != nil {
				status = text.T("Selecciónalo y cópialo a mano.", "Select it and copy it by hand.")
			}
		})
	}
	p.dialog = func() g.Node {
		return kit.Dialog(text.T("Comparte estas llamadas", "Share these calls"), p.closeDialog,
			h.P(g.Text(text.F(
				"El enlace lleva %s. Quien lo abra las verá repetirse en una cocina de muestra, dentro de su pestaña. No lleva tokens ni escribe en ningún otro servidor.",
				"The link carries %s. Whoever opens it sees them run again on a fresh demo, inside their own tab. It holds no token and writes to no other server.",
				text.Count(len(requests), text.T("llamada", "call"), text.T("llamadas", "calls"))))),
			g.If(partial || elsewhere, h.P(h.Class("callout warn"), kit.T(
				"La muestra no parte del mismo estado que estas llamadas, así que las respuestas pueden cambiar. Los argumentos y las notas viajan en el enlace.",
				"The demo does not start where these calls did, so the answers may differ. Arguments and notes travel in the link."))),
			g.If(imported, h.P(h.Class("callout warn"), kit.T(
				"El enlace no lleva lo importado. Para incluirlo, repítelo antes en una cocina nueva.",
				"The link leaves out what was imported. To include it, replay it on a fresh kitchen first."))),
			g.If(leftOut != "", h.P(h.Class("callout info"), g.Text(leftOut))),
			kit.Field(text.T("Enlace", "Link"), h.Input(h.ID("share-link"), h.Class("code-field"), h.ReadOnly(), h.Value(link))),
			h.Div(h.Class("row end"), h.Span(h.Class("muted"), h.Role("status"), g.Text(status)),
				kit.Button("", p.closeDialog, kit.T("Cerrar", "Close")),
				kit.Button("primary", copyLink, kit.Icon(kit.IconCopy), kit.T("Copiar", "Copy"))))
	}
}

// OpenLink replays the calls in a link's fragment, or says why it cannot.
func (p *Playground) OpenLink(fragment string) {
	requests, err := frames.DecodeLink(fragment)
	if err != nil {
		p.app.Fail(err)
		return
	}
	p.replay(requests)
}

func (p *Playground) useTab() {
	if !p.conn.Client.Server.InTab() {
		p.app.Connect(client.Server{})
	}
}

// replay sends requests to a fresh kitchen in the tab, and never anywhere else.
func (p *Playground) replay(requests []frames.Request) {
	p.useTab()
	p.closeLesson()
	p.begin("replay", func(v *visit, running func() bool) error {
		// If the server's module fails to load, a banner says so and the board keeps trying.
		for v.conn.Live.Board == nil && running() {
			v.conn.Client.Sleep(loadCheck)
		}
		if !running() {
			return nil
		}
		if err := v.conn.Client.Reset(v.conn.Live.Reread); err != nil {
			return err
		}
		// The forms need the list, but the log should hold the link's calls alone.
		list, err := v.conn.Client.Fetch(frames.Modern.Call(1, "tools/list", nil))
		if err != nil {
			return err
		}
		v.takeTools(list.Answer())
		for _, r := range requests {
			if !running() {
				return nil
			}
			v.conn.Client.NextID()
			v.conn.Client.Send(r)
		}
		p.app.Notify(text.F("Llamadas repetidas en una cocina nueva, en esta pestaña: %d.", "Calls replayed on a fresh kitchen in this tab: %d.", len(requests)))
		return nil
	})
}
