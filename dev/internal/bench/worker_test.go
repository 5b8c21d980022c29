//go:build e2e

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

func TestWorker(t *testing.T) {
	s := record(t)
	workers := [2]*rig.Server{
		workerd(t, "index.js", testkit.Must(filepath.Glob(filepath.Join(rig.WorkerDist(t), "*")))...),
		workerd(t, "worker-plain.js", "peers/worker-plain.js", s.path),
	}
	repeat := func(worker *rig.Server, calls []call, times int) int {
		testkit.NoError(t, s.play(client(t, worker), modern, slices.Repeat(calls, times)))
		return len(calls) * times
	}
	for _, worker := range workers {
		repeat(worker, reads, size(1000)) // while V8 optimises the WebAssembly
	}
	heading("CPU of a warm call on workerd", "Tizón", "Plain JavaScript", "Ratio")
	compare := func(name string, calls []call) {
		var cpu [2]series
		takeTurns(*rounds, len(workers), func(i int) {
			cpu[i].add(cpuPerCall(workers[i], func() int { return repeat(workers[i], calls, size(150)) }) / 1e3)
		})
		row(name, cpu[0].in("ms"), cpu[1].in("ms"), cpu[0].over(cpu[1]))
	}
	compare("A read", reads)
	compare("A write", toggle(s.dishes[0]))
}

// workerdConfig takes the modules, the compatibility date and the clock.
// The demo's rate limit is raised out of the way.
const workerdConfig = `using Workerd = import "/workerd/workerd.capnp";
const config :Workerd.Config = (
  services = [
    (name = "main", worker = (
      modules = [%s],
      compatibilityDate = %s,
      durableObjectNamespaces = [(className = "Kitchen", uniqueKey = "bench", enableSql = true)],
      durableObjectStorage = (localDisk = "disk"),
      bindings = [
        (name = "KITCHENS", durableObjectNamespace = "Kitchen"),
        (name = "TIZON_NOW", text = %q),
        (name = "TIZON_DEMO_RATE", text = "1000000"),
      ],
    )),
    (name = "disk", disk = (path = ".", writable = true)),
  ],
  sockets = [(name = "http", address = "127.0.0.1:0", http = (), service = "main")],
);
`

var (
	compatibilityDate = regexp.MustCompile(`(?m)^compatibility_date = ("[^"]+")`)
	announcedPort     = regexp.MustCompile(`"port":(\d+)\D`)
)

// workerd runs the Worker that these files make up, whose entry point is named main.
// It leaves wrangler out, whose proxies would take CPU from the Worker.
func workerd(t *testing.T, main string, files ...string) *rig.Server {
	found := rig.Run(t, command("node", "--print", `require("workerd").default`), "")
	if found.Status != 0 {
		t.Fatalf("cannot find workerd; run npm ci: %s", found.Stderr)
	}
	dir := t.TempDir()
	kinds := map[string]string{".js": "esModule", ".json": "json", ".wasm": "wasm"}
	modules := make([]string, 1) // workerd takes the first for the entry point.
	for _, file := range files {
		name := filepath.Base(file)
		testkit.NoError(t, os.WriteFile(filepath.Join(dir, name), testkit.Must(os.ReadFile(file)), 0o644))
		if module := fmt.Sprintf("(name = %q, %s = embed %q)", name, kinds[filepath.Ext(name)], name); name == main {
			modules[0] = module
		} else {
			modules = append(modules, module)
		}
	}
	date := compatibilityDate.FindStringSubmatch(testkit.ReadFile(t, filepath.Join(rig.Root(), "wrangler.toml")))[1]
	testkit.NoError(t, os.WriteFile(filepath.Join(dir, "config.capnp"), fmt.Appendf(nil, workerdConfig, strings.Join(modules, ", "), date, frozen), 0o644))
	cmd := command(strings.TrimSpace(found.Stdout), "serve", "config.capnp", "--control-fd=2")
	cmd.Dir = dir
	return rig.StartOnPort(t, cmd, announcedPort)
}
