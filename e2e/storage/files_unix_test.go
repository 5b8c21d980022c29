//go:build unix

package storage

import (
	"os"
	"os/exec"
	"os/signal"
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
