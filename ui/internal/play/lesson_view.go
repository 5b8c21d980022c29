package play

import (
	"errors"
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/ui/internal/course"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/gloss"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/opening"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

func say(p course.Phrase) g.Node { return g.Text(p.String()) }

// coursePage is what is read above the panels: the opening, or the course's last page.
func (p *Playground) coursePage() g.Node {
	switch p.page {
	case openingID:
		return opening.View()
	case omissionsID:
		return p.omissions()
	}
	return nil
}

func (p *Playground) courseBar() g.Node {
	return h.Div(h.Class("play-intro"),
		h.H2(kit.T("Haz de modelo", "Play the model")),
		h.P(kit.T("Llama al servidor y mira qué pasa.", "Call the server and see what happens.")),
		g.If(p.page != openingID, p.lessonLink(openingID, h.Class("button quiet small"), kit.T("¿Qué es MCP?", "What is MCP?"))),
		kit.Button("small", func() { p.dialog = p.courseDialog }, h.ID("course"), kit.Icon(kit.IconList),
			g.Text(text.F("Curso · %d lecciones", "Course · %d lessons", len(course.Lessons())))))
}

// lessonLink leads to a lesson or a page of the course. A browser reports nothing
// for a link to where it already is, so that one is followed here.
func (p *Playground) lessonLink(id string, children ...g.Node) g.Node {
	return h.A(h.Href("#"+lessonPrefix+id), g.Group(children), dom.Click(func() {
		p.closeDialog()
		if p.app.Fragment() == lessonPrefix+id {
			p.Navigate()
		}
	}))
}

func (p *Playground) courseDialog() g.Node {
	entry := func(id, number string, title, question course.Phrase) g.Node {
		return h.Li(p.lessonLink(id, h.Data("lesson", id), g.If(id == p.page, h.Aria("current", "page")),
			h.Span(h.Class("lesson-n"), g.Text(number+" ")), h.Strong(say(title), g.Text(" ")), h.Span(say(question))))
	}
	var chapters g.Group
	for i, c := range course.Chapters {
		chapters = append(chapters, h.Div(h.H3(h.Class("eyebrow"), say(c.Title)), h.Ol(
			g.Map(c.Lessons, func(l *course.Lesson) g.Node { return entry(l.ID, strconv.Itoa(l.Number()), l.Title, l.Question) }),
			g.If(i == len(course.Chapters)-1, entry(omissionsID, "·", course.OmissionsTitle, course.OmissionsQuestion)))))
	}
	return kit.Dialog(text.T("Un curso breve de MCP", "A short course in MCP"), p.closeDialog,
		h.P(h.Class("muted"), kit.T("Cada lección envía tramas reales a una cocina de muestra.", "Each lesson sends real frames to a demo kitchen.")),
		h.Div(h.Class("course"), chapters),
		h.Div(h.Class("row end"), kit.Button("", p.closeDialog, kit.T("Cerrar", "Close"))))
}

func (p *Playground) lessonPanel() g.Node {
	r := p.lesson
	if r == nil {
		return nil
	}
	closeAndReturn := func() {
		p.closeLesson()
		p.app.Platform.Focus("#course")
	}
	return h.Section(h.ID("lesson"), h.Class("panel lesson"), h.Aria("labelledby", "lesson-title"), g.If(r.Done, h.Data("done", r.ID)),
		h.Div(h.Class("panel-head"),
			h.Span(h.Class("lesson-n"), g.Text(strconv.Itoa(r.Number()))), h.H2(h.ID("lesson-title"), h.TabIndex("-1"), say(r.Title)),
			kit.Button("quiet small", closeAndReturn, h.Aria("label", text.T("Cerrar la lección", "Close the lesson")), kit.Icon(kit.IconClose))),
		h.Div(h.Class("panel-body"), dom.Key(r.ID), g.Attr("data-scroll"),
			h.P(h.Class("lesson-lead"), h.Strong(say(r.Question), g.Text(" ")), say(r.Lead)),
			g.If(r.Switched, h.P(h.Class("callout info"), say(r.OnlyModern),
				g.Text(text.F(" Por eso el selector pasó a %s.", " So the switch moved to %s.", frames.Modern)))),
			h.Ol(h.Aria("live", "polite"), g.Map(r.Steps, p.lessonStep)),
			g.If(r.Done, g.Group{sizeBars(r.Sizes), h.P(h.Class("lesson-moral"), say(r.Moral))}),
			g.If(r.Problem != course.Phrase{}, kit.Problem(errors.New(r.Problem.String()))),
			g.If(r.Departure != course.Phrase{}, h.P(h.Class("callout warn lesson-departure"), say(r.Departure))),
			specLink(r.Spec)),
		p.lessonFoot(r.Lesson))
}

// lessonStep opens its exchange when it is pressed. It always quotes a refusal, a question,
// a challenge or a notification, which is what the lesson is about, and another answer while it is open.
func (p *Playground) lessonStep(s course.Step) g.Node {
	e, quote := s.Exchange, ""
	switch {
	case s.Heard.Method != "":
		quote = s.Heard.Method + " " + s.Heard.URI
	case e.IsPractice():
		quote = challengeGist(e.Response)
	case p.isOpen(e), e.Answer.Outcome == frames.Refused, e.Answer.Outcome == frames.InputRequired:
		quote = gistOf(e)
	}
	return h.Li(h.Button(h.Type("button"), h.Class("lesson-step"), kit.Aria("pressed", p.isOpen(e)),
		dom.Click(func() {
			p.pick(e)
			p.app.Platform.Reveal("#frames-title")
		}),
		h.Span(h.Class("exchange-n"), g.Text(strconv.Itoa(e.N))), h.Span(say(s.Caption)), outcomeBadge(e), consentCard(e),
		g.If(quote != "", g.Group{h.Samp(kit.Verbatim(), g.Text(excerpt(quote, 300))), glossed(excerpt(gloss.Answer(quote), 300))})))
}

func (p *Playground) lessonFoot(l *course.Lesson) g.Node {
	next, title := omissionsID, course.OmissionsTitle
	if all := course.Lessons(); l.Number() < len(all) {
		next, title = all[l.Number()].ID, all[l.Number()].Title
	}
	return h.Div(h.Class("lesson-foot"),
		kit.Button("quiet small", func() { p.runLesson(l) }, h.ID("lesson-again"), kit.Icon(kit.IconUndo), kit.T("Repetir", "Again")),
		p.lessonLink(next, h.ID("lesson-next"), h.Class("button primary small"), kit.T("Sigue: ", "Next: "), say(title), kit.Icon(kit.IconChevron)))
}

func specLink(l course.Link) g.Node {
	return h.P(h.Class("spec-link"), kit.T("Toca un paso para ver sus tramas. En la especificación: ", "Press a step to see its frames. In the specification: "),
		h.A(h.Href(l.URL), h.Target("_blank"), h.Lang("en"), g.Text(l.Title)))
}

func sizeBars(sizes []course.Size) g.Node {
	largest := 1
	for _, s := range sizes {
		largest = max(largest, s.Bytes)
	}
	return g.Map(sizes, func(s course.Size) g.Node {
		return h.Label(h.Class("lesson-size"), h.Strong(say(s.Label)), size(s.Bytes),
			h.Progress(h.Max(strconv.Itoa(largest)), h.Value(strconv.Itoa(s.Bytes))))
	})
}

func (p *Playground) omissions() g.Node {
	return h.Section(h.ID("omissions"), h.Class("opening omissions"),
		h.Div(h.Class("opening-welcome"), h.H2(say(course.OmissionsTitle)), h.P(say(course.OmissionsLead))),
		h.Dl(g.Map(course.Omissions, func(o course.Omission) g.Node {
			return h.Div(h.Dt(h.A(h.Href(o.Spec.URL), h.Target("_blank"), h.Lang("en"), g.Text(o.Spec.Title))),
				h.Dd(h.Class("muted"), say(o.What)), h.Dd(say(o.Why)))
		})),
		h.Div(h.Class("row"),
			h.A(h.Class("button primary"), h.Href("#"+screenID), kit.T("Probar por mi cuenta", "Try it myself")),
			kit.Button("", func() { p.dialog = p.courseDialog }, kit.T("Todas las lecciones", "All the lessons"))))
}
