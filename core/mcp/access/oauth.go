package access

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"

	"github.com/tizon-mcp/tizon/core/mcp/access/oauth"
	"github.com/tizon-mcp/tizon/core/mcp/caller"
	"github.com/tizon-mcp/tizon/core/mcp/web"
)

// issuer returns the server's address if OAuth is on, and otherwise "". The Host
// header is the caller's to choose, so it is used only when both it and the server are on loopback.
func (v *visit) issuer() oauth.Issuer {
	switch {
	case v.Token == "" || v.Keys == nil:
		return ""
	case v.PublicURL != "":
		return oauth.IssuerAt(v.PublicURL)
	case v.Loopback:
		return oauth.IssuerAt("http://" + strings.ToLower(v.r.Host))
	}
	return ""
}

// AllowsOAuth reports whether OAuth may be served at an address: it must be HTTPS, or loopback.
func AllowsOAuth(address string) bool { return oauth.IssuerAt(address) != "" }

func (v *visit) oauth() oauth.Server {
	return oauth.Server{
		Issuer: v.issuer(), Signer: v.signer(), Consent: oauth.WithDefaults(v.Consent), Language: v.router.Language,
		Host: v, Documents: &v.Throttle.documents, Log: v.router.Log,
	}
}

// viaOAuth makes a route's handler of one of the authorization server's endpoints.
func viaOAuth(endpoint func(oauth.Server, http.ResponseWriter, *http.Request, []byte) error) handler {
	return func(v *visit, w http.ResponseWriter, r *http.Request) error {
		if v.issuer() == "" {
			return web.Errorf(http.StatusNotFound, "oauth_apagado",
				"Este servidor no usa OAuth. Para eso necesita TIZON_TOKEN, y saber su dirección: --public-url, con https.",
				"This server does not use OAuth. For that it needs TIZON_TOKEN, and to know its address: --public-url, with https.")
		}
		body, err := web.ReadBody(r)
		if err == nil {
			err = endpoint(v.oauth(), w, r, body)
		}
		if refusal, ok := errors.AsType[*oauth.Error](err); ok {
			return refusal.Write(w, web.Language(r))
		}
		if err == nil || errors.Is(err, errElsewhere) || isForConsent(r.URL.Path) {
			return err
		}
		return oauth.WriteProblem(w, web.Language(r), v.router.Problem(w, r, err))
	}
}

// isForAnyOrigin reports whether pages of any origin may call a path. A client that
// runs in a browser needs these, and they do nothing on a visitor's behalf.
func isForAnyOrigin(path string) bool {
	return strings.HasPrefix(path, "/.well-known/") || slices.Contains([]string{oauth.RegisterPath, oauth.TokenPath, oauth.RevokePath}, path)
}

// isForConsent reports whether a path is the consent page's, which no other origin may
// call, whatever Origins says. OAuth 2.1 forbids CORS there, and a form that another
// page posted would be redirected without the owner having seen where to.
func isForConsent(path string) bool { return strings.TrimSuffix(path, "/") == oauth.AuthorizePath }

// VerifyOwner implements oauth.Host.
func (v *visit) VerifyOwner(secret string) (caller.Principal, error) { return v.verify(secret) }

// FetchesClients implements oauth.Host.
func (v *visit) FetchesClients() bool { return v.FetchDocument != nil }

// FetchClient implements oauth.Host.
func (v *visit) FetchClient(ctx context.Context, url string) ([]byte, http.Header, error) {
	if err := v.limit(&v.Throttle.fetches, fetchRate, ""); err != nil {
		return nil, nil, err
	}
	return v.FetchDocument(ctx, url)
}

// LimitRequests implements oauth.Host.
func (v *visit) LimitRequests(key string) error {
	return v.limit(&v.Throttle.requests, requestRate, key)
}

// LimitRenewals implements oauth.Host.
func (v *visit) LimitRenewals(grant string) error {
	return v.limit(&v.Throttle.renewals, renewalRate, grant)
}
