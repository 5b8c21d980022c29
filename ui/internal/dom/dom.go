// Package dom keeps a part of a document equal to a gomponents view. It is the
// only code that changes the page: views say what it should hold, and a keyed
// patch touches what differs from the last render, so focus, typed text and
// scroll positions survive.
//
// Siblings are matched by [Key], else by id, else by tag, name and first class.
// A field's value, checked or selected state is written only when the view
// renders a different one than it did the time before.
//
// The page is not the document's only writer: see bind.go for translators and
// extensions. And a page that changes can send a click astray: see aim.go.
package dom

import (
	"io"
	"strings"

	g "maragu.dev/gomponents"
)

// Event is what a handler learns about a browser event.
type Event struct {
	Value  string            // input, change: the field's value
	Fields map[string]string // submit: the form's values by name
	Files  []File            // change, drop
	X, Y   float64           // click: the pointer's place; zero from a keyboard
	Millis float64           // when it happened, since the page loaded
	Held   float64           // click: for how many milliseconds the pointer was down
	// Displaced is, for a click on a [Tap] button, the Millis at which the page last
	// moved it or changed its meaning without being asked to. Zero is never.
	Displaced float64
}

// File is a file that the user chose or dropped.
type File struct {
	Name string
	Size int
	Read func() ([]byte, error) // blocks, so it cannot be called in a handler
}

// IsJSONLines reports whether the file is named as JSON Lines are.
func (f File) IsJSONLines() bool {
	name := strings.ToLower(f.Name)
	return strings.HasSuffix(name, ".jsonl") || strings.HasSuffix(name, ".ndjson")
}

// On is an attribute that handles click, focusin, input, change, submit, drop or close.
// Only the innermost handler runs. It must not block, and the view is rendered
// again when it returns. A submit or a handled drop has no default action.
func On(event string, handle func(Event)) g.Node {
	return handler{event: event, handle: handle}
}

// Click is [On] for a click whose details do not matter.
func Click(handle func()) g.Node {
	return On("click", func(Event) { handle() })
}

// Key identifies an element among its siblings, so that it is moved rather than
// rewritten. An element whose key changes is built afresh.
func Key(key string) g.Node { return g.Attr(keyAttribute, key) }

// Suggest is an input's value until someone types in it. From then on a new
// suggestion is ignored.
func Suggest(value string) g.Node {
	return g.Group{g.Attr("value", value), g.Attr(suggestedAttribute)}
}

// Modal shows a dialog element modally for as long as it is rendered. When the
// user dismisses it, dismissed must stop rendering it.
func Modal(dismissed func()) g.Node {
	return g.Group{g.Attr("data-modal"), On("close", func(Event) { dismissed() })}
}

// WithMessages renders view, and then messages. If view has a [MessageSlot], they go
// there instead: a modal dialog dims all that is outside it, and makes it inert.
func WithMessages(messages g.Node, view ...g.Node) g.Node {
	return g.NodeFunc(func(w io.Writer) error {
		if r, ok := w.(*recorder); ok {
			r.messages = messages
		}
		return g.Group{g.Group(view), MessageSlot()}.Render(w)
	})
}

// MessageSlot takes the messages of the enclosing [WithMessages], unless an earlier
// slot has.
func MessageSlot() g.Node {
	return g.NodeFunc(func(w io.Writer) error {
		r, ok := w.(*recorder)
		if !ok {
			return nil
		}
		messages := g.Group{r.messages}
		r.messages = nil
		return messages.Render(w)
	})
}

const (
	keyAttribute       = "data-key"
	suggestedAttribute = "data-suggested"
)

type handler struct {
	event  string
	handle func(Event)
	offset int
}

func (handler) Type() g.NodeType { return g.AttributeType }

// Render writes nothing: it notes where in the markup the handler belongs.
func (h handler) Render(w io.Writer) error {
	if r, ok := w.(*recorder); ok {
		h.offset = r.Len()
		r.handlers = append(r.handlers, h)
	}
	return nil
}

// Static renders a view that has no handlers once, for reuse across renders.
func Static(view g.Node) g.Node {
	var markup strings.Builder
	_ = view.Render(&markup) // a strings.Builder never fails
	return g.Raw(markup.String())
}
