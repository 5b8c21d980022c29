package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"net"
	"net/http"
	"strings"
	"sync/atomic"
	"time"

	"github.com/tizon-mcp/tizon/internal/wire"
)

// An era is a protocol revision, as its header names it.
type era string

const (
	modern era = "2026-07-28"
	legacy era = "2025-11-25"
)

// lastID keeps the ids of concurrent requests apart.
var lastID atomic.Int64

// message returns a JSON-RPC request and the headers that go with it.
func (e era) message(method string, params map[string]any) ([]byte, map[string]string) {
	header := map[string]string{"Accept": "application/json, text/event-stream", "Content-Type": "application/json", "Mcp-Protocol-Version": string(e)}
	all := map[string]any{}
	maps.Copy(all, params)
	if e == modern {
		all["_meta"] = map[string]any{
			"io.modelcontextprotocol/protocolVersion":    e,
			"io.modelcontextprotocol/clientCapabilities": struct{}{},
			"io.modelcontextprotocol/clientInfo":         map[string]string{"name": "bench", "version": "1.0.0"},
		}
		header["Mcp-Method"] = method
		if name, ok := params["name"].(string); ok {
			header["Mcp-Name"] = name
		}
	}
	body, err := json.Marshal(map[string]any{"jsonrpc": "2.0", "id": lastID.Add(1), "method": method, "params": all})
	if err != nil {
		panic(err) // the benchmark wrote the params
	}
	return body, header
}

// A call is one tools/call. Its arguments are compact JSON.
type call struct{ tool, arguments string }

func (c call) String() string { return c.tool + " " + c.arguments }

// A conn is one kept-alive HTTP/1.1 connection. Its requests are written out
// beforehand, so that the load takes little CPU from the server beside it.
type conn struct {
	net.Conn
	prefix string // before each path, such as /cocinas/7
	token  string
	in     *bufio.Reader
	body   bytes.Buffer
}

func dial(url string) (*conn, error) {
	c, err := net.DialTimeout("tcp", strings.TrimPrefix(url, "http://"), patience)
	if err != nil {
		return nil, err
	}
	return &conn{Conn: c, in: bufio.NewReader(c)}, nil
}

// connect returns a connection that is closed when the section ends.
func (l *lab) connect(p *process) (*conn, error) {
	c, err := dial(p.url)
	if err == nil {
		c.token = p.token
		l.afterSection(func() { c.Close() })
	}
	return c, err
}

func (c *conn) request(method, path string, header map[string]string, body []byte) []byte {
	head := fmt.Appendf(nil, "%s %s%s HTTP/1.1\r\nHost: %s\r\nContent-Length: %d\r\n", method, c.prefix, path, c.RemoteAddr(), len(body))
	if c.token != "" {
		head = fmt.Appendf(head, "Authorization: Bearer %s\r\n", c.token)
	}
	for name, value := range header {
		head = fmt.Appendf(head, "%s: %s\r\n", name, value)
	}
	return append(append(head, "\r\n"...), body...)
}

func (c *conn) mcpRequest(e era, method string, params map[string]any) []byte {
	body, header := e.message(method, params)
	return c.request(http.MethodPost, "/api/mcp", header, body)
}

func (c *conn) callRequest(e era, call call) []byte {
	return c.mcpRequest(e, "tools/call", map[string]any{"name": call.tool, "arguments": json.RawMessage(call.arguments)})
}

// A reply's body is good until its connection's next request.
type reply struct {
	status int
	etag   string
	known  string // a board's digests
	body   []byte
	took   time.Duration
}

// send refuses a reply whose status is 400 or above.
func (c *conn) send(request []byte) (reply, error) {
	started := time.Now()
	if err := c.SetDeadline(started.Add(patience)); err != nil {
		return reply{}, err
	}
	if _, err := c.Write(request); err != nil {
		return reply{}, err
	}
	response, err := http.ReadResponse(c.in, nil)
	if err != nil {
		return reply{}, err
	}
	defer response.Body.Close()
	c.body.Reset()
	if _, err = c.body.ReadFrom(response.Body); err == nil && response.StatusCode >= http.StatusBadRequest {
		err = fmt.Errorf("%s: %.300s", response.Status, c.body.Bytes())
	}
	return reply{response.StatusCode, response.Header.Get("Etag"), response.Header.Get(wire.KnownHeader), c.body.Bytes(), time.Since(started)}, err
}

// ask calls a tool, and takes a refusal for a failure.
func (c *conn) ask(call call) (text string, took time.Duration, err error) {
	r, err := c.send(c.callRequest(modern, call))
	if err == nil {
		text, err = answerText(r.body)
	}
	if err != nil {
		return "", 0, fmt.Errorf("%s: %w", call, err)
	}
	return text, r.took, nil
}

// result is what the benchmark reads of a JSON-RPC result.
type result struct {
	Content []struct{ Text string }
	IsError bool
	Tools   json.RawMessage
}

// readResult takes a JSON reply, or an event stream that holds one.
func readResult(body []byte) (result, error) {
	if _, data, isStream := bytes.Cut(body, []byte("\ndata: ")); isStream {
		body = data
	}
	var message struct{ Result *result }
	if json.Unmarshal(body, &message) != nil || message.Result == nil {
		return result{}, fmt.Errorf("not a result: %.300s", body)
	}
	return *message.Result, nil
}

func answerText(body []byte) (string, error) {
	r, err := readResult(body)
	if err != nil || r.IsError || len(r.Content) != 1 {
		return "", fmt.Errorf("not an answer: %.300s", body)
	}
	return r.Content[0].Text, nil
}
