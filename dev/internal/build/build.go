// Package build makes the three artefacts: the static site, the native binary
// that embeds it, and the Worker. It needs only Go and writes nothing among
// the sources.
package build

import (
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"sync"

	"github.com/tizon-mcp/tizon/core/api"
	"github.com/tizon-mcp/tizon/dev/internal/repo"
	"github.com/tizon-mcp/tizon/internal/protocol"
)

// Targets are the names that Write accepts.
var Targets = []string{"site", "native", "worker"}

// Options vary a build. The zero value gives the smallest downloads.
type Options struct {
	Quick   bool   // compress lightly
	Version string // replaces core/release.Version in every artefact
	URL     string // the site's public address, for link previews
}

// Builder builds each part at most once, however many artefacts hold it.
type Builder struct {
	root    repo.Root
	options Options
	goroot  string
	site    func() (Files, error)
}

var semanticVersion = regexp.MustCompile(`^\d+\.\d+\.\d+(-[0-9A-Za-z.-]+)?(\+[0-9A-Za-z.-]+)?$`)

// New refuses a version that is not semantic and a URL that is not absolute.
func New(root repo.Root, options Options) (*Builder, error) {
	if options.Version != "" && !semanticVersion.MatchString(options.Version) {
		return nil, fmt.Errorf("the version %q must look like 1.2.3 or 1.2.3-rc.1", options.Version)
	}
	if options.URL != "" {
		u, err := url.Parse(options.URL)
		if err != nil || u.Host == "" || (u.Scheme != "https" && u.Scheme != "http") {
			return nil, fmt.Errorf("the URL %q must look like https://example.com/tizon/", options.URL)
		}
	}
	goroot, err := root.GoEnv("GOROOT")
	if err != nil {
		return nil, err
	}
	b := &Builder{root: root, options: options, goroot: goroot}
	b.site = sync.OnceValues(b.buildSite)
	return b, nil
}

// Write builds one of Targets inside dir and returns its path. A failed build
// leaves the previous one as it was.
func (b *Builder) Write(target, dir string) (string, error) {
	switch target {
	case "site":
		return WriteFolder(b.Site, filepath.Join(dir, "site"), "sw.js", "host.json")
	case "worker":
		return WriteFolder(b.worker, filepath.Join(dir, "worker"), "worker.wasm", "wasm_exec.js")
	default:
		path := filepath.Join(dir, Platform{}.Executable())
		return path, b.Binary(Platform{}, path)
	}
}

// worker is the Worker's module and the JavaScript around it.
func (b *Builder) worker() (Files, error) {
	files, err := b.scripts("worker", "wasm/bridge")
	if err != nil {
		return nil, err
	}
	files["index.js"], err = stamp("index.js", files["index.js"], map[string]any{"roots": api.Roots(), "publicPosts": api.PublicPosts(), "accessBytes": protocol.MaxAccessBytes})
	if err != nil {
		return nil, err
	}
	files["worker.wasm"], err = b.wasm("./worker/cmd/tizon")
	return files, err
}

// wasm compiles a main package to a stripped WebAssembly module.
func (b *Builder) wasm(pkg string, flags ...string) ([]byte, error) {
	dir, err := os.MkdirTemp("", "tizon-wasm-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, "module.wasm")
	progress("compiling %s to WebAssembly", pkg)
	if err := repo.Run(repo.Wasm(b.goBuild(append(flags, "-o", path, pkg)...))); err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}

// goBuild leaves out paths and commit details, so that the same sources give
// the same bytes, and so the same content hash, in any folder.
func (b *Builder) goBuild(args ...string) *exec.Cmd {
	ldflags := "-s -w"
	if b.options.Version != "" {
		ldflags += " -X " + repo.Module + "/core/release.Version=" + b.options.Version
	}
	return b.root.Go(append([]string{"build", "-trimpath", "-buildvcs=false", "-ldflags", ldflags}, args...)...)
}

func progress(format string, args ...any) {
	fmt.Fprintf(os.Stderr, format+"\n", args...)
}
