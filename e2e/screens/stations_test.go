//go:build e2e

package screens_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/e2e/rig"
)

var tabletSize = rig.PageOptions{Width: 1024, Height: 768}

// Five browsers, each with a memory of its own, serve one table.
func TestThreeStationsAPassAndAPhoneServeATable(t *testing.T) {
	t.Parallel()
	k := stockedKitchen(t)
	for category, station := range map[string]string{"Tacos": "Parrilla", "Entradas": "Barra fría", "Bebidas": "Cantina"} {
		k.call("PUT", "/api/categorias", fmt.Sprintf(`{"categoria":%q,"estacion":%q}`, category, station))
	}
	atStation := func(id string) screen {
		s := open(t, k.URL+"/#cocina", tabletSize)
		s.Click(`[data-station="` + id + `"]`)
		return s
	}
	grill, cold, bar := atStation("parrilla"), atStation("barra-fria"), atStation("cantina")
	pass, phone := open(t, k.URL+"/#pase", tabletSize), open(t, k.URL+"/#ordenar", rig.PageOptions{Width: 360, Height: 740})

	for _, dish := range []string{"agua-de-jamaica", "guacamole", "sopa-de-tortilla", "tacos-de-costilla"} {
		phone.addDish(dish)
	}
	phone.Click(".order-bar")
	phone.Click(".order-line:last-child .order-hold")
	phone.send("7")
	ticket := card(k.board().Open[0].Folio)
	grill.WaitFor(ticket + `[data-age="held"]:not(:has(.kds-minutes))`)
	grill.WaitText(".kds-all-day", "0 Tacos de costilla +1 en espera")
	pass.WaitText(".pass-waiting", "Cantina\u00a0(1), Barra fría\u00a0(2)")

	// The drinks leave the bar's screen alone, and go out first.
	bar.tap(ticket + " .kds-bump")
	bar.tap(ticket + `[data-shown="preparando"] .kds-bump`)
	bar.WaitCount(ticket, 0)
	phone.WaitText(".order-tables", "1 listo")
	cold.tap(ticket + `[data-shown="recibida"] [data-line="2"]`)
	pass.WaitText(".pass-deliver", "Entregar 2 de 3")
	pass.CheckAccessibility()
	pass.tap(`[data-part="cantina"] .pass-part`)
	pass.WaitText(".pass-deliver", "Entregar 1 de 2")

	// The waiter's changes stay marked at each station until it dismisses them.
	phone.Click(".order-tables")
	phone.tap(`[data-table="7"]`)
	phone.changeLine(2, ".tables-edit")
	phone.Fill("dialog [name=alergia]", "nuez")
	phone.submitDialog()
	grill.WaitText(".kds-allergy", "nuez")
	cold.WaitText(".kds-changes", "Cambió la alergia Guacamole")
	cold.CheckAccessibility()
	cold.tap(".kds-dismiss")
	cold.WaitCount(".kds-changes", 0)

	// What was finished by mistake comes back, without what had been ticked before.
	cold.tap(ticket + ` .kds-bump[data-state="recibida"]`)
	cold.tap(ticket + ` .kds-bump[data-state="preparando"]`)
	cold.WaitCount(ticket, 0)
	cold.tap(".kds-open-closed")
	cold.WaitText("dialog h2", "Barra fría")
	cold.tap("dialog [data-closed] button")
	pass.WaitText(".pass-waiting", "Barra fría\u00a0(1)")
	cold.tap(ticket + " .kds-bump")
	pass.tap(ticket + `[data-shown="lista"] .pass-deliver`)

	pass.tap(ticket + `[data-shown="en_espera"] .pass-fire`)
	grill.tap(ticket + `[data-shown="recibida"] .kds-dismiss`)
	grill.tap(ticket + ` [data-line="4"]`)
	grill.WaitCount(ticket, 0)
	pass.tap(".pass-deliver")
	pass.WaitCount(ticket, 0)
	if closed := k.board().Closed; len(closed) != 1 || closed[0].State != "entregada" {
		t.Errorf("the closed tickets are %+v", closed)
	}

	pass.goTo("carta")
	pass.waitExactly(`[data-category="Entradas"] [name=estacion]`, "Barra fría")
	pass.drop(".carte", "carta.csv", "Platillo,Precio,Estación\nFlan,60,Repostería fina\n")
	pass.Click(`[data-tab=""]`)
	pass.WaitText(".carte-listed", "Repostería fina")
	for _, s := range []screen{grill, cold, bar, pass, phone} {
		if shown := s.Text("main"); strings.Contains(strings.ToLower(shown), "barra-fria") {
			t.Errorf("a screen shows the station's id: %s", shown)
		}
	}
}

// wholeInView counts the elements that lie wholly inside the window, with their foot uncovered.
func wholeInView(selector string) string {
	return `[...document.querySelectorAll(` + rig.Quote(selector) + `)].filter((e) => {
		const box = e.getBoundingClientRect();
		return box.left >= 0 && box.top >= 0 && box.right <= innerWidth && e.contains(document.elementFromPoint(box.x + box.width / 2, box.bottom - 3));
	}).length`
}

func TestSixtyTicketsOnATablet(t *testing.T) {
	t.Parallel()
	k := stockedKitchen(t)
	var folios []int
	for table := range 60 {
		folios = append(folios, k.order(fmt.Sprint(table+1), line{"tacos-de-costilla", 2, ""}, line{"guacamole", 1, ""}))
	}
	s := open(t, k.URL+"/#cocina", tabletSize)
	allAccountedFor := func(tickets int) {
		t.Helper()
		s.Wait(fmt.Sprintf(`[...document.querySelectorAll(".kds-turners strong")].reduce((sum, e) => sum + parseInt(e.textContent), %s) === %d && %s === 1`,
			wholeInView(".kds-ticket"), tickets, wholeInView(".kds-more")))
	}
	allAccountedFor(60)
	fit := rig.Eval[int](s.Page, wholeInView(".kds-ticket"))
	if fit < 15 {
		t.Errorf("only %d tickets fit", fit)
	}
	s.Click(".kds-more")
	s.waitExactly(".kds-ticket h3", fmt.Sprint("Mesa ", fit+1))
	allAccountedFor(60)

	s.Fill("#kds-find", "58")
	s.waitExactly(".kds-ticket h3", "Mesa 58")
	s.Click(".kds-show-all")

	s.Run(`document.querySelector(".kds-tickets").scrollLeft = 600`)
	s.WaitFor(".kds-earlier")
	for _, folio := range folios[:6] {
		k.cancel(folio, "Se fueron")
	}
	sixInView := wholeInView(".kds-stopped") + " === 6"
	s.Wait(sixInView)
	s.Reload()
	s.Wait(sixInView)
	s.WaitText(".kds-stopped", "2\u00a0Tacos de costilla")
	allAccountedFor(54)
	s.CheckAccessibility()
	s.tap(".kds-stopped .kds-dismiss")
	s.WaitCount(".kds-stopped", 5)
}
