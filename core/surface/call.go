package surface

import (
	"context"
	"errors"
	"log/slog"
	"runtime/debug"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"github.com/tizon-mcp/tizon/core/journal"
	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/mcp/rpc"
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

// guarded runs the handler of a resource, a prompt or a completion. Their results have no
// isError, as a tool's has, so a refusal becomes a JSON-RPC error with the given code and data.
// The details of any other failure go only to the log.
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
		return result, server.NewHandlerError(publicError{Code: mcp.INTERNAL_ERROR, Message: journal.Explain(err).In(c.language)})
	}
	return result, nil
}

// A publicError is a problem that mcp-go passes to the client as it is.
type publicError rpc.Problem

func (e publicError) Error() string { return e.Message }

func (e publicError) JSONRPCError() mcp.JSONRPCError { return mcp.JSONRPCError{Error: rpc.Problem(e)} }
