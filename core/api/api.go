// Package api is a kitchen's JSON routes, which the page and other programs call. A host
// puts them on a web.Router beside the MCP route. They never block and set no timer:
// waiting belongs to the host.
package api

import (
	"cmp"
	"context"
	"log/slog"
	"net/http"
	"time"

	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/mcp/access/keystore"
	"github.com/tizon-mcp/tizon/core/mcp/rpc"
	"github.com/tizon-mcp/tizon/core/mcp/service"
	"github.com/tizon-mcp/tizon/core/mcp/web"
	"github.com/tizon-mcp/tizon/core/menu/workbook"
	"github.com/tizon-mcp/tizon/internal/lang"
)

// Options tells the routes what only their host knows.
type Options struct {
	Demo      bool         // the kitchen is the demo
	Temporary bool         // it is not, and yet is thrown away when the server stops
	Frozen    bool         // its clock stands still
	Log       *slog.Logger // when nil, Service uses the default log, and New none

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

	Language *lang.Language // of a request without ?idioma=; Spanish when nil
	NoApp    bool           // the MCP App is left out

	// These are for New, and are described in service.Host.
	Subscriptions *rpc.Subscriptions
	Listen        func(http.ResponseWriter, *http.Request, *rpc.Stream)
}

type handler struct {
	kitchen *kitchen.Kitchen
	options Options
	boards  boardCache
}

// Consent is how a kitchen presents itself to an assistant that connects by OAuth.
var Consent = keystore.Consent{
	Product:  "Tizón",
	Question: lang.T("¿Dejar que un asistente use tu cocina?", "Let an assistant use your kitchen?"),
	Label:    lang.T("Cocina", "Kitchen"),
	Noun:     lang.T("esta cocina", "this kitchen"),
	KeysPage: lang.T("Ajustes", "Settings"),
	Read:     keystore.Scope{Name: "cocina:leer", Help: lang.T("La carta, las comandas y los turnos.", "The menu, the tickets and the shifts.")},
	Write:    keystore.Scope{Name: "cocina:operar", Help: lang.T("También avanzar comandas y marcar platillos agotados.", "Also advance tickets and sell dishes out.")},
}

// New is the short way to serve a kitchen: a router with MCP, health, Routes and any
// more that are given. It checks no credentials, so put access.Guard in front of it.
func New(k *kitchen.Kitchen, options Options, more ...web.Route) *web.Router {
	options.Log = cmp.Or(options.Log, slog.New(slog.DiscardHandler))
	if more == nil {
		more = web.NoKeys()
	}
	return Service(k, options).Router(service.Host{
		Hold: options.Hold, Gzip: options.Gzip, Subscriptions: options.Subscriptions, Listen: options.Listen, Keys: more,
	})
}
