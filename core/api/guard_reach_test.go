package api_test

import (
	"testing"

	"github.com/tizon-mcp/tizon/core/mcp/access"
	"github.com/tizon-mcp/tizon/internal/protocol"
)

// fromAfar are the headers, one at a time, of a request that another machine may have sent.
var fromAfar = []string{
	"Forwarded: for=192.0.2.7", "Via: 1.1 caddy", "X-Forwarded-For: 192.0.2.7", "X-Forwarded-Proto: https", "x-forwarded-host: ", "X-Real-IP: 192.0.2.7",
	"Host: cocina.example", "Host: 192.168.1.20:3000",
}

var nearby = []string{"Host: localhost:3000", "Host: 127.0.0.1:3000", "Host: [::1]:3000", "Host: cocina.localhost"}

func TestAKeptKitchenWithNoTokenServesOnlyItsOwnMachine(t *testing.T) {
	config := access.Config{Kept: true, Loopback: true, Hosts: []string{"cocina.example"}}
	f := guarded(t, config)
	for _, header := range fromAfar {
		for _, request := range []string{"GET /api/diario", "POST /api/mcp", "GET /salud", "GET /"} {
			f.do(request, "", header).isProblem(403, protocol.NoTokenCode, "TIZON_TOKEN")
		}
	}
	for _, header := range nearby {
		f.do("GET /api/diario", "", header).is(200, "ticket_placed")
	}

	// Allowing the proxy's name would not help, so that is not what the owner is told.
	f.do("GET /api/diario", "", "Via: 1.1 caddy", "Host: otra.example", "Origin: https://otra.example").isProblem(403, protocol.NoTokenCode, protocol.TokenRecipe)
	f.do("GET /api/diario", "", "Host: otra.example").isProblem(403, "host_no_permitido", "--hosts")

	guarded(t, access.Config{Kept: true}).do("GET /api/diario", "").isProblem(403, protocol.NoTokenCode, "TIZON_TOKEN") // it listens on the network
	config.Kept = false
	guarded(t, config).do("GET /api/tablero", "", fromAfar...).is(200)
	config.Kept, config.Token = true, ownerToken
	guarded(t, config).do("GET /api/diario", "", append(fromAfar, bearer(ownerToken))...).is(200)
}

func TestAWeakTokenOpensNothingBeyondLoopback(t *testing.T) {
	const weak, page = "cocina", "https://page.example"
	local := guarded(t, access.Config{Token: weak, Loopback: true, Hosts: []string{"cocina.example"}})
	for _, header := range nearby {
		local.do("GET /api/diario", "", header, bearer(weak)).is(200)
	}
	// The answer is the same for a right guess and a wrong one.
	for _, guess := range []string{weak, "otra", ""} {
		for _, header := range fromAfar {
			local.do("GET /api/diario", "", header, bearer(guess)).isProblem(403, protocol.WeakTokenCode, protocol.TokenRecipe)
		}
	}

	worker := guarded(t, access.Config{Token: weak, PublicURL: issuer, Origins: []string{page}})
	worker.do("OPTIONS /api/tablero", "", "Origin: "+page).is(204)
	for _, request := range []string{"GET /api/tablero", "POST /api/mcp", "POST /oauth/autorizar"} {
		worker.do(request, "llave="+weak, bearer(weak)).isProblem(403, protocol.WeakTokenCode, protocol.TokenRecipe)
	}
	worker.do("GET /api/tablero", "", "Origin: "+page).is(403).has("Access-Control-Allow-Origin", page)
}
