package tools

import (
	"context"
	"slices"
	"strconv"

	"github.com/tizon-mcp/tizon/core/kitchen"
)

func resumenDelTurno() Tool {
	return Tool{
		name:  "resumen_del_turno",
		title: "Resumir el turno",
		description: "Resume el turno en curso: comandas entregadas, canceladas y retrasadas, espera promedio, platillo más cancelado y lo agotado. " +
			"Úsala cuando pregunten cómo va el turno o para el cierre. " +
			"Da cifras, no comandas: para verlas usa pedidos_activos. No cubre turnos anteriores.",
		behaviour: reads,
		answer:    answerSummary,
	}
}

func answerSummary(ctx context.Context, k *kitchen.Kitchen, _ arguments) (*answer, error) {
	v, err := k.View(ctx)
	if err != nil {
		return nil, err
	}
	sum, start := v.Summary, v.Shift.Start
	a := newAnswer()
	a.line("Turno del ", start.Format("2006-01-02"), ", desde las ", start.Format("15:04"), ". Hora actual: ",
		v.Now.In(start.Location()).Format("15:04"), " (", v.Settings.Zone, ").")
	a.line("Entregadas: ", strconv.Itoa(sum.Delivered))
	a.line("Canceladas: ", strconv.Itoa(sum.Cancelled))
	a.line("Retrasadas ahora: ", strconv.Itoa(v.Late()), " de ", count(len(v.Open), "abierta", "abiertas"))
	if sum.Delivered > 0 {
		a.line("Espera promedio: ", strconv.FormatFloat(sum.AverageMinutes(), 'f', 1, 64), " min, de la orden a la entrega")
	}
	if most := sum.MostCancelled; len(most) > 0 {
		portions := count(most[0].Portions, "porción", "porciones")
		if len(most) > 1 {
			portions += " de cada uno (empate)"
		}
		a.line("Más cancelado: ", within(2500, len(most), func(i int) string { return named(most[i].Name, most[i].Dish) }), ", ", portions)
	}
	writeSoldOut(a, v)
	return a, nil
}

func writeSoldOut(a *answer, v *kitchen.View) {
	const size = 4000
	soldOut := slices.DeleteFunc(pointers(v.Dishes), func(d *kitchen.Dish) bool { return d.Available })
	if len(soldOut) == 0 {
		a.line("Agotado: nada")
		return
	}
	names := within(size, len(soldOut), func(i int) string { return named(soldOut[i].Name, soldOut[i].ID) })
	a.line("Agotado: ", names)
	if names[len(names)-1] != ')' {
		a.add(". Para verlos, llama a consultar_carta con solo_agotados.")
	}
}
