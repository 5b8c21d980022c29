package forms

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/apphost"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/logview"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// Tools are the forms of one connection's tools.
type Tools struct {
	// List is nil until the server has listed them.
	List []frames.Tool
	// Relist asks for the list again. CallOffered makes a call on the server that the
	// page's address offers, after accepting the offer.
	Relist      func()
	CallOffered func(frames.Tool, map[string]string)
	// ShowApp opens the MCP App at a URI, for a call that has been answered. It blocks.
	ShowApp func(uri string, call *frames.Exchange)

	*common
	noForms bool // the visitor is playing a client that cannot show a server's form
	err     error
	calls   map[string]app.Named // the latest from each tool's form
	click   dom.Event            // on the button of the form that is being submitted
}

// Take makes forms of the answer to tools/list.
func (t *Tools) Take(answer frames.Answer) {
	const maxTools = 100
	if answer.Outcome != frames.Succeeded {
		t.err = fmt.Errorf("tools/list: %s", protocol.Clip(answer.Text, 600))
		return
	}
	t.List, t.err = frames.ReadTools(answer.Result), nil
	if len(t.List) == 0 {
		t.List, t.err = []frames.Tool{}, errors.New(text.T("El servidor no ofrece herramientas.", "The server offers no tools."))
	} else if len(t.List) > maxTools || answer.More {
		t.List = kit.First(t.List, maxTools)
		t.err = errors.New(text.F("Se muestran las primeras %d herramientas.", "The first %d tools are shown.", len(t.List)))
	}
	if invalid := frames.InvalidTools(answer.Result); len(invalid) > 0 {
		t.err = errors.Join(t.err, errors.New(text.F(
			"Estas herramientas usan mal x-mcp-header, y el protocolo manda omitirlas: %s.",
			"These tools misuse x-mcp-header, so the protocol says to leave them out: %s.", frames.Excerpt(strings.Join(invalid, ", "), 600))))
	}
}

func (t *Tools) view(hints Hints) g.Node {
	// While a server is on offer, a call would go there.
	hints.FillWrites = hints.FillWrites && t.app.AcceptOffer == nil
	views := make(g.Group, len(t.List))
	for i, tool := range t.List {
		if tool.ReadOnly || !t.conn.ReadOnly() {
			views[i] = t.form(i, tool, hints)
		}
	}
	return g.Group{
		g.If(t.err != nil, h.Div(h.Class("stack"), kit.Problem(t.err),
			kit.Button("small", t.Relist, kit.T("Volver a pedir la lista", "Ask for the list again")))),
		g.If(t.List == nil && t.err == nil, h.P(h.Class("empty"), kit.T("Esperando a tools/list…", "Waiting for tools/list…"))),
		views, hints.DataLists(),
	}
}

func (t *Tools) form(index int, tool frames.Tool, hints Hints) g.Node {
	id, action := "tool-"+strconv.Itoa(index), text.T("Llamar", "Call")
	if t.app.AcceptOffer != nil {
		action = text.T("Conectar y llamar", "Connect and call")
	}
	note := func(e dom.Event) { t.click = e }
	noteClick := dom.On("click", note)
	if !tool.ReadOnly {
		noteClick = dom.Tap("call "+tool.Name, note)
	}
	return ToolForm{
		Tool: tool, ID: id, Typed: t.typedIn(tool.Name), Hints: hints,
		Submit: func(fields map[string]string) { t.submit(tool, fields) },
		Button: g.Group{kit.Submit("small "+kit.When(index == 0, "primary"), h.Aria("describedby", id), noteClick, t.app.Busy(t.calls[tool.Name]), g.Text(action)),
			t.appButton(tool.App)},
		Below: t.answerUnder(tool.Name),
	}.View()
}

// callSubject tells a call that repeats the last from one with other arguments.
func callSubject(tool frames.Tool, fields map[string]string) app.Named {
	return app.Named(fmt.Sprint(tool.Name, fields))
}

