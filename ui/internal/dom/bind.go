package dom

// A browser's translator swaps text nodes for <font> elements, and an extension may add,
// wrap, move or remove anything. So a rendered node is tied to its live node as soon as
// that is made, before anyone else can touch it. The patch leaves others' edits alone
// while an element's content stays the same. When the content changes, it first undoes
// them there, since they were made from words that are about to be untrue.

import "slices"

// fill replaces all that the element holds.
func (n *node) fill() {
	n.live.setInner(n.inner)
	n.bind()
}

// bind ties everything under an element that was just made to its live node. It leaves
// unbound an element that holds only text, and one whose markup the browser rearranged,
// as it does with rows outside a tbody. Those are filled afresh when they change.
func (n *node) bind() {
	if !slices.ContainsFunc(n.children, (*node).isElement) {
		return
	}
	live := n.live.children()
	if len(live) != len(n.children) {
		return
	}
	for i, child := range n.children {
		child.live = live[i]
		child.bind()
	}
}

func (n *node) isElement() bool { return n.tag != "" }

func (n *node) isBound() bool { return len(n.children) > 0 && n.children[0].live != nil }

// isAltered reports whether a bound element holds other nodes than it was given.
func (n *node) isAltered() bool {
	return !slices.EqualFunc(n.children, n.live.children(), func(child *node, live liveNode) bool { return child.live.is(live) })
}

// restore undoes what others did inside an element. Its own elements are put back and
// not rebuilt, so a field keeps what was typed in it.
func (n *node) restore() {
	if !n.isBound() {
		if n.tag != "textarea" && !isVoid(n.tag) {
			n.fill()
		}
		return
	}
	var present []liveNode
	for _, live := range n.live.children() {
		if slices.ContainsFunc(n.children, func(child *node) bool { return child.isElement() && child.live.is(live) }) {
			present = append(present, live)
		} else {
			live.remove()
		}
	}
	for _, child := range n.children {
		var before liveNode
		if len(present) > 0 {
			before = present[0]
		}
		if !child.isElement() {
			child.live = n.live.insert(child.markup, before)
			continue
		}
		if before == nil || !child.live.is(before) {
			n.live.move(child.live, before)
		}
		present = slices.DeleteFunc(present, child.live.is)
		child.restore()
	}
}
