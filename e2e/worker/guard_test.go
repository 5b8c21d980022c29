//go:build e2e

package worker

import (
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/core/api"
	"github.com/tizon-mcp/tizon/core/mcp/access"
	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

const (
	allowedOrigin = "https://carta.example"
	allowedHost   = "cocina.example"
)

func preflight(c client, origin string) client {
	return c.with("Origin", origin).
		with("Access-Control-Request-Method", "POST").
		with("Access-Control-Request-Headers", "authorization,mcp-method,mcp-name,mcp-protocol-version")
}

func anyOrigin(t *testing.T, s *rig.Server) {
	const origin = "https://cualquiera.example"
	c := kitchen(t, s, "visited")
	for _, r := range []rig.Reply{
		preflight(c, origin).Want("OPTIONS", "/api/mcp", "", 204),
		c.with("Origin", origin).Want("GET", "/api/tablero", "", 200),
		c.with("Origin", origin).Want("GET", "/api/nada", "", 404),
	} {
		if got := r.Header.Get("Access-Control-Allow-Origin"); got != origin {
			t.Errorf("a %d allows the origin %q", r.Status, got)
		}
	}
}

func foreignHost(t *testing.T, s *rig.Server) {
	c := root(t, s).with("Host", "rebound.example").with("Origin", "http://rebound.example")
	c.Want("POST", "/api/mcp", testkit.ToolCall("pedidos_activos", "{}"), 403, "host_no_permitido", "TIZON_HOSTS")
	c.Want("GET", "/salud", "", 403, "host_no_permitido")
}

func noObjectWithoutToken(t *testing.T, s *rig.Server, state string) {
	objects := func() int { return rig.DurableObjects(t, state) }
	root(t, s).Want("GET", "/salud", "", 200, "ok")
	before := objects()

	c := kitchen(t, s, "uninvited")
	for _, stranger := range []client{c, c.with("Authorization", "Bearer otro"), c.with("Tizon-Variables", "otras"), c.with("Tizon-Wait", "stream").with("Prefer", "wait=25")} {
		stranger.Want("GET", "/api/tablero", "", 401, "token_requerido")
		stranger.Want("PUT", "/api/carta", menu, 401)
		stranger.Want("GET", "/salud/../api/diario", "", 401)
		stranger.Want("GET", "/%61pi/diario", "", 404)
		stranger.Want("GET", "/salud", "", 200)
		preflight(stranger, allowedOrigin).Want("OPTIONS", "/api/mcp", "", 204)
	}
	if after := objects(); after != before {
		t.Errorf("strangers made %d Durable Objects", after-before)
	}
	c.withToken().board()
	if after := objects(); after != before+1 {
		t.Errorf("the token made %d Durable Objects, want 1", after-before)
	}
}

// verdict is what a browser or a client makes of the guard's answer.
func verdict(t *testing.T, r rig.Reply) string {
	t.Helper()
	parts := []string{http.StatusText(r.Status)}
	if r.Status >= 400 {
		p := testkit.Decode[map[string]any](t, r.Body)
		parts = append(parts, p["code"].(string), p["title"].(string), r.Header.Get("Content-Type"))
	}
	for name, values := range r.Header {
		if strings.HasPrefix(name, "Access-Control-") || name == "Www-Authenticate" {
			parts = append(parts, name+": "+strings.Join(values, ", "))
		}
	}
	slices.Sort(parts)
	return strings.Join(parts, "; ")
}

func guardParity(t *testing.T, s *rig.Server) {
	config := access.Config{Token: token, Origins: []string{allowedOrigin}, Hosts: []string{allowedHost}}
	native := httptest.NewServer(access.Guard(config, api.New(nil, api.Options{}, access.Routes()...), http.HandlerFunc(func(http.ResponseWriter, *http.Request) {})))
	defer native.Close()

	compare := func(c client, method, path string) {
		t.Helper()
		got := verdict(t, c.Do(method, path, ""))
		c.URL = native.URL
		if want := verdict(t, c.Do(method, path, "")); got != want {
			t.Errorf("%s %s with %v:\n got %s\nwant %s", method, path, testkit.Must(c.Request(method, path, "")).Header, got, want)
		}
	}
	c := root(t, s).with("Host", "localhost:1")
	for _, host := range []string{"a.localhost", "127.0.0.1:1", "[::1]:1", allowedHost, "Cocina.Example.:8", "x." + allowedHost, "notlocalhost", "1.2.3.4.example"} {
		compare(c.withToken().with("Host", host), "GET", "/api/tablero")
	}
	for _, origin := range []string{allowedOrigin, "http://localhost:1", "http://localhost:2", "http://carta.example", allowedOrigin + ".other.example", "null"} {
		compare(preflight(c, origin), "OPTIONS", "/api/mcp")
		compare(c.with("Origin", origin), "GET", "/api/tablero")
		compare(c.with("Origin", origin).withToken(), "GET", "/api/tablero")
	}
	for _, given := range []string{"", "Bearer", token, "bearer  " + token, "Basic " + token, "Bearer " + token + "x", "Bearer " + token[1:]} {
		compare(c.with("Authorization", given), "GET", "/api/tablero")
		compare(c.with("Authorization", given), "GET", "/salud")
	}
}
