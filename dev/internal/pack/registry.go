package pack

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/tizon-mcp/tizon/dev/internal/build"
	"github.com/tizon-mcp/tizon/dev/internal/repo"
)

// registryEntry returns server.json, which lists a release in the MCP registry. It names each bundle
// by the address that it has once the tag vVERSION is released. With no repository there is no
// such address, so it names none.
func registryEntry(version, repository string, files build.Files) ([]byte, error) {
	entry := object{
		"$schema":     "https://static.modelcontextprotocol.io/schemas/2025-12-11/server.schema.json",
		"title":       "Tizón",
		"description": "Runs a restaurant's kitchen through five tools: its menu, its tickets and its shifts.",
		"version":     version,
	}
	home := &url.URL{Host: "github.com", Path: strings.TrimPrefix(repo.Module, "github.com")}
	if repository != "" {
		var err error
		if home, err = url.Parse(repository); err != nil {
			return nil, err
		}
		entry["repository"] = object{"url": repository, "source": strings.TrimSuffix(home.Hostname(), ".com")}
		entry["packages"] = bundleEntries(repository+"/releases/download/v"+version+"/", files)
	}
	entry["name"] = namespace(home) + "/tizon"
	text, err := json.MarshalIndent(entry, "", "  ")
	return append(text, '\n'), err
}

func bundleEntries(downloads string, files build.Files) []object {
	var bundles []object
	for _, name := range files.Names() {
		if path.Ext(name) == ".mcpb" {
			bundles = append(bundles, object{
				"registryType": "mcpb",
				"identifier":   downloads + name,
				"fileSha256":   fmt.Sprintf("%x", sha256.Sum256(files[name])),
				"transport":    object{"type": "stdio"},
			})
		}
	}
	return bundles
}

// namespace is the name that a repository's owner can prove to the registry: io.github.OWNER
// on GitHub, and elsewhere the host's name backwards.
func namespace(repository *url.URL) string {
	if repository.Hostname() == "github.com" {
		owner, _, _ := strings.Cut(strings.TrimPrefix(repository.Path, "/"), "/")
		return "io.github." + owner
	}
	labels := strings.Split(repository.Hostname(), ".")
	slices.Reverse(labels)
	return strings.Join(labels, ".")
}
