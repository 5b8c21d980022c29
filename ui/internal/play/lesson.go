package play

import (
	"errors"
	"strconv"
	"time"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// stepPause lets the eye follow each step on the board.
const stepPause = 450 * time.Millisecond

// phrase is a sentence in Spanish and in English, chosen when it is shown.
type phrase struct{ es, en string }

func (p phrase) node() g.Node { return kit.T(p.es, p.en) }

type lesson struct {
	id           string
	title, moral phrase
	run          func(*lessonRun)
}

// lessonRun is a lesson under way. After a step goes wrong, the rest do nothing.
type lessonRun struct {
	*lesson
	conn    *app.Connection
	running func() bool
	show    func(*frames.Exchange)
	steps   []lessonStep
	sizes   []lessonSize
	err     error
	done    bool
}

type lessonStep struct {
	caption  phrase
	exchange *frames.Exchange
}

type lessonSize struct {
	label phrase
	bytes int
}

// send runs a step. The caption is shown only if the server did what it says.
func (r *lessonRun) send(request frames.Request, want frames.Outcome, caption phrase) *frames.Exchange {
	if len(r.steps) > 0 && r.err == nil {
		r.conn.Client.Sleep(stepPause)
	}
	if r.err != nil || !r.running() {
		return &frames.Exchange{}
	}
	e := r.conn.Client.Send(request)
	r.show(e)
	if e.Answer.Outcome == want {
		r.steps = append(r.steps, lessonStep{caption, e})
	} else {
		r.err = errors.New(text.T("La lección se detuvo: el servidor contestó otra cosa. ", "The lesson stopped: the server answered otherwise. ") + excerpt(e.Answer.Text, 300))
	}
	return e
}

func (r *lessonRun) frame(method string, params frames.Object) frames.Request {
	return frames.Modern.Call(r.conn.Client.NextID(), method, params)
}

func (r *lessonRun) tool(name string, arguments ...frames.Member) frames.Request {
	return r.frame("tools/call", frames.ToolParams(name, arguments))
}

// runLesson uses the tab's demo unless the kitchen in view is a demo too.
func (p *Playground) runLesson(l *lesson) {
	if b := p.conn.Live.Board; !p.conn.Client.Server.InTab() && (b == nil || !b.Demo) {
		p.useTab()
		p.app.Notify(text.T(
			"Las lecciones corren en la cocina de muestra de esta pestaña, para no tocar una real.",
			"Lessons run on this tab's demo, so as not to touch a real kitchen."))
	}
	r := &lessonRun{lesson: l, conn: p.conn}
	p.lesson = r
	p.app.Platform.Reveal("#lesson")
	p.begin("lesson", func(v *visit, running func() bool) error {
		r.running = running
		r.show = func(e *frames.Exchange) { p.open(v, e, false) }
		v.conn.Live.Refresh()
		if v.conn.Live.Board == nil {
			r.err = errors.New(text.T("La cocina no responde.", "The kitchen does not answer."))
			return nil
		}
		if v.tools == nil {
			v.takeTools(v.conn.Client.Call("tools/list", nil).Answer)
		}
		l.run(r)
		r.done = r.err == nil && running()
		return nil
	})
}

func (p *Playground) lessonsBar() g.Node {
	buttons := make(g.Group, len(lessons))
	for i, l := range lessons {
		buttons[i] = h.Li(h.Button(h.Type("button"), h.Data("lesson", l.id), g.If(p.lesson != nil && p.lesson.lesson == l, h.Aria("current", "true")),
			dom.Click(func() { p.runLesson(l) }), h.Span(h.Class("lesson-n"), g.Text(strconv.Itoa(i+1))), l.title.node()))
	}
	return h.Div(h.Class("play-intro"),
		h.Div(h.H2(kit.T("MCP, trama por trama", "MCP, frame by frame")),
			h.P(kit.T("Haz de modelo: llama a una herramienta y mira qué pasa.", "Play the model: call a tool and see what happens."))),
		h.Div(h.Class("lessons"), h.P(h.ID("lessons-title"), h.Class("eyebrow"), kit.T("Lecciones de un clic", "One-click lessons")),
			h.Ol(h.Aria("labelledby", "lessons-title"), buttons)))
}

func (p *Playground) lessonCard() g.Node {
	r := p.lesson
	if r == nil {
		return nil
	}
	closeLesson := func() {
		p.lesson = nil
		if p.running("lesson") {
			p.job = nil
		}
	}
	return h.Div(h.ID("lesson"), h.Class("lesson"), h.Aria("live", "polite"), g.If(r.done, h.Data("done", r.id)),
		h.Div(h.Class("lesson-head"), h.H3(r.title.node()),
			kit.Button("quiet small", closeLesson, h.Aria("label", text.T("Cerrar la lección", "Close the lesson")), kit.Icon(kit.IconClose))),
		h.Ol(g.Map(r.steps, func(s lessonStep) g.Node {
			return h.Li(h.Button(h.Type("button"), h.Class("lesson-step"), kit.Aria("pressed", p.isOpen(s.exchange)),
				dom.Click(func() { p.pinned = true; p.open(p.visit, s.exchange, false) }),
				h.Span(h.Class("exchange-n"), g.Text(strconv.Itoa(s.exchange.N))), h.Span(s.caption.node(), g.If(p.isOpen(s.exchange) && s.exchange.Answer.Text != "", h.Samp(g.Text(excerpt(s.exchange.Answer.Text, 300))))),
				outcomeBadge(s.exchange)))
		})),
		g.If(r.done, g.Group{sizeBars(r.sizes), h.P(h.Class("lesson-moral"), r.moral.node())}),
		kit.Problem(r.err))
}

func sizeBars(sizes []lessonSize) g.Node {
	largest := 1
	for _, s := range sizes {
		largest = max(largest, s.bytes)
	}
	return g.Map(sizes, func(s lessonSize) g.Node {
		return h.Label(h.Class("lesson-size"), h.Strong(s.label.node()),
			h.Progress(h.Max(strconv.Itoa(largest)), h.Value(strconv.Itoa(s.bytes))), size(s.bytes))
	})
}
