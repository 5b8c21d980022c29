//go:build js && wasm

package dom

import "syscall/js"

var document = js.Global().Get("document")

// The properties in which a button's element keeps the times of its displacements.
const (
	movedAt    = "movedAt"
	replacedAt = "replacedAt"
)

// WatchControls notes where the controls are, before the page moves them unasked by a
// render or a scroll. Call moved afterwards: a click that was already on its way can
// then be told from one that was meant for what is there now.
func WatchControls() (moved func()) {
	_, before := measureTaps()
	left := watchAims()
	return func() {
		now := js.Global().Get("performance").Call("now").Float()
		noteDisplaced(before, now)
		pointer.pageMoved(left(), now)
	}
}

// measureTaps returns the [Tap] buttons that can be reached, and their spots. An
// open dialog hides those behind it, and so counts as one itself.
func measureTaps() (buttons []js.Value, spots []spot) {
	selector := "[" + tapAttribute + "]"
	if document.Call("querySelector", "dialog[open]").Truthy() {
		selector = "dialog[open], dialog[open] " + selector
	}
	list := document.Call("querySelectorAll", selector)
	for i := range list.Length() {
		button := list.Index(i)
		buttons = append(buttons, button)
		spots = append(spots, spot{button.Call("getAttribute", tapAttribute).String(), boxOf(button)})
	}
	return buttons, spots
}

// noteDisplaced stamps the time on each button that has been displaced.
func noteDisplaced(before []spot, now float64) {
	buttons, after := measureTaps()
	for i, button := range buttons {
		how := after[i].since(before)
		if how != steady {
			button.Set(movedAt, now)
		}
		if how == replaced {
			button.Set(replacedAt, now)
		}
	}
}

// lastDisplaced is a click's [Event.Displaced]. The focus travels with a button, so
// only a new meaning misleads a keyboard, and nothing misleads a script's click().
func lastDisplaced(click js.Value) float64 {
	button := jsNode{click.Get("target")}.Call("closest", "["+tapAttribute+"]")
	if button.IsNull() {
		return 0
	}
	var at js.Value
	switch {
	case click.Get("detail").Truthy():
		at = button.Get(movedAt)
	case click.Get("isTrusted").Bool():
		at = button.Get(replacedAt)
	}
	if at.IsUndefined() {
		return 0
	}
	return at.Float()
}

func boxOf(element js.Value) box {
	b := element.Call("getBoundingClientRect")
	return box{b.Get("left").Float(), b.Get("top").Float(), b.Get("right").Float(), b.Get("bottom").Float()}
}
