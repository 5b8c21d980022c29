//go:build e2e

package manual

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

func TestEveryPageFitsAPhoneAndPassesAxe(t *testing.T) {
	root := rig.Static(t, rig.Site(t), "/tizon/")
	p := rig.Open(t, "", rig.PageOptions{Width: 360, Height: 740, Theme: "light"})
	for page := range crawl(root).anchors {
		if address, ok := strings.CutPrefix(page, "/tizon/manual/"); ok {
			t.Log(page)
			p.Navigate(root + "manual/" + address)
			p.CheckOverflow()
			p.CheckAccessibility()
		}
	}
	p.Navigate(root + "manual/design/")
	p.SetViewport(1280, 800)
	p.SetTheme("dark")
	p.CheckAccessibility()
	p.CheckConsole()
}

func TestTheManualReadsWithoutJavaScript(t *testing.T) {
	p := rig.Open(t, "", rig.PageOptions{})
	testkit.Must(chromedp.Call(p.Ctx, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true}))
	p.Navigate(rig.Static(t, rig.Site(t), "/") + "manual/design/")
	if heading := p.Text("main h1"); heading != "Designing an MCP surface" || rig.Eval[bool](p, `"theme" in document.documentElement.dataset`) {
		t.Errorf("the heading is %q, or a script ran", heading)
	}
}

func TestOneVisitKeepsTheWholeManualOffline(t *testing.T) {
	host := httptest.NewServer(http.StripPrefix("/tizon", http.FileServer(http.Dir(rig.Site(t)))))
	defer host.Close()
	p := rig.Open(t, host.URL+"/tizon/manual/install/", rig.PageOptions{Offline: true})
	p.Wait(`navigator.serviceWorker.controller && Promise.all(["../restaurant/", "../images/kitchen.png"].map((url) => caches.match(url))).then((all) => all.every(Boolean))`)
	host.CloseClientConnections()
	host.Close()
	testkit.Must(chromedp.Call(p.Ctx, network.ClearBrowserCache, cdp.Empty{}))

	p.Navigate(host.URL + "/tizon/manual/restaurant/")
	p.WaitText("main h1", "Run a restaurant")
	p.Wait(`document.querySelector("main img").naturalWidth > 0 && getComputedStyle(document.querySelector(".masthead")).display === "flex"`)
}

// The manual opens challenges, lessons and screens by their addresses, and they link back.
func TestTheManualsLinksIntoThePageOpenWhatTheyName(t *testing.T) {
	root := rig.Static(t, rig.Site(t), "/")
	p := rig.Open(t, root+"#mcp", rig.PageOptions{})
	p.WaitFor(`#manual[href="manual/"]`)
	addresses := crawl(root).inPage
	if len(addresses) < 7+11 {
		t.Errorf("the manual opens only %v, and not each challenge and lesson", addresses)
	}
	for address := range addresses {
		t.Log(address)
		p.Run(`location.hash = "mcp"`)
		p.Wait(`document.querySelector("form[data-tool=consultar_carta]") && !document.querySelector("#lab, #lesson")`)
		p.Run(`location.hash = "` + address + `"`)
		switch kind, id, _ := strings.Cut(address, "="); {
		case kind == "curso":
			p.WaitFor("#lesson #lesson-step")
		case kind == "revisar":
			p.WaitFor("#review #review-list")
		case id != "":
			p.WaitFor("#lab[data-challenge=" + id + "]")
		default:
			p.WaitFor(`.nav a[href="#` + address + `"][aria-current]`)
		}
	}
}
