package oauth

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/tizon-mcp/tizon/core/mcp/access/credential"
	"github.com/tizon-mcp/tizon/core/mcp/access/keystore"
	"github.com/tizon-mcp/tizon/core/mcp/web"
	"github.com/tizon-mcp/tizon/core/teach"
	"github.com/tizon-mcp/tizon/internal/lang"
	"github.com/tizon-mcp/tizon/internal/protocol"
)

const accessLifetime = 15 * time.Minute

var errInvalidGrant = refuse("invalid_grant",
	"La credencial no es de este cliente, o ya no vale: fue usada, revocada o es vieja. Pide permiso de nuevo.",
	"The credential is not this client's, or is no longer good: it was used, was revoked or is too old. Ask for consent again.")

// SuspendedDescription tells a client, in the ASCII that OAuth allows, why its grant does not work just now.
func (s Server) SuspendedDescription() lang.Text {
	return lang.F(
		"Los datos vienen de un respaldo, y este permiso queda suspendido hasta que quien los administra lo admita en %s. Conserva tus tokens.",
		"The data came from a backup, and this grant is suspended until the owner admits it in %s. Keep your tokens.", s.Consent.KeysPage)
}

// Token trades a code or a refresh token for an access token and the next refresh
// token. Trading a code also ends the client's earlier grants, unless the owner kept them.
func (s Server) Token(w http.ResponseWriter, r *http.Request, body []byte) error {
	parameters, err := parseParameters(string(body))
	if err != nil {
		return err
	}
	shown, err := s.verifyGrant(parameters, clientIDOf(r, parameters))
	if err != nil {
		return err
	}
	grant, err := s.renew(r.Context(), shown)
	if err != nil {
		return err
	}
	role, scope := grant.Role, parameters.Get("scope")
	if shown.Number > 0 && slices.Contains(strings.Fields(scope), s.Consent.Read.Name) && s.roleOf(scope) == protocol.Reader {
		role = protocol.Reader // a refresh may ask for less than was granted, and never gets more
	}
	return s.writeTokens(w, grant, role, shown.Client)
}

// clientIDOf also reads HTTP Basic, in which some libraries send even a public client's id.
func clientIDOf(r *http.Request, parameters url.Values) string {
	basicID, _, _ := r.BasicAuth()
	basicID, _ = url.QueryUnescape(basicID)
	return cmp.Or(parameters.Get("client_id"), basicID)
}

// isAnotherClients reports whether a credential was issued to another client than the
// caller says it is. A caller may give no id, since OAuth 2.1 requires one only with a code.
func isAnotherClients(shown credential.Claims, clientID string) bool {
	return clientID != "" && shown.Client != "" && shown.Client != digest(clientID)
}

// renew uses up a verified code or refresh token in the store.
func (s Server) renew(ctx context.Context, shown credential.Claims) (keystore.Key, error) {
	store, err := s.Host.OpenKeys()
	if err != nil {
		return keystore.Key{}, err
	}
	if err := s.Host.LimitRenewals(shown.Key); err != nil {
		return keystore.Key{}, err
	}
	grant, err := store.RenewGrant(ctx, keystore.Renewal{ID: shown.Key, Number: shown.Number, Holder: shown.Client, Replace: shown.Replace})
	if !grant.Reused.IsZero() {
		s.Log.Warn("revoked a grant, since a code or refresh token of it was used again; someone else may have a copy",
			"grant", grant.ID, "name", grant.Name, "client", grant.Client, "server", s.Signer.Server)
	}
	switch teach.CodeOf(err) {
	case keystore.CodeSuspended: // told invalid_grant, a client would throw away a token that is going to work again
		return keystore.Key{}, &Error{temporarilyUnavailable, s.SuspendedDescription()}
	case keystore.CodeDead:
		return keystore.Key{}, errInvalidGrant
	}
	return grant, err
}

// verifyGrant checks all that needs no store. So a request that fails here, as
// with a stolen code and no verifier, uses up nothing.
func (s Server) verifyGrant(parameters url.Values, clientID string) (credential.Claims, error) {
	kind, text := credential.Code, parameters.Get("code")
	switch parameters.Get("grant_type") {
	case "authorization_code":
	case "refresh_token":
		kind, text = credential.Refresh, parameters.Get("refresh_token")
	case "":
		return credential.Claims{}, refuse("invalid_request",
			"Falta grant_type. Los datos van como application/x-www-form-urlencoded.",
			"grant_type is missing. The data is sent as application/x-www-form-urlencoded.")
	default:
		return credential.Claims{}, refuse("unsupported_grant_type",
			"grant_type debe ser authorization_code o refresh_token.", "grant_type must be authorization_code or refresh_token.")
	}
	verifier, redirect := parameters.Get("code_verifier"), parameters.Get("redirect_uri")
	if text == "" || kind == credential.Code && (clientID == "" || verifier == "") {
		return credential.Claims{}, refuse("invalid_request",
			"Hace falta code, con client_id y code_verifier, o bien refresh_token.",
			"Send code, with client_id and code_verifier, or else refresh_token.")
	}
	if refusal := s.checkResource(parameters); refusal != nil {
		return credential.Claims{}, refusal
	}
	shown, err := s.Signer.Verify(kind, text, s.Issuer.Resource())
	if errors.Is(err, credential.ErrForged) {
		s.Host.SlowGuess()
	}
	challenge := digest(verifier)
	switch {
	case err != nil, isAnotherClients(shown, clientID):
		return credential.Claims{}, errInvalidGrant
	case kind == credential.Refresh:
	case len(verifier) < 43 || len(verifier) > 128 || digest(challenge) != shown.Challenge:
		return credential.Claims{}, refuse("invalid_grant",
			"code_verifier debe tener de 43 a 128 caracteres, y corresponder a code_challenge.",
			"code_verifier must have 43 to 128 characters, and match code_challenge.")
	case redirect != "" && digest(redirect) != shown.Redirect:
		return credential.Claims{}, refuse("invalid_grant",
			"redirect_uri debe ser la misma con que se obtuvo code.",
			"redirect_uri must be the one with which code was obtained.")
	}
	return shown, nil
}

func (s Server) writeTokens(w http.ResponseWriter, grant keystore.Key, role protocol.Role, client string) error {
	accessToken, accessErr := s.Signer.Sign(credential.Access, credential.Claims{
		Key: grant.ID, Audience: s.Issuer.Resource(), Expires: s.Signer.Now().Add(accessLifetime), Details: credential.Details{Role: role, Client: client},
	})
	refreshToken, refreshErr := s.Signer.Sign(credential.Refresh, credential.Claims{
		Key: grant.ID, Audience: s.Issuer.Resource(), Details: credential.Details{Number: grant.Next, Client: client},
	})
	if err := cmp.Or(accessErr, refreshErr); err != nil {
		return err
	}
	return web.WriteJSON(w, http.StatusOK, map[string]any{
		"access_token": accessToken, "token_type": "Bearer", "expires_in": int(accessLifetime.Seconds()),
		"refresh_token": refreshToken, "scope": s.scopeOf(role),
	})
}
