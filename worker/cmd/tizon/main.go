//go:build js && wasm

// Command tizon, built as worker.wasm, is the Go program behind the kitchens' Durable Objects.
package main

import (
	"net/http"
	"os"
	"syscall/js"

	"github.com/tizon-mcp/tizon/wasm/bridge"
	"github.com/tizon-mcp/tizon/worker"
	"github.com/tizon-mcp/tizon/worker/internal/durable"
	"github.com/tizon-mcp/tizon/worker/internal/kitchens"
)

func main() {
	worker.SetUpRuntime()
	host := kitchens.New(os.Getenv)
	route := func(target js.Value) http.Handler {
		if target.Get("unmade").Truthy() {
			return host.UnmadeHandler()
		}
		return host.Handler(object(target))
	}
	bridge.Program{
		Handler: route, Routes: host.Routes, Language: host.Routes.Language,
		Funcs: map[string]bridge.Func{"retire": func(args []js.Value) any { return host.Retire(object(args[0])) }},
	}.Run()
}

// object reads what kitchen.js says of a Durable Object.
func object(v js.Value) kitchens.Object {
	return kitchens.Object{
		Key:            v.Get("key").Int(),
		Store:          durable.New(v.Get("database")),
		PostponeExpiry: func() { v.Call("postponeExpiry") },
	}
}
