//go:build e2e

package rig

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/internal/testkit"
)

// WorkerOptions vary a Worker. The zero value is a demo with empty storage.
type WorkerOptions struct {
	Vars       map[string]string // variables and secrets alike
	PersistDir string            // where the Durable Objects are stored, to start again on them
	Main       string            // an entry point other than the built Worker's
	Config     string            // the wrangler.toml of another server, to run in place of Tizón
}

var wranglerReady = regexp.MustCompile(`Ready on (http://127\.0\.0\.1:\d+)\s`)

// Worker runs the built Worker on local workerd, as wrangler.toml describes it.
// End it early with Stop: Kill would leave wrangler's children running.
func Worker(t testing.TB, options WorkerOptions) *Server {
	t.Helper()
	dir := t.TempDir()
	args := []string{"dev", "--local", "--ip", "127.0.0.1", "--port", "0", "--inspector-port", "0",
		"--persist-to", cmp.Or(options.PersistDir, filepath.Join(dir, "state"))}
	if options.Main != "" {
		args = append(args, options.Main)
	}
	for name, value := range options.Vars {
		args = append(args, "--var", name+":"+value)
	}
	if options.Config != "" {
		return start(t, wranglerWith(t, dir, options.Config, args), wranglerReady)
	}
	return start(t, Wrangler(t, dir, args...), wranglerReady)
}

// DurableObjects counts those that a Worker has made in its PersistDir.
func DurableObjects(t testing.TB, persistDir string) int {
	t.Helper()
	files, err := filepath.Glob(filepath.Join(persistDir, "*", "do", "*", strings.Repeat("?", 64)+".sqlite"))
	testkit.NoError(t, err)
	return len(files)
}

var importFromElsewhere = regexp.MustCompile(`from "(?:\.\./)+(?:[\w-]+/)*`)

// ProbedWorker adds worker/internal/probe to a copy of the built Worker, and
// returns its entry point, for WorkerOptions.Main.
func ProbedWorker(t testing.TB) string {
	t.Helper()
	dir := t.TempDir()
	testkit.NoError(t, os.CopyFS(dir, os.DirFS(WorkerDist(t))))
	build := exec.Command("go", "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-tags=e2e", "-o", filepath.Join(dir, "probe.wasm"), ".")
	build.Dir = filepath.Join(root, "worker", "internal", "probe")
	build.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	entry := filepath.Join(dir, "probe.js")
	source := importFromElsewhere.ReplaceAllString(testkit.ReadFile(t, filepath.Join(build.Dir, "probe.js")), `from "./`)
	testkit.NoError(t, os.WriteFile(entry, []byte(source), 0o644))
	return entry
}

var (
	buildSection = regexp.MustCompile(`(?m)^\[build\]\r?\n(?:[^\r\n]+\r?\n)*`)
	distPath     = regexp.MustCompile(`"dist/[^"]+"`)
)

// Wrangler returns a wrangler command for the built Worker. It runs in dir,
// keeps all its files there, and reaches no network.
func Wrangler(t testing.TB, dir string, args ...string) *exec.Cmd {
	t.Helper()
	config, err := os.ReadFile(filepath.Join(root, "wrangler.toml"))
	if err != nil {
		t.Fatal(err)
	}
	config = distPath.ReplaceAllFunc(buildSection.ReplaceAll(config, nil), func(quoted []byte) []byte {
		path := strings.TrimPrefix(strings.Trim(string(quoted), `"`), "dist/")
		if inWorker, ok := strings.CutPrefix(path, "worker/"); ok {
			return fmt.Appendf(nil, "%q", filepath.Join(WorkerDist(t), inWorker))
		}
		return fmt.Appendf(nil, "%q", filepath.Join(Dist(t), path))
	})
	if err := os.WriteFile(filepath.Join(dir, "wrangler.toml"), config, 0o644); err != nil {
		t.Fatal(err)
	}
	return wranglerWith(t, dir, "wrangler.toml", args)
}

func wranglerWith(t testing.TB, dir, config string, args []string) *exec.Cmd {
	t.Helper()
	cli := filepath.Join(root, "node_modules", "wrangler", "wrangler-dist", "cli.js")
	if _, err := os.Stat(cli); err != nil {
		t.Fatalf("wrangler is missing; run npm ci: %v", err)
	}
	cmd := exec.Command("node", append([]string{cli, "--config", config}, args...)...)
	cmd.Dir = dir
	cmd.Env = append(os.Environ(),
		"WRANGLER_SEND_METRICS=false",
		"WRANGLER_SEND_ERROR_REPORTS=false",
		"CLOUDFLARE_CF_FETCH_ENABLED=false",
		"WRANGLER_HIDE_BANNER=true", // the banner checks for updates
		"NO_COLOR=1",
		"NODE_COMPILE_CACHE="+filepath.Join(cacheFolder(), "node"), // saves half a second of each start
		"XDG_CONFIG_HOME="+filepath.Join(dir, "config"),
		"WRANGLER_LOG_PATH="+filepath.Join(dir, "logs"),
		"WRANGLER_REGISTRY_PATH="+filepath.Join(dir, "registry"),
	)
	return cmd
}
