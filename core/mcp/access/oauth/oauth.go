// Package oauth is an OAuth 2.1 authorization server, as MCP 2026-07-28
// describes it. Every client is public, and proves itself by PKCE.
//
// It stores nothing about clients. A client's id is either a JWT that holds its name and
// redirects, or the URL of a document that does. When the owner consents, the grant is
// stored as one more key in the server's keystore.Store.
package oauth

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/tizon-mcp/tizon/core/mcp/access/credential"
	"github.com/tizon-mcp/tizon/core/mcp/access/keystore"
	"github.com/tizon-mcp/tizon/core/mcp/caller"
	"github.com/tizon-mcp/tizon/core/mcp/web"
	"github.com/tizon-mcp/tizon/internal/lang"
	"github.com/tizon-mcp/tizon/internal/protocol"
)

// The paths, under the issuer. If the issuer has a path of its own, such as /a, clients ask
// for /.well-known/NAME/a (RFC 8414, RFC 9728), which its host must turn into /a/.well-known/NAME.
const (
	ResourcePath         = "/api/mcp"
	ResourceMetadataPath = "/.well-known/oauth-protected-resource"
	ServerMetadataPath   = "/.well-known/oauth-authorization-server"
	RegisterPath         = "/oauth/registro"
	AuthorizePath        = "/oauth/autorizar"
	TokenPath            = "/oauth/token"
	RevokePath           = "/oauth/revocar"
)

// WithDefaults fills in what a server has left out of its consent page.
func WithDefaults(c keystore.Consent) keystore.Consent {
	c.Product = cmp.Or(c.Product, "MCP")
	c.Question = cmp.Or(c.Question, lang.T("¿Dejar que un asistente use tu servidor?", "Let an assistant use your server?"))
	c.Label = cmp.Or(c.Label, lang.T("Servidor", "Server"))
	c.Noun = cmp.Or(c.Noun, lang.T("este servidor", "this server"))
	c.KeysPage = cmp.Or(c.KeysPage, lang.T("la lista de llaves", "the list of keys"))
	c.Read.Name = cmp.Or(c.Read.Name, "read")
	c.Read.Help = cmp.Or(c.Read.Help, lang.T("Las herramientas que no cambian nada.", "The tools that change nothing."))
	c.Write.Name = cmp.Or(c.Write.Name, "write")
	c.Write.Help = cmp.Or(c.Write.Help, lang.T("También las que hacen cambios.", "Also those that make changes."))
	return c
}

// A Server answers one request.
type Server struct {
	Issuer    Issuer
	Signer    credential.Signer
	Consent   keystore.Consent // see WithDefaults
	Language  lang.Language    // the server's own, in which the grant of an unnamed client is named
	Host      Host
	Documents *DocumentCache // the same for every request
	Log       *slog.Logger
}

// A Host is what a Server needs of the guard in front of it.
type Host interface {
	// OpenKeys is called only for a caller that has shown a valid signature or token.
	OpenKeys() (keystore.Store, error)

	// VerifyOwner returns whom a typed credential proves, or protocol.Anyone.
	VerifyOwner(secret string) (caller.Principal, error)

	// FetchClient returns the document at a public HTTPS URL, and its headers. It is called only if FetchesClients.
	FetchClient(ctx context.Context, url string) ([]byte, http.Header, error)
	FetchesClients() bool

	// SlowGuess logs that the caller showed a credential which is not ours, and may delay the reply.
	SlowGuess()

	// LimitRequests refuses a grant that asks too often, and LimitRenewals one that renews too often.
	LimitRequests(grant string) error
	LimitRenewals(grant string) error
}

// An Issuer is a server's address, with no slash at the end.
type Issuer string

// IssuerAt returns the issuer at an address, or "" if OAuth may not be served there.
func IssuerAt(address string) Issuer {
	if u, err := url.Parse(address); err != nil || !isSecure(u) {
		return ""
	}
	return Issuer(address)
}

