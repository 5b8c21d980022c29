// Package forms makes a form of each tool, resource and prompt that a server lists, and
// sends what is submitted. It works from the lists alone, so it suits any server.
package forms

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// Hints are what a page knows of a server's arguments beyond their schemas, by their names.
type Hints struct {
	// Suggested are the values that required fields start with.
	Suggested map[string]string
	// FillWrites lets the forms of tools that write start with values too. Without it they
	// start empty, so that a stray click changes nothing.
	FillWrites bool
	// Listed are the values that fields offer as they are typed in.
	Listed map[string][]Value
}

// A Value is one that a field offers, and what it stands for.
type Value struct{ Value, Label string }

// ToolForm is the form of one tool. It keeps no state but Typed.
type ToolForm struct {
	Tool frames.Tool
	// ID is that of its heading, and must be unique in the page.
	ID string
	// Typed holds the value of each field that has one of its own. The form writes to it,
	// so keep it between renders.
	Typed map[string]string
	Hints Hints
	// Explained puts the descriptions in sight. Otherwise they are folded.
	Explained bool
	// Submit receives the fields. [frames.Tool.Read] turns them into arguments.
	Submit func(fields map[string]string)
	// Button is the submit button, from [kit.Submit], and any that go beside it. Below follows them.
	Button, Below g.Node
}

// View is the form. Scripts find it by its data-tool.
func (f ToolForm) View() g.Node {
	kind := h.Span(h.Class("badge warn"), kit.T("escribe", "writes"))
	if f.Tool.ReadOnly {
		kind = h.Span(h.Class("badge"), kit.T("lee", "reads"))
	}
	return h.Form(h.Class("tool"), dom.Key(f.Tool.Name), h.Data("tool", f.Tool.Name), h.Aria("labelledby", f.ID), h.AutoComplete("off"),
		dom.On("submit", func(e dom.Event) { f.Submit(e.Fields) }),
		h.Div(h.Class("tool-head"), h.H3(h.ID(f.ID), kit.Verbatim(), g.Text(f.Tool.Name)), kind),
		about(f.Tool.Description, f.Tool.Arguments, f.Explained),
		h.Div(h.Class("tool-fields"), g.Map(f.Tool.Arguments, f.field), h.Div(h.Class("tool-buttons"), f.Button)),
		f.Below)
}

func (f ToolForm) field(a frames.Argument) g.Node {
	filledIn := a.Required && (f.Tool.ReadOnly || f.Hints.FillWrites)
	value, typed := f.Typed[a.Name]
	keep := dom.On("input", func(e dom.Event) { f.Typed[a.Name] = e.Value })
	if len(a.Choices) > 0 {
		return kit.Field(a.Name, kit.Verbatim(), h.Select(h.Name(a.Name), dom.Key(strconv.FormatBool(filledIn)), keep,
			g.If(!filledIn, h.Option(h.Value(""), g.Text("—"))),
			g.Map(a.Choices, func(choice string) g.Node {
				return h.Option(h.Value(choice), g.If(choice == value, h.Selected()), g.Text(cmp.Or(a.Titles[choice], choice)))
			})))
	}
	if filledIn && !typed {
		value = f.Hints.Suggested[a.Name]
	}
	_, listed := f.Hints.Listed[a.Name]
	return kit.Field(a.Name, kit.Verbatim(), h.Input(h.Name(a.Name), dom.Suggest(value), keep, h.AutoCapitalize("off"), h.SpellCheck("false"),
		g.If(listed, h.List("values-"+a.Name)),
		g.If(a.Type == "integer", h.InputMode("numeric")),
		g.If(a.Required, h.Aria("required", "true")),
		g.If(!a.Required, h.Placeholder(placeholder(a)))))
}

// placeholder stands in an optional field. That of a list shows how to write one.
func placeholder(a frames.Argument) string {
	if a.Type == "array" {
		return "[…]"
	}
	return "—"
}

// DataLists are the lists that [Hints.Listed] gives to fields. A page needs them once.
func (hints Hints) DataLists() g.Node {
	return g.Map(slices.Sorted(maps.Keys(hints.Listed)), func(name string) g.Node {
		return h.DataList(h.ID("values-"+name), g.Map(hints.Listed[name], func(v Value) g.Node { return h.Option(h.Value(v.Value), g.Text(v.Label)) }))
	})
}

// about is a description, folded to its first sentence. Unfolded, it is whole, with the
// help of each argument.
func about(description string, arguments []frames.Argument, unfolded bool) g.Node {
	gist, _, cut := strings.Cut(cmp.Or(description, text.T("Sin descripción.", "No description.")), ". ")
	helped := slices.DeleteFunc(slices.Clone(arguments), func(a frames.Argument) bool { return a.Description == "" })
	return h.Details(h.Class("tool-about"), g.If(unfolded, g.Attr("open")),
		h.Summary(h.Span(h.Class("tool-gist"), g.Text(frames.Excerpt(gist, 200)+kit.When(cut, ".")+" ")),
			h.Span(h.Class("disclosure"), kit.T("Descripción", "Description"))),
		h.P(g.Text(description)),
		g.If(len(helped) > 0, h.Dl(g.Map(helped, func(a frames.Argument) g.Node {
			return g.Group{h.Dt(kit.Typed(a.Name), g.If(a.Required, h.Span(h.Class("muted"), kit.T(" · obligatorio", " · required")))), h.Dd(g.Text(a.Description))}
		}))))
}
