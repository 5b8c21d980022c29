//go:build e2e

package worker

import (
	"maps"
	"reflect"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

func TestKept(t *testing.T) {
	state := t.TempDir()
	s := rig.Worker(t, rig.WorkerOptions{Main: rig.ProbedWorker(t), PersistDir: state, Vars: map[string]string{
		"TIZON_TOKEN": token, "TIZON_ORIGINS": allowedOrigin, "TIZON_HOSTS": allowedHost,
		"TIZON_NOW": frozen, "TIZON_TZ": "Europe/Madrid", "TIZON_CUTOFF": "05:30", "TIZON_CURRENCY": "eur",
	}})
	subtests{
		{"no object is made without the token", func(t *testing.T, s *rig.Server) { noObjectWithoutToken(t, s, state) }},
		{"the guard answers as the native one does", guardParity},
		{"a new kitchen is empty, with the Worker's settings", newKitchen},
		{"a backup streams and restores", backupAndRestore},
		{"a subscription needs the token, and follows a kitchen from empty", keptSubscription},
		{"the journal contract holds", journalContract},
		{"format 1 is read and still written", formatFixture},
		{"a newer or damaged store is refused untouched", unreadableStores},
		{"a backup breaks off at damage", damagedBackup},
		{"a failed write changes nothing", failedWrite},
		{"message limits", messageLimits},
		{"half a body blocks nobody and changes nothing", halfABody},
		{"ticket limits", ticketLimits},
		{"menu limits", menuLimits},
		{"open ticket limit", openTicketLimit},
		{"a board's weight is bounded", boardWeight},
		{"the heaviest kitchens fit in an isolate", heaviestKitchens},
		{"only a read is repeated, and never to an overloaded object", failedCalls},
		{"a weak token opens nothing", weakToken},
	}.on(t, s)
}

// stocked returns a kept kitchen that has the small menu.
func stocked(t *testing.T, s *rig.Server, id string) client {
	t.Helper()
	c := kitchen(t, s, id).withToken()
	c.Want("PUT", "/api/carta", menu, 200)
	return c
}

func newKitchen(t *testing.T, s *rig.Server) {
	root(t, s).Want("GET", "/host.json", "", 200, `{"host":"worker","demo":false}`)
	b := kitchen(t, s, "new").withToken().board()
	want := map[string]string{"zona": "Europe/Madrid", "corte": "05:30", "moneda": "EUR"}
	if b.Demo || len(b.Dishes)+len(b.Tickets) > 0 || !maps.Equal(b.Settings, want) {
		t.Errorf("a new kitchen is %+v", b)
	}

	c := stocked(t, s, "new")
	c.Want("PUT", "/api/ajustes", `{"moneda":"USD"}`, 200)
	probe(t, s, "new").Want("GET", "/crash", "", 500)
	want["moneda"] = "USD"
	if got := c.board().Settings; !maps.Equal(got, want) {
		t.Errorf("reopened, its settings are %v, want %v", got, want)
	}
}

func backupAndRestore(t *testing.T, s *rig.Server) {
	source := stocked(t, s, "source")
	for range 20 {
		source.Want("POST", "/api/comandas", heavyOrder, 201)
	}
	backup := source.backup()
	lines := strings.SplitAfter(backup, "\n")
	if n := int64(len(lines) - 1); n != source.board().Version || len(backup) < 2<<20 {
		t.Fatalf("the backup has %d lines in %d bytes", n, len(backup))
	}
	if part := source.Want("GET", "/api/diario?tras=3&limite=15", "", 200).Body; part != strings.Join(lines[3:18], "") {
		t.Error("a range that spans pages is not lines 4 to 18")
	}

	whole := kitchen(t, s, "whole").withToken()
	whole.Want("PUT", "/api/diario", strings.Join(lines[:3], "")+"{rota\n", 422, "línea 4")
	whole.Want("PUT", "/api/diario", backup, 200)
	whole.Want("PUT", "/api/diario", backup, 409, "cocina_no_vacia")

	parts := kitchen(t, s, "parts").withToken()
	parts.Want("PUT", "/api/diario", strings.Join(lines[:10], ""), 200)
	parts.Want("PUT", "/api/diario?continuar=1", strings.Join(lines[10:], ""), 200)

	for _, c := range []client{whole, parts} {
		if c.backup() != backup || c.Do("GET", "/api/tablero", "").Body != source.Do("GET", "/api/tablero", "").Body {
			t.Errorf("%s differs from the kitchen that was backed up", c.URL)
		}
	}

	// Looking at a kitchen stores the Worker's settings, so the backup's records come after that one.
	seen := kitchen(t, s, "seen").withToken()
	seen.board()
	seen.Want("PUT", "/api/diario", backup, 200)
	got, want := seen.board(), source.board()
	if got.Version = want.Version; !reflect.DeepEqual(got, want) {
		t.Error("a kitchen that had been looked at differs from the one that was backed up")
	}
}

func TestTheSecretIsSetRemovedAndSetAgain(t *testing.T) {
	options := rig.WorkerOptions{Main: rig.ProbedWorker(t), PersistDir: t.TempDir()}
	var s *rig.Server
	deploy := func(secret string) client {
		if s != nil {
			s.Stop()
		}
		options.Vars = map[string]string{"TIZON_TOKEN": secret}
		s = rig.Worker(t, options)
		return kitchen(t, s, "casa").withToken()
	}

	deploy("").order("de un extraño")
	if !deploy("").board().has("de un extraño") {
		t.Error("a restart lost a demo that was in use")
	}

	if b := deploy(token).board(); b.Demo || b.Version != 0 {
		t.Fatalf("with the secret set, the demo became %+v, want an empty kept kitchen", b)
	}
	c := stocked(t, s, "casa")
	c.order("de verdad")
	backup := c.backup()

	c = deploy("")
	for _, c := range []client{c, kitchen(t, s, "casa")} {
		c.Want("GET", "/api/tablero", "", 403, "cocina_resguardada", "TIZON_TOKEN")
		c.Want("GET", "/api/diario", "", 403, "cocina_resguardada")
		c.Want("PUT", "/api/diario", backup, 403, "cocina_resguardada")
		c.Want("POST", "/api/mcp", testkit.ToolCall("pedidos_activos", "{}"), 403, "cocina_resguardada")
	}
	probe(t, s, "casa").Want("GET", "/expire", "", 200) // the alarm left over from the demo

	if c = deploy(token); c.backup() != backup || !c.board().has("de verdad") {
		t.Error("the kept kitchen changed while the secret was away")
	}
}
