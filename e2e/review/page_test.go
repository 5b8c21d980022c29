//go:build e2e

package review

import (
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

func staticSite(t *testing.T) string { return rig.Static(t, rig.Site(t), "/") }

func paste(p *rig.Page, list string) {
	p.Fill("#review-list", list)
	p.Click("#review-paste [type=submit]")
}

func connect(p *rig.Page, address string) {
	p.Fill("#review-address", address)
	p.Click("#review-connect [type=submit]")
}

// drop saves a text as PowerShell does, in UTF-16, and drops the file on the page.
func drop(p *rig.Page, name, text string) {
	p.Run(`{
		const units = Uint16Array.from("\ufeff" + ` + rig.Quote(text) + `, (c) => c.charCodeAt(0));
		const dataTransfer = new DataTransfer();
		dataTransfer.items.add(new File([units], ` + rig.Quote(name) + `));
		document.getElementById("review").dispatchEvent(new DragEvent("drop", { bubbles: true, cancelable: true, dataTransfer }));
	}`)
}

func TestAPastedListIsReviewedOfflineAndSentNowhere(t *testing.T) {
	var offline atomic.Bool
	files := http.FileServer(http.Dir(rig.Site(t)))
	host := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if offline.Load() {
			panic(http.ErrAbortHandler)
		}
		w.Header().Set("Cache-Control", "no-store")
		files.ServeHTTP(w, r)
	}))
	t.Cleanup(host.Close)
	const recordWhatIsSent = `window.sent = [];
		for (const [owner, name] of [[window, "fetch"], [Worker.prototype, "postMessage"]]) {
			const send = owner[name];
			owner[name] = function (...args) {
				sent.push(JSON.stringify(args, (_, v) => ArrayBuffer.isView(v) || v instanceof ArrayBuffer ? new TextDecoder().decode(v) : v));
				return send.apply(this, args);
			};
		}`
	p := rig.Open(t, host.URL+"/#revisar", rig.PageOptions{Offline: true, Language: "en-US", Script: recordWhatIsSent})
	p.WaitFor("html[data-offline=all]")
	offline.Store(true)
	p.Reload()

	p.Click("#review-own")
	p.WaitText("#review-result", "5 tools")
	paste(p, refused)
	p.WaitText("[data-rule=hatch]", "run_query.sql")
	testkit.Says(t, p.Text(".review-rule"), "Refused", "tag_book.tags", "What to do")
	drop(p, "tools.json", hatched)
	p.WaitText("#review-result", "2 tools")
	testkit.Says(t, p.Text("#review-result"), "tools.json", "run_query.sql")

	left := rig.Eval[string](p, `sent.join() + JSON.stringify([localStorage, sessionStorage, location.href])`)
	if testkit.Says(t, left, "tools/list"); strings.Contains(left, "run_query") {
		t.Errorf("the list left the screen: %.2000s", left)
	}

	p.Click(`[data-rule=hatch] [href="#reto=hatch"]`)
	p.Wait(`!document.getElementById("review") && location.hash === "#reto=hatch"`)
}

func TestTheReportOnAPhoneAndInBothThemes(t *testing.T) {
	p := rig.Open(t, staticSite(t)+"#revisar", rig.PageOptions{Language: "es-MX", Width: 360, Height: 740})
	paste(p, `{"tools": [`)
	p.WaitText("#review-result [role=alert]", "El JSON está cortado")

	hostile := strings.Replace(tagsTool, "tag_book", `<img src=x>\u001b[2J`+strings.Repeat("a", 200), 1)
	paste(p, "["+hatchTool+strings.Repeat(","+hostile, 12)+"]")
	p.WaitText("[data-rule=tool-name]", `<img src=x>\x1b[2J`)
	testkit.Says(t, p.Text("[data-rule=hatch]"), "Diseño", "escotilla", "Qué hacer")
	p.Click("[data-rule=tool-name] summary")
	for _, theme := range []string{"light", "dark"} {
		p.SetTheme(theme)
		p.CheckOverflow()
		p.CheckAccessibility()
	}
	p.CheckConsole()
}

