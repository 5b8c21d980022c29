// Package widget holds the parts that more than one of the restaurant's screens
// shows. Their styles are in web/widget.css.
package widget

import (
	"strconv"
	"time"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant"
)

// Number is n as text.
func Number(n int) g.Node { return g.Text(strconv.Itoa(n)) }

// MaxLength limits a field to n characters.
func MaxLength(n int) g.Node { return h.MaxLength(strconv.Itoa(n)) }

// TextField is a field tied to a string, which no redraw then overwrites.
func TextField(label, name string, limit int, value *string, attributes ...g.Node) g.Node {
	return kit.Field(label, h.Input(h.Name(name), h.AutoComplete("off"), MaxLength(limit), h.Value(*value),
		dom.On("input", func(e dom.Event) { *value = e.Value }), g.Group(attributes)))
}

// Busy marks a button that ignores clicks for now. Unlike a disabled one, it
// keeps the focus.
func Busy(on bool) g.Node { return g.If(on, h.Aria("disabled", "true")) }

// Unseen is text for screen readers alone.
func Unseen(s string) g.Node { return h.Span(h.Class("visually-hidden"), g.Text(s)) }

// Labelled names a button that shows only an icon.
func Labelled(name string) g.Node { return g.Group{h.Aria("label", name), h.Title(name)} }

// Heading is a screen's title, and a sentence about it.
func Heading(name, about string) g.Node {
	return h.Div(h.Class("work-heading"), h.H2(g.Text(name)), h.P(h.Class("muted"), g.Text(about)))
}

// Panel is a card with a title.
func Panel(class, name string, children ...g.Node) g.Node {
	return h.Section(kit.Class(class, "card stack"), h.H3(g.Text(name)), g.Group(children))
}

// Chips is a labelled group of choices that wraps.
func Chips(label string, choices ...g.Node) g.Node {
	return h.Div(h.Class("work-chips"), h.Role("group"), h.Aria("label", label), g.Group(choices))
}

// Tally is a count beside a choice's name.
func Tally(n int) g.Node { return g.Group{g.Text(" "), h.Span(h.Class("work-tally"), Number(n))} }

// SoldOutBadge marks a dish that is sold out.
func SoldOutBadge() g.Node { return h.Span(h.Class("badge bad"), kit.T("Agotado", "Sold out")) }

// Options is a list of suggestions for a field.
func Options(id string, values []string) g.Node {
	return h.DataList(h.ID(id), g.Map(values, func(value string) g.Node { return h.Option(h.Value(value)) }))
}

// ClosedRow is an item of a .closed-list: a ticket in a state, since a time unless that is zero.
func ClosedRow(a *restaurant.App, t wire.Ticket, state string, since time.Time, aside g.Node) g.Node {
	folio := strconv.Itoa(t.Folio)
	return h.Li(dom.Key(folio), h.Data("closed", folio),
		h.Div(
			h.P(h.Strong(kit.Verbatim(), g.Text(FolioName(t.Folio)+" · "+restaurant.TableName(t.Table))), g.Text(" "), restaurant.StateBadge(state),
				g.Iff(!since.IsZero(), func() g.Node { return h.Span(h.Class("muted"), g.Text(" "+a.Clock(since))) })),
			h.P(h.Class("muted"), kit.Verbatim(), g.Text(LinesSentence(t))),
			g.If(t.Reason != "", h.P(h.Class("closed-reason"), ReasonText(t.Reason)))),
		aside)
}
