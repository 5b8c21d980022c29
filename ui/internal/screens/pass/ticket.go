package pass

import (
	"fmt"
	"slices"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/screens/rail"
	"github.com/tizon-mcp/tizon/ui/internal/screens/widget"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

func (p *pass) ticket(c rail.Card) g.Node {
	return p.rail.Ticket(c,
		g.Map(c.Parts, func(part wire.Part) g.Node { return p.rail.Part(c.Ticket, part, p.partButton(c, part)) }),
		p.waitingFor(c),
		g.If(!p.app.ReadOnly(), h.Div(h.Class("kds-actions pass-actions"), p.deliverButton(c), p.fireButton(c))))
}

// partButton delivers a ready part alone, when the big button would deliver more,
// and brings a delivered one back.
func (p *pass) partButton(c rail.Card, part wire.Part) g.Node {
	if p.app.ReadOnly() {
		return nil
	}
	if part.State == wire.Delivered {
		return p.rail.RecallButton(c.Folio, part.Station, part.State)
	}
	others := slices.ContainsFunc(c.Lines, func(l wire.Line) bool { return l.Station != part.Station && rail.IsReady(l) })
	if part.State != wire.Ready || !others {
		return nil
	}
	about := app.Part(c.Folio, part.Station)
	return h.Button(h.Type("button"), h.Class("pass-part button"), p.app.Tap(about, part.State, func() { p.app.Advance(about, wire.Ready) }),
		kit.T("Entregar", "Deliver"), widget.Unseen(" "+widget.FolioName(c.Folio)+" · "+p.app.Live.Board.StationName(part.Station)))
}

// waitingFor names the stations that are still cooking, and the portions that each owes.
func (p *pass) waitingFor(c rail.Card) g.Node {
	var stations []string
	for _, part := range c.Parts {
		if owed := rail.Portions(rail.LinesAt(c.Ticket, part.Station, rail.IsCooking)); owed > 0 {
			stations = append(stations, fmt.Sprintf("%s\u00a0(%d)", p.app.Live.Board.StationName(part.Station), owed))
		}
	}
	return g.If(stations != nil, h.P(h.Class("pass-waiting"), kit.T("Falta ", "Waiting for "), h.Strong(g.Text(strings.Join(stations, ", ")))))
}

// deliverButton says how much of the ticket it delivers, when that is not all that was fired.
func (p *pass) deliverButton(c rail.Card) g.Node {
	lines := rail.LinesAt(c.Ticket, "", rail.IsReady)
	if len(lines) == 0 {
		return nil
	}
	name, ready := text.T("Entregar", "Deliver"), rail.Portions(lines)
	if owed := rail.Portions(rail.LinesAt(c.Ticket, "", rail.IsCooking)); owed > 0 {
		name = text.F("Entregar %d de %d", "Deliver %d of %d", ready, ready+owed)
	}
	return h.Button(h.Type("button"), h.Class("pass-deliver kds-bump"), h.Data("state", wire.Ready),
		p.app.Tap(app.Ticket(c.Folio), name+fmt.Sprint(ready), func() { p.deliverReady(c.Ticket) }), g.Text(name), widget.Unseen(" "+widget.FolioName(c.Folio)))
}

// deliverReady delivers the lines that were shown as ready. Each request names that
// state, so the kitchen refuses it rather than deliver food that is being cooked.
func (p *pass) deliverReady(t *wire.Ticket) {
	if t.State == wire.Ready {
		p.app.Advance(app.Ticket(t.Folio), wire.Ready)
		return
	}
	for _, part := range t.Parts {
		if part.State == wire.Ready {
			p.app.Advance(app.Part(t.Folio, part.Station), wire.Ready)
			continue
		}
		for _, l := range rail.LinesAt(t, part.Station, rail.IsReady) {
			p.app.MoveLine(t.Folio, l, wire.Delivered)
		}
	}
}

func (p *pass) fireButton(c rail.Card) g.Node {
	held, about := rail.Portions(rail.LinesAt(c.Ticket, "", rail.IsHeld)), app.Ticket(c.Folio)
	return g.If(held > 0, h.Button(h.Type("button"), h.Class("pass-fire kds-bump"), h.Data("state", wire.Held),
		p.app.Tap(about, fmt.Sprint("fire ", held), func() { p.app.Advance(about, wire.Held) }),
		kit.Icon(kit.IconFlame), g.Text(text.F("Disparar %d", "Fire %d", held)), widget.Unseen(" "+widget.FolioName(c.Folio))))
}
