package forms

import (
	"cmp"
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
)

// QuestionForm is the form of an input_required result. Respond receives the members of
// inputResponses, whether the visitor answers or declines.
func QuestionForm(questions []frames.Question, respond func([]frames.Member)) g.Node {
	nameOf := func(question int, a frames.Argument) string {
		return kit.When(question > 0, strconv.Itoa(question)+":") + a.Name
	}
	accept := func(e dom.Event) {
		responses := make([]frames.Member, len(questions))
		for i, q := range questions {
			fields := map[string]string{}
			for _, a := range q.Fields {
				fields[a.Name] = e.Fields[nameOf(i, a)]
			}
			responses[i] = q.Accept(fields)
		}
		respond(responses)
	}
	decline := func() {
		responses := make([]frames.Member, len(questions))
		for i, q := range questions {
			responses[i] = q.Decline()
		}
		respond(responses)
	}
	var views g.Group
	for i, q := range questions {
		views = append(views, h.P(kit.Verbatim(), h.Strong(g.Text(frames.Excerpt(q.Message, 2000)))),
			g.Map(q.Fields, func(a frames.Argument) g.Node { return questionField(nameOf(i, a), a) }))
	}
	return h.Form(h.ID("question"), h.Class("stack"), h.AutoComplete("off"), dom.On("submit", accept), views,
		h.Div(h.Class("row end"), kit.Button("", decline, h.ID("decline"), kit.T("No contestar", "Decline")), kit.Submit("primary", kit.T("Contestar", "Answer"))))
}

// questionField starts with nothing chosen, since the choice is the person's.
func questionField(name string, a frames.Argument) g.Node {
	attributes := g.Group{h.Name(name), g.If(a.Required, h.Required())}
	control := h.Input(attributes)
	if len(a.Choices) > 0 {
		control = h.Select(attributes, h.Option(h.Value(""), g.Text("—")), g.Map(a.Choices, func(choice string) g.Node {
			return h.Option(h.Value(choice), g.Text(cmp.Or(a.Titles[choice], choice)))
		}))
	}
	return kit.Field(a.Name+kit.When(a.Description != "", ": "+a.Description), kit.Verbatim(), control)
}
