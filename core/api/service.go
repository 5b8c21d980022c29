package api

import (
	"cmp"
	"log/slog"

	"github.com/tizon-mcp/tizon/core/journal"
	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/mcp/rpc"
	"github.com/tizon-mcp/tizon/core/mcp/service"
	"github.com/tizon-mcp/tizon/core/mcp/web"
	"github.com/tizon-mcp/tizon/core/surface"
	"github.com/tizon-mcp/tizon/internal/lang"
)

// Service returns a kitchen as every host takes it: its MCP surface and its routes.
// With a nil kitchen, the routes can be matched but not served.
func Service(k *kitchen.Kitchen, options Options) service.Service {
	options.Log = cmp.Or(options.Log, slog.Default())
	s := service.Service{
		Language: *cmp.Or(options.Language, new(lang.Spanish)), Log: options.Log,
		MCP: func(l lang.Language) rpc.Endpoint {
			return surface.Endpoint(k, surface.Variant{Language: l, NoApp: options.NoApp}, options.Log)
		},
		Routes:  func(h service.Host) []web.Route { return kitchenRoutes(k, options, h) },
		Explain: journal.Explain,
	}
	if k != nil {
		s.Health, s.State, s.Watcher = k.Journal.Health, k.Journal, surface.NewWatcher(k)
	}
	return s
}
