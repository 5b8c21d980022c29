package callview

import (
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
)

// How the exchanges of the lesson on OAuth are drawn, where they differ from a call's.

// keyHeaders are those that carry OAuth's flow.
var keyHeaders = []string{"Authorization", frames.ChallengeHeader, "Location", "X-Frame-Options"}

// essentials shows, without a click, the parts of an OAuth message that are not JSON: its
// key headers, and the decoded fields of its query, form, redirect or consent page.
func essentials(e *frames.Exchange, direction string) g.Node {
	if !e.IsPractice() {
		return nil
	}
	headers, fields := e.Request.Headers, e.Request.Fields()
	if direction == "response" {
		headers, fields = e.Response.Headers, frames.Query(e.Response.Headers.Get("Location"))
	}
	var rows g.Group
	for _, name := range keyHeaders {
		if value := headers.Get(name); value != "" {
			rows = append(rows, essentialRow(name+": ", value, headerNote(name)))
		}
	}
	for _, f := range fields {
		rows = append(rows, essentialRow(f.Name+" = ", f.Value, parameterNotes.on(f.Name)))
	}
	if direction == "response" {
		for _, fact := range e.Response.Consent().Facts {
			rows = append(rows, essentialRow(fact.Name+" · ", fact.Value, ""))
		}
	}
	return g.If(len(rows) > 0, h.Dl(h.Class("headers essentials"), rows))
}

// essentialRow cuts codes and tokens short.
func essentialRow(name, value, note string) g.Node {
	limit := 72
	if strings.Contains(value, `="`) {
		limit = len(value) // a challenge
	}
	return notedRow(name, frames.Excerpt(value, limit), note)
}

// foldedIfDecoded puts a form or a page behind a click, since its essentials say it better.
func foldedIfDecoded(e *frames.Exchange, headers frames.Headers, body g.Node) g.Node {
	if !e.IsPractice() || strings.Contains(headers.Get("Content-Type"), "json") {
		return body
	}
	return h.Details(h.Class("raw-body"), h.Summary(h.Class("muted"), kit.T("El cuerpo, tal como viajó", "The body, as it travelled")), body)
}

// ChallengeGist is the part of a challenge that differs from one step to another.
func ChallengeGist(r frames.Response) string {
	var parameters []string
	for _, name := range []string{"error", "scope"} {
		if value := r.ChallengeParameter(name); value != "" {
			parameters = append(parameters, name+`="`+value+`"`)
		}
	}
	return strings.Join(parameters, ", ")
}

// ConsentCard shows what a consent page says. The page itself forbids being framed.
func ConsentCard(e *frames.Exchange) g.Node {
	c := e.Response.Consent()
	if !e.IsPractice() || c.Question == "" {
		return nil
	}
	return h.Span(h.Class("consent-card"), h.Lang(e.Request.Headers.Get("Accept-Language")), h.Strong(g.Text(c.Question+" ")),
		g.Map(c.Facts, func(f frames.Header) g.Node {
			return h.Span(h.Span(h.Class("muted"), g.Text(f.Name+": ")), g.Text(f.Value+" "))
		}))
}
