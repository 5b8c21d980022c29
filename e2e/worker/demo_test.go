//go:build e2e

package worker

import (
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/testkit"
	"github.com/tizon-mcp/tizon/internal/wire"
)

func TestDemo(t *testing.T) {
	s := rig.Worker(t, rig.WorkerOptions{Main: rig.ProbedWorker(t), Vars: map[string]string{"TIZON_NOW": frozen}})
	subtests{
		{"100 kitchens fit in 48 MiB", hundredKitchens}, // first, since memory never shrinks
		{"kitchens are separate", separateKitchens},
		{"a write outlasts a pause and a crowd", pauseThenCrowd},
		{"a change ends the wait of its own boards only", heldBoards},
		{"Go starts again after it exits", goExits},
		{"reads and notifications stay in their kitchen", separateResources},
		{"a subscription outlives Go", streamOutlivesGo},
		{"a closed subscription frees its place", closedStreamFreesItsPlace},
		{"a watched kitchen hibernates, and its watchers hear of a change", watchedKitchenHibernates},
		{"a broken socket means asking again", brokenSockets},
		{"a reset drops what Go had cached", resetUnderWatch},
		{"no change is lost while a watcher connects", noChangeLost},
		{"a client cannot open a socket", noSocketForClients},
		{"the rate is bounded", rateLimit},
		{"the size is bounded", sizeLimit},
		{"a restore is refused", restoreRefused},
		{"the playground is served", playground},
		{"a kitchen's address opens the playground, whose plain files do not run the Worker", kitchenPage},
		{"any origin may call", anyOrigin},
		{"a foreign host is refused", foreignHost},
		{"a secret is set and changed while the isolate lives", changedSecret}, // last, since it ends the demo
	}.on(t, s)
}

func hundredKitchens(t *testing.T, s *rig.Server) {
	for i := range 100 {
		c := kitchen(t, s, fmt.Sprint("many-", i))
		c.order("7")
		c.Want("POST", "/api/mcp", testkit.ToolCall("pedidos_activos", "{}"), 200, "Arrachera")
		c.board()
	}
	bytes := testkit.Decode[int](t, probe(t, s, "many-0").Want("GET", "/memory", "", 200).Body)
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
		kitchen(t, s, id).Want("GET", "/api/tablero", "", 404, "cocina_invalida", "64")
	}
}

// all makes n requests at once.
func all(t *testing.T, n int, request func(i int) (rig.Reply, error)) []rig.Reply {
	t.Helper()
	replies := make([]rig.Reply, n)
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
	// Timers fire in order, so any that those requests left has come due when this one ends.
	timer, began := watcher(kitchen(t, s, "crowd-timer"), 2), time.Now()
	timer.Want("GET", "/api/tablero", "", 304)
	if held := time.Since(began); held < 1900*time.Millisecond {
		t.Fatalf("a quiet board was held for %v, want 2 s", held)
	}
	if !kitchens[0].board().has("antes") {
		t.Fatal("the order is gone")
	}

	bump := testkit.ToolCall("avanzar_pedido", fmt.Sprintf(`{"folio":%d,"desde":"recibida"}`, folio))
	var moved [2]int
	for i, r := range all(t, 40, func(i int) (rig.Reply, error) { return kitchens[i%2].Try("POST", "/api/mcp", bump) }) {
		if r.Status != 200 || !strings.Contains(r.Body, "preparando") {
			t.Errorf("status %d: %s", r.Status, r.Body)
		}
		if !strings.Contains(r.Body, `"isError":true`) {
			moved[i%2]++
		}
	}
	if moved != [2]int{1, 1} {
		t.Errorf("20 bumps at once moved each kitchen's ticket %v times, want once", moved)
	}
}

// watcher returns a client whose board requests are held until c's board changes.
func watcher(c client, seconds int) client {
	c.T.Helper()
	etag := c.Want("GET", "/api/tablero", "", 200).Header.Get("ETag")
	return c.with("If-None-Match", etag).with("Prefer", fmt.Sprint("wait=", seconds))
}

// hold sends n board requests, and returns once the kitchen holds them all. Their replies come on the channel.
func hold(t *testing.T, s *rig.Server, id string, n int) <-chan rig.Reply {
	t.Helper()
	c, replies := watcher(kitchen(t, s, id), 25), make(chan rig.Reply, n)
	for range n {
		go func() {
			r, err := c.Try("GET", "/api/tablero", "")
			if err != nil {
				r.Body = err.Error()
			}
			replies <- r
		}()
	}
	probe(t, s, id).waitFor(n, "boards")
	return replies
}

