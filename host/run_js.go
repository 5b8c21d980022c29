//go:build js && wasm

package host

import (
	"net/http"
	"os"
	"syscall/js"

	"github.com/tizon-mcp/tizon/core/mcp/service"
	"github.com/tizon-mcp/tizon/wasm/bridge"
	"github.com/tizon-mcp/tizon/wasm/tab"
	"github.com/tizon-mcp/tizon/worker"
)

// run serves from one module on both hosts. It leaves out the guard only if the JavaScript that
// started it says that it is in a tab, which no variable of a Worker can do.
func run(s service.Service) {
	var handler http.Handler
	if js.Global().Get("tizonInTab").Truthy() {
		handler = tab.Handler(s)
	} else {
		worker.SetUpRuntime()
		handler = worker.Handler(s, os.Getenv)
	}
	bridge.Program{Handler: func(js.Value) http.Handler { return handler }}.Run()
}
