package screens

import (
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/ui/internal/board"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// draftView is the ticket being written: a column beside the dishes, or on a
// phone a sheet that opens from a bar.
func (f *orderForm) draftView() g.Node {
	ordered, portions := f.draft.portions()
	dishes := map[string]*board.Dish{}
	for i := range f.app.Board.Menu {
		if d := &f.app.Board.Menu[i]; ordered[d.ID] > 0 {
			dishes[d.ID] = d
		}
	}
	var cents int64
	lines := make(g.Group, len(f.draft.Lines))
	for i, line := range f.draft.Lines {
		lines[i] = f.lineView(i, dishes[line.Dish])
		if d := dishes[line.Dish]; d != nil {
			cents += d.PriceCents * int64(line.Quantity)
		}
	}
	total := h.Strong(g.Text(f.app.Money(cents)))
	return h.Form(h.Class("order-draft"), h.Aria("label", text.T("Comanda", "Ticket")), dom.On("submit", func(dom.Event) { f.send() }),
		h.Button(h.Type("button"), h.Class("order-bar"), kit.Aria("expanded", f.expanded), dom.Click(func() { f.expanded = !f.expanded }),
			kit.Icon(kit.IconChevron), h.Span(kit.T("Comanda", "Ticket"), g.Text(" · "+dishCount(portions))), total),
		h.Div(h.Class("order-sheet"),
			kit.Field(text.T("Mesa", "Table"), h.Input(h.ID("order-table"), h.Name("mesa"), maxLength(maxTableLength),
				h.Placeholder(text.T("7, Barra, Para llevar…", "7, Bar, Takeaway…")), h.Aria("required", "true"), f.draftField(&f.draft.Table))),
			g.If(len(lines) == 0, h.P(h.Class("empty"), kit.T("Aún no hay platillos.", "No dishes yet."))),
			h.Ul(h.Class("order-lines"), lines),
			h.P(h.Class("order-total"), h.Span(g.Text("Total")), total),
			f.draftStatus(),
			f.draftActions()))
}

// draftField ties a field to a part of the draft. Enter stays in the field: a
// phone's return key must not send half a ticket.
func (f *orderForm) draftField(value *string) g.Node {
	return g.Group{
		h.Value(*value), h.AutoComplete("off"), g.If(f.draft.sealed(), h.ReadOnly()),
		dom.On("input", func(e dom.Event) { f.edit(func(*draft) { *value = e.Value }) }),
		dom.On("keydown", func(e dom.Event) {
			if e.Key == "Enter" {
				e.Prevent()
			}
		}),
	}
}

// lineView shows line i. Its dish is nil once that has left the menu.
func (f *orderForm) lineView(i int, dish *board.Dish) g.Node {
	line := &f.draft.Lines[i]
	noteID, allergy := "order-note-"+strconv.Itoa(line.ID), isAllergy(line.Note)
	step := func(by int, icon, name string) g.Node {
		return kit.Button(kit.When(by > 0, "order-more")+kit.When(by < 0, "order-less"), func() { f.edit(func(d *draft) { d.step(i, by) }) },
			busy(f.draft.sealed()), labelled(name+": "+line.Name), kit.Icon(icon))
	}
	less := step(-1, iconMinus, text.T("Uno menos", "One fewer"))
	if line.Quantity == 1 {
		less = step(-1, kit.IconTrash, text.T("Quitar", "Remove"))
	}
	var detail g.Node
	switch {
	case dish == nil:
		detail = h.Span(h.Class("badge bad"), kit.T("Ya no está en la carta", "No longer on the menu"))
	case !dish.Available:
		detail = soldOutBadge()
	default:
		detail = h.Span(h.Class("order-price"), g.Text(f.app.Money(dish.PriceCents*int64(line.Quantity))))
	}
	markAllergy := func() {
		if !allergy {
			f.edit(func(*draft) { line.Note = text.T("Alergia: ", "Allergy: ") + strings.TrimSpace(line.Note) })
		}
		f.platform.Focus("#" + noteID)
	}
	return h.Li(kit.Class("order-line", kit.When(allergy, "order-allergic")), dom.Key(noteID),
		h.Div(h.Class("order-what"), h.Span(h.Class("order-name"), g.Text(line.Name)), detail),
		h.Div(h.Class("order-stepper"), less, h.Span(number(line.Quantity)), step(+1, iconPlus, text.T("Uno más", "One more"))),
		h.Div(h.Class("order-note"),
			h.Input(h.ID(noteID), maxLength(maxNoteLength), h.Placeholder(text.T("Nota", "Note")),
				h.Aria("label", text.T("Nota: ", "Note: ")+line.Name), f.draftField(&line.Note)),
			kit.Button("order-allergy small quiet", markAllergy, kit.Icon(kit.IconAlert), kit.T("Alergia", "Allergy"), unseen(": "+line.Name))))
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
	}
	idle := f.sending || len(f.draft.Lines) == 0
	return h.Div(h.Class("order-actions"),
		kit.Button("order-clear quiet", func() {
			if !f.sending {
				f.clear()
			}
		}, busy(idle), g.Text(discard)),
		kit.Submit("order-send primary large", busy(idle), g.Text(send)))
}
