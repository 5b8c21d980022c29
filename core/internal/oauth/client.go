package oauth

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"unicode"

	"github.com/golang-jwt/jwt/v5"

	"github.com/tizon-mcp/tizon/internal/prose"
	"github.com/tizon-mcp/tizon/internal/wire"
)

const (
	publicClient = "none" // how a client authenticates at the token endpoint

	// These keep a registered client's id short enough for a URL.
	maxRedirects = 8
	maxURLLength = 400
)

var grantTypes = []string{"authorization_code", "refresh_token"}

// A client is what we keep of a client's metadata.
type client struct {
	Name      string   `json:"client_name"`
	Redirects []string `json:"redirect_uris"`

	publisher string // the host of its metadata document; empty if it registered itself
}

// tidied keeps the redirects that may be used, since some clients list others too.
// It drops from the name what could disguise it on the consent page.
func (c client) tidied() (client, *Error) {
	c.Redirects = slices.DeleteFunc(c.Redirects, func(redirect string) bool { return !isRedirect(redirect) })
	if len(c.Redirects) == 0 || len(c.Redirects) > maxRedirects {
		return client{}, &Error{"invalid_redirect_uri", fmt.Sprintf(
			"redirect_uris lleva de 1 a %d URL de hasta %d caracteres, sin fragmento: https, o http en localhost.", maxRedirects, maxURLLength)}
	}
	words := strings.FieldsFunc(c.Name, func(r rune) bool { return unicode.IsSpace(r) || !unicode.IsGraphic(r) })
	c.Name = prose.Clip(cmp.Or(strings.Join(words, " "), "Asistente sin nombre"), wire.MaxKeyNameLength-1)
	return c, nil
}

// A registration is the payload of a registered client's id.
type registration struct {
	jwt.RegisteredClaims
	client
}

// Register is RFC 7591's dynamic registration. It stores nothing.
//
// The id is signed with the issuer's address, which is no secret, and only ties it
// to this server. Anyone may register anything, so a secret would protect nothing,
// and would give strangers a signature on which to test guesses of the token.
func (s Server) Register(w http.ResponseWriter, _ *http.Request, body []byte) error {
	var asked client
	if json.Unmarshal(body, &asked) != nil {
		return &Error{"invalid_client_metadata", "El cuerpo debe ser un objeto JSON, con un texto en client_name y una lista en redirect_uris."}
	}
	c, refusal := asked.tidied()
	if refusal != nil {
		return refusal
	}
	id, err := jwt.NewWithClaims(jwt.SigningMethodHS256, registration{jwt.RegisteredClaims{ID: rand.Text()}, c}).SignedString([]byte(s.Issuer))
	if err != nil {
		return err
	}
	return writeJSON(w, http.StatusCreated, map[string]any{
		"client_id": id, "client_name": c.Name, "redirect_uris": c.Redirects,
		"token_endpoint_auth_method": publicClient, "grant_types": grantTypes, "response_types": []string{"code"},
	})
}

// findClient returns an *Error for an id that names no client.
func (s Server) findClient(ctx context.Context, id string) (client, error) {
	find := s.registeredClient
	if strings.Contains(id, "://") && s.Host.FetchesClients() {
		find = s.publishedClient
	}
	c, err := find(ctx, id)
	if err != nil {
		return client{}, err
	}
	c, refusal := c.tidied()
	if refusal != nil {
		return client{}, refusal
	}
	return c, nil
}

func (s Server) registeredClient(_ context.Context, id string) (client, error) {
	var r registration
	_, err := jwt.ParseWithClaims(id, &r, func(*jwt.Token) (any, error) { return []byte(s.Issuer), nil },
		jwt.WithValidMethods([]string{jwt.SigningMethodHS256.Name}), jwt.WithStrictDecoding())
	if err != nil {
		return client{}, invalidClient("Falta client_id, o no es de esta cocina. El cliente debe registrarse de nuevo.")
	}
	return r.client, nil
}

