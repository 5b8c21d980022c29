package wrap

import (
	"bytes"
	"context"
	"encoding/json"
	"net/http"
	"net/http/httptest"

	"github.com/tizon-mcp/tizon/internal/lang"
)

// A client calls the kitchen's routes.
type client struct {
	kitchen  http.Handler
	language lang.Language
}

// An apiError is a reply whose status is not 2xx.
//
// Weakness: the reply's body says what was wrong and lists the valid choices. Only its
// status is passed on, which is what most HTTP libraries put in their errors.
type apiError struct {
	status   int
	language lang.Language
}

func (e *apiError) Error() string {
	return e.language.F("Error de la API: %d %s", "API error: %d %s", e.status, http.StatusText(e.status))
}

// do sends a request, with a body in JSON unless that is nil, and returns the reply's body.
func (c client) do(ctx context.Context, method, path string, body any) ([]byte, error) {
	var encoded bytes.Buffer
	if body != nil {
		if err := json.NewEncoder(&encoded).Encode(body); err != nil {
			return nil, err
		}
	}
	request, err := http.NewRequestWithContext(ctx, method, path, &encoded)
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	reply := httptest.NewRecorder()
	c.kitchen.ServeHTTP(reply, request)
	if reply.Code >= http.StatusMultipleChoices {
		return nil, &apiError{reply.Code, c.language}
	}
	return reply.Body.Bytes(), nil
}
