package api

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"slices"

	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/teach"
	"github.com/tizon-mcp/tizon/internal/protocol"
)

func newProblem(status int, code, format string, args ...any) *protocol.Problem {
	return &protocol.Problem{Status: status, Code: code, Detail: fmt.Sprintf(format, args...)}
}

// WriteProblem answers with application/problem+json. The detail is Spanish,
// and says what to do.
func WriteProblem(w http.ResponseWriter, status int, code, detail string) {
	writeProblem(w, protocol.Problem{Status: status, Code: code, Detail: detail})
}

const plainChallenge = `Bearer realm="tizon"`

func writeProblem(w http.ResponseWriter, p protocol.Problem) {
	if p.Status == http.StatusUnauthorized && w.Header().Get("WWW-Authenticate") == "" {
		w.Header().Set("WWW-Authenticate", plainChallenge)
	}
	p.Type, p.Title = "about:blank", http.StatusText(p.Status)
	w.Header().Set("Content-Type", "application/problem+json")
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(p.Status)
	body, _ := json.Marshal(p) // our own values, which always encode
	if more, _ := json.Marshal(p.More); p.More != nil && string(more) != "{}" {
		body = slices.Concat(body[:len(body)-1], []byte(","), more[1:])
	}
	_, _ = w.Write(append(body, '\n')) // a caller that left needs no reply
}

// refusalStatus holds the refusals that are not 422.
var refusalStatus = map[teach.Code]int{
	kitchen.CodeDeadKey:      http.StatusUnauthorized,
	kitchen.CodeUnknownKey:   http.StatusNotFound,
	kitchen.CodeUnknownFolio: http.StatusNotFound,
	kitchen.CodeUnknownLine:  http.StatusNotFound,
	kitchen.CodeSoldOut:      http.StatusConflict,
	kitchen.CodeClosed:       http.StatusConflict,
	kitchen.CodeStale:        http.StatusConflict,
	kitchen.CodeFirstState:   http.StatusConflict,
	kitchen.CodeKitchenFull:  http.StatusConflict,
	kitchen.CodeDishExists:   http.StatusConflict,
	kitchen.CodeMenuChanged:  http.StatusConflict,
	kitchen.CodeRestoring:    http.StatusConflict,
	kitchen.CodeNotEmpty:     http.StatusConflict,
}

// writeError tells callers their own mistakes in full. Our failures go to the
// log, and callers learn only what they mean for them.
func writeError(w http.ResponseWriter, err error, log *slog.Logger) {
	if p, ok := errors.AsType[*protocol.Problem](err); ok {
		writeProblem(w, *p)
		return
	}
	if refusal, ok := errors.AsType[*teach.Refusal](err); ok {
		WriteProblem(w, cmp.Or(refusalStatus[refusal.Code], http.StatusUnprocessableEntity), string(refusal.Code), refusal.Detail.ES)
		return
	}
	if !errors.Is(err, context.Canceled) {
		log.Error("request failed", "error", err)
	}
	w.Header().Set("Retry-After", "2")
	WriteProblem(w, http.StatusServiceUnavailable, "almacen_no_disponible", kitchen.Explain(err).ES)
}
