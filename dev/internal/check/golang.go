package check

import (
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/tizon-mcp/tizon/dev/internal/repo"
)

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
	inWasm, err := choose(repo.Wasm(c.listing("-tags", "e2e")), goPackage.runsInWasm)
	if err != nil {
		return err
	}
	return errors.Join(
		repo.Run(c.root.Command(program, slices.Concat(args, []string{"./..."})...)),
		repo.Run(repo.Wasm(c.root.Command(program, slices.Concat(args, inWasm)...))),
	)
}

// wasmTests runs under Node the core's tests, and any that exist only for WebAssembly.
func (c *checker) wasmTests() error {
	goroot, err := c.root.GoEnv("GOROOT")
	if err != nil {
		return err
	}
	native, err := list(c.listing())
	if err != nil {
		return err
	}
	packages, err := choose(repo.Wasm(c.listing()), func(p goPackage) bool {
		return p.runsInWasm() && p.hasTestsBeyond(native) || p.under("core") && len(p.tests()) > 0
	})
	if err != nil {
		return err
	}
	node := `node --stack-size=8192 "` + filepath.Join(goroot, "lib", "wasm", "wasm_exec_node.js") + `"`
	return repo.Run(repo.Wasm(c.goTest(packages, "-exec", node)))
}

func (c *checker) raceTests() error {
	packages, err := choose(c.listing(), goPackage.canRace)
	if err != nil {
		return err
	}
	return repo.Run(repo.With(c.goTest(packages, "-race"), "CGO_ENABLED=1"))
}

// endToEndTests runs more packages at once than there are cores, because their
// tests spend much of their time waiting for a page or a server.
func (c *checker) endToEndTests() error {
	plain, err := list(c.listing())
	if err != nil {
		return err
	}
	packages, err := choose(c.listing("-tags", "e2e"), func(p goPackage) bool { return p.hasTestsBeyond(plain) })
	if err != nil {
		return err
	}
	dist, err := c.dist()
	if err != nil {
		return err
	}
	cmd := c.goTest(packages, "-tags", "e2e", "-count", "1", "-p", fmt.Sprint(runtime.NumCPU()+2))
	return repo.Run(repo.With(cmd, "TIZON_DIST="+dist))
}

func (c *checker) goTest(packages []string, flags ...string) *exec.Cmd {
	return c.root.Go(slices.Concat([]string{"test", "-timeout", "30m", fmt.Sprintf("-v=%t", c.verbose)}, flags, packages)...)
}
