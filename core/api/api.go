// Package api is the one http.Handler that every host serves: MCP for models,
// and JSON for the page. It never blocks and sets no timer; waiting belongs to
// the host.
package api

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"runtime/debug"
	"strings"
	"sync/atomic"
	"time"

	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/rpc"
)

// Options tells the handler what only its host knows.
type Options struct {
	Demo   bool         // the kitchen is the demo
	Frozen bool         // its clock stands still
	Log    *slog.Logger // nothing is logged when nil

	// Hold is called by GET /api/tablero when the caller asked to wait and has
	// already seen this version of the journal. A host that may block returns
	// once the journal has moved or the limit has passed. One that may not
	// notes the limit, drops the reply, waits, and asks again without Prefer.
	Hold func(ctx context.Context, version int64, limit time.Duration)
}

type handler struct {
	kitchen *kitchen.Kitchen
	options Options
	board   atomic.Pointer[renderedBoard]
}

// New returns the handler for one kitchen. It checks no credentials: wrap it,
// and whatever else the host serves, in Guard.
func New(k *kitchen.Kitchen, options Options) http.Handler {
	options.Log = cmp.Or(options.Log, slog.New(slog.DiscardHandler))
	return &handler{kitchen: k, options: options}
}

// A route answers a request, or returns the error to answer with.
type route struct {
	method, path string
	serve        func(h *handler, w http.ResponseWriter, r *http.Request) error
}

var routes = []route{
	{http.MethodPost, "/api/mcp", (*handler).postMCP},
	{http.MethodGet, "/api/tablero", (*handler).getBoard},
	{http.MethodPost, "/api/comandas", (*handler).postOrder},
	{http.MethodPost, "/api/comandas/{folio}/cancelar", (*handler).postCancel},
	{http.MethodPost, "/api/comandas/{folio}/regresar", (*handler).postRecall},
	{http.MethodPut, "/api/carta", (*handler).putMenu},
	{http.MethodPost, "/api/carta/previa", (*handler).postMenuPreview},
	{http.MethodPut, "/api/categorias", (*handler).putCategory},
	{http.MethodPut, "/api/ajustes", (*handler).putSettings},
	{http.MethodGet, "/api/diario", (*handler).getJournal},
	{http.MethodPut, "/api/diario", (*handler).putJournal},
	{http.MethodGet, "/salud", (*handler).getHealth},
}

func (h *handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	defer h.recoverFrom(w)
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("X-Content-Type-Options", "nosniff")

	path, method := pattern(r), r.Method
	if method == http.MethodHead {
		method = http.MethodGet
	}
	var allowed []string
	for _, route := range routes {
		if route.path != path {
			continue
		}
		if route.method == method {
			if err := route.serve(h, w, r); err != nil {
				h.writeError(w, route, err)
			}
			return
		}
		allowed = append(allowed, route.method)
	}
	if len(allowed) == 0 {
		WriteProblem(w, http.StatusNotFound, "ruta_desconocida", "No existe esa ruta. Las rutas son: "+routeList()+".")
		return
	}
	w.Header().Set("Allow", strings.Join(allowed, ", "))
	WriteProblem(w, http.StatusMethodNotAllowed, "metodo_no_permitido", fmt.Sprintf("%s se llama con %s.", path, strings.Join(allowed, " o ")))
}

// pattern returns the request's path as routes writes it, and sets its folio.
// http.ServeMux would answer in plain text, and redirect, where we must teach.
func pattern(r *http.Request) string {
	path := strings.TrimSuffix(r.URL.Path, "/")
	if rest, ok := strings.CutPrefix(path, "/api/comandas/"); ok {
		folio, action, _ := strings.Cut(rest, "/")
		r.SetPathValue("folio", folio)
		return "/api/comandas/{folio}/" + action
	}
	return path
}

func routeList() string {
	names := make([]string, len(routes))
	for i, route := range routes {
		names[i] = route.method + " " + route.path
	}
	return strings.Join(names, ", ")
}

func (h *handler) recoverFrom(w http.ResponseWriter) {
	switch p := recover(); p {
	case nil:
	case http.ErrAbortHandler:
		panic(p)
	default:
		h.options.Log.Error("handler panicked", "panic", p, "stack", string(debug.Stack()))
		WriteProblem(w, http.StatusInternalServerError, "fallo_interno", "Tizón tuvo un fallo interno. Consulta el tablero antes de reintentar.")
	}
}

func (h *handler) postMCP(w http.ResponseWriter, r *http.Request) error {
	// A message past the limit is rpc's to refuse, in JSON-RPC.
	body, err := readPast(r, rpc.MaxMessageBytes)
	if err == nil {
		rpc.Endpoint{Kitchen: h.kitchen, Log: h.options.Log}.Post(w, r, body)
	}
	return err
}

func (h *handler) getHealth(w http.ResponseWriter, r *http.Request) error {
	if err := h.kitchen.Health(r.Context()); err != nil {
		return err
	}
	return writeJSON(w, http.StatusOK, map[string]string{"estado": "ok"})
}
