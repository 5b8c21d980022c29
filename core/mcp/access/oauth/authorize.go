package oauth

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/tizon-mcp/tizon/core/mcp/access/credential"
	"github.com/tizon-mcp/tizon/core/mcp/access/keystore"
	"github.com/tizon-mcp/tizon/core/mcp/caller"
	"github.com/tizon-mcp/tizon/core/teach"
	"github.com/tizon-mcp/tizon/internal/protocol"
)

const codeLifetime = 5 * time.Minute

// An authorization is a request whose client has registered its redirect.
type authorization struct {
	parameters url.Values
	client     client
	redirect   *url.URL
}

// requestParameters are those that the consent form sends back.
var requestParameters = []string{"response_type", "client_id", "redirect_uri", "scope", "state", "code_challenge", "code_challenge_method", "resource"}

// Authorize shows the consent page for a GET, and takes its form in a POST, which
// is checked all over again. No cookie is involved: the owner types a credential
// each time, so no other site can consent for them.
func (s Server) Authorize(w http.ResponseWriter, r *http.Request, body []byte) error {
	encoded := r.URL.RawQuery
	if r.Method == http.MethodPost {
		encoded = string(body)
	}
	a, err := s.readAuthorization(r.Context(), encoded)
	page := s.newPage(w, r, a.parameters)
	if errors.Is(err, errNoDocument) {
		return s.explainNoDocument(page, a)
	}
	if refusal, ok := errors.AsType[*Error](err); ok {
		return page.refuse(refusal, nil)
	}
	if err != nil {
		return err
	}

	switch refusal := s.checkAuthorization(a.parameters); {
	case refusal != nil && isOnLoopback(a.redirect):
		return redirectTo(w, s.refusalURL(page, a, refusal))
	case refusal != nil:
		// Anyone can register any site, so going there unasked would make an open redirector.
		return page.refuse(refusal, s.refusalURL(page, a, refusal))
	case r.Method != http.MethodPost:
		// These choices are the owner's, so the client's link cannot make them beforehand.
		a.parameters.Del("alcance")
		a.parameters.Del("conservar")
		return page.ask(a, http.StatusOK, "")
	case a.parameters.Get("decision") != "permitir":
		return redirectTo(w, s.refusalURL(page, a, refuse("access_denied",
			"Quien administra el servidor no dio su permiso.",
			"Whoever runs the server did not consent.")))
	}
	return s.approve(r.Context(), page, a)
}

// readAuthorization returns the parameters even if it cannot find their client.
func (s Server) readAuthorization(ctx context.Context, encoded string) (authorization, error) {
	parameters, err := parseParameters(encoded)
	if err != nil {
		return authorization{}, err
	}
	c, err := s.findClient(ctx, parameters.Get("client_id"))
	if err != nil {
		return authorization{parameters: parameters}, err
	}
	redirect, ok := c.redirect(parameters.Get("redirect_uri"))
	if !ok {
		return authorization{parameters: parameters}, refuse("invalid_request",
			"redirect_uri no es una de las que el cliente tiene registradas.",
			"redirect_uri is not one of those that the client has registered.")
	}
	return authorization{parameters, c, redirect}, nil
}

// explainNoDocument tells the owner how to go on when a client's metadata cannot be fetched.
// It offers a client id that needs no document. That gives nothing away, since anyone can
// get such an id by registering.
func (s Server) explainNoDocument(page page, a authorization) error {
	again := url.Values{}
	for _, name := range requestParameters {
		again[name] = a.parameters[name]
	}
	host, _ := documentHost(a.parameters.Get("client_id"))
	var registeredID string
	if c, err := (client{Name: host, Redirects: a.parameters["redirect_uri"]}).tidied(); err == nil {
		if registeredID, err = s.registeredID(c); err != nil {
			return err
		}
	}
	return page.noDocument(host, page.ownURL(again), registeredID)
}

