// Package pack turns builds into the files of a release.
package pack

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tizon-mcp/tizon/dev/internal/build"
	"github.com/tizon-mcp/tizon/dev/internal/repo"
)

// Checksums is the file that lists every other, in sha256sum's format.
const Checksums = "checksums.txt"

var platforms = []build.Platform{
	{OS: "linux", Arch: "amd64"}, {OS: "linux", Arch: "arm64"},
	{OS: "darwin", Arch: "amd64"}, {OS: "darwin", Arch: "arm64"},
	{OS: "windows", Arch: "amd64"}, {OS: "windows", Arch: "arm64"},
}

// Choose returns the platforms named as OS/ARCH, or all when none is named.
func Choose(names []string) ([]build.Platform, error) {
	for _, name := range names {
		if !slices.ContainsFunc(platforms, func(p build.Platform) bool { return p.String() == name }) {
			return nil, fmt.Errorf("there is no platform %q; choose from %s", name, platforms)
		}
	}
	return slices.DeleteFunc(slices.Clone(platforms), func(p build.Platform) bool {
		return len(names) > 0 && !slices.Contains(names, p.String())
	}), nil
}

// Release is one version of Tizón, for some platforms.
type Release struct {
	Root      repo.Root
	Builder   *build.Builder // must stamp Version
	Version   string
	Platforms []build.Platform
}

// Files builds the release: an archive and an MCP bundle for each platform, the
// static site as a zip, and their checksums.
func (r Release) Files() (build.Files, error) {
	manual, err := r.manual()
	if err != nil {
		return nil, err
	}
	site, err := r.Builder.Site()
	if err != nil {
		return nil, err
	}
	files := build.Files{}
	if files["tizon_"+r.Version+"_site.zip"], err = zipped(site, ""); err != nil {
		return nil, err
	}
	for _, p := range r.Platforms {
		binary, err := r.binary(p)
		if err != nil {
			return nil, err
		}
		name := "tizon_" + r.Version + "_" + p.OS + "_" + p.Arch
		content := maps.Clone(manual)
		content[p.Executable()] = binary
		ext, archive := ".tar.gz", tarred
		if p.OS == "windows" {
			ext, archive = ".zip", zipped
		}
		if files[name+ext], err = archive(content, p.Executable()); err != nil {
			return nil, err
		}
		if files[name+".mcpb"], err = bundle(r.Version, p, binary, site["icon-512.png"]); err != nil {
			return nil, err
		}
	}
	files[Checksums] = checksums(files)
	return files, nil
}

func (r Release) binary(p build.Platform) ([]byte, error) {
	dir, err := os.MkdirTemp("", "tizon-release-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, p.Executable())
	if err := r.Builder.Binary(p, path); err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}

// manual is the README and the pages that it links to.
func (r Release) manual() (build.Files, error) {
	checkout := os.DirFS(string(r.Root))
	files := build.Files{}
	err := fs.WalkDir(checkout, ".", func(name string, entry fs.DirEntry, err error) error {
		wanted := name == "." || name == "README.md" || name == "docs" || strings.HasPrefix(name, "docs/")
		switch {
		case err == nil && wanted && !entry.IsDir():
			files[name], err = fs.ReadFile(checkout, name)
		case err == nil && !wanted && entry.IsDir():
			return fs.SkipDir
		}
		return err
	})
	return files, err
}

func checksums(files build.Files) []byte {
	var list []byte
	for _, name := range files.Names() {
		list = fmt.Appendf(list, "%x  %s\n", sha256.Sum256(files[name]), name)
	}
	return list
}
