package api

import (
	"errors"
	"net/http"
	"time"

	"github.com/tizon-mcp/tizon/core/journal"
	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/mcp/service"
	"github.com/tizon-mcp/tizon/core/mcp/web"
	"github.com/tizon-mcp/tizon/core/teach"
	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/internal/wire"
)

// The routes that a host treats in a way of its own.
const (
	BackupRoute  = "GET /api/diario"
	RestoreRoute = "PUT /api/diario"
)

const backupTime = 10 * time.Minute

// kitchenRoutes returns the routes that a kitchen has beside those of every server.
func kitchenRoutes(k *kitchen.Kitchen, options Options, host service.Host) []web.Route {
	h := &handler{kitchen: k, options: options, host: host, boards: boardCache{options: &options, gzip: host.Gzip}}
	routes := []web.Route{
		{Pattern: "GET /api/tablero", Role: protocol.Reader, Serve: h.getBoard},
		{Pattern: "GET /api/comandas", Role: protocol.Reader, Serve: h.getTable},
		{Pattern: "GET /api/comandas/{folio}", Role: protocol.Reader, Serve: h.getTicket},
		{Pattern: "POST /api/comandas", Role: protocol.Service, Serve: h.postOrder},
		{Pattern: "POST /api/comandas/{folio}/cancelar", Role: protocol.Service, Serve: h.postCancel},
		{Pattern: "POST /api/comandas/{folio}/regresar", Role: protocol.Service, Serve: h.postRecall},
		{Pattern: "PATCH /api/comandas/{folio}", Role: protocol.Service, Serve: h.patchTicket},
		{Pattern: "POST /api/comandas/{folio}/lineas", Role: protocol.Service, Serve: h.postLines},
		{Pattern: "PATCH /api/comandas/{folio}/lineas/{linea}", Role: protocol.Service, Serve: h.patchLine},
		{Pattern: "POST /api/comandas/{folio}/lineas/{linea}/mover", Role: protocol.Service, Serve: h.postLineMove},
		{Pattern: "POST /api/comandas/{folio}/lineas/{linea}/anular", Role: protocol.Service, Serve: h.postVoid},
		{Pattern: "POST /api/comandas/{folio}/lineas/{linea}/rehacer", Role: protocol.Service, Serve: h.postRemake},
		{Pattern: "GET /api/turnos", Role: protocol.Reader, Serve: h.getShifts},
		{Pattern: "GET /api/turnos/{fecha}", Role: protocol.Reader, Serve: h.getShift},
		{Pattern: "PUT /api/carta", Role: protocol.Owner, Serve: h.putMenu, BodyLimit: wire.MaxMenuBytes},
		{Pattern: "POST /api/carta/previa", Role: protocol.Owner, Serve: h.postMenuPreview, BodyLimit: wire.MaxMenuBytes},
		{Pattern: "POST /api/platillos", Role: protocol.Owner, Serve: h.postDish},
		{Pattern: "PATCH /api/platillos/{id}", Role: protocol.Owner, Serve: h.patchDish},
		{Pattern: "DELETE /api/platillos/{id}", Role: protocol.Owner, Serve: h.deleteDish},
		{Pattern: "PUT /api/categorias", Role: protocol.Owner, Serve: h.changeCategory},
		{Pattern: "PATCH /api/categorias", Role: protocol.Owner, Serve: h.changeCategory},
		{Pattern: "PUT /api/ajustes", Role: protocol.Owner, Serve: h.putSettings},
		{Pattern: BackupRoute, Role: protocol.Owner, Serve: h.getJournal, TimeLimit: backupTime},
		{Pattern: RestoreRoute, Role: protocol.Owner, Serve: h.putJournal, BodyLimit: wire.MaxRestoreBytes, TimeLimit: backupTime},
	}
	for i := range routes {
		routes[i].Serve = withStatuses(routes[i].Serve)
	}
	return routes
}

// refusalStatus holds the refusals that are not 422.
var refusalStatus = map[teach.Code]int{
	kitchen.CodeUnknownFolio: http.StatusNotFound,
	kitchen.CodeUnknownLine:  http.StatusNotFound,
	kitchen.CodeSoldOut:      http.StatusConflict,
	kitchen.CodeClosed:       http.StatusConflict,
	kitchen.CodeStale:        http.StatusConflict,
	kitchen.CodeFirstState:   http.StatusConflict,
	kitchen.CodeKitchenFull:  http.StatusConflict,
	kitchen.CodeDishExists:   http.StatusConflict,
	kitchen.CodeMenuChanged:  http.StatusConflict,
	journal.CodeRestoring:    http.StatusConflict,
	journal.CodeNotEmpty:     http.StatusConflict,
}

// withStatuses gives a handler's refusals their statuses from refusalStatus.
func withStatuses(serve web.Handler) web.Handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		err := serve(w, r)
		if refusal, ok := errors.AsType[*teach.Refusal](err); ok && refusalStatus[refusal.Code] != 0 {
			return web.Refused(refusalStatus[refusal.Code], refusal)
		}
		return err
	}
}
