package surface

import (
	"context"
	"errors"
	"log/slog"
	"runtime/debug"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/mcp/caller"
	"github.com/tizon-mcp/tizon/core/mcp/rpc"
	"github.com/tizon-mcp/tizon/core/surface/tools"
	"github.com/tizon-mcp/tizon/core/teach"
	"github.com/tizon-mcp/tizon/internal/lang"
)

// A call is what a handler needs to know of the request that it answers.
type call struct {
	kitchen  *kitchen.Kitchen
	log      *slog.Logger
	language lang.Language
}

type callKey struct{}

func callOf(ctx context.Context) call { return ctx.Value(callKey{}).(call) }

func (c call) runTool(ctx context.Context, tool tools.Tool, request mcp.CallToolRequest) *mcp.CallToolResult {
	if showsForms(ctx) {
		tool = tool.WithForms(request.Params.InputResponses)
	}
	result, failure := tool.Call(ctx, c.kitchen, request.Params.RawArguments)
	if failure != nil {
		c.log.Error("tool failed", "tool", request.Params.Name, "error", failure)
	} else if c.log.Enabled(ctx, slog.LevelDebug) {
		principal := caller.PrincipalOf(ctx)
		c.log.Debug("tool called", "tool", request.Params.Name, "refused", result.IsError, "role", principal.Role, "key", principal.Key)
	}
	return result
}

// showsForms reports whether a request may be answered with a form. mcp-go would
// send one to any client, and an older one would hang.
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
func guarded[T any](c call, code int, data any, handle func() (T, error)) (result T, err error) {
	defer func() {
		if p := recover(); p != nil {
			c.log.Error("request panicked", "panic", p, "stack", string(debug.Stack()))
			err = server.NewHandlerError(publicError{Code: mcp.INTERNAL_ERROR, Message: c.language.T(
				"Tizón tuvo un fallo interno. Nada cambió. Avisa a quien lo administra.",
				"Tizón had an internal failure. Nothing changed. Tell whoever runs it.")})
		}
	}()
	result, err = handle()
	if refusal, ok := errors.AsType[*teach.Refusal](err); ok {
		return result, server.NewHandlerError(publicError{Code: code, Message: refusal.Detail.In(c.language), Data: data})
	}
	if err != nil {
		c.log.Error("request failed", "error", err)
		return result, server.NewHandlerError(publicError{Code: mcp.INTERNAL_ERROR, Message: kitchen.Explain(err).In(c.language)})
	}
	return result, nil
}

// A publicError is a problem that mcp-go passes to the client as it is.
type publicError rpc.Problem

func (e publicError) Error() string { return e.Message }

func (e publicError) JSONRPCError() mcp.JSONRPCError { return mcp.JSONRPCError{Error: rpc.Problem(e)} }
