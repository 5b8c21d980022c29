package dom

import (
	"strings"

	g "maragu.dev/gomponents"
)

// node is an element or a run of text in a rendered view.
type node struct {
	tag      string // empty for text
	markup   string // the whole node, as rendered
	inner    string
	attrs    string
	children []*node
	handlers []handler
	live     liveNode // nil if its parent is not bound
}

type recorder struct {
	strings.Builder
	handlers []handler
	messages g.Node // waiting for a MessageSlot
}

// render turns a view into a tree under a nameless root. It reads back the
// markup that gomponents writes, in which every <, > and " of a text or a value
// is escaped.
func render(view g.Node, sizeHint int) *node {
	var r recorder
	r.Grow(sizeHint)
	_ = g.Group{view}.Render(&r) // a strings.Builder never fails
	p := parser{src: r.String(), handlers: r.handlers}
	return &node{tag: "root", markup: p.src, inner: p.src, children: p.siblings()}
}

type parser struct {
	src      string
	at       int
	handlers []handler
}

func (p *parser) siblings() []*node {
	var nodes []*node
	for p.at < len(p.src) && !strings.HasPrefix(p.src[p.at:], "</") {
		if p.src[p.at] == '<' {
			nodes = append(nodes, p.element())
			continue
		}
		start := p.at
		p.skipTo('<')
		nodes = append(nodes, &node{markup: p.src[start:p.at]})
	}
	return nodes
}

func (p *parser) element() *node {
	start := p.at
	p.skipTo('>')
	n := &node{}
	n.tag, n.attrs, _ = strings.Cut(p.src[start+1:p.at], " ")
	own := 0
	for own < len(p.handlers) && p.handlers[own].offset <= p.at {
		own++
	}
	n.handlers, p.handlers = p.handlers[:own], p.handlers[own:]
	p.at++
	if !isVoid(n.tag) {
		innerStart := p.at
		n.children = p.siblings()
		n.inner = p.src[innerStart:p.at]
		p.at += len("</>") + len(n.tag)
	}
	n.markup = p.src[start:p.at]
	return n
}

func (p *parser) skipTo(c byte) {
	if i := strings.IndexByte(p.src[p.at:], c); i >= 0 {
		p.at += i
	} else {
		p.at = len(p.src)
	}
}

func isVoid(tag string) bool {
	switch tag {
	case "area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr":
		return true
	}
	return false
}

var unescaper = strings.NewReplacer("&#34;", `"`, "&#39;", "'", "&lt;", "<", "&gt;", ">", "&amp;", "&")

// attributes yields each attribute's name and its value, still escaped.
func (n *node) attributes(yield func(name, value string) bool) {
	for rest := n.attrs; rest != ""; rest = strings.TrimPrefix(rest, " ") {
		end := strings.IndexAny(rest, "= ")
		if end < 0 {
			end = len(rest)
		}
		name, value := rest[:end], ""
		rest = rest[end:]
		if quoted, ok := strings.CutPrefix(rest, `="`); ok {
			value, rest, _ = strings.Cut(quoted, `"`)
		}
		if !yield(name, value) {
			return
		}
	}
}

func (n *node) attribute(name string) (string, bool) {
	for have, value := range n.attributes {
		if have == name {
			return value, true
		}
	}
	return "", false
}

// identity is equal for nodes that may stand for each other across renders.
type identity struct{ tag, key, class string }

func (n *node) identity() identity {
	id := identity{tag: n.tag}
	for name, value := range n.attributes {
		switch name {
		case keyAttribute:
			return identity{tag: n.tag, key: value}
		case "id", "name":
			id.key += value
		case "class":
			id.class, _, _ = strings.Cut(value, " ")
		}
	}
	return id
}
