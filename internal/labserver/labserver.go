// Package labserver holds the kitchens on which the lab's challenges are played. Each is a
// demo of its own, in memory and on a frozen clock, so every run starts from the same state
// and none can reach a real kitchen. The tab's lab module serves it, and so do the page's tests.
//
// POST /tab/lab/{server}/{name}/reiniciar makes a fresh kitchen, in place of any by that name.
// The kitchen's routes are then under /tab/lab/{server}/{name}. Its /api/mcp is Tizón if the
// server is "tizon", and the wrapper if it is "wrapper".
package labserver

import (
	"context"
	"log/slog"
	"net/http"
	"time"

	"github.com/tizon-mcp/tizon/core/api"
	"github.com/tizon-mcp/tizon/core/demo"
	"github.com/tizon-mcp/tizon/core/journal"
	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/mcp/rpc"
	"github.com/tizon-mcp/tizon/core/mcp/web"
	"github.com/tizon-mcp/tizon/core/teach"
	"github.com/tizon-mcp/tizon/examples/wrapper/wrap"
	"github.com/tizon-mcp/tizon/internal/lang"
)

// Prefix starts every path that the lab answers.
const Prefix = "/tab/lab/"

const (
	maxKitchens = 32 // the page uses 15
	zone        = "America/Mexico_City"
)

// lunchtime is 14:30 in that zone.
func lunchtime() time.Time { return time.Date(2026, time.March, 14, 20, 30, 0, 0, time.UTC) }

// kitchens are by their addresses.
type kitchens map[string]http.Handler

// New returns a lab with no kitchens. It serves one request at a time.
func New() http.Handler {
	all, mux := kitchens{}, http.NewServeMux()
	mux.HandleFunc("POST "+Prefix+"{server}/{name}/reiniciar", all.start)
	mux.HandleFunc(Prefix+"{server}/{name}/", all.serve)
	return mux
}

func addressOf(r *http.Request) string {
	return Prefix + r.PathValue("server") + "/" + r.PathValue("name")
}

func (all kitchens) start(w http.ResponseWriter, r *http.Request) {
	server, address := r.PathValue("server"), addressOf(r)
	if server != "tizon" && server != "wrapper" {
		refuse(w, r, web.Errorf(http.StatusNotFound, "ruta_desconocida",
			"Los servidores del laboratorio son tizon y wrapper.", "The lab's servers are tizon and wrapper."))
		return
	}
	if all[address] == nil && len(all) >= maxKitchens {
		refuse(w, r, web.Errorf(http.StatusUnprocessableEntity, teach.CodeLimit,
			"El laboratorio ya tiene el límite de %d cocinas. Reutiliza un nombre.", "The lab already has its limit of %d kitchens. Reuse a name.", maxKitchens))
		return
	}
	handler, err := newKitchen(r.Context())
	if err != nil {
		slog.Error("the lab's kitchen could not start", "error", err)
		refuse(w, r, web.ErrInternal)
		return
	}
	if server == "wrapper" {
		handler = wrapped(handler)
	}
	all[address] = http.StripPrefix(address, handler)
	w.WriteHeader(http.StatusNoContent)
}

func (all kitchens) serve(w http.ResponseWriter, r *http.Request) {
	if handler := all[addressOf(r)]; handler != nil {
		handler.ServeHTTP(w, r)
		return
	}
	refuse(w, r, web.Errorf(http.StatusNotFound, "ruta_desconocida",
		"El laboratorio no tiene esa cocina. Empieza el reto otra vez.", "The lab has no such kitchen. Start the challenge again."))
}

func refuse(w http.ResponseWriter, r *http.Request, p *web.Problem) {
	web.WriteProblem(w, web.InLanguage(r, lang.Spanish), p)
}

// newKitchen returns Tizón's handler over a fresh demo. It is not marked as the demo: the
// sentence that says so would count in each of Tizón's answers, and a real kitchen has none.
func newKitchen(ctx context.Context) (http.Handler, error) {
	store := journal.NewMemory()
	if err := demo.Seed(ctx, store, lunchtime(), kitchen.Settings{Zone: zone}); err != nil {
		return nil, err
	}
	k, err := kitchen.Open(ctx, store, kitchen.Options{Now: lunchtime})
	if err != nil {
		return nil, err
	}
	return api.New(k, api.Options{Frozen: true}), nil
}

// wrapped answers MCP with the wrapper, and leaves the other routes as they are.
func wrapped(routes http.Handler) http.Handler {
	endpoint := func(l lang.Language) rpc.Endpoint { return rpc.New(wrap.New(routes, l)) }
	mux := http.NewServeMux()
	mux.Handle("/api/mcp", web.NewRouter(web.Options{Language: lang.Spanish}, []web.Route{web.MCP(endpoint, nil)}))
	mux.Handle("/", routes)
	return mux
}
