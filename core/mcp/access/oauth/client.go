package oauth

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"unicode"

	"github.com/golang-jwt/jwt/v5"

	"github.com/tizon-mcp/tizon/core/mcp/web"
	"github.com/tizon-mcp/tizon/internal/lang"
	"github.com/tizon-mcp/tizon/internal/prose"
	"github.com/tizon-mcp/tizon/internal/protocol"
)

const (
	publicClient = "none" // how a client authenticates at the token endpoint

	// maxClientIDLength keeps a registered client's id, which holds its redirects, short
	// enough for the consent page's URL to pass through a proxy.
	maxClientIDLength = 6000
)

var grantTypes = []string{"authorization_code", "refresh_token"}

// A client is what we keep of a client's metadata.
type client struct {
	Name      string   `json:"client_name"`
	Redirects []string `json:"redirect_uris"`

	publisher string // the host of its metadata document; empty if it registered itself
}

// tidied returns the client without the redirects that may not be used, which some clients
// list beside good ones. It also removes invisible characters from the name, which could
// disguise it on the consent page.
func (c client) tidied() (client, error) {
	c.Redirects = slices.DeleteFunc(c.Redirects, func(redirect string) bool { return !isRedirect(redirect) })
	if len(c.Redirects) == 0 {
		return client{}, refuse("invalid_redirect_uri",
			"redirect_uris lleva al menos una URL de hasta %d caracteres, sin fragmento: https, http en localhost, o el esquema propio de una app.",
			"redirect_uris needs at least one URL of up to %d characters, with no fragment: https, http on localhost, or an app's own scheme.", maxURLLength)
	}
	words := strings.FieldsFunc(c.Name, func(r rune) bool { return unicode.IsSpace(r) || !unicode.IsGraphic(r) })
	c.Name = prose.Clip(strings.Join(words, " "), protocol.MaxKeyNameLength-1)
	return c, nil
}

// nameIn returns the client's own name or, if it gave none, one in that language.
func (c client) nameIn(l lang.Language) string {
	return cmp.Or(c.Name, l.T("Asistente sin nombre", "Unnamed assistant"))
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
func (s Server) Register(w http.ResponseWriter, r *http.Request, body []byte) error {
	var asked client
	if json.Unmarshal(body, &asked) != nil {
		return refuse("invalid_client_metadata",
			"El cuerpo debe ser un objeto JSON, con un texto en client_name y una lista en redirect_uris.",
			"The body must be a JSON object, with a string in client_name and a list in redirect_uris.")
	}
	c, err := asked.tidied()
	if err != nil {
		return err
	}
	id, err := s.registeredID(c)
	if err != nil {
		return err
	}
	if len(id) > maxClientIDLength {
		return refuse("invalid_redirect_uri",
			"Las redirect_uris deben sumar menos de 4000 caracteres. Registra solo las que vas a usar.",
			"The redirect_uris must add up to less than 4000 characters. Register only those that you will use.")
	}
	return web.WriteJSON(w, http.StatusCreated, map[string]any{
		"client_id": id, "client_name": c.nameIn(web.Language(r)), "redirect_uris": c.Redirects,
		"token_endpoint_auth_method": publicClient, "grant_types": grantTypes, "response_types": []string{"code"},
	})
}

func (s Server) registeredID(c client) (string, error) {
	return jwt.NewWithClaims(jwt.SigningMethodHS256, registration{jwt.RegisteredClaims{ID: rand.Text()}, c}).SignedString([]byte(s.Issuer))
}

// findClient returns an *Error for an id that names no client.
func (s Server) findClient(ctx context.Context, id string) (client, error) {
	if strings.Contains(id, "://") && s.Host.FetchesClients() {
		return s.publishedClient(ctx, id)
	}
	return s.registeredClient(id)
}

func (s Server) registeredClient(id string) (client, error) {
	var r registration
	_, err := jwt.ParseWithClaims(id, &r, func(*jwt.Token) (any, error) { return []byte(s.Issuer), nil },
		jwt.WithValidMethods([]string{jwt.SigningMethodHS256.Name}), jwt.WithStrictDecoding())
	if err != nil {
		return client{}, refuse("invalid_client",
			"Falta client_id, o no es de este servidor. El cliente debe registrarse de nuevo.",
			"client_id is missing, or is not from this server. The client must register again.")
	}
	return r.tidied() // anyone can sign an id, so it is checked again
}
