// Package service describes a server to the hosts that run it: stdio, native HTTP, a browser
// tab and a Worker. A host knows nothing else about the server.
package service

import (
	"cmp"
	"context"
	"log/slog"
	"net/http"
	"time"

	"github.com/mark3labs/mcp-go/server"

	"github.com/tizon-mcp/tizon/core/mcp/rpc"
	"github.com/tizon-mcp/tizon/core/mcp/web"
	"github.com/tizon-mcp/tizon/internal/lang"
)

// A Service is an MCP server, and whatever it serves beside MCP. Only MCP is required.
type Service struct {
	MCP      func(lang.Language) rpc.Endpoint
	Language lang.Language // of stdio, and of a request that has no ?idioma=
	Log      *slog.Logger  // slog.Default when nil

	// Routes returns the server's own HTTP routes, for a host that offers these things.
	Routes func(Host) []web.Route

	// Health answers GET /salud. Explain tells a caller what a failure means, as in web.Options.
	Health  func(context.Context) error
	Explain func(failure error) lang.Text

	// State and Watcher are for a server whose callers can wait for a change. State says
	// when something has changed, and Watcher which resources have. A Watcher needs a State.
	State   State
	Watcher rpc.Watcher
	Shared  bool // other processes may change the State too, so a host must poll it
}

// A State is a server's data, as far as a host needs to know it.
type State interface {
	// Version returns a number that changes whenever the data does.
	Version() int64
	// Moved returns a channel that is closed once Version differs from the one given.
	Moved(version int64) <-chan struct{}
	// Refresh learns of changes that other processes have made.
	Refresh(context.Context) error
}

// Of returns the service of an mcp-go server that has nothing else. Call it once for each server.
func Of(s *server.MCPServer) Service {
	endpoint := rpc.New(s)
	return Service{MCP: func(lang.Language) rpc.Endpoint { return endpoint }}
}

// Logger returns the service's log, which is never nil.
func (s Service) Logger() *slog.Logger { return cmp.Or(s.Log, slog.Default()) }

// A Host is what a host adds to a service over HTTP. Every field is optional.
type Host struct {
	// Hold is for a route whose caller has seen this version of the State, and asks to wait
	// for the next. A host that may block returns after a change, or after the limit. One that
	// may not returns at once, drops the reply, waits, and repeats the request without Prefer.
	Hold func(ctx context.Context, version int64, limit time.Duration)

	// Gzip compresses a reply that many callers will share.
	Gzip func([]byte) []byte

	// Subscriptions and Listen keep streams open, as web.MCP describes.
	Subscriptions *rpc.Subscriptions
	Listen        func(http.ResponseWriter, *http.Request, *rpc.Stream)

	// Tap sees every MCP exchange, and Traffic shows them to the owner.
	Tap     rpc.Tap
	Traffic http.Handler

	// Keys are the routes of keys and OAuth: access.Routes behind a guard, or else web.NoKeys.
	Keys []web.Route
}

// Router returns all the routes of a service on a host. It checks no credentials.
func (s Service) Router(h Host) *web.Router {
	routes := []web.Route{web.MCP(func(l lang.Language) rpc.Endpoint {
		endpoint := s.MCP(l)
		endpoint.Tap, endpoint.Subscriptions = h.Tap, h.Subscriptions
		return endpoint
	}, h.Listen)}
	if s.Routes != nil {
		routes = append(routes, s.Routes(h)...)
	}
	if h.Traffic != nil {
		routes = append(routes, web.Traffic(h.Traffic))
	}
	routes = append(routes, web.Health(s.Health))
	return web.NewRouter(web.Options{Language: s.Language, Log: s.Logger(), Explain: s.Explain}, routes, h.Keys)
}
