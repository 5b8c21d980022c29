package tools

import (
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/internal/prose"
)

var weekdays = [...]string{"domingo", "lunes", "martes", "miércoles", "jueves", "viernes", "sábado"}

// dateOf puts the weekday beside a date, so that a model asked about last Friday has one to count from.
func dateOf(day time.Weekday, date string) string { return weekdays[day] + " " + date }

// answerWeek is resumen_del_turno for this shift and the six before it: a row each, and their total.
func answerWeek(ctx context.Context, k *kitchen.Kitchen, v *kitchen.View) (*answer, error) {
	reports, err := k.Reports(ctx, v.Shift.DateBefore(6), v.Shift.Date)
	if err != nil {
		return nil, err
	}
	a := newAnswerFrom(v).line("Los últimos 7 turnos (", v.Settings.Zone, "). El valor es lo entregado, a precios de carta.")
	total := weekRow{values: map[string]int64{}}
	for _, r := range reports {
		a.line(dateOf(r.Shift.Weekday(), r.Shift.Date))
		if r.Current {
			a.add(" (en curso)")
		}
		if r.NoData && !r.Current {
			a.add(": sin datos, la cocina aún no registraba comandas")
			continue
		}
		row := weekRow{values: map[string]int64{}}
		row.add(r)
		total.add(r)
		a.add(": ", row.String())
		if r.Summary.Delivered > r.Summary.Forgotten {
			a.add(", espera promedio ", strconv.FormatFloat(r.Summary.AverageMinutes(), 'f', 1, 64), " min")
		}
	}
	return a.line("Total: ", total.String()).line("Para los platillos, las estaciones y los motivos de un turno, pide su fecha."), nil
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

func (row *weekRow) String() string {
	text := count(row.delivered, "entregada", "entregadas") + " (" + strconv.Itoa(row.late) + " tarde), " + count(row.cancelled, "cancelada", "canceladas")
	if row.open > 0 {
		text += ", " + count(row.open, "abierta", "abiertas")
	}
	var values []string
	for _, currency := range slices.Sorted(maps.Keys(row.values)) {
		values = append(values, prose.FormatPrice(row.values[currency])+" "+currency)
	}
	text += ", " + strings.Join(values, " + ")
	if row.unpriced > 0 {
		text += " sin contar " + count(row.unpriced, "porción", "porciones") + " sin precio fijo"
	}
	return text
}