// Resource returns the MCP endpoint, which is the audience of every token.
func (i Issuer) Resource() string { return string(i) + ResourcePath }

// resourceAsCalled adds to Resource the final slash and the query of a request's URL.
// RFC 9728 has a client discard metadata that does not name exactly the URL that it called.
func (i Issuer) resourceAsCalled(called *url.URL) string {
	resource := i.Resource()
	if strings.HasSuffix(called.Path, "/") {
		resource += "/"
	}
	if _, isPlain := parseURL(resource + "?" + called.RawQuery); isPlain && called.RawQuery != "" {
		resource += "?" + called.RawQuery
	}
	return resource
}

// Challenge returns the parameters of WWW-Authenticate for a refused call to the MCP
// endpoint: where this server's metadata is, and which scopes give the role.
func (s Server) Challenge(called *url.URL, role protocol.Role) string {
	u, _ := url.Parse(s.Issuer.resourceAsCalled(called)) // its parts have been parsed
	u.Path = ResourceMetadataPath + u.Path
	return fmt.Sprintf("resource_metadata=%q, scope=%q", u, s.scopeOf(role))
}

// isResource takes the MCP endpoint, or the server's own address, which has no other
// resource under it. It forgives what clients vary: a query, a slash at the end, the case
// of the scheme and the host, and a default port.
func (i Issuer) isResource(given string) bool {
	u, err := url.Parse(given)
	if err != nil || u.User != nil || strings.Contains(given, "#") {
		return false
	}
	host := strings.TrimSuffix(strings.ToLower(u.Host), map[string]string{"https": ":443", "http": ":80"}[u.Scheme])
	address := u.Scheme + "://" + host + strings.TrimSuffix(u.EscapedPath(), "/")
	return address == i.Resource() || address == string(i)
}

// ResourceMetadata answers with RFC 9728's document for the MCP endpoint.
func (s Server) ResourceMetadata(w http.ResponseWriter, r *http.Request, _ []byte) error {
	return s.describeResource(w, s.Issuer.resourceAsCalled(r.URL))
}

// RootResourceMetadata answers with that document for the server's own address, where a
// client looks if it has found no other.
func (s Server) RootResourceMetadata(w http.ResponseWriter, _ *http.Request, _ []byte) error {
	return s.describeResource(w, string(s.Issuer))
}

func (s Server) describeResource(w http.ResponseWriter, resource string) error {
	return web.WriteJSON(w, http.StatusOK, map[string]any{
		"resource":                 resource,
		"resource_name":            s.Consent.Product,
		"authorization_servers":    []Issuer{s.Issuer},
		"scopes_supported":         []string{s.Consent.Read.Name, s.Consent.Write.Name},
		"bearer_methods_supported": []string{"header"},
	})
}

// ServerMetadata answers with RFC 8414's document.
func (s Server) ServerMetadata(w http.ResponseWriter, _ *http.Request, _ []byte) error {
	return web.WriteJSON(w, http.StatusOK, map[string]any{
		"issuer":                                         s.Issuer,
		"authorization_endpoint":                         s.Issuer + AuthorizePath,
		"token_endpoint":                                 s.Issuer + TokenPath,
		"registration_endpoint":                          s.Issuer + RegisterPath,
		"revocation_endpoint":                            s.Issuer + RevokePath,
		"scopes_supported":                               []string{s.Consent.Read.Name, s.Consent.Write.Name},
		"response_types_supported":                       []string{"code"},
		"response_modes_supported":                       []string{"query"},
		"grant_types_supported":                          grantTypes,
		"token_endpoint_auth_methods_supported":          []string{publicClient},
		"revocation_endpoint_auth_methods_supported":     []string{publicClient},
		"code_challenge_methods_supported":               []string{"S256"},
		"authorization_response_iss_parameter_supported": true,
		"client_id_metadata_document_supported":          s.Host.FetchesClients(),
	})
}

