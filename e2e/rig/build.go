package rig

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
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
	playgroundBuild = devBuild("site", "native")
	workerBuild     = devBuild("worker")
)

// devBuild returns a function that builds some of dev's targets when it is first
// called, so that a test waits only for the parts that it uses.
func devBuild(targets ...string) func() (string, error) {
	return sync.OnceValues(func() (string, error) {
		if dir := os.Getenv("TIZON_DIST"); dir != "" {
			return dir, nil
		}
		return buildOnce(targets[0], func(dir string) []string {
			return append([]string{"run", "./dev", "build", "--quick", "--out", dir}, targets...)
		})
	})
}

func built(t testing.TB, build func() (string, error)) string {
	t.Helper()
	dir, err := build()
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

// Binary returns the path of tizon as a plain go build makes it, without the playground.
func Binary(t testing.TB) string {
	t.Helper()
	return Executable(built(t, plainBuild))
}

// Dist returns a folder, not to be changed, that holds site and the tizon that embeds it.
// It is the absolute path in $TIZON_DIST, or else a build of the present sources.
func Dist(t testing.TB) string {
	t.Helper()
	return built(t, playgroundBuild)
}

// Site returns the folder of the static site in Dist.
func Site(t testing.TB) string {
	t.Helper()
	return filepath.Join(Dist(t), "site")
}

// WorkerDist returns the folder of the built Worker, which is not to be changed either.
func WorkerDist(t testing.TB) string {
	t.Helper()
	return filepath.Join(built(t, workerBuild), "worker")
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
	dir := filepath.Join(cacheFolder(), kind+"-"+sum)
	if os.Chtimes(dir, time.Time{}, time.Now()) == nil {
		return dir, nil
	}
	staging, err := scratchFolder("staging-")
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

// hashSources reads every file that a build may depend on, which also tells go
// test that its cached results end when one of them changes.
func hashSources() (string, error) {
	h := sha256.New()
	fmt.Fprintln(h, runtime.Version(), os.Getenv("GOFLAGS"))
	sources := os.DirFS(root)
	err := fs.WalkDir(sources, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		base := entry.Name()
		ignored := base[0] == '.' || slices.Contains([]string{"dist", "e2e", "node_modules", "testdata"}, base)
		if ignored && entry.IsDir() {
			return fs.SkipDir
		}
		if ignored || !entry.Type().IsRegular() || strings.HasSuffix(name, "_test.go") {
			return nil
		}
		data, err := fs.ReadFile(sources, name)
		fmt.Fprintf(h, "%q %x\n", name, sha256.Sum256(data))
		return err
	})
	return fmt.Sprintf("%x", h.Sum(nil)[:8]), err
}

// cacheFolder holds what outlives a test process: builds, and the shared Chromium's profile.
func cacheFolder() string {
	cache, err := os.UserCacheDir()
	if err != nil {
		cache = os.TempDir()
	}
	return filepath.Join(cache, "tizon", "tests")
}

// scratchFolder makes a new folder in cacheFolder, and deletes those that have been idle for two hours.
func scratchFolder(prefix string) (string, error) {
	cache := cacheFolder()
	if err := os.MkdirAll(cache, 0o755); err != nil {
		return "", err
	}
	entries, _ := os.ReadDir(cache)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > 2*time.Hour {
			_ = os.RemoveAll(filepath.Join(cache, entry.Name()))
		}
	}
	return os.MkdirTemp(cache, prefix)
}
