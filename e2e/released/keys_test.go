package released

import (
	"net/http"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

// The keys files in testdata are one kitchen with keys, a pairing and an OAuth grant.
// keys-held.json is what its devices and its assistant hold, signed with this package's
// throwaway token. They stand for users' data, so they are never regenerated.
func TestABackupWithKeysOpensWholeAndItsCredentialsStillWork(t *testing.T) {
	s := newSession(t)
	backup := s.file("keys.jsonl")
	if outcome := rig.Run(t, s.command("import --db new.db --keep-keys"), backup); outcome.Status != 0 {
		t.Fatal(outcome.Stderr)
	}
	t.Setenv("TIZON_TOKEN", token)
	serve := func(now string) rig.Client {
		return rig.NewClient(t, rig.Serve(t, rig.Binary(t), "--db", filepath.Join(s.dir, "new.db"), "--now", now, "--public-url", "https://cocina.example").URL)
	}
	client := serve(frozen)
	get := func(path string) string { return client.WithToken(token).Want("GET", path, "", http.StatusOK).Body }
	for _, problem := range slices.Concat(
		differences("backup", content(backup), content(get("/api/diario"))),
		differences("keys", testkit.Decode[any](t, s.file("keys-list.json")), testkit.Decode[any](t, get("/api/llaves"))),
		differences("shift", testkit.Decode[any](t, s.file("keys-shift.json")), testkit.Decode[any](t, get("/api/turnos/2026-03-14"))),
	) {
		t.Error(problem)
	}

	held := testkit.Decode[struct {
		Roles                    map[string]string
		Revoked, Client, Refresh string
	}](t, s.file("keys-held.json"))
	client = serve("2026-05-14T20:30:00Z")
	for _, role := range []string{"dueno", "servicio", "lectura"} {
		if got := client.WithToken(held.Roles[role]).Want("GET", "/api/tablero", "", http.StatusOK).Header.Get("Tizon-Rol"); got != role {
			t.Errorf("the key of %s has the role %q", role, got)
		}
	}
	client.WithToken(held.Revoked).Want("GET", "/api/tablero", "", http.StatusUnauthorized)

	refresh := url.Values{"grant_type": {"refresh_token"}, "client_id": {held.Client}, "refresh_token": {held.Refresh}}
	renewed := client.With("Content-Type", "application/x-www-form-urlencoded").Want("POST", "/oauth/token", refresh.Encode(), http.StatusOK)
	client.WithToken(testkit.Decode[object](t, renewed.Body)["access_token"].(string)).
		Want("POST", "/api/mcp", testkit.ToolCall("avanzar_pedido", `{"folio":2}`), http.StatusOK, "preparando → lista")

	// The assistant's registration lives in its id, with which it asks again to step up.
	client.Want("GET", "/oauth/autorizar?response_type=code&code_challenge_method=S256&code_challenge="+strings.Repeat("A", 43)+"&client_id="+held.Client,
		"", http.StatusOK, "asistente.example")
}
