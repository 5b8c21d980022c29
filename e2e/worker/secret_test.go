//go:build e2e

package worker

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/internal/testkit"
	"github.com/tizon-mcp/tizon/internal/wire"
)

// putSecret changes the secret as Cloudflare may: the isolate lives on, and objects
// that are running keep the one that they started with.
func putSecret(t *testing.T, s *rig.Server, secret string) {
	t.Helper()
	root(t, s).Want("POST", "/probe/deploy", fmt.Sprintf(`{"TIZON_TOKEN":%q}`, secret), 200)
}

func changedSecret(t *testing.T, s *rig.Server) {
	const next = "carbon-de-huizache-y-nogal"
	stranger, idle := kitchen(t, s, "rekeyed"), kitchen(t, s, "rekeyed-too")
	stranger.order("de un extraño")
	root(t, s).board()

	putSecret(t, s, token)
	old := stranger.withToken()
	old.Want("PUT", "/api/carta", menu, 200)
	stranger.Want("GET", "/api/tablero", "", 401)
	old.order("de verdad")
	key := testkit.Decode[protocol.Key](t, old.Want("POST", "/api/llaves", `{"nombre":"Barra","rol":"servicio"}`, 201).Body).Secret
	stranger.WithToken(key).Want("GET", "/api/tablero", "", 200)
	idle.withToken().board()
	stream := old.Listen(wire.BoardURI)
	held := make(chan rig.Reply)
	go func(c client) {
		reply, _ := c.Try("GET", "/api/tablero", "") // no reply has the status 0
		held <- reply
	}(watcher(old, 25))
	probe(t, s, "rekeyed").waitFor(1, "boards")
	probe(t, s, "rekeyed").waitFor(1, "streams")

	putSecret(t, s, next)
	idle.withToken().Want("GET", "/api/tablero", "", 401)
	owner := client{stranger.WithToken(next)}
	owner.order("tras el cambio")
	if b := owner.board(); !b.has("de verdad") || b.has("de un extraño") {
		t.Errorf("the kitchen holds %+v", b.Tickets)
	}
	for _, secret := range []string{token, key} {
		stranger.WithToken(secret).Want("GET", "/api/tablero", "", 401)
		stranger.WithToken(secret).Want("POST", "/api/comandas", orderOf("7", 1, 1, ""), 401)
	}
	if reply := <-held; reply.Status != 503 {
		t.Errorf("a board that was held for the old token got %d: %.200s", reply.Status, reply.Body)
	}
	for message := stream.Next(); message != ""; message = stream.Next() {
		if strings.Contains(message, "resources/updated") {
			t.Fatal("a subscription of the old token heard of a change")
		}
	}

	putSecret(t, s, "")
	owner.Want("GET", "/api/tablero", "", 403, "cocina_resguardada")
}

func weakToken(t *testing.T, s *rig.Server) {
	putSecret(t, s, "cocina")
	defer putSecret(t, s, token)
	for _, c := range []client{root(t, s), kitchen(t, s, "weak")} {
		c.WithToken("cocina").Want("GET", "/api/tablero", "", 403, "token_debil", "openssl rand")
		c.withToken().Want("GET", "/api/diario", "", 403, "token_debil")
	}
}
