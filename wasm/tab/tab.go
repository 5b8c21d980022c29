// Package tab runs a service in a browser tab. The JavaScript beside it starts the Go program in
// a Web Worker, and gives the page a fetch function that reaches it.
package tab

import (
	"net/http"

	"github.com/tizon-mcp/tizon/core/mcp/service"
	"github.com/tizon-mcp/tizon/wasm/bridge"
)

// RestartRoute is how the page puts the tab's server back as it was at first, to replay a link.
const RestartRoute = "POST /tab/reiniciar"

// Handler serves a service with no guard, since only its own page can reach it. It must be run by
// bridge.Serve. At RestartRoute it has tab-host.js start the whole Go program again.
func Handler(s service.Service) http.Handler {
	served := bridge.Handler(s, nil)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method+" "+r.URL.Path != RestartRoute {
			served.ServeHTTP(w, r)
			return
		}
		bridge.Wake(r.Context())
		w.Header().Set("Tizon-Restart", "1")
		w.WriteHeader(http.StatusNoContent)
	})
}