func heldBoards(t *testing.T, s *rig.Server) {
	busy, quiet := hold(t, s, "busy", 2), hold(t, s, "quiet", 1)
	kitchen(t, s, "busy").order("nueva")
	if n := probe(t, s, "busy").count("boards"); n != 0 {
		t.Fatalf("%d boards are still held after the order", n)
	}
	testkit.Says(t, (<-busy).Body, "nueva")
	testkit.Says(t, (<-busy).Body, "nueva")

	// Had that order woken the quiet board, it would have ended with 304 and missed this one.
	kitchen(t, s, "quiet").order("suya")
	testkit.Says(t, (<-quiet).Body, "suya")
}

func goExits(t *testing.T, s *rig.Server) {
	crashed, bystander := kitchen(t, s, "crashed"), kitchen(t, s, "bystander")
	crashed.order("antes")
	bystander.order("antes")
	inside := probe(t, s, "crashed")
	inside.Want("GET", "/crash", "", 500, "fallo_interno")
	if memory := inside.Want("GET", "/memory", "", 200).Body; memory != "0" {
		t.Fatalf("Go is still running, in %s bytes", memory)
	}
	for _, c := range []client{bystander, crashed} {
		c.order("después")
		if b := c.board(); !b.has("antes") || !b.has("después") {
			t.Errorf("%s holds %+v", c.URL, b.Tickets)
		}
	}
}

func rateLimit(t *testing.T, s *rig.Server) {
	c := kitchen(t, s, "flooded").with("Origin", "https://example.com")
	rush := all(t, 40, func(i int) (rig.Reply, error) {
		return c.Try("POST", "/api/comandas", orderOf(fmt.Sprint(i), 3, 1, ""))
	})
	for _, r := range rush {
		if r.Status != 201 {
			t.Fatalf("an order of a dinner rush got %d: %s", r.Status, r.Body)
		}
	}

	var refused rig.Reply
	served := len(rush)
	for round := 0; refused.Status == 0; round++ {
		if round == 200 {
			t.Fatalf("%d requests were served and none refused", served)
		}
		for _, r := range all(t, 20, func(int) (rig.Reply, error) {
			return c.Try("POST", "/api/mcp", `{"jsonrpc":"2.0","id":1,"method":"ping"}`)
		}) {
			if r.Status == 200 {
				served++
			} else {
				refused = r
			}
		}
	}
	if served < 300 || refused.Status != 429 || !strings.Contains(refused.Body, "10 por segundo") ||
		refused.Header.Get("Retry-After") != "1" || refused.Header.Get("Access-Control-Allow-Origin") == "" {
		t.Errorf("after %d requests: %+v", served, refused)
	}
	kitchen(t, s, "neighbour").board()
	testkit.WaitUntil(t, "the kitchen answers again", func() bool { return c.Do("GET", "/api/tablero", "").Status == 200 })
}

func sizeLimit(t *testing.T, s *rig.Server) {
	c := kitchen(t, s, "stuffed")
	c.Want("PUT", "/api/carta", longMenu(4000), 200) // some 2 MiB of journal
	c.Want("POST", "/api/platillos", `{"nombre":"Arrachera","precio_centavos":38500}`, 201)
	placed := 0
	for ; c.Do("POST", "/api/comandas", heavyOrder).Status == 201; placed++ {
		if placed == 20 {
			t.Fatal("the demo took over 4 MiB")
		}
	}
	version := c.board().Version
	probe(t, s, "stuffed").Want("GET", "/crash", "", 500) // the count must not depend on memory
	c.Want("POST", "/api/comandas", heavyOrder, 409, "cocina_llena", "4 MiB")
	if after := c.board().Version; after != version || placed < 5 {
		t.Errorf("took %d orders, and a refused one moved it from version %d to %d", placed, version, after)
	}
}

func restoreRefused(t *testing.T, s *rig.Server) {
	c := kitchen(t, s, "restored")
	before := c.backup()
	c.Want("PUT", "/api/diario", before, 409, "demostración")
	if c.backup() != before {
		t.Error("the refused restore changed the demo")
	}
}

