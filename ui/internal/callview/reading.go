package callview

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/tokens"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/offer"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// A reading is the part of an answer that is meant to be read, as plain text.
type reading struct {
	title       string
	text        string
	attachments []string // what came with it that is not text
	// costs says that text is exactly what enters a model's context, and so has a size worth giving.
	costs bool
	// arranged says that the page set text out itself, so it is not drawn as code is.
	arranged bool
}

func readingOf(e *frames.Exchange) reading {
	a := e.Answer
	switch {
	case a.Outcome == frames.Failed, e.IsPractice() && !e.IsMCP():
		return reading{}
	case a.Outcome == frames.Rejected:
		return reading{title: text.T("El error", "The error"), text: a.Text}
	case len(a.Questions) > 0:
		return reading{title: text.T("Lo que se le pregunta a la persona", "What the person is asked"), text: a.Questions[0].Message}
	}
	r := reading{title: text.T("Lo que lee el modelo", "What the model reads")}
	switch e.Method {
	case "tools/list":
		r.text, r.arranged = definitions(frames.ReadTools(a.Result)), true
	case "prompts/get":
		r.text, r.attachments = offer.Content(a.Result)
		r.costs = true
	case "resources/read":
		r.title = text.T("Lo que lee la aplicación", "What the application reads")
		r.text, r.attachments = offer.Content(a.Result)
	case "completion/complete":
		r.title, r.text = text.T("Lo que se le sugiere a la persona", "What is suggested to the person"), strings.Join(offer.Completions(a.Result), ", ")
	case "initialize", "server/discover":
		var result struct{ Instructions string }
		_ = json.Unmarshal(a.Result, &result) // a server need not give any
		r.title, r.text, r.costs = text.T("Instrucciones para el modelo", "Instructions for the model"), result.Instructions, true
	default:
		r.text, r.attachments, r.costs = a.Text, a.Attachments, true
	}
	return r
}

// definitions sets out the words of some tools. Each host lays them out for its model in its own way.
func definitions(tools []frames.Tool) string {
	entries := make([]string, len(tools))
	for i, t := range tools {
		lines := []string{t.Name, t.Description}
		for _, a := range t.Arguments {
			shape := []string{a.Type, kit.When(a.Required, text.T("obligatorio", "required")), kit.When(a.Type != "boolean", strings.Join(a.Choices, " | "))}
			shape = slices.DeleteFunc(shape, func(word string) bool { return word == "" })
			lines = append(lines, "· "+a.Name+kit.When(len(shape) > 0, " ("+strings.Join(shape, ", ")+")")+kit.When(a.Description != "", ": "+a.Description))
		}
		entries[i] = strings.Join(lines, "\n")
	}
	return strings.Join(entries, "\n\n")
}

// view shows all that a model reads. Anything else may be long, and scrolls in a box of its own.
func (r reading) view(e *frames.Exchange) g.Node {
	if r.text == "" && len(r.attachments) == 0 {
		return nil
	}
	size := g.Iff(r.costs && r.text != "", func() g.Node {
		return h.Span(h.Class("message-size"), g.Text(byteCount(e, len(r.text))+text.F(" · ≈%d tokens (estimado)", " · ≈%d tokens (estimate)", tokens.Estimate(r.text))))
	})
	return h.Div(kit.Class("reading", Tone(e), kit.When(r.arranged, "arranged")),
		h.P(h.Class("reading-head"), h.Strong(g.Text(r.title)), size),
		g.If(r.text != "", h.Pre(h.Class("reading-text"), kit.Verbatim(), g.If(!r.costs, g.Group{h.TabIndex("0"), h.Role("group"), h.Aria("label", r.title)}),
			h.Samp(g.Text(frames.Excerpt(r.text, maxShownBytes))))),
		g.If(len(r.attachments) > 0, h.P(h.Class("reading-attachments"), g.Text(besides(r.attachments)))))
}

func besides(attachments []string) string {
	return text.T("La respuesta incluye: ", "The answer includes: ") + strings.Join(attachments, "; ")
}

// Gist is the start of what is read of an answer, within a number of bytes. It names
// whatever else the answer holds.
func Gist(e *frames.Exchange, limit int) string {
	r := readingOf(e)
	gist := frames.Excerpt(cmp.Or(r.text, e.Failure), limit)
	if len(r.attachments) > 0 {
		gist += "\n" + frames.Excerpt(besides(r.attachments), limit)
	}
	return strings.TrimSpace(gist)
}

// byteCount is exact, unless the log kept only a part of the exchange.
func byteCount(e *frames.Exchange, bytes int) string {
	return kit.When(e.Truncated, "≥ ") + strconv.Itoa(bytes) + " B"
}
