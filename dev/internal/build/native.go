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

// embedDir is where native/site expects the playground. The folder
// exists only in the overlay given to the compiler.
const embedDir = "native/site/files/playground"

// Platform is a system and a processor in Go's terms. The zero value is this
// machine; a named one is built without cgo, so it needs no system library.
type Platform struct{ OS, Arch string }

func (p Platform) String() string { return p.OS + "/" + p.Arch }

// Executable is the binary's file name on p.
func (p Platform) Executable() string {
	if p.OS == "windows" || (p.OS == "" && runtime.GOOS == "windows") {
		return "tizon.exe"
	}
	return "tizon"
}

// Binary writes tizon for p at path, with the playground inside.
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
	cmd := b.goBuild("-overlay", overlay, "-o", path, "./native/cmd/tizon")
	if p == (Platform{}) {
		progress("compiling tizon")
	} else {
		progress("compiling tizon for %s", p)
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
// compiler to see them in embedDir.
func (b *Builder) writeOverlay(files Files, dir string) (string, error) {
	stored := filepath.Join(dir, "files")
	if err := files.write(stored); err != nil {
		return "", err
	}
	replace := map[string]string{}
	for name := range files {
		replace[b.root.Path(embedDir+"/"+name)] = filepath.Join(stored, filepath.FromSlash(name))
	}
	overlay, err := json.Marshal(map[string]any{"Replace": replace})
	if err != nil {
		return "", err
	}
	path := filepath.Join(dir, "overlay.json")
	return path, os.WriteFile(path, overlay, 0o644)
}
