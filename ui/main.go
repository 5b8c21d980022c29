//go:build js && wasm

// Command ui is the playground: an MCP client that runs in a browser.
package main

import (
	"strings"
	"syscall/js"

	g "maragu.dev/gomponents"

	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/browser"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/page"
	"github.com/tizon-mcp/tizon/ui/internal/screens"
)

func main() {
	b := browser.New()
	a := app.New(b)
	all := screens.All(a)
	navigate := func() {
		a.Screen = strings.TrimPrefix(js.Global().Get("location").Get("hash").String(), "#")
		a.Redraw()
	}
	b.On("hashchange", navigate)
	navigate()
	a.Connect(app.Server{})
	a.Redraw = dom.Mount("app", func() g.Node { return page.View(a, all) }).Redraw
	select {}
}
