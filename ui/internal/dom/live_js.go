//go:build js && wasm

package dom

import "syscall/js"

type jsNode struct{ js.Value }

var formClass = js.Global().Get("HTMLFormElement")

// Get reads past a form's fields, which shadow its properties by their names,
// and those come from a server's schema.
func (n jsNode) Get(name string) js.Value {
	if n.InstanceOf(formClass) {
		return js.Global().Get("Reflect").Call("get", formClass.Get("prototype"), name, n.Value)
	}
	return n.Value.Get(name)
}

// Call finds the method as Get does.
func (n jsNode) Call(method string, args ...any) js.Value {
	return n.Get(method).Call("apply", n.Value, args)
}

func valueOf(n liveNode) js.Value {
	if n == nil {
		return js.Null()
	}
	return n.(jsNode).Value
}

func (n jsNode) is(other liveNode) bool { return n.Equal(valueOf(other)) }

func (n jsNode) children() []liveNode {
	list := n.Get("childNodes")
	nodes := make([]liveNode, list.Length())
	for i := range nodes {
		nodes[i] = jsNode{list.Index(i)}
	}
	return nodes
}

func (n jsNode) setText(text string)             { n.Set("data", text) }
func (n jsNode) setInner(markup string)          { n.Set("innerHTML", markup) }
func (n jsNode) setAttribute(name, value string) { n.Call("setAttribute", name, value) }
func (n jsNode) removeAttribute(name string)     { n.Call("removeAttribute", name) }
func (n jsNode) remove()                         { n.Call("remove") }

// setProperty skips an equal value, since writing it would move the caret.
func (n jsNode) setProperty(name string, value any) {
	if !n.Get(name).Equal(js.ValueOf(value)) {
		n.Set(name, value)
	}
}

// insert parses in the parent's context, so that table rows and SVG shapes come
// out as such.
func (n jsNode) insert(markup string, before liveNode) liveNode {
	context := n.Get("ownerDocument").Call("createRange")
	context.Call("selectNodeContents", n.Value)
	child := context.Call("createContextualFragment", markup).Get("firstChild")
	if child.IsNull() {
		child = n.Get("ownerDocument").Call("createTextNode", "")
	}
	return jsNode{n.Call("insertBefore", child, valueOf(before))}
}

// move keeps the child's focus and frames where the browser can, which takes a child
// that is still in the document.
func (n jsNode) move(child, before liveNode) {
	method := "moveBefore"
	if n.Get(method).IsUndefined() || !child.(jsNode).Get("isConnected").Bool() {
		method = "insertBefore"
	}
	n.Call(method, valueOf(child), valueOf(before))
}
