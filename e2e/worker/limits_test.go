//go:build e2e

package worker

import (
	"fmt"
	"net"
	"os"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/testkit"
	"github.com/tizon-mcp/tizon/internal/wire"
)

func messageLimits(t *testing.T, s *rig.Server) {
	c := stocked(t, s, "messages")
	call, order := testkit.ToolCall("consultar_carta", "{}"), orderOf("7", 1, 1, "")
	for _, size := range []int{256<<10 + 1, 8 << 20} {
		c.Want("POST", "/api/mcp", testkit.Padded(call, size), 413, "256 KiB")
		c.Want("POST", "/api/mcp", testkit.Padded(call, 256<<10), 200, "Arrachera")
		c.Want("POST", "/api/comandas", testkit.Padded(order, size), 413, "256 KiB")
		c.Want("POST", "/api/comandas", testkit.Padded(order, 256<<10), 201)
	}
	c.Want("PUT", "/api/diario", testkit.Padded("", wire.MaxRestoreBytes+1), 413, fmt.Sprint(wire.MaxRestoreBytes>>20, " MiB"))

	// Go's decoder accepts 10,000 levels, and recurses on workerd's small stack.
	for _, depth := range []int{9_900, 40_000} {
		for _, nested := range []string{
			strings.Repeat("[", depth) + strings.Repeat("]", depth),
			strings.Repeat(`{"a":`, depth) + "1" + strings.Repeat("}", depth),
		} {
			for path, body := range map[string]string{
				"/api/mcp":          testkit.ToolCall("avanzar_pedido", `{"folio":`+nested+`}`),
				"/api/comandas":     `{"mesa":` + nested + `}`,
				"/api/carta/previa": nested,
			} {
				if r := c.Do("POST", path, body); r.Status >= 500 || r.Status == 200 && !strings.Contains(strings.ToLower(r.Body), `error"`) {
					t.Errorf("%s at depth %d: status %d: %.200s", path, depth, r.Status, r.Body)
				}
			}
		}
	}
	if n := len(c.board().Tickets); n != 2 {
		t.Errorf("%d tickets, want the 2 that were within the limit", n)
	}
}

func halfABody(t *testing.T, s *rig.Server) {
	c := stocked(t, s, "stalled")
	conn, err := net.Dial("tcp", s.Addr())
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	// What does arrive is a valid menu, and would replace the kitchen's.
	const half = "nombre,precio\nAgua,1\n"
	if _, err := fmt.Fprintf(conn, "PUT /cocinas/stalled/api/carta HTTP/1.1\r\nHost: localhost\r\n"+
		"Authorization: Bearer %s\r\nContent-Length: 500\r\n\r\n%s", token, half); err != nil {
		t.Fatal(err)
	}
	inside := probe(t, s, "stalled")
	inside.waitFor(1, "pending")
	c.order("mientras")
	before := c.backup()
	conn.Close()
	inside.waitFor(0, "pending")
	if c.backup() != before {
		t.Error("half a menu changed the kitchen")
	}
	c.order("después")
}

func ticketLimits(t *testing.T, s *rig.Server) {
	c := stocked(t, s, "tickets")
	for limit, order := range map[int]func(n int) string{
		200: func(n int) string { return orderOf("7", n, 1, "") },
		999: func(n int) string { return orderOf("7", 1, n, "") },
		500: func(n int) string { return orderOf("7", 1, 1, strings.Repeat("ñ", n)) },
		60:  func(n int) string { return orderOf(strings.Repeat("ñ", n), 1, 1, "") },
	} {
		c.Want("POST", "/api/comandas", order(limit+1), 422, "limite_excedido", fmt.Sprint(limit))
		c.Want("POST", "/api/comandas", order(limit), 201)
	}
	reason := func(n int) string { return fmt.Sprintf(`{"motivo":%q}`, strings.Repeat("ñ", n)) }
	c.Want("POST", "/api/comandas/1/cancelar", reason(501), 422, "500")
	c.Want("POST", "/api/comandas/1/cancelar", reason(500), 200)
	if n := len(c.board().Tickets); n != 3 {
		t.Errorf("%d open tickets, want 3", n)
	}
}

// longMenu has names and categories long enough to pass a Durable Object's row limit.
func longMenu(dishes int) string {
	var file strings.Builder
	file.WriteString("nombre,categoria,precio\n")
	for i := range dishes {
		fmt.Fprintf(&file, "%d %s,%s,100\n", i, strings.Repeat("ñ", 110), strings.Repeat("é", 80))
	}
	return file.String()
}

