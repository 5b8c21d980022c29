// Package build makes the three artefacts: the static site, the native binary
// that embeds it, and the Worker. It makes them for Tizón, or for any program that
// calls host.Run. It needs only Go, and writes nothing among the sources.
package build

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"github.com/tizon-mcp/tizon/dev/internal/repo"
	"github.com/tizon-mcp/tizon/internal/protocol"
)

// Targets are the names that Write accepts.
var Targets = []string{"site", "native", "worker"}

// Options vary a build. The zero value builds Tizón, with the smallest downloads.
type Options struct {
	Server  string // the folder of another program to build
	Version string // replaces core/release.Version in every artefact
	URL     string // the site's public address, for link previews

	// Repository is the address of Tizón's source. Without it, the manual has no link there.
	Repository string

	// Quick compresses lightly, and gives the compiler no flags of ours. It then reuses what
	// go run, go vet and go test have compiled, and compiles each package once for all modules.
	Quick bool

	// Late is a folder. If it is set, the site leaves out the modules that run in the tab,
	// and the binary waits for WriteLate to put them there.
	Late string
}

// Builder builds each part at most once, however many artefacts hold it.
type Builder struct {
	root    repo.Root
	options Options
	product product
	goroot  string
	site    func() (Files, error)
	modules map[string][]byte // by main package
}

var semanticVersion = regexp.MustCompile(`^\d+\.\d+\.\d+(-[0-9A-Za-z.-]+)?(\+[0-9A-Za-z.-]+)?$`)

// New refuses a version that is not semantic, a URL that is not absolute, and a server that it cannot build.
func New(root repo.Root, options Options) (*Builder, error) {
	if options.Server != "" && options.Version+options.URL+options.Repository != "" {
		return nil, errors.New("--version, --url and --repository are for Tizón itself, and cannot go with --server")
	}
	if options.Version != "" && !semanticVersion.MatchString(options.Version) {
		return nil, fmt.Errorf("the version %q must look like 1.2.3 or 1.2.3-rc.1", options.Version)
	}
	for _, address := range []string{options.URL, options.Repository} {
		u, err := url.Parse(address)
		if address != "" && (err != nil || u.Host == "" || u.User != nil || (u.Scheme != "https" && u.Scheme != "http")) {
			return nil, fmt.Errorf("the URL %q must look like https://example.com/tizon/", address)
		}
	}
	options.Repository = strings.TrimSuffix(strings.TrimSuffix(options.Repository, "/"), ".git")
	goroot, err := root.GoEnv("GOROOT")
	if err != nil {
		return nil, err
	}
	b := &Builder{root: root, options: options, goroot: goroot, modules: map[string][]byte{}}
	b.site = sync.OnceValues(b.buildSite)
	if options.Server == "" {
		b.product = tizon(root)
	} else if b.product, err = ownServer(root, options.Server); err != nil {
		return nil, err
	}
	return b, nil
}

// Repository is the address in the options, with no "/" or ".git" at its end.
func (b *Builder) Repository() string { return b.options.Repository }

// Dist is the usual folder to write to: dist, in the checkout or in the server's own folder.
func (b *Builder) Dist() string { return b.product.dir.Path("dist") }

// Executable is the file name of the binary for this machine.
func (b *Builder) Executable() string { return Platform{}.fileName(b.product.name) }

// Write builds one of Targets inside dir and returns its path. A failed build
// leaves the previous one as it was.
func (b *Builder) Write(target, dir string) (string, error) {
	switch target {
	case "site":
		return WriteFolder(b.Site, filepath.Join(dir, "site"), "sw.js", "host.json")
	case "worker":
		path, err := WriteFolder(b.worker, filepath.Join(dir, "worker"), "worker.wasm", "wasm_exec.js")
		if err == nil && b.options.Server != "" {
			err = b.writeWranglerConfig(filepath.Join(dir, "wrangler.toml"))
		}
		return path, err
	default:
		path := filepath.Join(dir, b.Executable())
		return path, b.Binary(Platform{}, path)
	}
}

// worker is the Worker's module and the JavaScript around it.
func (b *Builder) worker() (Files, error) {
	files, err := b.scripts("worker", b.product.workerEntry)
	if err != nil {
		return nil, err
	}
	routes := b.product.routes
	err = errors.Join(
		files.stamp("router.js", map[string]any{"roots": routes.Roots(), "publicPosts": append([]string{}, routes.PublicPosts()...), "accessBytes": protocol.MaxAccessBytes}),
		files.stamp("variables.js", map[string]string{"prefix": b.product.variables}),
	)
	if err != nil {
		return nil, err
	}
	// A Worker's module is not downloaded by visitors, so it is compiled for speed. A program that
	// calls host.Run has the same module as in the tab, and the site may have compiled it already.
	files["worker.wasm"], err = b.wasm(context.Background(), b.product.dir, b.product.worker)
	return files, err
}

// writeWranglerConfig leaves alone a file that is there, since its owner may have edited it.
func (b *Builder) writeWranglerConfig(path string) error {
	if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	template, err := os.ReadFile(b.root.Path("worker/plain/wrangler.toml"))
	if err != nil {
		return err
	}
	return os.WriteFile(path, bytes.Replace(template, []byte("my-server"), []byte(b.product.name), 1), 0o644)
}

// wasm compiles a main package to a stripped WebAssembly module, unless it has done so before.
// A quick build ignores the flags.
func (b *Builder) wasm(ctx context.Context, dir repo.Root, pkg string, flags ...string) ([]byte, error) {
	if compiled, ok := b.modules[pkg]; ok {
		return compiled, nil
	}
	scratch, err := os.MkdirTemp("", "tizon-wasm-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	path := filepath.Join(scratch, "module.wasm")
	args := []string{"build", "-trimpath", "-buildvcs=false", "-ldflags", b.linkerFlags(), "-o", path}
	if !b.options.Quick {
		args = append(args, flags...)
	}
	name := cmp.Or(strings.TrimPrefix(pkg[1:], "/"), b.product.name)
	// The go command does not link a module again if it finds an up-to-date one at its output.
	// The last one is kept only for that, so a failure to read or write it costs only time.
	last := cachePath(fmt.Sprintf("modules/%s-quick-%t.wasm", strings.ReplaceAll(name, "/", "-"), b.options.Quick))
	earlier, _ := os.ReadFile(last)
	if len(earlier) > 0 && writeWhole(path, earlier) != nil {
		earlier = nil
	}
	progress("compiling %s to WebAssembly", name)
	// The go command works inside scratch, so that an interrupted build leaves nothing behind.
	if err := repo.Run(repo.With(repo.Wasm(dir.GoUntil(ctx, append(args, pkg)...)), "GOTMPDIR="+scratch)); err != nil {
		return nil, err
	}
	compiled, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	if last != "" && !bytes.Equal(compiled, earlier) {
		_ = writeWhole(last, compiled)
	}
	b.modules[pkg] = compiled
	return compiled, nil
}

func (b *Builder) linkerFlags() string {
	if b.options.Version == "" {
		return "-s -w"
	}
	return "-s -w -X " + repo.Module + "/core/release.Version=" + b.options.Version
}

func progress(format string, args ...any) {
	fmt.Fprintf(os.Stderr, format+"\n", args...)
}
