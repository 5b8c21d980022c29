//go:build e2e

package screens_test

import (
	"fmt"
	"os"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/tizon-mcp/tizon/e2e/rig"
)

// screen is a page, with the gestures of someone at work.
type screen struct {
	*rig.Page
	t testing.TB
}

const noteClicks = `globalThis.lastClick = -Infinity; addEventListener("click", (e) => { lastClick = e.timeStamp; }, true);`

// noteMoves keeps the time at which a ticket last changed its state or place.
const noteMoves = `globalThis.lastMove = -Infinity;
new MutationObserver((changes) => {
	if (changes.some((c) => c.target.matches?.(".kds, .kds-tickets, .kds-ticket"))) lastMove = performance.now();
}).observe(document, { subtree: true, childList: true, attributeFilter: ["data-estado"] });`

func open(t testing.TB, url string, options rig.PageOptions) screen {
	t.Helper()
	options.Script += noteClicks + noteMoves
	return screen{rig.Open(t, url, options), t}
}

// openInTab opens the demo on the server in the tab, with its clock frozen.
func openInTab(t testing.TB, id string, options rig.PageOptions) screen {
	t.Helper()
	site := rig.Static(t, rig.Site(t), "/")
	return open(t, site+"?ahora=2026-03-15T02:30:00Z#"+id, options)
}

func (s screen) goTo(id string) {
	s.t.Helper()
	// Away from a demo's restaurant, one entry stands for all its screens.
	const restaurant = `nav a[href="#cocina"]`
	if s.WaitFor(restaurant); s.Count(`nav a[href="#mesas"]`) == 0 {
		s.Click(restaurant)
	}
	s.Click(`nav a[href="#` + id + `"]`)
}

// tap clicks once the last click is too old to make this one a double tap, and
// the tickets have settled.
func (s screen) tap(selector string) {
	s.t.Helper()
	s.Wait("performance.now() - lastClick > 550 && performance.now() - lastMove > 650")
	s.Click(selector)
}

func (s screen) press(keys string) {
	s.t.Helper()
	s.Do(chromedp.KeyEvent(keys))
}

// waitExactly returns once the first match's whole text, or a field's value, is want.
func (s screen) waitExactly(selector, want string) {
	s.t.Helper()
	s.Wait(fmt.Sprintf(`((e) => (e?.matches("input") ? e.value : e?.textContent.trim()))(document.querySelector(%s)) === %s`, rig.Quote(selector), rig.Quote(want)))
}

func card(folio int) string { return fmt.Sprintf(`.kds [data-folio="%d"]`, folio) }

func (s screen) waitState(folio int, state string) {
	s.t.Helper()
	s.WaitFor(card(folio) + `[data-estado="` + state + `"]`)
}

func (s screen) addDish(id string) {
	s.t.Helper()
	s.Click(`.order-dish[data-dish="` + id + `"]`)
}

// send sends the draft to a table and waits for the kitchen to take it.
func (s screen) send(table string) {
	s.t.Helper()
	s.Fill("#order-table", table)
	s.Click(".order-send")
	s.WaitCount(".order-line", 0)
}

func (s screen) setCategory(name, station, minutes string) {
	s.t.Helper()
	row := `[data-category="` + name + `"] `
	s.Fill(row+"[name=estacion]", station)
	s.Fill(row+"[name=minutos]", minutes)
	s.Click(row + "[type=submit]")
	s.WaitFor(row + "[type=submit][aria-disabled]:not([data-pending])")
}

// drop lets a file go over an element.
func (s screen) drop(selector, name, content string) {
	s.t.Helper()
	s.WaitFor(selector)
	s.Run(fmt.Sprintf(`{
		const dataTransfer = new DataTransfer();
		dataTransfer.items.add(new File([%s], %s));
		document.querySelector(%s).dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
	}`, rig.Quote(content), rig.Quote(name), rig.Quote(selector)))
}

func menuFile(t testing.TB) string {
	t.Helper()
	content, err := os.ReadFile(menuPath())
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}
