// Package menu is the screen on which the owner imports the menu and keeps it,
// and others sell its dishes out.
package menu

import (
	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/screens/widget"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

type menuScreen struct {
	app        *restaurant.App
	importer   importer
	categories categoryEditor
	stock      *widget.Stock
	dish       *dishForm // the last that was opened
}

// New returns the menu's screen, which also takes a file dropped on any other.
func New(a *restaurant.App) app.Screen {
	m := &menuScreen{app: a}
	a.OnNewServer(func() {
		m.importer = importer{app: a}
		m.categories = categoryEditor{app: a, edits: map[string]*categoryEdit{}}
		m.stock, m.dish = widget.NewStock(a), nil
		m.stock.Edit = m.openDish
	})
	a.OnBoard(m.importer.noteBoard)
	return app.Screen{
		ID: "carta", Role: protocol.Service, Aside: true, Icon: kit.IconList, Title: func() string { return text.T("Carta", "Menu") },
		View: m.view, Drop: m.importer.open,
	}
}

func (m *menuScreen) view() g.Node {
	b := m.app.Live.Board
	about := text.T("Empieza con el archivo que ya tienes.", "Start with the file you already have.")
	if len(b.Menu) > 0 {
		about = widget.DishCount(len(b.Menu)) + " · " + text.Count(len(b.Stations), text.T("estación", "station"), text.T("estaciones", "stations"))
	}
	if !m.app.May(protocol.Owner) {
		return m.stockOnly()
	}
	return h.Div(h.Class("carte screen stack"),
		h.Div(h.Class("carte-heading"), widget.Heading(text.T("Carta", "Menu"), about),
			kit.Button("carte-add", func() { m.openDish(nil) }, kit.Icon(kit.IconPlus), kit.T("Agregar un platillo", "Add a dish"))),
		m.importer.view(),
		g.Iff(len(b.Menu) > 0 && !m.importer.previewing(), func() g.Node {
			return h.Div(h.Class("carte-panels"),
				widget.Panel("carte-categories", text.T("Estación y minutos por categoría", "Station and minutes by category"), m.categories.view()),
				widget.Panel("carte-dishes", text.T("Platillos", "Dishes"), m.stock.View("")))
		}),
		g.Iff(m.dish != nil && !m.dish.closed, func() g.Node { return m.dish.view() }))
}

// stockOnly is the screen for a device that may sell dishes out, but not change the menu.
func (m *menuScreen) stockOnly() g.Node {
	return h.Div(h.Class("carte screen stack"),
		widget.Heading(text.T("Carta", "Menu"), text.T("Este equipo puede agotar, contar y reponer platillos.", "This device can sell out, count and restock dishes.")),
		widget.Panel("carte-dishes", text.T("Platillos", "Dishes"), m.stock.View("")))
}

// openDish opens the form on a dish, or for nil on a new one.
func (m *menuScreen) openDish(d *wire.Dish) { m.dish = newDishForm(m.app, d) }
