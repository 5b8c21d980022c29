// Package shift is the screen that sums up the current shift.
package shift

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/screens/widget"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

type shiftScreen struct{ app *app.App }

// New returns the shift's screen.
func New(a *app.App) app.Screen {
	return app.Screen{ID: "turno", Icon: kit.IconChart, Title: func() string { return text.T("Turno", "Shift") }, View: shiftScreen{a}.view}
}

func (s shiftScreen) view() g.Node {
	a, b := s.app, s.app.Live.Board
	closed := slices.DeleteFunc(slices.Clone(b.Recent), func(t wire.Ticket) bool { return t.Closed.Before(b.Shift.Start) })
	return h.Div(h.Class("shift screen stack"),
		widget.Heading(text.T("Resumen del turno", "The shift so far"),
			text.F("De las %s a las %s.", "From %s to %s.", a.Clock(b.Shift.Start), a.Clock(a.Live.Now()))),
		s.figures(),
		h.Div(h.Class("shift-panels"),
			widget.Panel("shift-waits", text.T("Cuánto esperaron las mesas", "How long the tables waited"), waitsChart(b.Summary)),
			h.Div(h.Class("shift-dishes"), mostCancelled(b.Summary.MostCancelled), soldOutPanel(widget.SoldOut(b.Menu)))),
		widget.Panel("shift-closed", text.T("Últimas comandas cerradas", "Last closed tickets"), widget.ClosedList(a, closed, func(t wire.Ticket) g.Node {
			return h.Span(h.Class("closed-wait"), widget.Number(t.WaitedAt(t.Closed)), g.Text(" min"))
		})))
}

func (s shiftScreen) figures() g.Node {
	b := s.app.Live.Board
	figure := func(id, name, tone string, value ...g.Node) g.Node {
		return h.Div(kit.Class("card", tone), h.Dt(g.Text(name)), h.Dd(h.Data("figure", id), g.Group(value)))
	}
	average := g.Group{g.Text("–")}
	if b.Summary.Delivered > 0 {
		average = g.Group{g.Text(strconv.FormatFloat(b.Summary.AverageWait, 'f', -1, 64)), h.Small(g.Text(" min"))}
	}
	lateNow := b.CountLate(s.app.Live.Now())
	return h.Dl(h.Class("shift-figures"),
		figure("average", text.T("Espera promedio", "Average wait"), "", average),
		figure("delivered", text.T("Entregadas", "Delivered"), "", widget.Number(b.Summary.Delivered)),
		figure("cancelled", text.T("Canceladas", "Cancelled"), "", widget.Number(b.Summary.Cancelled)),
		figure("open", text.T("Abiertas", "Open"), "", widget.Number(len(b.Open))),
		figure("late", text.T("Retrasadas ahora", "Late now"), kit.When(lateNow > 0, "bad"), widget.Number(lateNow)))
}

// waitsChart is a histogram that is also a list, so it reads aloud and its labels
// keep their size on any screen.
func waitsChart(s wire.Summary) g.Node {
	tallest := 0
	for _, w := range s.Waits {
		tallest = max(tallest, w.Tickets)
	}
	if tallest == 0 {
		return h.P(h.Class("empty"), kit.T("La gráfica aparece con la primera entrega.", "The chart appears with the first delivery."))
	}
	return h.Figure(
		h.Ol(h.Class("shift-chart"), g.Map(s.Waits, func(w wire.WaitBand) g.Node { return waitBar(w, tallest) })),
		h.FigCaption(h.Class("muted"), kit.T("Comandas entregadas, por minutos de la orden a la entrega", "Delivered tickets, by minutes from order to delivery")))
}

func waitBar(w wire.WaitBand, tallest int) g.Node {
	const fullHeight = 88 // percent; the rest is room for the count
	end := h.Span(g.Text("+"))
	if w.To != nil {
		end = h.Span(h.Class("shift-until"), g.Text(fmt.Sprintf("–%d", *w.To)))
	}
	height := fullHeight * float64(w.Tickets) / float64(tallest)
	percent := func(name string, value float64) g.Node { return g.Attr(name, fmt.Sprintf("%.1f%%", value)) }
	return h.Li(h.Data("tickets", strconv.Itoa(w.Tickets)),
		h.SVG(h.Aria("hidden", "true"), g.If(w.Tickets > 0, g.Group{
			g.El("rect", percent("width", 100), percent("y", 100-height), percent("height", height+5), g.Attr("rx", "4")),
			g.El("text", percent("x", 50), percent("y", 97-height), widget.Number(w.Tickets)),
		})),
		h.Span(h.Class("shift-span"), widget.Number(w.From), end), widget.Unseen(" min: "+widget.TicketCount(w.Tickets)))
}

func mostCancelled(dish *wire.DishCount) g.Node {
	name := text.T("Lo más cancelado", "Most cancelled")
	if dish == nil {
		return widget.Panel("shift-cancelled", name, h.P(h.Class("muted"), kit.T("Nada se ha cancelado.", "Nothing has been cancelled.")))
	}
	return widget.Panel("shift-cancelled", name, h.Div(
		h.P(h.Class("shift-dish"), g.Text(dish.Name)),
		h.P(h.Class("muted"), g.Text(text.Count(dish.Portions, text.T("porción", "portion"), text.T("porciones", "portions"))))))
}

func soldOutPanel(names []string) g.Node {
	const named = 12
	name := text.T("Agotados", "Sold out")
	if len(names) == 0 {
		return widget.Panel("shift-sold-out", name, h.P(h.Class("muted"), kit.T("Hay de todo.", "Everything is available.")))
	}
	return widget.Panel("shift-sold-out", name,
		h.P(g.Text(strings.Join(names[:min(len(names), named)], ", ")+widget.AndMore(len(names)-named))),
		h.P(h.A(h.Href("#carta"), kit.T("Reponer en la carta", "Restock in the menu"))))
}
