package build

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"maps"
	"os"
	"strings"

	"github.com/tizon-mcp/tizon/dev/internal/art"
	"github.com/tizon-mcp/tizon/internal/siteheaders"
)

// Site returns the static site. Everything that can change between builds and
// must change together lies in one folder, assets/<hash>/.
func (b *Builder) Site() (Files, error) { return b.site() }

func (b *Builder) buildSite() (Files, error) {
	assets, err := b.assets()
	if err != nil {
		return nil, err
	}
	site, err := b.topFiles()
	if err != nil {
		return nil, err
	}
	// The service worker keeps its address from build to build, so it is no asset.
	site["sw.js"] = assets["sw.js"]
	delete(assets, "sw.js")

	// The hash covers the page too, since it also names the offline copy.
	if site["index.html"], err = renderPage("", b.options.URL); err != nil {
		return nil, err
	}
	folder := "assets/" + fingerprint(assets, site) + "/"
	if site["index.html"], err = renderPage(folder, b.options.URL); err != nil {
		return nil, err
	}
	if site["sw.js"], err = stamp("sw.js", site["sw.js"], offlineList(folder, assets)); err != nil {
		return nil, err
	}
	twins, err := newCompressor(b.options.Quick).twins(assets)
	if err != nil {
		return nil, err
	}
	maps.Copy(assets, twins)
	for name, data := range assets {
		site[folder+name] = data
	}
	return site, nil
}

// Inlining adds about a tenth to a compressed module. The server's budget has
// room to keep it where it saves most time, in the runtime; the page's has not.
var (
	uiFlags = []string{"-gcflags=all=-l"}

	// ServerFlags compile the tab's server, and the benchmark's baseline for it.
	ServerFlags = []string{"-gcflags=all=-l", "-gcflags=runtime=", "-gcflags=internal/runtime/...="}
)

func (b *Builder) assets() (Files, error) {
	assets, err := b.scripts("ui/web", "wasm/bridge", "wasm/tab")
	if err != nil {
		return nil, err
	}
	if assets["ui.wasm"], err = b.wasm("./ui", uiFlags...); err != nil {
		return nil, err
	}
	if assets["server.wasm"], err = b.wasm("./wasm/cmd/tizon", ServerFlags...); err != nil {
		return nil, err
	}
	if assets["reader.wasm"], err = b.wasm("./wasm/reader", ServerFlags...); err != nil {
		return nil, err
	}
	sizes := map[string]int{"uiBytes": len(assets["ui.wasm"]), "serverBytes": len(assets["server.wasm"])}
	if assets["boot.js"], err = stamp("boot.js", assets["boot.js"], sizes); err != nil {
		return nil, err
	}
	onDemand := map[string]string{"server.wasm": digest(assets["server.wasm"]), "reader.wasm": digest(assets["reader.wasm"])}
	assets["offline.js"], err = stamp("offline.js", assets["offline.js"], map[string]any{"digests": onDemand})
	return assets, err
}

// topFiles are the files beside the page, whose addresses never change.
func (b *Builder) topFiles() (Files, error) {
	files, err := art.Files()
	if err != nil {
		return nil, err
	}
	files["host.json"] = []byte(`{"host":"static"}` + "\n")
	files["_headers"] = headersFile()
	files["manifest.webmanifest"], err = os.ReadFile(b.root.Path("ui/web/manifest.webmanifest"))
	return files, err
}

// headersFile sets the response headers on hosts that read a _headers file,
// the Worker's asset server among them.
func headersFile() []byte {
	var file strings.Builder
	file.WriteString("/*\n")
	for _, h := range siteheaders.Security() {
		fmt.Fprintf(&file, "  %s: %s\n", h.Name, h.Value)
	}
	fmt.Fprintf(&file, "/assets/*\n  Cache-Control: %s\n", siteheaders.CacheForever)
	return []byte(file.String())
}

// offlineList tells the service worker what one whole build is: each asset,
// with the digest that its download must have.
func offlineList(folder string, assets Files) map[string]any {
	digests := map[string]string{}
	for name, data := range assets {
		digests[name] = digest(data)
	}
	return map[string]any{"folder": folder, "assets": digests}
}

// digest is a hash in the form that fetch checks a download against.
func digest(data []byte) string {
	sum := sha256.Sum256(data)
	return "sha256-" + base64.StdEncoding.EncodeToString(sum[:])
}
