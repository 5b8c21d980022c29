package rig

import (
	"errors"
	"os/exec"
	"strings"
	"testing"
	"time"
)

// An Outcome is what a command left when it ended.
type Outcome struct {
	Stdout, Stderr string
	Status         int
}

// Run runs a command to its end, with stdin as its input. It ends the test if
// the command cannot start, or is still running after Patience.
func Run(t testing.TB, cmd *exec.Cmd, stdin string) Outcome {
	t.Helper()
	var stdout, stderr strings.Builder
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(stdin), &stdout, &stderr
	if err := cmd.Start(); err != nil {
		t.Fatalf("cannot start %s: %v", cmd, err)
	}
	limit := time.AfterFunc(Patience, func() { _ = cmd.Process.Kill() })
	err := cmd.Wait()
	if !limit.Stop() {
		t.Fatalf("%s did not end within %s:\n%s", cmd, Patience, &stderr)
	}
	if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited {
		t.Fatalf("%s: %v", cmd, err)
	}
	return Outcome{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}
