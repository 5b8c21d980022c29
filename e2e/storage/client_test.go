package storage

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"strings"
	"time"
)

// A client speaks to one server. Its methods are safe outside the test's goroutine.
type client struct {
	url    string
	header map[string]string
}

var httpClient = &http.Client{Timeout: 2 * time.Minute, Transport: &http.Transport{MaxIdleConnsPerHost: 16}}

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
func (c client) with(name, value string) client {
	header := map[string]string{}
	maps.Copy(header, c.header)
	header[name] = value
	return client{c.url, header}
}

func (c client) request(method, path, body string) (*http.Request, error) {
	request, err := http.NewRequest(method, c.url+path, strings.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("Accept", "application/json, text/event-stream")
	for name, value := range c.header {
		request.Header.Set(name, value)
	}
	request.Host = c.header["Host"]
	return request, nil
}

// do sends a request, and decodes a successful answer into result unless that is nil.
func (c client) do(method, path, body string, result any) (http.Header, error) {
	request, err := c.request(method, path, body)
	if err != nil {
		return nil, err
	}
	response, err := httpClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	switch {
	case err != nil:
		return nil, err
	case response.StatusCode >= http.StatusMultipleChoices:
		return nil, &statusError{response.StatusCode, string(data)}
	case result == nil:
		return response.Header, nil
	}
	return response.Header, json.Unmarshal(data, result)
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

func (c client) recall(folio int, from string) error {
	_, err := c.do(http.MethodPost, fmt.Sprintf("/api/comandas/%d/regresar", folio), fmt.Sprintf(`{"desde":%q}`, from), nil)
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
	c = c.with("MCP-Protocol-Version", "2026-07-28").with("Mcp-Method", "tools/call").with("Mcp-Name", tool)
	if _, err := c.do(http.MethodPost, "/api/mcp", toolCall(tool, arguments), &reply); err != nil {
		return err
	}
	_, err := reply.text()
	return err
}

func toolCall(tool, arguments string) string {
	return fmt.Sprintf(`{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":%q,"arguments":%s,"_meta":{`+
		`"io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":{},`+
		`"io.modelcontextprotocol/clientInfo":{"name":"storage-test","version":"1"}}}}`, tool, arguments)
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
