package client

import (
	"cmp"
	"errors"
	"net/url"
	"slices"
	"strings"

	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/platform"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// Server says where a server is. The zero Server is the one in the tab. With only
// a Base, such as "/lab/", it is another that the tab runs under that path.
type Server struct {
	Origin string // scheme, host and port, as browsers compare them
	Base   string // what the paths of its routes follow; empty for a bare MCP endpoint
	MCP    string
}

// InTab reports whether the server runs in this tab.
func (s Server) InTab() bool { return s.Origin == "" }

// HasRoutes reports whether the server is taken for one of ours, which has other routes
// beside api/mcp. Anyone else's is a bare MCP endpoint.
func (s Server) HasRoutes() bool { return s.InTab() || s.Base != "" }

// URL returns the address of a route.
func (s Server) URL(path string) string {
	switch {
	case s.InTab():
		return cmp.Or(s.Base, "/") + path
	case path == frames.MCPPath:
		return s.MCP
	}
	return s.Base + path
}

// ParseServer reads the address of a server of ours, or of its /api/mcp. Any other path
// that ends in /mcp is taken as a bare MCP endpoint. It refuses
// schemes other than http and https, and anything that could hold a credential.
func ParseServer(address string) (Server, error) {
	address, _, _ = strings.Cut(strings.TrimSpace(address), "#")
	u, err := url.Parse(address)
	if err != nil {
		return Server{}, errNoAddress()
	}
	if u.User != nil || strings.Contains(address, "?") {
		return Server{}, errors.New(text.T(
			"Quita de la dirección el usuario, la contraseña o lo que sigue a «?». Si hace falta un token, la página lo pedirá.",
			"Remove the user, the password or what follows “?” from the address. If a token is needed, the page will ask."))
	}
	defaultPort, known := map[string]string{"http": ":80", "https": ":443"}[u.Scheme]
	host := strings.TrimSuffix(strings.ToLower(u.Host), defaultPort)
	// A browser rewrites a host that has other characters, and a token must be kept
	// under the origin that it will really be sent to.
	if !known || host == "" || strings.Trim(host, "abcdefghijklmnopqrstuvwxyz0123456789.-_:[]") != "" {
		return Server{}, errNoAddress()
	}
	s := Server{Origin: u.Scheme + "://" + host}
	path := typedPath(address)
	trimmed := strings.TrimRight(path, "/")
	if base, ok := strings.CutSuffix(trimmed, "/"+frames.MCPPath); ok || !strings.HasSuffix(trimmed, "/mcp") {
		s.Base = s.Origin + base + "/"
		s.MCP = s.Base + frames.MCPPath
	} else {
		s.MCP = s.Origin + path
	}
	return s, nil
}

// FindEndpoint looks for someone else's MCP endpoint at an address that [ParseServer] took
// for one of ours: at the address itself, and then at its api/mcp. It lists the tools there,
// outside any log. A server that lists ownTool at api/mcp is ours after all.
func FindEndpoint(p platform.Platform, assumed Server, address, ownTool string) (endpoint Server, found bool) {
	for _, candidate := range slices.Compact([]string{assumed.Origin + typedPath(address), assumed.MCP}) {
		endpoint = Server{Origin: assumed.Origin, MCP: candidate}
		c := New(p, endpoint)
		answer := c.Call("tools/list", nil).Answer
		c.Close()
		if _, ours := c.tools[ownTool]; ours && strings.TrimRight(candidate, "/") == assumed.MCP {
			return Server{}, false // its other routes are out of reach for now
		}
		if c.NeedsToken || answer.Result != nil || answer.Code == frames.MethodNotFound { // it may have no tools
			return endpoint, true
		}
	}
	return Server{}, false
}

// typedPath returns the path of an address that ParseServer accepts, as it was typed.
func typedPath(address string) string {
	address, _, _ = strings.Cut(strings.TrimSpace(address), "#")
	u, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return cmp.Or(u.RawPath, u.EscapedPath())
}

func errNoAddress() error {
	return errors.New(text.T(
		"Escribe una dirección como http://127.0.0.1:3000, con http:// o https://.",
		"Type an address such as http://127.0.0.1:3000, with http:// or https://."))
}
