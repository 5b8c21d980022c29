package site

import (
	"bytes"
	"compress/gzip"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"testing/synctest"
	"time"

	"github.com/tizon-mcp/tizon/internal/siteheaders"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

func gzipped(t *testing.T, text string) []byte {
	t.Helper()
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	if _, err := w.Write([]byte(text)); err != nil || w.Close() != nil {
		t.Fatal("cannot compress")
	}
	return out.Bytes()
}

func builtSite(t *testing.T) handler {
	t.Helper()
	return handler{security: siteheaders.Security(siteheaders.App{}), dir: "site", page: "site/index.html", files: fstest.MapFS{
		"site/index.html":          {Data: []byte("page")},
		"site/sw.js":               {Data: []byte("worker")},
		"site/assets/1/ui.wasm.br": {Data: []byte("brotli")},
		"site/assets/1/ui.wasm.gz": {Data: gzipped(t, "module")},
		"outside.html":             {Data: []byte("outside")},
	}}
}

func ask(h http.Handler, method, target, header, value string) *httptest.ResponseRecorder {
	r := httptest.NewRequest(method, target, nil)
	if header != "" {
		r.Header.Set(header, value)
	}
	w := httptest.NewRecorder()
	h.ServeHTTP(w, r)
	return w
}

func TestAssetsComeInTheBestAcceptedEncoding(t *testing.T) {
	bodies := map[string]string{"br": "brotli", "gzip": string(gzipped(t, "module")), "": "module"}
	for accept, want := range map[string]string{
		"gzip, deflate, br, zstd": "br",
		"BR;q=0.5":                "br",
		"gzip, deflate":           "gzip",
		"br;q=0, gzip":            "gzip",
		"br; q=0.000, gzip;q=0":   "",
		"brotli":                  "",
		"":                        "",
	} {
		w := ask(builtSite(t), http.MethodGet, "/assets/1/ui.wasm", "Accept-Encoding", accept)
		if got := w.Header().Get("Content-Encoding"); got != want || w.Body.String() != bodies[want] {
			t.Errorf("Accept-Encoding %q: got %q with %q, want %q", accept, got, w.Body, want)
		}
		for name, value := range map[string]string{"Content-Type": "application/wasm", "Cache-Control": siteheaders.CacheForever, "Vary": "Accept-Encoding"} {
			if got := w.Header().Get(name); got != value {
				t.Errorf("Accept-Encoding %q: %s is %q, want %q", accept, name, got, value)
			}
		}
	}
	if w := ask(builtSite(t), http.MethodHead, "/assets/1/ui.wasm", "Accept-Encoding", "br"); w.Body.Len() != 0 || w.Header().Get("Content-Length") != "6" {
		t.Errorf("HEAD gave %q and %v", w.Body, w.Header())
	}
}

func TestFilesWithoutAHashAreRevalidated(t *testing.T) {
	for target, want := range map[string]string{"/": "page", "/?servidor=tab": "page", "/index.html": "page", "/sw.js": "worker", "/host.json": `{"host":"native"}` + "\n"} {
		w := ask(builtSite(t), http.MethodGet, target, "", "")
		if w.Body.String() != want || w.Header().Get("Cache-Control") != "no-cache" {
			t.Errorf("%s: got %q and %v", target, w.Body, w.Header())
		}
		for _, h := range siteheaders.Security(siteheaders.App{}) {
			if w.Header().Get(h.Name) != h.Value {
				t.Errorf("%s lacks %s", target, h.Name)
			}
		}
		if again := ask(builtSite(t), http.MethodGet, target, "If-None-Match", w.Header().Get("ETag")); again.Code != http.StatusNotModified {
			t.Errorf("%s: an unchanged file gave %d", target, again.Code)
		}
	}
}

func TestAnythingElseIsRefusedAndNotCached(t *testing.T) {
	for _, target := range []string{"/assets/", "/assets/1", "/assets/2/ui.wasm", "/assets/1/ui.wasm.br", "/../outside.html", "/%2e%2e/outside.html", "//sw.js", "/cocina"} {
		if w := ask(builtSite(t), http.MethodGet, target, "", ""); w.Code != http.StatusNotFound || w.Header().Get("Cache-Control") != "no-store" {
			t.Errorf("%s: got %d and %v", target, w.Code, w.Header())
		}
	}
	if w := ask(builtSite(t), http.MethodPost, "/", "", ""); w.Code != http.StatusMethodNotAllowed || !strings.Contains(w.Body.String(), "/api/mcp") {
		t.Errorf("POST /: got %d %q", w.Code, w.Body)
	}
}

func TestAModuleThatIsStillCompilingIsWaitedForAndNeverCached(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := builtSite(t)
		h.late = t.TempDir()
		writeLater := func(name string) {
			// The write falls between two of the handler's looks, which could otherwise find half a file.
			time.AfterFunc(time.Minute+time.Millisecond, func() { testkit.NoError(t, os.WriteFile(filepath.Join(h.late, name), []byte("late"), 0o644)) })
		}
		writeLater("server.wasm.br")
		if w := ask(h, http.MethodGet, "/assets/1/server.wasm", "Accept-Encoding", "br"); w.Body.String() != "late" || w.Header().Get("Cache-Control") != "no-store" {
			t.Errorf("got %q and %v", w.Body, w.Header())
		}
		writeLater("done")
		if w := ask(h, http.MethodGet, "/assets/1/other.wasm", "Accept-Encoding", "br"); w.Code != http.StatusNotFound {
			t.Errorf("a module that never came gave %d", w.Code)
		}
	})
}

func TestAPlainBuildSaysHowToAddThePlayground(t *testing.T) {
	w := ask(Handler(siteheaders.App{}), http.MethodGet, "/", "", "")
	if isEmbedded() || w.Code != http.StatusOK || !strings.Contains(w.Body.String(), "go run ./dev install") {
		t.Errorf("embedded: %t; got %d %q", isEmbedded(), w.Code, w.Body)
	}
}
