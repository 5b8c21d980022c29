// Package kitchenpage makes the page a restaurant's. It adds the pairing of devices, the
// banners about a kitchen, and what a screen shows when it has no board.
package kitchenpage

import (
	"fmt"
	"math/rand/v2"
	"slices"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/client"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/page"
	"github.com/tizon-mcp/tizon/ui/internal/platform"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// New returns the page. General screens work with any server, and the first is the
// default. Those of the kitchen need its board.
func New(a *restaurant.App, host page.Host, general, kitchen []app.Screen) *page.Page {
	screens := slices.Clone(general)
	for _, s := range kitchen {
		screens = append(screens, withBoard(a, s))
	}
	p := page.New(a.App, host, screens...)
	p.Icon, p.Manual, p.Servers.OwnTool = kit.IconFlame, "manual/", "pedidos_activos"
	if host.Kind == "worker" && host.Demo {
		p.Servers.Home = "cocinas/" + ownKitchen(a.Platform) + "/"
	}
	pairing, sample, demo, recovery := &pairing{app: a, page: p}, newSample(a, p.Servers, host), newFullDemo(a, p.Servers, host), recovery{a}
	p.Arrive, p.Cover, p.Dialog = pairing.followLink, pairing.cover, pairing.dialog
	p.Banners = func() g.Node { return g.Group{demo.banner(), sample.banner(), recovery.banners()} }
	p.Entries = func() []app.Screen { return entries(a, general, kitchen) }
	// The page's own origin is known to be a kitchen even while its board is out of reach.
	a.Connected.Listen(func() { a.Client.Translates = a.Client.Translates || a.Client.Server == p.Servers.Origin() })
	p.Lock = func() page.Lock { return lock(a) }
	p.Stale = func() string {
		if !a.IsMonitored() {
			return text.T("Sin conexión. ", "Not connected. ")
		}
		return text.T("El tablero está desactualizado; se pondrá al día solo. ", "The board is stale; it will catch up by itself. ")
	}
	return p
}

// displayID is the screen that the navigation's one entry for the restaurant leads to.
const displayID = "cocina"

// entries keeps the navigation short. Whoever is running a restaurant sees its screens, after
// the playground. Anyone else sees the general screens, and one entry for all the others.
func entries(a *restaurant.App, general, kitchen []app.Screen) []app.Screen {
	isInView := func(s app.Screen) bool { return s.ID == a.Screen }
	isKept := a.IsMonitored() && (a.Client.ShutOut || a.Live.Board != nil && !a.Live.Board.Demo)
	if slices.ContainsFunc(kitchen, isInView) || isKept && isInView(general[0]) {
		playground := general[0]
		playground.Title = func() string { return "MCP" }
		return append([]app.Screen{playground}, kitchen...)
	}
	if !a.IsMonitored() {
		return general
	}
	return append(slices.Clip(general), app.Screen{ID: displayID, Icon: kit.IconFlame, Title: func() string { return text.T("Restaurante", "Restaurant") }})
}

// ownKitchen is the name, which nobody can guess, of this browser's kitchen on a demo Worker.
func ownKitchen(p platform.Platform) string {
	if p.Load("kitchen") == "" {
		p.Store("kitchen", fmt.Sprintf("%016x", rand.Uint64()))
	}
	return p.Load("kitchen")
}

// withBoard shows a screen only while there is a board that this device may see, and says
// why not otherwise. The screen keeps its state, so what was typed comes back with it.
func withBoard(a *restaurant.App, s app.Screen) app.Screen {
	view := s.View
	locked := func(id, title, advice string) g.Node {
		return h.Div(h.ID(id), h.Class("work-empty"), kit.Icon(kit.IconKey), h.P(g.Text(title)), h.P(g.Text(advice)))
	}
	s.View = func() g.Node {
		switch {
		case !a.Client.Server.HasRoutes():
			return h.P(h.Class("empty"), kit.T(
				"Este servidor habla MCP, pero no es una cocina de Tizón. Elige otro para usar esta pantalla.",
				"This server speaks MCP but is not a Tizón kitchen. Choose another to use this screen."))
		case a.Client.ShutOut:
			return locked("shut-out", text.T("Sin acceso a la cocina", "No access to the kitchen"), lock(a).How)
		case !a.May(s.Role):
			return locked("not-allowed", s.Title(), page.NotAllowed(a.Client.Role).Error())
		case a.Live.Board == nil:
			return h.P(h.Class("empty"), kit.T("Esperando a la cocina…", "Waiting for the kitchen…"))
		}
		return view()
	}
	return s
}

// lock says why a kitchen is out of sight, and how to get in.
func lock(a *restaurant.App) page.Lock {
	if !a.Client.Server.HasRoutes() {
		return page.PlainLock()
	}
	l := page.Lock{
		Title: text.T("Esta cocina pide un token", "This kitchen asks for a token"),
		How: text.T("Para entrar, pide a quien administra la cocina que empareje este equipo desde Ajustes.",
			"To get in, ask whoever runs the kitchen to pair this device from Settings."),
		Source: text.T(" (el valor de TIZON_TOKEN en el servidor)", " (the value of TIZON_TOKEN on the server)"),
	}
	if client.Refusal(a.Live.Trouble).Code == protocol.SuspendedCode {
		l.Title = text.T("Este equipo espera a que lo admitan", "This device is waiting to be admitted")
		l.Why = text.T("La cocina se restauró de un respaldo, y la llave de este equipo está en espera.",
			"The kitchen was restored from a backup, and this device's key is waiting.")
		l.How = text.T("Pide a quien administra la cocina que la admita en Ajustes. Esta pantalla volverá sola.",
			"Ask whoever runs the kitchen to admit it in Settings. This screen will come back by itself.")
	}
	return l
}
