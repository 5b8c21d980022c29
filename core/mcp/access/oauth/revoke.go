package oauth

import (
	"errors"
	"net/http"
	"strings"

	"github.com/tizon-mcp/tizon/core/mcp/access/credential"
	"github.com/tizon-mcp/tizon/core/mcp/web"
)

// Revoke is RFC 7009's endpoint, at which a client signs out. An access token or a
// refresh token ends its whole grant. One that is already invalid gets 200 too.
func (s Server) Revoke(w http.ResponseWriter, r *http.Request, body []byte) error {
	parameters, err := parseParameters(string(body))
	if err != nil {
		return err
	}
	text, kind := parameters.Get("token"), credential.Refresh
	switch {
	case text == "":
		return refuse("invalid_request",
			"Falta token. Los datos van como application/x-www-form-urlencoded.",
			"token is missing. The data is sent as application/x-www-form-urlencoded.")
	case strings.HasPrefix(text, string(credential.Key)):
		return refuse("unsupported_token_type",
			"La llave de un equipo se revoca en %s, o con DELETE /api/llaves/ID.",
			"A device's key is revoked in %s, or with DELETE /api/llaves/ID.", s.Consent.KeysPage)
	case strings.HasPrefix(text, string(credential.Access)):
		kind = credential.Access
	}
	shown, err := s.Signer.Verify(kind, text, s.Issuer.Resource())
	if errors.Is(err, credential.ErrForged) {
		s.Host.SlowGuess()
	}
	if err == nil {
		if err := s.endGrant(r, shown, clientIDOf(r, parameters)); err != nil {
			return err
		}
	}
	return web.WriteJSON(w, http.StatusOK, struct{}{})
}

func (s Server) endGrant(r *http.Request, shown credential.Claims, clientID string) error {
	if isAnotherClients(shown, clientID) {
		return refuse("invalid_grant",
			"Ese token es de otro cliente.",
			"That token is another client's.")
	}
	store, err := s.Host.OpenKeys()
	if err != nil {
		return err
	}
	if err := s.Host.LimitRequests(shown.Key); err != nil {
		return err
	}
	return store.EndGrant(r.Context(), shown.Key)
}