func menuLimits(t *testing.T, s *rig.Server) {
	c := stocked(t, s, "menus")
	c.Want("PUT", "/api/carta", testkit.Padded(menu, 5<<20+1), 413, "5 MiB")
	c.Want("PUT", "/api/carta", testkit.Padded(menu, 5<<20), 200)
	workbook := string(testkit.Must(os.ReadFile("../screens/testdata/karte.xlsx")))
	c.Want("PUT", "/api/carta?hoja=Mittag&nombre=Gericht&precio=Preis", workbook, 200, `"nombre":"Salat"`, `"precio_centavos":800`)
	c.Want("PUT", "/api/carta", longMenu(5001), 422, "000")
	c.Want("PUT", "/api/carta", longMenu(5000), 200)

	inside := probe(t, s, "menus")
	if got := inside.sql("SELECT max(size) > 2000000 FROM records"); got != "[[1]]" {
		t.Error("the menu's record fits in one row, so this test proves little")
	}
	inside.Want("GET", "/crash", "", 500)
	if n := len(c.board().Dishes); n != 5000 {
		t.Errorf("reopened with %d dishes, want 5000", n)
	}
}

func openTicketLimit(t *testing.T, s *rig.Server) {
	// All but one of the tickets come in a backup, which is quicker than ordering them.
	sample := stocked(t, s, "sample")
	sample.order("7")
	lines := strings.SplitAfter(testkit.WithoutChecksums(sample.backup()), "\n")
	var backup strings.Builder
	backup.WriteString(lines[0] + lines[1])
	for folio := 1; folio < 2000; folio++ {
		renumber := strings.NewReplacer(`"seq":3,`, fmt.Sprintf(`"seq":%d,`, folio+2), `"folio":1,`, fmt.Sprintf(`"folio":%d,`, folio))
		backup.WriteString(renumber.Replace(lines[2]))
	}

	c := kitchen(t, s, "full").withToken()
	c.Want("PUT", "/api/diario", backup.String(), 200)
	if testkit.WithoutChecksums(c.backup()) != backup.String() {
		t.Error("a backup of several pages of small records came back changed")
	}
	c.order("la última")
	c.Want("POST", "/api/comandas", orderOf("7", 1, 1, ""), 409, "cocina_llena", "2000")
	c.Want("POST", "/api/comandas/1/cancelar", `{"motivo":"se fue"}`, 200)
	c.order("ahora sí")
}

// Local workerd does not enforce an isolate's 128 MB, so this reads Go's memory.
// Each kitchen comes in a backup, and is past the limit on a board, as a stored one may be.
func heaviestKitchens(t *testing.T, s *rig.Server) {
	inside := probe(t, s, "heavy")
	for id, load := range map[string]struct {
		dishes, closed, open int
		order                string
		refusal              string // of one more
	}{
		"ordinary":   {5000, 1000, 1999, orderOf("Terraza 12", 10, 1, "sin cebolla, por favor"), "3 MiB"},
		"long-notes": {1, 0, 76, heavyOrder, "10 MiB"},
		"many-lines": {1, 0, 283, orderOf("7", 200, 1, ""), "10 MiB"},
	} {
		var menu, backup strings.Builder
		menu.WriteString("nombre,precio\nArrachera,385\n")
		for i := range load.dishes - 1 {
			fmt.Fprintf(&menu, "Tacos de arrachera %d,125\n", i)
		}
		c := kitchen(t, s, id).withToken()
		c.Want("PUT", "/api/carta", menu.String(), 200)
		c.Want("POST", "/api/comandas", load.order, 201)
		placed, seq := strings.SplitAfter(testkit.WithoutChecksums(c.backup()), "\n")[2], 3
		inside.Want("GET", "/peak", "", 200)
		for folio := 2; folio <= load.closed+load.open; folio++ {
			seq++
			backup.WriteString(strings.NewReplacer(`"seq":3,`, fmt.Sprintf(`"seq":%d,`, seq), `"folio":1,`, fmt.Sprintf(`"folio":%d,`, folio)).Replace(placed))
			if folio > load.open {
				seq++
				fmt.Fprintf(&backup, `{"seq":%d,"at":1773520200000,"kind":"ticket_moved","version":1,"data":{"folio":%d,"to":"delivered"}}`+"\n", seq, folio)
			}
			if backup.Len() > 2<<20 || folio == load.closed+load.open {
				c.Want("PUT", "/api/diario?continuar=1", backup.String(), 200)
				backup.Reset()
			}
		}
		c.Want("POST", "/api/comandas", load.order, 409, "cocina_llena", load.refusal)
		c.Want("GET", "/api/tablero", "", 200)
		c.backup()
		c.Want("POST", "/api/comandas/1/cancelar", `{"motivo":"se fue"}`, 200)

		peak := testkit.Decode[int](t, inside.Want("GET", "/peak", "", 200).Body)
		t.Logf("%s: Go's memory reached %d MiB", id, peak>>20)
		if peak == 0 || peak > 112<<20 {
			t.Errorf("%s: want at most 112 MiB, to leave room for JavaScript", id)
		}
	}
}

func boardWeight(t *testing.T, s *rig.Server) {
	c := stocked(t, s, "weighed")
	const fitting = 22
	for range fitting {
		c.Want("POST", "/api/comandas", heavyOrder, 201)
	}
	c.Want("POST", "/api/comandas", heavyOrder, 409, "cocina_llena", "3 MiB del tablero")
	if size := len(c.Want("GET", "/api/tablero", "", 200).Body); size > 7<<19 {
		t.Errorf("the heaviest board has %d bytes, want at most 3.5 MiB", size)
	}
	c.order("ligera")
}
