package play

import (
	"fmt"
	"slices"
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

const maxSuggestions = 100

// formField names an argument of a tool, a prompt or a template.
type formField struct{ form, name string }

// suggestions are the real values that a field shows until it is typed in or
// submitted. Each stays for as long as it is valid.
type suggestions struct {
	folio int
	dish  string
}

func (s *suggestions) update(b *wire.Board) {
	if t, found := b.Ticket(s.folio); !found || !t.IsOpen() {
		s.folio = 0
		for _, t := range b.Open {
			if s.folio == 0 || t.State == wire.Received {
				s.folio = t.Folio
			}
			if t.State == wire.Received {
				break
			}
		}
	}
	if _, found := b.Dish(s.dish); !found {
		s.dish = ""
		if at := slices.IndexFunc(b.Menu, func(d wire.Dish) bool { return d.Available }); at >= 0 {
			s.dish = b.Menu[at].ID
		}
	}
}

func (p *Playground) toolForms() g.Node {
	forms := make(g.Group, len(p.tools))
	for i, tool := range p.tools {
		if tool.ReadOnly || !p.conn.ReadOnly() {
			forms[i] = p.toolForm(i, tool)
		}
	}
	return g.Group{
		g.If(p.toolsError != nil, h.Div(h.Class("stack"), kit.Problem(p.toolsError),
			kit.Button("small", p.start, kit.T("Volver a pedir la lista", "Ask for the list again")))),
		g.If(p.tools == nil && p.toolsError == nil, h.P(h.Class("empty"), kit.T("Esperando a tools/list…", "Waiting for tools/list…"))),
		forms, p.valueLists(),
	}
}

func (p *Playground) toolForm(index int, tool frames.Tool) g.Node {
	id := "tool-" + strconv.Itoa(index)
	kind := h.Span(h.Class("badge warn"), kit.T("escribe", "writes"))
	if tool.ReadOnly {
		kind = h.Span(h.Class("badge"), kit.T("lee", "reads"))
	}
	action := text.T("Llamar", "Call")
	if p.app.AcceptOffer != nil {
		action = text.T("Conectar y llamar", "Connect and call")
	}
	submit := func(e dom.Event) { p.submitTool(tool, e) }
	note := func(e dom.Event) { p.click = e }
	noteClick := dom.On("click", note)
	if !tool.ReadOnly {
		noteClick = dom.Tap("call "+tool.Name, note)
	}
	return h.Form(h.Class("tool"), dom.Key(tool.Name), h.Data("tool", tool.Name), h.Aria("labelledby", id), h.AutoComplete("off"), dom.On("submit", submit),
		h.Div(h.Class("tool-head"), h.H3(h.ID(id), kit.Verbatim(), g.Text(tool.Name)), kind),
		about(tool.Description, tool.Arguments),
		h.Div(h.Class("tool-fields"), g.Map(tool.Arguments, func(a frames.Argument) g.Node { return p.argumentField(tool, a) }),
			kit.Submit("small "+kit.When(index == 0, "primary"), h.Aria("describedby", id), noteClick, p.app.Busy(p.calls[tool.Name]), g.Text(action))),
		p.answerUnder(tool.Name),
	)
}

// callSubject tells a call that repeats the last from one with other arguments.
func callSubject(tool frames.Tool, fields map[string]string) app.Subject {
	return app.Named(fmt.Sprint(tool.Name, fields))
}

// submitTool makes one call of a double click, even if the first has been answered.
// The keyboard and scripts may repeat a call as soon as it has its answer. A tool that
// writes is not called by a click that came just as the page moved its button.
func (p *Playground) submitTool(tool frames.Tool, e dom.Event) {
	click := p.click
	p.click = dom.Event{}
	byPointer := click.X != 0 || click.Y != 0
	switch {
	case byPointer && p.app.Taps.Repeats(dom.Event{Millis: click.Millis}, callSubject(tool, e.Fields)):
	case byPointer && p.app.Taps.JustMoved(click):
		p.app.Notify(text.F("El botón de %s acaba de moverse. Revisa y toca otra vez.", "The button of %s just moved. Check it and tap again.", tool.Name))
	default:
		p.callTool(tool, e.Fields)
	}
}

// callTool sends a form's call. While a server is on offer, it accepts the offer
// and sends the call there.
func (p *Playground) callTool(tool frames.Tool, fields map[string]string) {
	connecting := p.app.AcceptOffer != nil
	if connecting {
		p.app.AcceptOffer()
	}
	v := p.visit
	for name, value := range fields {
		if value != "" {
			v.entered[formField{tool.Name, name}] = value
		}
	}
	v.calls[tool.Name] = callSubject(tool, fields)
	p.app.Track(v.calls[tool.Name], func() {
		if connecting {
			p.waitUntilLoaded(v)
		}
		p.showAnswer(v, tool.Name, v.conn.Client.Call("tools/call", frames.ToolParams(tool.Name, tool.Read(fields))))
	})
}

// fillsIn reports whether the page may choose an argument's value. It does so only for a
// required one, and for a tool that writes only in a demo. Elsewhere a stray click on
// Call must change nothing. While a server is on offer, the call would go there.
func (p *Playground) fillsIn(tool frames.Tool, a frames.Argument) bool {
	b := p.conn.Live.Board
	return a.Required && (tool.ReadOnly || b != nil && b.Demo && p.app.AcceptOffer == nil)
}

func (p *Playground) argumentField(tool frames.Tool, a frames.Argument) g.Node {
	field, filledIn := formField{tool.Name, a.Name}, p.fillsIn(tool, a)
	value, entered := p.entered[field]
	keep := dom.On("input", func(e dom.Event) { p.entered[field] = e.Value })
	if len(a.Choices) > 0 {
		return kit.Field(a.Name, kit.Verbatim(), h.Select(h.Name(a.Name), dom.Key(strconv.FormatBool(filledIn)), keep,
			g.If(!filledIn, h.Option(h.Value(""), g.Text("—"))),
			g.Map(a.Choices, func(choice string) g.Node {
				return h.Option(h.Value(choice), g.If(choice == value, h.Selected()), g.Text(choice))
			})))
	}
	switch {
	case entered || !filledIn:
	case a.Name == "folio" && p.suggested.folio != 0:
		value = strconv.Itoa(p.suggested.folio)
	case a.Name == "platillo":
		value = p.suggested.dish
	}
	listed := a.Name == "folio" || a.Name == "platillo" || a.Name == "estacion"
	return kit.Field(a.Name, kit.Verbatim(), h.Input(h.Name(a.Name), dom.Suggest(value), keep, h.AutoCapitalize("off"), h.SpellCheck("false"),
		g.If(listed, h.List("values-"+a.Name)),
		g.If(a.Type == "integer", h.InputMode("numeric")),
		g.If(a.Required, h.Aria("required", "true")),
		g.If(!a.Required, h.Placeholder(placeholder(a)))))
}

// placeholder stands in an optional field. That of a list shows how to write one.
func placeholder(a frames.Argument) string {
	if a.Type == "array" {
		return "[…]"
	}
	return "—"
}

// valueLists offer the kitchen's folios, dish ids and stations to the fields.
func (p *Playground) valueLists() g.Node {
	b := p.conn.Live.Board
	if b == nil || p.conn.Client.ShutOut {
		b = &wire.Board{}
	}
	option := func(value, label string) g.Node { return h.Option(h.Value(value), g.Text(label)) }
	return g.Group{
		h.DataList(h.ID("values-folio"), g.Map(first(b.Open, maxSuggestions), func(t wire.Ticket) g.Node {
			return option(strconv.Itoa(t.Folio), fmt.Sprintf("%s %s · %s", text.T("Mesa", "Table"), t.Table, t.State))
		})),
		h.DataList(h.ID("values-platillo"), g.Map(first(b.Menu, maxSuggestions), func(d wire.Dish) g.Node { return option(d.ID, d.Name) })),
		h.DataList(h.ID("values-estacion"), g.Map(first(b.Stations, maxSuggestions), func(s string) g.Node { return option(s, "") })),
	}
}
