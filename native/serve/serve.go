// Package serve is the native HTTP host: a service's routes, the playground
// and the traffic feed, behind one guard.
package serve

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"time"

	"github.com/tizon-mcp/tizon/core/mcp/access"
	"github.com/tizon-mcp/tizon/core/mcp/rpc"
	"github.com/tizon-mcp/tizon/core/mcp/service"
	"github.com/tizon-mcp/tizon/internal/siteheaders"
	"github.com/tizon-mcp/tizon/native/clientdoc"
	"github.com/tizon-mcp/tizon/native/collector"
	"github.com/tizon-mcp/tizon/native/hold"
	"github.com/tizon-mcp/tizon/native/site"
	"github.com/tizon-mcp/tizon/native/traffic"
)

// These bound how long a client that is slow, gone or not reading can keep a connection. A route
// may ask for longer.
const (
	headerTimeout   = 10 * time.Second
	requestTimeout  = 30 * time.Second
	replyTimeout    = 45 * time.Second // leaves room for a held request
	idleTimeout     = 2 * time.Minute
	shutdownTimeout = 8 * time.Second
	maxHeaderBytes  = 32 << 10
)

// A Server is one service on HTTP.
type Server struct {
	Plan
	Service service.Service
	App     siteheaders.App // the service's MCP App, if the playground should be able to show it

	Holder  *hold.Holder
	Traffic *traffic.Log
}

// New returns a server that is not listening yet. It logs what is weak in the plan.
func New(s service.Service, plan Plan) *Server {
	plan.warn(s.Logger())
	return &Server{Plan: plan, Service: s, Holder: hold.New(s), Traffic: traffic.New(s.State, plan.Access.Token)}
}

// Serve answers on the listener until ctx ends. It then releases held requests,
// ends subscriptions, lets requests under way finish, and returns nil.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	collector.Pace(collector.HTTP)
	s.Access.Addresses = func() []string { return networkURLs(listener) }
	server := &http.Server{
		Handler:           s.handler(ctx),
		ReadHeaderTimeout: headerTimeout,
		ReadTimeout:       requestTimeout,
		WriteTimeout:      replyTimeout,
		IdleTimeout:       idleTimeout,
		MaxHeaderBytes:    maxHeaderBytes,
		ErrorLog:          slog.NewLogLogger(s.Service.Logger().Handler(), slog.LevelWarn),
	}
	unused := trackUnused(server)
	ended := make(chan error, 1)
	go func() { ended <- server.Serve(listener) }()
	select {
	case err := <-ended:
		return err
	case <-ctx.Done():
	}

	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownTimeout)
	defer cancel()
	server.RegisterOnShutdown(unused.close)
	if err := server.Shutdown(grace); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	s.Service.Logger().Warn("closing connections that did not finish in time")
	return server.Close()
}

func (s *Server) handler(serving context.Context) http.Handler {
	host := service.Host{
		Hold: func(ctx context.Context, version int64, limit time.Duration) {
			ctx, cancel := endingWith(ctx, serving)
			defer cancel()
			s.Holder.Wait(ctx, version, limit)
		},
		Gzip:          compress,
		Subscriptions: s.Holder.Subscriptions,
		Listen:        func(w http.ResponseWriter, r *http.Request, stream *rpc.Stream) { s.listen(serving, w, r, stream) },
		Tap:           s.Traffic,
		Traffic:       s.Traffic.Feed(serving.Done()),
	}
	config := s.Access
	config.Delay, config.FetchDocument = delay, s.fetchClient
	if config.Keys != nil {
		host.Keys = access.Routes()
	}
	router, playground, heavy := s.Service.Router(host), site.Handler(s.App), newHeavyQueues()

	return access.Guard(config, router, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		route := router.Match(r)
		if route.TimeLimit > 0 {
			extend(w, route.TimeLimit)
		}
		r = drainOversized(w, r, route.BodyLimit)
		if route.Pattern != "" || router.Owns(r.URL.Path) {
			heavy.limit(route, router).ServeHTTP(w, r)
		} else {
			playground.ServeHTTP(w, r)
		}
	}))
}

func delay(_ http.ResponseWriter, r *http.Request, wait time.Duration) {
	select {
	case <-time.After(wait):
	case <-r.Context().Done():
	}
}

// fetchClient logs why it failed, since the caller, who may be a stranger, is not told.
func (s *Server) fetchClient(ctx context.Context, url string) ([]byte, http.Header, error) {
	document, header, err := clientdoc.Internet.Fetch(ctx, url)
	if err != nil {
		s.Service.Logger().Info("cannot fetch an OAuth client's metadata", "url", url, "error", err)
	}
	return document, header, err
}

func compress(reply []byte) []byte {
	var compressed bytes.Buffer
	w := gzip.NewWriter(&compressed)
	_, _ = w.Write(reply) // writing to memory cannot fail
	_ = w.Close()
	return compressed.Bytes()
}

// extend gives one exchange more time. If its deadlines cannot be moved, the
// usual ones hold.
func extend(w http.ResponseWriter, limit time.Duration) {
	control, deadline := http.NewResponseController(w), time.Now().Add(limit)
	_ = control.SetReadDeadline(deadline)
	_ = control.SetWriteDeadline(deadline)
}
