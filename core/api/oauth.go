package api

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"

	"github.com/tizon-mcp/tizon/core/mcp/access/oauth"
	"github.com/tizon-mcp/tizon/core/mcp/caller"
)

// issuer returns the kitchen's address if OAuth is on, and otherwise "". A
// request's Host is believed only when it is loopback, as the server is.
func (d *door) issuer() oauth.Issuer {
	switch {
	case d.Token == "" || d.Kitchen == nil:
		return ""
	case d.PublicURL != "":
		return oauth.IssuerAt(d.PublicURL)
	case d.Loopback:
		return oauth.IssuerAt("http://" + strings.ToLower(d.r.Host))
	}
	return ""
}

// AllowsOAuth reports whether OAuth may be served at an address: it must be HTTPS, or loopback.
func AllowsOAuth(address string) bool { return oauth.IssuerAt(address) != "" }

// viaOAuth makes a route's handler of one of the authorization server's endpoints.
func viaOAuth(endpoint func(oauth.Server, http.ResponseWriter, *http.Request, []byte) error) func(*door, http.ResponseWriter, request) error {
	return func(d *door, w http.ResponseWriter, r request) error {
		if d.issuer() == "" {
			return newProblem(http.StatusNotFound, "oauth_apagado",
				"Este servidor no usa OAuth. Para eso necesita TIZON_TOKEN, y saber su dirección: --public-url, con https.")
		}
		body, err := r.readBody()
		if err != nil {
			return err
		}
		err = endpoint(oauth.Server{Issuer: d.issuer(), Signer: d.signer(), Host: d, Documents: &d.Throttle.documents, Log: d.Log}, w, r.Request, body)
		if refusal, ok := errors.AsType[*oauth.Error](err); ok {
			refusal.Write(w)
			return nil
		}
		return err
	}
}

// isForAnyOrigin reports whether pages of any origin may call a path. A client that
// runs in a browser needs these, and they do nothing on a visitor's behalf.
func isForAnyOrigin(path string) bool {
	return root(path) == root(oauth.ServerMetadataPath) || slices.Contains([]string{oauth.RegisterPath, oauth.TokenPath, oauth.RevokePath}, path)
}

// isForConsent reports whether a path is the consent page's, which no other origin may
// call, whatever Origins says. OAuth 2.1 forbids CORS there, and a form that another
// page posted would be redirected without the owner having seen where to.
func isForConsent(path string) bool { return strings.TrimSuffix(path, "/") == oauth.AuthorizePath }

// VerifyOwner implements oauth.Host.
func (d *door) VerifyOwner(secret string) (caller.Principal, error) { return d.verify(secret) }

// FetchesClients implements oauth.Host.
func (d *door) FetchesClients() bool { return d.FetchDocument != nil }

// FetchClient implements oauth.Host.
func (d *door) FetchClient(ctx context.Context, url string) ([]byte, http.Header, error) {
	if err := d.limit(&d.Throttle.fetches, fetchRate, ""); err != nil {
		return nil, nil, err
	}
	return d.FetchDocument(ctx, url)
}

// LimitRequests implements oauth.Host.
func (d *door) LimitRequests(key string) error {
	return d.limit(&d.Throttle.requests, requestRate, key)
}

// LimitRenewals implements oauth.Host.
func (d *door) LimitRenewals(grant string) error {
	return d.limit(&d.Throttle.renewals, renewalRate, grant)
}
