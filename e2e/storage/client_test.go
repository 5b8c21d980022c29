package storage

import (
	"encoding/json"
	"fmt"
	"net/http"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

// A client speaks to one server. Those of its methods that return an error are safe outside the test's goroutine.
type client struct{ http rig.Client }

// A statusError is an answer that is not a success.
type statusError struct {
	status int
	body   string
}

func (e *statusError) Error() string { return fmt.Sprintf("status %d: %s", e.status, e.body) }

// A toolError is a tool's result with isError.
type toolError struct{ text string }

func (e *toolError) Error() string { return e.text }

type ticket struct {
	Folio int    `json:"folio"`
	Table string `json:"mesa"`
	State string `json:"estado"`
}

type board struct {
	Open []ticket `json:"comandas"`
	Menu []struct {
		ID        string `json:"id"`
		Available bool   `json:"disponible"`
	} `json:"carta"`
	etag string
}

// with returns a client that also sends a header.
func (c client) with(name, value string) client { return client{c.http.With(name, value)} }

// do sends a request, and decodes a successful answer into result unless that is nil.
func (c client) do(method, path, body string, result any) (http.Header, error) {
	reply, err := c.http.Try(method, path, body)
	switch {
	case err != nil:
		return nil, err
	case reply.Status >= http.StatusMultipleChoices:
		return nil, &statusError{reply.Status, reply.Body}
	case result == nil:
		return reply.Header, nil
	}
	return reply.Header, json.Unmarshal([]byte(reply.Body), result)
}

func (c client) health() error {
	_, err := c.do(http.MethodGet, "/salud", "", nil)
	return err
}

func (c client) board() (b board, err error) {
	header, err := c.do(http.MethodGet, "/api/tablero", "", &b)
	b.etag = header.Get("ETag")
	return b, err
}

func (c client) order(table string) (t ticket, err error) {
	body := fmt.Sprintf(`{"mesa":%q,"lineas":[{"platillo":"arrachera","cantidad":2,"nota":"sin cebolla, ¡alergia! <&>"}]}`, table)
	_, err = c.do(http.MethodPost, "/api/comandas", body, &t)
	return t, err
}

func (c client) cancel(folio int) error {
	_, err := c.do(http.MethodPost, fmt.Sprintf("/api/comandas/%d/cancelar", folio), `{"motivo":"se fue"}`, nil)
	return err
}

func (c client) advance(folio int, from string) error {
	return c.call("avanzar_pedido", fmt.Sprintf(`{"folio":%d,"desde":%q}`, folio, from))
}

func (c client) setAvailable(available bool) error {
	return c.call("marcar_disponibilidad", fmt.Sprintf(`{"platillo":"arrachera","disponible":%t}`, available))
}

func (c client) call(tool, arguments string) error {
	var reply toolReply
	c.http = c.http.ForModernCall(tool)
	if _, err := c.do(http.MethodPost, "/api/mcp", testkit.ModernToolCall(tool, arguments), &reply); err != nil {
		return err
	}
	_, err := reply.text()
	return err
}

type toolReply struct {
	Error  json.RawMessage
	Result struct {
		IsError bool
		Content []struct{ Text string }
	}
}

func (r toolReply) text() (string, error) {
	switch {
	case len(r.Result.Content) != 1:
		return "", fmt.Errorf("the call has no result: %s", r.Error)
	case r.Result.IsError:
		return "", &toolError{r.Result.Content[0].Text}
	}
	return r.Result.Content[0].Text, nil
}
