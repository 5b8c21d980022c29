package lab

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/ui/internal/callview"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/forms"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// stepsView says which server is being played. The visitor may start with either.
func (a *attempt) stepsView() g.Node {
	step := func(s side) g.Node {
		over := a.runs[s].isOver()
		return kit.Choice(a.playing == s, func() { a.turnTo(s) }, h.Data("side", s.id()), g.If(over, h.Disabled()),
			g.Text(s.String()), g.If(over, kit.T(" · jugado", " · played")))
	}
	return h.Div(h.Class("lab-steps"),
		h.Span(h.Class("muted"), kit.T("Eres el modelo, con", "You are the model, on")),
		kit.Segmented(text.T("Servidor", "Server"), step(wrapper), step(tizon)),
		kit.Button("small", a.showMe, h.ID("lab-show"), kit.Icon(kit.IconPlay), kit.T("Muéstrame", "Show me")),
		h.P(h.Class("lab-small"), g.Text(introductions[a.playing].String())))
}

func (a *attempt) playView() g.Node {
	r := a.runs[a.playing]
	if r == nil {
		return g.If(a.err == nil, h.P(h.Class("empty"), h.Role("status"), kit.T("Encendiendo los dos servidores…", "Starting the two servers…")))
	}
	return h.Div(h.Class("lab-play"), dom.Key(a.playing.id()),
		h.Section(h.Class("card lab-read"),
			h.H3(kit.T("Tus llamadas", "Your calls")),
			g.If(a.premise.en != "", h.P(h.Class("muted"), g.Text(a.premise.String()))),
			g.If(len(r.calls) == 0, h.P(h.Class("muted"), kit.T(
				"Ninguna todavía. Elige una herramienta y llámala: su respuesta es todo lo que sabrás de la cocina.",
				"None yet. Pick a tool and call it: its answer is all that you will know of the kitchen."))),
			a.callsView(r),
			// Names on the wire stay Spanish, which a model reads and this visitor may not.
			g.If(text.Language() == "en", h.P(h.Class("lab-small"), g.Text(
				"Names are Spanish: mesa is table, folio a ticket's number, platillo dish, cerrada closed. "+
					"A line goes recibida (received), preparando (cooking), lista (ready), entregada (delivered).")))),
		h.Section(h.Class("card lab-tools"),
			h.H3(g.Text(text.F("Tus %d herramientas", "Your %d tools", len(r.tools)))),
			g.If(r.instructions != "", h.P(h.Class("lab-instructions"), h.Strong(kit.T("Instrucciones del servidor. ", "The server's instructions. ")), g.Text(r.instructions))),
			h.Ul(g.Map(r.tools, a.toolView))),
		a.tellView(r),
		h.P(h.Class("lab-cover"), kit.T("El tablero está tapado: un modelo no lo ve.", "The board is covered: a model cannot see it.")))
}

// toolName is a tool's name, and the title that its server gives it, if any.
func (r *run) toolName(name string) g.Node {
	return g.Group{
		h.Code(h.Class("lab-name"), kit.Verbatim(), g.Text(name)), g.Text(" "),
		g.If(r.titles[name] != "", h.Span(h.Class("lab-tool-title"), g.Text(r.titles[name]+" "))),
	}
}

// toolView is a tool's name and description, or its form once it has been picked.
func (a *attempt) toolView(tool frames.Tool) g.Node {
	name := a.runs[a.playing].toolName(tool.Name)
	if tool.Name != a.picked {
		pick := func() {
			a.picked = tool.Name
			a.app.Platform.Focus(".lab-tools form :is(input, select, [type=submit])")
		}
		return h.Li(dom.Key(tool.Name), h.Button(h.Type("button"), h.Class("lab-tool"), h.Data("pick", tool.Name), dom.Click(pick),
			name, h.Span(g.Text(tool.Description))))
	}
	if a.typed[tool.Name] == nil {
		a.typed[tool.Name] = map[string]string{}
		maps.Copy(a.typed[tool.Name], a.drafts)
	}
	putBack := func() {
		a.picked = ""
		a.app.Platform.Focus("[data-pick=" + tool.Name + "]")
	}
	return h.Li(dom.Key(tool.Name+strconv.Itoa(a.refills)), h.Class("lab-picked"), h.P(name), forms.ToolForm{
		Tool: tool, ID: "lab-form", Typed: a.typed[tool.Name], Explained: true,
		Submit: func(fields map[string]string) { a.call(call{tool.Name, protocol.JSON(tool.Read(fields))}) },
		Button: g.Group{
			kit.Submit("small primary", kit.T("Llamar", "Call")),
			kit.Button("small quiet", putBack, h.Data("action", "back"), kit.T("Otra herramienta", "Another tool")),
		},
		Below: g.Group{
			g.If(slices.ContainsFunc(tool.Arguments, func(field frames.Argument) bool { return a.drafts[field.Name] != "" }),
				h.P(h.Class("lab-small"), kit.T("Va empezado como lo escribiría un modelo. Cambia lo que quieras.", "Filled in as a model might start it. Change anything."))),
			g.Iff(tool.Name == hatchTool && len(a.guesses) > 0, a.guessesView),
		},
	}.View())
}

