//go:build e2e

package offline

import (
	"net/http"
	"net/http/httputil"
	"net/url"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/tizon-mcp/tizon/e2e/rig"
)

const (
	running   = "form[data-tool]"
	storedAll = "html[data-offline=all]"
)

func TestOneVisitUnderASubPathIsEnough(t *testing.T) {
	h := newHost(t, http.StripPrefix("/a/tizon", files(builtSite(t))))
	home := h.url + "a/tizon/"
	p := rig.Open(t, "", rig.PageOptions{Offline: true})
	seen := watchTraffic(t, p)
	p.Navigate(home)
	p.WaitFor(running)
	p.WaitFor(storedAll)
	p.CheckConsole()

	if scope := rig.Eval[string](p, "navigator.serviceWorker.ready.then((r) => r.scope)"); scope != home {
		t.Errorf("the service worker's scope is %s", scope)
	}
	manifest, err := chromedp.Call(p.Ctx, page.GetAppManifest, page.GetAppManifestParams{})
	if err != nil || len(manifest.Errors) > 0 || manifest.Manifest.StartURL != home {
		t.Errorf("the manifest: %+v, %v", manifest, err)
	}
	installable, err := chromedp.Call(p.Ctx, page.GetInstallabilityErrors, cdp.Empty{})
	if err != nil {
		t.Fatal(err)
	}
	for _, obstacle := range installable.InstallabilityErrors {
		t.Errorf("Chromium would not install the page: %s", obstacle.ErrorID)
	}

	h.goOffline(t, p)
	p.Reload()
	p.CallEveryTool()
	p.Navigate(home + "index.html?servidor=tab")
	p.WaitFor(running)

	requested := seen.requests()
	if len(requested) == 0 {
		t.Error("no request was seen")
	}
	for _, address := range requested {
		if !strings.HasPrefix(address, home) {
			t.Errorf("the page reached outside its own folder: %s", address)
		}
	}
}

func TestTheMCPAppRunsOffline(t *testing.T) {
	h := newHost(t, files(builtSite(t)))
	p := rig.Open(t, h.url, rig.PageOptions{Offline: true})
	p.WaitFor(storedAll)
	h.goOffline(t, p)
	p.Reload()
	p.Run(`location.hash = "leccion=app"`)
	p.WaitFor(`#lesson[data-done="app"]`)
	p.Frame().WaitFor("[data-folio]")
}

func TestAnAilingHostFallsBackToTheStoredPage(t *testing.T) {
	h := newHost(t, files(builtSite(t)))
	p := rig.Open(t, h.url, rig.PageOptions{Offline: true})
	p.WaitFor(storedAll)
	for _, ailment := range []http.HandlerFunc{
		func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusBadGateway) },
		func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() },
	} {
		h.serve(ailment)
		p.Reload()
		p.WaitFor(running)
	}
}

func TestAnotherProgramCanTakeThePort(t *testing.T) {
	h := newHost(t, files(builtSite(t)))
	p := rig.Open(t, h.url, rig.PageOptions{Offline: true})
	p.WaitFor(storedAll)
	h.serve(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte("<h1>Another program</h1>")) }))
	p.Reload()
	if got := p.Text("h1"); got != "Another program" {
		t.Errorf("the page shows %q", got)
	}
}

// nativeHost puts tizon serve behind a host, which sees every request.
func nativeHost(t *testing.T) *host {
	t.Helper()
	target, err := url.Parse(rig.Serve(t, rig.Executable(rig.Dist(t))).URL)
	if err != nil {
		t.Fatal(err)
	}
	proxy := httputil.NewSingleHostReverseProxy(target)
	proxy.ErrorHandler = func(w http.ResponseWriter, r *http.Request, _ error) { hangUp(w, r) }
	return newHost(t, proxy)
}

func TestTheServerModuleIsFetchedOnlyWhenTheTabRunsIt(t *testing.T) {
	h := nativeHost(t)
	p := rig.Open(t, h.url, rig.PageOptions{Offline: true})
	p.WaitFor("html[data-offline=page]")
	p.CallEveryTool()
	p.CheckConsole()
	if h.wasAskedFor("server.wasm") {
		t.Fatal("server.wasm was downloaded for a page that talks to its origin")
	}

	p.Navigate(h.url + "?servidor=tab")
	p.WaitFor(storedAll)
	h.goOffline(t, p)
	p.Reload()
	p.CallEveryTool()
	if got := rig.Eval[string](p, "tizon.host.host"); got != "native" {
		t.Errorf("offline, the page believes that its host is %q", got)
	}
}

func TestKitchenRequestsBypassTheServiceWorker(t *testing.T) {
	h := nativeHost(t)
	p := rig.Open(t, h.url, rig.PageOptions{Offline: true})
	p.WaitFor("html[data-offline]")
	seen := watchTraffic(t, p)
	want := map[string]bool{"host.json": true, "api/tablero": false, "salud": false, "cocinas/a/": false, "cocinas/a/host.json": false}
	for route := range want {
		p.Run("fetch(" + rig.Quote(route) + ").then((r) => r.text())")
	}
	for route, throughWorker := range want {
		if got := seen.answeredByWorker(t, h.url+route); got != throughWorker {
			t.Errorf("%s answered by the service worker: %t, want %t", route, got, throughWorker)
		}
	}
	h.goOffline(t, p)
	if rig.Eval[bool](p, `fetch("api/tablero").then(() => true, () => false)`) {
		t.Error("a stored board passed for a live one")
	}
}
