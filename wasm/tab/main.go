//go:build js && wasm

// Command tab is the server that the playground runs in a Web Worker.
package main

import (
	"net/http"
	"os"
	"syscall/js"

	"github.com/tizon-mcp/tizon/wasm/bridge"
	"github.com/tizon-mcp/tizon/wasm/internal/tabserver"
)

func main() {
	server := tabserver.New(os.Getenv("TIZON_NOW"))
	bridge.Run(func(js.Value) http.Handler { return server }, nil)
}
