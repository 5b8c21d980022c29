package tools

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/teach"
	"github.com/tizon-mcp/tizon/internal/lang"
	"github.com/tizon-mcp/tizon/internal/prose"
)

func resumenDelTurno() Tool {
	return Tool{
		name:  "resumen_del_turno",
		title: "Resumir un turno",
		description: "Resume un turno: entregadas, canceladas, esperas, tiempos por estación, valor, lo más vendido, anulaciones y lo agotado. " +
			"Úsala cuando pregunten cómo va el turno, cómo fue otro o la semana, o para el cierre. " +
			"Da cifras, no comandas: para verlas usa pedidos_activos.",
		behaviour: reads,
		parameters: []parameter{
			{name: "fecha", kind: textKind, description: "Día en que empezó el turno: AAAA-MM-DD, ayer u hoy (el turno en curso). semana: los últimos siete.", example: `"ayer"`},
		},
		answer: answerSummary,
	}
}

func answerSummary(ctx context.Context, k *kitchen.Kitchen, args arguments) (*answer, error) {
	v, err := k.View(ctx)
	if err != nil {
		return nil, err
	}
	if prose.Fold(args.text("fecha")) == "semana" {
		return answerWeek(ctx, k, v)
	}
	report, err := k.Report(ctx, args.text("fecha"))
	if refusal, ok := errors.AsType[*teach.Refusal](err); ok {
		refusal.Detail = refusal.Detail.Then(lang.Same(" El turno en curso es de " + weekdays[v.Shift.Weekday()] + `, y "semana" da los últimos siete.`))
	}
	if err != nil {
		return nil, err
	}
	shift, sum := report.Shift, report.Summary
	a := newAnswerFrom(v).line("Turno del ", dateOf(shift.Weekday(), shift.Date), ", desde las ", shift.Start.Format("15:04"))
	switch {
	case report.Current:
		a.add(". Hora actual: ", v.Now.In(shift.Start.Location()).Format("15:04"), " (", v.Settings.Zone, ").")
	case report.NoData:
		return a.add(" (", v.Settings.Zone, ").").line("No hay datos: esta cocina aún no registraba comandas. No quiere decir que no hubo ventas."), nil
	default:
		a.add(" (", v.Settings.Zone, "). Ya terminó.")
	}
	a.line("Entregadas: ", strconv.Itoa(sum.Delivered))
	a.line("Canceladas: ", strconv.Itoa(sum.Cancelled))
	if report.Current {
		a.line("Retrasadas ahora: ", strconv.Itoa(v.Late()), " de ", count(len(v.Open), "abierta", "abiertas"))
	} else if report.Open > 0 {
		a.line("Siguen abiertas: ", strconv.Itoa(report.Open), "; lo que entreguen contará en este turno")
	}
	writeTimes(a, sum)
	writeDishes(a, sum, report.Currency)
	if report.Current {
		writeSoldOut(a, v)
	}
	return a, nil
}

func writeTimes(a *answer, sum kitchen.Summary) {
	if sum.Delivered > sum.Forgotten {
		a.line("Salieron tarde: ", strconv.Itoa(sum.DeliveredLate))
		a.line("Espera promedio: ", strconv.FormatFloat(sum.AverageMinutes(), 'f', 1, 64), " min, desde que entra a cocina hasta la entrega")
	}
	if sum.Forgotten > 0 {
		a.line("Olvidadas: ", strconv.Itoa(sum.Forgotten), ", cerradas tras más de 4 horas; no cuentan en los tiempos")
	}
	if len(sum.Stations) > 0 {
		minutes := func(n float64) string { return strconv.FormatFloat(n, 'f', -1, 64) }
		a.line("Minutos hasta quedar lista: ", within(1000, len(sum.Stations), func(i int) string {
			s := sum.Stations[i]
			return s.Station + " (mediana " + minutes(s.MedianMinutes) + ", p90 " + minutes(s.P90Minutes) + ", " + strconv.Itoa(s.Late) + " de " + strconv.Itoa(s.Timed) + " tarde)"
		}))
	}
}

func writeDishes(a *answer, sum kitchen.Summary, currency string) {
	const bestSellers = 5
	if best := sum.Dishes[:min(len(sum.Dishes), bestSellers)]; len(best) > 0 {
		a.line("Valor entregado: ", prose.FormatPrice(sum.ValueCents), " ", currency, ", a precios de carta")
		if sum.Unpriced > 0 {
			a.add("; no incluye ", count(sum.Unpriced, "porción", "porciones"), " sin precio fijo")
		}
		a.line("Más vendido: ", within(1000, len(best), func(i int) string { return strconv.Itoa(best[i].Portions) + " × " + prose.Echo(best[i].Name) }))
	}
	if sum.Remade > 0 {
		a.line("Rehecho aparte: ", count(sum.Remade, "porción", "porciones"))
	}
	writeReasons(a, "Porciones anuladas: ", sum.Voids)
	writeReasons(a, "Porciones canceladas: ", sum.Cancellations)
	if most := sum.MostCancelled; len(most) > 0 {
		portions := count(most[0].Portions, "porción", "porciones")
		if len(most) > 1 {
			portions += " de cada uno (empate)"
		}
		a.line("Más cancelado: ", within(1000, len(most), func(i int) string { return named(most[i].Name, most[i].Dish) }), ", ", portions)
	}
}

func writeReasons(a *answer, label string, counts []kitchen.ReasonCount) {
	if len(counts) > 0 {
		a.line(label, within(600, len(counts), func(i int) string { return strconv.Itoa(counts[i].Portions) + " por " + prose.Echo(counts[i].Reason) }))
	}
}

func writeSoldOut(a *answer, v *kitchen.View) {
	const size = 2500
	soldOut := slices.DeleteFunc(pointers(v.Dishes), func(d *kitchen.Dish) bool { return d.Available })
	if len(soldOut) == 0 {
		a.line("Agotado: nada")
		return
	}
	names := within(size, len(soldOut), func(i int) string { return named(soldOut[i].Name, soldOut[i].ID) })
	a.line("Agotado: ", names)
	if strings.HasSuffix(names, " más") { // some did not fit
		a.add(". Para verlos, llama a consultar_carta con solo_agotados.")
	}
}
