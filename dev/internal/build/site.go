package build

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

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

	// The hash covers the pages too, since it also names the offline copy.
	pages, err := b.pages("assets/")
	if err != nil {
		return nil, err
	}
	markup := slices.Concat(pages["index.html"], pages["manual/index.html"])
	maps.DeleteFunc(assets, func(name string, _ []byte) bool {
		return filepath.Ext(name) == ".css" && !bytes.Contains(markup, []byte("assets/"+name)) // another page's
	})
	folder := "assets/" + fingerprint(assets, site, pages) + "/"
	if pages, err = b.pages(folder); err != nil {
		return nil, err
	}
	maps.Copy(site, pages)
	if err := site.stamp("sw.js", offlineList(folder, assets, manualAddresses(site))); err != nil {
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

// noInlining compiles every module that a visitor downloads. Inlining adds about a tenth to a compressed module.
const noInlining = "-gcflags=all=-l"

func (b *Builder) assets() (Files, error) {
	assets, err := b.scripts(append([]string{"ui/web", "wasm/tab"}, b.product.siteScripts...)...)
	if err != nil {
		return nil, err
	}
	if assets["ui.wasm"], err = b.wasm(context.Background(), b.root, b.product.page, noInlining); err != nil {
		return nil, err
	}
	onDemand := map[string]string{}
	if b.options.Late == "" {
		for _, m := range b.product.tabModules {
			if assets[m.file], err = b.wasm(context.Background(), b.product.dir, m.pkg, noInlining); err != nil {
				return nil, err
			}
			onDemand[m.file] = digest(assets[m.file])
		}
	}
	return assets, errors.Join(
		assets.stamp("boot.js", map[string]int{"uiBytes": len(assets["ui.wasm"]), "serverBytes": len(assets["server.wasm"])}),
		assets.stamp("offline.js", map[string]any{"digests": onDemand}),
	)
}

// WriteLate compiles the modules that Options.Late left out of the site, and puts them in that folder,
// compressed. It adds the file "done" even after a failure, so that no request waits for ever.
func (b *Builder) WriteLate(ctx context.Context) (err error) {
	defer func() { err = errors.Join(err, Files{"done": nil}.write(b.options.Late)) }()
	for _, m := range b.product.tabModules {
		compiled, err := b.wasm(ctx, b.product.dir, m.pkg, noInlining)
		if err != nil {
			return err
		}
		twins, err := newCompressor(b.options.Quick).twins(Files{m.file: compiled})
		if err != nil {
			return err
		}
		for name, data := range twins {
			if err := writeWhole(filepath.Join(b.options.Late, name), data); err != nil {
				return err
			}
		}
	}
	progress("the server in the tab is ready too")
	return nil
}

// topFiles are the files beside the page, whose addresses never change.
func (b *Builder) topFiles() (Files, error) {
	files, err := b.product.topFiles()
	if err != nil {
		return nil, err
	}
	files["host.json"] = []byte(`{"host":"static"}` + "\n")
	files["_headers"] = headersFile(b.product.app)
	if b.options.Server == "" {
		files[NoticesFile], err = b.Notices()
	}
	return files, err
}

// headersFile sets the response headers on hosts that read a _headers file,
// the Worker's asset server among them.
func headersFile(app siteheaders.App) []byte {
	var file strings.Builder
	file.WriteString("/*\n")
	for _, h := range siteheaders.Security(app) {
		fmt.Fprintf(&file, "  %s: %s\n", h.Name, h.Value)
	}
	fmt.Fprintf(&file, "/assets/*\n  Cache-Control: %s\n", siteheaders.CacheForever)
	return []byte(file.String())
}

// offlineList tells the service worker what one whole build is: each asset,
// with the digest that its download must have, and the manual.
func offlineList(folder string, assets Files, manual []string) map[string]any {
	digests := map[string]string{}
	for name, data := range assets {
		digests[name] = digest(data)
	}
	return map[string]any{"folder": folder, "assets": digests, "manual": manual}
}

// digest is a hash in the form that fetch checks a download against.
func digest(data []byte) string {
	sum := sha256.Sum256(data)
	return "sha256-" + base64.StdEncoding.EncodeToString(sum[:])
}
