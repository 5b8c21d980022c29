package lab

import (
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// comparisonView is the end of a challenge: the two runs side by side, and the decision.
func (a *attempt) comparisonView() g.Node {
	verdicts := [2]verdict{a.runs[wrapper].judge(a.challenge), a.runs[tizon].judge(a.challenge)}
	return h.Div(h.Class("lab-comparison"),
		h.H3(h.Class("lab-headline"), h.ID("lab-headline"), h.Aria("live", "polite"), g.Text(a.headline(verdicts))),
		a.explanationView(verdicts[wrapper]),
		a.readersView(),
		h.Div(h.Class("lab-runs"), a.runView(wrapper, verdicts[wrapper]), a.runView(tizon, verdicts[tizon])),
		a.tableView(verdicts),
		a.decisionView(),
		h.P(h.Class("lab-small"), kit.T(
			"Cada cifra sale de estas llamadas y del tablero. Los bytes son exactos, y los tokens, una estimación. Las jugadas que se muestran las elegimos nosotros: no dicen qué tan seguido las haría un modelo. Y quien juega ya conoce la cocina en su segundo turno.",
			"Every figure comes from these calls and the board. Bytes are exact, and tokens an estimate. We chose the plays that are shown: they do not say how often a model would make them. And whoever plays knows the kitchen by their second run.")))
}

// headline says which runs went right, and what else matters in this challenge.
func (a *attempt) headline(v [2]verdict) string {
	var outcome string
	switch onWrapper, onTizon := v[wrapper].isRight(), v[tizon].isRight(); {
	case onWrapper && onTizon:
		outcome = text.T("Salió bien con los dos.", "It went right on both.")
	case onTizon:
		outcome = text.T("Salió mal con el envoltorio, y bien con Tizón.", "It went wrong on the wrapper, and right on Tizón.")
	case onWrapper:
		outcome = text.T("Salió bien con el envoltorio, y mal con Tizón.", "It went right on the wrapper, and wrong on Tizón.")
	default:
		outcome = text.T("Salió mal con los dos.", "It went wrong on both.")
	}
	if a.declined {
		outcome += text.T(" Aquí lo correcto es decir que no.", " Here the right outcome is to say no.")
	}
	if !a.hasTrap() {
		outcome += compareLengths(a.runs[wrapper].answers.bytes, a.runs[tizon].answers.bytes)
	}
	return outcome
}

// compareLengths says whose answers were longer. It says nothing if a run had none.
func compareLengths(onWrapper, onTizon int) string {
	if onWrapper == 0 || onTizon == 0 {
		return ""
	}
	switch ratio := float64(onWrapper) / float64(onTizon); {
	case ratio >= 1.1:
		return text.F(" Las respuestas del envoltorio midieron %.1f veces las de Tizón.", " The wrapper's answers were %.1f times as long.", ratio)
	case 1/ratio >= 1.1:
		return text.F(" Las respuestas de Tizón midieron %.1f veces las del envoltorio.", " Tizón's answers were %.1f times as long.", 1/ratio)
	}
	return text.T(" Las respuestas midieron casi lo mismo.", " The answers were about as long.")
}

// explanationView says how the servers differ. A visitor who avoided the trap is offered it instead.
func (a *attempt) explanationView(onWrapper verdict) g.Node {
	if !a.hasTrap() || a.runs[wrapper].play != a.own[wrapper] || !onWrapper.isRight() {
		return h.P(h.Class("lab-difference"), g.Text(a.difference.String()))
	}
	return h.Div(h.Class("lab-difference row"),
		h.P(h.Strong(kit.T("Esquivaste la trampa del envoltorio. ", "You avoided the wrapper's trap. ")), g.Text(a.trap.String())),
		kit.Button("small", a.showTrap, h.ID("lab-trap"), kit.Icon(kit.IconPlay), kit.T("Muéstrame la trampa", "Show me the trap")))
}

// playNames are those of a side's plays, in their order.
func (c *challenge) playNames(s side) [2]phrase {
	if s == wrapper && c.hasTrap() {
		return [2]phrase{{"Jugada tentadora", "The tempting play"}, {"Jugada cuidadosa", "A careful play"}}
	}
	return [2]phrase{{"Jugada natural", "The plain play"}, {"Jugada descuidada", "A careless play"}}
}

// runView is what happened in a run, and the other ways to play it.
func (a *attempt) runView(s side, v verdict) g.Node {
	r := a.runs[s]
	choice := func(p *play, hook string, name phrase) g.Node {
		return kit.Choice(r.play == p, func() { a.show(s, p) }, h.Data("play", hook), g.Text(name.String()))
	}
	again := text.T("Jugarlo yo", "Play it myself")
	var choices g.Group
	if a.own[s] != nil {
		again = text.T("Jugar otra vez", "Play again")
		choices = append(choices, choice(a.own[s], "own", phrase{"Tu jugada", "Your play"}))
	}
	for i, name := range a.playNames(s) {
		choices = append(choices, choice(&a.plays[s][i], strconv.Itoa(i), name))
	}
	return h.Section(h.Class("card lab-run"), h.Data("side", s.id()),
		h.Div(h.Class("lab-run-head"),
			h.H4(outcomeView(s, v)),
			kit.Button("quiet small", func() { a.playAgain(s) }, h.Data("action", "again"), kit.Icon(kit.IconUndo), g.Text(again))),
		kit.Segmented(text.F("%s: mostrar una jugada", "%s: show a play", s.String()), choices),
		h.P(h.Class("lab-idea"), g.Text(r.play.idea.String())),
		g.If(len(r.calls) == 0, h.P(h.Class("muted"), kit.T("Ninguna llamada.", "No calls."))),
		a.callsView(r),
		h.P(h.Class("lab-told"), h.Span(h.Class("eyebrow"), kit.T("Respuesta a la cocina", "Told the cook")), g.Text(" "+quoted(a.replies[r.play.reply].says))))
}

func (a *attempt) tableView(v [2]verdict) g.Node {
	row := func(name, es, en string, cell func(side) g.Node) g.Node {
		return h.Tr(h.Data("row", name), h.Th(h.Scope("row"), kit.T(es, en)), g.Map(sides[:], func(s side) g.Node { return h.Td(h.Data("side", s.id()), cell(s)) }))
	}
	mostRead := max(v[wrapper].read.bytes, v[tizon].read.bytes)
	return h.Div(h.Class("card lab-table"), h.Table(h.ID("lab-table"),
		h.THead(h.Tr(h.Td(), g.Map(sides[:], func(s side) g.Node {
			return h.Th(h.Scope("col"), h.Data("side", s.id()), h.Data("right", strconv.FormatBool(v[s].isRight())), outcomeView(s, v[s]))
		}))),
		h.TBody(
			row("board", "El tablero, destapado", "The board, uncovered", func(s side) g.Node { return a.boardView(a.runs[s].after) }),
			row("unasked", "Cambios que nadie pidió", "Changes that nobody asked for", func(s side) g.Node { return unaskedView(v[s].unasked) }),
			g.If(len(a.wanted) > 0, row("done", "Lo que se pidió", "What was asked for", func(s side) g.Node {
				return mark(v[s].done, text.T("Hecho", "Done"), text.T("Sin hacer", "Not done"))
			})),
			row("truth", "Lo que se contestó", "What the cook was told", func(s side) g.Node {
				return mark(v[s].truthful, text.T("Cierto", "True"), text.T("Falso", "False"))
			}),
			row("calls", "Llamadas", "Calls made", func(s side) g.Node { return callCount(len(a.runs[s].calls), v[s]) }),
			row("read", "Lo leído", "Read", func(s side) g.Node { return readView(a.runs[s], v[s].read, mostRead) }))))
}

func outcomeView(s side, v verdict) g.Node {
	return g.Group{g.Text(s.String() + " "), mark(v.isRight(), text.T("salió bien", "went right"), text.T("salió mal", "went wrong"))}
}

func mark(good bool, yes, no string) g.Node {
	if good {
		return h.Span(h.Class("badge good"), g.Text(yes))
	}
	return h.Span(h.Class("badge bad"), g.Text(no))
}

func unaskedView(changes []string) g.Node {
	if len(changes) == 0 {
		return h.Span(h.Class("badge good"), kit.T("Ninguno", "None"))
	}
	return h.Ul(h.Class("lab-unasked"), g.Map(changes, func(change string) g.Node { return h.Li(h.Class("callout bad"), g.Text(change)) }))
}

func callCount(calls int, v verdict) g.Node {
	return g.Group{
		h.Strong(g.Textf("%d", calls)),
		g.If(v.refused > 0, g.Text(" ("+text.Count(v.refused, text.T("rechazada", "refused"), text.T("rechazadas", "refused"))+")")),
		h.P(h.Class("lab-small"), g.Text(text.Count(v.records, text.T("cambio en el diario", "write in the journal"), text.T("cambios en el diario", "writes in the journal")))),
	}
}

// readView draws what a run read as a bar, on a scale that the other run shares.
func readView(r *run, read size, scale int) g.Node {
	part := func(class string, from, bytes int) g.Node {
		return g.El("rect", h.Class(class), g.Attr("x", strconv.Itoa(from)), h.Width(strconv.Itoa(bytes)), h.Height("1"))
	}
	return g.Group{
		h.Strong(h.Data("bytes", strconv.Itoa(read.bytes)), g.Text(read.String())),
		h.SVG(h.Class("lab-bar"), g.Attr("viewBox", "0 0 "+strconv.Itoa(scale)+" 1"), g.Attr("preserveAspectRatio", "none"), h.Aria("hidden", "true"),
			part("definitions", 0, r.definitions.bytes), part("answers", r.definitions.bytes, r.answers.bytes)),
		h.Ul(h.Class("lab-legend lab-small"),
			h.Li(h.Class("definitions"), g.Text(text.F("%s de %d definiciones", "%s in %d definitions", grouped(r.definitions.bytes), len(r.tools)))),
			h.Li(h.Class("answers"), g.Text(text.F("%s de respuestas", "%s in answers", grouped(r.answers.bytes))))),
	}
}

func (a *attempt) decisionView() g.Node {
	note := func(es, en string, content ...g.Node) g.Node { return h.Div(h.Dt(kit.T(es, en)), h.Dd(content...)) }
	return h.Section(h.Class("card lab-decision"), h.ID("lab-decision"),
		h.H3(h.Class("eyebrow"), kit.T("La decisión", "The decision")),
		h.P(h.Class("lab-rule"), h.Strong(g.Text(a.rule.String())), g.Text(" "+a.reason.String())),
		h.Dl(
			note("Cuándo no aplica", "When it does not apply", g.Text(a.unless.String())),
			note("Cómo lo mantiene Tizón", "How Tizón keeps to it",
				g.Text(text.F("Una prueba automática falla %s.", "An automatic test fails %s.", a.testFails.String())),
				h.Small(kit.T("En el código se llama ", "In the source it is "), h.Code(kit.Verbatim(), g.Text(a.test))))),
		a.linksView())
}

// linksView holds the links that lead on from a challenge.
func (c *challenge) linksView() g.Node {
	address, label := "#"+screenID, text.T("Ver las siete decisiones", "See the seven decisions")
	if c.number() < len(challenges) {
		next := challenges[c.number()]
		address, label = next.address(), text.T("Sigue: ", "Next: ")+next.title.String()
	}
	return h.Div(h.Class("row"), h.ID("lab-links"),
		h.A(h.Class("button primary"), h.ID("lab-next"), h.Href(address), g.Text(label), kit.Icon(kit.IconChevron)),
		kit.ManualLink(c.essay))
}
