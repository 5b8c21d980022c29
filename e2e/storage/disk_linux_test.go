package storage

import (
	"os/exec"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

// A limit on the size of the server's files stands in for the disk, since mounting a small one needs root.
func TestSQLiteOutlivesAFullDisk(t *testing.T) {
	db := newFile(t)
	cmd := exec.Command(rig.Binary(t), "serve", "--addr", "127.0.0.1:0", "--db", db, "--menu", menuFile)
	server := rig.Start(t, cmd)
	c := client{rig.NewClient(t, server.URL)}
	var roomy unix.Rlimit
	testkit.NoError(t, unix.Prlimit(cmd.Process.Pid, unix.RLIMIT_FSIZE, nil, &roomy))

	var acknowledged ledger
	acknowledged.strikeUnderLoad(t, c, 20, func() {
		testkit.NoError(t, unix.Prlimit(cmd.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: 1, Max: roomy.Max}, nil))
	})
	wantWritesToFailClearly(t, c)
	wantToStayUnhealthy(t, c)
	if b := c.mustBoard(t); !b.Menu[0].Available {
		t.Error("the board shows a write that failed")
	}
	if !strings.Contains(server.Stderr(), "not full") {
		t.Error("the log does not name the disk")
	}

	testkit.NoError(t, unix.Prlimit(cmd.Process.Pid, unix.RLIMIT_FSIZE, &roomy, nil))
	wantRecovery(t, c, &acknowledged)
	server.Kill()
	backup := export(t, db)
	acknowledged.check(t, backup)
	if strings.Contains(backup, "during the outage") {
		t.Error("an order that failed was stored")
	}
}
