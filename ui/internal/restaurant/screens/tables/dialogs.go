package tables

import (
	"fmt"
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

func (s *screen) closeDialog() { s.dialog = nil }

// opener is a button that opens a dialog.
func (s *screen) opener(class string, open func() dialog, children ...g.Node) g.Node {
	return h.Button(h.Type("button"), kit.Class(class, "button"), s.app.Once(class, func() { s.dialog = open() }), g.Group(children))
}

// closer closes the dialog. The second tap of a double tap then does nothing behind it.
func (s *screen) closer() g.Node {
	return s.opener("tables-close", func() dialog { return nil }, kit.T("Cerrar", "Close"))
}

// finish ends a dialog's write. If the dialog was closed meanwhile, an error that it
// would have shown becomes a notice.
func (s *screen) finish(d dialog, err error, done string) {
	switch {
	case err == nil:
		if s.dialog == d {
			s.closeDialog()
		}
		s.app.Notify(done)
	case s.dialog != d:
		s.app.Fail(err)
	}
}

// lead is a dialog's first sentence. It takes the focus, since a field would raise the keyboard.
func lead(sentence ...g.Node) g.Node {
	return h.P(h.Class("tables-lead muted"), h.TabIndex("-1"), h.AutoFocus(), g.Group(sentence))
}

// namedDialog is a dialog whose title holds a dish or a table, and so is kept from a translator.
func (s *screen) namedDialog(title string, children ...g.Node) g.Node {
	return kit.Dialog(title, s.closeDialog, kit.Verbatim(), h.Div(h.Class("tables-dialog-body"), g.Attr("translate", "yes"), g.Group(children)))
}

// ticketChoice is a row of a list in which the waiter ticks a party's tickets.
func (s *screen) ticketChoice(t wire.Ticket, ticked bool, toggle func(), aside g.Node, details ...g.Node) g.Node {
	return h.Li(dom.Key(strconv.Itoa(t.Folio)), h.Data("ticket", strconv.Itoa(t.Folio)),
		h.Label(h.Input(h.Type("checkbox"), g.If(ticked, h.Checked()), dom.On("change", func(dom.Event) { toggle() })),
			h.Span(h.Class("tables-when"), h.Strong(g.Text(s.app.Clock(t.Created))), g.Text(" · "+widget.FolioName(t.Folio))),
			aside),
		g.Group(details))
}

// A lineRef names the line that a dialog is about. The dialog looks the line up each
// time it is drawn, because others may change it meanwhile.
type lineRef struct {
	*screen
	folio, number int
	name          string
}

// find returns the line's ticket, and the line unless it was voided whole.
func (r lineRef) find() (t wire.Ticket, l wire.Line, found bool) {
	t, listed := r.app.Live.Board.Ticket(r.folio)
	if !listed {
		tickets := r.history.Tickets(r.table)
		if at := slices.IndexFunc(tickets, func(t wire.Ticket) bool { return t.Folio == r.folio }); at >= 0 {
			t = tickets[at]
		}
	}
	at := slices.IndexFunc(t.Lines, func(l wire.Line) bool { return l.Number == r.number })
	if at < 0 {
		return t, l, false
	}
	return t, t.Lines[at], true
}

// gone stands for a dialog whose line was voided, or whose ticket was cancelled.
func (r lineRef) gone() g.Node {
	return r.namedDialog(r.name,
		h.P(h.Role("alert"), g.Text(text.F("Ya no está en la comanda #%d: se anuló o se canceló.", "It is no longer on ticket #%d: it was voided or cancelled.", r.folio))),
		h.Div(h.Class("tables-buttons"), r.closer()))
}

// lineDialog lists what can be done to a line.
type lineDialog struct{ lineRef }

func (d *lineDialog) view() g.Node {
	t, l, found := d.find()
	if !found {
		return d.gone()
	}
	if isCancelled(t, l) && !carriesAllergy(l) {
		return d.gone()
	}
	state, standing := l.State, t.State != wire.Cancelled
	if isCancelled(t, l) {
		state = wire.Cancelled
	}
	where := fmt.Sprintf("%s · %s · %s", restaurant.TableName(t.Table), widget.FolioName(t.Folio), d.app.Live.Board.StationName(l.Station))
	back := func(class, label, to string) g.Node {
		return h.Button(h.Type("button"), kit.Class(class, "button"), kit.Icon(kit.IconUndo), g.Text(label), d.app.Tap(restaurant.Line(t.Folio, l), l.State+to, func() {
			d.closeDialog()
			d.app.MoveLine(t.Folio, l, to)
		}))
	}
	started := state != wire.Held && state != wire.Received
	return d.namedDialog(widget.PortionsOf(l), lead(kit.Typed(where), g.Text(" · "+restaurant.StateName(state))),
		h.Div(h.Class("tables-choices"),
			g.If(state == wire.Received, back("tables-hold", text.T("Poner en espera", "Hold"), wire.Held)),
			g.If(standing && state == wire.Delivered, back("tables-unserve", text.T("No se ha entregado", "Not delivered yet"), wire.Ready)),
			d.opener("tables-edit", func() dialog { return d.editDialog() }, kit.Icon(kit.IconEdit), kit.T("Nota o alergia", "Note or allergy")),
			g.If(standing && started, d.opener("tables-remake", func() dialog { return d.portionsDialog(remake) }, kit.Icon(kit.IconFlame), kit.T("Rehacer", "Remake"))),
			g.If(state != wire.Cancelled, d.opener("tables-void danger", func() dialog { return d.portionsDialog(void) }, kit.Icon(kit.IconTrash), kit.T("Anular", "Void")))),
		h.Div(h.Class("tables-buttons"), d.closer()))
}
