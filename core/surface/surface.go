// Package surface is all that an MCP client sees of a kitchen. It puts on one mcp-go
// server the five tools, the resources, the prompts and the App, each of which has a
// folder here.
package surface

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/mcp/rpc"
	"github.com/tizon-mcp/tizon/core/release"
	"github.com/tizon-mcp/tizon/core/surface/prompts"
	"github.com/tizon-mcp/tizon/core/surface/resources"
	"github.com/tizon-mcp/tizon/core/surface/tools"
	"github.com/tizon-mcp/tizon/internal/lang"
)

// A Variant is one way to offer the surface.
type Variant struct {
	Language lang.Language
	NoApp    bool // leaves out the MCP App: its resource, and the _meta of the tool that names it
}

// endpoints holds an rpc.Endpoint for each Variant that has been asked for. A server is built
// once, however many kitchens a process has, because a call finds its kitchen in its context.
var endpoints sync.Map

// Endpoint returns the MCP endpoint of a kitchen.
func Endpoint(k *kitchen.Kitchen, variant Variant, log *slog.Logger) rpc.Endpoint {
	shared, built := endpoints.Load(variant)
	if !built {
		e := rpc.New(newServer(variant))
		e.Name, e.Language, e.Check = "Tizón", variant.Language, variant.check
		shared, _ = endpoints.LoadOrStore(variant, e)
	}
	e := shared.(rpc.Endpoint)
	e.Log = log
	e.Context = func(ctx context.Context) context.Context {
		return context.WithValue(ctx, callKey{}, call{k, log, variant.Language})
	}
	return e
}

func newServer(variant Variant) *server.MCPServer {
	s := server.NewMCPServer("tizon", release.Version, variant.options()...)
	l := variant.Language
	tools.Set{
		Language: l,
		NoApp:    variant.NoApp,
		Kitchen:  func(ctx context.Context) *kitchen.Kitchen { return callOf(ctx).kitchen },
		Log:      func(ctx context.Context) *slog.Logger { return callOf(ctx).log },
	}.AddTo(s)
	for _, r := range resources.All() {
		read := func(ctx context.Context, request mcp.ReadResourceRequest) ([]mcp.ResourceContents, error) {
			c, uri := callOf(ctx), request.Params.URI
			return guarded(c, notFoundCode(server.RequestProtocolVersion(ctx)), aboutURI(uri), func() ([]mcp.ResourceContents, error) {
				return r.Read(ctx, c.kitchen, uri)
			})
		}
		if r.Argument() == "" {
			s.AddResource(r.Definition(l), read)
		} else {
			s.AddResourceTemplate(r.Template(l), read)
		}
	}
	if !variant.NoApp {
		addApp(s, l)
	}
	for _, p := range prompts.All() {
		s.AddPrompt(p.Definition(l), func(ctx context.Context, request mcp.GetPromptRequest) (*mcp.GetPromptResult, error) {
			c := callOf(ctx)
			return guarded(c, mcp.INVALID_PARAMS, nil, func() (*mcp.GetPromptResult, error) { return p.Get(ctx, l, c.kitchen, request.Params.Arguments) })
		})
	}
	return s
}

func (variant Variant) options() []server.ServerOption {
	options := []server.ServerOption{
		server.WithTitle("Tizón"),
		server.WithInstructions(tools.Instructions.In(variant.Language)),
		server.WithToolCapabilities(false),
		server.WithResourceCapabilities(true, false),
		server.WithPromptCapabilities(false),
		server.WithCompletions(),
		server.WithPromptCompletionProvider(completer{}),
		server.WithResourceCompletionProvider(completer{}),
	}
	if !variant.NoApp {
		options = append(options, server.WithExtensions(appExtension))
	}
	// These answers are the same for every kitchen, so anyone may cache them. A resource's content
	// keeps the default, private for 0 ms, because one URI holds different data in each kitchen.
	for _, method := range []mcp.MCPMethod{
		mcp.MethodServerDiscover, mcp.MethodToolsList, mcp.MethodResourcesList, mcp.MethodResourcesTemplatesList, mcp.MethodPromptsList,
	} {
		options = append(options, server.WithMethodCacheHints(method, time.Hour.Milliseconds(), mcp.CacheScopePublic))
	}
	return options
}
