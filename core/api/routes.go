package api

import (
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/tizon-mcp/tizon/core/mcp/access/oauth"
	"github.com/tizon-mcp/tizon/internal/protocol"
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

	role protocol.Role // the least that may call it

	// serve is a method of handler or, for a route about access itself, of door,
	// which Guard answers. It takes a ResponseWriter and a request, and returns an error.
	serve any
}

// The routes that a host treats in a way of its own.
const (
	BackupRoute  = "GET /api/diario"
	RestoreRoute = "PUT /api/diario"
	HealthRoute  = "GET /salud"
	trafficRoute = "GET /api/trafico"
)

const (
	smallBody   = protocol.MaxMessageBytes
	accessBody  = protocol.MaxAccessBytes
	backupTime  = 10 * time.Minute
	trafficTime = 2 * protocol.MaxTrafficWaitSeconds * time.Second
)

var routes = []Route{
	{"POST /api/mcp", smallBody, 0, protocol.Reader, (*handler).postMCP},
	{"GET /api/tablero", smallBody, 0, protocol.Reader, (*handler).getBoard},
	{"GET /api/comandas", smallBody, 0, protocol.Reader, (*handler).getTable},
	{"GET /api/comandas/{folio}", smallBody, 0, protocol.Reader, (*handler).getTicket},
	{"POST /api/comandas", smallBody, 0, protocol.Service, (*handler).postOrder},
	{"POST /api/comandas/{folio}/cancelar", smallBody, 0, protocol.Service, (*handler).postCancel},
	{"POST /api/comandas/{folio}/regresar", smallBody, 0, protocol.Service, (*handler).postRecall},
	{"PATCH /api/comandas/{folio}", smallBody, 0, protocol.Service, (*handler).patchTicket},
	{"POST /api/comandas/{folio}/lineas", smallBody, 0, protocol.Service, (*handler).postLines},
	{"PATCH /api/comandas/{folio}/lineas/{linea}", smallBody, 0, protocol.Service, (*handler).patchLine},
	{"POST /api/comandas/{folio}/lineas/{linea}/mover", smallBody, 0, protocol.Service, (*handler).postLineMove},
	{"POST /api/comandas/{folio}/lineas/{linea}/anular", smallBody, 0, protocol.Service, (*handler).postVoid},
	{"POST /api/comandas/{folio}/lineas/{linea}/rehacer", smallBody, 0, protocol.Service, (*handler).postRemake},
	{"GET /api/turnos", smallBody, 0, protocol.Reader, (*handler).getShifts},
	{"GET /api/turnos/{fecha}", smallBody, 0, protocol.Reader, (*handler).getShift},
	{"PUT /api/carta", wire.MaxMenuBytes, 0, protocol.Owner, (*handler).putMenu},
	{"POST /api/carta/previa", wire.MaxMenuBytes, 0, protocol.Owner, (*handler).postMenuPreview},
	{"POST /api/platillos", smallBody, 0, protocol.Owner, (*handler).postDish},
	{"PATCH /api/platillos/{id}", smallBody, 0, protocol.Owner, (*handler).patchDish},
	{"DELETE /api/platillos/{id}", smallBody, 0, protocol.Owner, (*handler).deleteDish},
	{"PUT /api/categorias", smallBody, 0, protocol.Owner, (*handler).changeCategory},
	{"PATCH /api/categorias", smallBody, 0, protocol.Owner, (*handler).changeCategory},
	{"PUT /api/ajustes", smallBody, 0, protocol.Owner, (*handler).putSettings},
	{BackupRoute, smallBody, backupTime, protocol.Owner, (*handler).getJournal},
	{RestoreRoute, wire.MaxRestoreBytes, backupTime, protocol.Owner, (*handler).putJournal},
	{trafficRoute, smallBody, trafficTime, protocol.Owner, (*handler).getTraffic},
	{HealthRoute, smallBody, 0, protocol.Anyone, (*handler).getHealth},

	{"GET /api/llaves", accessBody, 0, protocol.Owner, (*door).getKeys},
	{"POST /api/llaves", accessBody, 0, protocol.Owner, (*door).postKey},
	{"DELETE /api/llaves/{id}", accessBody, 0, protocol.Owner, (*door).deleteKey},
	{"POST /api/llaves/{id}/reactivar", accessBody, 0, protocol.Owner, (*door).postReactivation},
	{"POST /api/enlaces", accessBody, 0, protocol.Owner, (*door).postLink},
	{"POST /api/emparejar", accessBody, 0, protocol.Anyone, (*door).postPairing},
	{"GET " + oauth.ResourceMetadataPath, accessBody, 0, protocol.Anyone, viaOAuth(oauth.Server.RootResourceMetadata)},
	{"GET " + oauth.ResourceMetadataPath + oauth.ResourcePath, accessBody, 0, protocol.Anyone, viaOAuth(oauth.Server.ResourceMetadata)},
	{"GET " + oauth.ServerMetadataPath, accessBody, 0, protocol.Anyone, viaOAuth(oauth.Server.ServerMetadata)},
	{"POST " + oauth.RegisterPath, accessBody, 0, protocol.Anyone, viaOAuth(oauth.Server.Register)},
	{"GET " + oauth.AuthorizePath, accessBody, 0, protocol.Anyone, viaOAuth(oauth.Server.Authorize)},
	{"POST " + oauth.AuthorizePath, accessBody, 0, protocol.Anyone, viaOAuth(oauth.Server.Authorize)},
	{"POST " + oauth.TokenPath, accessBody, 0, protocol.Anyone, viaOAuth(oauth.Server.Token)},
	{"POST " + oauth.RevokePath, accessBody, 0, protocol.Anyone, viaOAuth(oauth.Server.Revoke)},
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
	unknown := Route{BodyLimit: smallBody, role: protocol.Anyone}
	if root(path) == "api" {
		unknown.role = protocol.Reader // a stranger is not told which routes exist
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

// PublicPosts returns the paths to which anyone may post. A caller's proof is
// then in the body, which is at most protocol.MaxAccessBytes.
func PublicPosts() []string {
	var paths []string
	for _, route := range routes {
		if route.role == protocol.Anyone && route.method() == http.MethodPost {
			paths = append(paths, route.path())
		}
	}
	return paths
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
	if !strings.Contains(r.Pattern, "{") {
		return r.path() == strings.TrimSuffix(path, "/")
	}
	return slices.EqualFunc(segments(r.path()), segments(path), func(wanted, given string) bool {
		return wanted == given || strings.HasPrefix(wanted, "{")
	})
}

// request gives a request that matched its limit, and the values of its {names}.
func (r Route) request(matched *http.Request) request {
	given := segments(matched.URL.Path)
	for i, wanted := range segments(r.path()) {
		if strings.HasPrefix(wanted, "{") {
			matched.SetPathValue(strings.Trim(wanted, "{}"), given[i])
		}
	}
	return request{matched, r.BodyLimit}
}

func segments(path string) []string { return strings.Split(strings.TrimSuffix(path, "/"), "/") }
