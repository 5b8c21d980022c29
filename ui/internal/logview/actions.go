package logview

import (
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// localServer is where a server of ours listens by default. Commands for the tab's
// server, which has no address, name it instead.
const localServer = "http://127.0.0.1:3000"

// Action is a button in the bar of the open exchange. Its id is its data-action.
func Action(id string, click func(), icon, label, hint string) g.Node {
	return kit.Button("quiet small", click, dom.Key(id), h.Data("action", id), h.Title(hint), kit.Icon(icon), g.Text(label))
}

// actions are what can be done with any server's exchange: close it, edit it or copy it.
type actions struct {
	*Selection
	exchange *frames.Exchange
}

func (a actions) buttons() g.Node {
	return g.Group{
		g.If(a.exchange.Pending && a.exchange.Transport == frames.HTTP, Action("stop", a.stop, kit.IconClose, text.T("Cerrar", "Close"),
			text.T("Cancela la petición y cierra su flujo", "Cancel the request, and close its stream"))),
		g.If(a.exchange.CanResend(), g.Group{
			Action("edit", a.edit, kit.IconEdit, text.T("Editar", "Edit"), text.T("Editar y reenviar", "Edit and send again")),
			Action("curl", a.copyCurl, kit.IconCopy, "curl", text.T("Copiar como curl", "Copy as curl")),
		})}
}

func (a actions) stop() {
	a.client.Stop(a.exchange)
	a.app.Platform.Focus(Head(a.exchange)) // the button is gone
}

func (a actions) copyCurl() {
	url, done := a.client.URL(a.exchange.Request.Path), text.T("Comando copiado.", "Command copied.")
	if a.client.Server.InTab() {
		url, done = localServer+url, text.F(
			"Comando copiado. curl no llega a esta pestaña, así que apunta al mismo servidor en %s.",
			"Command copied. curl cannot reach this tab, so it points at the same server on %s.", localServer)
	}
	a.app.CopyText(frames.Curl(a.exchange.Resendable(), url, a.client.HasToken()), done)
}

func (a actions) edit() {
	request := a.exchange.Resendable()
	headers, body := request.Headers.String(), request.Body
	var problem error
	submit := func(event dom.Event) {
		request.Headers, problem = frames.ParseHeaders(event.Fields["headers"])
		if problem != nil {
			return
		}
		request.Body, a.app.Dialog = event.Fields["body"], nil
		a.app.Go(func() {
			sent := a.client.Send(request)
			a.Show(sent)
			a.app.Platform.Focus(Head(sent)) // the Edit button closes with its exchange
		})
	}
	if lines := frames.Outline(body); lines != nil {
		body = indented(lines)
	}
	area := func(name, rows, content string) g.Node {
		return h.Textarea(h.Name(name), h.Class("code-field"), kit.Verbatim(), h.Rows(rows), g.Attr("wrap", "off"), h.SpellCheck("false"), h.AutoCapitalize("off"), g.Text(content))
	}
	a.app.Dialog = func() g.Node {
		return kit.Dialog(text.T("Editar y reenviar", "Edit and send again"), a.app.CloseDialog,
			h.Form(h.ID("editor"), h.Class("stack"), dom.On("submit", submit),
				h.P(h.Class("muted"), h.Code(kit.Verbatim(), g.Text(request.Method+" "+a.client.URL(request.Path))),
					kit.T(" · Se envía tal cual: rómpelo y mira qué contesta.", " · It is sent as it is: break it and see what comes back.")),
				kit.Field(text.T("Cabeceras", "Headers"), area("headers", "6", headers)),
				g.If(!request.Reads(), kit.Field(text.T("Cuerpo", "Body"), area("body", "15", body))),
				kit.Problem(problem),
				h.Div(h.Class("row end"), kit.Button("", a.app.CloseDialog, kit.T("Cancelar", "Cancel")), kit.Submit("primary", kit.T("Enviar", "Send")))))
	}
}

func indented(lines []frames.OutlineLine) string {
	rows := make([]string, len(lines))
	for i, line := range lines {
		rows[i] = strings.Repeat("  ", line.Depth) + kit.When(line.Name != "", line.Name+": ") + line.Value + kit.When(line.Comma, ",")
	}
	return strings.Join(rows, "\n")
}
