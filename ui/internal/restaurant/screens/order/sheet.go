package order

import (
	"slices"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/screens/widget"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// maxTargets is how many of a table's open tickets the draft offers to add to.
const maxTargets = 3

// draftView is the ticket being written: a column beside the dishes, or on a
// phone a sheet that opens from a bar. It is no form, because a phone's return
// key must not send half a ticket.
func (f *Form) draftView(news Headline) g.Node {
	board := f.app.Live.Board
	short, declared := f.draft.shortages(board), f.declared()
	var cents int64
	unpriced := 0
	lines := make(g.Group, len(f.draft.Lines))
	for i, line := range f.draft.Lines {
		dish, _ := board.Dish(line.Dish)
		cents += dish.PriceCents * int64(line.Quantity)
		if dish.NoPrice {
			unpriced += line.Quantity
		}
		lines[i] = f.lineView(line, dish, slices.ContainsFunc(short, func(s shortage) bool { return s.line.ID == line.ID }), declared)
	}
	total := h.Strong(g.Text(f.app.Total(cents, unpriced)))
	return h.Section(h.Class("order-draft"), h.Aria("label", text.T("Comanda", "Ticket")),
		f.foldedWarning(short),
		h.Div(h.Class("order-foot"), f.tablesLink(news), f.bar(total)),
		h.Div(h.Class("order-sheet"),
			h.Div(h.Class("order-where"),
				kit.Field(text.T("Mesa", "Table"), h.Input(h.ID("order-table"), h.Name("mesa"), widget.MaxLength(wire.MaxTableLength),
					h.Placeholder(text.T("7, Barra, Para llevar…", "7, Bar, Takeaway…")), h.Aria("required", "true"),
					f.draftField(f.draft.Table, (*draft).setTable))),
				f.targets()),
			g.If(f.draft.MovedFrom != "", h.P(h.Class("order-moved callout info"), h.Role("status"),
				kit.T("Cambiaron de mesa, y esta comanda con ellos. Antes: ", "They changed table, and this ticket with them. It was: "), kit.Typed(restaurant.TableName(f.draft.MovedFrom)))),
			f.offers(declared),
			g.If(f.history.Err != nil && f.draft.Table != "", h.P(h.Class("order-hint"),
				kit.T("No se pudo ver si esta mesa declaró alguna alergia antes.", "Could not check whether this table declared an allergy earlier."))),
			g.If(len(lines) == 0, h.P(h.Class("empty"), kit.T("Aún no hay platillos.", "No dishes yet."))),
			h.Ul(h.Class("order-lines"), h.Data("scroll", ""), lines),
			h.P(h.Class("order-total"), h.Span(g.Text("Total")), total),
			shortageNotice(short),
			f.draftStatus(),
			f.draftActions()))
}

// bar opens and folds the sheet on a phone.
func (f *Form) bar(total g.Node) g.Node {
	_, portions := f.draft.portions()
	name := h.Span(kit.T("Comanda", "Ticket"))
	if table := strings.TrimSpace(f.draft.Table); table != "" {
		name = kit.Typed(restaurant.TableName(table))
	}
	return h.Button(h.Type("button"), h.Class("order-bar"), kit.Aria("expanded", f.expanded), dom.Click(func() { f.expanded = !f.expanded }),
		kit.Icon(kit.IconChevron), h.Span(name, h.Small(g.Text(widget.DishCount(portions)))), total)
}

// tablesLink puts the open tables under a phone's thumb, with their notices and the portions that are ready.
func (f *Form) tablesLink(news Headline) g.Node {
	ready := widget.Portions(wire.Ready, f.app.Live.Board.Open...)
	return h.A(h.Class("order-tables"), h.Href("#mesas"), h.Span(kit.T("Mesas", "Tables"), news.badge()),
		g.If(ready > 0, h.Span(h.Class("badge good"), g.Text(widget.ReadyCount(ready)))))
}

// foldedWarning keeps in view what a folded sheet would hide.
func (f *Form) foldedWarning(short []shortage) g.Node {
	switch {
	case f.expanded:
	case len(short) > 0:
		return h.Button(h.Type("button"), h.Class("order-warning callout bad"), dom.Click(func() { f.reveal(short[0].line) }), kit.Verbatim(), g.Text(short[0].message))
	case f.draft.locked():
		return h.Button(h.Type("button"), h.Class("order-warning callout warn"), dom.Click(func() { f.expanded = true }),
			kit.T("La cocina aún no confirma esta comanda.", "The kitchen has not confirmed this ticket yet."))
	}
	return nil
}

// targets offers to add the draft to one of the table's latest open tickets.
func (f *Form) targets() g.Node {
	chosen := f.addsTo()
	open := widget.AtTable(f.app.Live.Board.Open, f.draft.Table)
	if len(open) == 0 || f.draft.locked() {
		return nil
	}
	slices.SortFunc(open, func(a, b wire.Ticket) int { return b.Folio - a.Folio })
	choice := func(folio int, name string) g.Node {
		return kit.Choice(folio == chosen, func() { f.edit(func(d *draft) { d.Folio, d.Party = folio, folio }) }, dom.Key(name), g.Text(name))
	}
	choices := []g.Node{choice(0, text.T("Nueva", "New"))}
	for i, t := range open {
		if i < maxTargets || t.Folio == chosen {
			choices = append(choices, choice(t.Folio, text.F("A la #%d", "Add to #%d", t.Folio)))
		}
	}
	return widget.Chips(text.T("En qué comanda va", "Which ticket it goes on"), choices...)
}

// draftField ties a field to a part of the draft.
func (f *Form) draftField(value string, set func(d *draft, typed string)) g.Node {
	return g.Group{
		h.Value(value), h.AutoComplete("off"), g.If(f.draft.locked(), h.ReadOnly()),
		dom.On("input", func(e dom.Event) { f.edit(func(d *draft) { set(d, e.Value) }) }),
	}
}

// lineView shows a line. Its dish is the zero one once that has left the menu.
func (f *Form) lineView(line draftLine, dish wire.Dish, short bool, declared []declaration) g.Node {
	detail := g.Group{h.Span(h.Class("order-price"), g.Text(f.app.Price(&dish, line.Quantity))), widget.StockBadge(&dish)}
	if dish.ID == "" {
		detail = g.Group{h.Span(h.Class("badge bad"), kit.T("Ya no está en la carta", "No longer on the menu"))}
	}
	toggle := func(class, name string, on bool, click func()) g.Node {
		return kit.Button(class, click, kit.Aria("pressed", on), widget.Busy(f.draft.locked()), g.Text(name), widget.Unseen(": "+line.Name))
	}
	return h.Li(kit.Class("order-line", kit.When(short, "order-short")), h.ID(line.elementID("line")),
		h.Div(h.Class("order-what"), h.Span(h.Class("order-name"), kit.Verbatim(), g.Text(line.Name)), detail),
		f.stepper(line),
		h.Div(h.Class("order-note"),
			h.Input(h.ID(line.elementID("note")), widget.MaxLength(wire.MaxNoteLength), h.Placeholder(text.T("Nota", "Note")),
				h.Aria("label", text.T("Nota: ", "Note: ")+line.Name),
				f.draftField(line.Note, func(d *draft, typed string) { d.changeLine(line.ID, func(l *draftLine) { l.Note = typed }) })),
			toggle("order-hold", text.T("En espera", "Hold"), line.Held, func() { f.editLine(line.ID, func(l *draftLine) { l.Held = !line.Held }) }),
			toggle("order-allergy", text.T("Alergia", "Allergy"), line.Allergy, func() { f.toggleAllergy(line) })),
		f.allergenField(line, declared),
		widget.Allergens(dish.Allergens))
}

// stepper counts as fast as it is tapped, but a double tap never removes a line
// and then the one that slides into its place.
func (f *Form) stepper(line draftLine) g.Node {
	button := func(class string, by int, icon, name string) g.Node {
		return h.Button(h.Type("button"), kit.Class(class, "button"), widget.Busy(f.draft.locked()), widget.Labelled(name+": "+line.Name), kit.Icon(icon),
			dom.On("click", func(e dom.Event) {
				if line.Quantity+by > 0 || !f.app.Taps.Repeats(e, line.elementID("line")) {
					f.editLine(line.ID, func(l *draftLine) { l.Quantity += by })
				}
			}))
	}
	icon, name := kit.IconMinus, text.T("Uno menos", "One fewer")
	if line.Quantity == 1 {
		icon, name = kit.IconTrash, text.T("Quitar", "Remove")
	}
	return h.Div(h.Class("work-stepper"),
		button("order-less", -1, icon, name), h.Span(widget.Number(line.Quantity)), button("order-more", +1, kit.IconPlus, text.T("Uno más", "One more")))
}

// shortageNotice names the first dish that keeps the draft from being sent.
func shortageNotice(short []shortage) g.Node {
	if len(short) == 0 {
		return nil
	}
	return h.P(h.Class("order-shortage callout bad"), h.Role("alert"), h.Strong(kit.Verbatim(), g.Text(short[0].message)),
		g.Text(" "), kit.T("Corrige lo marcado en rojo para enviar.", "Correct what is marked in red to send."))
}

func (f *Form) draftStatus() g.Node {
	if !f.draft.locked() || f.sending {
		return kit.Problem(f.err)
	}
	return h.Div(h.Class("order-doubt callout warn"), h.Role("alert"),
		h.Strong(kit.T("La cocina no confirmó esta comanda.", "The kitchen did not confirm this ticket.")),
		h.P(kit.T("Reintenta: si ya había llegado, no se duplica. Si la descartas, revisa antes la mesa.",
			"Retry: if it had arrived, it will not be doubled. Before you discard it, check the table.")),
		g.Iff(f.err != nil, func() g.Node { return h.P(h.Small(g.Text(f.err.Error()))) }))
}

func (f *Form) draftActions() g.Node {
	send, discard := text.T("Enviar a cocina", "Send to kitchen"), text.T("Vaciar", "Clear")
	switch {
	case f.sending:
		send = text.T("Enviando…", "Sending…")
	case f.draft.locked():
		send, discard = text.T("Reintentar", "Retry"), text.T("Descartar", "Discard")
	case f.discarded != nil:
		discard = text.T("Deshacer", "Undo")
	case f.addsTo() != 0:
		send = text.F("Agregar a la #%d", "Add to #%d", f.draft.Folio)
	}
	empty := len(f.draft.Lines) == 0
	return h.Div(h.Class("order-actions"),
		kit.Button("order-clear quiet", f.discardOrUndo, widget.Busy(f.sending || f.draft.isBlank() && f.discarded == nil), g.Text(discard)),
		kit.Button("order-send primary large", f.send, widget.Busy(f.sending || empty), g.Text(send)))
}
