package api_test

import (
	"testing"

	"github.com/tizon-mcp/tizon/core/mcp/access"
)

func guarded(t *testing.T, config access.Config) *fixture {
	f := newDemo(t)
	f.handler = access.Guard(config, f.router, f.router)
	return f
}

func TestOnlyKnownHostsAreServed(t *testing.T) {
	f := guarded(t, access.Config{Hosts: []string{"Cocina.example:8443"}})
	for _, host := range []string{"localhost", "LOCALHOST.:1", "a.localhost:3000", "127.0.0.1:3000", "[::1]:3000", "192.168.1.9", "cocina.example"} {
		f.do("GET /salud", "", "Host: "+host).is(200)
	}
	for _, host := range []string{"other.example", "localhost.other.example", "127.0.0.1.other.example:3000", "xcocina.example"} {
		f.do("GET /salud", "", "Host: "+host, "Origin: http://"+host).isProblem(403, "host_no_permitido", "--hosts")
	}
	guarded(t, access.Config{AnyHost: true}).do("GET /salud", "", "Host: other.example").is(200)
}

func TestOnlyKnownOriginsAreServed(t *testing.T) {
	f := guarded(t, access.Config{Origins: []string{"https://page.example/"}})
	for _, origin := range []string{"http://localhost:3000", "https://page.example"} {
		f.do("GET /api/tablero", "", "Origin: "+origin).is(200).has("Access-Control-Allow-Origin", origin)
	}
	for _, origin := range []string{"null", "http://localhost:3001", "http://page.example", "https://page.example.other.example"} {
		for _, request := range []string{"GET /api/tablero", "POST /api/mcp", "OPTIONS /api/mcp"} {
			f.do(request, "", "Origin: "+origin).isProblem(403, "origen_no_permitido", "--origins").has("Access-Control-Allow-Origin", "")
		}
	}
	guarded(t, access.Config{Origins: []string{"*"}}).do("GET /salud", "", "Origin: null").is(200)
}

func TestAPreflightComesBeforeTheTokenAndErrorsCarryCORS(t *testing.T) {
	const origin, asked = "https://page.example", "authorization,content-type,mcp-method,mcp-name,mcp-protocol-version"
	f := guarded(t, access.Config{Token: "brasa", Loopback: true, Origins: []string{origin}})
	f.do("OPTIONS /api/mcp", "", "Origin: "+origin, "Access-Control-Request-Method: POST", "Access-Control-Request-Headers: "+asked).
		is(204).has("Access-Control-Allow-Origin", origin).has("Access-Control-Allow-Headers", asked)
	f.do("POST /api/mcp", "", "Origin: "+origin).isProblem(401, "token_requerido", "Bearer").has("Access-Control-Allow-Origin", origin)
	f.do("GET /api/nada", "", "Origin: "+origin, "Authorization: Bearer brasa").is(404).has("Access-Control-Allow-Origin", origin)
}

func TestEveryAPIRouteNeedsTheToken(t *testing.T) {
	f := guarded(t, access.Config{Token: "brasa", Loopback: true})
	for _, path := range []string{"/api/tablero", "/api/diario", "/api/tablero/", "//api/tablero", "/x/../api/tablero", "/%61pi/tablero", "/api/tablero?token=brasa"} {
		f.do("GET "+path, "").is(401).has("WWW-Authenticate", `Bearer realm="tizon"`)
	}
	for _, wrong := range []string{"Bearer ", "Bearer bras", "Bearer brasas", "Basic brasa", "brasa"} {
		f.do("GET /api/tablero", "", "Authorization: "+wrong).is(401)
	}
	f.do("GET /api/tablero", "", "Authorization: bearer brasa").is(200)
	f.do("GET /salud", "").is(200)
}
