//go:build e2e

package screens_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

func advanceCall(folio int) string {
	return testkit.ToolCall("avanzar_pedido", fmt.Sprintf(`{"folio":%d}`, folio))
}

// tapAsItMoves is a pointer's tap dated 200 ms after the tickets last moved,
// however slow the machine is. The page must say that it ignored it.
func (s screen) tapAsItMoves(folio int, button string) {
	s.t.Helper()
	s.Run(matches(card(folio)+" "+button) + `.dispatchEvent(Object.defineProperty(
		new MouseEvent("click", { bubbles: true, detail: 1, clientX: 90, clientY: 90 }), "timeStamp", { value: lastMove + 200 }))`)
	s.WaitText(".toast", fmt.Sprintf("comanda #%d. Revisa y toca otra vez", folio))
	s.Run(`document.querySelector(".toast button").click()`)
	s.aim(card(folio) + " " + button)
}

func TestATapOnWhatSomeoneElseJustMovedIsIgnored(t *testing.T) {
	t.Parallel()
	k := stockedKitchen(t)
	var folios [3]int
	for i := range folios {
		folios[i] = k.order("1", line{"guacamole", 1, ""})
	}
	s := open(t, k.URL+"/#cocina", rig.PageOptions{})
	s.WaitFor(card(folios[0]))
	for _, step := range [][2]string{{"preparando", ".kds-bump"}, {"lista", ".kds-recall"}} {
		k.call("POST", "/api/mcp", advanceCall(folios[0]))
		s.waitState(folios[0], step[0])
		s.tapAsItMoves(folios[0], step[1])
	}
	k.call("POST", "/api/mcp", advanceCall(folios[0]))
	s.WaitCount(card(folios[0]), 0)
	s.tapAsItMoves(folios[1], ".kds-bump")

	k.cancel(folios[2], "Se fueron")
	s.WaitFor(".kds-stopped")
	s.tapAsItMoves(folios[1], ".kds-bump")
	if state := k.board().Open[0].State; state != "recibida" {
		t.Fatalf("ignored taps left the ticket %s", state)
	}
	s.tap(card(folios[1]) + " .kds-bump")
	s.waitState(folios[1], "preparando")
}

func TestACancellationWaitsForACookOnAnotherScreen(t *testing.T) {
	t.Parallel()
	k := stockedKitchen(t)
	folio := k.order("1", line{"guacamole", 1, ""})
	s := open(t, k.URL+"/#cocina", rig.PageOptions{Script: countNotes})
	s.Click(".kds-sound")
	s.goTo("turno")
	s.WaitFor(".shift")
	notes := rig.Eval[int](s.Page, "notes")
	k.order("2", line{"guacamole", 1, ""})
	k.cancel(folio, "Se fueron")
	s.waitExactly(`[data-figure="cancelled"]`, "1")
	s.goTo("cocina")
	s.WaitText(".kds-stopped", "Se fueron")
	if rig.Eval[int](s.Page, "notes") != notes {
		t.Error("the chime sounded on another screen")
	}
}

func TestAFailedTapIsExplainedToACook(t *testing.T) {
	t.Parallel()
	k := stockedKitchen(t)
	folio := k.order("1", line{"guacamole", 1, ""})
	s := open(t, k.URL+"/#cocina", rig.PageOptions{})
	s.WaitFor(card(folio))
	for _, step := range [][2]string{{".kds-bump", "Preparando"}, {".kds-recall", "Lista"}} {
		s.Wait("performance.now() - lastClick > 550")
		// A synchronous request keeps the page from seeing the other cook's step first.
		s.Run(`{
			const other = new XMLHttpRequest();
			other.open("POST", "/api/mcp", false);
			other.setRequestHeader("Content-Type", "application/json");
			other.send(` + rig.Quote(advanceCall(folio)) + `);
			` + matches(step[0]) + `.click();
		}`)
		s.waitExactly(".toast p", fmt.Sprintf("Alguien ya movió Guacamole de la comanda #%d: %s.", folio, step[1]))
	}

	k.Stop()
	s.WaitText("#banner-stale", "no responde")
	s.tap(".kds-bump")
	s.WaitText(".toast", fmt.Sprintf("el toque en la comanda #%d no se confirmó", folio))
	if shown := s.Text("main"); strings.Contains(shown, "--origins") {
		t.Errorf("a page on the server's own origin says: %s", shown)
	}
}

func TestASoldOutDishIsMarkedOnItsTickets(t *testing.T) {
	t.Parallel()
	k := stockedKitchen(t)
	k.call("PUT", "/api/categorias", `{"categoria":"Bebidas","estacion":"barra"}`)
	k.order("1", line{"agua-de-jamaica", 1, ""}, line{"guacamole", 1, ""})
	s := open(t, k.URL+"/#cocina", rig.PageOptions{})
	k.call("POST", "/api/mcp", testkit.ToolCall("marcar_disponibilidad", `{"platillo":"guacamole","disponible":false}`))
	s.WaitText(".kds-lines li:has(.badge)", "Guacamole Agotado")
	s.WaitCount(".kds-lines .badge", 1)
	s.CheckAccessibility()
}
