package main

import (
	"bytes"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/tizon-mcp/tizon/dev/internal/repo"
)

// workerdConfig takes the modules, the compatibility date, the clock and the token.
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
        (name = "TIZON_TOKEN", text = %q),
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
	dir, err := l.prepareWorkerd("", l.root.Path(peersDir+main), s.path)
	if err != nil {
		return nil, err
	}
	return l.runWorkerd(dir)
}

// prepareWorkerd returns a new folder with a Worker's configuration and storage.
// The first of the extra modules, or else the built index.js, is the main one.
func (l *lab) prepareWorkerd(token string, extra ...string) (string, error) {
	dir, err := os.MkdirTemp(l.dir, "workerd-")
	if err != nil {
		return "", err
	}
	modules, err := l.gatherModules(dir, extra)
	if err != nil {
		return "", err
	}
	wrangler, err := os.ReadFile(l.root.Path("wrangler.toml"))
	if err != nil {
		return "", err
	}
	date := compatibilityDate.FindSubmatch(wrangler)
	if date == nil {
		return "", errors.New("wrangler.toml has no compatibility_date")
	}
	config := fmt.Appendf(nil, workerdConfig, modules, date[1], frozenText, token)
	return dir, errors.Join(os.WriteFile(filepath.Join(dir, "config.capnp"), config, 0o644), os.Mkdir(filepath.Join(dir, "storage"), 0o755))
}

func (l *lab) runWorkerd(dir string) (*process, error) {
	if l.workerdPath == "" {
		found, err := repo.Output(l.command("node", "--print", `require("workerd").default`))
		if err != nil {
			return nil, fmt.Errorf("cannot find workerd; run npm ci: %w", err)
		}
		l.workerdPath = found
	}
	cmd := l.command(l.workerdPath, "serve", "config.capnp", "--control-fd=2")
	cmd.Dir = dir
	return l.listen(cmd)
}

// keptWorker is a home for kitchens that are kept by Tizón's Worker.
func (l *lab) keptWorker() home {
	const token = "only-for-the-benchmark-on-loopback"
	serve := func(dir string) (*process, error) {
		p, err := l.runWorkerd(dir)
		if err == nil {
			p.token = token
		}
		return p, err
	}
	return home{name: "the Worker", rounds: l.slowRounds(), serve: serve, restore: func(backup string) (string, error) {
		dir, err := l.prepareWorkerd(token)
		if err != nil {
			return "", err
		}
		server, err := serve(dir)
		if err != nil {
			return "", err
		}
		defer server.stop()
		return dir, l.restoreInParts(server, backup)
	}}
}

func (l *lab) restoreInParts(server *process, backup string) error {
	c, err := l.connect(server)
	if err != nil {
		return err
	}
	records, err := os.ReadFile(backup)
	if err != nil {
		return err
	}
	for part := range slices.Chunk(slices.Collect(bytes.Lines(records)), 10_000) {
		if _, err := c.send(c.request(http.MethodPut, "/api/diario?continuar=1", nil, bytes.Join(part, nil))); err != nil {
			return err
		}
	}
	return nil
}

// gatherModules copies the modules into dir, and lists them with the main one first.
func (l *lab) gatherModules(dir string, extra []string) (string, error) {
	built, err := os.ReadDir(filepath.Join(l.dist, "worker"))
	if err != nil {
		return "", err
	}
	sources := append(slices.Clip(extra), filepath.Join(l.dist, "worker", "index.js"))
	for _, file := range built {
		if file.Name() != "index.js" {
			sources = append(sources, filepath.Join(l.dist, "worker", file.Name()))
		}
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
