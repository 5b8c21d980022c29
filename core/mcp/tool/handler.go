package tool

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"strings"

	"github.com/mark3labs/mcp-go/mcp"

	"github.com/tizon-mcp/tizon/core/mcp/caller"
	"github.com/tizon-mcp/tizon/core/teach"
)

// MaxAnswer is the most bytes that an answer or a refusal has. A longer one is cut, and says so.
// A limit in bytes holds however a host counts characters.
const MaxAnswer = 8000

// A handler answers the calls of one tool.
type handler struct {
	Tool
	Options
	words vocabulary
}

// handle always gives the caller a result: an answer, a refusal, or a plain word of failure.
// It returns no error, because mcp-go would send the error's text to the caller.
func (h handler) handle(ctx context.Context, request mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	log := slog.Default()
	if h.Log != nil {
		log = h.Log(ctx)
	}
	result, err := h.run(ctx, request)
	if err != nil {
		result = mcp.NewToolResultError(h.explain(err))
	}
	if _, refused := errors.AsType[*teach.Refusal](err); err != nil && !refused {
		log.Error("tool failed", "tool", h.Name, "error", err)
	} else if log.Enabled(ctx, slog.LevelDebug) {
		principal := caller.PrincipalOf(ctx)
		log.Debug("tool called", "tool", h.Name, "refused", result.IsError, "role", principal.Role, "key", principal.Key)
	}
	return result, nil
}

func (h handler) run(ctx context.Context, request mcp.CallToolRequest) (result *mcp.CallToolResult, err error) {
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("%w: %v\n%s", ErrPanic, p, debug.Stack())
		}
	}()
	args, err := h.read(ctx, request)
	if err != nil {
		return nil, err
	}
	if len(args.problems) > 0 {
		return mcp.NewToolResultError(h.bound(strings.Join(args.problems, " "), h.usage())), nil
	}

	call := &Call{Request: request, values: args.values}
	text, err := h.Run(ctx, call)
	if err != nil || call.form != nil {
		return call.form, err
	}
	result = mcp.NewToolResultText(h.bound(text, h.postscript(ctx, args.ignored)))
	if call.Meta != nil {
		result.Meta = &mcp.Meta{AdditionalFields: call.Meta}
	}
	return result, nil
}

// postscript returns the lines that follow Run's text, in at most 400 bytes.
func (h handler) postscript(ctx context.Context, ignored []string) (lines string) {
	if len(ignored) > 0 {
		lines = h.Language.F("\nNo tomé en cuenta %s.", "\nI ignored %s.", nameArguments(h.Language, ignored))
	}
	if h.Footer != nil {
		if footer := h.Footer(ctx); footer != "" {
			lines += "\n" + footer
		}
	}
	return lines
}

// bound joins a text and its ending within MaxAnswer. If the text must be cut, it is cut
// at the end of a line where one is near, and a notice says how much is missing.
func (h handler) bound(text, ending string) string {
	const forNotice, nearLineEnd = 150, 1000
	if len(text)+len(ending) <= MaxAnswer {
		return text + ending
	}
	ending = strings.ToValidUTF8(ending[:min(len(ending), MaxAnswer/2)], "")
	kept := text[:min(len(text), MaxAnswer-forNotice-len(ending))]
	if end := strings.LastIndexByte(kept, '\n'); end > 0 && len(kept)-end < nearLineEnd {
		kept = kept[:end]
	}
	kept = strings.ToValidUTF8(kept, "")
	return kept + h.Language.F(
		"\nRespuesta recortada: faltan %d bytes. Pide menos para ver el resto.",
		"\nAnswer cut short: %d more bytes did not fit. Ask for less to see the rest.", len(text)-len(kept)) + ending
}
