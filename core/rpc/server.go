package rpc

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"github.com/tizon-mcp/tizon/core/internal/access"
	"github.com/tizon-mcp/tizon/core/release"
	"github.com/tizon-mcp/tizon/core/tools"
)

// mcpServer is built once, however many kitchens a process serves: a call
// finds its kitchen in its context.
var mcpServer = sync.OnceValue(func() *server.MCPServer {
	s := server.NewMCPServer("tizon", release.Version,
		server.WithTitle("Tizón"),
		server.WithInstructions(tools.Instructions),
		server.WithToolCapabilities(false),
		// The tools depend on nothing but the release, so anyone may cache them.
		server.WithCacheHints(time.Hour.Milliseconds(), mcp.CacheScopePublic),
	)
	for _, tool := range tools.All() {
		s.AddTool(tool.Definition(), func(ctx context.Context, request mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			return callOf(ctx).runTool(tool, request), nil
		})
	}
	return s
})

// A call is what a handler needs to know of the request that it answers.
type call struct {
	Endpoint
	ctx context.Context // the caller's
}

type callKey struct{}

// enter returns the context to give mcp-go, in which callOf finds the call.
// The caller's own context travels inside it, out of mcp-go's reach, because
// without sessions mcp-go would let any client cancel another's request.
func (e Endpoint) enter(ctx context.Context) context.Context {
	return context.WithValue(context.Background(), callKey{}, &call{e, ctx})
}

func callOf(ctx context.Context) *call { return ctx.Value(callKey{}).(*call) }

func (c *call) runTool(tool tools.Tool, request mcp.CallToolRequest) *mcp.CallToolResult {
	result, failure := tool.Call(c.ctx, c.Kitchen, request.Params.RawArguments)
	if failure != nil {
		c.Log.Error("tool failed", "tool", request.Params.Name, "error", failure)
	} else if c.Log.Enabled(c.ctx, slog.LevelDebug) {
		c.Log.Debug("tool called", "tool", request.Params.Name, "refused", result.IsError, "role", access.PrincipalOf(c.ctx).Role.String())
	}
	return result
}
