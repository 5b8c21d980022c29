package check

import (
	"errors"
	"fmt"

	"github.com/tizon-mcp/tizon/dev/internal/repo"
)

// baselines hold the exported names of commit 7198596, as apidiff -m -w wrote
// them, less the internal and main packages. Only some folders build for
// WebAssembly, so each of those has a file of its own. The core's is the same on
// both targets, and api-native.zip holds the rest of the module.
var baselines = []struct {
	file, packages string
	wasm           bool
}{
	{"api-native.zip", repo.Module, false},
	{"api-core.zip", repo.Module + "/core", false},
	{"api-core.zip", repo.Module + "/core", true},
	{"api-js-ui.zip", repo.Module + "/ui", true},
	{"api-js-wasm.zip", repo.Module + "/wasm", true},
}

// apidiff refuses a change to an exported name that could stop a program from compiling.
func (c *checker) apidiff() error {
	// Run by its path, the tool stays a native program when GOOS is js.
	tool, err := repo.Output(c.root.Go("tool", "-n", "apidiff"))
	if err != nil {
		return err
	}
	var failures error
	for _, b := range baselines {
		cmd := c.root.Command(tool, "-m", "-incompatible", c.root.Path("dev/internal/check/testdata/"+b.file), b.packages)
		if b.wasm {
			cmd = repo.Wasm(cmd)
		}
		changes, err := repo.Output(cmd)
		if changes != "" { // apidiff exits with 0 whatever it finds
			err = fmt.Errorf("incompatible with %s:\n%s", b.file, changes)
		}
		failures = errors.Join(failures, err)
	}
	return failures
}
