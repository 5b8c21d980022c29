package api

import (
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/tizon-mcp/tizon/core/internal/access"
	"github.com/tizon-mcp/tizon/internal/wire"
)

// A Route is one row of the table by which every host limits, authorises and
// answers a request.
type Route struct {
	Pattern string // "METHOD /path/{name}"

	// BodyLimit is the most bytes that the route takes. A host that reads the
	// body itself stops one byte past it, and the handler then refuses it.
	BodyLimit int64

	// TimeLimit is how long an exchange may take, where a host's usual limit
	// would be too short. Otherwise it is zero.
	TimeLimit time.Duration

	role  access.Role // the least that may call it
	serve func(*handler, http.ResponseWriter, request) error
}

// The routes that a host treats in a way of its own.
const (
	BackupRoute  = "GET /api/diario"
	RestoreRoute = "PUT /api/diario"
	HealthRoute  = "GET /salud"
	trafficRoute = "GET /api/trafico"
)

const (
	smallBody   = wire.MaxMessageBytes
	backupTime  = 10 * time.Minute
	trafficTime = 2 * wire.MaxTrafficWaitSeconds * time.Second
)

var routes = []Route{
	{"POST /api/mcp", smallBody, 0, access.Reader, (*handler).postMCP},
	{"GET /api/tablero", smallBody, 0, access.Reader, (*handler).getBoard},
	{"GET /api/comandas", smallBody, 0, access.Reader, (*handler).getTable},
	{"GET /api/comandas/{folio}", smallBody, 0, access.Reader, (*handler).getTicket},
	{"POST /api/comandas", smallBody, 0, access.Service, (*handler).postOrder},
	{"POST /api/comandas/{folio}/cancelar", smallBody, 0, access.Service, (*handler).postCancel},
	{"POST /api/comandas/{folio}/regresar", smallBody, 0, access.Service, (*handler).postRecall},
	{"PATCH /api/comandas/{folio}", smallBody, 0, access.Service, (*handler).patchTicket},
	{"POST /api/comandas/{folio}/lineas", smallBody, 0, access.Service, (*handler).postLines},
	{"PATCH /api/comandas/{folio}/lineas/{linea}", smallBody, 0, access.Service, (*handler).patchLine},
	{"POST /api/comandas/{folio}/lineas/{linea}/mover", smallBody, 0, access.Service, (*handler).postLineMove},
	{"POST /api/comandas/{folio}/lineas/{linea}/anular", smallBody, 0, access.Service, (*handler).postVoid},
	{"POST /api/comandas/{folio}/lineas/{linea}/rehacer", smallBody, 0, access.Service, (*handler).postRemake},
	{"GET /api/turnos", smallBody, 0, access.Reader, (*handler).getShifts},
	{"GET /api/turnos/{fecha}", smallBody, 0, access.Reader, (*handler).getShift},
	{"PUT /api/carta", wire.MaxMenuBytes, 0, access.Owner, (*handler).putMenu},
	{"POST /api/carta/previa", wire.MaxMenuBytes, 0, access.Owner, (*handler).postMenuPreview},
	{"POST /api/platillos", smallBody, 0, access.Owner, (*handler).postDish},
	{"PATCH /api/platillos/{id}", smallBody, 0, access.Owner, (*handler).patchDish},
	{"DELETE /api/platillos/{id}", smallBody, 0, access.Owner, (*handler).deleteDish},
	{"PUT /api/categorias", smallBody, 0, access.Owner, (*handler).changeCategory},
	{"PATCH /api/categorias", smallBody, 0, access.Owner, (*handler).changeCategory},
	{"PUT /api/ajustes", smallBody, 0, access.Owner, (*handler).putSettings},
	{BackupRoute, smallBody, backupTime, access.Owner, (*handler).getJournal},
	{RestoreRoute, wire.MaxRestoreBytes, backupTime, access.Owner, (*handler).putJournal},
	{trafficRoute, smallBody, trafficTime, access.Owner, (*handler).getTraffic},
	{HealthRoute, smallBody, 0, access.Anyone, (*handler).getHealth},
}

// Match returns the route of a request. If there is none, it returns the
// limits for such a request, with an empty Pattern.
func Match(method, path string) Route { return match(routes, method, path) }

// BodyLimit returns the BodyLimit of a request's route.
func BodyLimit(method, path string) int64 { return Match(method, path).BodyLimit }

// match stands in for http.ServeMux, which would redirect, and refuse in plain
// text where we must teach.
func match(table []Route, method, path string) Route {
	if method == http.MethodHead {
		method = http.MethodGet
	}
	for _, route := range table {
		if route.method() == method && route.hasPath(path) {
			return route
		}
	}
	unknown := Route{BodyLimit: smallBody, role: access.Anyone}
	if root(path) == "api" {
		unknown.role = access.Reader // a stranger is not told which routes exist
	}
	return unknown
}

// Roots returns the first segment of every route's path. A host leaves all
// paths that start with one to the handler, and serves its page at the others.
func Roots() []string {
	var roots []string
	for _, route := range routes {
		roots = append(roots, root(route.path()))
	}
	slices.Sort(roots)
	return slices.Compact(roots)
}

// Owns reports whether a path starts with one of Roots.
func Owns(path string) bool {
	return slices.ContainsFunc(routes, func(route Route) bool { return root(route.path()) == root(path) })
}

func root(path string) string {
	first, _, _ := strings.Cut(strings.TrimPrefix(path, "/"), "/")
	return first
}

func (r Route) method() string {
	method, _, _ := strings.Cut(r.Pattern, " ")
	return method
}

func (r Route) path() string {
	_, path, _ := strings.Cut(r.Pattern, " ")
	return path
}

func (r Route) hasPath(path string) bool {
	return slices.EqualFunc(segments(r.path()), segments(path), func(wanted, given string) bool {
		return wanted == given || strings.HasPrefix(wanted, "{")
	})
}

// setPathValues gives a request that matched the values of its {names}.
func (r Route) setPathValues(matched *http.Request) {
	given := segments(matched.URL.Path)
	for i, wanted := range segments(r.path()) {
		if strings.HasPrefix(wanted, "{") {
			matched.SetPathValue(strings.Trim(wanted, "{}"), given[i])
		}
	}
}

func segments(path string) []string { return strings.Split(strings.TrimSuffix(path, "/"), "/") }
