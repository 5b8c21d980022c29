package play

import (
	"fmt"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

const (
	maxShownBytes  = 32 << 10
	maxShownEvents = 50
	// localServer is where `tizon serve` listens by default. Commands for the
	// tab's server, which has no address, name it instead.
	localServer = "http://127.0.0.1:3000/"
)

func (p *Playground) exchangeDetail(s *selection) g.Node {
	s.layOut()
	requestLine, statusLine := s.Request.Method+" "+target(s.Exchange), "HTTP "+strconv.Itoa(s.Response.Status)
	switch s.Transport {
	case frames.Stdio:
		requestLine, statusLine = "stdin", "stdout"
	case frames.PostMessage:
		requestLine, statusLine = string(s.Transport), string(s.Transport)
	case frames.HTTP:
	}
	response := p.message(s, "response", text.T("Respuesta", "Response"), statusLine, s.Response.Headers, s.frame, s.response)
	if s.Failure != "" {
		response = g.Group{g.If(s.Response.IsStream(), response), h.P(h.Class("callout bad"), g.Text(s.Failure))}
	}
	return h.Div(h.Class("exchange-detail"),
		h.Div(h.Class("exchange-bar"), p.effectLine(s.Exchange), p.exchangeActions(s.Exchange)),
		g.If(s.Answer.Text != "" && s.Failure == "", h.Samp(h.Class("exchange-answer"), kit.Verbatim(), g.Text(excerpt(s.Answer.Text, 300)))),
		h.Div(h.Class("messages"),
			g.If(!s.IsWatchedEvent(), p.message(s, "request", text.T("Petición", "Request"), requestLine, s.Request.Headers, s.Request.Body, s.request)),
			response),
		g.If(s.Truncated, h.P(h.Class("callout warn"), kit.T(
			"Era demasiado largo para el registro, que guarda solo el principio.",
			"It was too long for the log, which keeps only its start."))),
	)
}

func (p *Playground) message(s *selection, direction, title, startLine string, headers frames.Headers, body string, lines []frames.OutlineLine) g.Node {
	content := g.Text(excerpt(body, maxShownBytes))
	if lines != nil {
		content = g.Map(lines, p.outlineLine)
	}
	bytes, events := len(body), g.Node(nil)
	if direction == "response" && s.Response.IsStream() {
		bytes, events = len(s.Response.Body), p.streamView(s)
	}
	head := g.Group{h.Strong(h.Class(direction), g.Text(title)), h.Code(kit.Verbatim(), g.Text(startLine))}
	heading := h.P(h.Class("message-head"), head, size(bytes))
	if len(headers) > 0 {
		count := text.Count(len(headers), text.T("cabecera", "header"), text.T("cabeceras", "headers"))
		heading = h.Details(
			h.Summary(h.Class("message-head"), head, h.Span(h.Class("disclosure"), g.Text(count)), size(bytes)),
			h.Dl(h.Class("headers"), g.Map(first(headers, 100), headerRow)))
	}
	return h.Div(h.Class("message"), heading, essentials(s.Exchange, direction), events,
		g.If(body != "", foldedIfDecoded(s.Exchange, headers, h.Pre(h.Class("json"), kit.Verbatim(), frameHook(s.Exchange, direction), content))),
		g.If(bytes == 0 && s.IsMCP() && s.Answer.Outcome == frames.Accepted, h.P(h.Class("message-empty"), kit.T(
			"Sin cuerpo: una notificación no lleva id, así que nadie la responde.",
			"No body: a notification has no id, so nothing answers it."))))
}

// streamView shows the messages that came before a stream's answer, and its bytes as
// they arrived.
func (p *Playground) streamView(s *selection) g.Node {
	earlier := max(0, len(s.Events)-maxShownEvents)
	return h.Div(h.Class("stream"),
		h.Details(h.Summary(h.Class("muted"), kit.T("El flujo, tal como llegó", "The stream, as it arrived")),
			h.Pre(h.Class("json"), kit.Verbatim(), h.Data("stream", ""), g.Text(excerpt(s.Response.Body, maxShownBytes)))),
		earlierEvents(earlier),
		h.Ol(g.Attr("start", strconv.Itoa(earlier+1)), g.Map(s.Events[earlier:], func(event string) g.Node {
			return h.Li(kit.Verbatim(), h.Strong(g.Text(excerpt(frames.ReadMessage(event).Method, 80))),
				h.Pre(h.Class("json"), frameHook(s.Exchange, "event"), g.Text(excerpt(event, previewBytes))))
		})),
		g.If(s.Pending, h.P(h.Class("message-empty"), kit.T("El flujo sigue abierto.", "The stream is still open."))))
}

func size(bytes int) g.Node {
	tokens := (bytes + 3) / 4
	return h.Span(h.Class("message-size"), h.Title(text.T("Estimado: un token por cada 4 bytes", "An estimate: one token per 4 bytes")),
		g.Text(byteCount(bytes)+text.F(" · ≈%d tokens (estimado)", " · ≈%d tokens (estimate)", tokens)))
}

func headerRow(header frames.Header) g.Node {
	return notedRow(excerpt(header.Name, 100)+": ", excerpt(header.Value, 500), headerNote(header.Name))
}

func notedRow(name, value, note string) g.Node {
	return h.Div(kit.Verbatim(), h.Dt(g.Text(name)), h.Dd(g.Text(value), g.If(note != "", h.Span(h.Class("header-note"), g.Text(note)))))
}

// outlineLine draws a note from an attribute, so that a frame's text, when
// selected or read by a script, is its JSON and nothing else.
func (p *Playground) outlineLine(line frames.OutlineLine) g.Node {
	var name g.Node
	note := ""
	if line.Name != "" {
		prefix := line.Name[:strings.IndexByte(line.Name, '/')+1]
		name = h.Span(h.Class("json-name"), g.If(prefix != "", g.Group{g.Text(prefix), h.Wbr()}), g.Text(line.Name[len(prefix):]))
		note = fieldNotes.on(line.Path)
		if note != "" {
			name = h.Button(h.Type("button"), h.Class("json-name"), kit.Aria("expanded", p.explained[line.Path]),
				dom.Click(func() { p.explained[line.Path], p.pinned = !p.explained[line.Path], true }), g.Text(line.Name))
		}
		name = g.Group{name, g.Text(": ")}
	}
	kind := "json-literal"
	switch line.Value[0] {
	case '"':
		kind = "json-string"
	case '{', '}', '[', ']':
		kind = kit.When(len(line.Value) > 2, "json-inline")
	}
	return h.Span(h.Class("json-line depth-"+strconv.Itoa(min(line.Depth, 7))),
		g.If(note != "" && p.explained[line.Path], h.Data("note", note)),
		name, h.Span(h.Class(kind), withLineBreaks(line.Value)), g.If(line.Comma, g.Text(",")))
}

// withLineBreaks lets a tool's text read as the model gets it: the line breaks
// after each escaped newline, though the frame's text gains no character.
func withLineBreaks(value string) g.Node {
	const maxBreaks = 300
	var parts g.Group
	start := 0
	for i := 0; i+1 < len(value) && len(parts) < 2*maxBreaks; i++ {
		if value[i] != '\\' {
			continue
		}
		i++
		if value[i] == 'n' {
			parts = append(parts, g.Text(value[start:i-1]), h.Span(h.Class("json-break"), g.Text(`\n`)))
			start = i + 1
		}
	}
	return append(parts, g.Text(value[start:]))
}

func (p *Playground) exchangeActions(e *frames.Exchange) g.Node {
	log := p.conn.Client.Log.Exchanges
	canRewind := p.conn.Client.Server.InTab() && !e.Imported && e.After > 0 && e != log[len(log)-1]
	action := func(id string, click func(), icon, label, hint string) g.Node {
		return kit.Button("quiet small", click, dom.Key(id), h.Data("action", id), h.Title(hint), kit.Icon(icon), g.Text(label))
	}
	return h.Div(h.Class("exchange-actions"),
		g.If(canRewind, action("rewind", func() { p.rewind(e) }, kit.IconUndo, text.T("Rebobinar", "Rewind"),
			text.T("Deja la cocina como quedó tras esta llamada", "Leave the kitchen as it was after this call"))),
		g.If(e.Pending && e.Transport == frames.HTTP, action("stop", func() { p.stop(e) }, kit.IconClose, text.T("Cerrar", "Close"),
			text.T("Cierra el flujo, que es como se cancela por HTTP", "Close the stream, which is how to cancel over HTTP"))),
		g.If(e.CanResend(), g.Group{
			action("edit", func() { p.edit(e) }, kit.IconEdit, text.T("Editar", "Edit"), text.T("Editar y reenviar", "Edit and send again")),
			action("curl", func() { p.copyCurl(e) }, kit.IconCopy, "curl", text.T("Copiar como curl", "Copy as curl")),
		}))
}

func (p *Playground) stop(e *frames.Exchange) {
	p.conn.Client.Stop(e)
	p.app.Platform.Focus(headOf(e)) // the button is gone
}

func (p *Playground) copyCurl(e *frames.Exchange) {
	url, done := p.conn.Client.Server.URL(e.Request.Path), text.T("Comando copiado.", "Command copied.")
	if p.conn.Client.Server.InTab() {
		url, done = localServer+e.Request.Path, text.T(
			"Comando copiado. curl no llega a esta pestaña, así que apunta a «tizon serve».",
			"Command copied. curl cannot reach this tab, so it points at “tizon serve”.")
	}
	p.copyText(frames.Curl(e.Resendable(), url, p.conn.Client.HasToken()), done)
}

func byteCount(bytes int) string {
	if bytes < 1000 {
		return fmt.Sprintf("%d B", bytes)
	}
	return fmt.Sprintf("%.1f kB", float64(bytes)/1000)
}
