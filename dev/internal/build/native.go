package build

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/tizon-mcp/tizon/dev/internal/repo"
)

// Platform is a system and a processor in Go's terms. The zero value is this
// machine; a named one is built without cgo, so it needs no system library.
type Platform struct{ OS, Arch string }

func (p Platform) String() string { return p.OS + "/" + p.Arch }

// Executable is the file name of tizon on p.
func (p Platform) Executable() string { return p.fileName("tizon") }

func (p Platform) fileName(program string) string {
	if p.OS == "windows" || (p.OS == "" && runtime.GOOS == "windows") {
		return program + ".exe"
	}
	return program
}

// Binary writes the native program for p at path, with the playground inside.
func (b *Builder) Binary(p Platform, path string) error {
	path, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return fmt.Errorf("%s is a folder, so the binary cannot be written there", path)
	}
	site, err := b.Site()
	if err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "tizon-embed-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	overlay, err := b.writeOverlay(embeddable(site), dir)
	if err != nil {
		return err
	}
	linker := b.linkerFlags()
	if b.options.Late != "" {
		linker += ` -X "` + repo.Module + "/native/site.lateDir=" + b.options.Late + `"`
	}
	args := []string{"build", "-buildvcs=false", "-ldflags", linker, "-overlay", overlay, "-o", path}
	// Without paths, the same sources give the same bytes in any folder. But every package must then be
	// compiled again, even those that `go run ./dev` has just compiled, so a quick local build keeps them.
	if !b.options.Quick || p != (Platform{}) {
		args = append(args, "-trimpath")
	}
	cmd := b.product.dir.Go(append(args, b.product.binary)...)
	if p == (Platform{}) {
		progress("compiling %s", b.product.name)
	} else {
		progress("compiling %s for %s", b.product.name, p)
		repo.With(cmd, "GOOS="+p.OS, "GOARCH="+p.Arch, "CGO_ENABLED=0")
	}
	return repo.Run(cmd)
}

// embeddable drops what only a static host reads, and every file that has a
// gzip twin: the handler inflates that for the rare client that needs it.
func embeddable(site Files) Files {
	files := Files{}
	for name, data := range site {
		if _, twin := site[name+".gz"]; !twin && !strings.HasPrefix(name, "_") && name != "host.json" {
			files[name] = data
		}
	}
	return files
}

// writeOverlay stores files in dir, and returns the file that tells the
// compiler to see them inside native/site.
func (b *Builder) writeOverlay(files Files, dir string) (string, error) {
	stored := filepath.Join(dir, "files")
	if err := files.write(stored); err != nil {
		return "", err
	}
	replace := map[string]string{}
	for name := range files {
		replace[filepath.Join(b.product.embedDir, filepath.FromSlash(name))] = filepath.Join(stored, filepath.FromSlash(name))
	}
	overlay, err := json.Marshal(map[string]any{"Replace": replace})
	if err != nil {
		return "", err
	}
	path := filepath.Join(dir, "overlay.json")
	return path, os.WriteFile(path, overlay, 0o644)
}
