package board

import (
	"slices"
	"strings"
	"time"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/prose"
	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// What a card lists before it says "and N more". It never cuts allergies, nor the lines
// that one of its buttons moves.
const (
	maxCardParts = 4
	maxPartLines = 4
)

// card is a ticket on the compact board: a row for each station's part.
func (b drawing) card(t wire.Ticket) g.Node {
	effect, now, steps := b.effect, b.now, restaurant.NextSteps(&t, "", t.StateOrHeld())
	moves := func(l wire.Line) bool {
		return slices.ContainsFunc(steps, func(s restaurant.Step) bool { return s.From == l.State })
	}
	parts, unlisted := abridged(t.Parts, maxCardParts, func(part wire.Part) bool { return slices.ContainsFunc(linesOf(t, part), moves) })
	return h.Div(h.Class("slip"), ticketHooks(t.Folio, t.State), changed(effect.Folio == t.Folio),
		h.P(h.Class("slip-head"), h.Strong(g.Textf("#%d", t.Folio)), h.Span(h.Class("slip-table"), kit.Verbatim(), g.Text(" "+restaurant.TableName(t.Table)+" ")), slipAge(t, now)),
		h.Div(h.Class("slip-parts"),
			g.If(len(t.Allergies) > 0, h.P(h.Class("slip-allergy"), kit.Verbatim(), kit.Icon(kit.IconAlert), g.Text(" "+allergyWarning(t.Allergies)))),
			g.Map(parts, func(part wire.Part) g.Node { return partRow(b.Board, t, part, now, moves) }),
			g.If(unlisted > 0, h.P(h.Class("muted"), andMore(unlisted)))),
		g.If(effect.Folio == t.Folio, transition(b.Board, effect)),
		g.Iff(b.stepButton != nil, func() g.Node {
			return h.Div(h.Class("slip-steps"), g.Map(steps, func(s restaurant.Step) g.Node { return b.stepButton(t.Folio, s) }))
		}))
}

func slipAge(t wire.Ticket, now time.Time) g.Node {
	if t.IsAheadAt(now) {
		return h.Span(h.Class("slip-age late"), kit.T("hora errónea: viene de un reloj adelantado", "wrong time: from a clock that is ahead"))
	}
	late := t.LateAt(now)
	return h.Span(kit.Class("slip-age", kit.When(late, "late")), g.Textf("%d min", t.WaitedAt(now)), g.If(late, kit.T(" · retrasada", " · late")))
}

// abridged returns the first items up to a limit and every later one that is needed, and
// counts the rest.
func abridged[T any](items []T, limit int, needed func(T) bool) (listed []T, unlisted int) {
	for i, item := range items {
		if i < limit || needed(item) {
			listed = append(listed, item)
		}
	}
	return listed, len(items) - len(listed)
}

func linesOf(t wire.Ticket, part wire.Part) []wire.Line {
	return slices.DeleteFunc(slices.Clone(t.Lines), func(l wire.Line) bool { return l.Station != part.Station })
}

// allergyWarning starts with the word "allergy", unless the waiter wrote it already.
func allergyWarning(allergies []string) string {
	all := strings.Join(allergies, "; ")
	if strings.HasPrefix(prose.Fold(all), "alergia") {
		return all
	}
	return text.T("Alergia: ", "Allergy: ") + all
}

// partRow spells out a part's state and lateness only where the ticket's do not tell them.
func partRow(b *wire.Board, t wire.Ticket, part wire.Part, now time.Time, moves func(wire.Line) bool) g.Node {
	label := b.StationName(part.Station)
	if part.State != t.State && part.State != wire.Held {
		label += " · " + strings.ToLower(restaurant.StateName(part.State))
	}
	late := part.LateAt(now) && !t.LateAt(now)
	lines, unlisted := abridged(linesOf(t, part), maxPartLines, moves)
	return h.Div(h.Class("slip-part"), h.Data("part", part.Station), h.Data("state", part.State),
		h.Span(h.Class("badge"), g.Text(label)),
		h.Ul(h.Class("slip-lines"), g.Map(lines, func(l wire.Line) g.Node { return slipLine(l, part) }),
			g.If(unlisted > 0, h.Li(andMore(unlisted))),
			g.If(late, h.Li(h.Class("slip-age late"), kit.T("retrasada", "late")))))
}

// slipLine gives a line's state if it is held, or differs from its part's.
func slipLine(l wire.Line, part wire.Part) g.Node {
	held := l.State == wire.Held
	return h.Li(g.If(held, h.Class("held")), kit.Verbatim(), h.B(g.Textf("%d\u00a0", l.Quantity)), g.Text(l.Name),
		g.If(l.Note != "" && !wire.MentionsAllergy(l.Note), h.Em(g.Text(" ("+l.Note+")"))),
		g.If(held || l.State != part.State, g.Text(" · "+strings.ToLower(restaurant.StateName(l.State)))))
}

func andMore(n int) g.Node { return g.Text(text.F("y %d más", "and %d more", n)) }