// roleOf ignores scopes that are not ours, such as offline_access, which many clients add.
func (s Server) roleOf(scope string) protocol.Role {
	if slices.Contains(strings.Fields(scope), s.Consent.Write.Name) {
		return protocol.Service
	}
	return protocol.Reader
}

func (s Server) scopeOf(role protocol.Role) string {
	if role.Includes(protocol.Service) {
		return s.Consent.Read.Name + " " + s.Consent.Write.Name
	}
	return s.Consent.Read.Name
}

// digest is SHA-256 in base64url, which is also PKCE's S256.
func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return base64.RawURLEncoding.EncodeToString(sum[:])
}

// An Error is a refusal in OAuth's form. RFC 6749 allows only ASCII in its
// description, so that never repeats what the caller sent.
type Error struct {
	Code        string
	Description lang.Text
}

// temporarilyUnavailable is the code of an Error that is no reason to throw a token away.
const temporarilyUnavailable = "temporarily_unavailable"

func refuse(code, es, en string, args ...any) *Error { return &Error{code, lang.F(es, en, args...)} }

func (e *Error) Error() string { return e.Description.EN }

// Write answers with the error.
func (e *Error) Write(w http.ResponseWriter, l lang.Language) error {
	status := http.StatusBadRequest
	if e.Code == temporarilyUnavailable {
		status = http.StatusServiceUnavailable
	}
	return web.WriteJSON(w, status, map[string]string{"error": e.Code, "error_description": e.Description.In(l)})
}

// WriteProblem answers in OAuth's form with a failure that is not OAuth's own, such as a
// rate limit or a store that is down. A client that cannot read the error may take its
// grant for dead, and send its user back to the consent page.
func WriteProblem(w http.ResponseWriter, l lang.Language, p *web.Problem) error {
	status, refusal := p.Status, refuse(temporarilyUnavailable,
		"El servidor no puede atender esto ahora. Conserva tus tokens, y repite en un momento.",
		"The server cannot take this just now. Keep your tokens, and try again shortly.")
	switch status {
	case http.StatusBadRequest, http.StatusRequestEntityTooLarge:
		refusal = refuse("invalid_request",
			"El cuerpo debe llegar completo, y no pasar de %d bytes.",
			"The body must arrive whole, and have at most %d bytes.", protocol.MaxAccessBytes)
	case http.StatusTooManyRequests:
	default:
		status = http.StatusServiceUnavailable
	}
	return web.WriteJSON(w, status, map[string]string{"error": refusal.Code, "error_description": refusal.Description.In(l), "code": string(p.Code)})
}

// singleParameters may come only once. They are all that an endpoint reads, except resource,
// which RFC 8707 lets repeat.
var singleParameters = strings.Fields(`response_type client_id redirect_uri scope state code_challenge code_challenge_method
	llave decision alcance conservar grant_type code code_verifier refresh_token token`)

// parseParameters reads a query or a form. It refuses one of our parameters that
// comes twice, which a proxy and this server might read differently. One with no
// value counts as left out.
func parseParameters(encoded string) (url.Values, error) {
	values, err := url.ParseQuery(encoded)
	if err != nil {
		return nil, refuse("invalid_request",
			"Los datos deben ir como application/x-www-form-urlencoded.",
			"The data must be sent as application/x-www-form-urlencoded.")
	}
	for name, given := range values {
		values[name] = slices.DeleteFunc(given, func(value string) bool { return value == "" })
		if len(values[name]) > 1 && slices.Contains(singleParameters, name) {
			return nil, refuse("invalid_request",
				"Cada dato debe ir una sola vez.",
				"Each parameter must be sent only once.")
		}
	}
	return values, nil
}

// checkResource takes a request that names no resource as being for the only one.
func (s Server) checkResource(parameters url.Values) *Error {
	for _, resource := range parameters["resource"] {
		if !s.Issuer.isResource(resource) {
			return refuse("invalid_target", "El recurso de este servidor es %s.", "This server's resource is %s.", s.Issuer.Resource())
		}
	}
	return nil
}
