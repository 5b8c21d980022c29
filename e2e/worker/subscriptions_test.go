//go:build e2e

package worker

import (
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/testkit"
	"github.com/tizon-mcp/tizon/internal/wire"
)

const readBoard = `{"jsonrpc":"2.0","id":1,"method":"resources/read","params":{"uri":"` + wire.BoardURI + `"}}`

func (c client) sellOut(dish string) {
	c.T.Helper()
	c.Want("POST", "/api/mcp", testkit.ToolCall("marcar_disponibilidad", `{"platillo":"`+dish+`","disponible":false}`), 200, "ahora está agotado")
}

// Both journals are at the same version after each step. A stream that heard of
// the other kitchen would give its notifications in the wrong order.
func separateResources(t *testing.T, s *rig.Server) {
	north, south := kitchen(t, s, "north"), kitchen(t, s, "south")
	inNorth, inSouth := north.Listen(wire.MenuURI, wire.BoardURI), south.Listen(wire.MenuURI, wire.BoardURI)

	north.order("del norte")
	inNorth.WantUpdates(wire.BoardURI)
	south.sellOut("michelada")
	inSouth.WantUpdates(wire.MenuURI)

	south.order("del sur")
	inSouth.WantUpdates(wire.BoardURI)
	north.order("del norte")
	inNorth.WantUpdates(wire.BoardURI)

	if north.sees("del sur") || south.sees("del norte") || !north.sees("del norte") || !south.sees("del sur") {
		t.Error("each kitchen should read its own tickets, and only those")
	}
}

func (c client) sees(table string) bool {
	c.T.Helper()
	return strings.Contains(c.Want("POST", "/api/mcp", readBoard, 200).Body, table)
}

func streamOutlivesGo(t *testing.T, s *rig.Server) {
	c := kitchen(t, s, "restarted")
	stream := c.Listen(wire.MenuURI, wire.BoardURI)
	probe(t, s, "restarted").Want("GET", "/crash", "", 500)
	c.order("7")
	stream.WantUpdates(wire.BoardURI)
	c.sellOut("michelada")
	stream.WantUpdates(wire.MenuURI)
}

func closedStreamFreesItsPlace(t *testing.T, s *rig.Server) {
	c := kitchen(t, s, "deserted")
	inside := probe(t, s, "deserted")
	stream := c.Listen(wire.BoardURI)
	if n := inside.count("streams"); n != 1 {
		t.Fatalf("%d streams are open", n)
	}
	testkit.NoError(t, stream.Close())
	// workerd learns that a client has left only by writing to it. Orders are
	// quicker than waiting for a keep-alive.
	testkit.WaitUntil(t, "no stream is open", func() bool {
		c.Do("POST", "/api/comandas", orderOf("7", 1, 1, ""))
		return inside.count("streams") == 0
	})
}

func keptSubscription(t *testing.T, s *rig.Server) {
	kitchen(t, s, "heard").ForListening().Want("POST", "/api/mcp", testkit.Listen(wire.MenuURI), 401)
	stream := kitchen(t, s, "heard").withToken().Listen(wire.MenuURI)
	stocked(t, s, "heard")
	stream.WantUpdates(wire.MenuURI)
}
