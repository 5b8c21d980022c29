package dom

// liveNode is all that the patch needs from a document.
type liveNode interface {
	is(other liveNode) bool
	children() []liveNode
	setText(text string)
	setInner(markup string)
	setAttribute(name, value string)
	removeAttribute(name string)
	setProperty(name string, value any)
	// insert and move put a child before another, or last when before is nil.
	insert(markup string, before liveNode) liveNode
	move(child, before liveNode)
	remove()
}

// patch makes old's live node show next, and hands it over.
func patch(old, next *node) {
	if old.markup == next.markup {
		adopt(old, next)
		return
	}
	next.live = old.live
	switch {
	case next.tag == "":
		next.live.setText(unescaper.Replace(next.markup))
		return
	case next.tag == "textarea" && old.inner != next.inner:
		next.live.setProperty("value", unescaper.Replace(next.inner))
	case old.inner == next.inner:
		adopt(old, next)
	case !old.isBound():
		next.fill()
	default:
		if old.isAltered() {
			old.restore()
		}
		patchChildren(old, next)
	}
	if old.attrs != next.attrs {
		patchAttributes(old, next)
	}
}

func adopt(old, next *node) {
	next.live = old.live
	for i, child := range old.children {
		if child.live == nil {
			return
		}
		adopt(child, next.children[i])
	}
}

func patchAttributes(old, next *node) {
	_, suggested := next.attribute(suggestedAttribute)
	changed := func(name, value string, present bool) {
		switch {
		case name == "value" && next.tag == "input" && !suggested:
			next.live.setProperty(name, value)
		case name == "checked", name == "selected":
			next.live.setProperty(name, present)
		}
	}
	for name := range old.attributes {
		if _, kept := next.attribute(name); !kept {
			next.live.removeAttribute(name)
			changed(name, "", false)
		}
	}
	for name, value := range next.attributes {
		if was, had := old.attribute(name); !had || was != value {
			value = unescaper.Replace(value)
			next.live.setAttribute(name, value)
			changed(name, value, true)
		}
	}
}

func patchChildren(old, next *node) {
	sources, used := match(old.children, next.children)
	for i, child := range old.children {
		if !used[i] {
			child.live.remove()
		}
	}
	// Old children that wait for their place keep their order, from cursor on.
	waiting, cursor := used, 0
	for i, child := range next.children {
		for cursor < len(waiting) && !waiting[cursor] {
			cursor++
		}
		var before liveNode
		if cursor < len(waiting) {
			before = old.children[cursor].live
		}
		source := sources[i]
		if source < 0 {
			child.live = next.live.insert(child.markup, before)
			child.bind()
			continue
		}
		if source != cursor {
			next.live.move(old.children[source].live, before)
		}
		waiting[source] = false
		patch(old.children[source], child)
	}
}

// match returns the index in old that each of next continues, or -1, and which
// of old are continued.
func match(old, next []*node) (sources []int, used []bool) {
	candidates := make(map[identity][]int, len(old))
	for i, child := range old {
		id := child.identity()
		candidates[id] = append(candidates[id], i)
	}
	sources, used = make([]int, len(next)), make([]bool, len(old))
	for i, child := range next {
		id := child.identity()
		sources[i] = -1
		if queue := candidates[id]; len(queue) > 0 {
			sources[i], used[queue[0]] = queue[0], true
			candidates[id] = queue[1:]
		}
	}
	return sources, used
}

// handlerFor returns the innermost handler of event among the nodes for which
// onPath holds, or nil.
func (n *node) handlerFor(event string, onPath func(liveNode) bool) func(Event) {
	if n.isBound() {
		for _, child := range n.children {
			if !onPath(child.live) {
				continue
			}
			if handle := child.handlerFor(event, onPath); handle != nil {
				return handle
			}
		}
	}
	for _, h := range n.handlers {
		if h.event == event {
			return h.handle
		}
	}
	return nil
}
