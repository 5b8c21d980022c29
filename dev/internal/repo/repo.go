// Package repo finds the checkout and runs programs in it.
package repo

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// Module is the project's module path.
const Module = "github.com/tizon-mcp/tizon"

// Root is the absolute path of the checkout.
type Root string

// Find returns the checkout that holds the working directory.
func Find() (Root, error) {
	mod, err := Root("").GoEnv("GOMOD")
	if err != nil {
		return "", err
	}
	if filepath.Base(mod) != "go.mod" {
		return "", errors.New("run this inside Tizón's checkout")
	}
	return Root(filepath.Dir(mod)), nil
}

// Path turns a slash-separated path inside the checkout into a file name.
func (r Root) Path(name string) string {
	return filepath.Join(string(r), filepath.FromSlash(name))
}

// Command prepares a program to run at the top of the checkout.
func (r Root) Command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Dir = string(r)
	cmd.Env = cmd.Environ()
	return cmd
}

// Go prepares the go command to run at the top of the checkout.
func (r Root) Go(args ...string) *exec.Cmd {
	return r.Command("go", args...)
}

// GoUntil is Go for a command that is interrupted when ctx ends.
func (r Root) GoUntil(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir, cmd.WaitDelay = string(r), 2*time.Second // it is killed after that, as it must be on Windows
	cmd.Env = cmd.Environ()
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	return cmd
}

// GoEnv returns one of the go command's settings.
func (r Root) GoEnv(name string) (string, error) {
	return Output(r.Go("env", name))
}

// With adds NAME=value pairs to cmd's environment.
func With(cmd *exec.Cmd, env ...string) *exec.Cmd {
	cmd.Env = append(cmd.Environ(), env...)
	return cmd
}

// Wasm makes cmd target WebAssembly under JavaScript.
func Wasm(cmd *exec.Cmd) *exec.Cmd {
	return With(cmd, "GOOS=js", "GOARCH=wasm")
}

// Run shows cmd's output as it comes, and names cmd if it fails.
func Run(cmd *exec.Cmd) error {
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("%s: %w", strings.Join(cmd.Args, " "), err)
	}
	return nil
}

// Output returns what cmd prints, without the final line break.
func Output(cmd *exec.Cmd) (string, error) {
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s", strings.Join(cmd.Args, " "), err, stderr.Bytes())
	}
	return strings.TrimRight(string(out), "\r\n"), nil
}
