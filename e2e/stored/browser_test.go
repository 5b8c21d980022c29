//go:build e2e

package stored

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

// waitForRecordedEnd waits until the playground's board is as the recorded session left it.
func waitForRecordedEnd(t *testing.T, p *rig.Page) {
	t.Helper()
	p.Wait(`JSON.stringify({
		tickets: Object.fromEntries([...document.querySelectorAll("[data-folio][data-estado]")].map((e) => [e.dataset.folio, e.dataset.estado])),
		soldOut: [...document.querySelectorAll("[data-dish].bad")].map((e) => e.dataset.dish).sort(),
	}) === ` + rig.Quote(strings.TrimSpace(fixture(t, "link-end.json"))))
}

func TestALinkAndALogEndTheSameWay(t *testing.T) {
	address := rig.Static(t, rig.Site(t), "/")
	p := rig.Open(t, address+strings.TrimSpace(fixture(t, "link.txt")), rig.PageOptions{})
	waitForRecordedEnd(t, p)
	p.WaitCount(".exchange", 6)

	p.Navigate("about:blank")
	p.Navigate(address)
	p.WaitFor(`[data-folio="104"][data-estado=preparando]`)
	p.WaitCount("form[data-tool]", 5)
	p.Run(`{
		const files = new DataTransfer(), input = document.getElementById("import");
		files.items.add(new File([` + rig.Quote(fixture(t, "log.jsonl")) + `], "log.jsonl"));
		input.files = files.files;
		input.dispatchEvent(new Event("change", { bubbles: true }));
	}`)
	p.Click("#imported button")
	waitForRecordedEnd(t, p)
}

// demoWorker stands in for a demo Worker that has only the kitchen of the recorded browser.
func demoWorker(t *testing.T) string {
	t.Helper()
	const prefix = "/cocinas/9f4c031b7af35396"
	demo := testkit.Must(url.Parse(rig.Serve(t, rig.Binary(t)).URL))
	mux := http.NewServeMux()
	mux.Handle("/", http.FileServer(http.Dir(rig.Site(t))))
	mux.Handle(prefix+"/", http.StripPrefix(prefix, httputil.NewSingleHostReverseProxy(demo)))
	mux.HandleFunc("/host.json", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, `{"host":"worker","demo":true}`) })
	server := httptest.NewServer(mux)
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	return server.URL
}

func TestABrowserFindsWhatItSaved(t *testing.T) {
	demo := demoWorker(t)
	kitchen := serve(t, rig.Binary(t), sqliteCopy(t), "--origins", demo).URL
	saved := strings.NewReplacer("http://kitchen.example", kitchen, "http://demo.example", demo).Replace(fixture(t, "browser.json"))
	p := rig.Open(t, demo+"/host.json", rig.PageOptions{})
	p.Run("Object.assign(localStorage, " + saved + ")")

	// The visitor's own demo, with an order that was being typed.
	p.Navigate(demo)
	p.WaitFor("html[lang=en][data-theme=dark][data-opening=aside] [data-folio]")
	p.Run(`location.hash = "ordenar"`)
	p.WaitText(".order-line", "Arrachera")
	p.Wait(`document.querySelector("#order-table").value === "21"`)

	// The kept kitchen was accepted before, and its key is remembered. Its order was unconfirmed.
	p.Navigate(demo + "/?servidor=" + url.QueryEscape(kitchen+"/api/mcp") + "#ordenar")
	p.WaitFor(".order-doubt")
	p.Click(".order-send")
	p.WaitCount(".order-line", 0)
	rig.NewClient(t, kitchen).WithToken(token).Want("GET", "/api/comandas/17", "", 200, `"mesa":"20"`, `"alergia":"nuez"`, `"cantidad":2`)

	p.Click(`nav a[href="#mesas"]`)
	p.WaitFor(".tables-sound[aria-pressed=true]")

	// The grill had dismissed the changes of #12, and the pass had not.
	const changes = `[data-folio="12"] .kds-changes`
	p.Run(`location.hash = "cocina"`)
	p.WaitFor(`.kds-full:has([data-station=parrilla][aria-pressed=true]):has(.kds-sound[aria-pressed=true]) [data-folio="12"]`)
	wantSame(t, "the grill's notices on #12", p.Count(changes), 0)
	p.Run(`location.hash = "pase"`)
	p.WaitFor(changes)
}
