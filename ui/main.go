//go:build js && wasm

// Command ui is the playground: an MCP client that runs in a browser. It expects
// the globalThis.tizon that web/boot.js sets.
package main

import (
	"slices"
	"syscall/js"

	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/browser"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/page"
	"github.com/tizon-mcp/tizon/ui/internal/play"
	"github.com/tizon-mcp/tizon/ui/internal/screens/display"
	"github.com/tizon-mcp/tizon/ui/internal/screens/menu"
	"github.com/tizon-mcp/tizon/ui/internal/screens/order"
	"github.com/tizon-mcp/tizon/ui/internal/screens/pass"
	"github.com/tizon-mcp/tizon/ui/internal/screens/settings"
	"github.com/tizon-mcp/tizon/ui/internal/screens/shift"
	"github.com/tizon-mcp/tizon/ui/internal/screens/tables"
)

func main() {
	b := browser.New()
	// Starting from a task of its own keeps it apart from the runtime's start.
	b.Next(func() { start(b, js.Global().Get("tizon")) })
	select {}
}

func start(b *browser.Browser, loader js.Value) {
	host := page.Host{
		Kind:     loader.Get("host").Get("host").String(),
		Demo:     loader.Get("host").Get("demo").Truthy(),
		Language: js.Global().Get("navigator").Get("language").String(),
		PrefersDark: func() bool {
			return js.Global().Call("matchMedia", "(prefers-color-scheme: dark)").Get("matches").Bool()
		},
	}
	a := app.New(b)
	playground := play.New(a, host.Kind == "worker")
	form := order.New(a)
	service := []app.Screen{form.Screen(), tables.New(a, form), display.New(a), pass.New(a), shift.New(a)}
	screens := slices.Concat([]app.Screen{playground.Screen()}, service, []app.Screen{menu.New(a), settings.New(a, service)})
	p := page.New(a, host, screens, playground.OpenLink)
	playground.Welcome(js.Global().Get("document").Get("documentElement").Get("dataset").Get("opening").String() == "shown")
	a.Redraw = dom.Mount("app", p.View).Redraw

	b.On("hashchange", p.Navigate)
	b.On("hashchange", playground.Navigate)
	b.On("online", func() { a.Live.Retry() })
	b.On("visibilitychange", func() { a.Go(a.Live.VisibilityChanged) })
	followLoader(loader, p, a.Redraw)
}

// followLoader shows the download of the tab's server, and a waiting update.
func followLoader(loader js.Value, p *page.Page, redraw func()) {
	loader.Get("tab").Set("onprogress", js.FuncOf(func(_ js.Value, args []js.Value) any {
		p.Loaded, p.Total = args[0].Int(), args[1].Int()
		redraw()
		return nil
	}))
	update := loader.Get("update")
	offer := func(js.Value, []js.Value) any {
		p.ApplyUpdate = func() { update.Call("apply") }
		redraw()
		return nil
	}
	update.Set("onready", js.FuncOf(offer))
	if update.Get("ready").Truthy() {
		offer(update, nil)
	}
}
