package screens

import (
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/board"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/text"
	"github.com/tizon-mcp/tizon/ui/internal/wire"
)

const dishesPerPage = 30

// stock is the list in which dishes are sold out and brought back.
type stock struct {
	app         *app.App
	finder      finder
	onlySoldOut bool
	outcome     string
	err         error
}

// view lists a station's dishes, or for "" all. A search covers every station.
func (s *stock) view(station string) g.Node {
	menu := s.app.Board.Menu
	found := s.finder.find(menu, func(d *board.Dish) bool {
		if s.onlySoldOut {
			return !d.Available
		}
		return station == "" || d.Station == station || s.finder.query != ""
	})
	page, turner := pageOf(&s.finder.pager, found, dishesPerPage)
	rows := make(g.Group, len(page))
	for i, d := range page {
		rows[i] = s.row(i, d)
	}
	return g.Group{
		h.Div(h.Class("stock-tools"), s.finder.field("stock-search"),
			chips(text.T("Filtro", "Filter"), kit.Choice(s.onlySoldOut, func() { s.onlySoldOut = !s.onlySoldOut },
				kit.T("Agotados", "Sold out"), tally(len(soldOut(menu)))))),
		h.Div(h.Class("stock-scroll"), g.If(len(found) == 0, nothingFound()), h.Ul(h.Class("stock-list"), rows), turner),
		h.P(h.Class("stock-outcome"), h.Role("status"), g.Text(s.outcome)),
		kit.Problem(s.err),
	}
}

func (s *stock) row(i int, d *board.Dish) g.Node {
	action := text.T("Agotar", "Sell out")
	if !d.Available {
		action = text.T("Reponer", "Restock")
	}
	return h.Li(kit.Class("stock-dish", kit.When(!d.Available, "stock-out")), dom.Key(d.ID), h.Data("dish", d.ID),
		h.Div(
			h.P(h.Strong(g.Text(d.Name)), g.Text(" "), g.If(!d.Available, soldOutBadge())),
			h.P(h.Class("muted"), g.Text(s.app.Money(d.PriceCents)+" · "+dishFacts(d)))),
		h.Button(h.Type("button"), h.Class("button"), g.Text(action), unseen(": "+d.Name),
			dom.On("click", func(e dom.Event) {
				if !s.app.SecondTap(e, firstRowTap-i) {
					s.app.Go(func() { s.mark(d, !d.Available) })
				}
			})))
}

func dishFacts(d *board.Dish) string {
	facts := d.Station + " · " + strconv.Itoa(d.Minutes) + "\u00a0min"
	if d.Category != "" {
		return d.Category + " · " + facts
	}
	return facts
}

func (s *stock) mark(d *board.Dish, available bool) {
	c := s.app.Connection
	_, s.err = c.Tool("marcar_disponibilidad", wire.Object{{Name: "platillo", Value: d.ID}, {Name: "disponible", Value: available}})
	switch {
	case s.err != nil:
		s.outcome = ""
	case available:
		s.outcome = text.F("%s vuelve a estar disponible.", "%s is available again.", d.Name)
	default:
		s.outcome = text.F("Se agotó: %s.", "Sold out: %s.", d.Name) + stillHeld(c.Board.Open, d.ID)
	}
}

// stillHeld names the open tickets that hold a dish, or is empty.
func stillHeld(open []board.Ticket, dish string) string {
	const named = 8
	folios, holding := "", 0
	for _, t := range open {
		if !hasLine(t, func(l board.Line) bool { return l.Dish == dish }) {
			continue
		}
		if holding++; holding <= named {
			folios += " " + folioName(t.Folio)
		}
	}
	switch {
	case holding == 0:
		return ""
	case holding > named:
		folios += "…"
	}
	return text.F(" Sigue en %s:%s", " Still on %s:%s", ticketCount(holding), folios)
}

func soldOut(menu []board.Dish) []string {
	var names []string
	for i := range menu {
		if !menu[i].Available {
			names = append(names, menu[i].Name)
		}
	}
	return names
}
