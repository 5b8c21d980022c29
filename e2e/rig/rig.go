// Package rig gives end-to-end tests the real artefacts, running: binaries,
// servers and, under the e2e build tag, a browser. Whatever it starts ends with
// the test, and a missing tool fails the test.
package rig

import (
	"os"
	"path/filepath"

	"github.com/tizon-mcp/tizon/internal/testkit"
)

// Patience is how long anything may take before a test gives up.
const Patience = testkit.Patience

var root = findRoot()

// Root returns the top of the checkout.
func Root() string { return root }

func findRoot() string {
	dir, err := os.Getwd()
	for ; err == nil && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
	}
	panic("rig: tests must run inside the checkout")
}
