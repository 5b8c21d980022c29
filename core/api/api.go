// Package api is a kitchen's JSON routes, which the page and other programs call. A host
// puts them on a web.Router beside the MCP route. They never block and set no timer:
// waiting belongs to the host.
package api

import (
	"cmp"
	"log/slog"

	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/mcp/access/keystore"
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

	Language *lang.Language // of a request without ?idioma=; Spanish when nil
	NoApp    bool           // the MCP App is left out
}

type handler struct {
	kitchen *kitchen.Kitchen
	options Options
	host    service.Host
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

// New is the short way to serve a kitchen, where nobody waits for a change: a router with
// MCP, health and the kitchen's routes. Keys are as in service.Host, and web.NoKeys if none
// are given. It checks no credentials, so put access.Guard in front of it.
func New(k *kitchen.Kitchen, options Options, keys ...web.Route) *web.Router {
	options.Log = cmp.Or(options.Log, slog.New(slog.DiscardHandler))
	if keys == nil {
		keys = web.NoKeys()
	}
	return Service(k, options).Router(service.Host{Keys: keys})
}
