package rpc

import (
	"context"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"github.com/tizon-mcp/tizon/core/mcp/caller"
	"github.com/tizon-mcp/tizon/internal/protocol"
)

// New returns the Endpoint of an mcp-go server. It adds to the server what running without
// sessions needs, so call it once for each server, and copy the Endpoint to vary it.
func New(s *server.MCPServer) Endpoint {
	s.Use(authorise)
	if s.GetHooks() == nil {
		server.WithHooks(new(server.Hooks))(s)
	}
	s.GetHooks().AddBeforeSubscriptionsListen(narrowSubscription)
	s.GetHooks().AddAfterInitialize(func(_ context.Context, _ any, _ *mcp.InitializeRequest, result *mcp.InitializeResult) {
		// Before 2026-07-28 a subscription belongs to a session, and we keep none.
		if result.Capabilities.Resources != nil {
			result.Capabilities.Resources.Subscribe = false
		}
	})
	return Endpoint{server: s}
}

// A call is what the dispatcher and its hooks inside mcp-go tell each other about one request.
type call struct {
	server     *server.MCPServer
	subscribed []string      // the URIs that a subscriptions/listen was granted
	needed     protocol.Role // set, in place of running a tool, when the caller's role is too small
}

type callKey struct{}

// enter returns the context to give mcp-go. Without sessions, mcp-go would let any client
// cancel another's request, so the dispatcher never passes it a notification.
func (e Endpoint) enter(ctx context.Context) context.Context {
	return context.WithValue(ctx, callKey{}, &call{server: e.server})
}

// callOf returns nil for a request that came by another way than the dispatcher.
func callOf(ctx context.Context) *call {
	c, _ := ctx.Value(callKey{}).(*call)
	return c
}

// authorise lets a reader call only the tools that are marked read-only. It runs inside
// mcp-go, on the very tool that was found, so that no header or second reading of the
// message can disagree about which one it is.
func authorise(next server.ToolHandlerFunc) server.ToolHandlerFunc {
	return func(ctx context.Context, request mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		c, needed := callOf(ctx), protocol.Service
		if c == nil {
			return next(ctx, request)
		}
		if tool := c.server.GetTool(request.Params.Name); tool != nil && isReadOnly(tool.Tool) {
			needed = protocol.Reader
		}
		if !caller.PrincipalOf(ctx).Role.Includes(needed) {
			c.needed = needed
			return new(mcp.CallToolResult), nil
		}
		return next(ctx, request)
	}
}

func isReadOnly(tool mcp.Tool) bool {
	return tool.Annotations.ReadOnlyHint != nil && *tool.Annotations.ReadOnlyHint
}
