// Package serve is the native HTTP host: the core's handler, the playground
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

	"github.com/tizon-mcp/tizon/core/api"
	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/mcp/rpc"
	"github.com/tizon-mcp/tizon/native/clientdoc"
	"github.com/tizon-mcp/tizon/native/collector"
	"github.com/tizon-mcp/tizon/native/hold"
	"github.com/tizon-mcp/tizon/native/site"
	"github.com/tizon-mcp/tizon/native/traffic"
)

// These bound what a slow, half-open or deaf client can hold on to. A route
// may ask for longer.
const (
	headerTimeout   = 10 * time.Second
	requestTimeout  = 30 * time.Second
	replyTimeout    = 45 * time.Second // leaves room for a held board
	idleTimeout     = 2 * time.Minute
	shutdownTimeout = 8 * time.Second
	maxHeaderBytes  = 32 << 10
)

// A Server is one kitchen on HTTP.
type Server struct {
	Kitchen *kitchen.Kitchen
	Holder  *hold.Holder
	Options api.Options
	Access  api.Access
	Traffic *traffic.Log
}

// Serve answers on the listener until ctx ends. It then releases held boards,
// ends subscriptions, lets requests under way finish, and returns nil.
func (s Server) Serve(ctx context.Context, listener net.Listener) error {
	collector.Pace(collector.HTTP)
	s.Access.Addresses = func() []string { return networkURLs(listener) }
	server := &http.Server{
		Handler:           s.handler(ctx),
		ReadHeaderTimeout: headerTimeout,
		ReadTimeout:       requestTimeout,
		WriteTimeout:      replyTimeout,
		IdleTimeout:       idleTimeout,
		MaxHeaderBytes:    maxHeaderBytes,
		ErrorLog:          slog.NewLogLogger(s.Options.Log.Handler(), slog.LevelWarn),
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
	s.Options.Log.Warn("closing connections that did not finish in time")
	return server.Close()
}

func (s Server) handler(serving context.Context) http.Handler {
	s.Options.Hold = func(ctx context.Context, version int64, limit time.Duration) {
		ctx, cancel := endingWith(ctx, serving)
		defer cancel()
		s.Holder.Wait(ctx, version, limit)
	}
	s.Options.Gzip = compress
	s.Options.Subscriptions = s.Holder.Subscriptions
	s.Options.Listen = func(w http.ResponseWriter, r *http.Request, stream *rpc.Stream) { s.listen(serving, w, r, stream) }
	s.Options.Tap, s.Options.Traffic = s.Traffic, s.Traffic.Feed(serving.Done())
	core, playground := api.New(s.Kitchen, s.Options), site.Handler()
	heavy := newHeavyQueues()

	s.Access.Log, s.Access.Delay, s.Access.FetchDocument = s.Options.Log, delay, s.fetchClient
	s.Access.Kitchen = func() (*kitchen.Kitchen, error) { return s.Kitchen, nil }

	return api.Guard(s.Access, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		route := api.Match(r.Method, r.URL.Path)
		if route.TimeLimit > 0 {
			extend(w, route.TimeLimit)
		}
		r = drainOversized(w, r, route.BodyLimit)
		if api.Owns(r.URL.Path) {
			heavy.limit(route, core).ServeHTTP(w, r)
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
func (s Server) fetchClient(ctx context.Context, url string) ([]byte, http.Header, error) {
	document, header, err := clientdoc.Internet.Fetch(ctx, url)
	if err != nil {
		s.Options.Log.Info("cannot fetch an OAuth client's metadata", "url", url, "error", err)
	}
	return document, header, err
}

func compress(board []byte) []byte {
	var compressed bytes.Buffer
	w := gzip.NewWriter(&compressed)
	_, _ = w.Write(board) // writing to memory cannot fail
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