// submit makes one call of a double click, even if the first has been answered.
// The keyboard and scripts may repeat a call as soon as it has its answer. A tool that
// writes is not called by a click that came just as the page moved its button.
func (t *Tools) submit(tool frames.Tool, fields map[string]string) {
	click := t.click
	t.click = dom.Event{}
	byPointer := click.X != 0 || click.Y != 0
	switch {
	case byPointer && t.conn.Taps.Repeats(dom.Event{Millis: click.Millis}, callSubject(tool, fields)):
	case byPointer && t.conn.Taps.JustMoved(click):
		t.app.Notify(text.F("El botón de %s acaba de moverse. Revisa y toca otra vez.", "The button of %s just moved. Check it and tap again.", tool.Name))
	case t.app.AcceptOffer != nil:
		t.CallOffered(tool, fields)
	default:
		t.Call(tool, fields, func() {})
	}
}

// Call calls a tool in the background, as its form does. It first runs prepare, which may block.
func (t *Tools) Call(tool frames.Tool, fields map[string]string, prepare func()) {
	for name, value := range fields {
		if value != "" {
			t.typedIn(tool.Name)[name] = value
		}
	}
	t.calls[tool.Name] = callSubject(tool, fields)
	t.app.Track(t.calls[tool.Name], func() {
		prepare()
		var capabilities []frames.Member
		if !t.noForms {
			capabilities = append(capabilities, frames.Elicitation)
		}
		t.answered(tool.Name, t.conn.Client.Call("tools/call", frames.ToolParams(tool.Name, tool.Read(fields)), capabilities...))
	})
}

// answered shows a tool's answer. If that is a question, it opens the server's form, as a host does.
func (t *Tools) answered(form string, e *frames.Exchange) {
	t.showAnswer(form, e)
	if len(e.Answer.Questions) > 0 && !t.conn.Client.Closed() {
		t.ask(e)
	}
}

// ask opens the form of an input_required result. Dismissing it sends nothing: the server is not waiting.
func (t *Tools) ask(e *frames.Exchange) {
	respond := func(responses []frames.Member) {
		t.app.CloseDialog()
		t.app.Go(func() { t.answered(e.Name, t.conn.Client.Retry(e, responses...)) })
	}
	t.app.Dialog = func() g.Node {
		return kit.Dialog(text.T("El servidor te pregunta", "The server asks you"), t.app.CloseDialog,
			h.P(h.Class("muted"), kit.T("Un anfitrión le muestra este formulario a la persona, no al modelo.", "A host shows this form to the person, not to the model.")),
			QuestionForm(e.Answer.Questions, respond))
	}
}

// AnswerButton opens the form of an exchange that asked a question. It is nil for any other.
func (t *Tools) AnswerButton(e *frames.Exchange) g.Node {
	return g.If(len(e.Answer.Questions) > 0 && e.CanResend() && e.Client == "" && !e.Imported,
		logview.Action("answer", func() { t.ask(e) }, kit.IconEdit, text.T("Contestar", "Answer"), text.T("Abre el formulario del servidor", "Open the server's form")))
}

func (t *Tools) formsSwitch() g.Node {
	return h.Label(h.Class("tools-switch"),
		h.Input(h.Type("checkbox"), h.ID("shows-forms"), g.If(!t.noForms, h.Checked()), dom.On("change", func(dom.Event) { t.noForms = !t.noForms })),
		h.Span(kit.T("Este cliente muestra los formularios del servidor (elicitation)", "This client shows the server's forms (elicitation)")))
}

// appButton calls the tool that names an MCP App, and opens that App. The page can run only
// the App that it was built with, so someone else's server has no such button.
func (t *Tools) appButton(uri string) g.Node {
	at := slices.IndexFunc(t.List, func(tool frames.Tool) bool { return tool.App == uri && tool.ReadOnly })
	if uri == "" || at < 0 || !t.conn.Client.Server.HasRoutes() {
		return nil
	}
	tool := t.List[at]
	open := func() {
		t.app.Track(app.Named("App"), func() {
			call := t.conn.Client.Call("tools/call", frames.ToolParams(tool.Name, tool.Read(t.typedIn(tool.Name))), apphost.Capability)
			t.selection.Show(call)
			t.ShowApp(uri, call)
		})
	}
	return kit.Button("small", open, h.Data("action", "app"), t.app.Busy(app.Named("App")), kit.T("Abrir la App", "Open the App"))
}
