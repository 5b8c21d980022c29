//go:build e2e

package screens_test

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/testkit"
	"github.com/tizon-mcp/tizon/internal/wire"
)

// checkThumbs fails if a control of the waiter's screens is under 44 px either way.
// A checkbox is as large as its label.
func (s screen) checkThumbs() {
	s.t.Helper()
	small := rig.Eval[[]string](s.Page, `[...document.querySelectorAll(":is(.order, .tables) :is(a, button, input)")]
		.filter((e) => e.checkVisibility() && !e.closest("#notice"))
		.map((e) => e.type === "checkbox" ? e.closest("label") : e)
		.filter((e) => Math.min(e.offsetWidth, e.offsetHeight) < 44)
		.map((e) => e.localName + "." + e.className + " " + e.offsetWidth + "×" + e.offsetHeight)`)
	if len(small) > 0 {
		s.t.Errorf("these targets are under 44 px: %q", small)
	}
	s.CheckOverflow()
}

// waitInView returns once all of an element is in the window and uncovered, with no scrolling.
func (s screen) waitInView(selector string) {
	s.t.Helper()
	s.Wait(`((e) => e && ((b) => [b.top + 2, b.bottom - 2].every((y) => e.contains(document.elementFromPoint(b.x + b.width / 2, y))))(e.getBoundingClientRect()))
		(document.querySelector(` + rig.Quote(selector) + `))`)
}

func (k *kitchen) ticket(folio int) wire.Ticket {
	k.t.Helper()
	return testkit.Decode[wire.Ticket](k.t, k.call("GET", fmt.Sprint("/api/comandas/", folio), ""))
}

func (k *kitchen) deliver(folio, line int) {
	k.t.Helper()
	k.call("POST", fmt.Sprintf("/api/comandas/%d/lineas/%d/mover", folio, line), `{"a":"entregada"}`)
}

// loseWrites is loseAnswers for every POST.
const loseWrites = `{
	const real = fetch;
	globalThis.fetch = async (url, init) => {
		const response = await real(url, init);
		if (globalThis.lossy && init?.method === "POST") throw new TypeError("Failed to fetch");
		return response;
	};
}`

func TestAPhoneFollowsAPartyThroughABadNight(t *testing.T) {
	t.Parallel()
	k := stockedKitchen(t)
	starters := k.order("4", line{"guacamole", 1, "alergia a la nuez"})
	k.deliver(starters, 1)
	mains := k.order("4", line{"agua-de-jamaica", 3, ""}, line{"tacos-de-costilla", 3, ""})
	k.deliver(mains, 1)
	s := open(t, k.URL+"/#mesas", rig.PageOptions{Width: 360, Height: 640, Script: loseWrites})

	// Back returns from a table to the list.
	s.tap(`[data-table="4"]`)
	s.WaitFor(".tables-closed")
	s.checkThumbs()
	s.Run("history.back()")
	s.tap(`[data-table="4"]`)

	// A void whose answer is lost is done once, after a reload too, and sells the dish out.
	s.changeLine(2, ".tables-void")
	s.Click("dialog .work-chips button:last-child")
	s.checkThumbs()
	s.Run("globalThis.lossy = true")
	s.Click("dialog [type=submit]")
	s.WaitFor(".tables-discard")
	s.waitInView("dialog [type=submit]")
	s.Reload()
	s.waitExactly("#tables-name", "Mesa 4")
	s.WaitFor(".tables-review")
	s.checkThumbs()
	s.tap(".tables-review")
	s.submitDialog()
	s.WaitCount(".tables-notice", 0)
	if left := k.ticket(mains).Lines[1].Quantity; left != 2 {
		t.Errorf("%d of 3 portions are left", left)
	}

	// The party moves while an addition is being typed.
	s.tap(".tables-add")
	s.WaitText(`[data-dish="tacos-de-costilla"]`, "Agotado")
	for _, dish := range []string{"guacamole", "sopa-de-tortilla", "tacos-de-camaron"} {
		s.addDish(dish)
	}
	s.Click(".order-tables")
	s.tap(".tables-move")
	s.Fill("dialog [name=mesa]", "9")
	s.WaitText("dialog [type=submit]", "2 comandas")
	s.checkThumbs()
	s.submitDialog()
	s.waitExactly("#tables-name", "Mesa 9")
	s.goTo("ordenar")
	s.Click(".order-bar")
	s.waitExactly("#order-table", "9")
	s.Click(".order-offer")
	s.checkThumbs()
	s.Run("globalThis.lossy = true")
	s.Click(".order-send")
	s.WaitFor(".order-doubt")
	s.waitInView(".order-send")
	s.Reload()
	s.WaitFor(".order-doubt")
	s.waitInView(".order-send")
	s.waitInView(".order-doubt")
	s.checkThumbs()
	s.Click(".order-send")
	s.WaitCount(".order-line", 0)
	if got := k.ticket(mains); got.Table != "9" || len(got.Lines) != 5 || k.ticket(starters).Table != "9" {
		t.Errorf("the party's ticket is %+v", got)
	}

	// The kitchen cancels. The waiter is told, and the drinks stay on the bill.
	k.cancel(mains, "No hay gas")
	s.WaitText(".order-news", "No hay gas")
	s.checkThumbs()
	s.CheckAccessibility()
	s.tap(".order-news")
	s.WaitText(".tables-notice", "Tacos de costilla")
	s.checkThumbs()
	s.CheckAccessibility()
	s.tap(".tables-dismiss")
	s.WaitCount(".tables-notice", 0)
	s.tap(`[data-table="9"]`)
	s.tap(".tables-bill")
	s.WaitText(".tables-total", "Falta marcar")
	s.checkThumbs()
	for _, folio := range []int{starters, mains} {
		s.tap(fmt.Sprintf(`dialog [data-ticket="%d"] input`, folio))
	}
	s.waitExactly(".tables-total strong", "$215.00")
	s.press(kb.Escape)
	s.WaitCount("dialog", 0)

	// A delivered drink is voided, and a wrong allergy is taken off, on closed tickets.
	s.changeLine(1, ".tables-void")
	s.Fill("dialog [name=motivo]", "Cortesía")
	s.submitDialog()
	wrong := fmt.Sprintf(`.tables-ticket[data-ticket="%d"] `, starters)
	s.tap(wrong + ".tables-line-open")
	s.tap(".tables-edit")
	s.Fill("dialog [name=nota]", "sin chile")
	s.submitDialog()
	s.WaitCount(wrong+".tables-allergy", 0)
	s.goTo("turno")
	s.waitExactly(`[data-figure="value"]`, "$175.00")
	s.CheckConsole()
}
