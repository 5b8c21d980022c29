package display

import (
	"slices"
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/screens/rail"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/screens/widget"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

func (d *display) ticket(c rail.Card) g.Node {
	station := d.station()
	if station == "" && len(d.app.Live.Board.Stations) > 1 {
		return d.rail.Ticket(c, g.Map(c.Parts, func(p wire.Part) g.Node { return d.rail.Part(c.Ticket, p, nil, nil) }), d.actions(c))
	}
	return d.rail.Ticket(c, d.rail.Lines(c.Ticket, station), g.If(station != "", d.otherStations(c)), d.actions(c))
}

// otherStations tells a cook whom the table is also waiting for, and who is done.
func (d *display) otherStations(c rail.Card) g.Node {
	var others g.Group
	for _, p := range c.Parts {
		name := d.app.Live.Board.StationName(p.Station)
		switch {
		case p.Station == d.station(), p.State == wire.Delivered, p.State == wire.Held:
		case p.State == wire.Ready:
			others = append(others, g.Text(" "), h.Strong(kit.Typed(name), kit.T(" lista", " ready")))
		default:
			others = append(others, g.Text(" "), kit.Typed(name))
		}
	}
	return g.If(others != nil, h.P(h.Class("kds-others"), kit.T("Con", "With"), others))
}

// actions move the station's own part. A station does not deliver: the pass does.
func (d *display) actions(c rail.Card) g.Node {
	if d.app.ReadOnly() { // with no button to tell it, the state is spelt out
		return h.Div(h.Class("kds-actions"), h.Span(h.Class("badge"), h.Data("state", c.Shown), g.Text(restaurant.StateName(c.Shown))))
	}
	station, name := d.station(), widget.FolioName(c.Folio)
	var steps []restaurant.Step
	if station == "" || c.Shown != wire.Ready {
		steps = restaurant.NextSteps(c.Ticket, station, c.Shown)
	}
	return h.Div(h.Class("kds-actions"),
		g.Map(steps, func(s restaurant.Step) g.Node {
			return h.Button(h.Type("button"), h.Class("kds-bump"), h.Data("state", s.From), d.app.TapToAdvance(s),
				g.Text(verb(s, len(steps) > 1)), widget.Unseen(" "+name))
		}),
		d.rail.RecallButton(c.Ticket, station, c.Shown),
		h.Button(h.Type("button"), h.Class("kds-cancel button quiet"), widget.Labelled(text.T("Cancelar ", "Cancel ")+name),
			d.app.Tap(restaurant.Part(c.Folio, station), "cancel", func() { d.rail.Dialog = &cancelDialog{display: d, ticket: *c.Ticket} }), kit.Icon(kit.IconTrash)))
}

// verb names a big button. Beside another it counts its portions, and alone it says so
// when it would finish several stations' work.
func verb(s restaurant.Step, besideAnother bool) string {
	several := slices.ContainsFunc(s.Lines, func(l wire.Line) bool { return l.Station != s.Lines[0].Station })
	switch {
	case besideAnother:
		return restaurant.BumpName(s.From) + " " + strconv.Itoa(rail.Portions(s.Lines))
	case s.From == wire.Preparing && several:
		return text.T("Terminar todo", "Finish all")
	}
	return restaurant.BumpName(s.From)
}
