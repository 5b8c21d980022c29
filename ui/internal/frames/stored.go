package frames

import (
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// The versions of both replay links and exported logs. Each is written in the lowest
// that can hold it, so that pages which know only the first can open most of them.
const (
	firstVersion  = 1
	latestVersion = 2 // adds PATCH, DELETE, escapes in a path, and postMessage
)

// version returns the lowest version of the formats that can hold r.
func (r Request) version() int {
	if slices.Contains([]string{"GET", "POST", "PUT"}, r.Method) && onlyAlphanumericOr(r.Path, "/_-?=&") {
		return firstVersion
	}
	return latestVersion
}

// isRoute reports whether a path stays under api/. A browser would resolve a
// segment of dots, escaped or not, so only the query may hold one.
func isRoute(path string) bool {
	route, _, _ := strings.Cut(strings.ToLower(path), "?")
	return strings.HasPrefix(path, "api/") && len(path) <= 1000 && onlyAlphanumericOr(path, "/_-?=&%+.~") &&
		!strings.Contains(route, ".") && !strings.Contains(route, "%2e")
}

// storedMessage is a request or a response in a link or an exported log.
type storedMessage struct {
	Method  string   `json:"method,omitempty"`
	Path    string   `json:"path,omitempty"`
	Status  int      `json:"status,omitempty"`
	Headers []string `json:"headers,omitempty"`
	Body    string   `json:"body,omitempty"`
	Bytes   []byte   `json:"body_base64,omitempty"` // in place of a body that is not UTF-8
}

func store(headers Headers, body string) storedMessage {
	m := storedMessage{Body: body}
	if !utf8.ValidString(body) {
		m = storedMessage{Bytes: []byte(body)}
	}
	for _, h := range headers.public() {
		if h.valid() {
			m.Headers = append(m.Headers, h.line())
		}
	}
	return m
}

func storeRequest(r Request) storedMessage {
	m := store(r.Headers, r.Body)
	m.Method, m.Path = r.Method, r.Path
	return m
}

func (m storedMessage) response() (Response, error) {
	const maxHeaders = 100
	r := Response{Status: m.Status, Body: m.Body + string(m.Bytes)}
	if len(m.Headers) > maxHeaders {
		return Response{}, errors.New(text.F("tiene más de %d cabeceras", "it has more than %d headers", maxHeaders))
	}
	for _, line := range m.Headers {
		h, ok := parseHeader(line)
		if !ok {
			return Response{}, errors.New(text.F("%q no es una cabecera", "%q is not a header", protocol.Clip(line, 60)))
		}
		r.Headers = append(r.Headers, h)
	}
	r.Headers = r.Headers.public()
	return r, nil
}

// request refuses whatever could reach beyond a server's own /api routes.
func (m storedMessage) request() (Request, error) {
	if !slices.Contains([]string{"GET", "POST", "PUT", "PATCH", "DELETE"}, m.Method) {
		return Request{}, errors.New(text.F("el método %q no es GET, POST, PUT, PATCH ni DELETE", "the method %q is not GET, POST, PUT, PATCH or DELETE", protocol.Clip(m.Method, 20)))
	}
	if !isRoute(m.Path) {
		return Request{}, errors.New(text.F("%q no es una ruta del servidor", "%q is not one of a server's routes", protocol.Clip(m.Path, 60)))
	}
	parts, err := m.response()
	if err != nil {
		return Request{}, err
	}
	return Request{Method: m.Method, Path: m.Path, Headers: parts.Headers, Body: parts.Body}, nil
}

func errNewerFormat(version string) error {
	return errors.New(text.F(
		"usa la versión %s del formato y esta página lee hasta la %d; actualiza la página",
		"it uses version %s of the format and this page reads up to %d; update the page", version, latestVersion))
}
