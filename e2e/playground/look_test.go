//go:build e2e

package playground_test

import (
	"net/url"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/tizon-mcp/tizon/e2e/rig"
)

// checkLook checks the page as it stands at three widths, alternating themes.
func checkLook(t *testing.T, p *rig.Page, state string) {
	t.Helper()
	for _, view := range []struct {
		width int
		theme string
		axe   bool
	}{{360, "dark", true}, {768, "dark", false}, {1440, "light", true}} {
		p.SetViewport(view.width, 900)
		p.SetTheme(view.theme)
		p.CheckOverflow()
		clipped := rig.Eval[[]string](p, `[...document.querySelectorAll("#main, .panel, .panel-body, dialog, .masthead")]
			.filter((e) => e.scrollWidth > e.clientWidth).map((e) => e.id || e.className)`)
		if len(clipped) > 0 {
			t.Errorf("%s at %d px: %v overflow", state, view.width, clipped)
		}
		if view.axe {
			p.CheckAccessibility()
		}
	}
}

func TestEveryViewIsAccessibleAndFits(t *testing.T) {
	p := open(t, staticSite(t), rig.PageOptions{})
	checkLook(t, p, "the first view")
	call(p, "avanzar_pedido")
	p.WaitFor("[data-changed]")
	p.Click(".exchange.open summary")
	checkLook(t, p, "a call")
	p.Click("#language")
	takeLesson(p, "retry")
	checkLook(t, p, "a lesson")
	for _, opener := range []string{"[data-action=edit]", "#share", "#server"} {
		p.Click(opener)
		p.WaitFor("dialog[open]")
		checkLook(t, p, opener)
		p.Do(chromedp.KeyEvent(kb.Escape))
		p.WaitCount("dialog", 0)
	}
	if rig.Eval[bool](p, `document.documentElement.scrollHeight > innerHeight ||
		document.getElementById("frames").getBoundingClientRect().top !== document.getElementById("board").getBoundingClientRect().top`) {
		t.Error("on a desktop the frames and the board are not side by side within the window")
	}
	p.CheckConsole()
}

func TestLanguageAndThemeFollowTheBrowserUntilSwitched(t *testing.T) {
	p := open(t, staticSite(t), rig.PageOptions{Language: "fr-FR", Theme: "dark"})
	const look = `[document.documentElement.lang, document.getElementById("frames-title").textContent, getComputedStyle(document.body).backgroundColor].join()`
	p.Wait(look + ` === "en,Frames,rgb(20, 17, 16)"`)
	p.Click("#language")
	p.Click("#theme")
	p.Reload()
	p.Wait(look + ` === "es,Tramas,rgb(244, 238, 228)"`)
}

func TestACallNeedsOnlyTheKeyboard(t *testing.T) {
	p := open(t, staticSite(t), rig.PageOptions{})
	tabTo := func(selector string) {
		for range 80 {
			if p.Do(chromedp.KeyEvent(kb.Tab)); p.Count(selector+":focus") == 1 {
				return
			}
		}
		t.Fatalf("Tab never reached %s", selector)
	}
	tabTo(field("avanzar_pedido", "folio"))
	sending(p, func() { p.Do(chromedp.KeyEvent("104\r")) })
	p.WaitFor(ticket(104, "lista"))
	tabTo("[data-action=edit]")
	p.Do(chromedp.KeyEvent("\r"))
	tabTo("#editor [type=submit]")
	sending(p, func() { p.Do(chromedp.KeyEvent("\r")) })
	p.WaitFor(`[data-closed="104"]`)
}

func TestMarkupStaysText(t *testing.T) {
	const markup = `"'></textarea></pre><img src=x id=injected>`
	long := strings.Repeat("W", 70)
	s := serve(t, "--db", t.TempDir()+"/kitchen.db")
	send(t, "PUT", s.URL+"/api/carta", `[{"id":"x","nombre":`+rig.Quote(markup+long)+`,"precio":10}]`)
	p := open(t, s.URL, rig.PageOptions{})
	dish := value(p, "#values-platillo option") // a kept kitchen fills in no form that writes
	send(t, "POST", s.URL+"/api/comandas", `{"mesa":`+rig.Quote(markup)+`,"lineas":[{"platillo":"`+dish+`","cantidad":1,"nota":`+rig.Quote(markup+long)+`}]}`)
	shown := func(selectors ...string) {
		t.Helper()
		for _, selector := range selectors {
			p.WaitText(selector, "<img src=x")
		}
		if p.Count("img, #injected") != 0 {
			t.Errorf("markup became elements in %v", selectors)
		}
	}
	p.Run("document.querySelector(" + rig.Quote(field("marcar_disponibilidad", "disponible")) + `).value = "false"`)
	call(p, "marcar_disponibilidad", "platillo", dish)
	shown(".slip-table", ".slip-lines em", "[data-dish]", ".effect")
	checkLook(t, p, "long words")
	resend(p, "", markup)
	p.Click("[data-action=edit]")
	if got := value(p, "#editor [name=body]"); got != markup {
		t.Errorf("the editor holds %q", got)
	}
	p.Do(chromedp.KeyEvent(kb.Escape))

	link := shareLink(p)
	p.Navigate("about:blank")
	p.Navigate(link)
	shown("[data-frame=request]")

	text := rig.Quote(markup + long)
	remote := newEndpoint(t, `{"result":{"content":[{"text":`+text+`}],"tools":[{"name":`+text+`,"description":`+text+
		`,"inputSchema":{"properties":{`+text+`:{"enum":[`+text+`]},"parentNode":{},"childNodes":{},"remove":{}}}}]}}`)
	p.Navigate(s.URL + "/?servidor=" + url.QueryEscape(remote.url))
	p.WaitFor("#banner-offer")
	waitForTools(p)
	if requests, _ := remote.seen(); requests != 0 {
		t.Errorf("an endpoint that was only offered got %d requests", requests)
	}
	p.Click("#banner-offer .primary")
	shown(".tool h3", ".tool summary", ".tool option")
	sending(p, func() { p.Click(".tool [type=submit]") })
	shown(openResponse, ".tool-result")
	checkLook(t, p, "another server")
	connect(p, s.URL) // removes the form whose fields are named after its own properties
	waitForTools(p)
}
