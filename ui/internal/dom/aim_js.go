//go:build js && wasm

package dom

import "syscall/js"

// pointer is the document's mouse or finger.
var pointer struct {
	aims
	hovering bool // a mouse is over the page, at x and y
	x, y     float64
}

func followPointer(root js.Value) {
	on := func(kind string, handle func(event js.Value)) {
		root.Call("addEventListener", kind, js.FuncOf(func(_ js.Value, args []js.Value) any {
			handle(args[0])
			return nil
		}), map[string]any{"passive": true})
	}
	on("pointerdown", func(event js.Value) { pointer.pressed = aimOf(event) })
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

func hoveredControl() aim {
	if !pointer.hovering {
		return aim{}
	}
	return aimAt(document.Call("elementFromPoint", pointer.x, pointer.y), pointer.x, pointer.y)
}

// aimAt finds the control around an element. A field and its label are one control,
// since a click on the label is repeated on the field.
func aimAt(element js.Value, x, y float64) aim {
	a := aim{x: x, y: y}
	if element.IsNull() {
		return a
	}
	control := jsNode{element}.Call("closest", "a, button, input, label, select, summary, textarea")
	if control.IsNull() {
		return a
	}
	a.box = boxOf(control)
	if field := control.Get("control"); field.Truthy() {
		control = field
	}
	a.control = jsNode{control}
	return a
}
