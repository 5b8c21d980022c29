package check

import (
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tizon-mcp/tizon/dev/internal/repo"
)

// wasmPackages are the ones that end up in a WebAssembly module.
var wasmPackages = []string{"./core/...", "./ui/...", "./wasm/...", "./worker/..."}

func (c *checker) vet() error {
	return c.onBothTargets("go", "vet", "-tags", "e2e")
}

func (c *checker) lint() error {
	if _, err := exec.LookPath("golangci-lint"); err != nil {
		return fmt.Errorf("install golangci-lint 2: %w", err)
	}
	return c.onBothTargets("golangci-lint", "run")
}

func (c *checker) onBothTargets(program string, args ...string) error {
	return errors.Join(
		repo.Run(c.root.Command(program, slices.Concat(args, []string{"./..."})...)),
		repo.Run(repo.Wasm(c.root.Command(program, slices.Concat(args, wasmPackages)...))),
	)
}

// wasmTests runs under Node the core's tests, and any that exist only for WebAssembly.
func (c *checker) wasmTests() error {
	goroot, err := c.root.GoEnv("GOROOT")
	if err != nil {
		return err
	}
	only, err := c.packagesWithOtherTests(repo.Wasm(c.listTests(wasmPackages...)))
	if err != nil {
		return err
	}
	node := `node --stack-size=8192 "` + filepath.Join(goroot, "lib", "wasm", "wasm_exec_node.js") + `"`
	return repo.Run(repo.Wasm(c.goTest(append([]string{"-exec", node, "./core/..."}, only...)...)))
}

func (c *checker) raceTests() error {
	return repo.Run(c.goTest("-race", "./..."))
}

// endToEndTests takes one package at a time, since each keeps a browser or
// several servers busy.
func (c *checker) endToEndTests() error {
	packages, err := c.packagesWithOtherTests(c.listTests("-tags", "e2e", "./..."))
	if err != nil {
		return err
	}
	if len(packages) == 0 {
		return errors.New("no test carries the e2e build tag")
	}
	dist, err := c.dist()
	if err != nil {
		return err
	}
	cmd := c.goTest(append([]string{"-tags", "e2e", "-count", "1", "-p", "1"}, packages...)...)
	return repo.Run(repo.With(cmd, "TIZON_DIST="+dist))
}

func (c *checker) goTest(args ...string) *exec.Cmd {
	return c.root.Go(append([]string{"test", "-timeout", "30m", fmt.Sprintf("-v=%t", c.verbose)}, args...)...)
}

func (c *checker) listTests(args ...string) *exec.Cmd {
	const format = "{{if or .TestGoFiles .XTestGoFiles}}{{.ImportPath}} {{.TestGoFiles}} {{.XTestGoFiles}}{{end}}"
	return c.root.Go(append([]string{"list", "-f", format}, args...)...)
}

// packagesWithOtherTests returns the packages whose test files, in listing,
// are not the ones that a plain go test runs.
func (c *checker) packagesWithOtherTests(listing *exec.Cmd) ([]string, error) {
	plain, err := repo.Output(c.listTests("./..."))
	if err != nil {
		return nil, err
	}
	other, err := repo.Output(listing)
	if err != nil {
		return nil, err
	}
	var packages []string
	known := strings.Split(plain, "\n")
	for line := range strings.SplitSeq(other, "\n") {
		if name, _, ok := strings.Cut(line, " "); ok && !slices.Contains(known, line) {
			packages = append(packages, name)
		}
	}
	return packages, nil
}
