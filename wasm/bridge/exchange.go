// Package bridge serves fetch requests with an http.Handler, in a browser's
// Web Worker and in workerd.
//
// Every call into Go is synchronous: JavaScript reads the body first, and does
// all the waiting. A handler therefore runs wholly inside the request that
// called it, which workerd requires of anything that touches storage. What a
// handler cannot do by blocking it asks of the host, with [Wake] and [Continue].
package bridge

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"runtime/debug"
	"strings"
	"time"

	"github.com/tizon-mcp/tizon/core/mcp/rpc"
	"github.com/tizon-mcp/tizon/core/mcp/service"
	"github.com/tizon-mcp/tizon/core/mcp/web"
	"github.com/tizon-mcp/tizon/internal/lang"
)

// Request is a fetch request whose body has arrived.
type Request struct {
	Method string
	URL    string
	Header string // one "name:value" per line
	Body   io.Reader
	Size   int64 // of Body

	// Language is that of the bridge's own errors, unless the URL has ?idioma=.
	Language lang.Language

	// OpenStreams counts the subscriptions that the host holds on this server.
	OpenStreams int
	// Position, if set, makes this a repeat of the request that opened one of
	// them, without its body, to ask for the events that are due.
	Position string
}

// Reply is a handler's whole answer, and what it asks of the host.
type Reply struct {
	Status int
	Header string // one "name:value" per line
	Body   []byte

	// Hold, when positive, tells the host to drop this reply, wait that long
	// at most for one with Wake set, and ask again without the Prefer header.
	Hold time.Duration
	// Wake ends the wait of every request held on the same server.
	Wake bool
	// Next is a URL whose reply's body continues this one's.
	Next string
	// Position, if set, tells the host to keep this reply's body open, and to
	// ask with it after each Wake. LastEvent is what to end the body with.
	Position, LastEvent string
}

var (
	errBadURL = web.Errorf(http.StatusBadRequest, "peticion_invalida",
		"La dirección de la petición no es válida.", "The request's address is not valid.")
	errAborted = web.Errorf(http.StatusServiceUnavailable, "almacen_no_disponible",
		"El almacén falló a la mitad de la respuesta. Nada cambió.", "The store failed halfway through the answer. Nothing changed.")
)

// Serve runs one request to its end. A handler that panics or aborts gets an
// error reply in place of whatever it wrote, and does not end the program.
func Serve(h http.Handler, in Request) Reply {
	w := &recorder{header: http.Header{}}
	ctx, cancel := context.WithCancel(context.WithValue(context.Background(), exchangeKey{}, exchange{&in, &w.reply}))
	defer cancel()

	r, err := http.NewRequestWithContext(ctx, in.Method, in.URL, in.Body)
	if err != nil {
		web.WriteProblem(w, new(http.Request).WithContext(lang.With(ctx, in.Language)), errBadURL)
		return w.finish()
	}
	r.ContentLength = in.Size
	r.Header = parseHeader(in.Header)
	r.RequestURI = r.URL.RequestURI()
	serveRecovering(h, w, r, in.Language)
	return w.finish()
}

func serveRecovering(h http.Handler, w *recorder, r *http.Request, l lang.Language) {
	defer func() {
		cause := recover()
		if cause == nil {
			return
		}
		*w, r = recorder{header: http.Header{}}, web.InLanguage(r, l)
		if err, _ := cause.(error); errors.Is(err, http.ErrAbortHandler) {
			web.WriteProblem(w, r, errAborted)
			return
		}
		slog.Error("request panicked", "path", r.URL.Path, "panic", cause, "stack", string(debug.Stack()))
		web.WriteProblem(w, r, web.ErrInternal)
	}()
	h.ServeHTTP(w, r)
}

// Handler returns a service's routes, with those of keys if it has any. JavaScript does their
// waiting, and is told to end it by any request that changes the service's state.
func Handler(s service.Service, keys []web.Route) http.Handler {
	host := service.Host{Keys: keys, Hold: func(ctx context.Context, _ int64, limit time.Duration) { replyOf(ctx).Hold = limit }}
	if s.Watcher != nil {
		host.Subscriptions, host.Listen = &rpc.Subscriptions{Watcher: s.Watcher, Admit: admitStream}, handOver
	}
	router := s.Router(host)
	if s.State == nil {
		return router
	}
	h := withSubscriptions(host.Subscriptions, router)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		before := s.State.Version()
		h.ServeHTTP(w, r)
		if s.State.Version() != before {
			Wake(r.Context())
		}
	})
}

// Wake tells the host that the server's state has changed, so that it asks again for whoever waits.
func Wake(ctx context.Context) { replyOf(ctx).Wake = true }

// Continue tells the host to follow this reply's body with that of a GET of
// url, asked for only when the client is ready for more.
func Continue(ctx context.Context, url string) { replyOf(ctx).Next = url }

// An exchange is the request being served, and its reply so far.
type exchange struct {
	in    *Request
	reply *Reply
}

type exchangeKey struct{}

// exchangeOf panics unless ctx belongs to a request made by Serve.
func exchangeOf(ctx context.Context) exchange { return ctx.Value(exchangeKey{}).(exchange) }

func replyOf(ctx context.Context) *Reply { return exchangeOf(ctx).reply }

// recorder is an http.ResponseWriter that keeps the answer in memory.
type recorder struct {
	header http.Header
	reply  Reply
}

func (w *recorder) Header() http.Header { return w.header }

func (w *recorder) WriteHeader(status int) {
	if w.reply.Status == 0 {
		w.reply.Status = status
		w.reply.Header = formatHeader(w.header)
	}
}

func (w *recorder) Write(p []byte) (int, error) {
	w.WriteHeader(http.StatusOK)
	w.reply.Body = append(w.reply.Body, p...)
	return len(p), nil
}

func (w *recorder) finish() Reply {
	w.WriteHeader(http.StatusOK)
	return w.reply
}

func parseHeader(lines string) http.Header {
	header := http.Header{}
	for line := range strings.SplitSeq(lines, "\n") {
		if name, value, ok := strings.Cut(line, ":"); ok {
			header.Add(name, value)
		}
	}
	return header
}

var lineBreaks = strings.NewReplacer("\r", " ", "\n", " ")

func formatHeader(header http.Header) string {
	var lines []string
	for name, values := range header {
		for _, value := range values {
			lines = append(lines, name+":"+lineBreaks.Replace(value))
		}
	}
	return strings.Join(lines, "\n")
}
