//go:build e2e

package install

import (
	"io/fs"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

// checkout is a fresh clone, in a folder whose name has spaces and accents.
type checkout struct {
	t   *testing.T
	dir string
}

// clone clones a local URL that holds the sources as they stand, committed or not.
func clone(t *testing.T) checkout {
	t.Helper()
	origin := t.TempDir()
	copySources(t, origin)
	git := func(args ...string) {
		t.Helper()
		cmd := exec.Command("git", append([]string{"-C", origin, "-c", "user.name=test", "-c", "user.email=test@example.invalid"}, args...)...)
		cmd.Env = append(withoutPrefix(os.Environ(), "GIT_"), "GIT_CONFIG_NOSYSTEM=1", "GIT_CONFIG_GLOBAL="+os.DevNull)
		run(t, cmd)
	}
	c := checkout{t, filepath.Join(t.TempDir(), "la cocina de Tizón")}
	git("init")
	git("add", ".")
	git("commit", "-m", "Sources")
	git("clone", (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(origin), "/")}).String(), c.dir)
	testkit.NoError(t, os.RemoveAll(origin))
	return c
}

func copySources(t *testing.T, to string) {
	t.Helper()
	sources := os.DirFS(rig.Root())
	testkit.NoError(t, fs.WalkDir(sources, ".", func(name string, entry fs.DirEntry, err error) error {
		left := slices.Contains([]string{".git", ".wrangler", ".dev.vars", "dist", "node_modules"}, name)
		switch {
		case err != nil:
			return err
		case left && entry.IsDir():
			return fs.SkipDir
		case entry.IsDir():
			return os.MkdirAll(filepath.Join(to, name), 0o755)
		case left || !entry.Type().IsRegular():
			return nil
		}
		data, err := fs.ReadFile(sources, name)
		if err != nil {
			return err
		}
		return os.WriteFile(filepath.Join(to, name), data, 0o644)
	}))
}

// goCommand prepares go to run in the clone with nothing else on its PATH: no
// Node, no shell and no C compiler.
func (c checkout) goCommand(args ...string) *exec.Cmd {
	c.t.Helper()
	cmd := exec.Command("go", args...)
	cmd.Dir = c.dir
	cmd.Env = append(withoutPrefix(cmd.Environ(), "TIZON_"), "PATH="+goBin(c.t))
	return cmd
}

func goBin(t *testing.T) string {
	t.Helper()
	return filepath.Join(strings.TrimSpace(run(t, exec.Command("go", "env", "GOROOT"))), "bin")
}

// remove deletes the clone, after checking that building in it changed nothing.
func (c checkout) remove() {
	c.t.Helper()
	if changes := run(c.t, exec.Command("git", "-C", c.dir, "status", "--porcelain")); changes != "" {
		c.t.Errorf("the sources changed:\n%s", changes)
	}
	testkit.NoError(c.t, os.RemoveAll(c.dir))
}

func withoutPrefix(env []string, prefix string) []string {
	return slices.DeleteFunc(env, func(pair string) bool { return strings.HasPrefix(pair, prefix) })
}

// run returns what cmd prints on stdout.
func run(t *testing.T, cmd *exec.Cmd) string {
	t.Helper()
	var stderr strings.Builder
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s%s", cmd, err, out, &stderr)
	}
	return string(out)
}
