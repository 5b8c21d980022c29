package lab

import (
	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/prose"
	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant"
)

// boardView is the part of a board that a challenge is about. Prices are shown where it is about a dish.
func (c *challenge) boardView(b *wire.Board) g.Node {
	var cards g.Group
	for _, folio := range c.folios {
		if t, found := b.Ticket(folio); found {
			cards = append(cards, ticketCard(b, t, c.dish != ""))
		}
	}
	return h.Div(h.Class("lab-board"), cards, g.If(c.dish != "", dishCard(b, c.dish)))
}

func ticketCard(b *wire.Board, t wire.Ticket, priced bool) g.Node {
	line := func(l wire.Line) g.Node {
		return h.Li(h.Span(kit.Verbatim(), g.Textf("%d × %s", l.Quantity, l.Name), g.If(priced, g.Text(" ·\u00a0"+prose.FormatPrice(l.PriceCents)))),
			g.If(t.IsOpen(), h.Span(h.Class("badge"), h.Data("state", l.State), g.Text(restaurant.StateName(l.State)))))
	}
	return h.Div(h.Class("lab-slip"),
		h.P(h.Strong(g.Textf("#%d ", t.Folio), kit.Typed(restaurant.TableName(t.Table)))),
		h.Ul(g.Map(t.Lines, line)),
		g.If(!t.IsOpen(), h.P(h.Span(h.Class("badge"), h.Data("state", t.State), g.Text(restaurant.StateName(t.State)+" · "+kitchenClock(b, t.Closed))))))
}

func dishCard(b *wire.Board, id string) g.Node {
	content := h.Li(h.Span(kit.Typed(id)), h.Span(h.Class("badge bad"), kit.T("ya no existe", "is gone")))
	if d, found := b.Dish(id); found {
		content = h.Li(h.Span(kit.Verbatim(), g.Text(d.Name+" ·\u00a0"+prose.FormatPrice(d.PriceCents))),
			h.Span(kit.Class("badge", kit.When(!d.Available, "warn")), g.Text(wire.Capitalized(stockName(stockOf(d))))))
	}
	return h.Div(h.Class("lab-slip"), h.P(h.Strong(kit.T("La carta", "The menu"))), h.Ul(content))
}
