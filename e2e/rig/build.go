package rig

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"
)

var (
	plainBuild = sync.OnceValues(func() (string, error) {
		return buildOnce("plain", func(dir string) []string {
			return []string{"build", "-o", Executable(dir), "./native/cmd/tizon"}
		})
	})
	distBuild = sync.OnceValues(func() (string, error) {
		if dir := os.Getenv("TIZON_DIST"); dir != "" {
			return dir, nil
		}
		return buildOnce("dist", func(dir string) []string {
			return []string{"run", "./dev", "build", "--quick", "--out", dir}
		})
	})
)

// Binary returns the path of tizon as a plain go build makes it, without the playground.
func Binary(t testing.TB) string {
	t.Helper()
	dir, err := plainBuild()
	if err != nil {
		t.Fatal(err)
	}
	return Executable(dir)
}

// Dist returns a folder, not to be changed, that holds tizon, site and worker:
// the absolute path in $TIZON_DIST, or else a build of the present sources.
func Dist(t testing.TB) string {
	t.Helper()
	dir, err := distBuild()
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

// Executable returns the path of the tizon binary inside dir.
func Executable(dir string) string {
	if runtime.GOOS == "windows" {
		return filepath.Join(dir, "tizon.exe")
	}
	return filepath.Join(dir, "tizon")
}

// buildOnce returns a folder filled by a go command. The folder is named after
// the sources and appears whole, so test packages share it without a lock.
func buildOnce(kind string, goArgs func(dir string) []string) (string, error) {
	sum, err := hashSources()
	if err != nil {
		return "", err
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		cache = os.TempDir()
	}
	cache = filepath.Join(cache, "tizon", "tests")
	dir := filepath.Join(cache, kind+"-"+sum)
	if os.Chtimes(dir, time.Time{}, time.Now()) == nil {
		return dir, nil
	}
	if err := os.MkdirAll(cache, 0o755); err != nil {
		return "", err
	}
	pruneBuilds(cache)
	staging, err := os.MkdirTemp(cache, "staging-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(staging)
	cmd := exec.Command("go", goArgs(staging)...)
	cmd.Dir = root
	if out, err := cmd.CombinedOutput(); err != nil {
		return "", fmt.Errorf("%s: %w\n%s", cmd, err, out)
	}
	if err := os.Rename(staging, dir); err != nil {
		if _, missing := os.Stat(dir); missing != nil {
			return "", err
		}
	}
	return dir, nil
}

// hashSources reads every file that a build depends on, which also tells go
// test that its cached results end when one of them changes.
func hashSources() (string, error) {
	h := sha256.New()
	fmt.Fprintln(h, runtime.Version(), os.Getenv("GOFLAGS"))
	sources := os.DirFS(root)
	add := func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.Name() == "testdata":
			return fs.SkipDir
		case entry.IsDir() || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		data, err := fs.ReadFile(sources, name)
		fmt.Fprintf(h, "%q %x\n", name, sha256.Sum256(data))
		return err
	}
	for _, top := range []string{"go.mod", "core", "dev", "internal", "native", "ui", "wasm", "worker"} {
		if err := fs.WalkDir(sources, top, add); err != nil && !os.IsNotExist(err) {
			return "", err
		}
	}
	return fmt.Sprintf("%x", h.Sum(nil)[:8]), nil
}

func pruneBuilds(cache string) {
	entries, _ := os.ReadDir(cache)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > 2*time.Hour {
			_ = os.RemoveAll(filepath.Join(cache, entry.Name()))
		}
	}
}