func (s Server) checkAuthorization(parameters url.Values) *Error {
	challenge, err := base64.RawURLEncoding.DecodeString(parameters.Get("code_challenge"))
	switch {
	case parameters.Get("response_type") == "":
		return refuse("invalid_request",
			"Falta response_type=code.",
			"response_type=code is missing.")
	case parameters.Get("response_type") != "code":
		return refuse("unsupported_response_type",
			"response_type debe ser code.",
			"response_type must be code.")
	case parameters.Get("code_challenge_method") != "S256" || err != nil || len(challenge) != sha256.Size:
		return refuse("invalid_request",
			"Hace falta PKCE: code_challenge, con code_challenge_method=S256.",
			"PKCE is required: code_challenge, with code_challenge_method=S256.")
	}
	return s.checkResource(parameters)
}

// approve checks the owner's credential, stores a grant, and sends its code to the client.
func (s Server) approve(ctx context.Context, page page, a authorization) error {
	if !credential.IsStrong(s.Signer.Token) {
		return page.ask(a, http.StatusConflict, "")
	}
	owner, err := s.Host.VerifyOwner(strings.TrimSpace(a.parameters.Get("llave")))
	if err != nil {
		return err
	}
	if owner.Role != protocol.Owner {
		return page.ask(a, http.StatusForbidden, page.F(
			"Eso no es el token de %s, ni una llave de dueño vigente.", "That is not %s's token, nor a live owner's key.", s.Consent.Noun))
	}
	store, err := s.Host.OpenKeys()
	if err != nil {
		return err
	}
	grant := keystore.Key{Name: a.client.nameIn(s.Language), Role: s.chosenRole(a), Client: recipient(a.redirect), Signer: s.Signer.Fingerprint()}
	grant, err = store.IssueKey(caller.WithPrincipal(ctx, owner), grant, codeLifetime)
	if refusal, ok := errors.AsType[*teach.Refusal](err); ok {
		return page.ask(a, http.StatusConflict, refusal.Detail.In(page.Language))
	}
	if err != nil {
		return err
	}
	// A code is signed but not encrypted, and OAuth 2.1 forbids one from which the PKCE
	// challenge can be read. So it holds only digests.
	code, err := s.Signer.Sign(credential.Code, credential.Claims{Key: grant.ID, Audience: s.Issuer.Resource(), Details: credential.Details{
		Client:    digest(a.parameters.Get("client_id")),
		Redirect:  digest(cmp.Or(a.parameters.Get("redirect_uri"), a.client.Redirects[0])),
		Challenge: digest(a.parameters.Get("code_challenge")),
		Replace:   !a.keepsEarlier(),
	}})
	if err != nil {
		return err
	}
	return redirectTo(page.w, s.responseURL(a, url.Values{"code": {code}}))
}

// chosenRole is what the owner has chosen on the form, or else what the client asked for.
func (s Server) chosenRole(a authorization) protocol.Role {
	return s.roleOf(cmp.Or(a.parameters.Get("alcance"), a.parameters.Get("scope")))
}

// keepsEarlier reports whether the owner asked that the client's other grants stay.
func (a authorization) keepsEarlier() bool { return a.parameters.Get("conservar") != "" }

func (s Server) refusalURL(page page, a authorization, refusal *Error) *url.URL {
	return s.responseURL(a, url.Values{"error": {refusal.Code}, "error_description": {refusal.Description.In(page.Language)}})
}

// responseURL names the issuer, so that a client of several servers can tell which one answered.
func (s Server) responseURL(a authorization, response url.Values) *url.URL {
	response.Set("iss", string(s.Issuer))
	if state := a.parameters.Get("state"); state != "" {
		response.Set("state", state)
	}
	u := *a.redirect
	u.RawQuery = strings.TrimPrefix(u.RawQuery+"&"+response.Encode(), "&")
	return &u
}

// redirectTo uses 303, since after a 307 the browser would post the owner's credential again, to the client.
func redirectTo(w http.ResponseWriter, to *url.URL) error {
	w.Header().Set("Location", to.String())
	w.WriteHeader(http.StatusSeeOther)
	return nil
}
