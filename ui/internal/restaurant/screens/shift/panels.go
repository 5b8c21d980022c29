package shift

import (
	"fmt"
	"slices"
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/screens/widget"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// dishesNamed is how many dishes a sentence lists.
const dishesNamed = 12

// figures are a shift's main numbers, each beside that of a week before.
func (s *screen) figures(r, weekBefore wire.ShiftReport) g.Node {
	figure := func(id, name, tone, value, before string) g.Node {
		compared := before != "" && weekBefore.Delivered > 0
		return h.Div(kit.Class("card", tone), h.Dt(g.Text(name)), h.Dd(h.Data("figure", id), g.Text(value)),
			g.If(compared, h.Dd(h.Class("shift-before"), g.Text(text.T("7 días antes: ", "7 days before: ")+before))))
	}
	n, b := strconv.Itoa, s.app.Live.Board
	lateNow := b.CountLate(s.app.Live.Now())
	return h.Dl(h.Class("shift-figures"),
		figure("value", text.T("Valor entregado", "Value delivered"), "", s.value(r), s.value(weekBefore)),
		figure("average", text.T("Espera promedio", "Average wait"), "", averageWait(r), averageWait(weekBefore)),
		figure("delivered", text.T("Entregadas", "Delivered"), "", n(r.Delivered), n(weekBefore.Delivered)),
		figure("delivered-late", text.T("Salieron tarde", "Went out late"), "", n(r.DeliveredLate), n(weekBefore.DeliveredLate)),
		figure("cancelled", text.T("Canceladas", "Cancelled"), "", n(r.Cancelled), n(weekBefore.Cancelled)),
		g.If(r.Current, g.Group{
			figure("open", text.T("Abiertas", "Open"), "", n(len(b.Open)), ""),
			figure("late", text.T("Retrasadas ahora", "Late now"), kit.When(lateNow > 0, "bad"), n(lateNow), ""),
		}))
}

func averageWait(r wire.ShiftReport) string {
	if r.Delivered == r.Forgotten {
		return "–"
	}
	return decimal(r.AverageWait) + " min"
}

func decimal(n float64) string { return strconv.FormatFloat(n, 'f', -1, 64) }

// leftOut says what the figures do not count.
func leftOut(r wire.ShiftReport) g.Node {
	note := func(n int, es, en string) g.Node {
		return g.If(n > 0, h.P(h.Class("callout"), g.Text(text.F(es, en, n))))
	}
	return g.Group{
		g.If(r.NoData, h.P(h.Class("callout"), kit.T("No hay datos: este turno es anterior a la primera comanda de la cocina.", "There is no data: this shift is from before the kitchen's first ticket."))),
		note(r.Forgotten, "Olvidadas, que se cerraron tras más de 4 horas y no cuentan en los tiempos: %d.", "Forgotten, closed after more than 4 hours and left out of the times: %d."),
		note(r.Unpriced, "Porciones sin precio fijo, que no cuentan en el valor: %d.", "Portions with no fixed price, left out of the value: %d."),
	}
}

func (s *screen) stationsPanel(r wire.ShiftReport) g.Node {
	rows := make([][]string, len(r.Stations))
	for i, t := range r.Stations {
		rows[i] = []string{s.app.Live.Board.StationName(t.Station), decimal(t.MedianMinutes), decimal(t.P90Minutes), fmt.Sprintf("%d/%d", t.Late, t.Timed)}
	}
	return widget.Panel("shift-stations", text.T("Minutos de cada estación", "Each station's minutes"),
		table(rows, text.T("Estación", "Station"), text.T("Mediana", "Median"), text.T("9 de 10", "9 in 10"), text.T("Tarde", "Late")))
}

func (s *screen) dishesPanel(r wire.ShiftReport) g.Node {
	const first = 8
	var rows [][]string
	for i, d := range r.Dishes {
		if i < first || s.allDishes {
			rows = append(rows, []string{d.Name, strconv.Itoa(d.Portions)})
		}
	}
	return widget.Panel("shift-sold", text.T("Lo más vendido", "Best sellers"), table(rows, text.T("Platillo", "Dish"), text.T("Porciones", "Portions")),
		g.If(len(rows) < len(r.Dishes), kit.Button("quiet small", func() { s.allDishes = true }, g.Text(text.F("Ver los %d", "Show all %d", len(r.Dishes))))),
		g.If(r.Remade > 0, h.P(h.Class("muted"), g.Text(text.T("Rehecho aparte: ", "Remade, apart: ")+portions(r.Remade)))))
}

func lossesPanel(r wire.ShiftReport) g.Node {
	reasons := func(heading string, counts []wire.ReasonCount) g.Node {
		rows := make([][]string, len(counts))
		for i, c := range counts {
			rows[i] = []string{widget.ReasonName(c.Reason), strconv.Itoa(c.Portions)}
		}
		return g.If(len(rows) > 0, table(rows, heading, text.T("Porciones", "Portions")))
	}
	return widget.Panel("shift-voids", text.T("Anulado y cancelado", "Voided and cancelled"),
		g.If(len(r.Voids)+len(r.Cancellations) == 0, h.P(h.Class("muted"), kit.T("Nada se anuló ni se canceló.", "Nothing was voided or cancelled."))),
		reasons(text.T("Anulado por", "Voided because"), r.Voids), reasons(text.T("Cancelado por", "Cancelled because"), r.Cancellations),
		mostCancelled(r.MostCancelled))
}

// byKeyPanel has a table for each key that voided or cancelled anything.
func byKeyPanel(voids []wire.KeyVoid) g.Node {
	if len(voids) == 0 {
		return nil
	}
	var keys []string
	rows := map[string][][]string{}
	for _, v := range voids {
		if rows[v.Key] == nil {
			keys = append(keys, v.Key)
		}
		what := v.Dish + " · " + widget.ReasonName(v.Reason)
		if v.Dish == "" {
			what = text.T("Lo demás", "The rest")
		}
		what += kit.When(v.Cancelled, text.T(" (comanda cancelada)", " (ticket cancelled)"))
		rows[v.Key] = append(rows[v.Key], []string{what, strconv.Itoa(v.Portions)})
	}
	return widget.Panel("shift-by-key", text.T("Quién anuló qué", "Who voided what"),
		h.Div(h.Class("shift-panels"), g.Map(keys, func(key string) g.Node {
			return h.Div(kit.Verbatim(), table(rows[key], key, text.T("Porciones", "Portions")))
		})),
		h.P(h.Class("muted"), kit.T("Lo que se hizo con el token, sin llave, no sale aquí.", "What was done with the token, and no key, is not listed.")))
}

func mostCancelled(dishes []wire.DishPortions) g.Node {
	if len(dishes) == 0 {
		return nil
	}
	return h.Div(h.Class("shift-cancelled"), h.H4(kit.T("Lo más cancelado", "Most cancelled")),
		h.P(kit.Verbatim(), g.Text(widget.FirstOf(dishes, dishesNamed, func(d wire.DishPortions) string { return d.Name }))),
		h.P(h.Class("muted"), g.Text(portions(dishes[0].Portions)+kit.When(len(dishes) > 1, text.T(" de cada uno", " of each")))))
}

func portions(n int) string {
	return text.Count(n, text.T("porción", "portion"), text.T("porciones", "portions"))
}

// table has a name that someone typed in its first column, and numbers in the others.
func table(rows [][]string, columns ...string) g.Node {
	if len(rows) == 0 {
		return h.P(h.Class("muted"), kit.T("No se entregó nada.", "Nothing was delivered."))
	}
	return h.Table(h.Class("shift-table"),
		h.THead(h.Tr(g.Map(columns, func(name string) g.Node { return h.Th(h.Scope("col"), g.Text(name)) }))),
		h.TBody(kit.Verbatim(), g.Map(rows, func(row []string) g.Node {
			return h.Tr(g.Map(row, func(cell string) g.Node { return h.Td(g.Text(cell)) }))
		})))
}

func (s *screen) soldOutPanel(names []string) g.Node {
	name := text.T("Agotados", "Sold out")
	if len(names) == 0 {
		return widget.Panel("shift-sold-out", name, h.P(h.Class("muted"), kit.T("Hay de todo.", "Everything is available.")))
	}
	return widget.Panel("shift-sold-out", name,
		h.P(kit.Verbatim(), g.Text(widget.FirstOf(names, dishesNamed, func(name string) string { return name }))),
		g.If(!s.app.ReadOnly(), h.P(h.A(h.Href("#carta"), kit.T("Reponer en la carta", "Restock in the menu")))))
}

func (s *screen) closedList() g.Node {
	b := s.app.Live.Board
	closed := slices.DeleteFunc(slices.Clone(b.Recent), func(t wire.Ticket) bool { return t.Closed.Before(b.Shift.Start) })
	if len(closed) == 0 {
		return h.P(h.Class("empty"), kit.T("Aún no se cierra ninguna comanda.", "No ticket has closed yet."))
	}
	return h.Ul(h.Class("closed-list"), g.Map(closed, func(t wire.Ticket) g.Node {
		return widget.ClosedRow(s.app, t, t.State, t.Closed, h.Span(h.Class("closed-wait"), widget.Number(t.WaitedAt(t.Closed)), g.Text(" min"),
			g.If(t.Shift != b.Shift.Date, h.Small(h.Class("shift-elsewhere muted"), g.Text(text.F("Cuenta en el %s", "Counts in %s", t.Shift))))))
	}))
}
