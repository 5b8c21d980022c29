package tables

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/screens/widget"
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
func lead(sentence string) g.Node {
	return h.P(h.Class("tables-lead muted"), h.TabIndex("-1"), h.AutoFocus(), g.Text(sentence))
}

// A lineRef names the line that a dialog is about. The dialog looks the line up each
// time it is drawn, because others may change it meanwhile.
type lineRef struct {
	*screen
	folio, number int
	name          string
}

func (r lineRef) find() (t wire.Ticket, l wire.Line, found bool) {
	board := r.app.Live.Board
	tickets := slices.Concat(board.Open, r.history.Tickets(r.table))
	at := slices.IndexFunc(tickets, func(t wire.Ticket) bool { return t.Folio == r.folio && t.State != wire.Cancelled })
	if at < 0 {
		return t, l, false
	}
	t = tickets[at]
	at = slices.IndexFunc(t.Lines, func(l wire.Line) bool { return l.Number == r.number })
	if at < 0 {
		return t, l, false
	}
	return t, t.Lines[at], true
}

// gone stands for a dialog whose line was voided, or whose ticket was cancelled.
func (r lineRef) gone() g.Node {
	return kit.Dialog(r.name, r.closeDialog,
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
	isOpen := t.IsOpen()
	about := fmt.Sprintf("%s · %s · %s · %s", kit.TableName(t.Table), widget.FolioName(t.Folio), d.app.Live.Board.StationName(l.Station), kit.StateName(l.State))
	back := func(class, label, to string) g.Node {
		return h.Button(h.Type("button"), kit.Class(class, "button"), kit.Icon(kit.IconUndo), g.Text(label), d.app.Tap(app.Line(t.Folio, l), l.State+to, func() {
			d.closeDialog()
			d.app.MoveLine(t.Folio, l, to)
		}))
	}
	return kit.Dialog(widget.PortionsOf(l), d.closeDialog, lead(about),
		h.Div(h.Class("tables-choices"),
			g.If(l.State == wire.Received, back("tables-hold", text.T("Poner en espera", "Hold"), wire.Held)),
			g.If(l.State == wire.Delivered, back("tables-unserve", text.T("No se ha entregado", "Not delivered yet"), wire.Ready)),
			g.If(isOpen, d.opener("tables-edit", func() dialog { return &editDialog{lineRef: d.lineRef, shown: l, note: l.Note, allergy: l.Allergy} },
				kit.Icon(kit.IconEdit), kit.T("Nota o alergia", "Note or allergy"))),
			g.If(l.State != wire.Held && l.State != wire.Received, d.opener("tables-remake", func() dialog { return d.portionsDialog(remake) }, kit.Icon(kit.IconFlame), kit.T("Rehacer", "Remake"))),
			g.If(isOpen, d.opener("tables-void danger", func() dialog { return d.portionsDialog(void) }, kit.Icon(kit.IconTrash), kit.T("Anular", "Void")))),
		h.Div(h.Class("tables-buttons"), d.closer()))
}

// editDialog changes a line's note or its allergy.
type editDialog struct {
	lineRef
	shown         wire.Line // as it was when the dialog opened
	note, allergy string
	// edit points to each field that an attempt has sent. It is sent from then on, even if
	// it is typed back to what it was, since an attempt that got no answer may have arrived.
	edit wire.LineEdit
	err  error
}

func (d *editDialog) view() g.Node {
	_, l, found := d.find()
	if !found {
		return d.gone()
	}
	return kit.Dialog(text.T("Nota o alergia", "Note or allergy"), d.closeDialog,
		lead(widget.PortionsOf(l)+" · "+kit.StateName(l.State)),
		h.Form(h.Class("stack"), dom.On("submit", func(dom.Event) { d.save() }),
			widget.TextField(text.T("Nota", "Note"), "nota", wire.MaxNoteLength, &d.note),
			widget.TextField(text.T("Alergia a", "Allergy to"), "alergia", wire.MaxAllergyLength, &d.allergy, h.Class("tables-allergy-field")),
			g.If(l.State != wire.Held && l.State != wire.Received, h.P(h.Class("callout warn"),
				kit.T("La cocina ya lo empezó. Si hay que hacerlo otra vez, guarda y toca Rehacer.", "The kitchen has already started it. If it must be made again, save and tap Remake."))),
			kit.Problem(d.err),
			h.Div(h.Class("tables-buttons"), d.closer(), kit.Submit("primary", d.app.Busy(app.Line(d.folio, l)), kit.T("Guardar", "Save")))))
}

// save sends only the fields that were edited, so that it undoes nobody's change to the other.
func (d *editDialog) save() {
	about := app.Line(d.folio, d.shown)
	if d.note != d.shown.Note {
		d.edit.Note = &d.note
	}
	if d.allergy != d.shown.Allergy {
		d.edit.Allergy = &d.allergy
	}
	switch {
	case d.app.Pending(about):
	case d.edit == wire.LineEdit{}:
		d.closeDialog()
	default:
		d.app.Write(app.Write{Request: frames.JSONRequest("PATCH", linePath(d.folio, d.number), d.edit), About: about}, func(err error) {
			d.err = err
			d.finish(d, err, text.F("Cambio enviado a la cocina: %s.", "Change sent to the kitchen: %s.", d.name))
		})
	}
}

// moveDialog gives an open ticket another table.
type moveDialog struct {
	*screen
	folio int
	to    string
	err   error
}

func (d *moveDialog) view() g.Node {
	taken := len(widget.AtTable(d.app.Live.Board.Open, d.to)) > 0 && wire.TableKey(d.to) != wire.TableKey(d.table)
	return kit.Dialog(text.F("Mover la comanda #%d", "Move ticket #%d", d.folio), d.closeDialog,
		h.Form(h.Class("stack"), dom.On("submit", func(dom.Event) { d.move() }),
			widget.TextField(text.T("A la mesa", "To table"), "mesa", wire.MaxTableLength, &d.to),
			g.If(taken, h.P(h.Class("callout warn"), kit.T("Esa mesa ya tiene una comanda abierta.", "That table already has an open ticket."))),
			g.If(len(d.history.Tickets(d.table)) > 1, h.P(h.Class("muted"),
				kit.T("Las demás comandas se quedan en esta mesa, y en su cuenta.", "The other tickets stay at this table, and in its total."))),
			kit.Problem(d.err),
			h.Div(h.Class("tables-buttons"), d.closer(), kit.Submit("primary", d.app.Busy(app.Ticket(d.folio)), kit.T("Mover", "Move")))))
}

// move follows the ticket to its new table, unless the old one has more to move.
func (d *moveDialog) move() {
	about, from, view := app.Ticket(d.folio), d.table, d.app.Live
	if d.app.Pending(about) {
		return
	}
	if wire.TableKey(d.to) == "" {
		d.err = errors.New(text.T("Escribe a qué mesa va.", "Type the table that it goes to."))
		return
	}
	var moved wire.Ticket
	request := frames.JSONRequest("PATCH", fmt.Sprintf("api/comandas/%d", d.folio), wire.TableChange{Table: wire.Label(d.to)})
	d.app.Write(app.Write{Request: request, Reply: &moved, About: about}, func(err error) {
		d.err = err
		if d.dialog == d && len(widget.AtTable(view.Board.Open, from)) == 0 {
			d.table = cmp.Or(moved.Table, from)
		}
		d.finish(d, err, text.F("La comanda #%d pasó a: %s.", "Ticket #%d moved to: %s.", d.folio, kit.TableName(moved.Table)))
	})
}
