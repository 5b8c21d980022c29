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
	p.WaitText(".exchange.open .exchange-title", "initialize")
	waitInView(p, ".exchange.open")
	p.WaitFor(`[data-era="2025-11-25"]:focus`)
}

func TestOnAPhoneAnEffectIsUnderItsFormAndBoardGoesToIt(t *testing.T) {
	p := open(t, staticSite(t)+"#mcp", rig.PageOptions{Width: 360, Height: 740})
	call(p, "marcar_disponibilidad")
	const effect = "form[data-tool=marcar_disponibilidad] .effect"
	p.WaitFor(effect + " [data-from=disponible][data-to=agotado]")
	waitInView(p, effect)
	p.Click("[data-jump=board]")
	waitInView(p, "[data-dish=arrachera][data-changed]")
}

func TestWhatALessonPromisesIsInView(t *testing.T) {
	p := open(t, staticSite(t)+"#leccion=discovery", rig.PageOptions{Width: 1280, Height: 800})
	p.WaitFor("#lesson[data-done=discovery]")
	p.Click(`[data-era="2025-11-25"]`)
	p.WaitText(".exchange.open .exchange-title", "initialize")
	waitInView(p, ".exchange.open .exchange-head")

	takeLesson(p, "app")
	p.Frame().Click(`[aria-busy="false"] button[data-state="recibida"]`)
	p.WaitText(".exchange.open .exchange-title", "avanzar_pedido")
	// The App polls, and each reading adds two rows above that call.
	p.Wait(`[...document.querySelectorAll(".exchange")].findIndex((e) => e.matches(".open")) >= 6`)
	waitInView(p, ".exchange.open .reading")
}
