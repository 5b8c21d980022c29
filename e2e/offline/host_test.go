//go:build e2e

package offline

import (
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

// host is an origin whose behaviour a test can change while a page is open.
type host struct {
	url string

	mu      sync.Mutex
	handler http.Handler
	asked   []string
}

func newHost(t *testing.T, handler http.Handler) *host {
	h := &host{handler: handler}
	server := httptest.NewServer(h)
	h.url = server.URL + "/"
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	return h
}

func (h *host) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	h.mu.Lock()
	h.asked = append(h.asked, path.Base(r.URL.Path))
	handler := h.handler
	h.mu.Unlock()
	handler.ServeHTTP(w, r)
}

// serve replaces the handler and forgets the requests so far.
func (h *host) serve(handler http.Handler) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.handler, h.asked = handler, nil
}

func (h *host) wasAskedFor(file string) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.Contains(h.asked, file)
}

// goOffline drops every connection and empties the browser's HTTP cache, so
// that only the service worker's copy is left.
func (h *host) goOffline(t *testing.T, p *rig.Page) {
	t.Helper()
	h.serve(http.HandlerFunc(hangUp))
	if _, err := chromedp.Call(p.Ctx, network.ClearBrowserCache, cdp.Empty{}); err != nil {
		t.Fatal(err)
	}
}

func hangUp(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }

func files(dir string) http.Handler { return http.FileServer(http.Dir(dir)) }

// except answers for one file name with special, and for the rest with usual.
func except(usual http.Handler, file string, special http.HandlerFunc) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if path.Base(r.URL.Path) == file {
			special(w, r)
		} else {
			usual.ServeHTTP(w, r)
		}
	})
}

func builtSite(t *testing.T) string { return rig.Site(t) }

// buildVersion builds the site again, with a server that reports version.
func buildVersion(t *testing.T, version string) string {
	t.Helper()
	out := t.TempDir()
	cmd := exec.Command("go", "run", "./dev", "build", "--quick", "--version", version, "--out", out, "site")
	cmd.Dir = rig.Root()
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return filepath.Join(out, "site")
}

// asset returns the path of one of a site's hashed files.
func asset(t *testing.T, site, name string) string {
	t.Helper()
	folders, err := os.ReadDir(filepath.Join(site, "assets"))
	if err != nil || len(folders) != 1 {
		t.Fatalf("want one folder of assets, got %v, %v", folders, err)
	}
	return filepath.Join(site, "assets", folders[0].Name(), name)
}

func buildHash(t *testing.T, site string) string {
	t.Helper()
	return filepath.Base(asset(t, site, ""))
}

// traffic is what a page has requested, and which answers the service worker gave.
type traffic struct {
	mu        sync.Mutex
	requested []string
	byWorker  map[string]bool
}

func watchTraffic(t *testing.T, p *rig.Page) *traffic {
	t.Helper()
	seen := &traffic{byWorker: map[string]bool{}}
	err := chromedp.Listen(p.Ctx, func(event any) {
		seen.mu.Lock()
		defer seen.mu.Unlock()
		switch e := event.(type) {
		case *network.EventRequestWillBeSent:
			if !strings.HasPrefix(e.Request.URL, "data:") {
				seen.requested = append(seen.requested, e.Request.URL)
			}
		case *network.EventResponseReceived:
			seen.byWorker[e.Response.URL] = e.Response.FromServiceWorker
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	return seen
}

func (s *traffic) requests() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requested)
}

// answeredByWorker waits for Chromium's report of the answer to url.
func (s *traffic) answeredByWorker(t *testing.T, url string) bool {
	t.Helper()
	var byWorker, answered bool
	testkit.WaitUntil(t, url+" is answered", func() bool {
		s.mu.Lock()
		defer s.mu.Unlock()
		byWorker, answered = s.byWorker[url]
		return answered
	})
	return byWorker
}
