//go:build e2e

package worker

import (
	"fmt"
	"net/url"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/siteheaders"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

func playground(t *testing.T, s *rig.Server) {
	c := root(t, s)
	page := c.Want("GET", "/", "", 200, "<title>")
	for _, want := range siteheaders.Security() {
		if got := page.Header.Get(want.Name); got != want.Value {
			t.Errorf("the page has %s: %q, want %q", want.Name, got, want.Value)
		}
	}
	if life := page.Header.Get("Cache-Control"); !strings.Contains(life, "max-age=0") {
		t.Errorf("the page may be cached as %q", life)
	}
	c.Want("GET", "/host.json", "", 200, `{"host":"worker","demo":true}`)
	c.Want("POST", "/", "{}", 405, "/api/mcp")

	folder := regexp.MustCompile(`assets/\w+/`).FindString(page.Body)
	precompressed(t, c, folder+"ui.wasm", "application/wasm")
	precompressed(t, c, folder+"boot.js", "text/javascript; charset=utf-8")
	if missing := c.Want("GET", "/"+folder+"gone.js", "", 404, "ruta_desconocida"); missing.Header.Get("Cache-Control") != "no-store" {
		t.Errorf("a missing file may be cached as %q", missing.Header.Get("Cache-Control"))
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
	rig.Open(t, c.URL+"/", rig.PageOptions{}).WaitText(fmt.Sprintf(`[data-folio="%d"]`, folio), "por enlace")
}

func precompressed(t *testing.T, c client, path, mediaType string) {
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
			"Content-Encoding": test.encoding, "Content-Type": mediaType, "Cache-Control": siteheaders.CacheForever, "Vary": "Accept-Encoding",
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
}
