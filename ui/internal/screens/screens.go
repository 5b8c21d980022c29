// Package screens holds the views for the people at work in a restaurant: the
// order form, the kitchen display, the shift's summary, the menu and the
// settings. Each keeps its own state, and starts afresh on another server.
package screens

import (
	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/board"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// All returns the restaurant's screens, in the navigation's order.
func All(a *app.App) []app.Screen {
	device := newDevice()
	menu := newMenuScreen(a)
	return []app.Screen{
		{ID: "ordenar", Icon: kit.IconTicket, Title: title("Ordenar", "Order"), View: newOrderForm(a).view},
		{ID: "cocina", Icon: kit.IconFlame, Title: title("Cocina", "Kitchen"), View: newDisplay(a, device).view},
		{ID: "turno", Icon: kit.IconChart, Title: title("Turno", "Shift"), View: shiftScreen{a}.view},
		{ID: "carta", Icon: kit.IconList, Title: title("Carta", "Menu"), View: menu.view, Drop: menu.importer.open},
		{ID: "ajustes", Icon: kit.IconSliders, Title: title("Ajustes", "Settings"), View: newSettingsScreen(a, device).view},
	}
}

func title(es, en string) func() string {
	return func() string { return text.T(es, en) }
}

// onNewServer calls reset when a server's first board arrives.
func onNewServer(a *app.App, reset func()) {
	a.OnBoard(func(before, _ *board.Board) {
		if before == nil {
			reset()
		}
	})
}
