//go:build e2e

package worker

import (
	"fmt"
	"testing"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/testkit"
	"github.com/tizon-mcp/tizon/internal/wire"
)

// workerd replaces an object's instance only after ten seconds with no request or timer pending.
func watchedKitchenHibernates(t *testing.T, s *rig.Server) {
	c, inside := kitchen(t, s, "asleep"), probe(t, s, "asleep")
	timer := watcher(kitchen(t, s, "asleep-timer"), 15)
	c.order("antes")
	stream, held := c.Listen(wire.BoardURI), hold(t, s, "asleep", 1)
	if n := inside.count("pending"); n != 0 {
		t.Errorf("%d requests are pending in the object", n)
	}
	// With a wrong checksum in storage, only Go's cache can go on answering.
	inside.sql("UPDATE records SET crc = crc + 1")
	awake := inside.Want("GET", "/instance", "", 200).Body

	timer.Want("GET", "/api/tablero", "", 304)
	if inside.Want("GET", "/instance", "", 200).Body == awake {
		t.Error("the object did not hibernate")
	}
	c.order("después")
	testkit.Says(t, (<-held).Body, "después")
	stream.WantUpdates(wire.BoardURI)

	inside.sql("UPDATE records SET crc = crc - 1 WHERE seq < (SELECT max(seq) FROM records)")
	inside.Want("GET", "/crash", "", 500)
	if !c.board().has("después") {
		t.Error("the order that woke the object was not stored")
	}
}

func brokenSockets(t *testing.T, s *rig.Server) {
	c, inside := kitchen(t, s, "cut"), probe(t, s, "cut")
	stream, held := c.Listen(wire.BoardURI), hold(t, s, "cut", 1)
	inside.Want("GET", "/hangup", "", 200)
	if r := <-held; r.Status != 304 {
		t.Errorf("the board got %d: %s", r.Status, r.Body)
	}
	for range 2 {
		c.order("7")
		stream.WantUpdates(wire.BoardURI)
	}
}

// Cloudflare resets an object whose write did not become durable.
func resetUnderWatch(t *testing.T, s *rig.Server) {
	c, inside := kitchen(t, s, "reset"), probe(t, s, "reset")
	c.order("perdida")
	stream, held := c.Listen(wire.BoardURI), hold(t, s, "reset", 1)
	inside.sql("DELETE FROM records WHERE seq = (SELECT max(seq) FROM records)")
	inside.Do("GET", "/reset", "")
	if r := <-held; r.Status != 200 || testkit.Decode[board](t, r.Body).has("perdida") {
		t.Errorf("the board got %d: %.200s", r.Status, r.Body)
	}
	stream.WantUpdates(wire.BoardURI)
}

// Each order races the requests that begin to wait for it.
func noChangeLost(t *testing.T, s *rig.Server) {
	c := kitchen(t, s, "raced")
	for i := range 10 {
		table, held := fmt.Sprint("carrera ", i), watcher(c, 25)
		stream := c.Listen(wire.BoardURI)
		replies := all(t, 2, func(i int) (rig.Reply, error) {
			if i == 0 {
				return held.Try("GET", "/api/tablero", "")
			}
			return c.Try("POST", "/api/comandas", orderOf(table, 1, 1, ""))
		})
		testkit.Says(t, replies[0].Body, table)
		stream.WantUpdates(wire.BoardURI)
		testkit.NoError(t, stream.Close())
		probe(t, s, "raced").waitFor(0, "boards")
	}
}

func noSocketForClients(t *testing.T, s *rig.Server) {
	c := kitchen(t, s, "direct").with("Tizon-Wait", "stream")
	c.with("Prefer", "wait=1").Want("GET", "/api/tablero", "", 200, "comandas")
	upgrade := c.with("Connection", "Upgrade").with("Upgrade", "websocket").
		with("Sec-WebSocket-Version", "13").with("Sec-WebSocket-Key", "AAAAAAAAAAAAAAAAAAAAAA==")
	upgrade.Want("GET", "/api/nada", "", 404)
	watcher(c, 1).Want("HEAD", "/api/tablero", "", 304)
	if n := probe(t, s, "direct").count("streams"); n != 0 {
		t.Errorf("a client's header opened %d sockets", n)
	}
}
