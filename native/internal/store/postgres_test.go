//go:build e2e

package store

import (
	"errors"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/tizon-mcp/tizon/core/journal"
	"github.com/tizon-mcp/tizon/e2e/rig/postgres"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

func execPostgres(t testing.TB, db, statements string) {
	t.Helper()
	testkit.NoError(t, postgres.Exec(db, statements))
}

func poolOf(s *Store) *pgxpool.Pool { return s.engine.(*postgresEngine).pool }

func TestPostgres(t *testing.T) {
	server := postgres.New(t)
	testEngine(t, server.Database, execPostgres)
	for name, test := range map[string]func(*testing.T, *postgres.Server){
		"refuses changed tables untouched":        testPostgresRefusals,
		"says why it cannot connect":              testPostgresConnectionErrors,
		"commits wait for the disk":               testPostgresCommitsWait,
		"replaces connections after a restart":    testPostgresRestart,
		"gives up on a hung server":               testPostgresHang,
		"never repeats an append it may have won": testPostgresLostCommit,
		"reports a read-only server":              testPostgresReadOnly,
	} {
		t.Run(name, func(t *testing.T) { test(t, server) })
	}
}

func TestPostgresDoesNotAcknowledgeACancelledWaitForTheStandby(t *testing.T) {
	server := postgres.New(t)
	s := mustOpen(t, server.Database(t))
	testkit.NoError(t, server.SynchronousStandby(t).Crash())
	appended := make(chan error, 1)
	go func() { appended <- s.Append(t.Context(), numbered(1, 1)) }()
	testkit.WaitUntil(t, "the commit's wait is cancelled", func() bool {
		return len(server.Numbers(t, `SELECT pg_cancel_backend(pid)::int FROM pg_stat_activity WHERE wait_event = 'SyncRep'`)) > 0
	})
	testkit.WantError(t, <-appended, "only the primary has the change")
}

func BenchmarkPostgres(b *testing.B) { benchmarkEngine(b, postgres.New(b).Database) }

// dump returns everything in a database, without the random key that pg_dump adds.
func dump(t *testing.T, server *postgres.Server, db string) string {
	t.Helper()
	text, err := exec.Command(server.Program("pg_dump"), db).Output()
	testkit.NoError(t, err)
	return regexp.MustCompile(`(?m)^\\(un)?restrict .*`).ReplaceAllString(string(text), "")
}

func testPostgresRefusals(t *testing.T, server *postgres.Server) {
	db := server.Database(t)
	empty := dump(t, server, db)
	_, err := OpenExisting(t.Context(), db, "principal")
	testkit.WantError(t, err, "holds no kitchen")
	if dump(t, server, db) != empty {
		t.Error("OpenExisting changed an empty database")
	}

	execPostgres(t, db, `CREATE TABLE recipes (name text)`)
	for _, c := range append(slices.Clone(damages), []struct{ name, statements, want string }{
		{"a newer format", `UPDATE tizon_format SET version = 2; DROP TABLE tizon_records`, "upgrade tizon"},
		{"no version", `DELETE FROM tizon_format`, "damaged"},
		{"another program's table", `DROP TABLE tizon_format`, "another program's"},
	}...) {
		t.Run(c.name, func(t *testing.T) {
			execPostgres(t, db, `DROP TABLE IF EXISTS tizon_format, tizon_records, tizon_checkpoints`)
			fill(t, db)
			execPostgres(t, db, c.statements)
			before := dump(t, server, db)
			testkit.WantError(t, readAll(t, db), c.want, "left as it is")
			if dump(t, server, db) != before {
				t.Error("the refusal changed the database")
			}
		})
	}
}

func testPostgresConnectionErrors(t *testing.T, server *postgres.Server) {
	db := server.Database(t)
	execPostgres(t, db, `REVOKE CREATE ON SCHEMA public FROM PUBLIC; CREATE USER guest PASSWORD '`+server.Password+`'`)
	for url, want := range map[string]string{
		strings.Replace(db, "@", "x@", 1):            "check the URL's user and password",
		strings.Replace(db, "/kitchen", "/other", 1): "create the database",
		strings.Replace(db, "//tizon", "//guest", 1): "let this user create",
	} {
		_, err := Open(t.Context(), url, "principal")
		testkit.WantError(t, err, want, server.Addr)
		if strings.Contains(err.Error(), server.Password) {
			t.Errorf("the password shows in %q", err)
		}
	}
}

func testPostgresCommitsWait(t *testing.T, server *postgres.Server) {
	db := server.Database(t)
	for asked, want := range map[string]string{"off": "on", "remote_apply": "remote_apply"} {
		var got string
		testkit.NoError(t, poolOf(mustOpen(t, db+"&synchronous_commit="+asked)).QueryRow(t.Context(), `SHOW synchronous_commit`).Scan(&got))
		if got != want {
			t.Errorf("synchronous_commit=%s became %s, want %s", asked, got, want)
		}
	}
}

func testPostgresRestart(t *testing.T, server *postgres.Server) {
	db := server.Database(t)
	reader, writer, watcher := mustOpen(t, db), mustOpen(t, db), mustOpen(t, db)
	for _, s := range []*Store{reader, writer} {
		var held []*pgxpool.Conn
		for range 3 {
			conn, err := poolOf(s).Acquire(t.Context())
			testkit.NoError(t, err)
			held = append(held, conn)
		}
		for _, conn := range held {
			conn.Release()
		}
	}
	testkit.NoError(t, writer.Append(t.Context(), numbered(1, 1)))

	testkit.NoError(t, server.Crash())
	downErr := watcher.Ping(t.Context())
	testkit.NoError(t, server.Start())
	testkit.WantError(t, downErr, "check that Postgres is running")

	testkit.NoError(t, writer.Append(t.Context(), numbered(2, 2)))
	wantLength(t, reader, 2)
	testkit.NoError(t, watcher.Ping(t.Context()))
}

func testPostgresHang(t *testing.T, server *postgres.Server) {
	network := server.Proxy(t, server.Database(t))
	s := mustOpenWithin(t, network.URL, time.Minute)
	testkit.NoError(t, s.Append(t.Context(), numbered(1, 1)))

	s.reads.timeout, s.writes.timeout = 200*time.Millisecond, 200*time.Millisecond
	network.Frozen.Store(true)
	testkit.WantError(t, s.Append(t.Context(), numbered(2, 2)), "no answer within 200ms")
	testkit.WantError(t, s.Ping(t.Context()), "no answer within 200ms")
	_, err := open(t.Context(), network.URL, "principal", true, 100*time.Millisecond)
	testkit.WantError(t, err, "no answer within 200ms")

	s.reads.timeout, s.writes.timeout = time.Minute, time.Minute
	network.Frozen.Store(false)
	testkit.Eventually(t, func() error { return s.Ping(t.Context()) })
	// The append that timed out reached the server late, and must not have been committed.
	testkit.NoError(t, s.Append(t.Context(), numbered(2, 2)))
}

func testPostgresLostCommit(t *testing.T, server *postgres.Server) {
	network := server.Proxy(t, server.Database(t))
	s := mustOpen(t, network.URL)
	network.DropCommitAnswer.Store(true)
	err := s.Append(t.Context(), numbered(1, 1))
	testkit.WantError(t, err, "may or may not be saved")
	if errors.Is(err, journal.ErrConflict) {
		t.Error("a conflict would make the kitchen apply the command twice")
	}
	wantLength(t, s, 1)
}

func testPostgresReadOnly(t *testing.T, server *postgres.Server) {
	db := server.Database(t)
	fill(t, db)
	setReadOnly := func(value string) {
		execPostgres(t, db+"&default_transaction_read_only=off", `DO $$ BEGIN
			EXECUTE format('ALTER DATABASE %I SET default_transaction_read_only = `+value+`', current_database()); END $$`)
	}
	setReadOnly("on")
	s := mustOpen(t, db)
	wantLength(t, s, 5)
	testkit.WantError(t, s.Ping(t.Context()), "connect to the primary")
	setReadOnly("off")
	testkit.Eventually(t, func() error { return s.Ping(t.Context()) })
}
