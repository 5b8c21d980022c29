//go:build e2e

package worker

import (
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tizon-mcp/tizon/e2e/rig"
)

func TestDemo(t *testing.T) {
	s := rig.Worker(t, rig.WorkerOptions{Main: probeEntry(t), Vars: map[string]string{"TIZON_NOW": frozen}})
	subtests{
		{"100 kitchens fit in 48 MiB", hundredKitchens}, // first, since memory never shrinks
		{"kitchens are separate", separateKitchens},
		{"a write outlasts a pause and a crowd", pauseThenCrowd},
		{"a change ends the wait of its own boards only", heldBoards},
		{"Go starts again after it exits", goExits},
		{"the rate is bounded", rateLimit},
		{"the size is bounded", sizeLimit},
		{"a restore is refused", restoreRefused},
		{"the playground is served", playground},
		{"a kitchen's address opens the playground on it", kitchenPage},
		{"any origin may call", anyOrigin},
		{"a foreign host is refused", foreignHost},
	}.on(t, s)
}

func hundredKitchens(t *testing.T, s *rig.Server) {
	for i := range 100 {
		c := kitchen(t, s, fmt.Sprint("many-", i))
		c.order("7")
		c.must("POST", "/api/mcp", toolCall("pedidos_activos", "{}"), 200, "Arrachera")
		c.board()
	}
	bytes := decode[int](t, probe(t, s, "many-0").must("GET", "/memory", "", 200))
	t.Logf("Go's memory is %.1f MiB", float64(bytes)/(1<<20))
	if bytes == 0 || bytes > 48<<20 {
		t.Errorf("Go's memory is %d bytes, want at most 48 MiB", bytes)
	}
}

func separateKitchens(t *testing.T, s *rig.Server) {
	seeded := kitchen(t, s, "luis").backup()
	kitchen(t, s, "ana").order("de Ana")
	root(t, s).order("de la casa")

	if b := kitchen(t, s, "ana").board(); !b.Demo || !b.has("de Ana") || b.has("de la casa") {
		t.Errorf("ana holds %+v", b.Tickets)
	}
	if b := kitchen(t, s, "principal").board(); !b.has("de la casa") || b.has("de Ana") {
		t.Errorf("principal holds %+v", b.Tickets)
	}
	if kitchen(t, s, "luis").backup() != seeded {
		t.Error("orders in other kitchens changed luis")
	}
	for _, id := range []string{"a.b", "%C3%B1", strings.Repeat("a", 65)} {
		kitchen(t, s, id).must("GET", "/api/tablero", "", 404, "cocina_invalida", "64")
	}
}

// all makes n requests at once.
func all(t *testing.T, n int, request func(i int) (reply, error)) []reply {
	t.Helper()
	replies := make([]reply, n)
	var wg sync.WaitGroup
	for i := range n {
		wg.Go(func() {
			var err error
			if replies[i], err = request(i); err != nil {
				t.Error(err)
			}
		})
	}
	wg.Wait()
	return replies
}

func pauseThenCrowd(t *testing.T, s *rig.Server) {
	kitchens := []client{kitchen(t, s, "crowd-0"), kitchen(t, s, "crowd-1")}
	folio := kitchens[0].order("antes").Folio
	kitchens[1].order("antes")
	time.Sleep(2 * time.Second) // lets any timer of the first request come due
	if !kitchens[0].board().has("antes") {
		t.Fatal("the order is gone")
	}

	bump := toolCall("avanzar_pedido", fmt.Sprintf(`{"folio":%d,"desde":"recibida"}`, folio))
	var moved [2]int
	for i, r := range all(t, 40, func(i int) (reply, error) { return kitchens[i%2].try("POST", "/api/mcp", bump) }) {
		if r.status != 200 || !strings.Contains(r.body, "preparando") {
			t.Errorf("status %d: %s", r.status, r.body)
		}
		if !strings.Contains(r.body, `"isError":true`) {
			moved[i%2]++
		}
	}
	if moved != [2]int{1, 1} {
		t.Errorf("20 bumps at once moved each kitchen's ticket %v times, want once", moved)
	}
}

// watcher returns a client whose board requests are held until c's board changes.
func watcher(c client, seconds int) client {
	c.t.Helper()
	etag := c.must("GET", "/api/tablero", "", 200).header.Get("ETag")
	return c.with("If-None-Match", etag).with("Prefer", fmt.Sprint("wait=", seconds))
}

func heldBoards(t *testing.T, s *rig.Server) {
	busy, quiet := kitchen(t, s, "busy"), kitchen(t, s, "quiet")
	watchers := []client{watcher(quiet, 3), watcher(busy, 25), watcher(busy, 25)}
	start := time.Now()
	var waited [3]time.Duration
	replies := all(t, 4, func(i int) (reply, error) {
		if i == len(watchers) {
			time.Sleep(time.Second) // a board that arrives later is answered at once, and passes too
			return busy.try("POST", "/api/comandas", orderOf("nueva", 1, 1, ""))
		}
		defer func() { waited[i] = time.Since(start) }()
		return watchers[i].try("GET", "/api/tablero", "")
	})
	if replies[0].status != 304 || waited[0] < 2900*time.Millisecond {
		t.Errorf("the quiet board got %d after %v, want 304 after 3 s", replies[0].status, waited[0])
	}
	for i := 1; i < len(watchers); i++ {
		if !decode[board](t, replies[i]).has("nueva") || waited[i] >= 25*time.Second {
			t.Errorf("a busy board was not woken by the order: waited %v", waited[i])
		}
	}
}

