//go:build js && wasm

// Command plain is the playground for any MCP server: forms, frames, the log and replay
// links. It knows nothing of what the server is about.
package main

import (
	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/page"
	"github.com/tizon-mcp/tizon/ui/internal/play"
	"github.com/tizon-mcp/tizon/ui/internal/start"
)

func main() {
	start.Run(func(a *app.App, host page.Host) *page.Page {
		return page.New(a, host, play.New(a, host.Kind == "worker").Screen())
	})
}
