package tools

import (
	"context"
	"errors"
	"slices"
	"strconv"

	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/mcp/tool"
	"github.com/tizon-mcp/tizon/core/present"
	"github.com/tizon-mcp/tizon/core/teach"
	"github.com/tizon-mcp/tizon/internal/lang"
	"github.com/tizon-mcp/tizon/internal/prose"
)

func (s Set) resumenDelTurno() tool.Tool {
	l := s.Language
	return tool.Tool{
		Name:  "resumen_del_turno",
		Title: l.T("Resumir un turno", "Sum up a shift"),
		Description: l.T(
			"Resume un turno: entregadas, canceladas, esperas, tiempos por estación, valor, lo más vendido, anulaciones y lo agotado. "+
				"Úsala cuando pregunten cómo va el turno, cómo fue otro o la semana, o para el cierre. "+
				"Da cifras, no comandas: para verlas usa pedidos_activos.",
			"Sums up a shift: tickets delivered and cancelled, waits, times by station, value, best sellers, voids and what sold out. "+
				"Call it when someone asks how the shift is going, how another shift or the week went, or at closing. "+
				"It gives figures, not tickets: for those, call pedidos_activos."),
		Effect: tool.Reads,
		Params: []tool.Param{{
			Name: "fecha", Example: "ayer",
			Description: l.T("Día en que empezó el turno: AAAA-MM-DD, ayer u hoy (el turno en curso). semana: los últimos siete.",
				"The day the shift began: YYYY-MM-DD, ayer (yesterday) or hoy (the current shift). semana gives the last seven."),
		}},
		Run: s.sumUp,
	}
}

// englishDates are what a model that reads English is likely to send for the three words of fecha.
var englishDates = map[string]string{"today": "hoy", "yesterday": "ayer", "week": "semana"}

func (s Set) sumUp(ctx context.Context, call *tool.Call) (string, error) {
	k, date := s.Kitchen(ctx), call.Text("fecha")
	if word, found := englishDates[prose.Fold(date)]; found {
		date = word
	}
	v, err := k.View(ctx)
	if err != nil {
		return "", err
	}
	a := newAnswerFrom(s.Language, v)
	if prose.Fold(date) == "semana" {
		reports, err := k.Reports(ctx, v.Shift.DateBefore(6), v.Shift.Date)
		if err != nil {
			return "", err
		}
		writeWeek(a, v, reports)
		return a.String(), nil
	}
	report, err := k.Report(ctx, date)
	if refusal, ok := errors.AsType[*teach.Refusal](err); ok {
		refusal.Detail = refusal.Detail.Then(lang.F(` El turno en curso es de %s, y "semana" da los últimos siete.`,
			` The current shift is a %s. For the last seven shifts, send "semana".`, weekdays[v.Shift.Weekday()]))
	}
	if err != nil {
		return "", err
	}
	writeShift(a, v, report)
	return a.String(), nil
}

func writeShift(a *answer, v *kitchen.View, report kitchen.Report) {
	l, shift, sum := a.Language, report.Shift, report.Summary
	a.line(l.F("Turno del %s, desde las %s", "Shift of %s, from %s", dateOf(l, shift.Weekday(), shift.Date), shift.Start.Format("15:04")))
	switch {
	case report.Current:
		a.add(l.F(". Hora actual: %s (%s).", ". Time now: %s (%s).", v.Now.In(shift.Start.Location()).Format("15:04"), v.Settings.Zone))
	case report.NoData:
		a.add(" (", v.Settings.Zone, ").").line(l.T("No hay datos: esta cocina aún no registraba comandas. No quiere decir que no hubo ventas.",
			"No data: this kitchen was not recording tickets yet. That does not mean that nothing was sold."))
		return
	default:
		a.add(l.F(" (%s). Ya terminó.", " (%s). It is over.", v.Settings.Zone))
	}
	a.line(l.T("Entregadas: ", "Delivered: "), strconv.Itoa(sum.Delivered))
	a.line(l.T("Canceladas: ", "Cancelled: "), strconv.Itoa(sum.Cancelled))
	if report.Current {
		a.line(l.F("Retrasadas ahora: %d de %s", "Late now: %d of %s", v.Late(), countOpen(l, len(v.Open))))
	} else if report.Open > 0 {
		a.line(l.F("Siguen abiertas: %d; lo que entreguen contará en este turno", "Still open: %d; what they deliver will count in this shift", report.Open))
	}
	writeTimes(a, sum)
	writeDishes(a, sum, report.Currency)
	if report.Current {
		writeSoldOut(a, v)
	}
}

