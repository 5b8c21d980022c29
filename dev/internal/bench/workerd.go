package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/tizon-mcp/tizon/dev/internal/repo"
)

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
    (name = "disk", disk = (path = "storage", writable = true)),
  ],
  sockets = [(name = "http", address = "127.0.0.1:0", http = (), service = "main")],
);
`

var compatibilityDate = regexp.MustCompile(`(?m)^compatibility_date = ("[^"]+")`)

// workerd runs one of the peers' Worker scripts beside the built Worker's
// modules. It leaves wrangler out: its proxies would add the same milliseconds
// to every rival, and so flatter the slower.
func (l *lab) workerd(s *script, main string) (*process, error) {
	binary, err := repo.Output(l.command("node", "--print", `require("workerd").default`))
	if err != nil {
		return nil, fmt.Errorf("cannot find workerd; run npm ci: %w", err)
	}
	dir, err := os.MkdirTemp(l.dir, "workerd-")
	if err != nil {
		return nil, err
	}
	modules, err := l.gatherModules(dir, s, main)
	if err != nil {
		return nil, err
	}
	wrangler, err := os.ReadFile(l.root.Path("wrangler.toml"))
	if err != nil {
		return nil, err
	}
	date := compatibilityDate.FindSubmatch(wrangler)
	if date == nil {
		return nil, errors.New("wrangler.toml has no compatibility_date")
	}
	config := fmt.Appendf(nil, workerdConfig, modules, date[1], frozen.Format(time.RFC3339))
	if err := errors.Join(os.WriteFile(filepath.Join(dir, "config.capnp"), config, 0o644), os.Mkdir(filepath.Join(dir, "storage"), 0o755)); err != nil {
		return nil, err
	}
	cmd := l.command(binary, "serve", "config.capnp", "--control-fd=2")
	cmd.Dir = dir
	return l.listen(cmd)
}

// gatherModules copies the modules into dir, and lists them with the main one first.
func (l *lab) gatherModules(dir string, s *script, main string) (string, error) {
	built, err := os.ReadDir(filepath.Join(l.dist, "worker"))
	if err != nil {
		return "", err
	}
	sources := []string{l.root.Path(peersDir + main), s.path}
	for _, file := range built {
		sources = append(sources, filepath.Join(l.dist, "worker", file.Name()))
	}
	kinds := map[string]string{".js": "esModule", ".json": "json", ".wasm": "wasm"}
	var modules []string
	for _, source := range sources {
		data, err := os.ReadFile(source)
		if err != nil {
			return "", err
		}
		name := filepath.Base(source)
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o644); err != nil {
			return "", err
		}
		modules = append(modules, fmt.Sprintf("(name = %q, %s = embed %q)", name, kinds[filepath.Ext(name)], name))
	}
	return strings.Join(modules, ", "), nil
}
