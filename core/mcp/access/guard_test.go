package access_test

// These tests guard a server that has only a token. Keys and OAuth need a store of keys,
// and are tested in core/api, over a kitchen's.

import (
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/core/mcp/access"
	"github.com/tizon-mcp/tizon/core/mcp/caller"
	"github.com/tizon-mcp/tizon/core/mcp/web"
	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

const (
	token  = "a-long-enough-token-for-tests"
	bearer = "Authorization: Bearer " + token
)

func newRouter(more []web.Route) *web.Router {
	return web.NewRouter(web.Options{}, more, []web.Route{web.Health(nil), {Pattern: "GET /api/role", Serve: func(w http.ResponseWriter, r *http.Request) error {
		_, err := io.WriteString(w, string(caller.PrincipalOf(r.Context()).Role))
		return err
	}}})
}

// send passes "METHOD /path" through a guard, with headers as "Name: value".
func send(config access.Config, router *web.Router, line string, headers ...string) *httptest.ResponseRecorder {
	method, target, _ := strings.Cut(line, " ")
	w, r := httptest.NewRecorder(), httptest.NewRequest(method, "http://localhost"+target, strings.NewReader(`{"nombre":"Desk","rol":"lectura"}`))
	for _, header := range headers {
		name, value, _ := strings.Cut(header, ": ")
		if r.Header.Set(name, value); name == "Host" {
			r.Host = value
		}
	}
	access.Guard(config, router, router).ServeHTTP(w, r)
	return w
}

func TestATokenIsEnoughToGuardAServer(t *testing.T) {
	config, router := access.Config{Token: token}, newRouter(nil)
	if w := send(config, router, "GET /api/role", bearer); w.Body.String() != string(protocol.Owner) {
		t.Errorf("the token got %d: %s", w.Code, w.Body)
	}
	for line, status := range map[string]int{"GET /api/role": 401, "GET /api/role/": 401, "GET /x/../api/role": 401, "GET /salud": 200, "GET /oauth/autorizar": 404} {
		w := send(config, router, line, "Authorization: Bearer another")
		if w.Code != status || strings.Contains(w.Header().Get("WWW-Authenticate"), "resource_metadata") {
			t.Errorf("%s got %d with %v, want %d and no OAuth", line, w.Code, w.Header(), status)
		}
	}
}

func TestEachRefusalIsInBothLanguagesAndNamesNoKitchen(t *testing.T) {
	router, strong := newRouter(access.Routes()), access.Config{Token: token}
	ofAKitchen := regexp.MustCompile(`(?i)cocina|kitchen`)
	for _, c := range []struct {
		config       access.Config
		line, header string
		status       int
		es, en       string
	}{
		{strong, "GET /api/role", "Host: other.example", 403, "no responde al nombre", "does not answer to the name"},
		{strong, "GET /api/role", "Origin: https://other.example", 403, "no pueden llamar", "may not call"},
		{strong, "POST /oauth/autorizar", "Origin: https://other.example", 403, "El permiso solo se da", "Consent is given only"},
		{strong, "GET /api/role", "Via: 1.1 proxy", 401, "Falta el token", "token or key is missing"},
		{strong, "POST /api/llaves", bearer, 409, "solo acepta su token", "takes only its token"},
		{strong, "GET /.well-known/oauth-authorization-server", bearer, 404, "no usa OAuth", "does not use OAuth"},
		{access.Config{}, "GET /api/llaves", bearer, 409, "no tiene token", "has no token"},
		{access.Config{Kept: true, Loopback: true}, "GET /salud", "Via: 1.1 proxy", 403, "su propia computadora", "its own computer"},
		{access.Config{Token: "weak"}, "GET /salud", bearer, 403, "fácil de adivinar", "easy to guess"},
		{access.Config{Token: "weak", Loopback: true}, "POST /api/llaves", "Authorization: Bearer weak", 409, "se firman", "are signed"},
	} {
		for query, words := range map[string]string{"": c.en, "?idioma=es": c.es} {
			w := send(c.config, router, c.line+query, c.header)
			testkit.Says(t, w.Body.String(), words)
			if w.Code != c.status || ofAKitchen.MatchString(w.Body.String()) {
				t.Errorf("%s with %s got %d, want %d: %s", c.line, c.header, w.Code, c.status, w.Body)
			}
		}
	}
}

func TestNoKeysStandsInForEveryRouteOfKeys(t *testing.T) {
	unguarded := newRouter(web.NoKeys())
	for _, route := range access.Routes() {
		if strings.Contains(route.Pattern, " /api/") {
			testkit.Says(t, send(access.Config{}, unguarded, route.Pattern).Body.String(), protocol.NoTokenCode)
		}
	}
}
