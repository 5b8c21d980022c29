package callview

import (
	"cmp"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

const (
	previewBytes  = 10_000 // holds any answer of ours whole
	previewEvents = 3
)

// Title names an exchange: its method, and the tool, resource or path that it is about.
func Title(e *frames.Exchange) (method, name string) {
	method = cmp.Or(e.Method, "?")
	if e.Method == "" && frames.ReadMessage(e.Request.Body).IsResponse {
		method = text.T("respuesta al servidor", "response to the server")
	}
	switch {
	case !e.IsMCP() && e.IsPractice(): // a narrow row hides the method, and here one path has two
		return "", e.Request.Method + " " + strings.TrimPrefix(target(e), protocol.PracticeURL)
	case !e.IsMCP():
		return e.Request.Method, target(e)
	case e.Name == "":
		return "", method
	}
	return method, e.Name
}

// Preview is the frames as they travelled, a line each. Of a stream it has the latest.
func Preview(e *frames.Exchange) g.Node {
	line := func(direction, frame string) g.Node {
		return g.If(frame != "", h.Code(h.Class(direction), kit.Verbatim(), frameHook(e, direction), g.Text(frames.Excerpt(frame, previewBytes))))
	}
	earlier := max(0, len(e.Events)-previewEvents)
	return h.Div(h.Class("exchange-preview"), line("request", e.Request.Body), earlierEvents(earlier),
		g.Map(e.Events[earlier:], func(event string) g.Node { return line("event", event) }),
		line("response", cmp.Or(e.Response.Frame(), redirect(e))))
}

// redirect is where a response with no body sends the browser, or "".
func redirect(e *frames.Exchange) string {
	if location := e.Response.Headers.Get("Location"); location != "" && !e.IsMCP() {
		return "Location: " + location
	}
	return ""
}

// earlierEvents counts the events of a stream that are not drawn.
func earlierEvents(n int) g.Node {
	return g.If(n > 0, h.P(h.Class("muted"), g.Text(text.F("Eventos anteriores: %d", "Earlier events: %d", n))))
}

// target is the path that an exchange was sent to. An imported log does not say
// where its MCP endpoint was.
func target(e *frames.Exchange) string {
	if e.Imported && e.IsMCP() {
		return ""
	}
	if e.IsPractice() {
		address, _, _ := strings.Cut(e.Target, "?") // its essentials list the query
		return address
	}
	return cmp.Or(e.Target, "/"+e.Request.Path)
}

// frameHook marks JSON-RPC frames, and not the bodies of other routes.
func frameHook(e *frames.Exchange, direction string) g.Node {
	return g.If(e.IsMCP(), h.Data("frame", direction))
}

// Tone is the class that colours an exchange by how it ended.
func Tone(e *frames.Exchange) string {
	return [...]string{
		frames.Succeeded: "good", frames.Pending: "info", frames.InputRequired: "info", frames.Refused: "warn", frames.Rejected: "bad", frames.Failed: "bad",
	}[e.Answer.Outcome]
}

// Badge says in a word how an exchange ended.
func Badge(e *frames.Exchange) g.Node {
	label := [...]string{
		frames.Succeeded:     "ok",
		frames.Accepted:      text.T("notificación", "notification"),
		frames.Pending:       text.T("abierta", "open"),
		frames.Stopped:       text.T("cerrada", "closed"),
		frames.InputRequired: "input_required",
		frames.Refused:       "isError",
		frames.Rejected:      "error " + frames.Excerpt(cmp.Or(e.Answer.Code, strconv.Itoa(e.Response.Status)), 24),
		frames.Failed:        text.T("sin respuesta", "no answer"),
	}[e.Answer.Outcome]
	if e.IsPractice() && e.Failure == "" {
		label = strconv.Itoa(e.Response.Status) // in OAuth, the status is the answer
	}
	return h.Span(kit.Verbatim(), kit.Class("badge outcome", Tone(e)), g.Text(label))
}
