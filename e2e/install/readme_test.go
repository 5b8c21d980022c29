//go:build e2e && unix

package install

import (
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"syscall"
	"testing"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

func TestTheReadmesTwoCommandsNeedOnlyGo(t *testing.T) {
	c := clone(t)
	run(t, withShell(t, c.goCommand("test", "./...")))

	// A first build may take longer than a server is given to start.
	run(t, c.goCommand("run", "./dev", "serve", "--help"))
	scratch := t.TempDir()
	serve := c.goCommand("run", "./dev", "serve", "--addr", "127.0.0.1:0")
	serve.Env = append(serve.Env, "TMPDIR="+scratch)
	serve.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	server := rig.Start(t, serve)
	// As in a terminal, the interrupt goes to the whole process group.
	ctrlC := sync.OnceFunc(func() { testkit.NoError(t, syscall.Kill(-serve.Process.Pid, syscall.SIGINT)) })
	defer ctrlC()
	checkPlayground(t, server.URL)

	ctrlC()
	server.ExitCode()
	if left, err := os.ReadDir(scratch); err != nil || len(left) > 0 {
		t.Errorf("left behind: %v, %v", left, err)
	}
	c.remove()
}

// withShell adds to cmd's PATH the sh that every Unix has, and nothing beside
// it. The tests paste printed commands into one.
func withShell(t *testing.T, cmd *exec.Cmd) *exec.Cmd {
	dir := t.TempDir()
	testkit.NoError(t, os.Symlink("/bin/sh", filepath.Join(dir, "sh")))
	cmd.Env = append(cmd.Env, "PATH="+goBin(t)+":"+dir)
	return cmd
}
