package screens

import (
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/board"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// closedList shows closed tickets, each with what aside gives for it.
func closedList(a *app.App, tickets []board.Ticket, aside func(board.Ticket) g.Node) g.Node {
	if len(tickets) == 0 {
		return h.P(h.Class("empty"), kit.T("Aún no se cierra ninguna comanda.", "No ticket has closed yet."))
	}
	return h.Ul(h.Class("closed-list"), g.Map(tickets, func(t board.Ticket) g.Node {
		folio := strconv.Itoa(t.Folio)
		return h.Li(dom.Key(folio), h.Data("closed", folio),
			h.Div(
				h.P(h.Strong(g.Text("#"+folio+" · "+kit.TableName(t.Table))), g.Text(" "), kit.StateBadge(t.State),
					h.Span(h.Class("muted"), g.Text(" "+a.Clock(t.Closed)))),
				h.P(h.Class("muted"), g.Text(linesSentence(t))),
				g.If(t.Reason != "", h.P(h.Class("closed-reason"), g.Text(t.Reason)))),
			aside(t))
	}))
}

// linesSentence names a ticket's first dishes, enough to recognise it.
func linesSentence(t board.Ticket) string {
	const named = 5
	var parts []string
	for _, l := range t.Lines[:min(len(t.Lines), named)] {
		parts = append(parts, portionsOf(l))
	}
	return strings.Join(parts, ", ") + andMore(len(t.Lines)-named)
}

func andMore(n int) string {
	if n <= 0 {
		return ""
	}
	return text.F(" y %d más", " and %d more", n)
}
