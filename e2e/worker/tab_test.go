//go:build e2e

package worker

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"path"
	"path/filepath"
	"sync/atomic"
	"testing"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

// TestTabServer runs the bridge's other host, the Web Worker, on a blank page.
func TestTabServer(t *testing.T) {
	folders, err := filepath.Glob(filepath.Join(rig.Dist(t), "site", "assets", "*"))
	if err != nil || len(folders) != 1 {
		t.Fatalf("asset folders %v: %v", folders, err)
	}
	var missing atomic.Value
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch name := path.Base(r.URL.Path); name {
		case "/":
			fmt.Fprint(w, "<!doctype html><title>blank</title>")
		case missing.Load():
			http.NotFound(w, r)
		case "server.wasm":
			w.Header().Set("Content-Type", "application/octet-stream")
			fallthrough
		default:
			http.ServeFile(w, r, filepath.Join(folders[0], name))
		}
	}))
	t.Cleanup(site.Close)

	page := rig.Open(t, site.URL, rig.PageOptions{})
	expect := func(what, script, want string) {
		t.Helper()
		if got := rig.Eval[string](page, `(async () => {`+script+`})().then(String, (e) => e.name + ": " + e.message)`); got != want {
			t.Errorf("%s: got %q, want %q", what, got, want)
		}
	}
	expect("creating it", `
		const { createTabServer } = await import("./tab-client.js");
		globalThis.tab = createTabServer({ wasmBytes: 7, now: "`+frozen+`" });
		tab.onprogress = (loaded, total) => (globalThis.progress = [loaded, total]);
		globalThis.post = (path, body) => tab.fetch(path, { method: "POST", body, headers: { "Content-Type": "application/json" } });
		globalThis.watch = async (wait, signal) => {
			const etag = (await tab.fetch("/api/tablero")).headers.get("ETag");
			const held = tab.fetch("/api/tablero", { signal, headers: { "If-None-Match": etag, Prefer: "wait=" + wait } });
			// Requests are taken in order, so this one is answered first only if that one is held.
			const later = tab.fetch("/api/tablero", { headers: { "If-None-Match": etag } });
			return { held, early: await Promise.race([held.then(() => true), later.then(() => false)]) };
		};
		// A board that was woken is answered before a new one's time is up.
		globalThis.woken = async ({ held, early }) => {
			const later = (await watch(1)).held;
			return [early, await Promise.race([held.then((r) => r.status), later.then(() => "still held")])];
		};
		return "ready";`, "ready")

	const health = `return (await tab.fetch("/salud")).status`
	missing.Store("tab-worker.js")
	expect("without its script", health, "TypeError: tab-worker.js could not be loaded")
	missing.Store("server.wasm")
	expect("without its module", health, "TypeError: server.wasm: HTTP 404")
	missing.Store("")
	expect("trying again", health, "200")
	expect("progress", `return progress`, fmt.Sprintf("%d,7", len(testkit.ReadFile(t, filepath.Join(folders[0], "server.wasm")))))

	order := `await post("/api/comandas", ` + rig.Quote(orderOf("7", 1, 1, "")) + `);`
	expect("an order wakes a board", `const w = await watch(25);`+order+`return woken(w)`, "false,200")
	expect("a restart wakes a board", `const w = await watch(25); await post("/tab/reiniciar"); return woken(w)`, "false,200")
	expect("a quiet board", `return (await (await watch(1)).held).status`, "304")
	expect("an aborted board", `const c = new AbortController(), w = await watch(25, c.signal); c.abort(new Error("left")); await w.held`, "Error: left")

	expect("past the limit", `return (await post("/api/mcp", " ".repeat(256 * 1024 + 1))).status`, "413")
	expect("deep JSON keeps the kitchen", order+`
		const before = await (await tab.fetch("/api/diario")).text();
		for (const deep of ["[".repeat(9900) + "]".repeat(9900), '{"a":'.repeat(9900) + "1" + "}".repeat(9900)]) {
			await post("/api/mcp", `+rig.Quote(testkit.ToolCall("avanzar_pedido", `{"folio":DEEP}`))+`.replace("DEEP", deep));
			await post("/api/carta/previa", deep);
		}
		return before === (await (await tab.fetch("/api/diario")).text())`, "true")
}
