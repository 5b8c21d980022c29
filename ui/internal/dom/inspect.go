package dom

import (
	"slices"
	"strings"

	g "maragu.dev/gomponents"
)

// An Element is a part of a rendered view. It lets a test read a page and press its
// buttons without a browser.
type Element struct{ node *node }

// Inspect renders a view, and returns the element around it.
func Inspect(view g.Node) Element { return Element{render(view, 0)} }

// All returns the elements inside e whose start tags hold a mark, such as `id="share"` or "<button".
func (e Element) All(mark string) []Element {
	var found []Element
	for _, child := range e.node.children {
		if child.isElement() && strings.Contains("<"+child.tag+" "+child.attrs, mark) {
			found = append(found, Element{child})
		}
		found = append(found, Element{child}.All(mark)...)
	}
	return found
}

// Markup is the element as it was rendered.
func (e Element) Markup() string { return e.node.markup }

// Attribute returns the value of an attribute, or "".
func (e Element) Attribute(name string) string {
	value, _ := e.node.attribute(name)
	return unescaper.Replace(value)
}

// Text is all the text inside the element.
func (e Element) Text() string {
	if !e.node.isElement() {
		return unescaper.Replace(e.node.markup)
	}
	var all strings.Builder
	for _, child := range e.node.children {
		all.WriteString(Element{child}.Text())
	}
	return all.String()
}

// Fire runs the element's own handler of an event, and reports whether it has one.
func (e Element) Fire(kind string, event Event) bool {
	at := slices.IndexFunc(e.node.handlers, func(h handler) bool { return h.event == kind })
	if at >= 0 {
		e.node.handlers[at].handle(event)
	}
	return at >= 0
}
