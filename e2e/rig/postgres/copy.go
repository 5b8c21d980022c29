package postgres

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/tizon-mcp/tizon/internal/testkit"
)

// Copy returns a stopped server that holds what s holds now, for GoBackTo.
func (s *Server) Copy(t testing.TB) *Server {
	t.Helper()
	return s.baseBackup(t)
}

// GoBackTo crashes s and starts it on a copy's data, as a restore or a failover
// to a lagging standby would. It uses up the copy.
func (s *Server) GoBackTo(t testing.TB, older *Server) {
	t.Helper()
	data := filepath.Join(s.dir, "data")
	testkit.NoError(t, s.Crash())
	testkit.NoError(t, os.RemoveAll(data))
	testkit.NoError(t, os.Rename(filepath.Join(older.dir, "data"), data))
	testkit.NoError(t, s.Start())
}

// SynchronousStandby starts a standby of s, and returns once the commits of s wait for it.
func (s *Server) SynchronousStandby(t testing.TB) *Server {
	t.Helper()
	standby := s.baseBackup(t, "--write-recovery-conf")
	testkit.NoError(t, standby.Start())
	testkit.NoError(t, Exec(s.url("postgres"), `ALTER SYSTEM SET synchronous_standby_names = '*'`))
	testkit.NoError(t, Exec(s.url("postgres"), `SELECT pg_reload_conf()`))
	testkit.WaitUntil(t, "the standby is synchronous", func() bool {
		return len(s.Numbers(t, `SELECT pid FROM pg_stat_replication WHERE sync_state = 'sync'`)) > 0
	})
	return standby
}

// Promote makes a running standby a primary.
func (s *Server) Promote(t testing.TB) {
	t.Helper()
	testkit.NoError(t, Exec(s.url("postgres"), `DO $$ BEGIN ASSERT pg_promote(); END $$`))
}

// Numbers returns the one column of a query's rows.
func (s *Server) Numbers(t testing.TB, query string) []int {
	t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	conn, err := pgx.Connect(ctx, s.url("postgres"))
	testkit.NoError(t, err)
	defer conn.Close(ctx)
	rows, err := conn.Query(ctx, query)
	testkit.NoError(t, err)
	numbers, err := pgx.CollectRows(rows, pgx.RowTo[int])
	testkit.NoError(t, err)
	return numbers
}

func (s *Server) baseBackup(t testing.TB, flags ...string) *Server {
	t.Helper()
	dir, err := os.MkdirTemp("", "tizon-postgres-")
	testkit.NoError(t, err)
	other := &Server{Password: s.Password, bin: s.bin, dir: dir, account: s.account}
	t.Cleanup(func() { testkit.NoError(t, other.Close()) })
	testkit.NoError(t, s.account.own(dir))
	testkit.NoError(t, other.pickAddress())
	flags = append(flags, "--dbname="+s.url("postgres"), "--pgdata=data", "--checkpoint=fast", "--no-sync", "--no-manifest")
	if output, err := other.command(s.Program("pg_basebackup"), flags...).CombinedOutput(); err != nil {
		t.Fatal(fmt.Errorf("pg_basebackup: %w\n%s", err, output))
	}
	return other
}
