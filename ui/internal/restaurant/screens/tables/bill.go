package tables

import (
	"maps"
	"slices"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/prose"
	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/screens/widget"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// bill adds up the tickets of the party at a table. The kitchen never learns when guests
// leave, so it cannot tell a dessert from the next party's order. Unless the table has a
// single ticket, there is no total until the waiter has ticked the party's.
type bill struct {
	*screen
	opened int64        // the board's version then
	ticked map[int]bool // by folio; nil until the waiter ticks or unticks one
	copied string       // the amount that was last copied, or tried
	copyOK bool
}

func newBill(s *screen) *bill { return &bill{screen: s, opened: s.app.Live.Version()} }

// tickets returns those that have anything to charge, newest first.
func (b *bill) tickets() []wire.Ticket {
	tickets := slices.DeleteFunc(b.history.Tickets(b.table), func(t wire.Ticket) bool { return !slices.ContainsFunc(t.Lines, t.IsBilled) })
	slices.Reverse(tickets)
	return tickets
}

// knowsAll reports whether the table's closed tickets have been read, and are no older than the dialog.
func (b *bill) knowsAll() bool {
	return b.history.Complete && b.history.Err == nil && b.history.Version >= b.opened
}

// party returns the folios to charge.
func (b *bill) party(tickets []wire.Ticket) map[int]bool {
	party := map[int]bool{}
	for _, t := range tickets {
		if b.ticked[t.Folio] || b.ticked == nil && len(tickets) == 1 && b.knowsAll() {
			party[t.Folio] = true
		}
	}
	return party
}

// total returns the sum of the party's tickets, and their portions that have no price.
func total(tickets []wire.Ticket, party map[int]bool) (cents int64, unpriced int) {
	for _, t := range tickets {
		if party[t.Folio] {
			cents += t.TotalCents()
			unpriced += t.Unpriced()
		}
	}
	return cents, unpriced
}

func (b *bill) view() g.Node {
	tickets := b.tickets()
	party := b.party(tickets)
	cents, unpriced := total(tickets, party)
	amount := "–"
	if len(party) > 0 {
		amount = b.app.Total(cents, unpriced)
	}
	return b.namedDialog(text.T("Cuenta", "Total")+" · "+restaurant.TableName(b.table),
		lead(kit.T("Marca las comandas de estos clientes.", "Tick the tickets of these guests.")),
		h.Ul(h.Class("tables-bill-list"), g.Map(tickets, func(t wire.Ticket) g.Node { return b.row(t, party) })),
		g.If(b.history.Err != nil || b.history.Complete, b.historyWarning()),
		h.Div(h.Class("tables-total"), h.Role("status"),
			h.P(g.Text("Total"), h.Small(g.Text(b.caveat(len(tickets), len(party))))),
			h.Strong(g.Text(amount))),
		g.If(len(party) > 0 && b.copied == prose.FormatPrice(cents), b.copyOutcome()),
		h.Div(h.Class("tables-buttons"), b.closer(),
			kit.Button("tables-copy primary", b.copyTotal, widget.Busy(len(party) == 0), kit.Icon(kit.IconCopy), kit.T("Copiar el total", "Copy the total"))))
}

// caveat says why there is no total, or what it leaves out.
func (b *bill) caveat(tickets, chosen int) string {
	switch {
	case !b.knowsAll() && b.history.Err == nil:
		return text.T("Buscando otras comandas…", "Looking for other tickets…")
	case tickets == 0:
		return kit.When(b.knowsAll(), text.T("No hay nada que cobrar", "Nothing to charge"))
	case chosen == 0:
		return text.T("Falta marcar las comandas", "No ticket is ticked yet")
	case chosen < tickets:
		return text.F("Sin contar %s", "Leaving out %s", widget.TicketCount(tickets-chosen))
	}
	return ""
}

// row shows a ticket's time and what each line costs. It is the same size ticked or not,
// so that a tick does not move the next box.
func (b *bill) row(t wire.Ticket, party map[int]bool) g.Node {
	line := func(l wire.Line) g.Node {
		price := b.app.Price(&wire.Dish{PriceCents: l.PriceCents, NoPrice: l.NoPrice}, l.Quantity)
		switch {
		case isCancelled(t, l):
			price = text.T("cancelado", "cancelled")
		case l.Remade != "":
			price = text.T("rehecho", "remake")
		}
		return h.Li(h.Span(kit.Typed(widget.PortionsOf(l)), g.If(l.State == wire.Held && t.IsOpen(), kit.T(" (en espera)", " (held)"))), h.Span(g.Text(price)))
	}
	toggle := func() {
		b.ticked = maps.Clone(party)
		b.ticked[t.Folio] = !party[t.Folio]
	}
	return b.ticketChoice(t, party[t.Folio], toggle, h.Strong(g.Text(b.app.Total(t.TotalCents(), t.Unpriced()))), h.Ul(g.Map(t.Lines, line)))
}

func (b *bill) copyTotal() {
	tickets := b.tickets()
	party := b.party(tickets)
	if len(party) == 0 {
		return
	}
	cents, _ := total(tickets, party)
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
