// Package pack turns builds into the files of a release.
package pack

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/tizon-mcp/tizon/dev/internal/build"
	"github.com/tizon-mcp/tizon/dev/internal/manual"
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
// static site as a zip, the entry for the MCP registry, and their checksums.
func (r Release) Files() (build.Files, error) {
	site, err := r.Builder.Site()
	if err != nil {
		return nil, err
	}
	files := build.Files{}
	if files["tizon_"+r.Version+"_site.zip"], err = zipped(site, ""); err != nil {
		return nil, err
	}
	for _, p := range r.Platforms {
		if err := r.addPlatform(files, p, site["icon-512.png"]); err != nil {
			return nil, err
		}
	}
	if files["server.json"], err = registryEntry(r.Version, r.Builder.Repository(), files); err != nil {
		return nil, err
	}
	files[Checksums] = checksums(files)
	return files, nil
}

func (r Release) addPlatform(files build.Files, p build.Platform, icon []byte) error {
	binary, err := r.binary(p)
	if err != nil {
		return err
	}
	legal, err := r.legal(p)
	if err != nil {
		return err
	}
	content, err := r.manual()
	if err != nil {
		return err
	}
	maps.Copy(content, legal)
	content[p.Executable()] = binary
	name := "tizon_" + r.Version + "_" + p.OS + "_" + p.Arch
	ext, archive := ".tar.gz", tarred
	if p.OS == "windows" {
		ext, archive = ".zip", zipped
	}
	if files[name+ext], err = archive(content, p.Executable()); err != nil {
		return err
	}
	files[name+".mcpb"], err = bundle(r.Version, p, binary, icon, legal)
	return err
}

// legal is what goes with every copy of a binary: others' notices, and Tizón's own licence if it has one.
func (r Release) legal(p build.Platform) (build.Files, error) {
	notices, err := r.Builder.Notices(p)
	if err != nil {
		return nil, err
	}
	files := build.Files{build.NoticesFile: notices}
	licence, err := os.ReadFile(r.Root.Path("LICENSE"))
	if errors.Is(err, fs.ErrNotExist) {
		return files, nil
	}
	files["LICENSE"] = licence
	return files, err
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

// manual is the manual as Markdown.
func (r Release) manual() (build.Files, error) {
	checkout := os.DirFS(string(r.Root))
	sources, err := manual.Sources(checkout)
	if err != nil {
		return nil, err
	}
	files := build.Files{}
	for _, name := range sources {
		if files[name], err = fs.ReadFile(checkout, name); err != nil {
			return nil, err
		}
	}
	return files, nil
}

func checksums(files build.Files) []byte {
	var list []byte
	for _, name := range files.Names() {
		list = fmt.Appendf(list, "%x  %s\n", sha256.Sum256(files[name]), name)
	}
	return list
}
