//go:build js && wasm

package dom

import "syscall/js"

// The properties in which a button's element keeps the times of its displacements.
const (
	movedAt    = "movedAt"
	replacedAt = "replacedAt"
)

// measureTaps returns the [Tap] buttons that can be reached, and their spots. An
// open dialog hides those behind it, and so counts as one itself.
func (r *Root) measureTaps() (buttons []js.Value, spots []spot) {
	selector := "[" + tapAttribute + "]"
	if r.element.Call("querySelector", "dialog[open]").Truthy() {
		selector = "dialog[open], dialog[open] " + selector
	}
	list := r.element.Call("querySelectorAll", selector)
	for i := range list.Length() {
		button := list.Index(i)
		box := button.Call("getBoundingClientRect")
		buttons = append(buttons, button)
		spots = append(spots, spot{
			button.Call("getAttribute", tapAttribute).String(),
			box.Get("left").Float(), box.Get("top").Float(), box.Get("right").Float(), box.Get("bottom").Float(),
		})
	}
	return buttons, spots
}

// noteDisplaced stamps the time on each button that a render has displaced.
func (r *Root) noteDisplaced(before []spot) {
	buttons, after := r.measureTaps()
	now := js.Global().Get("performance").Call("now")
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