func TestIdleDemoIsErasedAndReseeded(t *testing.T) {
	const idle = 6 * time.Second
	s := rig.Worker(t, rig.WorkerOptions{Main: rig.ProbedWorker(t), Vars: map[string]string{
		"TIZON_NOW": frozen, "TIZON_DEMO_IDLE_SECONDS": fmt.Sprint(idle.Seconds()), "TIZON_DEMO_RATE": "1000",
	}})
	erased := func(t *testing.T, id string) bool {
		return probe(t, s, id).sql("SELECT count(*) FROM sqlite_master WHERE name IN ('tizon', 'records')") == "[[0]]"
	}

	t.Run("watching and reading count as use", func(t *testing.T) {
		c := kitchen(t, s, "watched")
		c.order("mía")
		heard := kitchen(t, s, "heard")
		heard.order("mía")
		heard.Listen(wire.BoardURI)
		watcher(c, int(2*idle.Seconds())).Want("GET", "/api/tablero", "", 304)
		if !heard.board().has("mía") {
			t.Error("a demo with a listener was erased")
		}
		kitchen(t, s, "unread").order("mía")
		testkit.WaitUntil(t, "a demo that was used later, and is not read, is erased", func() bool {
			outlived := erased(t, "unread")
			c.Want("POST", "/api/mcp", testkit.ToolCall("pedidos_activos", "{}"), 200, "mía")
			return outlived || t.Failed()
		})
	})

	t.Run("left alone it starts again", func(t *testing.T) {
		c := kitchen(t, s, "left")
		seeded := c.backup()
		c.order("mía")
		testkit.WaitUntil(t, "the storage is erased", func() bool { return erased(t, "left") })
		if alarm := probe(t, s, "left").Want("GET", "/alarm", "", 200).Body; alarm != "null" {
			t.Errorf("an erased demo still has an alarm at %s", alarm)
		}
		if c.backup() != seeded {
			t.Error("the demo is not as it was first seeded")
		}
		testkit.WaitUntil(t, "the new demo is erased in its turn", func() bool { return erased(t, "left") })
	})

	t.Run("a health check is not use", func(t *testing.T) {
		c := kitchen(t, s, "monitored")
		c.order("mía")
		testkit.WaitUntil(t, "the order is gone", func() bool {
			c.Want("GET", "/salud", "", 200)
			return erased(t, "monitored")
		})
	})
}

func TestNewDemosAreBounded(t *testing.T) {
	options := rig.WorkerOptions{Main: rig.ProbedWorker(t), PersistDir: t.TempDir(), Vars: map[string]string{"TIZON_DEMO_KITCHENS_PER_HOUR": "1"}}
	s := rig.Worker(t, options)
	for i := range 3 {
		c := kitchen(t, s, fmt.Sprint("scanned-", i))
		c.Want("GET", "/api/nada", "", 404, "ruta_desconocida")
		c.Want("GET", "/api/comandas/999", "", 404, "folio_desconocido")
		c.Want("POST", "/api/comandas/999/cancelar", `{"motivo":"se fue"}`, 404, "folio_desconocido")
		c.Want("GET", "/.well-known/security.txt", "", 404)
		c.Want("GET", "/salud", "", 200)
	}
	for _, r := range all(t, 30, func(i int) (rig.Reply, error) {
		return kitchen(t, s, fmt.Sprint("early-", i%10)).Try("GET", "/api/tablero", "")
	}) {
		if r.Status != 200 {
			t.Fatalf("one of the first ten kitchens got %d: %s", r.Status, r.Body)
		}
	}

	s.Stop() // the count must not depend on memory
	s = rig.Worker(t, options)
	refused := kitchen(t, s, "late").Want("GET", "/api/tablero", "", 429, "demasiadas_cocinas", "10 cocinas", "1 por hora")
	if seconds := testkit.Decode[int](t, refused.Header.Get("Retry-After")); seconds < 3000 || seconds > 3600 {
		t.Errorf("Retry-After is %d, want what is left of an hour", seconds)
	}
	for _, id := range []string{"late", "scanned-0"} {
		if tables := probe(t, s, id).sql("SELECT count(*) FROM sqlite_master WHERE name IN ('tizon', 'records')"); tables != "[[0]]" {
			t.Errorf("%s has %s tables", id, tables)
		}
	}
	kitchen(t, s, "early-0").order("sigue")
	root(t, s).Want("GET", "/salud", "", 200, "ok")

	visitor := rig.Open(t, s.URL, rig.PageOptions{})
	visitor.WaitText("#banner-demo-full", "corre en esta pestaña")
	visitor.WaitText("#server", "Esta pestaña")
	visitor.CallEveryTool()
}

func TestMalformedVariablesAreNamed(t *testing.T) {
	for name, value := range map[string]string{"TIZON_TZ": "Marte/Olimpo", "TIZON_DEMO_RATE": "mucho"} {
		s := rig.Worker(t, rig.WorkerOptions{Vars: map[string]string{name: value}})
		root(t, s).Want("GET", "/api/tablero", "", 500, "configuracion_invalida", name, value)
		s.Stop()
	}
}
