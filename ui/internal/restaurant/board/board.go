package board

import (
	"fmt"
	"slices"
	"strconv"
	"time"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// The compact board's limits. Past maxCards a ticket is only its folio.
const (
	maxCards        = 30
	maxDishes       = 40
	maxClosedListed = 6
)

// A drawing is the board at one moment, with the effect of the open exchange marked on it.
type drawing struct {
	*wire.Board
	now    time.Time
	effect wire.Effect
	// stepButton draws the button that moves some lines on. It is nil if this device may only look.
	stepButton func(folio int, s restaurant.Step) g.Node
}

func figures(b *wire.Board, now time.Time) g.Node {
	late := b.CountLate(now)
	figure := func(tone, label, value string) g.Node {
		return h.Div(h.Class(tone), h.Dt(g.Text(label)), h.Dd(g.Text(value)))
	}
	return h.Dl(h.Class("board-figures"),
		figure(kit.When(late > 0, "bad"), text.T("Retrasadas", "Late"), strconv.Itoa(late)),
		figure("", text.T("Entregadas", "Delivered"), strconv.Itoa(b.Summary.Delivered)),
		figure("", text.T("Canceladas", "Cancelled"), strconv.Itoa(b.Summary.Cancelled)),
		figure("", text.T("Espera media", "Mean wait"), fmt.Sprintf("%.0f min", b.Summary.AverageWait)))
}

// laneStates are the board's lanes, in order.
var laneStates = []string{wire.Received, wire.Preparing, wire.Ready}

// lanes lists headings and cards as siblings, so that a ticket that changes lane
// is the same element and keeps the focus.
func (b drawing) lanes() g.Node {
	var items g.Group
	marked := b.effect.Folio
	for _, state := range laneStates {
		count := 0
		var cards g.Group
		for i, t := range b.Open {
			if t.State != state {
				continue
			}
			count++
			if i < maxCards || t.Folio == marked {
				cards = append(cards, b.card(t))
			}
		}
		items = append(items, h.H3(h.Class("lane"), dom.Key(state), h.Data("state", state),
			g.Text(restaurant.StateName(state)+" "), h.Span(g.Text(strconv.Itoa(count)))), cards)
	}
	return g.Group{
		h.Div(h.Class("lanes"), items),
		g.If(len(b.Open) == 0, h.P(h.Class("empty"), kit.T("No hay comandas abiertas.", "There are no open tickets."))),
	}
}

func ticketHooks(folio int, state string) g.Node {
	key := strconv.Itoa(folio)
	return g.Group{dom.Key(key), h.Data("folio", key), h.Data("estado", state), h.Data("state", state)}
}

// changed marks the ticket or dish that the open exchange changed.
func changed(is bool) g.Node { return g.If(is, g.Attr("data-changed")) }

func chips(title string, items g.Node) g.Node {
	return h.Div(h.Class("board-group"), dom.Key(title), h.H3(h.Class("eyebrow"), g.Text(title)), h.Ul(h.Class("chips"), items))
}

func (b drawing) closed() g.Node {
	effect := b.effect
	var items g.Group
	for i, t := range b.Recent {
		if is := t.Folio == effect.Folio; is || i < maxClosedListed {
			items = append(items, h.Li(dom.Key(strconv.Itoa(t.Folio)), h.Data("closed", strconv.Itoa(t.Folio)), h.Data("state", t.State), changed(is),
				g.Textf("#%d ", t.Folio), g.If(!is, g.Text(restaurant.StateName(t.State))), g.If(is, transition(b.Board, effect))))
		}
	}
	return g.If(len(items) > 0, chips(text.T("Recién cerradas", "Just closed"), items))
}

// menu lists the dishes; of a long menu, the changed and sold-out ones first.
func (b drawing) menu() g.Node {
	effect, dishes := b.effect, b.Menu
	if len(dishes) > maxDishes {
		dishes = nil
		if d, found := b.Dish(effect.Dish); found {
			dishes = append(dishes, d)
		}
		for _, available := range []bool{false, true} {
			for _, d := range b.Menu {
				if len(dishes) < maxDishes && d.Available == available && d.ID != effect.Dish {
					dishes = append(dishes, d)
				}
			}
		}
	}
	items := g.Map(dishes, func(d wire.Dish) g.Node {
		is := d.ID == effect.Dish
		return h.Li(dom.Key(d.ID), h.Data("dish", d.ID), kit.Class(kit.When(!d.Available, "bad")), changed(is), h.Title(d.ID),
			kit.Typed(d.Name), g.If(!is, stock(d)), g.If(is, transition(b.Board, effect)))
	})
	if more := len(b.Menu) - len(dishes); more > 0 {
		items = append(slices.Clip(items), h.Li(andMore(more)))
	}
	return g.If(len(items) > 0, chips(text.T("Carta", "Menu"), items))
}

func stock(d wire.Dish) g.Node {
	switch {
	case !d.Available:
		return kit.T(" · agotado", " · sold out")
	case d.Left != nil:
		return g.Text(text.F(" · quedan %d", " · %d left", *d.Left))
	}
	return nil
}
