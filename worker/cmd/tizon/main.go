//go:build js && wasm

// Command worker is the Go program behind the Worker's Durable Objects.
package main

import (
	"log/slog"
	"net/http"
	"os"
	"runtime/debug"
	"syscall/js"

	"github.com/tizon-mcp/tizon/wasm/bridge"
	"github.com/tizon-mcp/tizon/worker/internal/durable"
	"github.com/tizon-mcp/tizon/worker/internal/kitchens"
)

// memoryLimit makes the collector work harder before the module's memory, which
// never shrinks, takes much of the isolate's 128 MB.
const memoryLimit = 36 << 20

func main() {
	debug.SetMemoryLimit(memoryLimit)
	slog.SetDefault(slog.New(slog.NewJSONHandler(console{}, nil)))
	host := kitchens.New(os.Getenv)
	route := func(target js.Value) http.Handler {
		if target.Get("unmade").Truthy() {
			return host.UnmadeHandler()
		}
		return host.Handler(object(target))
	}
	bridge.Run(route, map[string]bridge.Func{
		"retire": func(args []js.Value) any { return host.Retire(object(args[0])) },
	})
}

// object reads what kitchen.js says of a Durable Object.
func object(v js.Value) kitchens.Object {
	return kitchens.Object{
		Key:            v.Get("key").Int(),
		Store:          durable.New(v.Get("database")),
		PostponeExpiry: func() { v.Call("postponeExpiry") },
	}
}
