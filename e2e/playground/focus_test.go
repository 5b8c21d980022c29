//go:build e2e

package playground_test

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/tizon-mcp/tizon/e2e/rig"
)

// waitInView waits until the top of an element is on screen, with nothing over it.
func waitInView(p *rig.Page, selector string) {
	p.Wait(`((e) => {
		const { left, top, width } = e.getBoundingClientRect();
		return e.contains(document.elementFromPoint(left + width / 2, top + 8));
	})(document.querySelector(` + rig.Quote(selector) + `))`)
}

func pressEnter(p *rig.Page, selector string) {
	p.WaitFor(selector)
	p.Run("document.querySelector(" + rig.Quote(selector) + ").focus()")
	p.Do(chromedp.KeyEvent(kb.Enter))
}

func TestResultsComeIntoViewAndTheFocusIsKept(t *testing.T) {
	p := open(t, staticSite(t), rig.PageOptions{Width: 360, Height: 740, Script: keepDownloads})
	const submit = "form[data-tool=pedidos_activos] [type=submit]"
	p.Run(`document.querySelector("` + submit + `").scrollIntoView({ block: "end", behavior: "instant" })`)
	pressEnter(p, submit)
	waitInView(p, ".tool-result .callout button")
	p.WaitFor(submit + ":focus")

	pressEnter(p, "[data-action=edit]")
	sending(p, func() { pressEnter(p, "#editor [type=submit]") })
	p.WaitFor(".exchange.open .exchange-head:focus")
	waitInView(p, ".exchange.open")

	pressEnter(p, ticket(104, "preparando")+" [data-action=bump]")
	p.WaitFor(ticket(104, "lista") + " [data-action=bump]:focus")
	waitInView(p, ticket(104, "lista")+" [data-action=bump]")
	pressEnter(p, `[data-estado=lista]:not([data-folio="104"]) [data-action=bump]`) // its card leaves the board
	p.WaitFor("#board-title:focus")

	importLog(p, exportLog(p))
	waitInView(p, "#imported")

	pressEnter(p, `[data-era="2025-11-25"]`)
	p.WaitText(".exchange.open .exchange-title", "tools/list")
	waitInView(p, ".exchange.open")
	p.WaitFor(`[data-era="2025-11-25"]:focus`)
}
