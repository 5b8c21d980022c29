//go:build unix

package storage

import (
	"net/http"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

func TestAClosedTerminalIsACleanStop(t *testing.T) {
	// A child would inherit an ignored SIGHUP, as under nohup, unless this process handles it.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGHUP)
	defer signal.Reset(syscall.SIGHUP)
	db := newFile(t)
	cmd := exec.Command(rig.Binary(t), "serve", "--addr", "127.0.0.1:0", "--db", db, "--menu", menuFile)
	server := rig.Start(t, cmd)
	client{rig.NewClient(t, server.URL)}.mustOrder(t, "7")

	testkit.NoError(t, cmd.Process.Signal(syscall.SIGHUP))
	if code := server.ExitCode(); code != 0 {
		t.Errorf("it ended with status %d", code)
	}
	if _, err := os.Stat(db + "-wal"); err == nil {
		t.Error("it left its log")
	}
	wantTables(t, serve(t, db).mustBoard(t), "7")
}

// serveAfterACopy returns a server with the tables "old" and "new", and a copy of its file from before "new".
func serveAfterACopy(t *testing.T) (server replica, db string, older []byte) {
	t.Helper()
	db = newFile(t)
	first := serveMenu(t, db)
	first.mustOrder(t, "old")
	first.Stop()
	older = testkit.Must(os.ReadFile(db))
	server = serve(t, db)
	server.mustOrder(t, "new")
	return server, db, older
}

// wantLeftoverLogRefused follows the refusal's advice, and then wants the older copy's kitchen.
func wantLeftoverLogRefused(t *testing.T, db string) {
	t.Helper()
	_, err := run(rig.Binary(t), "", "stdio", "--db", db)
	testkit.WantError(t, err, "left by another file", filepath.Base(db)+"-wal")
	testkit.NoError(t, os.Remove(db+"-wal"))
	wantTables(t, serve(t, db).mustBoard(t), "old")
}

func TestACopyPutBackAfterAKillDoesNotGetTheOldLog(t *testing.T) {
	server, db, older := serveAfterACopy(t)
	server.Kill()
	testkit.NoError(t, os.WriteFile(db, older, 0o600))
	wantLeftoverLogRefused(t, db)
}

func TestAFileOverwrittenWhileServing(t *testing.T) {
	server, db, older := serveAfterACopy(t)
	testkit.NoError(t, os.WriteFile(db, older, 0o600))
	wantWritesToFailClearly(t, server.client)
	testkit.WaitUntil(t, "the advice is logged", server.logged("GET /api/diario"))
	server.http.Want(http.MethodGet, "/api/diario", "", http.StatusOK, `"table":"new"`)
	server.Stop()
	if server.ExitCode() != 1 {
		t.Error("the stop reported no failure")
	}
	wantLeftoverLogRefused(t, db)
}

func TestAFileThatLosesItsNameWhileServingIsSaved(t *testing.T) {
	for _, action := range []string{"moved", "removed", "replaced"} {
		t.Run(action, func(t *testing.T) {
			server, db, older := serveAfterACopy(t)
			moved := newFile(t)
			testkit.NoError(t, os.Rename(db, moved))
			if action != "moved" {
				testkit.NoError(t, os.Remove(moved))
			}
			if action == "replaced" {
				testkit.NoError(t, os.WriteFile(db, older, 0o600))
			}
			wantWritesToFailClearly(t, server.client)
			server.Stop()

			saved := testkit.Must(filepath.Glob(db + ".saved-*"))
			if server.ExitCode() != 1 || len(saved) != 1 {
				t.Fatalf("it ended with status %d, and saved %v", server.ExitCode(), saved)
			}
			testkit.Says(t, server.Stderr(), "stop tizon with Ctrl+C", saved[0])
			wantTables(t, serve(t, saved[0]).mustBoard(t), "old", "new")
			switch action {
			case "moved":
				wantTables(t, serve(t, moved).mustBoard(t), "old", "new")
			case "replaced":
				wantLeftoverLogRefused(t, db)
			}
		})
	}
}

func TestALogRemovedWhileServingLosesNothing(t *testing.T) {
	server, db, _ := serveAfterACopy(t)
	testkit.NoError(t, os.Remove(db+"-wal"))
	wantWritesToFailClearly(t, server.client)
	server.Stop()
	testkit.Says(t, server.Stderr(), "-wal file was removed")
	wantTables(t, serve(t, db).mustBoard(t), "old", "new")
}
