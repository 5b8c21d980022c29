//go:build e2e

package screens_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/testkit"
	"github.com/tizon-mcp/tizon/internal/wire"
)

// wantLines checks the states of a ticket's lines, in order.
func (k *kitchen) wantLines(folio int, want ...string) {
	k.t.Helper()
	var got []string
	for _, l := range testkit.Decode[wire.Ticket](k.t, k.call("GET", fmt.Sprint("/api/comandas/", folio), "")).Lines {
		got = append(got, l.State)
	}
	if fmt.Sprint(got) != fmt.Sprint(want) {
		k.t.Errorf("the lines are %v, want %v", got, want)
	}
}

// mouse presses or releases the button at a point, and dates the event.
func (s screen) mouse(kind input.DispatchMouseEventType, point [2]float64, when time.Time) {
	s.t.Helper()
	_, err := chromedp.Call(s.Ctx, input.DispatchMouseEvent, input.DispatchMouseEventParams{
		Type: kind, X: point[0], Y: point[1], Button: input.MouseButtonLeft, ClickCount: 1,
		Timestamp: input.TimeSinceEpoch(float64(when.UnixMilli()) / 1000),
	})
	if err != nil {
		s.t.Fatal(err)
	}
}

// translateAll does to the page what a browser's translator does, and more: it swaps every
// text for a <font>, even one that is marked not to be translated.
const translateAll = `{
	const texts = [], walker = document.createTreeWalker(document.querySelector("#app"), NodeFilter.SHOW_TEXT);
	while (walker.nextNode()) texts.push(walker.currentNode);
	for (const text of texts) text.replaceWith(Object.assign(document.createElement("font"), { textContent: text.data }));
	document.querySelector(".kds-actions").prepend(document.createElement("aside"));
}`

func TestOnlyWhatACookSawMovesEvenOnATranslatedPage(t *testing.T) {
	t.Parallel()
	k := stockedKitchen(t)
	folio := k.order("1", line{"guacamole", 3, ""})
	path, ticket := fmt.Sprint("/api/comandas/", folio), card(folio)
	k.advance(folio, 1)
	s := open(t, k.URL+"/#cocina", tabletSize)
	s.WaitFor(ticket)

	for _, allergy := range []string{"nuez", "ajonjolí"} {
		s.Run(translateAll)
		k.call("PATCH", path+"/lineas/1", `{"alergia":"`+allergy+`"}`)
		s.waitExactly(".kds-allergy", "ALERGIA: "+allergy)
	}
	s.Run(translateAll)
	k.call("POST", path+"/lineas/1/anular", `{"motivo":"Error","cantidad":1}`)
	s.waitExactly(".kds-quantity", "2")
	if n := s.Count(".kds-allergy[translate=no], .kds-dish [translate=no]"); n != 2 {
		t.Errorf("%d of the allergy and the dish are kept from a translator", n)
	}

	// A line arrives while the cook is cooking, and stays when the others are finished.
	k.call("POST", path+"/lineas", `{"lineas":[{"platillo":"sopa-de-tortilla","cantidad":1}]}`)
	s.WaitText(".kds-unstarted", "sin empezar")
	s.CheckAccessibility()
	s.Run(translateAll)
	s.tap(ticket + ` .kds-bump[data-state="preparando"]`)
	s.WaitCount(ticket+" .kds-bump", 1)
	k.wantLines(folio, "lista", "recibida")

	// Terminar gains a line while a finger rests on it.
	k.call("POST", path+"/lineas", `{"lineas":[{"platillo":"tacos-de-costilla","cantidad":1}]}`)
	k.call("POST", path+"/lineas/3/mover", `{"a":"preparando"}`)
	s.WaitCount(ticket+" .kds-bump", 2)
	point, pressed := s.aim(ticket+` .kds-bump[data-state="preparando"]`), time.Now()
	s.mouse(input.DispatchMouseEventTypeMousePressed, point, pressed)
	k.call("POST", path+"/lineas/1/mover", `{"a":"preparando"}`)
	s.WaitText(ticket+" .kds-bump", "Terminar 3")
	s.mouse(input.DispatchMouseEventTypeMouseReleased, point, time.Now().Add(3*time.Second))
	s.WaitText(".toast", "Revisa y toca otra vez")
	k.wantLines(folio, "preparando", "recibida", "preparando")
	s.CheckConsole()
}

func TestASecondClickLandsOnNothingElse(t *testing.T) {
	t.Parallel()
	k := stockedKitchen(t)
	k.order("1", line{"guacamole", 1, ""})
	s := open(t, k.URL, rig.PageOptions{Width: 1280, Height: 800})
	const call = "form[data-tool=consultar_carta] [type=submit]"
	s.WaitFor("[data-folio]")
	s.WaitFor(call)
	if filled := rig.Eval[[]string](s.Page, `[...document.querySelectorAll("form[data-tool] [name]")].filter((e) => e.value).map((e) => e.name)`); len(filled) > 0 {
		t.Errorf("%q are filled in, in a kitchen that is kept", filled)
	}

	// The page tries to reveal each answer, which in a wide window must scroll nothing.
	s.Run(`{
		const scroll = Element.prototype.scrollIntoView;
		Element.prototype.scrollIntoView = function (options) { scroll.call(this, options); globalThis.revealed ||= !!this.closest(".tool-result"); };
	}`)
	point := s.aim(call)
	s.tapAt(point, time.Now())
	s.Wait("globalThis.revealed")
	if !rig.Eval[bool](s.Page, fmt.Sprintf(`document.elementFromPoint(%f, %f).matches(%s)`, point[0], point[1], rig.Quote(call))) {
		t.Error("the button moved from under the pointer")
	}

	// Whatever puts another control there, the second click of a double click is dropped.
	point, first := s.aim(call), time.Now()
	s.tapAt(point, first)
	s.Run(fmt.Sprintf(`{
		const other = document.querySelector("#course"), { x, y } = other.getBoundingClientRect();
		Object.assign(other.style, { position: "relative", zIndex: 99, left: %f - x - 8 + "px", top: %f - y - 8 + "px" });
	}`, point[0], point[1]))
	s.tapAt(point, first.Add(150*time.Millisecond))
	if s.Count("dialog") != 0 {
		t.Error("the second click opened the course")
	}
	s.tapAt(point, first.Add(2*time.Second))
	s.WaitFor("dialog .course")
}