// publishedClient reads the metadata document whose URL is the client's id.
func (s Server) publishedClient(ctx context.Context, id string) (client, error) {
	host, ok := documentHost(id)
	if !ok {
		return client{}, invalidClient("Un client_id que es URL debe ser https, con un nombre de Internet y una ruta.")
	}
	data, err := s.Host.FetchClient(ctx, id)
	if _, isOurs := errors.AsType[*wire.Problem](err); isOurs {
		return client{}, err
	}
	if err != nil {
		return client{}, invalidClient("No se pudo leer el documento del cliente. Debe responder 200, sin redirigir, desde Internet.")
	}
	var document struct {
		client
		ID      string   `json:"client_id"`
		Method  string   `json:"token_endpoint_auth_method"`
		Methods []string `json:"token_endpoint_auth_methods_supported"`
	}
	switch {
	case json.Unmarshal(data, &document) != nil || document.ID != id || document.Name == "":
		return client{}, invalidClient("El documento del cliente debe ser JSON, con client_name, redirect_uris y su propia URL en client_id.")
	case cmp.Or(document.Method, publicClient) != publicClient && !slices.Contains(document.Methods, publicClient):
		return client{}, invalidClient("Esta cocina solo admite clientes con token_endpoint_auth_method none.")
	}
	document.publisher = host
	return document.client, nil
}

func invalidClient(description string) *Error { return &Error{"invalid_client", description} }

// documentHost returns the host of a URL that may be fetched for a stranger. That
// takes a public name: never an address, in any of the ways that one can be spelt.
// Where the name leads is for the fetcher to check.
func documentHost(id string) (string, bool) {
	u, ok := parseURL(id)
	if !ok || u.Scheme != "https" || strings.Trim(u.Path, "/") == "" {
		return "", false
	}
	if slices.ContainsFunc(strings.Split(u.Path, "/"), func(segment string) bool { return segment == "." || segment == ".." }) {
		return "", false
	}
	host := strings.ToLower(u.Hostname())
	labels := strings.Split(host, ".")
	top := labels[len(labels)-1]
	isName := len(labels) > 1 && top != "" && unicode.IsLetter(rune(top[0])) && labels[0] != "" && !strings.Contains(host, ":")
	return host, isName && !slices.Contains([]string{"localhost", "local", "localdomain", "internal", "lan", "home", "arpa"}, top)
}

// parseURL takes only what Go, a browser and a person reading the consent page
// would all read the same way: plain ASCII, with no user and no fragment.
func parseURL(text string) (*url.URL, bool) {
	isOdd := func(r rune) bool { return r <= ' ' || r > '~' || strings.ContainsRune(`#\"<>`, r) }
	u, err := url.Parse(text)
	if err != nil || len(text) > maxURLLength || strings.ContainsFunc(text, isOdd) {
		return nil, false
	}
	const hostCharacters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_.:[]"
	return u, u.User == nil && u.Hostname() != "" && strings.Trim(u.Host, hostCharacters) == ""
}

func isRedirect(text string) bool {
	u, ok := parseURL(text)
	return ok && isSecure(u)
}

func isSecure(u *url.URL) bool {
	return u.Scheme == "https" || u.Scheme == "http" && IsLoopback(u.Hostname())
}

// IsLoopback reports whether a host's name or address is always the caller's own machine.
func IsLoopback(host string) bool {
	address, err := netip.ParseAddr(host)
	return host == "localhost" || err == nil && address.IsLoopback()
}

// redirect returns where to send the client that asks for a place, if it has
// registered that. A loopback port is free, since a program takes whichever it gets.
func (c client) redirect(asked string) (*url.URL, bool) {
	if asked == "" && len(c.Redirects) == 1 {
		asked = c.Redirects[0]
	}
	u, ok := parseURL(asked)
	return u, ok && slices.ContainsFunc(c.Redirects, func(registered string) bool { return withoutLoopbackPort(registered) == withoutLoopbackPort(asked) })
}

func withoutLoopbackPort(redirect string) string {
	u, ok := parseURL(redirect)
	if !ok || !IsLoopback(u.Hostname()) || u.Port() == "" {
		return redirect
	}
	return strings.Replace(redirect, u.Host, strings.TrimSuffix(u.Host, ":"+u.Port()), 1)
}
