//go:build e2e

package rig

import (
	"github.com/chromedp/chromedp"

	"github.com/tizon-mcp/tizon/internal/browser"
)

const justMoved = `((e) => performance.now() - e.closest("[data-tap]")?.movedAt < 1250)`

// readyForClick is a JavaScript function that scrolls to an element and returns its
// middle, or false while a click there would miss it or be ignored. The page ignores
// one on a button whose write is pending, or that it has just moved, and the second of
// a double tap, which is what two clicks of a test can look like.
const readyForClick = `((e) => {
	if (!e || e.disabled || e.closest("[data-pending]")) return false;
	if (` + justMoved + `(e)) return false;
	e.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
	const box = e.getBoundingClientRect();
	const point = [box.x + box.width / 2, box.y + box.height / 2];

	if (!window.rigLast) addEventListener("click", ({ clientX, clientY, target }) => (window.rigLast = { at: performance.now(), clientX, clientY, target }), true);
	const last = (window.rigLast ??= {});
	const alike = Math.hypot(point[0] - last.clientX, point[1] - last.clientY) < 40 || e.contains(last.target) || e.closest("[data-tap]");
	if (alike && performance.now() - last.at < 550) return false;
	return e.contains(document.elementFromPoint(...point)) && point;
})`

// Aim is a JavaScript function that finds the point to click, and stands guard until
// the click arrives. If the page has moved meanwhile, the click is swallowed instead
// of landing on something else or being ignored, and Missed is then true.
//
// Its state is on window, because Firefox gives each WebDriver script a new globalThis.
const Aim = `((selector) => {
	const point = ` + readyForClick + `(document.querySelector(selector));
	if (!point) return false;

	window.rigClick?.guard.abort();
	const guard = new AbortController();
	window.rigClick = { point, guard };
	for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup", "click"]) {
		addEventListener(type, (event) => {
			if (!event.target.closest?.(selector) || ` + justMoved + `(event.target)) {
				event.preventDefault();
				event.stopImmediatePropagation();
			} else if (type === "click") {
				guard.abort();
			}
		}, { capture: true, signal: guard.signal });
	}
	return true;
})`

// Missed is a JavaScript condition. See Aim.
const Missed = "window.rigClick?.guard.signal.aborted === false"

// Click waits until an element is enabled, still and uncovered, and clicks it with the
// mouse. It aims again if the element moved from under the pointer.
func (p *Page) Click(selector string) {
	p.t.Helper()
	const attempts = 10
	for range attempts {
		p.Wait(Aim + "(" + Quote(selector) + ")")
		point := Eval[[2]float64](p, "rigClick.point")
		p.Do(chromedp.MouseClickXY(point[0], point[1]))

		// A click may have led to another document, which has no guard, or may
		// be on its way there. What the test waits for next tells.
		missed, err := browser.Eval[bool](p.Ctx, Missed)
		if err != nil || !missed {
			return
		}
	}
	p.t.Fatalf("%s moved away from %d clicks", selector, attempts)
}
