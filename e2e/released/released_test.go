package released

import (
	"bufio"
	"database/sql"
	"fmt"
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	_ "modernc.org/sqlite" // registers the driver

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

// The service files in testdata are one kitchen as the released binary left it: its SQLite
// file, its backup, and its board. Tickets 1 to 6 come before the file's checkpoint.

const serviceVariables = "TIZON_NOW=" + frozen + " TIZON_TOKEN=" + token

// serve starts a server on db. The scripts that follow want it to hold the service kitchen.
func (s *session) serve(db string) *session {
	s.start(s.command(serviceVariables + " serve --addr 127.0.0.1:0 --origins https://caja.example --hosts cocina.example --db " + db))
	return s.wantService()
}

// serveStdio is serve with tool calls on stdio, and everything else through --watch.
func (s *session) serveStdio(db string) *session {
	cmd := s.command(serviceVariables + " stdio --watch 127.0.0.1:0 --db " + db)
	in, out := testkit.Must(cmd.StdinPipe()), bufio.NewReader(testkit.Must(cmd.StdoutPipe()))
	s.start(cmd)
	s.onStdio = func(message string) string {
		testkit.Must(fmt.Fprintln(in, message))
		return testkit.Must(out.ReadString('\n'))
	}
	return s.wantService()
}

func (s *session) wantService() *session {
	s.wantBoard = splitBoard(testkit.Decode[object](s.t, s.file("service-board.json")))
	return s
}

// wantWholeService checks that the server holds every record of the service
// kitchen, shows its board, and goes on from there as the released binary did.
func (s *session) wantWholeService() {
	s.t.Helper()
	backup := s.client.Want("GET", "/api/diario", "", http.StatusOK).Body
	for _, problem := range differences("backup", content(s.file("service.jsonl")), content(backup)) {
		s.t.Error(problem)
	}
	s.replay("stored.txt")
}

func (s *session) openSQLite() *sql.DB {
	db := testkit.Must(sql.Open("sqlite", filepath.Join(s.dir, "service.db")))
	s.t.Cleanup(func() { testkit.NoError(s.t, db.Close()) })
	return db
}

func TestRoutes(t *testing.T) { newSession(t).serve("service.db").replay("routes.txt") }

func TestProtocol(t *testing.T) { newSession(t).serve("service.db").replay("protocol.txt") }

func TestGuard(t *testing.T) { newSession(t).serve("service.db").replay("guard.txt") }

func TestCommands(t *testing.T) { newSession(t).replay("commands.txt") }

func TestTools(t *testing.T) {
	for era, modern := range map[string]bool{"legacy": false, "2026-07-28": true} {
		for transport, serve := range map[string]func(*session, string) *session{"HTTP": (*session).serve, "stdio": (*session).serveStdio} {
			t.Run(era+" on "+transport, func(t *testing.T) {
				s := newSession(t)
				s.modern = modern
				serve(s, "service.db").replay("tools.txt")
			})
		}
	}
}

func TestStoresOpenWhole(t *testing.T) {
	t.Run("SQLite with a checkpoint", func(t *testing.T) { newSession(t).serve("service.db").wantWholeService() })
	t.Run("SQLite without one", func(t *testing.T) {
		s := newSession(t)
		deleted := testkit.Must(s.openSQLite().Exec("DELETE FROM tizon_checkpoints"))
		if testkit.Must(deleted.RowsAffected()) != 1 {
			t.Fatal("the fixture has no checkpoint")
		}
		s.serve("service.db").wantWholeService()
	})
	t.Run("a backup, by tizon import", func(t *testing.T) {
		s := newSession(t)
		if outcome := rig.Run(t, s.command("import --db new.db"), s.file("service.jsonl")); outcome.Status != 0 {
			t.Fatal(outcome.Stderr)
		}
		s.serve("new.db").wantWholeService()
	})
	t.Run("a backup, over HTTP in two parts", func(t *testing.T) {
		s := newSession(t).serve("new.db")
		lines := strings.SplitAfter(s.file("service.jsonl"), "\n")
		s.client.Want("PUT", "/api/diario", strings.Join(lines[:10], ""), http.StatusOK, `"registros":10`, `"version":10`)
		s.client.Want("PUT", "/api/diario?continuar=1", strings.Join(lines[10:], ""), http.StatusOK)
		s.wantWholeService()
	})
}

// Each case alters a true recording in one way, as a break in the server would alter its side.
func TestReplayNoticesABreak(t *testing.T) {
	script := recording(t, "stored.txt")
	for _, c := range []struct{ from, to, want string }{
		{`"status":201`, `"status":200`, "result.status is 201, and was 200"},
		{`"code":"clave_reutilizada"`, `"code":"otra"`, `result.body.code is "clave_reutilizada"`},
		{`{"isError":false}`, `{"isError":true}`, "result.isError is false"},
		{"~ #5", "~ #55", `"#55`},
		{"\n+ ", "\n# ", "board."},
	} {
		problems := newSession(t).serve("service.db").check(strings.Replace(script, c.from, c.to, 1))
		testkit.Says(t, strings.Join(problems, "\n"), c.want)
	}
}
