package app

import (
	"errors"
	"strings"
	"unicode"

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
// It does without net/url, which would add to every visitor's download.
func ParseServer(address string) (Server, error) {
	address, _, _ = strings.Cut(strings.TrimSpace(address), "#")
	scheme, rest, _ := strings.Cut(address, "://")
	host, path, _ := strings.Cut(rest, "/")
	if strings.Contains(host, "@") || strings.Contains(rest, "?") {
		return Server{}, errors.New(text.T(
			"Quita de la dirección el usuario, la contraseña o lo que sigue a «?». Si hace falta un token, la página lo pedirá.",
			"Remove the user, the password or what follows “?” from the address. If a token is needed, the page will ask."))
	}
	scheme, host = strings.ToLower(scheme), strings.ToLower(host)
	defaultPort, known := map[string]string{"http": ":80", "https": ":443"}[scheme]
	host = strings.TrimSuffix(host, defaultPort)
	// With these characters alone, a browser finds the same host in the address.
	plainHost := host != "" && strings.Trim(host, "abcdefghijklmnopqrstuvwxyz0123456789.-_:[]") == ""
	if !known || !plainHost || strings.ContainsFunc(path, unicode.IsControl) {
		return Server{}, errors.New(text.T(
			"Escribe una dirección como http://127.0.0.1:3000, con http:// o https://.",
			"Type an address such as http://127.0.0.1:3000, with http:// or https://."))
	}
	s := Server{Origin: scheme + "://" + host}
	trimmed := strings.TrimRight("/"+path, "/")
	if base, ok := strings.CutSuffix(trimmed, "/"+wire.MCPPath); ok || !strings.HasSuffix(trimmed, "/mcp") {
		s.Base = s.Origin + base + "/"
		s.MCP = s.Base + wire.MCPPath
	} else {
		s.MCP = s.Origin + "/" + path
	}
	return s, nil
}
