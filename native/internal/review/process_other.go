//go:build !unix

package review

import (
	"os/exec"
	"strconv"
)

func inOwnGroup(*exec.Cmd) {}

// end kills the process with its children. Windows finds them through their parent,
// so that must not be asked to exit first.
func (p *process) end() {
	if !p.hasExited() {
		_ = exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(p.cmd.Process.Pid)).Run()
		_ = p.cmd.Process.Kill()
	}
	_ = p.connection.Close()
}
