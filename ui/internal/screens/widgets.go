package screens

import (
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
)

func number(n int) g.Node { return g.Text(strconv.Itoa(n)) }

func maxLength(n int) g.Node { return h.MaxLength(strconv.Itoa(n)) }

// bound ties a field to a string, which no redraw then overwrites.
func bound(value *string) g.Node {
	return g.Group{h.Value(*value), dom.On("input", func(e dom.Event) { *value = e.Value })}
}

// busy marks a button that ignores clicks for now. Unlike a disabled one, it
// keeps the focus.
func busy(on bool) g.Node { return g.If(on, h.Aria("disabled", "true")) }

func unseen(s string) g.Node { return h.Span(h.Class("visually-hidden"), g.Text(s)) }

func labelled(name string) g.Node { return g.Group{h.Aria("label", name), h.Title(name)} }

func heading(name, about string) g.Node {
	return h.Div(h.Class("work-heading"), h.H2(g.Text(name)), h.P(h.Class("muted"), g.Text(about)))
}

func panel(class, name string, children ...g.Node) g.Node {
	return h.Section(kit.Class(class, "card stack"), h.H3(g.Text(name)), g.Group(children))
}

func chips(label string, choices ...g.Node) g.Node {
	return h.Div(h.Class("work-chips"), h.Role("group"), h.Aria("label", label), g.Group(choices))
}

func tally(n int) g.Node { return g.Group{g.Text(" "), h.Span(h.Class("work-tally"), number(n))} }

// emptyMenu stands where dishes would, and leads to the import.
func emptyMenu() g.Node {
	return h.Div(h.Class("work-empty"), kit.Icon(kit.IconList),
		h.P(kit.T("La carta está vacía.", "The menu is empty.")),
		h.A(h.Class("button primary"), h.Href("#carta"), kit.T("Importar la carta", "Import the menu")))
}

func soldOutBadge() g.Node { return h.Span(h.Class("badge bad"), kit.T("Agotado", "Sold out")) }
