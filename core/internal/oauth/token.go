package oauth

import (
	"cmp"
	"errors"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/tizon-mcp/tizon/core/internal/credential"
	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/internal/wire"
)

const accessLifetime = 15 * time.Minute

var errInvalidGrant = &Error{"invalid_grant", "La credencial no es de este cliente, o ya no vale: fue usada, revocada o es vieja. Pide permiso de nuevo."}

// Token trades a code or a refresh token for an access token and the next
// refresh token. What it is given is then used up.
func (s Server) Token(w http.ResponseWriter, r *http.Request, body []byte) error {
	parameters, err := parseParameters(string(body))
	if err != nil {
		return err
	}
	// Some libraries send even a public client's id as HTTP Basic.
	basicID, _, _ := r.BasicAuth()
	basicID, _ = url.QueryUnescape(basicID)
	shown, err := s.verifyGrant(parameters, cmp.Or(parameters.Get("client_id"), basicID))
	if err != nil {
		return err
	}

	k, err := s.Host.OpenKitchen()
	if err != nil {
		return err
	}
	if err := s.Host.LimitRenewals(shown.Key); err != nil {
		return err
	}
	grant, err := k.RenewGrant(r.Context(), kitchen.Renewal{ID: shown.Key, Turn: shown.Turn, Holder: shown.Client})
	if refusal, ok := errors.AsType[*kitchen.Refusal](err); ok && refusal.Code == kitchen.CodeDeadKey {
		return errInvalidGrant
	}
	if err != nil {
		return err
	}
	role := grant.Role.Word()
	if shown.Turn > 0 && parameters.Get("scope") != "" && roleOf(parameters.Get("scope")) == wire.Reader {
		role = wire.Reader // a refresh may ask for less than was granted, and never gets more
	}
	return s.writeTokens(w, grant, role, shown.Client)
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
	if text == "" || clientID == "" || kind == credential.Code && verifier == "" {
		return credential.Claims{}, invalidRequest("Hacen falta client_id, y code con code_verifier, o refresh_token.")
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
	case err != nil, shown.Client != digest(clientID):
		return credential.Claims{}, errInvalidGrant
	case kind == credential.Refresh:
	case len(verifier) < 43 || len(verifier) > 128 || digest(challenge) != shown.Challenge:
		return credential.Claims{}, &Error{"invalid_grant", "code_verifier debe tener de 43 a 128 caracteres, y corresponder a code_challenge."}
	case redirect != "" && digest(redirect) != shown.Redirect:
		return credential.Claims{}, &Error{"invalid_grant", "redirect_uri debe ser la misma con que se obtuvo code."}
	}
	return shown, nil
}

func (s Server) writeTokens(w http.ResponseWriter, grant kitchen.Key, role wire.Role, client string) error {
	accessToken, accessErr := s.Signer.Sign(credential.Access, credential.Claims{
		Key: grant.ID, Audience: s.Issuer.Resource(), Expires: s.Signer.Now().Add(accessLifetime), Details: credential.Details{Role: role},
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
