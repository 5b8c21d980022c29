package app

import (
	"errors"
	"net/url"
	"strings"

	"github.com/tizon-mcp/tizon/ui/internal/text"
	"github.com/tizon-mcp/tizon/ui/internal/wire"
)

// Server says where a kitchen is. The zero Server is the one in the tab.
type Server struct {
	Origin string // scheme, host and port, as browsers compare them
	Base   string // the kitchen's routes hang from it; empty for a bare MCP endpoint
	MCP    string
}

// InTab reports whether the server runs in this tab.
func (s Server) InTab() bool { return s.Origin == "" }

// HasBoard reports whether the server is a kitchen rather than a bare endpoint.
func (s Server) HasBoard() bool { return s.InTab() || s.Base != "" }

// URL returns the address of a route.
func (s Server) URL(path string) string {
	switch {
	case s.InTab():
		return "/" + path
	case path == wire.MCPPath:
		return s.MCP
	}
	return s.Base + path
}

// ParseServer reads the address of a kitchen or of its /api/mcp. Any other path
// that ends in /mcp is taken as an MCP endpoint without a board. It refuses
// schemes other than http and https, and anything that could hold a credential.
func ParseServer(address string) (Server, error) {
	u, err := url.Parse(strings.TrimSpace(address))
	if err != nil || u.Hostname() == "" || u.Scheme != "http" && u.Scheme != "https" {
		return Server{}, errors.New(text.T(
			"Escribe una dirección que empiece con http:// o https://.",
			"Type an address that starts with http:// or https://."))
	}
	if u.User != nil || u.RawQuery != "" {
		return Server{}, errors.New(text.T(
			"Quita de la dirección el usuario, la contraseña o lo que sigue a «?». Si hace falta un token, la página lo pedirá.",
			"Remove the user, the password or what follows “?” from the address. If a token is needed, the page will ask."))
	}
	defaultPort := map[string]string{"http": ":80", "https": ":443"}[u.Scheme]
	s := Server{Origin: u.Scheme + "://" + strings.TrimSuffix(strings.ToLower(u.Host), defaultPort)}
	path := strings.TrimRight(u.EscapedPath(), "/")
	if base, ok := strings.CutSuffix(path, "/"+wire.MCPPath); ok || !strings.HasSuffix(path, "/mcp") {
		s.Base = s.Origin + base + "/"
		s.MCP = s.Base + wire.MCPPath
	} else {
		s.MCP = s.Origin + u.EscapedPath()
	}
	return s, nil
}
