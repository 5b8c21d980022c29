// Package web serves a table of routes over HTTP, whatever the server is about. It holds
// each request to its route's limit, answers errors as RFC 9457 problems in the caller's
// language, and has the routes that every server shares: MCP, health and traffic.
//
// It checks no credentials, which is the job of package access. It never blocks and sets
// no timer, so the same routes run natively, in a browser tab and on a Worker.
package web

import (
	"context"
	"net/http"
	"strings"
	"time"

	"github.com/tizon-mcp/tizon/internal/protocol"
)

// A Handler answers a request. If it returns an error it must have written nothing,
// and the caller gets a problem, as Router.WriteError describes.
type Handler func(http.ResponseWriter, *http.Request) error

// A Route is one row of the table by which every host limits, authorises and answers a request.
type Route struct {
	Pattern string // "METHOD /path/{name}", as http.ServeMux reads it
	Serve   Handler

	// Role is the least that may call the route. One that names no role is the owner's,
	// so that forgetting it exposes nothing. A Public route needs no credential at all.
	Role   protocol.Role
	Public bool

	// BodyLimit is the most bytes that the route takes; zero means protocol.MaxMessageBytes.
	// A host that reads the body itself stops one byte past it, and ReadBody then refuses it.
	BodyLimit int64

	// TimeLimit is how long an exchange may take, where a host's usual limit
	// would be too short. Otherwise it is zero.
	TimeLimit time.Duration
}

func (r Route) split() (method, path string) {
	method, path, _ = strings.Cut(r.Pattern, " ")
	return method, path
}

// The patterns of the routes that every server shares.
const (
	MCPRoute     = "POST /api/mcp"
	HealthRoute  = "GET /salud"
	TrafficRoute = "GET /api/trafico"
)

// Health returns the route by which a monitor asks whether the server works. It needs no
// credential. The check may be nil, for a server with no store that could fail.
func Health(check func(context.Context) error) Route {
	return Route{Pattern: HealthRoute, Public: true, Serve: func(w http.ResponseWriter, r *http.Request) error {
		if check != nil {
			if err := check(r.Context()); err != nil {
				return err
			}
		}
		return WriteJSON(w, http.StatusOK, map[string]string{"estado": "ok"})
	}}
}

// Traffic returns the route at which the owner watches other clients' MCP exchanges.
func Traffic(feed http.Handler) Route {
	return Route{
		Pattern: TrafficRoute, Role: protocol.Owner, TimeLimit: 2 * protocol.MaxTrafficWaitSeconds * time.Second,
		Serve: func(w http.ResponseWriter, r *http.Request) error {
			feed.ServeHTTP(w, r)
			return nil
		},
	}
}

// NoKeys returns the routes of keys for a host that has no guard, such as the tab. Each
// answers ErrNoToken, as it would behind a guard that has no token.
func NoKeys() []Route {
	var routes []Route
	for _, pattern := range []string{
		"GET /api/llaves", "POST /api/llaves", "DELETE /api/llaves/{id}", "POST /api/llaves/{id}/reactivar", "POST /api/enlaces", "POST /api/emparejar",
	} {
		routes = append(routes, Route{Pattern: pattern, Role: protocol.Owner, Serve: func(http.ResponseWriter, *http.Request) error { return ErrNoToken }})
	}
	return routes
}
