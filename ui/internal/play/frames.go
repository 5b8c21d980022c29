package play

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

const (
	rowsPerPage   = 30
	previewBytes  = 10_000 // holds any answer of ours whole
	previewEvents = 3
)

func (p *Playground) framesPanel() g.Node {
	p.dropStaleSelection()
	all := p.conn.Client.Log.Exchanges
	var rows g.Group
	previews := make(map[*frames.Exchange]g.Node, p.rows)
	for i, e := range slices.Backward(all) {
		if len(all)-i <= p.rows || p.isOpen(e) {
			body := p.previews[e]
			if body == nil {
				body = dom.Static(preview(e))
			}
			if !e.Pending {
				previews[e] = body
			}
			rows = append(rows, p.exchangeRow(e, body))
		}
	}
	p.previews = previews
	return panel("frames", text.T("Tramas", "Frames"), p.logActions(),
		p.importedBanner(),
		g.If(len(all) == 0, h.P(h.Class("empty"), kit.T(
			"Llama a una herramienta y verás aquí cada trama, de ida y de vuelta.",
			"Call a tool and every frame shows here, there and back."))),
		h.Ol(h.Class("exchanges"), rows),
		p.logFooter(len(all)-len(rows)))
}

func (p *Playground) isOpen(e *frames.Exchange) bool {
	return p.selection != nil && p.selection.Exchange == e
}

func (p *Playground) logFooter(unlisted int) g.Node {
	gone := p.conn.Client.Log.Dropped
	if f := p.feeds[p.conn.Client.Server]; f != nil {
		gone += f.lost
	}
	return h.Div(h.Class("log-footer"),
		g.If(unlisted > 0, kit.Button("small", func() { p.rows += rowsPerPage }, h.ID("older"),
			g.Text(text.F("Mostrar anteriores (%d)", "Show earlier (%d)", unlisted)))),
		g.If(gone > 0, h.P(h.ID("dropped"), h.Class("muted"), g.Text(text.F(
			"El registro tiene un límite: ya salieron %d intercambios.",
			"The log is bounded: %d exchanges have left it.", gone)))))
}

func (p *Playground) exchangeRow(e *frames.Exchange, body g.Node) g.Node {
	open := p.isOpen(e)
	toggle := func() {
		if open {
			p.selection, p.pinned = nil, false
		} else {
			p.pick(e)
		}
	}
	method, name := cmp.Or(e.Method, "?"), e.Name
	if e.Method == "" && frames.ReadMessage(e.Request.Body).IsResponse {
		method = text.T("respuesta al servidor", "response to the server")
	}
	switch {
	case !e.IsMCP() && e.IsPractice(): // a narrow row hides the method, and here one path has two
		method, name = "", e.Request.Method+" "+strings.TrimPrefix(target(e), protocol.PracticeURL)
	case !e.IsMCP():
		method, name = e.Request.Method, target(e)
	case name == "":
		method, name = "", method
	}
	if open {
		body = p.exchangeDetail(p.selection)
	}
	return h.Li(h.ID("exchange-"+strconv.Itoa(e.N)), kit.Class("exchange", kit.When(open, "open")),
		h.Button(h.Type("button"), h.Class("exchange-head"), kit.Aria("expanded", open), dom.Click(toggle),
			h.Span(h.Class("exchange-n"), g.Text(strconv.Itoa(e.N))),
			h.Span(h.Class("exchange-title"), kit.Verbatim(), h.Span(h.Class("muted"), g.Text(excerpt(method, 60)+" ")), h.Strong(g.Text(excerpt(name, 80))),
				g.If(!open && len(e.Arguments) > len("{}"), h.Span(h.Class("json-inline"), g.Text(" "+excerpt(string(e.Arguments), 80))))),
			g.If(e.Client != "", h.Span(h.Class("badge info exchange-client"), kit.Verbatim(), g.Text(e.Client+" · "+transportName(e)))),
			g.If(e.IsPractice(), h.Span(h.Class("badge"), kit.T("práctica", "practice"))),
			g.If(e.Imported, h.Span(h.Class("badge"), kit.T("importado", "imported"))),
			outcomeBadge(e),
			h.Span(h.Class("exchange-time"), g.Text(duration(e.Millis)))),
		body)
}

// preview is the frames as they travelled, a line each. Of a stream it has the latest.
func preview(e *frames.Exchange) g.Node {
	line := func(direction, frame string) g.Node {
		return g.If(frame != "", h.Code(h.Class(direction), kit.Verbatim(), frameHook(e, direction), g.Text(excerpt(frame, previewBytes))))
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

func transportName(e *frames.Exchange) string {
	if e.Transport == frames.HTTP {
		return "HTTP"
	}
	return string(e.Transport)
}

func duration(millis float64) string {
	if millis < 10 {
		return fmt.Sprintf("%.1f ms", millis)
	}
	return fmt.Sprintf("%.0f ms", millis)
}

func outcomeTone(e *frames.Exchange) string {
	return [...]string{
		frames.Succeeded: "good", frames.Pending: "info", frames.InputRequired: "info", frames.Refused: "warn", frames.Rejected: "bad", frames.Failed: "bad",
	}[e.Answer.Outcome]
}

func outcomeBadge(e *frames.Exchange) g.Node {
	label := [...]string{
		frames.Succeeded:     "ok",
		frames.Accepted:      text.T("notificación", "notification"),
		frames.Pending:       text.T("abierta", "open"),
		frames.Stopped:       text.T("cerrada", "closed"),
		frames.InputRequired: "input_required",
		frames.Refused:       "isError",
		frames.Rejected:      "error " + excerpt(cmp.Or(e.Answer.Code, strconv.Itoa(e.Response.Status)), 24),
		frames.Failed:        text.T("sin respuesta", "no answer"),
	}[e.Answer.Outcome]
	if e.IsPractice() && e.Failure == "" {
		label = strconv.Itoa(e.Response.Status) // in OAuth, the status is the answer
	}
	return h.Span(kit.Verbatim(), kit.Class("badge outcome", outcomeTone(e)), g.Text(label))
}
