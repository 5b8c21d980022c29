package widget

import (
	"slices"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

const dishesPerPage = 30

// Stock is the list in which dishes are sold out and brought back.
type Stock struct {
	app         *app.App
	finder      Finder
	onlySoldOut bool
	outcome     string
	err         error
}

// NewStock returns the list with no search or filter.
func NewStock(a *app.App) *Stock { return &Stock{app: a} }

// View lists a station's dishes, or for "" all. A search covers every station.
func (s *Stock) View(station string) g.Node {
	menu := s.app.Live.Board.Menu
	found := s.finder.Find(menu, func(d *wire.Dish) bool {
		if s.onlySoldOut {
			return !d.Available
		}
		return station == "" || d.Station == station || s.finder.Query != ""
	})
	page, turner := PageOf(&s.finder.Pager, found, dishesPerPage)
	return g.Group{
		h.Div(h.Class("stock-tools"), s.finder.Field("stock-search"),
			Chips(text.T("Filtro", "Filter"), kit.Choice(s.onlySoldOut, func() { s.onlySoldOut = !s.onlySoldOut },
				kit.T("Agotados", "Sold out"), Tally(len(SoldOut(menu)))))),
		h.Div(h.Class("stock-scroll"), g.If(len(found) == 0, NothingFound()), h.Ul(h.Class("stock-list"), g.Map(page, s.row)), turner),
		h.P(h.Class("stock-outcome"), h.Role("status"), g.Text(s.outcome)),
		kit.Problem(s.err),
	}
}

func (s *Stock) row(d *wire.Dish) g.Node {
	action := text.T("Agotar", "Sell out")
	if !d.Available {
		action = text.T("Reponer", "Restock")
	}
	return h.Li(kit.Class("stock-dish", kit.When(!d.Available, "stock-out")), dom.Key(d.ID), h.Data("dish", d.ID),
		h.Div(
			h.P(h.Strong(g.Text(d.Name)), g.Text(" "), g.If(!d.Available, SoldOutBadge())),
			h.P(h.Class("muted"), g.Text(s.app.Price(d, 1)+" · "+DishFacts(d)))),
		h.Button(h.Type("button"), h.Class("button"), g.Text(action), Unseen(": "+d.Name),
			s.app.Tap(app.Dish(*d), action, func() { s.mark(d, !d.Available) })))
}

func (s *Stock) mark(d *wire.Dish, available bool) {
	arguments := frames.Object{{Name: "platillo", Value: d.ID}, {Name: "disponible", Value: available}}
	view := s.app.Live
	s.app.Write(app.Write{Tool: "marcar_disponibilidad", Arguments: arguments, About: app.Dish(*d)}, func(err error) {
		s.err = err
		switch {
		case err != nil:
			s.outcome = ""
		case available:
			s.outcome = text.F("%s vuelve a estar disponible.", "%s is available again.", d.Name)
		default:
			s.outcome = text.F("Se agotó: %s.", "Sold out: %s.", d.Name) + stillHeld(view.Board.Open, d.ID)
		}
	})
}

// stillHeld names the open tickets that hold a dish, or is empty.
func stillHeld(open []wire.Ticket, dish string) string {
	const named = 8
	folios, holding := "", 0
	for _, t := range open {
		if !slices.ContainsFunc(t.Lines, func(l wire.Line) bool { return l.Dish == dish }) {
			continue
		}
		holding++
		if holding <= named {
			folios += " " + FolioName(t.Folio)
		}
	}
	switch {
	case holding == 0:
		return ""
	case holding > named:
		folios += "…"
	}
	return text.F(" Sigue en %s:%s", " Still on %s:%s", TicketCount(holding), folios)
}

// SoldOut returns the names of the dishes that are sold out.
func SoldOut(menu []wire.Dish) []string {
	var names []string
	for i := range menu {
		if !menu[i].Available {
			names = append(names, menu[i].Name)
		}
	}
	return names
}
