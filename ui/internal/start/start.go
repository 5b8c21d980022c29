//go:build js && wasm

// Package start runs a page in the browser. It expects the globalThis.tizon that
// web/boot.js sets.
package start

import (
	"syscall/js"

	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/browser"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/page"
)

// Run starts the page that build returns, and never returns itself.
func Run(build func(*app.App, page.Host) *page.Page) {
	b := browser.New()
	// Starting from a task of its own keeps it apart from the runtime's start.
	b.Next(func() {
		a, loader := app.New(b), js.Global().Get("tizon")
		p := build(a, readHost(loader))
		p.Start()
		a.Redraw = dom.Mount("app", p.View).Redraw

		b.On("hashchange", p.Navigate)
		b.On("online", func() { a.Monitor.Retry() })
		b.On("visibilitychange", func() { a.Go(a.Monitor.VisibilityChanged) })
		followLoader(loader, p, a.Redraw)
	})
	select {}
}

func readHost(loader js.Value) page.Host {
	root := js.Global().Get("document").Get("documentElement").Get("dataset")
	return page.Host{
		Kind:     loader.Get("host").Get("host").String(),
		Demo:     loader.Get("host").Get("demo").Truthy(),
		Name:     root.Get("name").String(),
		Language: js.Global().Get("navigator").Get("language").String(),
		Newcomer: root.Get("opening").String() == "shown",
		PrefersDark: func() bool {
			return js.Global().Call("matchMedia", "(prefers-color-scheme: dark)").Get("matches").Bool()
		},
	}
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
