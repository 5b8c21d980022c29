// Package frames builds and reads the requests and JSON-RPC frames that the page
// exchanges with a server. It also holds their log, and the formats in which they
// leave the page: links, exported logs and curl commands. It does no I/O.
package frames

import (
	"slices"

	"github.com/tizon-mcp/tizon/internal/protocol"
)

// Header is one HTTP header.
type Header struct{ Name, Value string }

// Headers keeps headers in the order in which they are shown.
type Headers []Header

// Get returns the value of the first header of that name, in any letter case.
func (hs Headers) Get(name string) string {
	for _, h := range hs {
		if h.is(name) {
			return h.Value
		}
	}
	return ""
}

// With returns a copy in which name has that value.
func (hs Headers) With(name, value string) Headers {
	hs = slices.Clone(hs)
	for i, h := range hs {
		if h.is(name) {
			hs[i].Value = value
			return hs
		}
	}
	return append(hs, Header{name, value})
}

// Request is an HTTP request to a server.
type Request struct {
	Method  string
	Path    string // relative to the server, such as "api/mcp"
	Headers Headers
	Body    string
}

// JSONRequest is a request whose body is value, as JSON.
func JSONRequest(method, path string, value any) Request {
	return Request{Method: method, Path: path, Body: protocol.JSON(value), Headers: Headers{{"Content-Type", "application/json"}}}
}

// Reads reports whether the method is one that changes nothing and has no body.
func (r Request) Reads() bool { return r.Method == methodGet }

// Replaces reports whether the method is the one that puts its body in place of what was there.
func (r Request) Replaces() bool { return r.Method == methodPut }

// The page does not import net/http, which is large.
const methodGet, methodPut = "GET", "PUT"

// MayWrite reports whether the request could change what the server holds.
func (r Request) MayWrite() bool {
	if r.Path == MCPPath {
		return ReadMessage(r.Body).Method == "tools/call"
	}
	return !r.Reads()
}

// Response is an HTTP response. Body is all that has arrived of it.
type Response struct {
	Status  int
	Headers Headers
	Body    string
}
