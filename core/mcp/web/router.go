package web

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net/http"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/tizon-mcp/tizon/core/teach"
	"github.com/tizon-mcp/tizon/internal/lang"
	"github.com/tizon-mcp/tizon/internal/protocol"
)

// Options are a Router's settings. All are optional.
type Options struct {
	Language lang.Language // of a request that has no ?idioma=
	Log      *slog.Logger  // nothing is logged when nil

	// Explain tells a caller what one of the server's own failures means for them,
	// such as whether their change was made. The failure's text goes only to the log.
	Explain func(failure error) lang.Text
}

// A Router is the http.Handler of a table of routes. It lets http.ServeMux match paths,
// but answers for itself where that would redirect or refuse in plain text.
type Router struct {
	Options
	routes []Route
	mux    *http.ServeMux
}

// NewRouter returns the router of some lists of routes. Each also answers with a slash at
// the end of its path. Like http.ServeMux, it panics if two patterns conflict.
func NewRouter(options Options, lists ...[]Route) *Router {
	options.Log = cmp.Or(options.Log, slog.New(slog.DiscardHandler))
	rt := &Router{Options: options, routes: slices.Concat(lists...), mux: http.NewServeMux()}
	for i := range rt.routes {
		route := &rt.routes[i]
		route.BodyLimit = cmp.Or(route.BodyLimit, protocol.MaxMessageBytes)
		if !route.Public {
			route.Role = cmp.Or(route.Role, protocol.Owner)
		}
		rt.mux.Handle(route.Pattern, routeHandler{rt, route})
		if !endsOpen(route.Pattern) {
			rt.mux.Handle(route.Pattern+"/{$}", routeHandler{rt, route})
		}
	}
	return rt
}

// endsOpen reports whether a pattern already says what may follow its last segment.
func endsOpen(pattern string) bool {
	return strings.HasSuffix(pattern, "/") || strings.HasSuffix(pattern, "...}") || strings.HasSuffix(pattern, "{$}")
}

// A routeHandler is what the mux holds for each route.
type routeHandler struct {
	router *Router
	route  *Route
}

func (h routeHandler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if err := h.route.Serve(w, r); err != nil {
		h.router.WriteError(w, r, err)
	}
}

// Match returns the route of a request, of which it reads only the method and the URL.
// If there is none, the Pattern is empty, and the limit and role are those for such a request.
func (rt *Router) Match(r *http.Request) Route {
	found, _ := rt.mux.Handler(r)
	if h, ok := found.(routeHandler); ok {
		return *h.route
	}
	unknown := Route{BodyLimit: protocol.MaxMessageBytes}
	if root(r.URL.Path) == "api" {
		unknown.Role = protocol.Reader // a stranger is not told which routes exist
	}
	return unknown
}

func (rt *Router) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	route := rt.Match(r)
	language, badLanguage := languageOf(r, rt.Language)
	r = r.WithContext(withBodyLimit(lang.With(r.Context(), language), route.BodyLimit))

	defer rt.recoverFrom(w, r)
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	switch {
	case route.Pattern == "":
		rt.refuseRoute(w, r)
	case badLanguage != nil:
		WriteProblem(w, r, badLanguage)
	default:
		rt.mux.ServeHTTP(w, r) // it matches again, which is the only way to have it set the path's values
	}
}

// refuseRoute names the methods that a path takes, or else every route.
func (rt *Router) refuseRoute(w http.ResponseWriter, r *http.Request) {
	var all, here, allowed []string
	for _, route := range rt.routes {
		all = append(all, route.Pattern)
		if method, _ := route.split(); rt.Match(&http.Request{Method: method, URL: r.URL}).Pattern == route.Pattern {
			here, allowed = append(here, route.Pattern), append(allowed, method)
		}
	}
	if len(here) == 0 {
		WriteProblem(w, r, Errorf(http.StatusNotFound, "ruta_desconocida",
			"No existe esa ruta. Las rutas son: %s.", "There is no such route. The routes are: %s.", strings.Join(all, ", ")))
		return
	}
	w.Header().Set("Allow", strings.Join(allowed, ", "))
	WriteProblem(w, r, Errorf(http.StatusMethodNotAllowed, "metodo_no_permitido",
		"Esa ruta se llama así: %s.", "That route is called like this: %s.", lang.T(strings.Join(here, " o "), strings.Join(here, " or "))))
}

func (rt *Router) recoverFrom(w http.ResponseWriter, r *http.Request) {
	switch p := recover(); p {
	case nil:
	case http.ErrAbortHandler:
		panic(p)
	default:
		rt.Log.Error("handler panicked", "panic", p, "stack", string(debug.Stack()))
		WriteProblem(w, r, ErrInternal)
	}
}

// WriteError answers with a handler's error, as Problem describes it.
func (rt *Router) WriteError(w http.ResponseWriter, r *http.Request, err error) {
	WriteProblem(w, r, rt.Problem(w, r, err))
}

// Problem returns what a caller is told of a handler's error. A *Problem stays as it is,
// and a teach.Refusal gets the status 422. Anything else is the server's own failure: it
// is logged, Retry-After is set, and the caller gets 503 without its details.
func (rt *Router) Problem(w http.ResponseWriter, r *http.Request, err error) *Problem {
	if p, ok := errors.AsType[*Problem](err); ok {
		return p
	}
	if refusal, ok := errors.AsType[*teach.Refusal](err); ok {
		status := http.StatusUnprocessableEntity
		if refusal.Code == protocol.NoCredentialCode || refusal.Code == protocol.SuspendedCode {
			status = http.StatusUnauthorized // the caller's key died after the guard had admitted it
		}
		return Refused(status, refusal)
	}
	if !errors.Is(err, context.Canceled) {
		rt.Log.Error("request failed", "route", rt.Match(r).Pattern, "error", err)
	}
	detail := lang.T("El almacén del servidor no está disponible. Consulta el estado antes de reintentar.",
		"The server's store is not available. Check the state before you try again.")
	if rt.Explain != nil {
		detail = rt.Explain(err)
	}
	w.Header().Set("Retry-After", "2")
	return &Problem{Status: http.StatusServiceUnavailable, Code: "almacen_no_disponible", Detail: detail}
}

// InLanguage is the function InLanguage, with the router's default.
func (rt *Router) InLanguage(r *http.Request) *http.Request { return InLanguage(r, rt.Language) }

// Routes returns the table, in the order given.
func (rt *Router) Routes() []Route { return slices.Clone(rt.routes) }

// Roots returns the first segment of every route's path, such as "api". A host leaves all
// paths that start with one to the router, and serves its page at the others.
func (rt *Router) Roots() []string {
	var roots []string
	for _, route := range rt.routes {
		_, path := route.split()
		roots = append(roots, root(path))
	}
	slices.Sort(roots)
	return slices.Compact(roots)
}

// Owns reports whether a path starts with one of Roots.
func (rt *Router) Owns(path string) bool {
	return slices.ContainsFunc(rt.routes, func(route Route) bool {
		_, ours := route.split()
		return root(ours) == root(path)
	})
}

// PublicPosts returns the paths to which anyone may post. Such a caller proves who it is
// in the body, so a host has to read that before it can turn the caller away.
func (rt *Router) PublicPosts() []string {
	var paths []string
	for _, route := range rt.routes {
		if method, path := route.split(); route.Role == protocol.Anyone && method == http.MethodPost {
			paths = append(paths, path)
		}
	}
	return paths
}

func root(path string) string {
	first, _, _ := strings.Cut(strings.TrimPrefix(path, "/"), "/")
	return first
}
