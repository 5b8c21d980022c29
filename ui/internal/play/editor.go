package play

import (
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

func (p *Playground) edit(e *frames.Exchange) {
	request := e.Resendable()
	headers, body := request.Headers.String(), request.Body
	var problem error
	submit := func(event dom.Event) {
		request.Headers, problem = frames.ParseHeaders(event.Fields["headers"])
		if problem != nil {
			return
		}
		request.Body, p.dialog = event.Fields["body"], nil
		v := p.visit
		p.app.Go(func() {
			sent := v.conn.Client.Send(request)
			p.show(v, sent)
			p.app.Platform.Focus(headOf(sent)) // the Edit button closes with its exchange
		})
	}
	if lines := frames.Outline(body); lines != nil {
		body = indented(lines)
	}
	area := func(name, rows, content string) g.Node {
		return h.Textarea(h.Name(name), h.Class("code-field"), kit.Verbatim(), h.Rows(rows), g.Attr("wrap", "off"), h.SpellCheck("false"), h.AutoCapitalize("off"), g.Text(content))
	}
	p.dialog = func() g.Node {
		return kit.Dialog(text.T("Editar y reenviar", "Edit and send again"), p.closeDialog,
			h.Form(h.ID("editor"), h.Class("stack"), dom.On("submit", submit),
				h.P(h.Class("muted"), h.Code(kit.Verbatim(), g.Text(request.Method+" "+p.conn.Client.Server.URL(request.Path))),
					kit.T(" · Se envía tal cual: rómpelo y mira qué contesta.", " · It is sent as it is: break it and see what comes back.")),
				kit.Field(text.T("Cabeceras", "Headers"), area("headers", "6", headers)),
				g.If(!request.Reads(), kit.Field(text.T("Cuerpo", "Body"), area("body", "15", body))),
				kit.Problem(problem),
				h.Div(h.Class("row end"), kit.Button("", p.closeDialog, kit.T("Cancelar", "Cancel")), kit.Submit("primary", kit.T("Enviar", "Send")))))
	}
}

func indented(lines []frames.OutlineLine) string {
	rows := make([]string, len(lines))
	for i, line := range lines {
		rows[i] = strings.Repeat("  ", line.Depth) + kit.When(line.Name != "", line.Name+": ") + line.Value + kit.When(line.Comma, ",")
	}
	return strings.Join(rows, "\n")
}
