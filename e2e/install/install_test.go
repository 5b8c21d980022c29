//go:build e2e

package install

import (
	"io"
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/core/release"
	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

// installWith runs go in a fresh clone, removes the clone, and returns the binary left in GOBIN.
func installWith(t *testing.T, args ...string) string {
	t.Helper()
	c := clone(t)
	gobin := filepath.Join(t.TempDir(), "programas de José")
	cmd := c.goCommand(args...)
	cmd.Env = append(cmd.Env, "GOBIN="+gobin)
	run(t, cmd)
	c.remove()
	return rig.Executable(gobin)
}

func TestDevInstall(t *testing.T) {
	server := checkBinary(t, installWith(t, "run", "./dev", "install"), release.Version)
	checkPlayground(t, server.URL, server.URL+"/?servidor=tab")
	checkLabAndManual(t, server.URL+"/", "git clone REPOSITORY_URL tizon")
}

func TestPlainGoInstall(t *testing.T) {
	server := checkBinary(t, installWith(t, "install", "./native/cmd/tizon"), release.Version)
	response, err := http.Get(server.URL)
	testkit.NoError(t, err)
	defer response.Body.Close()
	page, err := io.ReadAll(response.Body)
	testkit.NoError(t, err)
	if !strings.Contains(string(page), "go run ./dev install") {
		t.Errorf("/ does not say how to add the playground:\n%s", page)
	}
}
