// Package api is the one http.Handler that every host serves: MCP for models,
// and JSON for the page. It never blocks and sets no timer; waiting belongs to
// the host.
package api

import (
	"cmp"
	"context"
	"log/slog"
	"net/http"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/mcp/rpc"
	"github.com/tizon-mcp/tizon/core/menu/workbook"
)

// Options tells the handler what only its host knows.
type Options struct {
	Demo      bool         // the kitchen is the demo
	Temporary bool         // it is not, and yet is thrown away when the server stops
	Frozen    bool         // its clock stands still
	NoApp     bool         // the MCP App is left out
	Log       *slog.Logger // nothing is logged when nil

	// Workbooks reads a menu that comes as a workbook. It is xlsx.Read, except in
	// a host that must stay small. Without it a workbook is refused.
	Workbooks workbook.Reader

	// Hold is called by GET /api/tablero when the caller asked to wait and has
	// already seen this version of the journal. A host that may block returns
	// once the journal has moved or the limit has passed. One that may not
	// notes the limit, drops the reply, waits, and asks again without Prefer.
	Hold func(ctx context.Context, version int64, limit time.Duration)

	// Gzip is for a host that compresses boards. It is called once for each change,
	// however many screens that wakes.
	Gzip func(board []byte) []byte

	// Subscriptions and Listen are for a host that holds streams open. Listen
	// gets each one that has something to follow, once its acknowledgement has
	// been written. A host that may block returns when the stream is over.
	Subscriptions *rpc.Subscriptions
	Listen        func(http.ResponseWriter, *http.Request, *rpc.Stream)

	// Tap and Traffic are for a host that shows its clients' MCP exchanges: the
	// first sees them, and the second answers GET /api/trafico.
	Tap     rpc.Tap
	Traffic http.Handler
}

var discardLog = slog.New(slog.DiscardHandler)

type handler struct {
	kitchen *kitchen.Kitchen
	options Options
	routes  []Route
	boards  boardCache
}

// New returns the handler for one kitchen. It checks no credentials: wrap it,
// and whatever else the host serves, in Guard.
func New(k *kitchen.Kitchen, options Options) http.Handler {
	options.Log = cmp.Or(options.Log, discardLog)
	served := routes
	if options.Traffic == nil {
		served = slices.DeleteFunc(slices.Clone(routes), func(r Route) bool { return r.Pattern == trafficRoute })
	}
	return &handler{kitchen: k, options: options, routes: served, boards: boardCache{options: &options}}
}

func (h *handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	defer recoverFrom(w, h.options.Log)
	setReplyHeaders(w)

	route := match(h.routes, r.Method, r.URL.Path)
	switch serve := route.serve.(type) {
	case nil:
		h.refuseRoute(w, r.URL.Path)
	case func(*handler, http.ResponseWriter, request) error:
		if err := serve(h, w, route.request(r)); err != nil {
			writeError(w, err, h.options.Log.With("route", route.Pattern))
		}
	default: // a door's route, and there is no Guard in front
		writeProblem(w, *errNoToken)
	}
}

func setReplyHeaders(w http.ResponseWriter) {
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("X-Content-Type-Options", "nosniff")
}

// refuseRoute names the methods that a path takes, or else every route.
func (h *handler) refuseRoute(w http.ResponseWriter, path string) {
	var all, here, allowed []string
	for _, route := range h.routes {
		all = append(all, route.Pattern)
		if route.hasPath(path) {
			here, allowed = append(here, route.Pattern), append(allowed, route.method())
		}
	}
	if len(here) == 0 {
		WriteProblem(w, http.StatusNotFound, "ruta_desconocida", "No existe esa ruta. Las rutas son: "+strings.Join(all, ", ")+".")
		return
	}
	w.Header().Set("Allow", strings.Join(allowed, ", "))
	WriteProblem(w, http.StatusMethodNotAllowed, "metodo_no_permitido", "Esa ruta se llama así: "+strings.Join(here, " o ")+".")
}

func recoverFrom(w http.ResponseWriter, log *slog.Logger) {
	switch p := recover(); p {
	case nil:
	case http.ErrAbortHandler:
		panic(p)
	default:
		log.Error("handler panicked", "panic", p, "stack", string(debug.Stack()))
		WriteProblem(w, http.StatusInternalServerError, "fallo_interno", "Tizón tuvo un fallo interno. Consulta el tablero antes de reintentar.")
	}
}

func (h *handler) getTraffic(w http.ResponseWriter, r request) error {
	h.options.Traffic.ServeHTTP(w, r.Request)
	return nil
}

func (h *handler) getHealth(w http.ResponseWriter, r request) error {
	if err := h.kitchen.Health(r.Context()); err != nil {
		return err
	}
	return writeJSON(w, http.StatusOK, map[string]string{"estado": "ok"})
}
