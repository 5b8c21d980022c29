// Command dev runs the project's tasks: go run ./dev TASK. It uses no shell,
// so every task works alike on Linux, macOS and Windows.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
)

type task struct {
	name    string
	summary string
	run     func(args []string) error
}

var tasks = []task{
	{"serve", "build, then run `tizon serve` with the remaining arguments; --server DIR runs your own server", serveTask},
	{"build", "write dist/tizon, dist/site and dist/worker; --server DIR builds your own server", buildTask},
	{"install", "put tizon, with its playground, in GOBIN", installTask},
	{"release", "write archives, bundles and checksums to dist/release", releaseTask},
	{"check", "run the linters, the budgets and the tests that need more than Go", checkTask},
	{"ci", "on Debian, as root: install the check's tools, then run the tests and the check", ciTask},
	{"shot", "save a picture of a page, using Chromium", program("dev/internal/shot")},
	{"bench", "measure Tizón, and its host beside the official SDKs", program("dev/internal/bench")},
}

// errUsage marks a mistake in the command line that was already explained.
var errUsage = errors.New("bad usage")

func main() {
	os.Exit(run(os.Args[1:], os.Stderr))
}

func run(args []string, stderr io.Writer) int {
	if len(args) == 0 {
		usage(stderr)
		return 2
	}
	if slices.Contains([]string{"help", "-h", "-help", "--help"}, args[0]) {
		usage(stderr)
		return 0
	}
	i := slices.IndexFunc(tasks, func(t task) bool { return t.name == args[0] })
	if i < 0 {
		fmt.Fprintf(stderr, "dev: there is no task %q\n\n", args[0])
		usage(stderr)
		return 2
	}
	var exit childExit
	switch err := tasks[i].run(args[1:]); {
	case err == nil, errors.Is(err, flag.ErrHelp):
		return 0
	case errors.Is(err, errUsage):
		return 2
	case errors.As(err, &exit):
		return int(exit)
	default:
		fmt.Fprintf(stderr, "dev %s: %v\n", args[0], err)
		return 1
	}
}

func usage(w io.Writer) {
	fmt.Fprint(w, "Usage: go run ./dev TASK [--help]\n\n")
	for _, t := range tasks {
		fmt.Fprintf(w, "  %-8s %s\n", t.name, t.summary)
	}
}

// childExit is the status of a program that has already reported its failure.
type childExit int

func (e childExit) Error() string { return fmt.Sprintf("exit status %d", int(e)) }

func exitOf(err error) error {
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() > 0 {
		return childExit(exit.ExitCode())
	}
	return err
}
