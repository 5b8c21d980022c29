//go:build unix

package review

import (
	"os/exec"
	"syscall"
)

// inOwnGroup lets a process be ended with its children, such as the server that npx starts.
func inOwnGroup(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} }

// end closes stdin, as the specification asks, and then signals whatever is left of the group.
func (p *process) end() {
	_ = p.connection.Close()
	for _, signal := range []syscall.Signal{syscall.SIGTERM, syscall.SIGKILL} {
		p.waitForExit(grace)
		if syscall.Kill(-p.cmd.Process.Pid, signal) != nil {
			return // nobody is left
		}
	}
}
