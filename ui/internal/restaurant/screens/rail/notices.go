package rail

import (
	"cmp"
	"slices"
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/screens/widget"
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
				return h.Li(h.Class("kds-voided"), h.Strong(kit.T("Anulado ", "Void ")), kit.Typed(widget.PortionsOf(v.Line)),
					h.Small(g.Text(" "), widget.ReasonText(v.Reason)))
			}),
			g.Map(u.changes, func(c wire.Change) g.Node { return mark(describe(t, c)) }),
			g.Map(u.heldOrFired, func(l wire.Line) g.Node {
				if IsHeld(l) {
					return mark(text.T("En espera", "Held"), widget.PortionsOf(l), "")
				}
				return mark(text.T("Disparado", "Fired"), widget.PortionsOf(l), "")
			})),
		r.dismisser(t))
}

func mark(kind, what, before string) g.Node {
	return h.Li(h.Strong(g.Text(kind+" ")), kit.Typed(what), g.If(before != "", h.Small(kit.T(" antes: ", " was: "), kit.Typed(before))))
}

// describe puts a change into words.
func describe(t *wire.Ticket, c wire.Change) (kind, what, before string) {
	l := lineNumbered(t, c.Line)
	switch {
	case c.Kind == wire.TableChanged:
		return text.T("Pasó a", "Moved to"), restaurant.TableName(t.Table), restaurant.TableName(c.Before)
	case c.Kind == wire.LineAdded:
		return text.T("Nuevo", "Added"), widget.PortionsOf(l), ""
	case c.Kind != wire.AllergyChanged:
		return text.T("Cambió la nota", "Note changed"), l.Name, c.Before
	}
	allergy := l.Allergy
	if allergy == "" && wire.MentionsAllergy(l.Note) {
		allergy = l.Note
	}
	if allergy == "" {
		return text.T("Se quitó la alergia", "Allergy removed"), l.Name, c.Before
	}
	return text.T("Cambió la alergia", "Allergy changed"), l.Name + ": " + allergy, c.Before
}

// lineNumbered finds a voided line too, since its allergy stays on the ticket.
func lineNumbered(t *wire.Ticket, number int) wire.Line {
	if i := slices.IndexFunc(t.Lines, func(l wire.Line) bool { return l.Number == number }); i >= 0 {
		return t.Lines[i]
	}
	if i := slices.IndexFunc(t.Voided, func(v wire.VoidedLine) bool { return v.Number == number }); i >= 0 {
		return t.Voided[i].Line
	}
	return wire.Line{}
}

func (r *Rail) dismisser(t *wire.Ticket) g.Node {
	about, shown := restaurant.Named("marks on "+widget.FolioName(t.Folio)), strconv.Itoa(r.alerts[t.Folio])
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
		h.P(h.Strong(kit.Verbatim(), g.Text(restaurant.TableName(t.Table))), h.Small(g.Text(" #"+folio+" · "+kind))),
		h.Ul(kit.Verbatim(), g.Map(lines, func(l wire.Line) g.Node { return h.Li(g.Text(widget.PortionsOf(l))) })),
		h.P(h.Class("kds-reason"), widget.ReasonText(reason)),
		r.dismisser(t))
}
