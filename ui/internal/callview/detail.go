// Package callview draws one exchange: its frames line by line, with notes on their
// fields, or in brief. It works for any server, and keeps no state but a [Call]'s.
package callview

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
)

// A Call is an exchange that is shown in full. Keep it between renders: it lays the
// frames out only once.
type Call struct {
	*frames.Exchange
	// OnNote, if set, is called when the reader opens or closes the note on a field.
	OnNote func()

	notes             Notes
	frame             string // the response
	request, response []frames.OutlineLine
	laidOut           bool
}

// New returns the view of an exchange. Several may share the same notes.
func New(e *frames.Exchange, notes Notes) *Call { return &Call{Exchange: e, notes: notes} }

func (c *Call) layOut() {
	if !c.laidOut {
		c.frame = c.Response.Frame()
		c.request, c.response, c.laidOut = frames.Outline(c.Request.Body), frames.Outline(c.frame), !c.Pending
	}
}

// View draws the request and the response, under a bar of the caller's own.
func (c *Call) View(bar ...g.Node) g.Node {
	c.layOut()
	requestLine, statusLine := c.Request.Method+" "+target(c.Exchange), "HTTP "+strconv.Itoa(c.Response.Status)
	switch c.Transport {
	case frames.Stdio:
		requestLine, statusLine = "stdin", "stdout"
	case frames.PostMessage:
		requestLine, statusLine = string(c.Transport), string(c.Transport)
	case frames.HTTP:
	}
	response := c.message("response", text.T("Respuesta", "Response"), statusLine, c.Response.Headers, c.frame, c.response)
	if c.Failure != "" {
		response = g.Group{g.If(c.Response.IsStream(), response), h.P(h.Class("callout bad"), g.Text(c.Failure))}
	}
	return h.Div(h.Class("exchange-detail"),
		g.If(len(bar) > 0, h.Div(h.Class("exchange-bar"), g.Group(bar))),
		g.If(c.Answer.Text != "" && c.Failure == "", h.Samp(h.Class("exchange-answer"), kit.Verbatim(), g.Text(frames.Excerpt(c.Answer.Text, 300)))),
		h.Div(h.Class("messages"),
			g.If(!c.IsWatchedEvent(), c.message("request", text.T("Petición", "Request"), requestLine, c.Request.Headers, c.Request.Body, c.request)),
			response),
		g.If(c.Truncated, h.P(h.Class("callout warn"), kit.T(
			"Era demasiado largo para el registro, que guarda solo el principio.",
			"It was too long for the log, which keeps only its start."))),
	)
}

func (c *Call) toggleNote(path string) {
	c.notes[path] = !c.notes[path]
	if c.OnNote != nil {
		c.OnNote()
	}
}

func (c *Call) message(direction, title, startLine string, headers frames.Headers, body string, lines []frames.OutlineLine) g.Node {
	content := g.Text(frames.Excerpt(body, maxShownBytes))
	if lines != nil {
		content = g.Map(lines, c.outlineLine)
	}
	bytes, events := len(body), g.Node(nil)
	if direction == "response" && c.Response.IsStream() {
		bytes, events = len(c.Response.Body), c.streamView()
	}
	head := g.Group{h.Strong(h.Class(direction), g.Text(title)), h.Code(kit.Verbatim(), g.Text(startLine))}
	heading := h.P(h.Class("message-head"), head, Size(bytes))
	if len(headers) > 0 {
		count := text.Count(len(headers), text.T("cabecera", "header"), text.T("cabeceras", "headers"))
		heading = h.Details(
			h.Summary(h.Class("message-head"), head, h.Span(h.Class("disclosure"), g.Text(count)), Size(bytes)),
			h.Dl(h.Class("headers"), g.Map(kit.First(headers, 100), headerRow)))
	}
	return h.Div(h.Class("message"), heading, essentials(c.Exchange, direction), events,
		g.If(body != "", foldedIfDecoded(c.Exchange, headers, h.Pre(h.Class("json"), kit.Verbatim(), frameHook(c.Exchange, direction), content))),
		g.If(bytes == 0 && c.IsMCP() && c.Answer.Outcome == frames.Accepted, h.P(h.Class("message-empty"), kit.T(
			"Sin cuerpo: una notificación no lleva id, así que nadie la responde.",
			"No body: a notification has no id, so nothing answers it."))))
}

// streamView shows the messages that came before a stream's answer, and its bytes as
// they arrived.
func (c *Call) streamView() g.Node {
	earlier := max(0, len(c.Events)-maxShownEvents)
	return h.Div(h.Class("stream"),
		h.Details(h.Summary(h.Class("muted"), kit.T("El flujo, tal como llegó", "The stream, as it arrived")),
			h.Pre(h.Class("json"), kit.Verbatim(), h.Data("stream", ""), g.Text(frames.Excerpt(c.Response.Body, maxShownBytes)))),
		earlierEvents(earlier),
		h.Ol(g.Attr("start", strconv.Itoa(earlier+1)), g.Map(c.Events[earlier:], func(event string) g.Node {
			return h.Li(kit.Verbatim(), h.Strong(g.Text(frames.Excerpt(frames.ReadMessage(event).Method, 80))),
				h.Pre(h.Class("json"), frameHook(c.Exchange, "event"), g.Text(frames.Excerpt(event, previewBytes))))
		})),
		g.If(c.Pending, h.P(h.Class("message-empty"), kit.T("El flujo sigue abierto.", "The stream is still open."))))
}

// Size says how long a text is, in bytes and in tokens.
func Size(bytes int) g.Node {
	tokens := (bytes + 3) / 4
	return h.Span(h.Class("message-size"), h.Title(text.T("Estimado: un token por cada 4 bytes", "An estimate: one token per 4 bytes")),
		g.Text(byteCount(bytes)+text.F(" · ≈%d tokens (estimado)", " · ≈%d tokens (estimate)", tokens)))
}

func headerRow(header frames.Header) g.Node {
	return notedRow(frames.Excerpt(header.Name, 100)+": ", frames.Excerpt(header.Value, 500), headerNote(header.Name))
}

func notedRow(name, value, note string) g.Node {
	return h.Div(kit.Verbatim(), h.Dt(g.Text(name)), h.Dd(g.Text(value), g.If(note != "", h.Span(h.Class("header-note"), g.Text(note)))))
}

// outlineLine draws a note from an attribute, so that a frame's text, when
// selected or read by a script, is its JSON and nothing else.
func (c *Call) outlineLine(line frames.OutlineLine) g.Node {
	var name g.Node
	note := ""
	if line.Name != "" {
		prefix := line.Name[:strings.IndexByte(line.Name, '/')+1]
		name = h.Span(h.Class("json-name"), g.If(prefix != "", g.Group{g.Text(prefix), h.Wbr()}), g.Text(line.Name[len(prefix):]))
		note = fieldNotes.on(line.Path)
		if note != "" {
			name = h.Button(h.Type("button"), h.Class("json-name"), kit.Aria("expanded", c.notes[line.Path]),
				dom.Click(func() { c.toggleNote(line.Path) }), g.Text(line.Name))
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
		g.If(note != "" && c.notes[line.Path], h.Data("note", note)),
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

func byteCount(bytes int) string {
	if bytes < 1000 {
		return fmt.Sprintf("%d B", bytes)
	}
	return fmt.Sprintf("%.1f kB", float64(bytes)/1000)
}
