package tools

import (
	"context"
	"slices"
	"strings"

	"github.com/tizon-mcp/tizon/core/kitchen"
)

func pedidosActivos() Tool {
	return Tool{
		name:  "pedidos_activos",
		title: "Ver las comandas abiertas",
		description: "Lista las comandas abiertas, la más urgente primero: folio, mesa, estado, minutos de espera, si va retrasada, platillos y notas. " +
			"Úsala cuando pregunten qué falta, qué va tarde o cómo va una mesa, y para obtener el folio y el estado que pide avanzar_pedido. " +
			"No incluye las entregadas ni las canceladas.",
		behaviour: reads,
		parameters: []parameter{
			{name: "estacion", kind: textKind, description: "Solo lo que prepara esta estación, por ejemplo parrilla."},
			{name: "solo_retrasadas", kind: booleanKind, description: "true para ver solo las que ya pasaron su tiempo de preparación.", example: "true"},
		},
		answer: answerOpenTickets,
	}
}

func answerOpenTickets(ctx context.Context, k *kitchen.Kitchen, args arguments) (*answer, error) {
	v, err := k.View(ctx)
	if err != nil {
		return nil, err
	}
	station, err := args.station(v)
	if err != nil {
		return nil, err
	}
	tickets, label := v.Open, ""
	if station != "" {
		label = " en " + station
		tickets = slices.DeleteFunc(slices.Clone(tickets), func(t *kitchen.Ticket) bool { return len(linesAt(t, station)) == 0 })
	}
	open, late := len(tickets), 0
	for late < open && tickets[late].IsLate(v.Now) {
		late++
	}

	a := newAnswer()
	if open == 0 {
		return a.line("No hay comandas abiertas", label, "."), nil
	}
	a.line(count(open, "comanda abierta", "comandas abiertas"), label, ", ", count(late, "retrasada", "retrasadas"), ".")
	if args.boolean("solo_retrasadas") {
		if tickets = tickets[:late]; late == 0 {
			return a, nil
		}
		a.add(" Solo las retrasadas.")
	}
	a.add(" La más urgente va primero.")
	list := ticketList{answer: a, now: v.Now, station: station}
	if !list.writeWhole(tickets) {
		list.writeShortened(tickets)
		a.add(narrowingAdvice(v, station == "", 0 < late && late < len(tickets)))
	}
	return a, nil
}

// narrowingAdvice offers only the filters that would give a shorter answer.
func narrowingAdvice(v *kitchen.View, byStation, byLateness bool) string {
	var filters []string
	if byStation && len(v.Stations()) > 1 {
		filters = append(filters, "estacion ("+stationChoices(v)+")")
	}
	if byLateness {
		filters = append(filters, "solo_retrasadas")
	}
	if len(filters) == 0 {
		return " Ni estacion ni solo_retrasadas la acotan más: el resto está en la pantalla de la cocina."
	}
	return " Acota con " + strings.Join(filters, " o ") + "."
}