func writeTimes(a *answer, sum kitchen.Summary) {
	l := a.Language
	if sum.Delivered > sum.Forgotten {
		a.line(l.T("Salieron tarde: ", "Delivered late: "), strconv.Itoa(sum.DeliveredLate))
		a.line(l.F("Espera promedio: %.1f min, desde que entra a cocina hasta la entrega", "Average wait: %.1f min, from reaching the kitchen to delivery", sum.AverageMinutes()))
	}
	if sum.Forgotten > 0 {
		a.line(l.F("Olvidadas: %d, cerradas tras más de 4 horas; no cuentan en los tiempos", "Forgotten: %d, closed after more than 4 hours and left out of the times", sum.Forgotten))
	}
	if len(sum.Stations) > 0 {
		minutes := func(n float64) string { return strconv.FormatFloat(n, 'f', -1, 64) }
		a.line(l.T("Minutos hasta quedar lista: ", "Minutes until ready: "), within(l, 1000, len(sum.Stations), func(i int) string {
			s := sum.Stations[i]
			return l.F("%s (mediana %s, p90 %s, %d de %d tarde)", "%s (median %s, p90 %s, %d of %d late)", s.Station, minutes(s.MedianMinutes), minutes(s.P90Minutes), s.Late, s.Timed)
		}))
	}
}

func writeDishes(a *answer, sum kitchen.Summary, currency string) {
	const bestSellers = 5
	l := a.Language
	if best := sum.Dishes[:min(len(sum.Dishes), bestSellers)]; len(best) > 0 {
		a.line(l.F("Valor entregado: %s %s, a precios de carta", "Value delivered: %s %s, at menu prices", prose.FormatPrice(sum.ValueCents), currency))
		if sum.Unpriced > 0 {
			a.add(l.F("; no incluye %s sin precio fijo", "; it leaves out %s with no fixed price", countPortions(l, sum.Unpriced)))
		}
		a.line(l.T("Más vendido: ", "Best sellers: "), within(l, 1000, len(best), func(i int) string { return portionsOf(best[i].Portions, best[i].Name) }))
	}
	if sum.Remade > 0 {
		a.line(l.T("Rehecho aparte: ", "Remade, counted apart: "), countPortions(l, sum.Remade))
	}
	writeReasons(a, l.T("Porciones anuladas: ", "Portions voided: "), sum.Voids)
	writeReasons(a, l.T("Porciones canceladas: ", "Portions cancelled: "), sum.Cancellations)
	if most := sum.MostCancelled; len(most) > 0 {
		portions := countPortions(l, most[0].Portions)
		if len(most) > 1 {
			portions += l.T(" de cada uno (empate)", " each (a tie)")
		}
		a.line(l.T("Más cancelado: ", "Most cancelled: "), within(l, 1000, len(most), func(i int) string { return named(most[i].Name, most[i].Dish) }), ", ", portions)
	}
}

func writeReasons(a *answer, label string, counts []kitchen.ReasonCount) {
	if len(counts) > 0 {
		a.line(label, within(a.Language, 600, len(counts), func(i int) string {
			return a.F("%d por %s", "%d because of %s", counts[i].Portions, prose.Echo(present.ReasonIn(a.Language, counts[i].Reason)))
		}))
	}
}

func writeSoldOut(a *answer, v *kitchen.View) {
	soldOut := slices.DeleteFunc(pointers(v.Dishes), func(d *kitchen.Dish) bool { return d.Available })
	if len(soldOut) == 0 {
		a.line(a.T("Agotado: nada", "Sold out: nothing"))
		return
	}
	shown := fitting(2500, len(soldOut), func(i int) string { return named(soldOut[i].Name, soldOut[i].ID) })
	a.line(a.F("Agotado: %s", "Sold out: %s", prose.Some(shown, len(soldOut))))
	if len(shown) < len(soldOut) {
		a.add(a.T(". Para verlos, llama a consultar_carta con solo_agotados.", ". To see them, call consultar_carta with solo_agotados."))
	}
}
