package tables

import (
	"slices"
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/prose"
	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/screens/widget"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// bill adds up the tickets of the party at a table. The kitchen never learns when
// guests leave, so the waiter says which of the table's tickets are theirs.
type bill struct {
	*screen
	chosen map[int]bool // by folio; a ticket is entered when it is first shown
	copied string       // the amount that was last copied, or tried
	copyOK bool
}

func newBill(s *screen) *bill { return &bill{screen: s, chosen: map[int]bool{}} }

// tickets returns those that may be charged, newest first. One that it has not seen
// before starts out chosen if it is open, or was open at the same time as one that is.
// With none open, the latest stands in for them.
func (b *bill) tickets() []wire.Ticket {
	tickets := slices.DeleteFunc(b.history.Tickets(b.table), func(t wire.Ticket) bool { return t.State == wire.Cancelled })
	if len(tickets) == 0 {
		return nil
	}
	since := tickets[len(tickets)-1].Created
	if open, _ := splitOpen(tickets); len(open) > 0 {
		since = open[0].Created
	}
	for i, t := range tickets {
		if _, seen := b.chosen[t.Folio]; !seen {
			b.chosen[t.Folio] = t.IsOpen() || t.Closed.After(since) || i == len(tickets)-1 && t.Created.Equal(since)
		}
	}
	slices.Reverse(tickets)
	return tickets
}

// total returns the sum of the chosen tickets, their portions that have no price, and
// how many tickets it leaves out.
func (b *bill) total(tickets []wire.Ticket) (cents int64, unpriced, leftOut int) {
	for _, t := range tickets {
		if b.chosen[t.Folio] {
			cents += t.TotalCents()
			unpriced += t.Unpriced()
		} else {
			leftOut++
		}
	}
	return cents, unpriced, leftOut
}

func (b *bill) view() g.Node {
	tickets := b.tickets()
	cents, unpriced, leftOut := b.total(tickets)
	_, closed := splitOpen(b.history.Tickets(b.table))
	return kit.Dialog(text.T("Cuenta", "Total")+" · "+kit.TableName(b.table), b.closeDialog,
		lead(text.T("Marca las comandas de estos clientes.", "Tick the tickets of these guests.")),
		h.Ul(h.Class("tables-bill-list"), g.Map(tickets, b.row)),
		b.historyWarning(len(closed)),
		h.Div(h.Class("tables-total"), h.Role("status"),
			h.P(g.Text("Total"), g.If(leftOut > 0, h.Small(g.Text(text.F("Sin contar %s", "Leaving out %s", widget.TicketCount(leftOut)))))),
			h.Strong(g.Text(b.app.Total(cents, unpriced)))),
		g.If(b.copied == prose.FormatPrice(cents), b.copyOutcome()),
		h.Div(h.Class("tables-buttons"), b.closer(),
			kit.Button("tables-copy primary", b.copyTotal, kit.Icon(kit.IconCopy), kit.T("Copiar el total", "Copy the total"))))
}

// row shows a ticket's time and, once it is chosen, what each line costs.
func (b *bill) row(t wire.Ticket) g.Node {
	chosen := b.chosen[t.Folio]
	line := func(l wire.Line) g.Node {
		price := b.app.Price(&wire.Dish{PriceCents: l.PriceCents, NoPrice: l.NoPrice}, l.Quantity)
		if l.Remade != "" {
			price = text.T("rehecho", "remake")
		}
		return h.Li(h.Span(g.Text(widget.PortionsOf(l)+kit.When(l.State == wire.Held, text.T(" (en espera)", " (held)")))), h.Span(g.Text(price)))
	}
	details := h.P(g.Text(widget.LinesSentence(t)))
	if chosen {
		details = h.Ul(g.Map(t.Lines, line))
	}
	return h.Li(dom.Key(strconv.Itoa(t.Folio)), h.Data("ticket", strconv.Itoa(t.Folio)),
		h.Label(h.Input(h.Type("checkbox"), g.If(chosen, h.Checked()), dom.On("change", func(dom.Event) { b.chosen[t.Folio] = !chosen })),
			h.Span(h.Strong(g.Text(b.app.Clock(t.Created))), g.Text(" · "+widget.FolioName(t.Folio))),
			h.Strong(g.Text(b.app.Total(t.TotalCents(), t.Unpriced())))),
		details)
}

func (b *bill) copyTotal() {
	cents, _, _ := b.total(b.tickets())
	amount := prose.FormatPrice(cents) // as a till takes it, with no symbol or thousands separator
	b.app.Go(func() {
		b.copyOK = b.app.Platform.Copy(amount) == nil
		b.copied = amount
	})
}

// copyOutcome offers the amount in a field where there is no clipboard, as over plain HTTP.
func (b *bill) copyOutcome() g.Node {
	if b.copyOK {
		return h.P(h.Class("tables-copied callout good"), h.Role("status"), g.Text(text.F("Copiado: %s", "Copied: %s", b.copied)))
	}
	return kit.Field(text.T("Este navegador no deja copiar solo. Selecciónalo:", "This browser will not copy it. Select it:"),
		h.Input(h.Class("tables-copied"), h.ReadOnly(), h.Value(b.copied)))
}
