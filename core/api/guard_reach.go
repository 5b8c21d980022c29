package api

// Two settings are safe only while every caller is on the server's own machine: a kept
// kitchen with no token, and a token that can be guessed.

import (
	"net/http"
	"slices"
	"strings"

	"github.com/tizon-mcp/tizon/core/mcp/access/credential"
	"github.com/tizon-mcp/tizon/core/mcp/access/oauth"
	"github.com/tizon-mcp/tizon/internal/protocol"
)

// IsStrongToken reports whether a token may guard a server beyond loopback, and sign its keys.
func IsStrongToken(token string) bool { return credential.IsStrong(token) }

var (
	errExposedWithoutToken = newProblem(http.StatusForbidden, protocol.NoTokenCode,
		"Esta cocina no tiene token, así que solo atiende en su propia computadora, por localhost y sin proxy. "+
			"Para abrirla a otros, inicia el servidor con un TIZON_TOKEN de %d o más caracteres al azar, como el que da: %s",
		protocol.MinTokenLength, protocol.TokenRecipe)
	errExposedWeakToken = newProblem(http.StatusForbidden, protocol.WeakTokenCode,
		"El TIZON_TOKEN de esta cocina es fácil de adivinar, así que no abre nada por la red ni tras un proxy. "+
			"Cámbialo por %d o más caracteres al azar, como los que da: %s", protocol.MinTokenLength, protocol.TokenRecipe)
)

// checkReach refuses a request that may come from another machine, unless the server has
// a strong token or nothing to keep. It never looks at the caller's credential, so its
// answer cannot confirm a guess.
func (a Access) checkReach(r *http.Request) *protocol.Problem {
	var refusal *protocol.Problem
	switch {
	case a.Token == "" && a.Kept:
		refusal = errExposedWithoutToken
	case a.Token != "" && !IsStrongToken(a.Token):
		refusal = errExposedWeakToken
	default:
		return nil
	}
	if a.Loopback && isOwnMachine(r.Host) && !isProxied(r) {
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
