package pass

import (
	"fmt"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/screens/rail"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/screens/widget"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

func (p *pass) ticket(c rail.Card) g.Node {
	return p.rail.Ticket(c,
		g.Map(c.Parts, func(part wire.Part) g.Node {
			return p.rail.Part(c.Ticket, part, p.partButton(c, part.Station), p.lastDelivery(c, part.Station))
		}),
		p.waitingFor(c),
		g.If(!p.app.ReadOnly(), h.Div(h.Class("kds-actions pass-actions"), p.deliverButton(c), p.fireButton(c))))
}

// partButton delivers what is ready at one station, when the big button would deliver more.
func (p *pass) partButton(c rail.Card, station string) g.Node {
	step := restaurant.StepOf(c.Ticket, station, wire.Ready)
	if p.app.ReadOnly() || step.IsEmpty() || len(step.Lines) == len(c.LinesIn("", wire.Ready)) {
		return nil
	}
	return h.Button(h.Type("button"), h.Class("pass-part button"), p.app.TapToAdvance(step),
		kit.T("Entregar", "Deliver"), widget.Unseen(" "+widget.FolioName(c.Folio)+" · "+p.app.Live.Board.StationName(station)))
}

// lastDelivery names what last went out from a station, beside the arrow that brings it back.
func (p *pass) lastDelivery(c rail.Card, station string) g.Node {
	step := restaurant.LastStepOf(c.Ticket, station, wire.Delivered)
	if p.app.ReadOnly() || step.IsEmpty() {
		return nil
	}
	return h.Div(h.Class("pass-gone"), h.P(kit.T("Salió: ", "Went out: "), kit.Typed(rail.Dishes(step.Lines))),
		p.rail.RecallButton(c.Ticket, station, wire.Delivered))
}

// waitingFor names the stations that are still cooking, and the portions that each owes.
func (p *pass) waitingFor(c rail.Card) g.Node {
	var stations []string
	for _, part := range c.Parts {
		if owed := rail.Portions(rail.LinesAt(c.Ticket, part.Station, rail.IsCooking)); owed > 0 {
			stations = append(stations, fmt.Sprintf("%s\u00a0(%d)", p.app.Live.Board.StationName(part.Station), owed))
		}
	}
	return g.If(stations != nil, h.P(h.Class("pass-waiting"), kit.T("Falta ", "Waiting for "), h.Strong(kit.Verbatim(), g.Text(strings.Join(stations, ", ")))))
}

// deliverButton says how much of the ticket it delivers, when that is not all that was fired.
func (p *pass) deliverButton(c rail.Card) g.Node {
	step := restaurant.StepOf(c.Ticket, "", wire.Ready)
	if step.IsEmpty() {
		return nil
	}
	name, ready := text.T("Entregar", "Deliver"), rail.Portions(step.Lines)
	if owed := rail.Portions(rail.LinesAt(c.Ticket, "", rail.IsCooking)); owed > 0 {
		name = text.F("Entregar %d de %d", "Deliver %d of %d", ready, ready+owed)
	}
	return h.Button(h.Type("button"), h.Class("pass-deliver kds-bump"), h.Data("state", wire.Ready),
		p.app.TapToAdvance(step), g.Text(name), widget.Unseen(" "+widget.FolioName(c.Folio)))
}

// fireButton fires all that is held. A tap on one held line fires that line alone.
func (p *pass) fireButton(c rail.Card) g.Node {
	step := restaurant.StepOf(c.Ticket, "", wire.Held)
	return g.If(!step.IsEmpty(), h.Button(h.Type("button"), h.Class("pass-fire kds-bump"), h.Data("state", wire.Held), p.app.TapToAdvance(step),
		kit.Icon(kit.IconFlame), g.Text(text.F("Disparar %d", "Fire %d", rail.Portions(step.Lines))), widget.Unseen(" "+widget.FolioName(c.Folio))))
}
