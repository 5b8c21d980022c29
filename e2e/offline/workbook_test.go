//go:build e2e

package offline

import (
	"encoding/base64"
	"net/http"
	"path/filepath"
	"testing"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

// previewInTab returns the status and the body with which the tab's server answers a menu file.
func previewInTab(p *rig.Page, file string) string {
	return rig.Eval[string](p, `tizon.tab.fetch("/api/carta/previa", {
		method: "POST",
		body: Uint8Array.from(atob("`+base64.StdEncoding.EncodeToString([]byte(file))+`"), (c) => c.charCodeAt(0)),
	}).then(async (r) => r.status + " " + await r.text())`)
}

func TestTheWorkbookReaderIsFetchedOnDemandAndKept(t *testing.T) {
	workbook := testkit.ReadFile(t, filepath.Join(rig.Root(), "e2e", "screens", "testdata", "karte.xlsx"))
	site := files(builtSite(t))
	h := newHost(t, site)
	p := rig.Open(t, h.url, rig.PageOptions{Offline: true})
	p.WaitFor(running)
	p.WaitFor(storedAll)
	testkit.Says(t, previewInTab(p, "Platillo,Precio\nSope,30"), "200 ", `"nombre":"Sope"`)
	if h.wasAskedFor("reader.wasm") {
		t.Fatal("reader.wasm was downloaded before any workbook came")
	}

	h.serve(except(site, "reader.wasm", http.HandlerFunc(hangUp)))
	testkit.Says(t, previewInTab(p, workbook), "422 ", "lector_no_disponible", "Revisa tu conexión")

	h.serve(site)
	testkit.Says(t, previewInTab(p, workbook), "200 ", `"nombre":"Salat"`, `"nombre":"Suppe"`)
	testkit.Says(t, previewInTab(p, workbook[:len(workbook)/2]), "422 ", "carta_invalida", "dañado")
	reader := "assets/" + buildHash(t, builtSite(t)) + "/reader.wasm"
	testkit.WaitUntil(t, "the reader is stored", func() bool {
		return rig.Eval[bool](p, "caches.match("+rig.Quote(reader)+", { ignoreVary: true }).then(Boolean)")
	})

	h.goOffline(t, p)
	p.Reload()
	p.WaitFor(running)
	testkit.Says(t, previewInTab(p, workbook), "200 ", `"nombre":"Salat"`, `"nombre":"Suppe"`)
}