func TestAnAddressIsReviewedOrItsCommandIsGiven(t *testing.T) {
	site := staticSite(t)
	p := rig.Open(t, site+"#revisar", rig.PageOptions{Language: "en-US"})
	p.WaitText("#review", "tizon review -- ")
	connect(p, everything(t))
	p.WaitText("[data-rule=no-when]", "get-sum")

	withoutCORS := httptest.NewServer(http.NotFoundHandler())
	t.Cleanup(withoutCORS.Close)
	connect(p, withoutCORS.URL+"/v1/rpc")
	p.WaitText("#review-instead", "tizon review ")
	testkit.Says(t, p.Text("#review-result"), "CORS")
	testkit.Says(t, p.Text("#review-instead code"), withoutCORS.URL+"/v1/rpc")
	p.CheckAccessibility()

	connect(p, rig.Serve(t, rig.Binary(t), "--origins", strings.TrimSuffix(site, "/")).URL)
	p.WaitText("#review-result", "5 tools")
	testkit.Says(t, p.Text("#server"), "This tab")
}

func useServer(p *rig.Page, address string) {
	p.Click("#server")
	p.Fill("#server-address", address)
	p.Click("#server-url [type=submit]")
}

func TestOnAnotherServerTheReviewTakesTheBoardsPlace(t *testing.T) {
	p := rig.Open(t, staticSite(t)+"#mcp", rig.PageOptions{Language: "en-US"})
	p.WaitFor("[data-folio]")
	useServer(p, everything(t))
	p.WaitText("#review-panel [data-rule=no-when]", "get-sum")
	if shown := rig.Eval[string](p, `document.getElementById("main").innerText`); strings.Contains(strings.ToLower(shown), "kitchen") || p.Count("[data-folio]") > 0 {
		t.Errorf("the page still speaks of a kitchen:\n%s", shown)
	}
	p.CheckAccessibility()

	withoutCORS := httptest.NewServer(http.NotFoundHandler())
	t.Cleanup(withoutCORS.Close)
	useServer(p, withoutCORS.URL+"/mcp")
	p.WaitText("#review-panel #review-instead code", withoutCORS.URL+"/mcp")
}

func TestWebMCPIsOfferedTheTabsDemoAlone(t *testing.T) {
	const offered = `document.modelContext.getTools().then((tools) => tools.length)`
	kept := rig.Serve(t, rig.Executable(rig.Dist(t)), "--db", filepath.Join(t.TempDir(), "kitchen.db"))
	p := rig.Open(t, kept.URL+"/?servidor=tab#mcp", rig.PageOptions{Features: "WebMCP", Language: "en-US"})
	waitForTools := func(n int) {
		t.Helper()
		testkit.WaitUntil(t, "the browser has the right tools", func() bool { return rig.Eval[int](p, offered) == n })
	}
	call := func(name, arguments string) string {
		return rig.Eval[string](p, `document.modelContext.getTools().then((tools) =>
			document.modelContext.executeTool(tools.find((tool) => tool.name === `+rig.Quote(name)+`), `+arguments+`))`)
	}
	waitForTools(5)
	testkit.Says(t, rig.Eval[string](p, `document.modelContext.getTools().then((tools) => tools[0].description)`), "Call it when")
	p.WaitFor(`[data-folio][data-state=recibida]`)
	folio := rig.Eval[string](p, `document.querySelector("[data-folio][data-state=recibida]").dataset.folio`)
	testkit.Says(t, call("avanzar_pedido", "{folio: "+folio+"}"), `"isError":false`, folio)
	p.WaitFor(`[data-folio="` + folio + `"][data-state=preparando]`)
	p.WaitText("#frames", "avanzar_pedido")
	testkit.Says(t, call("avanzar_pedido", "{}"), `"isError":true`, "folio", "Nothing changed")

	p.Click("#server")
	p.Click("[data-server=origin]")
	waitForTools(0)
	p.Reload()
	p.WaitFor("form[data-tool]")
	waitForTools(0)
	useServer(p, everything(t))
	p.WaitFor("form[data-tool=get-sum]")
	waitForTools(0)

	p.Click("#server")
	p.Click("[data-server=tab]")
	waitForTools(5)
}
