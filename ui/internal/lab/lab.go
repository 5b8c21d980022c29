// Package lab is the screen on which a visitor plays the model. In each of seven challenges
// a cook asks for something. The visitor makes real calls on the wrapper and on Tizón, each
// over a fresh kitchen in the tab, and then sees the two runs side by side.
//
// challenges.go holds the challenges and all their words, run.go plays and judges one run,
// and attempt.go holds the two runs of a challenge. The other files draw them.
package lab

import (
	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

const (
	screenID  = "reto"
	iconFlask = "M9 3h6M10 3v6l-5.5 10a1.3 1.3 0 0 0 1.2 2h12.6a1.3 1.3 0 0 0 1.2-2L14 9V3M7.3 14.5h9.4"
)

type lab struct {
	app      *app.App
	attempts map[*challenge]*attempt // kept until the page is closed
	current  *attempt                // nil on the list of challenges
	unknown  bool                    // the address names a challenge that does not exist
}

// New returns the lab's screen. #reto lists the challenges, and #reto=ID opens one.
func New(a *app.App) app.Screen { return newLab(a).screen() }

func newLab(a *app.App) *lab {
	l := &lab{app: a, attempts: map[*challenge]*attempt{}}
	a.LanguageChanged.Listen(func() {
		if l.current != nil {
			l.current.followLanguage() // the others follow when they are entered
		}
	})
	return l
}

func (l *lab) screen() app.Screen {
	return app.Screen{
		ID: screenID, Prefix: screenID + "=", Icon: iconFlask, Enter: l.enter, View: l.view,
		Title: func() string { return text.T("Laboratorio", "Lab") },
	}
}

func (l *lab) enter(id string, arriving bool) {
	c := find(id)
	l.current, l.unknown = nil, c == nil && id != ""
	if c != nil {
		if l.attempts[c] == nil {
			l.attempts[c] = newAttempt(l.app, c)
		}
		l.current = l.attempts[c]
		l.current.followLanguage()
		l.current.open()
	}
	if !arriving {
		l.app.Platform.ScrollToTop("#main")
		l.app.Platform.Focus("#lab-title")
	}
}

func (l *lab) view() g.Node {
	if l.current == nil {
		return l.listView()
	}
	return l.current.view()
}

func title(words string) g.Node { return h.H2(h.ID("lab-title"), h.TabIndex("-1"), g.Text(words)) }

func (l *lab) listView() g.Node {
	server := func(s side) g.Node {
		return h.Div(h.Data("side", s.id()), h.Dt(g.Text(s.String())), h.Dd(g.Text(introductions[s].String())))
	}
	return h.Div(h.Class("screen lab lab-list"), h.ID("lab"), dom.Key("list"),
		g.If(l.unknown, h.P(h.Class("callout warn"), h.Role("alert"), kit.T("No existe ese reto. Estos son los siete.", "There is no such challenge. These are the seven."))),
		h.Header(h.Class("lab-head"),
			h.P(h.Class("eyebrow"), kit.T("El laboratorio · siete retos de un minuto", "The lab · seven challenges, a minute each")),
			title(text.T("Ahora tú eres el modelo", "Now you are the model")),
			h.P(h.Class("lab-lead"), kit.T(
				"Alguien de la cocina te pide algo. Solo ves lo que vería un modelo: descripciones y respuestas. Lo resuelves con llamadas reales en dos servidores MCP, y luego se destapa el tablero.",
				"A cook asks you for something. You see only what a model would: descriptions and answers. You handle it with real calls on two MCP servers, and then the board is uncovered."))),
		h.Dl(h.Class("lab-servers"), server(wrapper), server(tizon)),
		h.Ol(h.Class("lab-challenges"), g.Map(challenges, l.entry)),
		h.P(h.Class("lab-small"), kit.T(
			"Todo corre en esta pestaña, sobre cocinas inventadas. No hay ningún modelo: las llamadas las haces tú.",
			"Everything runs in this tab, on invented kitchens. There is no model: you make the calls.")))
}

// entry shows the cook's request until the challenge has been played, and then the decision.
func (l *lab) entry(c *challenge) g.Node {
	played, line := l.app.Platform.Load(c.playedKey()) != "", quoted(c.request)
	if played {
		line = c.rule.String() + " " + c.reason.String()
	}
	return h.Li(h.A(h.Href(c.address()), h.Data("challenge", c.id), g.If(played, h.Data("played", "")),
		h.Span(h.Class("lab-number"), g.Textf("%d", c.number())),
		h.Strong(g.Text(c.title.String()+" "), g.If(played, h.Span(h.Class("badge good"), kit.T("jugado", "played")))),
		h.Span(h.Class("lab-line"), g.Text(line)),
		kit.Icon(kit.IconChevron)))
}

func quoted(p phrase) string { return text.F("«%s»", "“%s”", p.String()) }

func (a *attempt) view() g.Node {
	stage, content := a.playing.id(), a.playView
	if a.isOver() {
		stage, content = "compare", a.comparisonView
	}
	return h.Div(h.Class("screen lab"), h.ID("lab"), dom.Key(a.id), h.Data("challenge", a.id), h.Data("stage", stage), g.If(a.isBusy(), h.Data("busy", "")),
		h.Header(h.Class("lab-head"),
			h.P(h.Class("eyebrow"), h.A(h.Href("#"+screenID), kit.T("El laboratorio", "The lab")),
				g.Text(text.F(" · reto %d de %d", " · challenge %d of %d", a.number(), len(challenges)))),
			title(a.title.String())),
		h.Div(h.Class("lab-stage"), h.ID("lab-stage"), h.TabIndex("-1"),
			h.P(h.Class("lab-request"), h.Span(h.Class("eyebrow"), kit.T("Dicen en la cocina", "The cook says")), g.Text(" "+quoted(a.request))),
			g.If(a.setting != phrase{}, h.P(h.ID("lab-setting"), g.Text(a.setting.String()))),
			g.Iff(!a.isOver(), a.stepsView)),
		g.Iff(a.err != nil, func() g.Node {
			return h.Div(h.Class("row"), h.ID("lab-problem"), kit.Problem(a.err), kit.Button("", a.startOver, kit.T("Empezar otra vez", "Start again")))
		}),
		content())
}

func (a *attempt) startOver() {
	a.do(func() error {
		a.runs, a.readers = [2]*run{}, nil
		a.turnTo(wrapper)
		return nil
	})
	a.open()
}
