package main

import (
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"syscall"

	"github.com/tizon-mcp/tizon/dev/internal/build"
	"github.com/tizon-mcp/tizon/dev/internal/repo"
)

// program is a task that lives in a main package of its own, so that the
// other tasks neither download nor compile its dependencies.
func program(pkg string) func(args []string) error {
	return func(args []string) error {
		root, err := repo.Find()
		if err != nil {
			return err
		}
		dir, err := os.MkdirTemp("", "tizon-dev-")
		if err != nil {
			return err
		}
		defer os.RemoveAll(dir)
		path := filepath.Join(dir, build.Platform{}.Executable())
		if err := repo.Run(root.Go("build", "-tags", "e2e", "-buildvcs=false", "-o", path, "./"+pkg)); err != nil {
			return err
		}
		return foreground(exec.Command(path, args...))
	}
}

// foreground gives cmd the terminal and waits for it, also through its
// graceful shutdown. Ctrl-C reaches it directly; SIGTERM is passed on.
func foreground(cmd *exec.Cmd) error {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	defer signal.Stop(signals)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	if err := cmd.Start(); err != nil {
		return err
	}
	done := make(chan error, 1)
	go func() { done <- cmd.Wait() }()
	for {
		select {
		case err := <-done:
			return exitOf(err)
		case s := <-signals:
			if s == syscall.SIGTERM {
				_ = cmd.Process.Signal(s) // It fails only when cmd has already ended.
			}
		}
	}
}
