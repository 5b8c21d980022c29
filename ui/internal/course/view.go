package course

import (
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/ui/internal/callview"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/forms"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/play"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

func say(p Phrase) g.Node { return g.Text(p.String()) }

// Page is the course's first or last page, while the address names it.
func (r *Runner) Page() g.Node {
	switch r.place {
	case r.course.Opening.ID:
		return r.course.Opening.View()
	case r.course.Closing.ID:
		return h.Section(h.ID("omissions"), h.Class("opening omissions"), r.course.Closing.View(),
			h.Div(h.Class("row"),
				h.A(h.Class("button primary"), h.Href("#"+play.ScreenID), kit.T("Probar por mi cuenta", "Try it myself")),
				kit.Button("", r.showContents, kit.T("Todas las lecciones", "All the lessons"))))
	}
	return nil
}

// Bar leads to the first page and to the list of lessons.
func (r *Runner) Bar() g.Node {
	first := r.course.Opening
	return g.Group{
		g.If(r.place != first.ID, r.link(first.ID, h.Class("button quiet small"), say(first.Title))),
		kit.Button("small", r.showContents, h.ID("course"), kit.Icon(kit.IconList),
			g.Text(text.F("Curso · %d lecciones", "Course · %d lessons", len(r.course.Lessons()))))}
}

// link leads to a lesson or a page of the course. A browser reports nothing for a link to
// where it already is, so that one is followed here.
func (r *Runner) link(id string, children ...g.Node) g.Node {
	fragment := playedPrefix + id
	if r.course.find(id) != nil {
		fragment = steppedPrefix + id
	}
	return h.A(h.Href("#"+fragment), g.Group(children), dom.Click(func() {
		r.app.CloseDialog()
		if r.app.Fragment() == fragment {
			r.navigate()
		}
	}))
}

func (r *Runner) showContents() { r.app.Dialog = r.contents }

func (r *Runner) contents() g.Node {
	entry := func(id, number string, title, question Phrase) g.Node {
		return h.Li(r.link(id, h.Data("lesson", id), g.If(id == r.place, h.Aria("current", "page")),
			h.Span(h.Class("lesson-n"), g.Text(number+" ")), h.Strong(say(title), g.Text(" ")), h.Span(say(question))))
	}
	var chapters g.Group
	last := r.course.Closing
	for i, c := range r.course.Chapters {
		chapters = append(chapters, h.Div(h.H3(h.Class("eyebrow"), say(c.Title)), h.Ol(
			g.Map(c.Lessons, func(l *Lesson) g.Node { return entry(l.ID, strconv.Itoa(r.course.number(l)), l.Title, l.Question) }),
			g.If(i == len(r.course.Chapters)-1, entry(last.ID, "·", last.Title, last.Question)))))
	}
	return kit.Dialog(text.T("Un curso breve de MCP", "A short course in MCP"), r.app.CloseDialog,
		h.P(h.Class("muted"), kit.T("Cada lección envía tramas reales a un servidor de muestra, un paso cada vez que lo pides.", "Each lesson sends real frames to a demo server, one step each time that you ask.")),
		h.Div(h.Class("course"), chapters),
		h.Div(h.Class("row end"), kit.Button("", r.app.CloseDialog, kit.T("Cerrar", "Close"))))
}

// Lesson is the panel of the lesson in view, or nil.
func (r *Runner) Lesson() g.Node {
	run := r.Run
	if run == nil {
		return nil
	}
	closeAndReturn := func() {
		r.Close()
		r.app.Platform.Focus("#course")
	}
	return h.Section(h.ID("lesson"), h.Class("panel lesson"), h.Aria("labelledby", "lesson-title"), g.If(run.Done, h.Data("done", run.ID)),
		h.Div(h.Class("panel-head"),
			h.Span(h.Class("lesson-n"), g.Text(strconv.Itoa(r.course.number(run.Lesson)))), h.H2(h.ID("lesson-title"), h.TabIndex("-1"), say(run.Title)),
			kit.Button("quiet small", closeAndReturn, h.ID("lesson-close"), h.Aria("label", text.T("Cerrar la lección", "Close the lesson")), kit.Icon(kit.IconClose))),
		run.body(r.playground.Effect),
		h.Div(h.Class("lesson-foot"), r.controls(run)))
}

// controls take the next step or, once the lesson is over, lead to the next lesson.
func (r *Runner) controls(run *Run) g.Node {
	if run.isOver() {
		next, title := r.course.Closing.ID, r.course.Closing.Title
		if all, n := r.course.Lessons(), r.course.number(run.Lesson); n < len(all) {
			next, title = all[n].ID, all[n].Title
		}
		return g.Group{
			kit.Button("quiet small", func() { r.start(run.Lesson, false) }, h.ID("lesson-again"), kit.Icon(kit.IconUndo), kit.T("Repetir", "Again")),
			kit.ManualLink(run.Manual),
			r.link(next, h.ID("lesson-next"), h.Class("button primary small"), kit.T("Sigue: ", "Next: "), say(title), kit.Icon(kit.IconChevron))}
	}
	step, rest, label := run.goOn, func() {
		run.hurried = true
		run.goOn()
	}, text.T("Siguiente paso", "Next step")
	if !run.started {
		label = text.T("Dar el primer paso", "Take the first step")
		step, rest = func() { r.startOnceLoaded(run.Lesson, false) }, func() { r.startOnceLoaded(run.Lesson, true) }
	}
	return g.Group{
		kit.Button("quiet small", rest, h.ID("lesson-all"), kit.Icon(kit.IconPlay), kit.T("Hasta el final", "Play to the end")),
		g.If(run.asked == nil, kit.Button("primary small", step, h.ID("lesson-step"), g.If(run.started && run.resume == nil, h.Aria("disabled", "true")),
			g.Text(label), kit.Icon(kit.IconChevron)))}
}

func (r *Run) body(effect func(*frames.Exchange) g.Node) g.Node {
	answer := func(responses []frames.Member) {
		r.answers = responses
		r.goOn()
	}
	return h.Div(h.Class("panel-body"), dom.Key(r.ID), g.Attr("data-scroll"),
		h.P(h.Class("lesson-lead"), h.Strong(say(r.Question), g.Text(" ")), say(r.Lead)),
		g.If(r.Switched, h.P(h.Class("callout info"), say(r.OnlyModern),
			g.Text(text.F(" Por eso el selector pasó a %s.", " So the switch moved to %s.", frames.Modern)))),
		h.Ol(h.Class("lesson-steps"), h.Aria("live", "polite"), g.Map(r.Steps, func(s Step) g.Node { return r.stepView(s, effect) })),
		g.Iff(r.asked != nil, func() g.Node { return forms.QuestionForm(r.asked.Answer.Questions, answer) }),
		g.If(r.Done, h.P(h.ID("lesson-end"), h.Class("lesson-moral"), h.TabIndex("-1"), say(r.Moral))),
		g.If(r.Problem != Phrase{}, h.P(h.ID("lesson-end"), h.Class("callout bad"), h.Role("alert"), h.TabIndex("-1"), say(r.Problem))),
		g.If(r.Departure != Phrase{}, h.P(h.Class("callout warn lesson-departure"), say(r.Departure))),
		h.P(h.Class("spec-link"), g.If(len(r.Steps) > 0, kit.T("Toca un paso para ver sus tramas. ", "Press a step to see its frames. ")),
			kit.T("En la especificación: ", "In the specification: "), h.A(h.Href(r.Spec.URL), h.Target("_blank"), h.Lang("en"), g.Text(r.Spec.Title))))
}

// stepView opens its exchange when it is pressed. It always quotes a refusal, a question, a
// challenge or a notification, which is what the lesson is about. It quotes any other answer
// while that is open, and then also says its effect, for screens that have no room for the other panels.
func (r *Run) stepView(s Step, effect func(*frames.Exchange) g.Node) g.Node {
	e, quote, open := s.Exchange, "", r.Visit.Selection.Current() == s.Exchange
	switch {
	case s.Heard.Method != "":
		quote = s.Heard.Method + " " + s.Heard.URI
	case e.IsPractice():
		quote = callview.ChallengeGist(e.Response)
	case open, e.Answer.Outcome == frames.Refused, e.Answer.Outcome == frames.InputRequired:
		quote = callview.Gist(e, 300)
	}
	return h.Li(h.Button(h.Type("button"), h.Class("lesson-step"), kit.Aria("pressed", open),
		dom.Click(func() {
			r.Visit.Selection.Pick(e)
			r.Platform.Reveal("#frames-title")
		}),
		h.Span(h.Class("exchange-n"), g.Text(strconv.Itoa(e.N))), h.Span(say(s.Caption)), callview.Badge(e), callview.ConsentCard(e),
		g.If(quote != "", h.Samp(kit.Verbatim(), g.Text(frames.Excerpt(quote, 400)))),
		g.Iff(open && e.Request.MayWrite() && !e.IsPractice(), func() g.Node { return effect(e) })))
}
