// Package rpc puts the five tools on mcp-go, and closes the gaps in it that
// every transport shares. Nothing here keeps state for a client.
package rpc

import (
	"context"
	"encoding/json"
	"log/slog"
	"slices"
	"sync"
	"time"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/release"
	"github.com/tizon-mcp/tizon/core/tools"
)

// An Endpoint answers MCP messages for one kitchen.
type Endpoint struct {
	Kitchen *kitchen.Kitchen
	Log     *slog.Logger
}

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
			return ctx.Value(callKey{}).(*call).run(tool, request), nil
		})
	}
	return s
})

type callKey struct{}

type call struct {
	Endpoint
	ctx context.Context
}

// enter returns the context to give mcp-go. It never ends, and the caller's own
// travels inside it, for two reasons: mcp-go lets any client cancel any other's
// request by its id, and it sends no reply at all once its context has ended.
func (e Endpoint) enter(ctx context.Context) context.Context {
	return context.WithValue(context.Background(), callKey{}, &call{e, ctx})
}

func (c *call) run(tool tools.Tool, request mcp.CallToolRequest) *mcp.CallToolResult {
	result, failure := tool.Call(c.ctx, c.Kitchen, request.Params.RawArguments)
	if failure != nil {
		c.Log.Error("tool failed", "tool", request.Params.Name, "error", failure)
	} else if c.Log.Enabled(c.ctx, slog.LevelDebug) {
		c.Log.Debug("tool called", "tool", request.Params.Name, "refused", result.IsError)
	}
	return result
}

// Answer returns the reply to one message, or nil when it needs none. It is for
// transports that have no headers. The reply is one line, except that a
// subscription's comes after a line that acknowledges it.
func (e Endpoint) Answer(ctx context.Context, message []byte) []byte {
	var envelope Envelope
	if refusal := envelope.screen(message); refusal != nil {
		return refusal.reply
	}
	var messages []mcp.JSONRPCMessage
	if envelope.listens() {
		messages = listen(e.enter(ctx), message)
	} else if response := mcpServer().HandleMessage(e.enter(ctx), message); response != nil {
		messages = append(messages, response)
	}

	var reply []byte
	for _, m := range messages {
		line, err := json.Marshal(m)
		if err != nil {
			e.Log.Error("encoding a reply", "error", err)
			return envelope.errorReply(mcp.INTERNAL_ERROR, "Tizón no pudo escribir la respuesta.")
		}
		if reply != nil {
			line = slices.Concat(reply, []byte("\n"), line)
		}
		reply = line
	}
	return reply
}
