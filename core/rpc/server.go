package rpc

import (
	"context"
	"errors"
	"log/slog"
	"runtime/debug"
	"sync"
	"time"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"github.com/tizon-mcp/tizon/core/internal/access"
	"github.com/tizon-mcp/tizon/core/internal/prompts"
	"github.com/tizon-mcp/tizon/core/internal/resources"
	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/release"
	"github.com/tizon-mcp/tizon/core/tools"
	"github.com/tizon-mcp/tizon/internal/wire"
)

// mcpServer is built once, however many kitchens a process serves: a call
// finds its kitchen in its context.
var mcpServer = sync.OnceValue(func() *server.MCPServer {
	s := server.NewMCPServer("tizon", release.Version, serverOptions()...)
	for _, tool := range tools.All() {
		s.AddTool(tool.Definition(), func(ctx context.Context, request mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			return callOf(ctx).runTool(tool, request, showsForms(ctx)), nil
		})
	}
	for _, r := range resources.All() {
		read := func(ctx context.Context, request mcp.ReadResourceRequest) ([]mcp.ResourceContents, error) {
			c, uri := callOf(ctx), request.Params.URI
			return guarded(c, notFoundCode(server.RequestProtocolVersion(ctx)), aboutURI(uri), func() ([]mcp.ResourceContents, error) {
				return r.Read(c.ctx, c.Kitchen, uri)
			})
		}
		if r.Argument() == "" {
			s.AddResource(r.Definition(), read)
		} else {
			s.AddResourceTemplate(r.Template(), read)
		}
	}
	addApp(s)
	for _, p := range prompts.All() {
		s.AddPrompt(p.Definition(), func(ctx context.Context, request mcp.GetPromptRequest) (*mcp.GetPromptResult, error) {
			c := callOf(ctx)
			return guarded(c, mcp.INVALID_PARAMS, nil, func() (*mcp.GetPromptResult, error) { return p.Get(c.ctx, c.Kitchen, request.Params.Arguments) })
		})
	}
	return s
})

// Prepare does the set-up that a process's first message would otherwise wait for.
func Prepare() { mcpServer() }

func serverOptions() []server.ServerOption {
	hooks := new(server.Hooks)
	hooks.AddBeforeSubscriptionsListen(narrowSubscription)
	hideApp(hooks)
	hooks.AddAfterInitialize(func(_ context.Context, _ any, _ *mcp.InitializeRequest, result *mcp.InitializeResult) {
		// Before 2026-07-28 a subscription belongs to a session, and we keep none.
		result.Capabilities.Resources.Subscribe = false
	})
	options := []server.ServerOption{
		server.WithTitle("Tizón"),
		server.WithInstructions(tools.Instructions),
		server.WithToolCapabilities(false),
		server.WithResourceCapabilities(true, false),
		server.WithPromptCapabilities(false),
		server.WithCompletions(),
		server.WithExtensions(appExtension),
		server.WithPromptCompletionProvider(completer{}),
		server.WithResourceCompletionProvider(completer{}),
		server.WithHooks(hooks),
	}
	// These depend on nothing but the release, so anyone may cache them. A read
	// keeps the default, private for 0 ms: every kitchen has the same URIs.
	for _, method := range []mcp.MCPMethod{
		mcp.MethodServerDiscover, mcp.MethodToolsList, mcp.MethodResourcesList, mcp.MethodResourcesTemplatesList, mcp.MethodPromptsList,
	} {
		options = append(options, server.WithMethodCacheHints(method, time.Hour.Milliseconds(), mcp.CacheScopePublic))
	}
	return options
}

// A call is what a handler needs to know of the request that it answers.
type call struct {
	Endpoint
	ctx context.Context // the caller's

	subscribed []string  // the URIs that a subscriptions/listen was granted
	needed     wire.Role // set, in place of running a tool, when the caller's role is too small
}

type callKey struct{}

// enter returns the context to give mcp-go, in which callOf finds the call.
// The caller's own context travels inside it, out of mcp-go's reach, because
// without sessions mcp-go would let any client cancel another's request.
func (e Endpoint) enter(ctx context.Context) context.Context {
	return context.WithValue(context.Background(), callKey{}, &call{Endpoint: e, ctx: ctx})
}

func callOf(ctx context.Context) *call { return ctx.Value(callKey{}).(*call) }

// runTool authorises the very tool that mcp-go found, so that no header or second
// reading of the message can disagree about which one it is.
func (c *call) runTool(tool tools.Tool, request mcp.CallToolRequest, showsForms bool) *mcp.CallToolResult {
	principal := access.PrincipalOf(c.ctx)
	if !principal.Role.Includes(tool.Role()) {
		c.needed = tool.Role()
		return new(mcp.CallToolResult)
	}
	if showsForms {
		tool = tool.WithForms(request.Params.InputResponses)
	}
	result, failure := tool.Call(c.ctx, c.Kitchen, request.Params.RawArguments)
	if failure != nil {
		c.Log.Error("tool failed", "tool", request.Params.Name, "error", failure)
	} else if c.Log.Enabled(c.ctx, slog.LevelDebug) {
		c.Log.Debug("tool called", "tool", request.Params.Name, "refused", result.IsError, "role", principal.Role, "key", principal.Key)
	}
	return result
}

// showsForms reports whether the request in mcp-go's context may be answered
// with a form. mcp-go would send one to any client, and an older one would hang.
func showsForms(ctx context.Context) bool {
	info := server.RequestProtocolInfoFromContext(ctx)
	if !info.Modern || info.ClientCapabilities == nil || info.ClientCapabilities.Elicitation == nil {
		return false
	}
	// Declaring neither mode means forms.
	modes := info.ClientCapabilities.Elicitation
	return modes.Form != nil || modes.URL == nil
}

// guarded runs the handler of a method whose result cannot hold an error, as a
// tool's can. A refusal becomes a JSON-RPC error with that code and data. The
// details of any other failure go only to the log.
func guarded[T any](c *call, code int, data any, handle func() (T, error)) (result T, err error) {
	defer func() {
		if p := recover(); p != nil {
			c.Log.Error("request panicked", "panic", p, "stack", string(debug.Stack()))
			err = server.NewHandlerError(publicError{Code: mcp.INTERNAL_ERROR, Message: "Tizón tuvo un fallo interno. Nada cambió. Avisa a quien lo administra."})
		}
	}()
	result, err = handle()
	if refusal, ok := errors.AsType[*kitchen.Refusal](err); ok {
		return result, server.NewHandlerError(publicError{Code: code, Message: refusal.Detail, Data: data})
	}
	if err != nil {
		c.Log.Error("request failed", "error", err)
		return result, server.NewHandlerError(publicError{Code: mcp.INTERNAL_ERROR, Message: kitchen.Explain(err)})
	}
	return result, nil
}

// A publicError is a problem that mcp-go passes to the client as it is.
type publicError problem

func (e publicError) Error() string { return e.Message }

func (e publicError) JSONRPCError() mcp.JSONRPCError { return mcp.JSONRPCError{Error: problem(e)} }
