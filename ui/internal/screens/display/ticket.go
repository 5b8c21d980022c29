package display

import (
	"slices"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/screens/rail"
	"github.com/tizon-mcp/tizon/ui/internal/screens/widget"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

func (d *display) ticket(c rail.Card) g.Node {
	station := d.station()
	if station == "" && len(d.app.Live.Board.Stations) > 1 {
		return d.rail.Ticket(c, g.Map(c.Parts, func(p wire.Part) g.Node { return d.rail.Part(c.Ticket, p) }), d.actions(c))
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
			others = append(others, g.Text(" "), h.Strong(g.Text(name+text.T(" lista", " ready"))))
		default:
			others = append(others, g.Text(" "), h.Span(g.Text(name)))
		}
	}
	return g.If(others != nil, h.P(h.Class("kds-others"), kit.T("Con", "With"), others))
}

// actions move the station's own part. A station does not deliver: the pass does.
func (d *display) actions(c rail.Card) g.Node {
	if d.app.ReadOnly() { // with no button to tell it, the state is spelt out
		return h.Div(h.Class("kds-actions"), h.Span(h.Class("badge"), h.Data("state", c.Shown), g.Text(kit.StateName(c.Shown))))
	}
	station, name := d.station(), widget.FolioName(c.Folio)
	about := app.Part(c.Folio, station)
	return h.Div(h.Class("kds-actions"), h.Data("state", c.Shown),
		g.If(station == "" || c.Shown != wire.Ready, h.Button(h.Type("button"), h.Class("kds-bump"),
			d.app.Tap(about, c.Shown, func() { d.app.Advance(about, c.Shown) }), g.Text(d.verb(c)), widget.Unseen(" "+name))),
		d.rail.RecallButton(c.Folio, station, c.Shown),
		h.Button(h.Type("button"), h.Class("kds-cancel button quiet"), widget.Labelled(text.T("Cancelar ", "Cancel ")+name),
			d.app.Tap(about, "cancel", func() { d.rail.Dialog = &cancelDialog{display: d, ticket: *c.Ticket} }), kit.Icon(kit.IconTrash)))
}

// verb names the big button. It says so when it would finish several stations' work.
func (d *display) verb(c rail.Card) string {
	cooking := rail.LinesAt(c.Ticket, d.station(), rail.IsCooking)
	several := slices.ContainsFunc(cooking, func(l wire.Line) bool { return l.Station != cooking[0].Station })
	if c.Shown == wire.Preparing && several {
		return text.T("Terminar todo", "Finish all")
	}
	return kit.BumpName(c.Shown)
}
