package build

import (
	"os"
	"slices"
	"strings"

	"github.com/tizon-mcp/tizon/dev/internal/manual"
	"github.com/tizon-mcp/tizon/dev/internal/notices"
	"github.com/tizon-mcp/tizon/internal/siteheaders"
)

// NoticesFile holds the licences of third-party code, in the site and in each archive.
const NoticesFile = "notices.txt"

// pages returns index.html, and for Tizón the manual, with their assets in folder.
func (b *Builder) pages(folder string) (Files, error) {
	files := Files{}
	var err error
	if b.options.Server == "" {
		options := manual.Options{Assets: folder, Policy: siteheaders.PagePolicy(b.product.app), Repository: b.options.Repository}
		if files, err = manual.Render(os.DirFS(string(b.root)), options); err != nil {
			return nil, err
		}
	}
	files["index.html"], err = b.product.renderPage(folder, b.options.URL)
	return files, err
}

// manualAddresses lists the manual's files as a browser asks for them.
func manualAddresses(site Files) []string {
	addresses := []string{}
	for _, name := range site.Names() {
		if strings.HasPrefix(name, "manual/") {
			addresses = append(addresses, strings.TrimSuffix(name, "index.html"))
		}
	}
	return addresses
}

// Notices returns the licences of the third-party code in Tizón's site, and in its binary for each of the platforms.
func (b *Builder) Notices(platforms ...Platform) ([]byte, error) {
	inTab := notices.Program{OS: "js", Arch: "wasm", Packages: []string{b.product.page}}
	for _, m := range b.product.tabModules {
		inTab.Packages = append(inTab.Packages, m.pkg)
	}
	var binaries []notices.Program
	for _, p := range platforms {
		binaries = append(binaries, notices.Program{OS: p.OS, Arch: p.Arch, Packages: []string{b.product.binary}})
	}
	return notices.For(b.root, slices.Insert(binaries, 0, inTab)...)
}
