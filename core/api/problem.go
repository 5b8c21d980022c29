package api

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"

	"github.com/tizon-mcp/tizon/core/kitchen"
)

// A problem is an error as RFC 9457 writes it, with a stable code.
type problem struct {
	Type   string `json:"type"`
	Title  string `json:"title"`
	Status int    `json:"status"`
	Code   string `json:"code"`
	Detail string `json:"detail"`
}

func (p *problem) Error() string { return p.Detail }

func newProblem(status int, code, format string, args ...any) *problem {
	return &problem{Status: status, Code: code, Detail: fmt.Sprintf(format, args...)}
}

// WriteProblem answers with application/problem+json. The detail is Spanish,
// and says what to do.
func WriteProblem(w http.ResponseWriter, status int, code, detail string) {
	w.Header().Set("Content-Type", "application/problem+json")
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(status)
	// A caller that left needs no reply.
	_ = json.NewEncoder(w).Encode(problem{"about:blank", http.StatusText(status), status, code, detail})
}

// refusalStatus holds the refusals that are not 422.
var refusalStatus = map[kitchen.Code]int{
	kitchen.CodeUnknownFolio: http.StatusNotFound,
	kitchen.CodeSoldOut:      http.StatusConflict,
	kitchen.CodeClosed:       http.StatusConflict,
	kitchen.CodeStale:        http.StatusConflict,
	kitchen.CodeFirstState:   http.StatusConflict,
	kitchen.CodeKitchenFull:  http.StatusConflict,
	kitchen.CodeNotEmpty:     http.StatusConflict,
}

// writeError tells callers their own mistakes in full. Our failures go to the
// log, and callers learn only what they mean for them.
func (h *handler) writeError(w http.ResponseWriter, route route, err error) {
	if p, ok := errors.AsType[*problem](err); ok {
		WriteProblem(w, p.Status, p.Code, p.Detail)
		return
	}
	if refusal, ok := errors.AsType[*kitchen.Refusal](err); ok {
		WriteProblem(w, cmp.Or(refusalStatus[refusal.Code], http.StatusUnprocessableEntity), string(refusal.Code), refusal.Detail)
		return
	}
	if !errors.Is(err, context.Canceled) {
		h.options.Log.Error("request failed", "route", route.method+" "+route.path, "error", err)
	}
	w.Header().Set("Retry-After", "2")
	WriteProblem(w, http.StatusServiceUnavailable, "almacen_no_disponible", kitchen.Explain(err))
}
