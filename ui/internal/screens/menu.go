package screens

import (
	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// menuScreen is where the owner imports the menu and keeps it.
type menuScreen struct {
	app        *app.App
	importer   importer
	categories categoryEditor
	stock      stock
}

func newMenuScreen(a *app.App) *menuScreen {
	m := &menuScreen{app: a}
	onNewServer(a, func() {
		m.importer = importer{app: a}
		m.categories = categoryEditor{app: a, edits: map[string]*categoryEdit{}}
		m.stock = stock{app: a}
	})
	return m
}

func (m *menuScreen) view() g.Node {
	b := m.app.Board
	about := text.T("Empieza con el archivo que ya tienes.", "Start with the file you already have.")
	if len(b.Menu) > 0 {
		about = dishCount(len(b.Menu)) + " · " + text.Count(len(b.Stations), text.T("estación", "station"), text.T("estaciones", "stations"))
	}
	return h.Div(h.Class("carte screen stack"),
		heading(text.T("Carta", "Menu"), about),
		m.importer.view(),
		g.Iff(len(b.Menu) > 0 && !m.importer.previewing(), func() g.Node {
			return h.Div(h.Class("carte-panels"),
				panel("carte-categories", text.T("Estación y minutos por categoría", "Station and minutes by category"), m.categories.view()),
				panel("carte-dishes", text.T("Platillos", "Dishes"), m.stock.view("")))
		}))
}
