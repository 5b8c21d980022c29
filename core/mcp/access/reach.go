package access

// Two settings are safe only while every caller is on the server's own machine: kept
// data with no token, and a token that can be guessed.

import (
	"net/http"
	"slices"
	"strings"

	"github.com/tizon-mcp/tizon/core/mcp/access/credential"
	"github.com/tizon-mcp/tizon/core/mcp/access/oauth"
	"github.com/tizon-mcp/tizon/core/mcp/web"
	"github.com/tizon-mcp/tizon/internal/protocol"
)

// IsStrongToken reports whether a token may guard a server beyond loopback, and sign its keys.
func IsStrongToken(token string) bool { return credential.IsStrong(token) }

var (
	errExposedWithoutToken = web.Errorf(http.StatusForbidden, protocol.NoTokenCode,
		"Este servidor no tiene token, así que solo atiende en su propia computadora, por localhost y sin proxy. "+
			"Para abrirlo a otros, inícialo con un TIZON_TOKEN de %d o más caracteres al azar, como el que da: %s",
		"This server has no token, so it answers only on its own computer, at localhost and with no proxy. "+
			"To open it to others, start it with a TIZON_TOKEN of %d or more random characters, such as one from: %s",
		protocol.MinTokenLength, protocol.TokenRecipe)
	errExposedWeakToken = web.Errorf(http.StatusForbidden, protocol.WeakTokenCode,
		"El TIZON_TOKEN de este servidor es fácil de adivinar, así que no abre nada por la red ni tras un proxy. "+
			"Cámbialo por %d o más caracteres al azar, como los que da: %s",
		"This server's TIZON_TOKEN is easy to guess, so it opens nothing over the network or behind a proxy. "+
			"Change it to %d or more random characters, such as those from: %s",
		protocol.MinTokenLength, protocol.TokenRecipe)
)

// checkReach refuses a request that may come from another machine, unless the server has
// a strong token or nothing to keep. It never looks at the caller's credential, so its
// answer cannot confirm a guess.
func (c *Config) checkReach(r *http.Request) *web.Problem {
	var refusal *web.Problem
	switch {
	case c.Token == "" && c.Kept:
		refusal = errExposedWithoutToken
	case c.Token != "" && !IsStrongToken(c.Token):
		refusal = errExposedWeakToken
	default:
		return nil
	}
	if c.Loopback && isOwnMachine(r.Host) && !isProxied(r) {
		return nil
	}
	return refusal
}

// isProxied reports whether a request has one of the headers that proxies add.
func isProxied(r *http.Request) bool {
	for name := range r.Header {
		if strings.HasPrefix(name, "X-Forwarded-") || slices.Contains([]string{"Forwarded", "Via", "X-Real-Ip"}, name) {
			return true
		}
	}
	return false
}

// isOwnMachine reports whether a Host header names the machine that it was sent from.
func isOwnMachine(host string) bool {
	name := hostname(host)
	return oauth.IsLoopback(name) || strings.HasSuffix(name, ".localhost") || name == "0.0.0.0" || name == "::"
}
