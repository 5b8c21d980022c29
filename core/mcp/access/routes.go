package access

import (
	"net/http"
	"slices"

	"github.com/tizon-mcp/tizon/core/mcp/access/oauth"
	"github.com/tizon-mcp/tizon/core/mcp/web"
	"github.com/tizon-mcp/tizon/internal/protocol"
)

var routes = []web.Route{
	route("GET /api/llaves", protocol.Owner, (*visit).getKeys),
	route("POST /api/llaves", protocol.Owner, (*visit).postKey),
	route("DELETE /api/llaves/{id}", protocol.Owner, (*visit).deleteKey),
	route("POST /api/llaves/{id}/reactivar", protocol.Owner, (*visit).postReactivation),
	route("POST /api/enlaces", protocol.Owner, (*visit).postLink),
	route("POST /api/emparejar", protocol.Anyone, (*visit).postPairing),

	route("GET "+oauth.ResourceMetadataPath, protocol.Anyone, viaOAuth(oauth.Server.RootResourceMetadata)),
	route("GET "+oauth.ResourceMetadataPath+oauth.ResourcePath, protocol.Anyone, viaOAuth(oauth.Server.ResourceMetadata)),
	route("GET "+oauth.ServerMetadataPath, protocol.Anyone, viaOAuth(oauth.Server.ServerMetadata)),
	route("POST "+oauth.RegisterPath, protocol.Anyone, viaOAuth(oauth.Server.Register)),
	route("GET "+oauth.AuthorizePath, protocol.Anyone, viaOAuth(oauth.Server.Authorize)),
	route("POST "+oauth.AuthorizePath, protocol.Anyone, viaOAuth(oauth.Server.Authorize)),
	route("POST "+oauth.TokenPath, protocol.Anyone, viaOAuth(oauth.Server.Token)),
	route("POST "+oauth.RevokePath, protocol.Anyone, viaOAuth(oauth.Server.Revoke)),
}

// Routes returns the routes of keys, pairing and OAuth, to be added to the router that
// Guard is given. A server that has only a token may leave them out.
func Routes() []web.Route { return slices.Clone(routes) }

func isOwnRoute(r web.Route) bool {
	return slices.ContainsFunc(routes, func(own web.Route) bool { return own.Pattern == r.Pattern })
}

// A handler is a web.Handler that also gets what the guard knows of its request.
type handler func(*visit, http.ResponseWriter, *http.Request) error

func route(pattern string, role protocol.Role, serve handler) web.Route {
	return web.Route{Pattern: pattern, Role: role, Public: role == protocol.Anyone, BodyLimit: protocol.MaxAccessBytes, Serve: withVisit(serve)}
}

func withVisit(serve handler) web.Handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		v, isGuarded := r.Context().Value(visitKey{}).(*visit)
		if !isGuarded {
			return web.ErrNoToken
		}
		return serve(v, w, r)
	}
}
