//go:build e2e

package screens_test

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

func tableLine(number int) string { return fmt.Sprintf(`.tables-line[data-line="%d"]`, number) }

// changeLine opens a line's choices, and then one of them.
func (s screen) changeLine(number int, choice string) {
	s.t.Helper()
	s.tap(tableLine(number) + " .tables-line-open")
	s.tap(choice)
	s.WaitFor("dialog form")
}

func (s screen) submitDialog() {
	s.t.Helper()
	s.Click("dialog [type=submit]")
	s.WaitCount("dialog", 0)
}

func TestAWaiterServesATableFromAPhone(t *testing.T) {
	t.Parallel()
	k := stockedKitchen(t)
	s := open(t, k.URL+"/#carta", rig.PageOptions{Width: 360, Height: 740})
	s.Click(`[data-dish="tacos-de-costilla"] .stock-count`)
	s.Fill("#stock-left", "3")
	s.press(kb.Enter)
	s.WaitText(".stock-outcome", "quedan 3")

	s.goTo("ordenar")
	s.WaitText(`.order-dish[data-dish="tacos-de-costilla"]`, "Quedan 3")
	for _, dish := range []string{"guacamole", "tacos-de-costilla", "tacos-de-costilla"} {
		s.addDish(dish)
	}
	s.Click(".order-bar")
	s.Click(".order-line:last-child .order-hold")
	s.send("7")
	path := fmt.Sprintf("/api/comandas/%d", k.board().Open[0].Folio)

	k.call("POST", path+"/lineas/1/mover", `{"a":"lista"}`)
	s.WaitText(".order-tables", "1 listo")
	s.Click(".order-tables")
	s.tap(`.tables-ready[data-table="7"]`)
	s.tap(".tables-serve")
	s.WaitFor(tableLine(1) + `[data-line-state="entregada"]`)
	s.tap(".tables-fire")
	s.WaitFor(tableLine(2) + `[data-line-state="recibida"]`)

	s.changeLine(2, ".tables-edit")
	s.Fill("dialog [name=alergia]", "nuez")
	s.submitDialog()
	s.changeLine(2, ".tables-void")
	s.Click("dialog .work-chips button")
	s.submitDialog()
	s.tap(".tables-move")
	s.Fill("dialog [name=mesa]", "11")
	s.submitDialog()
	s.waitExactly("#tables-name", "Mesa 11")

	s.tap(".tables-add")
	s.WaitText(`.order-dish[data-dish="tacos-de-costilla"]`, "Quedan 2")
	s.addDish("agua-de-jamaica")
	s.Click(".order-bar")
	s.Click(".order-offer")
	s.CheckAccessibility()
	s.Click(".order-send")
	s.WaitCount(".order-line", 0)

	for _, line := range []string{"2", "3"} {
		k.call("POST", path+"/lineas/"+line+"/mover", `{"a":"entregada"}`)
	}
	s.goTo("mesas")
	s.WaitFor(".tables-closed")
	s.WaitText(tableLine(3), "Alergia: nuez")
	s.changeLine(1, ".tables-remake")
	s.Fill("dialog [name=motivo]", "Se cayó")
	s.submitDialog()
	s.WaitText(tableLine(4), "Rehecho: Se cayó")
	s.tap(".tables-bill")
	s.waitExactly(".tables-total strong", "$275.00")
	testkit.Says(t, k.call("GET", path, ""), `"mesa":"11"`, `"motivo":"Cambió de idea"`, `"alergias":["nuez"]`)
	s.CheckConsole()
}

// tourTables calls look on the list, on a table that has an allergy, and on each of its dialogs.
func (s screen) tourTables(look func()) {
	s.t.Helper()
	s.goTo("mesas")
	s.WaitFor(".tables-tile")
	look()
	s.tap(".tables-tile:has(.tables-allergic)")
	s.WaitFor(".tables-allergy")
	look()
	for _, taps := range [][]string{{".tables-bill"}, {".tables-move"}, {".tables-line-open", ".tables-edit"}, {".tables-line-open", ".tables-void"}} {
		for _, opener := range taps {
			s.tap(opener)
			s.WaitFor("dialog[open]")
			look()
		}
		s.press(kb.Escape)
		s.WaitCount("dialog", 0)
	}
}
