package build

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

// Files is a folder in memory, by slash-separated path.
type Files map[string][]byte

// Names returns the paths in order.
func (f Files) Names() []string {
	return slices.Sorted(maps.Keys(f))
}

// fingerprint changes whenever a name or a byte does, in any of the folders.
func fingerprint(folders ...Files) string {
	h := sha256.New()
	for _, files := range folders {
		for _, name := range files.Names() {
			fmt.Fprintf(h, "%q %d\n", name, len(files[name]))
			h.Write(files[name])
		}
	}
	return hex.EncodeToString(h.Sum(nil)[:8])
}

// WriteFolder makes dir hold exactly what build returns, and returns dir. It
// replaces only an earlier build, which is known by the files named in marks.
func WriteFolder(build func() (Files, error), dir string, marks ...string) (string, error) {
	if err := checkReplaceable(dir, marks); err != nil {
		return "", err
	}
	files, err := build()
	if err != nil {
		return "", err
	}
	return dir, files.replace(dir)
}

func (f Files) write(dir string) error {
	for name, data := range f {
		path := filepath.Join(dir, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(path, data, 0o644); err != nil {
			return err
		}
	}
	return nil
}

// writeWhole writes a file so that nobody ever finds half of it.
func writeWhole(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	part := path + "." + rand.Text()
	defer os.Remove(part)
	if err := os.WriteFile(part, data, 0o644); err != nil {
		return err
	}
	return os.Rename(part, path)
}

// cachePath returns a place in the user's cache folder, or "" if the system has none.
func cachePath(name string) string {
	dir, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(dir, "tizon", filepath.FromSlash(name))
}

// replace makes dir hold exactly f. The old content goes only once the new is
// written in full.
func (f Files) replace(dir string) error {
	if err := os.MkdirAll(filepath.Dir(dir), 0o755); err != nil {
		return err
	}
	staging, err := os.MkdirTemp(filepath.Dir(dir), ".staging-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(staging)
	fresh := filepath.Join(staging, "new")
	if err := f.write(fresh); err != nil {
		return err
	}
	if err := os.Rename(dir, filepath.Join(staging, "old")); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return os.Rename(fresh, dir)
}

func checkReplaceable(dir string, marks []string) error {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) || (err == nil && len(entries) == 0) {
		return nil
	}
	if err != nil {
		return err
	}
	for _, mark := range marks {
		if !slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == mark }) {
			return fmt.Errorf("%s holds files that no build wrote; move them, or choose another --out", dir)
		}
	}
	return nil
}
