// Package worker runs a service in a Cloudflare Durable Object. The JavaScript beside it routes
// requests there, and does the waiting. Neither knows anything of the kitchen: Tizón's own Worker
// is under cmd and internal.
package worker

import (
	"net/http"
	"strconv"

	"github.com/tizon-mcp/tizon/core/mcp/access"
	"github.com/tizon-mcp/tizon/core/mcp/service"
	"github.com/tizon-mcp/tizon/core/mcp/web"
	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/wasm/bridge"
)

var errClosed = web.Errorf(http.StatusForbidden, protocol.NoTokenCode,
	"Este Worker no tiene token, así que no atiende a nadie. Define el secreto TIZON_TOKEN con %d o más caracteres al azar, como los que da: %s. "+
		"Para que cualquiera pueda llamarlo, define la variable TIZON_PUBLIC como true.",
	"This Worker has no token, so it answers nobody. Set the secret TIZON_TOKEN to %d or more random characters, such as those from: %s. "+
		"To let anyone call it instead, set the variable TIZON_PUBLIC to true.",
	protocol.MinTokenLength, protocol.TokenRecipe)

// Handler serves one service to the bearers of TIZON_TOKEN. With no token it serves nobody,
// unless TIZON_PUBLIC is true. It must be run by bridge.Serve.
func Handler(s service.Service, getenv func(string) string) http.Handler {
	config, routes, next := ReadAccess(getenv), s.Router(service.Host{}), bridge.Handler(s, nil)
	if public, _ := strconv.ParseBool(getenv("TIZON_PUBLIC")); config.Token == "" && !public {
		next = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { web.WriteProblem(w, r, errClosed) })
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		access.Guard(AccessFor(config, w, r), routes, next).ServeHTTP(w, r)
	})
}
