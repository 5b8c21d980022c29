// Package oauth is a kitchen's OAuth 2.1 authorization server, as MCP 2026-07-28
// describes it. Every client is public, and proves itself by PKCE.
//
// It stores nothing until an owner consents: a client's id holds its registration,
// or is the URL of it. A grant is then a key in the kitchen's journal.
package oauth

import (
	"context"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/mcp/access/credential"
	"github.com/tizon-mcp/tizon/core/mcp/caller"
	"github.com/tizon-mcp/tizon/internal/protocol"
)

// The paths, under the issuer. On the outside, an issuer's own path goes after a
// well-known name, as RFC 8414 and RFC 9728 say; its host moves it in front.
const (
	ResourcePath         = "/api/mcp"
	ResourceMetadataPath = "/.well-known/oauth-protected-resource"
	ServerMetadataPath   = "/.well-known/oauth-authorization-server"
	RegisterPath         = "/oauth/registro"
	AuthorizePath        = "/oauth/autorizar"
	TokenPath            = "/oauth/token"
	RevokePath           = "/oauth/revocar"
)

const (
	readScope    = "cocina:leer"
	operateScope = "cocina:operar"
)

// A Server answers one request.
type Server struct {
	Issuer    Issuer
	Signer    credential.Signer
	Host      Host
	Documents *DocumentCache // the same for every request
	Log       *slog.Logger
}

// A Host is what a Server needs of the door that it stands at.
type Host interface {
	// OpenKitchen is called only for a caller that has shown a valid signature or token.
	OpenKitchen() (*kitchen.Kitchen, error)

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

// An Issuer is a kitchen's address, with no slash at the end.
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

// Challenge returns the parameters of WWW-Authenticate by which a client that called the
// MCP endpoint finds this server, and learns what to ask for to get a role.
func (i Issuer) Challenge(called *url.URL, role protocol.Role) string {
	u, _ := url.Parse(i.resourceAsCalled(called)) // its parts have been parsed
	u.Path = ResourceMetadataPath + u.Path
	return fmt.Sprintf("resource_metadata=%q, scope=%q", u, scopeOf(role))
}

// isResource takes the MCP endpoint, or the kitchen's own address, which has no other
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

// RootResourceMetadata answers with that document for the kitchen's own address, where a
// client looks if it has found no other.
func (s Server) RootResourceMetadata(w http.ResponseWriter, _ *http.Request, _ []byte) error {
	return s.describeResource(w, string(s.Issuer))
}

func (s Server) describeResource(w http.ResponseWriter, resource string) error {
	return writeJSON(w, http.StatusOK, map[string]any{
		"resource":                 resource,
		"resource_name":            "Tizón",
		"authorization_servers":    []Issuer{s.Issuer},
		"scopes_supported":         []string{readScope, operateScope},
		"bearer_methods_supported": []string{"header"},
	})
}

// ServerMetadata answers with RFC 8414's document.
func (s Server) ServerMetadata(w http.ResponseWriter, _ *http.Request, _ []byte) error {
	return writeJSON(w, http.StatusOK, map[string]any{
		"issuer":                                         s.Issuer,
		"authorization_endpoint":                         s.Issuer + AuthorizePath,
		"token_endpoint":                                 s.Issuer + TokenPath,
		"registration_endpoint":                          s.Issuer + RegisterPath,
		"revocation_endpoint":                            s.Issuer + RevokePath,
		"scopes_supported":                               []string{readScope, operateScope},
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
func roleOf(scope string) protocol.Role {
	if slices.Contains(strings.Fields(scope), operateScope) {
		return protocol.Service
	}
	return protocol.Reader
}

func scopeOf(role protocol.Role) string {
	if role.Includes(protocol.Service) {
		return readScope + " " + operateScope
	}
	return readScope
}

// digest is SHA-256 in base64url, which is also PKCE's S256.
func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return base64.RawURLEncoding.EncodeToString(sum[:])
}

// An Error is a refusal in OAuth's form. RFC 6749 allows only ASCII in its
// description, so that never repeats what the caller sent.
type Error struct {
	Code        string `json:"error"`
	Description string `json:"error_description"`
}

// temporarilyUnavailable is the code of an Error that is no reason to throw a token away.
const temporarilyUnavailable = "temporarily_unavailable"

func (e *Error) Error() string { return e.Description }

// Write answers with the error.
func (e *Error) Write(w http.ResponseWriter) {
	status := http.StatusBadRequest
	if e.Code == temporarilyUnavailable {
		status = http.StatusServiceUnavailable
	}
	_ = writeJSON(w, status, e) // a caller that left needs no reply
}

func invalidRequest(description string) *Error { return &Error{"invalid_request", description} }

// singleParameters are those that an endpoint reads, but for resource, which RFC 8707 lets repeat.
var singleParameters = strings.Fields(`response_type client_id redirect_uri scope state code_challenge code_challenge_method
	llave decision alcance conservar grant_type code code_verifier refresh_token token`)

// parseParameters reads a query or a form. It refuses one of our parameters that
// comes twice, which a proxy and this server might read differently. One with no
// value counts as left out.
func parseParameters(encoded string) (url.Values, error) {
	values, err := url.ParseQuery(encoded)
	if err != nil {
		return nil, invalidRequest("Los datos deben ir como application/x-www-form-urlencoded.")
	}
	for name, given := range values {
		values[name] = slices.DeleteFunc(given, func(value string) bool { return value == "" })
		if len(values[name]) > 1 && slices.Contains(singleParameters, name) {
			return nil, invalidRequest("Cada dato debe ir una sola vez.")
		}
	}
	return values, nil
}

// checkResource takes a request that names no resource as being for the only one.
func (s Server) checkResource(parameters url.Values) *Error {
	for _, resource := range parameters["resource"] {
		if !s.Issuer.isResource(resource) {
			return &Error{"invalid_target", "El recurso de esta cocina es " + s.Issuer.Resource() + "."}
		}
	}
	return nil
}

func writeJSON(w http.ResponseWriter, status int, value any) error {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	return json.NewEncoder(w).Encode(value)
}
