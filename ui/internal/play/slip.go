package play

import (
	"fmt"
	"strings"
	"time"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// What a card lists before it says "and N more". Allergies are never cut.
const (
	maxCardParts = 4
	maxPartLines = 4
)

// ticketCard is a ticket on the compact board: a row for each station's part.
func (p *Playground) ticketCard(b *wire.Board, t wire.Ticket, now time.Time) g.Node {
	effect, late := p.effect(), t.LateAt(now)
	action := kit.BumpName(t.StateOrHeld())
	return h.Div(h.Class("slip"), ticketHooks(t.Folio, t.State), changed(effect.Folio == t.Folio),
		h.P(h.Class("slip-head"), h.Strong(g.Textf("#%d", t.Folio)), h.Span(h.Class("slip-table"), g.Text(" "+kit.TableName(t.Table)+" ")),
			h.Span(kit.Class("slip-age", kit.When(late, "late")), g.Textf("%d min", t.WaitedAt(now)), g.If(late, kit.T(" · retrasada", " · late")))),
		h.Div(h.Class("slip-parts"),
			g.If(len(t.Allergies) > 0, h.P(h.Class("slip-allergy"), kit.Icon(kit.IconAlert), g.Text(" "+allergyWarning(t.Allergies)))),
			g.Map(first(t.Parts, maxCardParts), func(part wire.Part) g.Node { return partRow(b, t, part, now) }),
			g.If(len(t.Parts) > maxCardParts, h.P(h.Class("muted"), andMore(len(t.Parts)-maxCardParts)))),
		g.If(effect.Folio == t.Folio, p.transition(effect)),
		g.If(!p.conn.ReadOnly(), h.Button(h.Type("button"), h.Class("button small"), h.Data("action", "bump"), h.Aria("label", fmt.Sprintf("%s #%d", action, t.Folio)),
			p.app.Tap(app.Ticket(t.Folio), action, func() {
				p.selection, p.pinned = nil, false
				p.app.Advance(app.Ticket(t.Folio), t.StateOrHeld())
			}), g.Text(action))))
}

// allergyWarning starts with the word "allergy", unless the waiter wrote it already.
func allergyWarning(allergies []string) string {
	all := strings.Join(allergies, "; ")
	if strings.HasPrefix(wire.Fold(all), "alergia") {
		return all
	}
	return text.T("Alergia: ", "Allergy: ") + all
}

// partRow spells out a part's state and lateness only where the ticket's do not tell them.
func partRow(b *wire.Board, t wire.Ticket, part wire.Part, now time.Time) g.Node {
	label := b.StationName(part.Station)
	if part.State != t.State && part.State != wire.Held {
		label += " · " + strings.ToLower(kit.StateName(part.State))
	}
	late := part.LateAt(now) && !t.LateAt(now)
	var lines g.Group
	for _, l := range t.Lines {
		if l.Station == part.Station {
			lines = append(lines, slipLine(l))
		}
	}
	return h.Div(h.Class("slip-part"), h.Data("part", part.Station), h.Data("state", part.State),
		h.Span(h.Class("badge"), g.Text(label)),
		h.Ul(h.Class("slip-lines"), g.Group(first(lines, maxPartLines)),
			g.If(len(lines) > maxPartLines, h.Li(andMore(len(lines)-maxPartLines))),
			g.If(late, h.Li(h.Class("slip-age late"), kit.T("retrasada", "late")))))
}

func slipLine(l wire.Line) g.Node {
	held := l.State == wire.Held
	return h.Li(g.If(held, h.Class("held")), h.B(g.Textf("%d\u00a0", l.Quantity)), g.Text(l.Name),
		g.If(l.Note != "" && !wire.MentionsAllergy(l.Note), h.Em(g.Text(" ("+l.Note+")"))),
		g.If(held, kit.T(" · en espera", " · held")))
}

func andMore(n int) g.Node { return g.Text(text.F("y %d más", "and %d more", n)) }
