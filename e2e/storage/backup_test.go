package storage

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

// frozenTime is a few minutes after the fixtures' last record.
const frozenTime = "2026-03-14T20:30:00Z"

func fixtureBackup(t *testing.T) string {
	t.Helper()
	return testkit.ReadFile(t, "testdata/v1.jsonl")
}

// wantSameKitchen compares everything that two databases put on the board.
func wantSameKitchen(t *testing.T, a, b string) {
	t.Helper()
	var boards [2]json.RawMessage
	now := time.Now().Format(time.RFC3339)
	for i, db := range []string{a, b} {
		server := serve(t, db, "--now", now)
		_, err := server.do(http.MethodGet, "/api/tablero", "", &boards[i])
		testkit.NoError(t, err)
		server.Stop()
	}
	if !bytes.Equal(boards[0], boards[1]) {
		t.Errorf("the boards differ:\n%s\n%s", boards[0], boards[1])
	}
}

// testMove takes a kitchen in service from one database to another.
func testMove(t *testing.T, from, to string) {
	testkit.NoError(t, restore(t, from, fixtureBackup(t)))
	server := serve(t, from)
	placed := server.with("Idempotency-Key", "moving").mustOrder(t, "Señora Ñ \"junto a\" la 🔥")
	backup := export(t, from)
	server.Stop()

	testkit.NoError(t, restore(t, to, backup))
	if export(t, to) != backup {
		t.Error("the moved kitchen exports other bytes")
	}
	wantSameKitchen(t, from, to)
	moved := serve(t, to)
	if again := moved.with("Idempotency-Key", "moving").mustOrder(t, placed.Table); again != placed {
		t.Errorf("the key gave %v after the move, and %v before", again, placed)
	}
	if next := moved.mustOrder(t, "1"); next.Folio != placed.Folio+1 {
		t.Errorf("folio %d follows %d", next.Folio, placed.Folio)
	}
}

func testImportRefusals(t *testing.T, db string) {
	good := fixtureBackup(t)
	lines := strings.SplitAfter(good, "\n")
	last := lines[len(lines)-2]
	allButLast := strings.TrimSuffix(good, last)
	for name, c := range map[string]struct{ backup, want string }{
		"an empty file":     {"", "vacío"},
		"a menu":            {testkit.ReadFile(t, menuFile), "línea 1 "},
		"a cut last line":   {good[:len(good)-10], fmt.Sprintf("línea %d ", len(lines)-1)},
		"a missing line":    {strings.Replace(good, lines[40], "", 1), "Toca el registro 41"},
		"a repeated line":   {good + last, "o las repite"},
		"an unknown kind":   {allButLast + strings.Replace(last, `"kind":"`, `"kind":"new_`, 1), "más nuevo"},
		"a newer version":   {allButLast + strings.Replace(last, `"version":1`, `"version":99`, 1), "más nuevo"},
		"an unknown ticket": {allButLast + strings.Replace(last, `"folio":`, `"folio":99`, 1), "there is no ticket"},
	} {
		t.Run(name, func(t *testing.T) { testkit.WantError(t, restore(t, db, c.backup), c.want) })
	}

	// This succeeds only if every refusal left the kitchen empty.
	testkit.NoError(t, restore(t, db, good))
	testkit.WantError(t, restore(t, db, good), "is not empty")
	if testkit.WithoutChecksums(export(t, db)) != good {
		t.Error("a refused import changed the kitchen")
	}
}

func testExportOfNothing(t *testing.T, db string) {
	for range 2 {
		backup, err := run(rig.Binary(t), "", "export", "--db", db)
		testkit.WantError(t, err, "check --db")
		if backup != "" {
			t.Errorf("it printed %q", backup)
		}
	}
}

// v1-checked.jsonl is a backup with checksums, and with every character that JSON escapes.
func TestABackupWithChecksumsRestores(t *testing.T) {
	backup, db := testkit.ReadFile(t, "testdata/v1-checked.jsonl"), newFile(t)
	testkit.NoError(t, restore(t, db, backup))
	if export(t, db) != backup {
		t.Error("the export differs from v1-checked.jsonl")
	}
}

func TestADatabaseThatWasGivenOnlyAZoneTakesABackup(t *testing.T) {
	db := newFile(t)
	serve(t, db, "--tz", "Asia/Tokyo").Stop()
	testkit.NoError(t, restore(t, db, fixtureBackup(t)))
	wantFixtureService(t, db)
}

func TestADamagedKitchenIsRescued(t *testing.T) {
	db, rescued := newFile(t), newFile(t)
	testkit.NoError(t, restore(t, db, fixtureBackup(t)))
	// Record 5 places ticket 1, and the next three move it. The checkpoint lies past them.
	execSQLite(t, db, `UPDATE tizon_records SET at = at + 1 WHERE seq = 5; DELETE FROM tizon_records WHERE seq = 6`)
	before := testkit.ReadFile(t, db)
	_, err := run(rig.Binary(t), "", "export", "--db", db)
	testkit.WantError(t, err, "tizon rescue")

	report, err := run(rig.Binary(t), "", "rescue", "--db", db, "--to", rescued)
	testkit.NoError(t, err)
	testkit.Says(t, report, "Left out records 5 to 6", "fails its checksum", "Left out record 7", "there is no ticket 1",
		fmt.Sprintf("Rescued %d records", strings.Count(fixtureBackup(t), "\n")-4))
	testkit.NoError(t, restore(t, newFile(t), export(t, rescued)))
	if open := serve(t, rescued).mustBoard(t).Open; len(open) != 2 {
		t.Errorf("the open tickets are %v", open)
	}
	_, err = run(rig.Binary(t), "", "rescue", "--db", db, "--to", db)
	testkit.WantError(t, err, "is not empty")
	if testkit.ReadFile(t, db) != before {
		t.Error("the damaged file changed")
	}
}
