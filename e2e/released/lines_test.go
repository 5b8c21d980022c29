package released

import (
	"net/http"
	"path/filepath"
	"slices"
	"testing"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

// The lines files in testdata are one kitchen that uses the records which the
// service kitchen lacks: those of lines, counts and dish edits, and version 2 of
// a menu and of an order. They stand for users' data, so they are never regenerated.
func TestABackupWithLinesCountsAndDishEditsOpensWhole(t *testing.T) {
	s := newSession(t)
	backup := s.file("lines.jsonl")
	if outcome := rig.Run(t, s.command("import --db new.db"), backup); outcome.Status != 0 {
		t.Fatal(outcome.Stderr)
	}
	client := rig.NewClient(t, rig.Serve(t, rig.Binary(t), "--db", filepath.Join(s.dir, "new.db"), "--now", frozen).URL)
	get := func(path string) string { return client.Want("GET", path, "", http.StatusOK).Body }
	wantAsRecorded := func() {
		t.Helper()
		for _, problem := range slices.Concat(
			differences("backup", content(backup), content(get("/api/diario"))),
			differences("board", testkit.Decode[any](t, recording(t, "lines-board.json")), testkit.Decode[any](t, get("/api/tablero"))),
			differences("shift", testkit.Decode[any](t, recording(t, "lines-shift.json")), testkit.Decode[any](t, get("/api/turnos/2026-03-14"))),
		) {
			t.Error(problem)
		}
	}
	wantAsRecorded()

	// Each stored key still knows its request, so sending it again changes nothing.
	for _, repeat := range []struct {
		key, path, body string
		status          int
	}{
		{"orden", "", `{"mesa":"7","lineas":[{"platillo":"ceviche","cantidad":1,"alergia":"nuez"},` +
			`{"platillo":"arrachera","cantidad":3,"en_espera":true},{"platillo":"flan","cantidad":1,"en_espera":true}]}`, http.StatusCreated},
		{"agregada", "/2/lineas", `{"lineas":[{"platillo":"sopa-del-dia","cantidad":2,"nota":"sin crema"}]}`, http.StatusOK},
		{"anulacion", "/2/lineas/2/anular", `{"motivo":"Cambió de idea","cantidad":1}`, http.StatusOK},
		{"rehecha", "/1/lineas/1/rehacer", `{"motivo":"Salió fría"}`, http.StatusOK},
	} {
		client.With("Idempotency-Key", repeat.key).Want("POST", "/api/comandas"+repeat.path, repeat.body, repeat.status)
	}
	wantAsRecorded()
}
