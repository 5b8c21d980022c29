//go:build e2e

package offline

import (
	"bytes"
	"cmp"
	"io/fs"
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tizon-mcp/tizon/core/release"
	"github.com/tizon-mcp/tizon/e2e/rig"
)

type build struct{ dir, hash, version string }

const serverVersion = `tizon.tab.fetch("/api/mcp", {
	method: "POST",
	headers: { "Content-Type": "application/json", Accept: "application/json, text/event-stream" },
	body: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "initialize",
		params: { protocolVersion: "2025-11-25", capabilities: {}, clientInfo: { name: "test", version: "0" } } }),
}).then((r) => r.json()).then((m) => m.result.serverInfo.version)`

// checkRunning fails unless the loader, the styles and both modules are all b's.
func (b build) checkRunning(t *testing.T, p *rig.Page) {
	t.Helper()
	p.WaitFor(running)
	hashes := rig.Eval[[]string](p, `[...new Set(performance.getEntriesByType("resource").flatMap((e) => e.name.match(/assets\/(\w+)/)?.[1] ?? []))]`)
	if !slices.Equal(hashes, []string{b.hash}) {
		t.Fatalf("the page loaded files of %v, want only %s", hashes, b.hash)
	}
	if got := rig.Eval[string](p, serverVersion); got != b.version {
		t.Fatalf("the server in the tab is %s, want %s", got, b.version)
	}
}

// lookForUpdate returns the state in which the new service worker's install leaves it.
func lookForUpdate(p *rig.Page) string {
	return rig.Eval[string](p, `(async () => {
		const registration = await navigator.serviceWorker.ready;
		const found = new Promise((resolve) => { registration.onupdatefound = () => resolve(registration.installing); });
		registration.update().catch(() => {});
		const next = await found;
		if (next.state === "installing") await new Promise((resolve) => { next.onstatechange = resolve; });
		return next.state;
	})()`)
}

func TestUpdates(t *testing.T) {
	versioned := func(version string) build {
		dir := buildVersion(t, version)
		return build{dir, buildHash(t, dir), version}
	}
	a := build{builtSite(t), buildHash(t, builtSite(t)), release.Version}
	b, c := versioned("900.0.0"), versioned("901.0.0")
	visitA := func(t *testing.T) (*host, *rig.Page) {
		h := newHost(t, a.published(0))
		p := rig.Open(t, h.url, rig.PageOptions{Offline: true})
		p.WaitFor(storedAll)
		a.checkRunning(t, p)
		return h, p
	}

	t.Run("a reload runs the new build, which then works offline", func(t *testing.T) {
		h, p := visitA(t)
		h.serve(b.published(1))
		p.Reload()
		b.checkRunning(t, p)
		p.WaitFor(storedAll)
		if rig.Eval[bool](p, "tizon.update.ready") {
			t.Error("the newest build offers an update")
		}
		h.goOffline(t, p)
		p.Reload()
		b.checkRunning(t, p)
		p.CallEveryTool()
	})

	t.Run("an open page is told, and can apply it offline", func(t *testing.T) {
		h, p := visitA(t)
		h.serve(b.published(1))
		p.Run(`dispatchEvent(new Event("online"))`)
		p.Wait("tizon.update.ready")
		h.goOffline(t, p)
		a.checkRunning(t, p)
		if !rig.Eval[bool](p, `fetch("assets/`+a.hash+`/server.wasm").then((r) => r.ok)`) {
			t.Error("the open page lost its own build's files")
		}
		p.Run("globalThis.stale = true; setTimeout(tizon.update.apply)")
		p.Wait("!globalThis.stale")
		b.checkRunning(t, p)
	})

	t.Run("a partly published build is not kept", func(t *testing.T) {
		h, p := visitA(t)
		// The first two differ in build, or the browser's cache would complete one with the other.
		for _, partial := range []http.Handler{
			except(c.published(1), "ui.wasm", http.NotFound),
			except(b.published(1), "server.wasm", func(w http.ResponseWriter, r *http.Request) { http.ServeFile(w, r, asset(t, a.dir, "server.wasm")) }),
			except(b.published(1), "/", a.published(0).ServeHTTP),
		} {
			h.serve(partial)
			if state := lookForUpdate(p); state != "redundant" {
				t.Fatalf("the incomplete update ended %s", state)
			}
		}
		h.goOffline(t, p)
		p.Reload()
		a.checkRunning(t, p)

		h.serve(b.published(1))
		p.Reload()
		b.checkRunning(t, p)
		p.WaitFor(storedAll)
	})

	t.Run("only two builds stay stored, also after going back", func(t *testing.T) {
		h, p := visitA(t)
		previous := a
		for i, next := range []build{b, c, b, a} {
			h.serve(next.published(i + 1))
			p.Reload()
			p.WaitFor(storedAll)
			next.checkRunning(t, p)
			want := []string{previous.hash, next.hash}
			slices.Sort(want)
			p.Wait(`caches.keys().then((names) => names.map((n) => n.split("/").at(-2)).sort().join() === ` + rig.Quote(strings.Join(want, ",")) + ")")
			previous = next
		}
	})
}

// published serves b as if it were the nth upload, each later than the one
// before: a file server tells versions of a file apart by their times.
func (b build) published(n int) http.Handler {
	uploaded := time.Date(2026, 1, 1+n, 0, 0, 0, 0, time.UTC)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name := cmp.Or(strings.TrimPrefix(r.URL.Path, "/"), "index.html")
		data, err := fs.ReadFile(os.DirFS(b.dir), name)
		if err != nil {
			http.NotFound(w, r)
			return
		}
		http.ServeContent(w, r, name, uploaded, bytes.NewReader(data))
	})
}
