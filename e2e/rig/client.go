package rig

import (
	"bufio"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/tizon-mcp/tizon/internal/testkit"
)

// A Client makes requests under one base URL, and follows no redirect. Try is
// safe in any goroutine; the methods that can end the test are not.
type Client struct {
	T      testing.TB
	URL    string
	header http.Header
}

// A Reply is an HTTP response, read to its end.
type Reply struct {
	Status int
	Header http.Header
	Body   string
}

var httpClient = &http.Client{
	Timeout:       Patience,
	Transport:     &http.Transport{MaxIdleConnsPerHost: 1024},
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
}

// NewClient returns a client for the paths under url. Its requests carry the
// Content-Type and Accept headers that MCP asks for.
func NewClient(t testing.TB, url string) Client {
	return Client{t, url, http.Header{"Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"}}}
}

// With returns a client that also sends a header, which may be Host. An empty
// value leaves the header out.
func (c Client) With(name, value string) Client {
	c.header = c.header.Clone()
	c.header.Del(name)
	if value != "" {
		c.header.Set(name, value)
	}
	return c
}

// WithToken returns a client that sends a bearer token.
func (c Client) WithToken(token string) Client { return c.With("Authorization", "Bearer "+token) }

// ForModernCall returns a client that sends the headers of a 2026-07-28 call to a tool.
func (c Client) ForModernCall(tool string) Client {
	return c.With("MCP-Protocol-Version", "2026-07-28").With("Mcp-Method", "tools/call").With("Mcp-Name", tool)
}

// Request returns the request that Try would send.
func (c Client) Request(method, path, body string) (*http.Request, error) {
	request, err := http.NewRequestWithContext(c.T.Context(), method, c.URL+path, strings.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header, request.Host = c.header.Clone(), c.header.Get("Host")
	return request, nil
}

// Try makes a request. Its error means that no whole reply came, whatever the status.
func (c Client) Try(method, path, body string) (Reply, error) {
	request, err := c.Request(method, path, body)
	if err != nil {
		return Reply{}, err
	}
	response, err := httpClient.Do(request)
	if err != nil {
		return Reply{}, err
	}
	defer response.Body.Close()
	content, err := io.ReadAll(response.Body)
	if err != nil {
		return Reply{}, err
	}
	return Reply{response.StatusCode, response.Header, string(content)}, nil
}

// Do makes a request, and ends the test if no whole reply comes.
func (c Client) Do(method, path, body string) Reply {
	c.T.Helper()
	reply, err := c.Try(method, path, body)
	if err != nil {
		c.T.Fatalf("%s %s: %v", method, path, err)
	}
	return reply
}

// Want makes a request, and wants a status and a body that holds each of the phrases.
func (c Client) Want(method, path, body string, status int, phrases ...string) Reply {
	c.T.Helper()
	reply := c.Do(method, path, body)
	if reply.Status != status {
		c.T.Fatalf("%s %s: status %d, want %d: %.400s", method, path, reply.Status, status, reply.Body)
	}
	testkit.Says(c.T, reply.Body, phrases...)
	return reply
}

// Succeed makes a request, wants any status of success, and returns the body.
func (c Client) Succeed(method, path, body string) string {
	c.T.Helper()
	reply := c.Do(method, path, body)
	if reply.Status >= http.StatusMultipleChoices {
		c.T.Fatalf("%s %s%s: status %d: %.400s", method, c.URL, path, reply.Status, reply.Body)
	}
	return reply.Body
}

// HoldBoard holds a board open, and returns the reply with which change ends its wait. A second board
// is sent later and held until its time is up, so the first has reached the server before the change.
func (c Client) HoldBoard(change func()) Reply {
	c.T.Helper()
	c = c.With("If-None-Match", c.Want(http.MethodGet, "/api/tablero", "", http.StatusOK).Header.Get("ETag"))
	request := testkit.Must(c.With("Prefer", "wait=25").Request(http.MethodGet, "/api/tablero", ""))
	conn := testkit.Must(net.Dial("tcp", request.URL.Host))
	defer conn.Close()
	// The end of the 25 s would bring a reply too, and must not pass for a wake.
	testkit.NoError(c.T, conn.SetDeadline(time.Now().Add(24*time.Second)))
	testkit.NoError(c.T, request.Write(conn))
	c.With("Prefer", "wait=1").Want(http.MethodGet, "/api/tablero", "", http.StatusNotModified)

	change()
	response, err := http.ReadResponse(bufio.NewReader(conn), request)
	if err != nil {
		c.T.Fatalf("the change did not end the wait: %v", err)
	}
	return Reply{response.StatusCode, response.Header, string(testkit.Must(io.ReadAll(response.Body)))}
}
