//go:build e2e && unix

package install

import (
	"os"
	"sync"
	"syscall"
	"testing"

	"github.com/tizon-mcp/tizon/e2e/rig"
)

func TestTheReadmesTwoCommandsNeedOnlyGo(t *testing.T) {
	c := clone(t)
	run(t, c.goCommand("test", "./..."))

	// A first build may take longer than a server is given to start.
	run(t, c.goCommand("run", "./dev", "serve", "--help"))
	scratch := t.TempDir()
	serve := c.goCommand("run", "./dev", "serve", "--addr", "127.0.0.1:0")
	serve.Env = append(serve.Env, "TMPDIR="+scratch)
	serve.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	server := rig.Start(t, serve)
	// As in a terminal, the interrupt goes to the whole process group.
	ctrlC := sync.OnceFunc(func() { must(t, syscall.Kill(-serve.Process.Pid, syscall.SIGINT)) })
	defer ctrlC()
	checkPlayground(t, server.URL)

	ctrlC()
	server.ExitCode()
	if left, err := os.ReadDir(scratch); err != nil || len(left) > 0 {
		t.Errorf("left behind: %v, %v", left, err)
	}
	c.remove()
}
