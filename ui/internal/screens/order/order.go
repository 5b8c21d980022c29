// Package order is the waiter's screen, on which a ticket is written and sent.
package order

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/client"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/platform"
	"github.com/tizon-mcp/tizon/ui/internal/screens/widget"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// orderForm is where a waiter writes a ticket.
type orderForm struct {
	app  *app.App
	sent *app.Notice // confirms the last ticket
	*order
}

// order is the form's state on one server. A send that outlives the connection
// finishes on its own order, never on the next server's.
type order struct {
	server    client.Server
	platform  platform.Platform
	draft     draft
	discarded *draft // can be brought back until the next edit
	finder    widget.Finder
	category  *string // nil for all
	sending   bool
	err       error
	// expanded shows the draft on a screen too narrow for it and the dishes.
	expanded bool
	// onEdit is called before each change to the draft.
	onEdit func()
}

// New returns the order form.
func New(a *app.App) app.Screen {
	return app.Screen{ID: "ordenar", Icon: kit.IconTicket, Title: func() string { return text.T("Ordenar", "Order") }, View: newOrderForm(a).view}
}

func newOrderForm(a *app.App) *orderForm {
	f := &orderForm{app: a}
	a.OnNewServer(func() {
		f.order = &order{server: a.Client.Server, platform: a.Platform, onEdit: f.dismissSent}
		f.load()
	})
	return f
}

// dismissSent takes the last ticket's notice away, since on a phone it covers the
// next one's total and its send button.
func (f *orderForm) dismissSent() {
	if f.app.Notice == f.sent {
		f.app.Notice = nil
	}
}

func (o *order) storageKey() string { return "draft:" + o.server.Base }

// load brings back the draft that a reload interrupted, with its key.
func (o *order) load() {
	if json.Unmarshal([]byte(o.platform.Load(o.storageKey())), &o.draft) != nil {
		o.draft = draft{}
	}
	o.expanded = o.draft.sealed()
}

// save keeps the draft, unless its kitchen ends with the tab.
func (o *order) save() {
	switch {
	case o.server.InTab():
	case len(o.draft.Lines) == 0:
		o.platform.Store(o.storageKey(), "")
	default:
		o.platform.Store(o.storageKey(), frames.JSON(o.draft))
	}
}

// edit applies a change to the draft, unless it is sealed.
func (o *order) edit(change func(*draft)) {
	if o.draft.sealed() {
		o.expanded = true
		return
	}
	o.err, o.discarded = nil, nil
	o.onEdit()
	change(&o.draft)
	o.save()
}

func (o *order) add(dish *wire.Dish) {
	o.edit(func(d *draft) {
		if !d.add(dish) {
			o.expanded = true
			o.err = errors.New(text.F("Una comanda lleva hasta %d líneas. Envía esta y empieza otra.",
				"A ticket holds up to %d lines. Send this one and start another.", wire.MaxLines))
		}
	})
}

func (o *order) discardOrUndo() {
	switch {
	case o.discarded != nil:
		o.draft, o.discarded = *o.discarded, nil
	case !o.sending && len(o.draft.Lines) > 0:
		o.draft, o.discarded, o.err = draft{}, new(o.draft), nil
	}
	o.save()
}

// send places the draft. However often it is called, and whatever is lost on the
// way, one draft makes at most one ticket.
func (f *orderForm) send() {
	o := f.order
	switch {
	case o.sending, len(o.draft.Lines) == 0:
		return
	case strings.TrimSpace(o.draft.Table) == "":
		o.err = errors.New(text.T("Falta la mesa: escribe su número, o «Para llevar».", "The table is missing: type its number, or “Takeaway”."))
		o.platform.Focus("#order-table")
		return
	}
	retry := o.draft.sealed()
	if i := slices.IndexFunc(o.draft.Lines, draftLine.lacksAllergen); i >= 0 && !retry {
		line := o.draft.Lines[i]
		o.err = errors.New(text.F("Falta decir a qué es la alergia en %s.", "Say what the allergy is to, on %s.", line.Name))
		o.platform.Focus("#" + line.noteID())
		return
	}
	request := o.draft.seal()
	o.sending, o.err = true, nil
	o.save()
	var ticket wire.Ticket
	f.app.Write(app.Write{Request: request, Reply: &ticket}, func(err error) {
		o.sending, o.err = false, err
		switch {
		case o.err == nil:
			o.draft, o.expanded = draft{}, false
			f.app.Notify(text.F("Comanda #%d enviada a la cocina · %s", "Ticket #%d sent to the kitchen · %s", ticket.Folio, kit.TableName(ticket.Table)))
			f.sent = f.app.Notice
		case provesUnplaced(o.err, retry):
			o.draft.Key = ""
		}
		o.save()
	})
}

func (f *orderForm) view() g.Node {
	head := widget.Heading(text.T("Nueva comanda", "New ticket"), text.T("Toca un platillo para agregarlo.", "Tap a dish to add it."))
	if len(f.app.Live.Board.Menu) == 0 {
		return h.Div(h.Class("screen"), head, emptyMenu())
	}
	return h.Div(kit.Class("order screen", kit.When(f.expanded, "order-expanded")),
		h.Div(h.Class("order-picker stack"), head, f.picker()),
		f.draftView())
}

// emptyMenu stands where dishes would, and leads to the import.
func emptyMenu() g.Node {
	return h.Div(h.Class("work-empty"), kit.Icon(kit.IconList),
		h.P(kit.T("La carta está vacía.", "The menu is empty.")),
		h.A(h.Class("button primary"), h.Href("#carta"), kit.T("Importar la carta", "Import the menu")))
}