func goExits(t *testing.T, s *rig.Server) {
	crashed, bystander := kitchen(t, s, "crashed"), kitchen(t, s, "bystander")
	crashed.order("antes")
	bystander.order("antes")
	inside := probe(t, s, "crashed")
	inside.must("GET", "/crash", "", 500, "fallo_interno")
	if memory := inside.must("GET", "/memory", "", 200).body; memory != "0" {
		t.Fatalf("Go is still running, in %s bytes", memory)
	}
	for _, c := range []client{bystander, crashed} {
		c.order("después")
		if b := c.board(); !b.has("antes") || !b.has("después") {
			t.Errorf("%s holds %+v", c.base, b.Tickets)
		}
	}
}

func rateLimit(t *testing.T, s *rig.Server) {
	c := kitchen(t, s, "flooded").with("Origin", "https://example.com")
	rush := all(t, 40, func(i int) (reply, error) { return c.try("POST", "/api/comandas", orderOf(fmt.Sprint(i), 3, 1, "")) })
	for _, r := range rush {
		if r.status != 201 {
			t.Fatalf("an order of a dinner rush got %d: %s", r.status, r.body)
		}
	}

	var refused reply
	served := len(rush)
	for round := 0; refused.status == 0; round++ {
		if round == 200 {
			t.Fatalf("%d requests were served and none refused", served)
		}
		for _, r := range all(t, 20, func(int) (reply, error) { return c.try("POST", "/api/mcp", `{"jsonrpc":"2.0","id":1,"method":"ping"}`) }) {
			if r.status == 200 {
				served++
			} else {
				refused = r
			}
		}
	}
	if served < 300 || refused.status != 429 || !strings.Contains(refused.body, "10 por segundo") ||
		refused.header.Get("Retry-After") != "1" || refused.header.Get("Access-Control-Allow-Origin") == "" {
		t.Errorf("after %d requests: %+v", served, refused)
	}
	kitchen(t, s, "neighbour").board()
	eventually(t, "the kitchen answers again", func() bool { return c.do("GET", "/api/tablero", "").status == 200 })
}

func sizeLimit(t *testing.T, s *rig.Server) {
	c := kitchen(t, s, "stuffed")
	placed := 0
	for ; c.do("POST", "/api/comandas", heavyOrder).status == 201; placed++ {
		if placed == 50 {
			t.Fatal("the demo took over 5 MB")
		}
	}
	version := c.board().Version
	probe(t, s, "stuffed").must("GET", "/crash", "", 500) // the count must not depend on memory
	c.must("POST", "/api/comandas", heavyOrder, 409, "cocina_llena", "4 MiB")
	if after := c.board().Version; after != version || placed < 25 {
		t.Errorf("took %d orders, and a refused one moved it from version %d to %d", placed, version, after)
	}
}

func restoreRefused(t *testing.T, s *rig.Server) {
	c := kitchen(t, s, "restored")
	before := c.backup()
	c.must("PUT", "/api/diario", before, 409, "demostración")
	if c.backup() != before {
		t.Error("the refused restore changed the demo")
	}
}

func TestIdleDemoIsErasedAndReseeded(t *testing.T) {
	const idle = 6 * time.Second
	s := rig.Worker(t, rig.WorkerOptions{Main: probeEntry(t), Vars: map[string]string{
		"TIZON_NOW": frozen, "TIZON_DEMO_IDLE_SECONDS": fmt.Sprint(idle.Seconds()),
	}})
	erased := func(t *testing.T, id string) bool {
		return probe(t, s, id).sql("SELECT count(*) FROM sqlite_master WHERE name IN ('tizon', 'records')") == "[[0]]"
	}

	t.Run("watching and reading count as use", func(t *testing.T) {
		c := kitchen(t, s, "watched")
		c.order("mía")
		watcher(c, int(2*idle.Seconds())).must("GET", "/api/tablero", "", 304)
		for end := time.Now().Add(2 * idle); time.Now().Before(end); time.Sleep(idle / 20) {
			c.must("POST", "/api/mcp", toolCall("pedidos_activos", "{}"), 200, "mía")
		}
	})

	t.Run("left alone it starts again", func(t *testing.T) {
		c := kitchen(t, s, "left")
		seeded := c.backup()
		c.order("mía")
		eventually(t, "the storage is erased", func() bool { return erased(t, "left") })
		if alarm := probe(t, s, "left").must("GET", "/alarm", "", 200).body; alarm != "null" {
			t.Errorf("an erased demo still has an alarm at %s", alarm)
		}
		if c.backup() != seeded {
			t.Error("the demo is not as it was first seeded")
		}
		eventually(t, "the new demo is erased in its turn", func() bool { return erased(t, "left") })
	})

	t.Run("a health check is not use", func(t *testing.T) {
		c := kitchen(t, s, "monitored")
		c.order("mía")
		eventually(t, "the order is gone", func() bool {
			c.must("GET", "/salud", "", 200)
			time.Sleep(idle / 20)
			return erased(t, "monitored") || probe(t, s, "monitored").sql("SELECT count(*) FROM records WHERE instr(CAST(data AS TEXT), 'mía')") == "[[0]]"
		})
	})
}

func TestMalformedVariablesAreNamed(t *testing.T) {
	for name, value := range map[string]string{"TIZON_TZ": "Marte/Olimpo", "TIZON_DEMO_RATE": "mucho"} {
		s := rig.Worker(t, rig.WorkerOptions{Vars: map[string]string{name: value}})
		root(t, s).must("GET", "/api/tablero", "", 500, "configuracion_invalida", name, value)
		s.Stop()
	}
}
