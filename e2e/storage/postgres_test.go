//go:build e2e

package storage

import (
	"crypto/rand"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/e2e/rig/postgres"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

func execPostgres(t *testing.T, db, statements string) {
	t.Helper()
	testkit.NoError(t, postgres.Exec(db, statements))
}

func TestFiftyKillsLoseNoWrite(t *testing.T) {
	t.Run("SQLite", func(t *testing.T) { testKills(t, newFile(t), 50) })
	t.Run("Postgres", func(t *testing.T) { testKills(t, postgres.New(t).Database(t), 50) })
}

func TestPostgres(t *testing.T) {
	server := postgres.New(t)
	for name, test := range sharedScenarios {
		t.Run(name, func(t *testing.T) { test(t, server.Database(t)) })
	}
	t.Run("three replicas are linearizable", func(t *testing.T) { testLinearizable(t, server.Database(t), 3) })
	t.Run("a start skips history", func(t *testing.T) { testStartSkipsHistory(t, server.Database(t), execPostgres) })
	t.Run("those who wait notice a rewrite", func(t *testing.T) { testRewriteWakes(t, server.Database(t), execPostgres) })
	t.Run("a kitchen moves from SQLite", func(t *testing.T) { testMove(t, newFile(t), server.Database(t)) })
	t.Run("a kitchen moves to SQLite", func(t *testing.T) { testMove(t, server.Database(t), newFile(t)) })
	t.Run("version 1 opens", func(t *testing.T) {
		db := server.Database(t)
		execPostgres(t, db, testkit.ReadFile(t, "testdata/v1.sql"))
		wantFixtureKitchen(t, db)
	})
	t.Run("no command shows the password", func(t *testing.T) { testPasswordStaysHidden(t, server) })
}

func testPasswordStaysHidden(t *testing.T, server *postgres.Server) {
	db := server.Database(t)
	for _, bad := range []string{
		strings.Replace(db, "@", "x@", 1),
		strings.Replace(db, "@", "@x@", 1),
		strings.Replace(db, "/kitchen", "/absent", 1),
		strings.Replace(db, "disable", "perhaps", 1),
		strings.Replace(db, "postgres", "mysql", 1),
	} {
		for _, args := range [][]string{{"stdio"}, {"serve", "--addr", "127.0.0.1:0"}, {"export"}, {"import"}} {
			output, err := run(rig.Binary(t), fixtureBackup(t), append(args, "--db", bad)...)
			if err == nil || strings.Contains(output+err.Error(), server.Password) {
				t.Errorf("tizon %s printed %q, with the error %v", args[0], output, err)
			}
		}
	}
}

func TestPostgresGoesDownAndComesBack(t *testing.T) {
	server := postgres.New(t)
	db := server.Database(t)
	busy, idle := serveMenu(t, db), serve(t, db)
	var acknowledged ledger
	for range 3 {
		acknowledged.strikeUnderLoad(t, busy.client, 100, func() { testkit.NoError(t, server.Crash()) })
		wantWritesToFailClearly(t, busy.client)
		_, err := busy.board()
		testkit.WantError(t, err, "status 503")

		testkit.NoError(t, server.Start())
		wantRecovery(t, busy.client, &acknowledged)
		// This replica slept through the outage, so its connections are stale.
		acknowledged.add("%d first call", idle.mustOrder(t, "first call").Folio)
	}
	acknowledged.check(t, export(t, db))
	if log := busy.Stderr(); strings.Contains(log, server.Password) || !strings.Contains(log, "check that Postgres is running") {
		t.Error("the log shows the password, or does not name the cause")
	}
}

func TestPostgresOutlivesAFullDisk(t *testing.T) {
	server := postgres.New(t)
	db := server.Database(t)
	testkit.NoError(t, server.Crash())
	testkit.NoError(t, server.StartNearlyFull())
	replica := serveMenu(t, db)

	// Rows just small enough to stay in the table itself fill it quickly; small ones then take the last gaps.
	var acknowledged ledger
	for _, lines := range []int{2, 0} {
		var err error
		for err == nil {
			note := fmt.Sprintf(`,{"platillo":"flan","cantidad":1,"nota":%q}`, strings.Repeat(rand.Text(), 19))
			var placed ticket
			body := `{"mesa":"7","lineas":[{"platillo":"flan","cantidad":1}` + strings.Repeat(note, lines) + `]}`
			if _, err = replica.do(http.MethodPost, "/api/comandas", body, &placed); err == nil {
				acknowledged.add("%d 7", placed.Folio)
				err = replica.cancel(placed.Folio)
			}
		}
		testkit.WantError(t, err, "status 503", "almacen_no_disponible")
	}
	wantToStayUnhealthy(t, replica.client)
	replica.mustBoard(t)

	testkit.NoError(t, server.Crash())
	testkit.NoError(t, server.Start())
	wantRecovery(t, replica.client, &acknowledged)
	acknowledged.check(t, export(t, db))
}
