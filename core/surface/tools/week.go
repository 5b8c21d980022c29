package tools

import (
	"maps"
	"slices"
	"strings"

	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/internal/lang"
	"github.com/tizon-mcp/tizon/internal/prose"
)

// writeWeek is resumen_del_turno for this shift and the six before it: a row each, and their total.
func writeWeek(a *answer, v *kitchen.View, reports []kitchen.Report) {
	l := a.Language
	a.line(l.F("Los últimos 7 turnos (%s). El valor es lo entregado, a precios de carta.",
		"The last 7 shifts (%s). Amounts are what was delivered, at menu prices.", v.Settings.Zone))
	total := weekRow{values: map[string]int64{}}
	for _, r := range reports {
		a.line(dateOf(l, r.Shift.Weekday(), r.Shift.Date))
		if r.Current {
			a.add(l.T(" (en curso)", " (current)"))
		}
		if r.NoData && !r.Current {
			a.add(l.T(": sin datos, la cocina aún no registraba comandas", ": no data, the kitchen was not recording tickets yet"))
			continue
		}
		row := weekRow{values: map[string]int64{}}
		row.add(r)
		total.add(r)
		a.add(": ", row.in(l))
		if r.Summary.Delivered > r.Summary.Forgotten {
			a.add(l.F(", espera promedio %.1f min", ", average wait %.1f min", r.Summary.AverageMinutes()))
		}
	}
	a.line("Total: ", total.in(l))
	a.line(l.T("Para los platillos, las estaciones y los motivos de un turno, pide su fecha.", "For a shift's dishes, stations and reasons, send its date in fecha."))
}

// A weekRow adds up shifts.
type weekRow struct {
	delivered, late, cancelled, open, unpriced int
	values                                     map[string]int64 // in cents, by currency
}

func (row *weekRow) add(r kitchen.Report) {
	row.delivered += r.Summary.Delivered
	row.late += r.Summary.DeliveredLate
	row.cancelled += r.Summary.Cancelled
	row.open += r.Open
	row.unpriced += r.Summary.Unpriced
	row.values[r.Currency] += r.Summary.ValueCents
}

func (row *weekRow) in(l lang.Language) string {
	text := l.F("%s (%d tarde), %s", "%s (%d late), %s",
		count(row.delivered, l.T("entregada", "delivered"), l.T("entregadas", "delivered")), row.late,
		count(row.cancelled, l.T("cancelada", "cancelled"), l.T("canceladas", "cancelled")))
	if row.open > 0 {
		text += ", " + countOpen(l, row.open)
	}
	var values []string
	for _, currency := range slices.Sorted(maps.Keys(row.values)) {
		values = append(values, prose.FormatPrice(row.values[currency])+" "+currency)
	}
	text += ", " + strings.Join(values, " + ")
	if row.unpriced > 0 {
		text += l.F(" sin contar %s sin precio fijo", " not counting %s with no fixed price", countPortions(l, row.unpriced))
	}
	return text
}
