//go:build e2e

package access

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"net/url"
	"testing"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

const (
	verifier = "a-code-verifier-of-at-least-forty-three-characters"

	// unvisited is a redirect that is read from a Location header, and never followed.
	unvisited = "https://asistente.example/vuelta"
)

var readMenu = testkit.ToolCall("consultar_carta", "{}")

// A caller takes the steps of pairing and OAuth by hand, at one address of a kitchen.
type caller struct{ rig.Client }

func stranger(t *testing.T, url string) caller { return caller{rig.NewClient(t, url)} }

func owner(t *testing.T, url string) caller { return stranger(t, url).bearing(token) }

func (c caller) bearing(secret string) caller { return caller{c.WithToken(secret)} }

func (c caller) with(name, value string) caller { return caller{c.With(name, value)} }

// post wants a status, and returns the reply's JSON.
func post[T any](c caller, path, body string, status int) T {
	c.T.Helper()
	return testkit.Decode[T](c.T, c.Want("POST", path, body, status).Body)
}

func (c caller) newKey() protocol.Key {
	c.T.Helper()
	return post[protocol.Key](c, "/api/llaves", `{"nombre":"Parrilla","rol":"servicio"}`, 201)
}

func (c caller) newLink() protocol.Key {
	c.T.Helper()
	return post[protocol.Key](c, "/api/enlaces", `{"nombre":"Barra","rol":"servicio"}`, 201)
}

func (c caller) keys() []protocol.Key {
	c.T.Helper()
	return testkit.Decode[protocol.Keys](c.T, c.Want("GET", "/api/llaves", "", 200).Body).Keys
}

func pairing(code string) string { return fmt.Sprintf(`{"codigo":%q}`, code) }

// An application is an OAuth client.
type application struct {
	ID       string `json:"client_id"`
	redirect string
}

func (c caller) register(name, redirect string) application {
	c.T.Helper()
	a := post[application](c, "/oauth/registro", fmt.Sprintf(`{"client_name":%q,"redirect_uris":[%q]}`, name, redirect), 201)
	a.redirect = redirect
	return a
}

// request is the query of the consent page.
func (a application) request() string {
	challenge := sha256.Sum256([]byte(verifier))
	return url.Values{
		"response_type": {"code"}, "client_id": {a.ID}, "redirect_uri": {a.redirect}, "scope": {"cocina:leer"}, "state": {"mío"},
		"code_challenge": {base64.RawURLEncoding.EncodeToString(challenge[:])}, "code_challenge_method": {"S256"},
	}.Encode()
}

func (a application) approval(secret string) string {
	return a.request() + "&" + url.Values{"llave": {secret}, "decision": {"permitir"}}.Encode()
}

func (a application) exchange(code string) string {
	return url.Values{"grant_type": {"authorization_code"}, "client_id": {a.ID}, "redirect_uri": {a.redirect}, "code": {code}, "code_verifier": {verifier}}.Encode()
}

func (a application) renewal(refresh string) string {
	return url.Values{"grant_type": {"refresh_token"}, "client_id": {a.ID}, "refresh_token": {refresh}}.Encode()
}

func (c caller) forForms() caller { return c.with("Content-Type", "application/x-www-form-urlencoded") }

// approve consents as the owner, and returns what the application is sent.
func (c caller) approve(a application) url.Values {
	c.T.Helper()
	reply := c.forForms().Want("POST", "/oauth/autorizar", a.approval(token), 303)
	return testkit.Must(url.Parse(reply.Header.Get("Location"))).Query()
}

type tokens struct {
	Access  string `json:"access_token"`
	Refresh string `json:"refresh_token"`
}

func (c caller) trade(form string) tokens {
	c.T.Helper()
	return post[tokens](c.forForms(), "/oauth/token", form, 200)
}

func (c caller) wantNoTrade(form string) {
	c.T.Helper()
	c.forForms().Want("POST", "/oauth/token", form, 400, "invalid_grant")
}
