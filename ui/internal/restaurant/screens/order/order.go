// Package order is the waiter's screen, on which a ticket is written and sent.
package order

import (
	"errors"
	"slices"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/client"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/platform"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/screens/widget"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// ScreenID is the form's place in the page's address.
const ScreenID = "ordenar"

// Form is where a waiter writes a ticket.
type Form struct {
	// Headline returns what waits on the tables' screen, which sets it.
	Headline func() Headline

	app  *restaurant.App
	sent *app.Notice // confirms the last ticket
	*order
}

// order is the form's state on one server. A send that outlives the connection
// finishes on its own order, never on the next server's.
type order struct {
	server    client.Server
	platform  platform.Platform
	draft     draft
	stored    string // what the browser's storage held when this tab last used it
	discarded *draft // can be brought back until the next edit
	finder    widget.Finder
	category  *string // nil for all
	history   *widget.TableHistory
	sending   bool
	err       error
	// findingParty is true while the server is asked where the draft's party went.
	findingParty bool
	// expanded shows the draft on a screen too narrow for it and the dishes.
	expanded bool
}

// New returns the order form.
func New(a *restaurant.App) *Form {
	f := &Form{app: a, Headline: func() Headline { return Headline{} }}
	a.OnBoard(func(before, after *wire.Board) {
		if before == nil {
			f.order = &order{server: a.Client.Server, platform: a.Platform, history: widget.NewTableHistory(a)}
			f.load()
		} else {
			f.showNewShortage(before, after)
		}
	})
	return f
}

// Screen puts the form in the navigation.
func (f *Form) Screen() app.Screen {
	return app.Screen{ID: ScreenID, Role: protocol.Service, Icon: kit.IconTicket, Title: func() string { return text.T("Ordenar", "Order") }, View: f.view}
}

// Begin starts an order for a table. Unless folio is 0, it is for the guests of that
// ticket, and adds to it if it is open. An unsent order for another table is left as it
// is, with a notice. With no table, it goes on with the unsent order, or starts a blank one.
func (f *Form) Begin(table string, folio int) {
	f.follow()
	f.followParty()
	if table == "" && len(f.draft.Lines) > 0 {
		return
	}
	elsewhere := f.draft.Table != "" && wire.TableKey(f.draft.Table) != wire.TableKey(table)
	if f.draft.locked() || elsewhere && len(f.draft.Lines) > 0 {
		f.expanded = true
		f.err = errors.New(text.F("Envía o vacía primero esta comanda, que es de: %s.", "First send or clear this ticket, which is for: %s.", restaurant.TableName(f.draft.Table)))
		return
	}
	f.edit(func(d *draft) {
		d.setTable(table)
		d.Party, d.Folio = folio, 0
		if t, listed := f.app.Live.Board.Ticket(folio); listed && t.IsOpen() {
			d.Folio = folio
		}
	})
	f.expanded = false
}

// follow takes up what another tab did to the draft, and reports whether it did anything.
func (f *Form) follow() bool {
	had := len(f.draft.Lines) > 0
	if f.sending || !f.load() {
		return false
	}
	if had && len(f.draft.Lines) == 0 {
		f.notifyHandledElsewhere()
	}
	return true
}

func (f *Form) notifyHandledElsewhere() {
	f.notify(text.T("Esa comanda ya se envió o se vació en otra pestaña.", "That ticket was already sent or cleared in another tab."))
}

// notify shows a notice that the next edit takes away, since on a phone it covers
// the next ticket's total and its send button.
func (f *Form) notify(message string) {
	f.app.Notify(message)
	f.sent = f.app.Notice
}

// edit applies a change to the draft, unless it is locked.
func (f *Form) edit(change func(*draft)) {
	if f.app.Notice == f.sent {
		f.app.Notice = nil
	}
	f.follow()
	if f.draft.locked() {
		f.expanded = true
		return
	}
	f.err, f.discarded = nil, nil
	change(&f.draft)
	f.save()
}

func (f *Form) editLine(id int, change func(*draftLine)) {
	f.edit(func(d *draft) { d.changeLine(id, change) })
}

func (f *Form) add(dish *wire.Dish) {
	f.edit(func(d *draft) {
		ordered, _ := d.portions()
		switch {
		case dish.Left != nil && ordered[dish.ID] >= *dish.Left:
			f.notify(text.F("%s: la comanda ya lleva todo lo que queda.", "%s: the ticket already has all that is left.", dish.Name))
		case !d.add(dish):
			f.expanded = true
			f.err = errors.New(text.F("Una comanda lleva hasta %d líneas. Envía esta y empieza otra.",
				"A ticket holds up to %d lines. Send this one and start another.", wire.MaxLines))
		}
	})
}

func (f *Form) discardOrUndo() {
	switch {
	case f.follow():
	case f.discarded != nil:
		f.draft, f.discarded, f.err = *f.discarded, nil, nil
	case !f.sending && !f.draft.isBlank():
		f.draft, f.discarded, f.err = draft{}, new(f.draft), nil
	}
	f.save()
}

// addsTo returns the folio that the draft would add to, or 0 for a new ticket. Once
// the chosen ticket has closed or left the table, an unsent draft makes a new one.
func (f *Form) addsTo() int {
	chosen := func(t wire.Ticket) bool { return t.Folio == f.draft.Folio }
	if f.draft.Folio == 0 || f.draft.locked() || slices.ContainsFunc(widget.AtTable(f.app.Live.Board.Open, f.draft.Table), chosen) {
		return f.draft.Folio
	}
	return 0
}

// showNewShortage scrolls the draft to a line that has just sold out.
func (f *Form) showNewShortage(before, after *wire.Board) {
	known := f.draft.shortages(before)
	for _, s := range f.draft.shortages(after) {
		if !slices.Contains(known, s) {
			f.platform.ScrollIdlePanel("#" + s.line.elementID("line"))
			return
		}
	}
}

// reveal opens the sheet at a line.
func (o *order) reveal(line draftLine) {
	o.expanded = true
	o.platform.ScrollPanel("#" + line.elementID("line"))
}

func (f *Form) view() g.Node {
	f.follow()
	f.followParty()
	title, about := text.T("Nueva comanda", "New ticket"), kit.T("Toca un platillo para agregarlo.", "Tap a dish to add it.")
	if folio := f.addsTo(); folio != 0 {
		title, about = text.F("Agregar a la #%d", "Add to #%d", folio), kit.Typed(restaurant.TableName(f.draft.Table))
	}
	news := f.Headline()
	head := h.Div(h.Class("order-head work-heading"), h.H2(g.Text(title)), h.P(h.Class("muted"), about), news.link())
	if len(f.app.Live.Board.Menu) == 0 {
		return h.Div(h.Class("screen"), head, f.emptyMenu())
	}
	return h.Div(kit.Class("order screen", kit.When(f.expanded, "order-expanded")),
		h.Div(h.Class("order-picker stack"), head, f.picker()),
		f.draftView(news))
}

// emptyMenu stands where dishes would, and leads an owner to the import.
func (f *Form) emptyMenu() g.Node {
	return h.Div(h.Class("work-empty"), kit.Icon(kit.IconList),
		h.P(kit.T("La carta está vacía.", "The menu is empty.")),
		g.If(f.app.May(protocol.Owner), h.A(h.Class("button primary"), h.Href("#carta"), kit.T("Importar la carta", "Import the menu"))))
}
