package rail

import (
	"cmp"
	"slices"
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/screens/widget"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// stopsDrawn bounds the cancellations on the page. The rest are counted, and take
// the place of those that are dismissed.
const stopsDrawn = 12

// changes lists, on its card, what has happened to a ticket since it was last dismissed.
func (r *Rail) changes(t *wire.Ticket) g.Node {
	u := r.marks.on(t, r.Station())
	if u.none() {
		return nil
	}
	return h.Div(h.Class("kds-changes"),
		h.Ul(
			g.Map(u.voided, func(v wire.VoidedLine) g.Node {
				return h.Li(h.Class("kds-voided"), h.Strong(kit.T("Anulado ", "Void ")), g.Text(widget.PortionsOf(v.Line)), h.Small(g.Text(" "+widget.ReasonName(v.Reason))))
			}),
			g.Map(u.changes, func(c wire.Change) g.Node {
				kind, what, before := describe(t, c)
				return h.Li(h.Strong(g.Text(kind+" ")), g.Text(what), g.If(before != "", h.Small(g.Text(text.T(" antes: ", " was: ")+before))))
			})),
		r.dismisser(t))
}

// describe puts a change into words.
func describe(t *wire.Ticket, c wire.Change) (kind, what, before string) {
	var l wire.Line
	if i := slices.IndexFunc(t.Lines, func(l wire.Line) bool { return l.Number == c.Line }); i >= 0 {
		l = t.Lines[i]
	}
	switch c.Kind {
	case wire.TableChanged:
		return text.T("Pasó a", "Moved to"), kit.TableName(t.Table), kit.TableName(c.Before)
	case wire.LineAdded:
		return text.T("Nuevo", "Added"), widget.PortionsOf(l), ""
	case wire.AllergyChanged:
		return text.T("Cambió la alergia", "Allergy changed"), l.Name, c.Before
	}
	return text.T("Cambió la nota", "Note changed"), l.Name, c.Before
}

func (r *Rail) dismisser(t *wire.Ticket) g.Node {
	about, shown := app.Named("marks on "+widget.FolioName(t.Folio)), strconv.Itoa(r.alerts[t.Folio])
	return h.Button(h.Type("button"), h.Class("kds-dismiss button"), r.app.Tap(about, shown, func() { r.Dismiss(t) }),
		kit.T("Entendido", "Got it"), widget.Unseen(" "+widget.FolioName(t.Folio)))
}

// stopsView holds, above the tickets and outside what scrolls, the work that must stop.
func (r *Rail) stopsView() g.Node {
	stopped := r.marks.stopped(r.Station())
	if len(stopped) == 0 {
		return nil
	}
	title := text.T("No preparar: ", "Do not cook: ") + widget.TicketCount(len(stopped))
	return h.Section(h.Class("kds-stops"), h.Aria("label", title),
		h.H3(kit.Icon(kit.IconBan), g.Text(title)),
		h.Div(h.Class("kds-stop-list"), g.Map(stopped[:min(len(stopped), stopsDrawn)], r.stop)))
}

func (r *Rail) stop(t *wire.Ticket) g.Node {
	u := r.marks.on(t, r.Station())
	kind, lines, reason := text.T("Anulado", "Void"), u.cancelled, t.Reason
	if t.State == wire.Cancelled {
		kind = text.T("Cancelada", "Cancelled")
	}
	for _, v := range u.voided {
		lines, reason = append(lines, v.Line), cmp.Or(reason, v.Reason)
	}
	folio := strconv.Itoa(t.Folio)
	return h.Div(h.Class("kds-stopped"), dom.Key(folio), h.Data("stopped", folio), h.Role("alert"),
		h.P(h.Strong(g.Text(kit.TableName(t.Table))), h.Small(g.Text(" #"+folio+" · "+kind))),
		h.Ul(g.Map(lines, func(l wire.Line) g.Node { return h.Li(g.Text(widget.PortionsOf(l))) })),
		h.P(h.Class("kds-reason"), g.Text(widget.ReasonName(reason))),
		r.dismisser(t))
}
