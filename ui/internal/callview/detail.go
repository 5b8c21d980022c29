// Package callview draws one exchange: what the model reads of it, and its frames line by
// line with notes on their fields. It works for any server, and keeps no state but a [Call]'s.
package callview

import (
	"strconv"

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
	// ShowsMeta unfolds all of the frames' _meta.
	ShowsMeta bool

	notes             Notes
	frame             string // the response
	request, response []frames.OutlineLine
	reading           g.Node
	language          string // of reading
	laidOut           bool
}

// New returns the view of an exchange. Several may share the same notes.
func New(e *frames.Exchange, notes Notes) *Call { return &Call{Exchange: e, notes: notes} }

func (c *Call) layOut() {
	if !c.laidOut || c.language != text.Language() {
		c.language = text.Language()
		c.frame, c.reading = c.Response.Frame(), dom.Static(g.Group{readingOf(c.Exchange).view(c.Exchange)})
		c.request, c.response, c.laidOut = frames.Outline(c.Request.Body), frames.Outline(c.frame), !c.Pending
	}
}

// View draws what is read of the answer and then the two frames, under a bar of the caller's own.
func (c *Call) View(bar ...g.Node) g.Node {
	c.layOut()
	return h.Div(h.Class("exchange-detail"),
		g.If(len(bar) > 0, h.Div(h.Class("exchange-bar"), g.Group(bar))),
		h.Div(h.Class("exchange-sides"), c.reading, c.Frames()))
}

// Frames draws the request and the response alone.
func (c *Call) Frames() g.Node {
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
	return h.Div(h.Class("messages"),
		g.If(!c.IsWatchedEvent(), c.message("request", text.T("Petición", "Request"), requestLine, c.Request.Headers, c.Request.Body, c.request)),
		response,
		g.If(c.Truncated, h.P(h.Class("callout warn"), kit.T(
			"Era demasiado largo para el registro, que guarda solo el principio.",
			"It was too long for the log, which keeps only its start."))))
}

func (c *Call) message(direction, title, startLine string, headers frames.Headers, body string, lines []frames.OutlineLine) g.Node {
	content := g.Text(frames.Excerpt(body, maxShownBytes))
	if lines != nil {
		content = c.outline(lines)
	}
	bytes, events := len(body), g.Node(nil)
	if direction == "response" && c.Response.IsStream() {
		bytes, events = len(c.Response.Body), c.streamView()
	}
	head := g.Group{h.Strong(h.Class(direction), g.Text(title)), h.Code(kit.Verbatim(), g.Text(startLine))}
	heading := h.P(h.Class("message-head"), head, h.Span(h.Class("message-size"), g.Text(byteCount(c.Exchange, bytes))))
	if len(headers) > 0 {
		count := text.Count(len(headers), text.T("cabecera", "header"), text.T("cabeceras", "headers"))
		heading = h.Details(
			h.Summary(h.Class("message-head"), head, h.Span(h.Class("disclosure"), g.Text(count)), h.Span(h.Class("message-size"), g.Text(byteCount(c.Exchange, bytes)))),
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

func headerRow(header frames.Header) g.Node {
	return notedRow(frames.Excerpt(header.Name, 100)+": ", frames.Excerpt(header.Value, 500), headerNote(header.Name))
}

func notedRow(name, value, note string) g.Node {
	return h.Div(kit.Verbatim(), h.Dt(g.Text(name)), h.Dd(g.Text(value), g.If(note != "", h.Span(h.Class("header-note"), g.Text(note)))))
}
