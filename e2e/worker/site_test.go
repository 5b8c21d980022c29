//go:build e2e

package worker

import (
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/core/surface"
	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/siteheaders"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

func playground(t *testing.T, s *rig.Server) {
	c := root(t, s)
	page := c.Want("GET", "/", "", 200, "<title>")
	var app siteheaders.App
	app.Script, app.Style = surface.AppHashes()
	for _, want := range siteheaders.Security(app) {
		if got := page.Header.Get(want.Name); got != want.Value {
			t.Errorf("the page has %s: %q, want %q", want.Name, got, want.Value)
		}
	}
	if life := page.Header.Get("Cache-Control"); !strings.Contains(life, "max-age=0") {
		t.Errorf("the page may be cached as %q", life)
	}
	c.Want("GET", "/host.json", "", 200, `{"host":"worker","demo":true}`)
	c.Want("POST", "/mcp", "{}", 405, "/api/mcp")

	folder := regexp.MustCompile(`assets/\w+/`).FindString(page.Body)
	precompressed(t, c, folder+"ui.wasm")
	script := c.with("Accept-Encoding", "gzip").Want("GET", "/"+folder+"boot.js", "", 200).Header
	if script.Get("Cache-Control") != siteheaders.CacheForever || !strings.Contains(script.Get("Content-Type"), "javascript") {
		t.Errorf("a script has the headers %v", script)
	}
	for _, name := range []string{"gone.js", "gone.wasm"} {
		if life := c.Want("GET", "/"+folder+name, "", 404, "ruta_desconocida").Header.Get("Cache-Control"); life != "no-store" {
			t.Errorf("the missing %s may be cached as %q", name, life)
		}
	}

	want := "/?" + url.Values{"ahora": {"x"}, "servidor": {s.URL + "/cocinas/ana/api/mcp"}}.Encode()
	for _, path := range []string{"/cocinas/ana?ahora=x", "/cocinas/ana/?ahora=x"} {
		if got := c.Want("GET", path, "", 302).Header.Get("Location"); got != want {
			t.Errorf("%s leads to %s, want %s", path, got, want)
		}
	}
}

func kitchenPage(t *testing.T, s *rig.Server) {
	c := kitchen(t, s, "linked")
	folio := c.order("por enlace").Folio
	seen(t, s)
	page := rig.Open(t, c.URL+"/", rig.PageOptions{Offline: true})
	page.WaitText(fmt.Sprintf(`[data-folio="%d"]`, folio), "por enlace")
	page.WaitFor("html[data-offline]") // by then it has fetched every file

	others := slices.DeleteFunc(seen(t, s).Paths, func(path string) bool { return strings.HasPrefix(path, "/cocinas/") })
	t.Logf("besides its kitchen's routes, a visit ran the Worker for %v", others)
	if slices.ContainsFunc(others, func(path string) bool { return path != "/host.json" && !strings.HasSuffix(path, ".wasm") }) || len(others) == 0 {
		t.Error("want only host.json and the modules")
	}
}

func precompressed(t *testing.T, c client, path string) {
	for _, test := range []struct{ accepted, encoding, suffix string }{
		{"br, gzip", "br", ".br"},
		{"gzip, br;q=0", "gzip", ".gz"},
		{"identity", "", ""},
	} {
		r := c.with("Accept-Encoding", test.accepted).Want("GET", "/"+path, "", 200)
		if r.Body != testkit.ReadFile(t, filepath.Join(rig.Dist(t), "site", path+test.suffix)) {
			t.Errorf("%s for %q is not the build's %s", path, test.accepted, path+test.suffix)
		}
		for name, want := range map[string]string{
			"Content-Encoding": test.encoding, "Content-Type": "application/wasm", "Cache-Control": siteheaders.CacheForever, "Vary": "Accept-Encoding",
		} {
			if got := r.Header.Get(name); got != want {
				t.Errorf("%s for %q has %s: %q, want %q", path, test.accepted, name, got, want)
			}
		}
	}
}

func TestDeployDryRun(t *testing.T) {
	dir := t.TempDir()
	out, err := rig.Wrangler(t, dir, "deploy", "--dry-run", "--outdir", "bundle").CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	bundle := testkit.ReadFile(t, filepath.Join(dir, "bundle", "index.js"))
	if !strings.Contains(bundle, "worker.wasm") || strings.Contains(bundle, "probe") {
		t.Error("the bundle must hold the Go program, and nothing of the tests' probe")
	}

	config := testkit.ReadFile(t, filepath.Join(dir, "wrangler.toml"))
	if strings.Contains(string(out), "WARNING") || !regexp.MustCompile(`\[observability\]\s+enabled = true`).MatchString(config) {
		t.Errorf("want logs kept, by a configuration that wrangler wholly understands:\n%s", out)
	}
	for _, module := range testkit.Must(filepath.Glob(filepath.Join(rig.Dist(t), "site", "assets", "*", "*.wasm"))) {
		if size := testkit.Must(os.Stat(module)).Size(); size > 25<<20 {
			t.Errorf("%s has %d bytes, and Cloudflare takes no file over 25 MiB", module, size)
		}
	}
}
