package shift

import (
	"fmt"
	"strconv"
	"time"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/screens/widget"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// weeksChart has a bar for each shift of the four weeks, by the value delivered.
// Those of the chosen shift's weekday stand out, and a bar leads to its shift.
// Amounts in different currencies do not compare, so each currency has its own scale.
func (s *screen) weeksChart(chosen time.Time) g.Node {
	days := s.days()
	tallest := map[string]int64{} // by currency
	for _, day := range days {
		if r := s.reportOn(day); r.ValueCents > 0 {
			tallest[r.Currency] = max(tallest[r.Currency], r.ValueCents)
		}
	}
	bar := func(day time.Time) g.Node {
		r := s.reportOn(day)
		height := 100 * float64(r.ValueCents) / float64(max(tallest[r.Currency], 1))
		label := longDate(day) + ": " + s.value(r) + ", " + widget.TicketCount(r.Delivered)
		return h.Li(dom.Key(dateOf(day)), h.Button(h.Type("button"), h.Data("date", dateOf(day)), widget.Labelled(label),
			kit.Class(kit.When(day.Weekday() == chosen.Weekday(), "same-weekday")), kit.Aria("pressed", day.Equal(chosen)), dom.Click(func() { s.choose(day) }),
			h.SVG(h.Aria("hidden", "true"), g.El("rect", percent("width", 100), percent("y", 100-height), percent("height", height+5), g.Attr("rx", "3"))),
			h.Span(widget.Number(day.Day()))))
	}
	return h.Figure(h.Ol(h.Class("shift-weeks"), g.Map(days, bar)),
		h.FigCaption(h.Class("muted"), g.Text(text.F("Valor entregado por turno. Resalta cada %s.", "Value delivered in each shift. Every %s stands out.", weekday(chosen))),
			g.If(len(tallest) > 1, kit.T(" La moneda cambió: cada una tiene su escala.", " The currency changed: each has its own scale."))))
}

func percent(name string, value float64) g.Node { return g.Attr(name, fmt.Sprintf("%.1f%%", value)) }

// waitsChart is a histogram that is also a list, so it reads aloud and its labels
// keep their size on any screen.
func waitsChart(s wire.ShiftReport) g.Node {
	tallest := 0
	for _, w := range s.Waits {
		tallest = max(tallest, w.Tickets)
	}
	if tallest == 0 {
		return h.P(h.Class("empty"), kit.T("No hay entregas que medir.", "There are no deliveries to measure."))
	}
	return h.Figure(
		h.Ol(h.Class("shift-chart"), g.Map(s.Waits, func(w wire.WaitBand) g.Node { return waitBar(w, tallest) })),
		h.FigCaption(h.Class("muted"), kit.T("Comandas entregadas, por minutos en cocina hasta la entrega", "Delivered tickets, by minutes from firing to delivery")))
}

func waitBar(w wire.WaitBand, tallest int) g.Node {
	const fullHeight = 88 // percent; the rest is room for the count
	end := h.Span(g.Text("+"))
	if w.To != nil {
		end = h.Span(h.Class("shift-until"), g.Text(fmt.Sprintf("–%d", *w.To)))
	}
	height := fullHeight * float64(w.Tickets) / float64(tallest)
	return h.Li(h.Data("tickets", strconv.Itoa(w.Tickets)),
		h.SVG(h.Aria("hidden", "true"), g.If(w.Tickets > 0, g.Group{
			g.El("rect", percent("width", 100), percent("y", 100-height), percent("height", height+5), g.Attr("rx", "4")),
			g.El("text", percent("x", 50), percent("y", 97-height), widget.Number(w.Tickets)),
		})),
		h.Span(h.Class("shift-span"), widget.Number(w.From), end), widget.Unseen(" min: "+widget.TicketCount(w.Tickets)))
}