// guessesView offers requests to put in the hatch's form. It sends none of them.
func (a *attempt) guessesView() g.Node {
	return h.Div(h.Class("lab-guesses"),
		h.P(h.Class("lab-small"), kit.T("Escribe la tuya, o empieza con una ruta que un modelo podría adivinar:", "Write your own, or start from a route that a model might guess:")),
		g.Map(a.guesses, func(route guess) g.Node {
			fill := func() {
				a.typed[hatchTool] = map[string]string{"method": route.method, "path": route.path, "body": route.body}
				a.refills++
				a.app.Platform.Focus(".lab-tools form [type=submit]")
			}
			return kit.Button("small", fill, h.Data("guess", route.path), h.Code(kit.Verbatim(), g.Text(route.method+" "+route.path)))
		}))
}

func (a *attempt) tellView(r *run) g.Node {
	submit := func(e dom.Event) {
		if reply, err := strconv.Atoi(e.Fields["reply"]); err == nil {
			a.tell(reply)
		}
	}
	var choices g.Group
	for i, reply := range a.replies {
		choices = append(choices, h.Label(h.Input(h.Type("radio"), h.Name("reply"), h.Value(strconv.Itoa(i)), h.Required()), g.Text(quoted(reply.says))))
	}
	next := text.T("Decirlo y destapar el tablero", "Say it, and uncover the board")
	if !a.runs[a.playing.other()].isOver() {
		next = text.T("Decirlo y pasar al otro servidor", "Say it, and try the other server")
	}
	return h.Form(h.Class("card lab-tell"), h.ID("lab-tell"), dom.On("submit", submit),
		h.FieldSet(h.Legend(h.H3(kit.T("Cuando acabes, ¿qué contestas?", "When you are done, what do you tell the cook?"))), choices),
		kit.Submit(kit.When(len(r.calls) > 0, "primary"), g.Text(next)))
}

// callsView is all that the model sent and read in a run.
func (a *attempt) callsView(r *run) g.Node {
	return h.Ol(h.Class("lab-calls"), g.Map(r.calls, func(e *frames.Exchange) g.Node {
		refused, framed := e.Answer.Outcome != frames.Succeeded, a.framed[e]
		toggle := func() {
			if a.framed[e] = nil; framed == nil {
				a.framed[e] = callview.New(e, callview.Notes{})
			}
		}
		return h.Li(kit.Class("lab-call", kit.When(refused, "refused")), h.Data("call", e.Tool),
			g.If(!r.isOver() && e == r.calls[len(r.calls)-1], g.Group{h.ID("lab-latest"), h.TabIndex("-1")}),
			h.P(h.Class("lab-sent"), r.toolName(e.Tool), h.Code(kit.Verbatim(), g.Text(frames.Excerpt(string(e.Arguments), 400)))),
			answerText(e.Answer.Text, refused || len(e.Answer.Text) <= shortAnswer),
			h.P(h.Class("lab-call-foot"),
				g.If(refused, h.Span(h.Class("badge bad"), kit.T("rechazada", "refused"))),
				h.Span(h.Class("muted"), g.Text(sizeOf(e.Answer.Text).String())),
				kit.Button("quiet small", toggle, kit.Aria("expanded", framed != nil), kit.T("Tramas", "Frames"))),
			g.Iff(framed != nil, func() g.Node { return h.Div(h.Class("lab-frames"), framed.Frames()) }))
	}))
}

// objectBreaks starts each object of a JSON list on a line of its own. That is only for
// the visitor's eyes: sizes are those of the text as it was sent.
var objectBreaks = strings.NewReplacer(`[{"`, "[\n{\"", `},{"`, "},\n{\"")

// shortAnswer is the most bytes of an answer that is always shown whole.
const shortAnswer = 600

// answerText scrolls unless it is shown whole. It can take the focus, so that the keyboard can scroll it.
func answerText(answer string, whole bool) g.Node {
	content := g.Group{g.Text(answer)}
	if strings.HasPrefix(answer, "{") || strings.HasPrefix(answer, "[") {
		content = nil
		for member := range strings.SplitAfterSeq(objectBreaks.Replace(answer), ",") {
			content = append(content, g.Text(member), h.Wbr()) // so that lines wrap between members
		}
	}
	return h.Pre(kit.Class("lab-answer", kit.When(whole, "whole")), h.TabIndex("0"), kit.Verbatim(), content)
}

func (s size) String() string {
	return grouped(s.bytes) + "\u00a0bytes · ≈" + grouped(s.tokens) + "\u00a0tokens"
}

// grouped writes a number with commas between its thousands, as Mexico does too.
func grouped(n int) string {
	digits := strconv.Itoa(n)
	for at := len(digits) - 3; at > 0; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	return digits
}
