//go:build js && wasm

package dom

import (
	"math"
	"slices"
	"syscall/js"
)

const controls = "a, button, input, label, select, summary, textarea"

// pointer is the document's mouse or finger.
var pointer struct {
	aims
	hovering bool // a mouse is over the page, at x and y
	x, y     float64
	touches  bool // the last press was a finger's, which could come down anywhere
}

func followPointer(root js.Value) {
	on := func(kind string, handle func(event js.Value)) {
		root.Call("addEventListener", kind, js.FuncOf(func(_ js.Value, args []js.Value) any {
			handle(args[0])
			return nil
		}), map[string]any{"passive": true})
	}
	on("pointerdown", func(event js.Value) {
		pointer.pressed, pointer.touches = aimOf(event), event.Get("pointerType").String() == "touch"
	})
	on("pointercancel", func(js.Value) { pointer.pressed = aim{} })
	on("pointerleave", func(js.Value) { pointer.hovering = false })
	on("pointermove", func(event js.Value) {
		pointer.hovering, pointer.x, pointer.y = true, event.Get("clientX").Float(), event.Get("clientY").Float()
	})
}

// goesAstray reports whether a click was aimed at another control. One from a keyboard
// or a script never was.
func goesAstray(click js.Value) bool {
	if !click.Get("detail").Truthy() {
		return false
	}
	onTap := jsNode{click.Get("target")}.Call("closest", "["+tapAttribute+"]").Truthy()
	return pointer.goesAstray(aimOf(click), onTap)
}

func aimOf(event js.Value) aim {
	a := aimAt(event.Get("target"), event.Get("clientX").Float(), event.Get("clientY").Float())
	a.millis = event.Get("timeStamp").Float()
	return a
}

// watchAims notes the controls that the user may be about to click: on a touch screen all of
// them, and otherwise the one under the mouse. Left returns those that have since moved.
func watchAims() (left func() []aim) {
	var watched []aim
	if pointer.touches {
		list := document.Call("querySelectorAll", controls)
		for i := range list.Length() {
			watched = append(watched, aimAt(list.Index(i), 0, 0))
		}
		return func() []aim { return slices.DeleteFunc(watched, func(was aim) bool { return !hasMoved(was) }) }
	}
	before := hoveredControl()
	return func() []aim {
		if after := hoveredControl(); before.control != nil && (after.control == nil || !before.control.is(after.control)) {
			return []aim{before}
		}
		return nil
	}
}

// hasMoved reports whether a control is still in the page, and somewhere else.
func hasMoved(was aim) bool {
	element := valueOf(was.control)
	if !element.Get("isConnected").Bool() {
		return false
	}
	now := boxOf(element)
	return math.Hypot(now.left-was.box.left, now.top-was.box.top) > slackPixels
}

func hoveredControl() aim {
	if !pointer.hovering {
		return aim{}
	}
	return aimAt(document.Call("elementFromPoint", pointer.x, pointer.y), pointer.x, pointer.y)
}

// aimAt finds the control around an element. A field's label stands for the field, since a
// click on the label is repeated there.
func aimAt(element js.Value, x, y float64) aim {
	if element.IsNull() {
		return aim{x: x, y: y}
	}
	control := jsNode{element}.Call("closest", controls)
	if control.IsNull() {
		return aim{x: x, y: y}
	}
	if labels := control.Get("labels"); labels.Truthy() && labels.Length() > 0 {
		control = labels.Index(0)
	}
	return aim{control: jsNode{control}, box: boxOf(control), x: x, y: y}
}
