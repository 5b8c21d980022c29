package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/tizon-mcp/tizon/dev/internal/build"
	"github.com/tizon-mcp/tizon/dev/internal/repo"
	"github.com/tizon-mcp/tizon/e2e/rig/postgres"
)

const (
	peersDir = "dev/internal/bench/peers/"

	// patience bounds any one step, so that a hung server fails the run.
	patience = 2 * time.Minute
)

// frozen is the clock of every kitchen whose answers are compared: a Saturday
// evening in Mexico City.
var frozen = time.Date(2026, 3, 15, 2, 30, 0, 0, time.UTC)

var frozenText = frozen.Format(time.RFC3339)

type options struct {
	rounds   int
	dist     string
	released string
}

// slowRounds is for a comparison whose round takes many seconds. It is odd, so that it has a middle.
func (o options) slowRounds() int { return o.rounds/2 | 1 }

// A lab holds what the sections share.
type lab struct {
	workerdPath string // found once, so that a timed start does not include Node's
	options
	report
	ctx      context.Context
	root     repo.Root
	dir      string // removed after the run
	script   func() (*script, error)
	cleanups []func()
}

// newLab builds the artefacts as a release does, unless it is given a build.
func newLab(ctx context.Context, o options) (l *lab, err error) {
	l = &lab{options: o, report: report{out: os.Stdout}, ctx: ctx}
	l.script = sync.OnceValues(l.record)
	if l.root, err = repo.Find(); err != nil {
		return nil, err
	}
	if l.dir, err = os.MkdirTemp("", "tizon-bench-"); err != nil {
		return nil, err
	}
	if l.dist != "" {
		l.dist, err = filepath.Abs(l.dist)
	} else {
		l.dist = filepath.Join(l.dir, "dist")
		err = l.buildDist()
	}
	if err != nil {
		_ = os.RemoveAll(l.dir) // the first error is the one to tell
	}
	return l, err
}

func (l *lab) buildDist() error {
	builder, err := build.New(l.root, build.Options{})
	if err != nil {
		return err
	}
	for _, target := range build.Targets {
		if _, err := builder.Write(target, l.dist); err != nil {
			return err
		}
	}
	return nil
}

// measure runs one section, then ends whatever it started.
func (l *lab) measure(s section) error {
	defer func() {
		for _, cleanup := range slices.Backward(l.cleanups) {
			cleanup()
		}
		l.cleanups = nil
	}()
	return s.measure(l)
}

func (l *lab) afterSection(cleanup func()) { l.cleanups = append(l.cleanups, cleanup) }

// command prepares a program whose environment holds none of the caller's
// settings for Tizón, Go or Node.
func (l *lab) command(program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(l.ctx, program, args...)
	cmd.Dir = string(l.root)
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "NODE_ENV=production"}
	return cmd
}

func (l *lab) tizon(args ...string) *exec.Cmd {
	return l.command(filepath.Join(l.dist, build.Platform{}.Executable()), args...)
}

// serveArgs run `tizon serve` on a free port, with its clock frozen.
var serveArgs = []string{"serve", "--addr", "127.0.0.1:0", "--now", frozenText}

func (l *lab) serve(args ...string) (*process, error) {
	return l.listen(l.tizon(slices.Concat(serveArgs, args)...))
}

// buildPeer compiles one of the Go baselines with the flags that Tizón gets. The
// file's extension says for where.
func (l *lab) buildPeer(file string) (string, error) {
	path := filepath.Join(l.dir, file)
	name, isWasm := strings.CutSuffix(strings.TrimSuffix(file, ".exe"), ".wasm")
	cmd := l.root.Go("build", "-trimpath", "-buildvcs=false", "-ldflags", "-s -w", "-o", path)
	if isWasm {
		cmd = repo.Wasm(cmd)
		cmd.Args = append(cmd.Args, build.ServerFlags...)
	}
	cmd.Args = append(cmd.Args, "./"+peersDir+name)
	return path, repo.Run(cmd)
}

// An engine makes empty databases, and returns what --db takes.
type engine struct {
	name   string
	create func() (string, error)
}

func (l *lab) sqlite() engine {
	return engine{"SQLite", func() (string, error) {
		dir, err := os.MkdirTemp(l.dir, "sqlite-")
		return filepath.Join(dir, "kitchen.db"), err
	}}
}

// engines returns SQLite, and a Postgres server that ends with the section.
func (l *lab) engines() ([]engine, error) {
	server, err := postgres.Launch()
	if err != nil {
		return nil, err
	}
	l.afterSection(func() {
		if err := server.Close(); err != nil {
			fmt.Fprintln(os.Stderr, "stopping Postgres:", err)
		}
	})
	return []engine{l.sqlite(), {"Postgres", server.CreateDatabase}}, nil
}

func (l *lab) pause(d time.Duration) {
	select {
	case <-time.After(d):
	case <-l.ctx.Done():
	}
}

// takeTurns calls measure for each of n rivals in every round. Each round
// begins with the next rival, so that none always follows the same other.
func (l *lab) takeTurns(rounds, n int, measure func(rival int) error) error {
	for turn := range rounds * n {
		if err := l.ctx.Err(); err != nil {
			return err
		}
		if err := measure((turn + turn/n) % n); err != nil {
			return err
		}
	}
	return nil
}
