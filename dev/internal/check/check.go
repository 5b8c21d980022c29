// Package check runs everything that a change must pass beyond go test ./...
package check

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/tizon-mcp/tizon/dev/internal/build"
	"github.com/tizon-mcp/tizon/dev/internal/repo"
)

type step struct {
	name string
	run  func(*checker) error
}

// steps run in this order, the quickest to fail first.
var steps = []step{
	{"vet", (*checker).vet},
	{"lint", (*checker).lint},
	{"eslint", (*checker).eslint},
	{"tsc", (*checker).tsc},
	{"workflows", (*checker).workflows},
	{"wasm", (*checker).wasmTests},
	{"race", (*checker).raceTests},
	{"budgets", (*checker).budgets},
	{"deploy", (*checker).deployDryRun},
	{"e2e", (*checker).endToEndTests},
}

type checker struct {
	root    repo.Root
	verbose bool
	dist    func() (string, error) // builds dist for the first step that needs it
}

// Names lists the steps.
func Names() []string {
	var names []string
	for _, s := range steps {
		names = append(names, s.name)
	}
	return names
}

// Run runs the named steps, or all when none is named. A failure does not stop
// the later steps, and a missing tool is a failure.
func Run(root repo.Root, names []string, verbose bool) error {
	for _, name := range names {
		if !slices.Contains(Names(), name) {
			return fmt.Errorf("there is no step %q; choose from %s", name, strings.Join(Names(), ", "))
		}
	}
	chosen := slices.DeleteFunc(slices.Clone(steps), func(s step) bool { return len(names) > 0 && !slices.Contains(names, s.name) })
	c := &checker{root: root, verbose: verbose}
	c.dist = sync.OnceValues(c.buildDist)
	return c.run(chosen, os.Stdout)
}

func (c *checker) run(chosen []step, out io.Writer) error {
	var summary strings.Builder
	var failed []string
	for _, s := range chosen {
		fmt.Fprintf(out, "\n== %s\n", s.name)
		began, outcome := time.Now(), "passed"
		if err := s.run(c); err != nil {
			fmt.Fprintln(out, err)
			failed, outcome = append(failed, s.name), "FAILED"
		}
		fmt.Fprintf(&summary, "%-9s %s in %s\n", s.name, outcome, time.Since(began).Round(time.Second))
	}
	fmt.Fprintf(out, "\n== summary\n%s", summary.String())
	if len(failed) > 0 {
		return fmt.Errorf("failed; to repeat: go run ./dev check %s", strings.Join(failed, " "))
	}
	return nil
}

func (c *checker) buildDist() (string, error) {
	builder, err := build.New(c.root, build.Options{})
	if err != nil {
		return "", err
	}
	dist := c.root.Path("dist")
	for _, target := range build.Targets {
		if _, err := builder.Write(target, dist); err != nil {
			return "", err
		}
	}
	return dist, nil
}
