// Package kit holds the small pieces that every view shares.
package kit

import (
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// T is a text node in the selected language.
func T(es, en string) g.Node { return g.Text(text.T(es, en)) }

// Class is a class attribute of the names that are not empty.
func Class(names ...string) g.Node {
	return h.Class(strings.Join(strings.Fields(strings.Join(names, " ")), " "))
}

// When returns name if condition holds, for use in [Class].
func When(condition bool, name string) string {
	if condition {
		return name
	}
	return ""
}

// Aria is a true-or-false ARIA attribute.
func Aria(name string, on bool) g.Node {
	if on {
		return h.Aria(name, "true")
	}
	return h.Aria(name, "false")
}

// Button is a button that submits no form. Its variants are any of "primary",
// "quiet", "danger", "small" and "large".
func Button(variants string, click func(), children ...g.Node) g.Node {
	return h.Button(h.Type("button"), Class("button", variants), dom.Click(click), g.Group(children))
}

// Submit is a form's submit button.
func Submit(variants string, children ...g.Node) g.Node {
	return h.Button(h.Type("submit"), Class("button", variants), g.Group(children))
}

// Field is a control with its label above it.
func Field(label string, control ...g.Node) g.Node {
	return h.Label(h.Class("field"), h.Span(h.Class("field-label"), g.Text(label)), g.Group(control))
}

// FileInput is the hidden input of a label that is drawn as a button.
func FileInput(id string, chosen func(dom.File), attributes ...g.Node) g.Node {
	return h.Input(h.ID(id), h.Type("file"), g.Group(attributes), h.Class("visually-hidden"), dom.On("change", func(e dom.Event) {
		if len(e.Files) > 0 {
			chosen(e.Files[0])
		}
	}))
}

// Choice is one button of a [Segmented] group.
func Choice(chosen bool, click func(), children ...g.Node) g.Node {
	return h.Button(h.Type("button"), Aria("pressed", chosen), dom.Click(click), g.Group(children))
}

// Segmented is a labelled row of choices.
func Segmented(label string, choices ...g.Node) g.Node {
	return h.Div(h.Class("segmented"), h.Role("group"), h.Aria("label", label), g.Group(choices))
}

// Dialog is a modal dialog, shown for as long as it is rendered. One that opens
// later lies over the other.
func Dialog(title string, dismissed func(), children ...g.Node) g.Node {
	return h.Dialog(h.Class("dialog"), dom.Key(title), dom.Modal(dismissed), h.Aria("label", title),
		h.H2(g.Text(title)), g.Group(children), dom.MessageSlot())
}

// RoleName is a role in the selected language.
func RoleName(role protocol.Role) string {
	switch role {
	case protocol.Reader:
		return text.T("Lectura", "Read only")
	case protocol.Service:
		return text.T("Servicio", "Service")
	case protocol.Owner:
		return text.T("Dueño", "Owner")
	default:
		return string(role)
	}
}

// Problem shows and announces an error. It renders nothing for nil.
func Problem(err error) g.Node {
	if err == nil {
		return nil
	}
	return h.P(h.Class("callout bad"), h.Role("alert"), g.Text(err.Error()))
}

// Panel is one of the playground's columns, with a title and some actions above its body.
// The body scrolls by itself.
func Panel(id, title string, actions g.Node, body ...g.Node) g.Node {
	return h.Section(h.ID(id), h.Class("panel"), h.Aria("labelledby", id+"-title"),
		h.Div(h.Class("panel-head"), h.H2(h.ID(id+"-title"), h.TabIndex("-1"), g.Text(title)), actions),
		h.Div(h.ID(id+"-body"), h.Class("panel-body"), g.Attr("data-scroll"), g.Group(body)))
}

// OptionalLabel names a button that has an icon. A narrow panel shows only the icon.
func OptionalLabel(es, en string) g.Node {
	return g.Group{h.Title(text.T(es, en)), h.Span(h.Class("optional-label"), T(es, en))}
}

// Banner is a message across the top of the page. Its tone is "info", "warn", "bad" or "".
func Banner(id, tone string, message g.Node, actions ...g.Node) g.Node {
	return h.Div(h.ID("banner-"+id), Class("banner", tone), h.P(message), h.Div(h.Class("row"), g.Group(actions)))
}

// First returns at most the first n items of a list.
func First[T any](list []T, n int) []T { return list[:min(n, len(list))] }

// ManualLink leads to a section of the manual, which is in English. It opens a new tab, so that this one keeps its log.
func ManualLink(address string) g.Node {
	return h.A(h.Class("button quiet small manual-link"), h.Href(address), h.Target("_blank"), Icon(IconBook), T("En el manual (en inglés)", "In the manual"))
}
