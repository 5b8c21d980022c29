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

	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/mcp/access/credential"
	"github.com/tizon-mcp/tizon/core/teach"
	"github.com/tizon-mcp/tizon/internal/protocol"
)

const accessLifetime = 15 * time.Minute

var (
	errInvalidGrant = &Error{"invalid_grant", "La credencial no es de este cliente, o ya no vale: fue usada, revocada o es vieja. Pide permiso de nuevo."}

	// A client that got invalid_grant would throw away a token that is going to work again.
	errSuspendedGrant = &Error{temporarilyUnavailable, SuspendedDescription}
)

// SuspendedDescription tells a client, in the ASCII that OAuth allows, why its grant does not work just now.
const SuspendedDescription = "La cocina viene de un respaldo, y este permiso queda suspendido hasta que quien la administra lo admita en Ajustes. Conserva tus tokens."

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
	role, scope := grant.Role.Word(), parameters.Get("scope")
	if shown.Turn > 0 && slices.Contains(strings.Fields(scope), readScope) && roleOf(scope) == protocol.Reader {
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

// isAnotherClients is false for a caller that gives no id, which OAuth 2.1 requires only with a code.
func isAnotherClients(shown credential.Claims, clientID string) bool {
	return clientID != "" && shown.Client != "" && shown.Client != digest(clientID)
}

// renew uses up a verified code or refresh token in the journal.
func (s Server) renew(ctx context.Context, shown credential.Claims) (kitchen.Key, error) {
	k, err := s.Host.OpenKitchen()
	if err != nil {
		return kitchen.Key{}, err
	}
	if err := s.Host.LimitRenewals(shown.Key); err != nil {
		return kitchen.Key{}, err
	}
	grant, err := k.RenewGrant(ctx, kitchen.Renewal{ID: shown.Key, Turn: shown.Turn, Holder: shown.Client, Replace: shown.Replace})
	if errors.Is(err, kitchen.ErrReused) {
		s.Log.Warn("revoked a grant, since a code or refresh token of it was used again; someone else may have a copy",
			"grant", grant.ID, "name", grant.Name, "client", grant.Client, "kitchen", s.Signer.Kitchen)
	}
	if refusal, ok := errors.AsType[*teach.Refusal](err); ok && refusal.Code == kitchen.CodeSuspendedKey {
		return kitchen.Key{}, errSuspendedGrant
	} else if ok && refusal.Code == kitchen.CodeDeadKey {
		return kitchen.Key{}, errInvalidGrant
	}
	return grant, err
}

// verifyGrant checks all that needs no journal. So a request that fails here, as
// with a stolen code and no verifier, uses up nothing.
func (s Server) verifyGrant(parameters url.Values, clientID string) (credential.Claims, error) {
	kind, text := credential.Code, parameters.Get("code")
	switch parameters.Get("grant_type") {
	case "authorization_code":
	case "refresh_token":
		kind, text = credential.Refresh, parameters.Get("refresh_token")
	case "":
		return credential.Claims{}, invalidRequest("Falta grant_type. Los datos van como application/x-www-form-urlencoded.")
	default:
		return credential.Claims{}, &Error{"unsupported_grant_type", "grant_type debe ser " + strings.Join(grantTypes, " o ") + "."}
	}
	verifier, redirect := parameters.Get("code_verifier"), parameters.Get("redirect_uri")
	if text == "" || kind == credential.Code && (clientID == "" || verifier == "") {
		return credential.Claims{}, invalidRequest("Hace falta code, con client_id y code_verifier, o bien refresh_token.")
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
		return credential.Claims{}, &Error{"invalid_grant", "code_verifier debe tener de 43 a 128 caracteres, y corresponder a code_challenge."}
	case redirect != "" && digest(redirect) != shown.Redirect:
		return credential.Claims{}, &Error{"invalid_grant", "redirect_uri debe ser la misma con que se obtuvo code."}
	}
	return shown, nil
}

func (s Server) writeTokens(w http.ResponseWriter, grant kitchen.Key, role protocol.Role, client string) error {
	accessToken, accessErr := s.Signer.Sign(credential.Access, credential.Claims{
		Key: grant.ID, Audience: s.Issuer.Resource(), Expires: s.Signer.Now().Add(accessLifetime), Details: credential.Details{Role: role, Client: client},
	})
	refreshToken, refreshErr := s.Signer.Sign(credential.Refresh, credential.Claims{
		Key: grant.ID, Audience: s.Issuer.Resource(), Details: credential.Details{Turn: grant.Turn, Client: client},
	})
	if err := cmp.Or(accessErr, refreshErr); err != nil {
		return err
	}
	return writeJSON(w, http.StatusOK, map[string]any{
		"access_token": accessToken, "token_type": "Bearer", "expires_in": int(accessLifetime.Seconds()),
		"refresh_token": refreshToken, "scope": scopeOf(role),
	})
}
