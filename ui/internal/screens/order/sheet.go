package order

import (
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/screens/widget"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// draftView is the ticket being written: a column beside the dishes, or on a
// phone a sheet that opens from a bar. It is no form, because a phone's return
// key must not send half a ticket.
func (f *orderForm) draftView() g.Node {
	ordered, portions := f.draft.portions()
	dishes := map[string]*wire.Dish{}
	for i := range f.app.Live.Board.Menu {
		if d := &f.app.Live.Board.Menu[i]; ordered[d.ID] > 0 {
			dishes[d.ID] = d
		}
	}
	var cents int64
	unpriced := 0
	lines := make(g.Group, len(f.draft.Lines))
	for i, line := range f.draft.Lines {
		lines[i] = f.lineView(i, dishes[line.Dish])
		if d := dishes[line.Dish]; d != nil {
			cents += d.PriceCents * int64(line.Quantity)
			if d.NoPrice {
				unpriced += line.Quantity
			}
		}
	}
	total := h.Strong(g.Text(f.app.Total(cents, unpriced)))
	return h.Section(h.Class("order-draft"), h.Aria("label", text.T("Comanda", "Ticket")),
		h.Button(h.Type("button"), h.Class("order-bar"), kit.Aria("expanded", f.expanded), dom.Click(func() { f.expanded = !f.expanded }),
			kit.Icon(kit.IconChevron), h.Span(kit.T("Comanda", "Ticket"), g.Text(" · "+widget.DishCount(portions))), total),
		h.Div(h.Class("order-sheet"),
			kit.Field(text.T("Mesa", "Table"), h.Input(h.ID("order-table"), h.Name("mesa"), widget.MaxLength(wire.MaxTableLength),
				h.Placeholder(text.T("7, Barra, Para llevar…", "7, Bar, Takeaway…")), h.Aria("required", "true"), f.draftField(&f.draft.Table))),
			g.If(len(lines) == 0, h.P(h.Class("empty"), kit.T("Aún no hay platillos.", "No dishes yet."))),
			h.Ul(h.Class("order-lines"), lines),
			h.P(h.Class("order-total"), h.Span(g.Text("Total")), total),
			f.draftStatus(),
			f.draftActions()))
}

// draftField ties a field to a part of the draft.
func (f *orderForm) draftField(value *string) g.Node {
	return g.Group{
		h.Value(*value), h.AutoComplete("off"), g.If(f.draft.sealed(), h.ReadOnly()),
		dom.On("input", func(e dom.Event) { f.edit(func(*draft) { *value = e.Value }) }),
	}
}

// lineView shows line i. Its dish is nil once that has left the menu.
func (f *orderForm) lineView(i int, dish *wire.Dish) g.Node {
	line := &f.draft.Lines[i]
	var detail g.Node
	switch {
	case dish == nil:
		detail = h.Span(h.Class("badge bad"), kit.T("Ya no está en la carta", "No longer on the menu"))
	case !dish.Available:
		detail = widget.SoldOutBadge()
	default:
		detail = h.Span(h.Class("order-price"), g.Text(f.app.Price(dish, line.Quantity)))
	}
	return h.Li(h.Class("order-line"), dom.Key(strconv.Itoa(line.ID)),
		h.Div(h.Class("order-what"), h.Span(h.Class("order-name"), g.Text(line.Name)), detail),
		f.stepper(i),
		f.noteView(line))
}

// stepper counts as fast as it is tapped, but a double tap never removes a line
// and then the one that slides into its place.
func (f *orderForm) stepper(i int) g.Node {
	line := f.draft.Lines[i]
	button := func(class string, by int, icon, name string) g.Node {
		return h.Button(h.Type("button"), kit.Class(class, "button"), widget.Busy(f.draft.sealed()), widget.Labelled(name+": "+line.Name), kit.Icon(icon),
			dom.On("click", func(e dom.Event) {
				if line.Quantity+by > 0 || !f.app.Taps.Repeats(e, line.noteID()) {
					f.edit(func(d *draft) { d.step(i, by) })
				}
			}))
	}
	icon, name := kit.IconMinus, text.T("Uno menos", "One fewer")
	if line.Quantity == 1 {
		icon, name = kit.IconTrash, text.T("Quitar", "Remove")
	}
	return h.Div(h.Class("order-stepper"),
		button("order-less", -1, icon, name), h.Span(widget.Number(line.Quantity)), button("order-more", +1, kit.IconPlus, text.T("Uno más", "One more")))
}

func (f *orderForm) noteView(line *draftLine) g.Node {
	id, allergy := line.noteID(), wire.MentionsAllergy(line.fullNote())
	hint := text.T("Nota", "Note")
	if line.Allergy {
		hint = text.T("¿A qué?", "To what?")
	}
	toggle := func() {
		f.edit(func(*draft) { line.Allergy = !line.Allergy })
		if line.Allergy {
			f.platform.Focus("#" + id)
		}
	}
	return h.Div(kit.Class("order-note", kit.When(allergy, "order-allergic")),
		h.Input(h.ID(id), widget.MaxLength(wire.MaxNoteLength-len(allergyMark)), h.Placeholder(hint),
			h.Aria("label", text.T("Nota: ", "Note: ")+line.Name), f.draftField(&line.Note)),
		kit.Button("order-allergy small quiet", toggle, kit.Aria("pressed", allergy),
			kit.Icon(kit.IconAlert), kit.T("Alergia", "Allergy"), widget.Unseen(": "+line.Name)))
}

func (f *orderForm) draftStatus() g.Node {
	if !f.draft.sealed() || f.sending {
		return kit.Problem(f.err)
	}
	return h.Div(h.Class("order-doubt callout warn"), h.Role("alert"),
		h.Strong(kit.T("La cocina no confirmó esta comanda.", "The kitchen did not confirm this ticket.")),
		h.P(kit.T("Reintenta: si ya había llegado, no se duplica. Si la descartas, revisa antes la pantalla de cocina.",
			"Retry: if it had arrived, it will not be doubled. Before you discard it, check the kitchen display.")),
		g.Iff(f.err != nil, func() g.Node { return h.P(h.Small(g.Text(f.err.Error()))) }))
}

func (f *orderForm) draftActions() g.Node {
	send, discard := text.T("Enviar a cocina", "Send to kitchen"), text.T("Vaciar", "Clear")
	switch {
	case f.sending:
		send = text.T("Enviando…", "Sending…")
	case f.draft.sealed():
		send, discard = text.T("Reintentar", "Retry"), text.T("Descartar", "Discard")
	case f.discarded != nil:
		discard = text.T("Deshacer", "Undo")
	}
	idle := f.sending || len(f.draft.Lines) == 0
	return h.Div(h.Class("order-actions"),
		kit.Button("order-clear quiet", f.discardOrUndo, widget.Busy(idle && f.discarded == nil), g.Text(discard)),
		kit.Button("order-send primary large", f.send, widget.Busy(idle), g.Text(send)))
}
