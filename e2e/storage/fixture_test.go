package storage

import (
	"database/sql"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"testing"

	_ "modernc.org/sqlite" // registers the driver

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

// The v1 files in testdata hold one kitchen as format 1 stored it: every kind of record, and in the
// databases a checkpoint with records after it. They stand for users' data, so they are never regenerated.

func fixtureFile(t *testing.T) string {
	t.Helper()
	db := newFile(t)
	testkit.NoError(t, os.WriteFile(db, []byte(testkit.ReadFile(t, "testdata/v1.db")), 0o600))
	return db
}

func execSQLite(t *testing.T, db, statements string) {
	t.Helper()
	conn, err := sql.Open("sqlite", "file:"+url.PathEscape(db))
	testkit.NoError(t, err)
	_, err = conn.Exec(statements)
	testkit.NoError(t, err)
	testkit.NoError(t, conn.Close())
}

// wantFixtureKitchen checks that db serves the fixtures' kitchen and can go on from there.
func wantFixtureKitchen(t *testing.T, db string) {
	t.Helper()
	if testkit.WithoutChecksums(export(t, db)) != fixtureBackup(t) {
		t.Error("the export differs from v1.jsonl")
	}
	wantFixtureService(t, db)
}

// wantFixtureService is wantFixtureKitchen for a journal whose records have other numbers.
func wantFixtureService(t *testing.T, db string) {
	t.Helper()
	server := serve(t, db, "--now", frozenTime)
	var b struct {
		Comandas []ticket
		Ajustes  struct{ Zona, Corte, Moneda string }
		Resumen  struct{ Entregadas, Canceladas int }
		Carta    []struct {
			ID, Estacion string
			Minutos      int
			Disponible   bool
		}
	}
	_, err := server.do(http.MethodGet, "/api/tablero", "", &b)
	testkit.NoError(t, err)
	const want = "{[{56 Barra preparando} {57 Terraza lista}] {America/Tijuana 05:30 USD} {54 2} " +
		"[{arrachera parrilla 18 true} {flan barra 3 false}]}"
	if got := fmt.Sprint(b); got != want {
		t.Errorf("the board is\n%s, want\n%s", got, want)
	}
	if again := server.with("Idempotency-Key", "fixture").mustOrder(t, "Barra"); again.Folio != 56 {
		t.Errorf("the stored key gave folio %d", again.Folio)
	}
	if next := server.mustOrder(t, "1"); next.Folio != 59 {
		t.Errorf("the next folio is %d", next.Folio)
	}
}

func TestVersion1FileOpens(t *testing.T) { wantFixtureKitchen(t, fixtureFile(t)) }

func TestVersion1BackupRestores(t *testing.T) {
	db := newFile(t)
	testkit.NoError(t, restore(t, db, fixtureBackup(t)))
	wantFixtureKitchen(t, db)
}

// testStartSkipsHistory spoils the oldest record. A start that read history would meet it, as export does.
func testStartSkipsHistory(t *testing.T, db string, exec func(t *testing.T, db, statements string)) {
	testkit.NoError(t, restore(t, db, fixtureBackup(t)))
	exec(t, db, `UPDATE tizon_records SET at = at + 1 WHERE seq = 1`)
	if open := serve(t, db).mustBoard(t).Open; len(open) != 2 {
		t.Errorf("the open tickets are %v", open)
	}
	_, err := run(rig.Binary(t), "", "export", "--db", db)
	testkit.WantError(t, err, "record 1 fails its checksum")
}

func TestEveryCommandRefusesABadFileUntouched(t *testing.T) {
	for statements, want := range map[string]string{
		`PRAGMA user_version = 2`:   "upgrade tizon",
		`PRAGMA application_id = 1`: "another program's",
		`UPDATE tizon_records SET at = 0 WHERE seq = (SELECT max(seq) FROM tizon_records)`: "restore a backup",
	} {
		db := fixtureFile(t)
		execSQLite(t, db, statements)
		before := testkit.ReadFile(t, db)
		for _, args := range [][]string{{"stdio", "--menu", menuFile}, {"serve", "--addr", "127.0.0.1:0"}, {"export"}, {"import"}} {
			output, err := run(rig.Binary(t), fixtureBackup(t), slices.Concat(args, []string{"--db", db})...)
			testkit.WantError(t, err, want, filepath.Base(db))
			files, err := os.ReadDir(filepath.Dir(db))
			testkit.NoError(t, err)
			if output != "" || len(files) != 1 || testkit.ReadFile(t, db) != before {
				t.Errorf("after %s, tizon %s printed %q or changed the files %v", statements, args[0], output, files)
			}
		}
	}
}
