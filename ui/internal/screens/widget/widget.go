// Package widget holds the parts that more than one of the restaurant's screens
// shows. Their styles are in web/widget.css.
package widget

import (
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
)

// Number is n as text.
func Number(n int) g.Node { return g.Text(strconv.Itoa(n)) }

// MaxLength limits a field to n characters.
func MaxLength(n int) g.Node { return h.MaxLength(strconv.Itoa(n)) }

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

// ClosedList shows closed tickets, each with what aside gives for it.
func ClosedList(a *app.App, tickets []wire.Ticket, aside func(wire.Ticket) g.Node) g.Node {
	if len(tickets) == 0 {
		return h.P(h.Class("empty"), kit.T("Aún no se cierra ninguna comanda.", "No ticket has closed yet."))
	}
	return h.Ul(h.Class("closed-list"), g.Map(tickets, func(t wire.Ticket) g.Node {
		folio := strconv.Itoa(t.Folio)
		return h.Li(dom.Key(folio), h.Data("closed", folio),
			h.Div(
				h.P(h.Strong(g.Text("#"+folio+" · "+kit.TableName(t.Table))), g.Text(" "), kit.StateBadge(t.State),
					h.Span(h.Class("muted"), g.Text(" "+a.Clock(t.Closed)))),
				h.P(h.Class("muted"), g.Text(LinesSentence(t))),
				g.If(t.Reason != "", h.P(h.Class("closed-reason"), g.Text(ReasonName(t.Reason))))),
			aside(t))
	}))
}
