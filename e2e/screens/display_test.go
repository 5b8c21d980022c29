//go:build e2e

package screens_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

	"github.com/tizon-mcp/tizon/e2e/rig"
)

// doubleTap taps an element, waits for the page to meet a condition, and taps the
// same place again. The taps are stamped 150 ms apart however slow the machine
// is, so the second always lands on what the first brought about.
func (s screen) doubleTap(selector, condition string) {
	s.t.Helper()
	point, start := s.aim(selector), time.Now()
	s.tapAt(point, start)
	s.Wait(condition)
	s.tapAt(point, start.Add(150*time.Millisecond))
}

func matches(selector string) string { return "document.querySelector(" + rig.Quote(selector) + ")" }

func TestADoubleTapIsOneStep(t *testing.T) {
	t.Parallel()
	k := stockedKitchen(t)
	var folios [3]int
	for i := range folios {
		folios[i] = k.order("1", line{"guacamole", 1, ""})
	}
	first := card(folios[0])
	s := open(t, k.URL+"/#cocina", rig.PageOptions{})
	inState := func(state string) string { return matches(first + `[data-estado="` + state + `"]`) }

	s.doubleTap(first+" .kds-bump", inState("preparando"))
	s.doubleTap(first+" .kds-bump", inState("lista"))
	s.doubleTap(first+" .kds-recall", inState("preparando"))
	s.doubleTap(first+" .kds-bump", inState("lista"))
	// The next ticket slides under the finger.
	s.doubleTap(first+" .kds-bump", "!"+matches(first))
	s.tap(card(folios[2]) + " .kds-bump")
	s.waitState(folios[2], "preparando")

	b := k.board()
	got := fmt.Sprintln(b.Closed[0].State, b.Open[0].State, b.Open[1].State)
	if want := "entregada recibida preparando\n"; got != want {
		t.Errorf("the tickets are %s, want %s", got, want)
	}
}

func TestTheDisplayWorksByKeyboard(t *testing.T) {
	t.Parallel()
	k := stockedKitchen(t)
	folio := k.order("1", line{"guacamole", 1, ""})
	s := open(t, k.URL+"/#cocina", rig.PageOptions{})
	tabTo := func(selector string) {
		t.Helper()
		for range 40 {
			if s.press(kb.Tab); rig.Eval[bool](s.Page, "document.activeElement.matches("+rig.Quote(selector)+")") {
				s.aim(selector)
				return
			}
		}
		t.Fatalf("Tab never reaches %s", selector)
	}
	s.WaitFor(card(folio))
	tabTo(".kds-bump")
	s.press(kb.Enter)
	s.waitState(folio, "preparando")
	s.Wait(`document.activeElement.matches(".kds-bump")`)

	tabTo(".kds-cancel")
	s.press(kb.Enter)
	tabTo("dialog [name=motivo]")
	s.press("Se fueron" + kb.Enter)
	s.WaitCount(".kds-ticket", 0)
	if reason := k.board().Closed[0].Reason; reason != "Se fueron" {
		t.Errorf("the reason is %q", reason)
	}
}

const countNotes = `{
	globalThis.notes = 0;
	const start = OscillatorNode.prototype.start;
	OscillatorNode.prototype.start = function (at) { notes++; start.call(this, at); };
}`

func TestTheChimeIsForNewTicketsAtThisStation(t *testing.T) {
	t.Parallel()
	const notesPerChime = 2
	k := stockedKitchen(t)
	k.call("PUT", "/api/categorias", `{"categoria":"Bebidas","estacion":"barra"}`)
	s := open(t, k.URL+"/#cocina", rig.PageOptions{Script: countNotes})
	drink := func() { s.WaitFor(card(k.order("1", line{"agua-de-jamaica", 1, ""}))) }
	expect := func(chimes int, when string) {
		t.Helper()
		if notes := rig.Eval[int](s.Page, "notes"); notes != chimes*notesPerChime {
			t.Errorf("%s, %d notes have sounded, want %d", when, notes, chimes*notesPerChime)
		}
	}
	s.Click(`[data-station="barra"]`)
	drink()
	expect(0, "with the sound off")
	s.Click(".kds-sound")
	expect(1, "on turning it on")
	drink()
	expect(2, "after a new drink")
	k.order("2", line{"guacamole", 1, ""})
	s.WaitText(`[data-station="cocina"]`, "1")
	s.tap(".kds-bump")
	s.WaitFor(`[data-estado="preparando"]`)
	expect(2, "after a bump and another station's ticket")
}

func TestFullScreenLeavesOnlyTheKitchen(t *testing.T) {
	t.Parallel()
	s := openInTab(t, "cocina", rig.PageOptions{Width: 1024, Height: 768})
	const chrome = `document.querySelector("nav").checkVisibility()`
	s.Click(".kds-resize")
	s.Wait("document.fullscreenElement && !" + chrome)
	s.Run("document.exitFullscreen()")
	s.Wait(chrome)
	s.WaitFor(`.kds-resize[aria-pressed="false"]`)
}

func TestAnUpdateKeepsFocusTextAndScroll(t *testing.T) {
	t.Parallel()
	k := stockedKitchen(t)
	var last int
	for range 12 {
		last = k.order("1", line{"guacamole", 1, ""})
	}
	s := open(t, k.URL+"/#cocina", rig.PageOptions{Width: 768, Height: 420})
	// typing types into a field, lets update change the kitchen and wait for the
	// page to show it, and types on.
	typing := func(field string, update func()) {
		t.Helper()
		const place = `JSON.stringify([scrollY, document.querySelector("main").scrollTop,
			document.querySelector(".kds-tickets")?.scrollLeft, document.activeElement.selectionStart])`
		s.Fill(field, "")
		s.Click(field)
		s.press("ac" + kb.ArrowLeft)
		before := rig.Eval[string](s.Page, place)
		update()
		if after := rig.Eval[string](s.Page, place); after != before {
			t.Errorf("%s: scroll and caret went from %s to %s", field, before, after)
		}
		s.press("b")
		s.waitExactly(field, "abc")
	}

	s.tap(card(last) + " .kds-cancel")
	s.Wait(`document.querySelector(".kds-tickets").scrollLeft > 0`)
	typing("dialog [name=motivo]", func() { s.WaitFor(card(k.order("2", line{"guacamole", 1, ""}))) })
	s.press(kb.Escape)

	s.goTo("carta")
	typing(`[data-category="Tacos"] [name=estacion]`, func() {
		k.call("PUT", "/api/categorias", `{"categoria":"Tacos","estacion":"comal"}`)
		s.WaitText(".stock-list", "Comal")
	})

	s.goTo("ajustes")
	typing("#setup-moneda", func() {
		k.call("PUT", "/api/ajustes", `{"moneda":"EUR"}`)
		s.WaitText("#setup-moneda-help", "€")
	})

	s.goTo("ordenar")
	s.addDish("guacamole")
	typing(".order-note input", func() {
		k.call("PUT", "/api/ajustes", `{"moneda":"GBP"}`)
		s.WaitText(".order-total", "£")
	})
}
