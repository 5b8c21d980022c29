package oauth

// A client's id may be the URL of a document that holds its metadata.

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"unicode"

	"github.com/tizon-mcp/tizon/core/mcp/web"
)

// errNoDocument does not say why, which would tell a stranger about the server's network.
var errNoDocument = refuse("invalid_client",
	"No se pudo leer el documento del cliente. Debe responder 200, sin redirigir, desde Internet.",
	"The client's document could not be read. It must answer 200, with no redirect, from the Internet.")

// publishedClient returns the client whose id is the URL of its metadata document.
func (s Server) publishedClient(ctx context.Context, id string) (client, error) {
	host, ok := documentHost(id)
	if !ok {
		return client{}, refuse("invalid_client",
			"Un client_id que es URL debe ser https, con un nombre de Internet y una ruta.",
			"A client_id that is a URL must be https, with an Internet name and a path.")
	}
	cached, now := s.Documents.get(id), s.Signer.Now()
	if now.Before(cached.freshUntil) {
		return cached.client, nil
	}
	data, header, err := s.Host.FetchClient(ctx, id)
	switch _, isOurs := errors.AsType[*web.Problem](err); {
	case isOurs:
		return client{}, err
	case err != nil && now.Before(cached.usableUntil):
		return cached.client, nil
	case err != nil:
		return client{}, errNoDocument
	}
	s.Documents.forget(id)
	c, err := readDocument(id, data)
	if err != nil {
		return client{}, err
	}
	c.publisher = host
	s.Documents.put(id, c, header, now)
	return c, nil
}

func readDocument(id string, data []byte) (client, error) {
	var document struct {
		client
		ID      string   `json:"client_id"`
		Method  string   `json:"token_endpoint_auth_method"`
		Methods []string `json:"token_endpoint_auth_methods_supported"`

		Secret        json.RawMessage `json:"client_secret"`
		SecretExpires json.RawMessage `json:"client_secret_expires_at"`
	}
	if json.Unmarshal(data, &document) != nil || document.ID != id || document.Name == "" {
		return client{}, refuse("invalid_client",
			"El documento del cliente debe ser JSON, con client_name, redirect_uris y su propia URL en client_id.",
			"The client's document must be JSON, with client_name, redirect_uris and its own URL in client_id.")
	}
	if document.Secret != nil || document.SecretExpires != nil || strings.HasPrefix(document.Method, "client_secret_") {
		return client{}, refuse("invalid_client",
			"El documento de un cliente lo lee cualquiera, y por eso no puede llevar ni usar client_secret.",
			"Anyone can read a client's document, so it may not hold or use a client_secret.")
	}
	// A client that prefers a private key may list other methods that it can use.
	if document.Methods == nil {
		document.Methods = []string{cmp.Or(document.Method, publicClient)}
	}
	if !slices.Contains(document.Methods, publicClient) {
		return client{}, refuse("invalid_client",
			"Este servidor solo admite clientes con token_endpoint_auth_method none.",
			"This server takes only clients with token_endpoint_auth_method none.")
	}
	return document.tidied()
}

// documentHost returns the host of a URL that may be fetched for a stranger. It must
// be a public name, and not an IP address in any spelling, such as 0x7f.1. The fetcher
// still has to check which address the name leads to.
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
