//go:build e2e

package screens_test

import (
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

// loseAnswers lets an order reach the kitchen and then fails it, as a dropped
// Wi-Fi connection would, for as long as the page's `lossy` is set.
const loseAnswers = `{
	const real = fetch;
	globalThis.fetch = async (url, init) => {
		const response = await real(url, init);
		if (globalThis.lossy && String(url).includes("api/comandas?")) throw new TypeError("Failed to fetch");
		return response;
	};
}`

func TestARetryNeverDoublesAnOrder(t *testing.T) {
	t.Parallel()
	k := stockedKitchen(t)
	s := open(t, k.URL+"/#ordenar", rig.PageOptions{Script: loseAnswers})
	s.addDish("guacamole")
	s.Fill("#order-table", "3")
	s.Run("globalThis.lossy = true")
	s.Click(".order-send")
	s.WaitFor(".order-doubt")
	s.CheckAccessibility()

	s.addDish("sopa-de-tortilla")
	if n := s.Count(".order-line"); n != 1 {
		t.Errorf("an unconfirmed order was edited: it has %d lines", n)
	}
	s.Reload()
	s.WaitFor(".order-doubt")
	s.Click(".order-send")
	s.WaitCount(".order-line", 0)
	if open := k.board().Open; len(open) != 1 {
		t.Fatalf("a retry after a reload left %+v", open)
	}

	s.addDish("guacamole")
	s.Fill("#order-table", "3")
	s.Run(`for (const _ of [1, 2]) document.querySelector(".order-send").click()`)
	s.WaitCount(".order-line", 0)
	if open := k.board().Open; len(open) != 2 {
		t.Errorf("a second round, sent with a double click, left %+v", open)
	}
}

func TestARefusedOrderCanBeCorrected(t *testing.T) {
	t.Parallel()
	k := stockedKitchen(t)
	s := open(t, k.URL+"/#ordenar", rig.PageOptions{})
	s.addDish("guacamole")
	s.addDish("sopa-de-tortilla")
	s.Click(".order-clear")
	s.WaitCount(".order-line", 0)
	s.Click(".order-clear")
	s.WaitCount(".order-line", 2)
	s.Click(".order-send")
	s.WaitText(".order-draft [role=alert]", "Falta la mesa")
	s.Wait(`document.activeElement.id === "order-table"`)
	s.press("9" + kb.Enter)

	k.call("POST", "/api/mcp", testkit.ToolCall("marcar_disponibilidad", `{"platillo":"guacamole","disponible":false}`))
	s.WaitText(".order-line:first-child", "Agotado")
	s.Click(".order-send")
	s.WaitText(".order-draft .bad[role=alert]", "Se agotó: Guacamole")
	s.doubleTap(".order-line:first-child .order-less", `document.querySelectorAll(".order-line").length === 1`)
	s.Click(".order-send")
	s.WaitCount(".order-line", 0)
	if open := k.board().Open; len(open) != 1 || open[0].Table != "9" || len(open[0].Lines) != 1 {
		t.Errorf("the kitchen holds %+v", open)
	}
}

func TestAnAllergyIsNotSentWithoutItsAllergen(t *testing.T) {
	t.Parallel()
	k := stockedKitchen(t)
	s := open(t, k.URL+"/#ordenar", rig.PageOptions{})
	s.addDish("guacamole")
	s.Click(".order-allergy")
	s.Fill("#order-table", "3")
	s.Click(".order-send")
	s.WaitText(".order-draft [role=alert]", "a qué es la alergia en Guacamole")
	s.Wait(`document.activeElement.matches(".order-allergen input")`)
	s.press("nuez")
	s.send("3")
	testkit.Says(t, k.call("GET", "/api/tablero", ""), `"alergia":"nuez"`)
}

func TestAPhoneHidesNoButtonAndBreaksNoHeading(t *testing.T) {
	t.Parallel()
	s := open(t, stockedKitchen(t).URL+"/#ordenar", rig.PageOptions{Width: 360, Height: 740})
	s.addDish("guacamole")
	s.Click(".order-bar")
	s.send("3")
	s.WaitText(".toast", "enviada")
	// Counted in the same task as the click, since the notice also leaves by itself.
	if rig.Eval[bool](s.Page, `(document.querySelector(".order-dish").click(), !!document.querySelector(".toast"))`) {
		t.Error("the last ticket's notice stays over the next one")
	}

	s.drop(".order", "otra.csv", "Platillo,Precio\nFlan,60\n")
	s.Click(`[data-tab=""]`)
	s.WaitFor(".carte-listed th")
	const lines = `((r) => (r.selectNodeContents(document.querySelector(".carte-listed th")), r.getClientRects().length))(new Range())`
	if n := rig.Eval[int](s.Page, lines); n != 1 {
		t.Errorf("the first heading takes %d lines", n)
	}
}

func TestAnUnsentOrderInTwoTabsMakesOneTicket(t *testing.T) {
	t.Parallel()
	k := stockedKitchen(t)
	one := open(t, k.URL+"/#ordenar", rig.PageOptions{})
	one.addDish("guacamole")
	one.Fill("#order-table", "3")
	other := screen{one.NewTab(k.URL + "/#ordenar"), t}
	other.WaitCount(".order-line", 1)
	for _, tab := range []screen{one, other} {
		tab.Click(".order-send")
		tab.WaitCount(".order-line", 0)
	}
	if open := k.board().Open; len(open) != 1 {
		t.Errorf("the kitchen holds %+v", open)
	}
}

func TestALineThatSellsOutBelowTheFoldComesIntoView(t *testing.T) {
	t.Parallel()
	k := stockedKitchen(t)
	s := open(t, k.URL+"/#ordenar", rig.PageOptions{Width: 360, Height: 640})
	for _, dish := range []string{"guacamole", "sopa-de-tortilla", "tacos-de-costilla", "tacos-de-camaron", "agua-de-jamaica"} {
		s.addDish(dish)
	}
	k.call("POST", "/api/mcp", testkit.ToolCall("marcar_disponibilidad", `{"platillo":"agua-de-jamaica","disponible":false}`))
	s.WaitText(".order-warning", "Se agotó: Agua de jamaica")
	s.CheckAccessibility()
	s.Click(".order-warning")
	s.Wait(`((e) => ((box) => document.elementFromPoint(box.x + 5, box.y + 5) === e)(e.getBoundingClientRect()))(document.querySelector(".order-short .order-name"))`)
	s.CheckAccessibility()
	s.Click(".order-short .order-less")
	s.WaitCount(".order-draft [role=alert]", 0)
}
