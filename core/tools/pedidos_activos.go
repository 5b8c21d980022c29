package tools

import (
	"context"
	"slices"
	"strconv"
	"time"

	"github.com/tizon-mcp/tizon/core/kitchen"
)

func pedidosActivos() Tool {
	return Tool{
		name:  "pedidos_activos",
		title: "Ver las comandas abiertas",
		description: "Lista las comandas abiertas, la más urgente primero: folio, mesa, estado, minutos de espera, si va retrasada, platillos y notas. " +
			"Úsala cuando pregunten qué falta, qué va tarde o cómo va una mesa, y para obtener el folio y el estado que pide avanzar_pedido. " +
			"No incluye las entregadas ni las canceladas.",
		effect: reads,
		parameters: []parameter{
			{name: "estacion", kind: textKind, description: "Solo lo que prepara esta estación, por ejemplo parrilla."},
			{name: "solo_retrasadas", kind: booleanKind, description: "true para ver solo las que ya pasaron su tiempo de preparación.", example: "true"},
		},
		answer: answerOpenTickets,
	}
}

func answerOpenTickets(ctx context.Context, k *kitchen.Kitchen, args arguments) (string, error) {
	v, err := k.View(ctx)
	if err != nil {
		return "", err
	}
	station, err := stationFilter(v, args)
	if err != nil {
		return "", err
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
		return a.line("No hay comandas abiertas", label, ".").String(), nil
	}
	a.line(count(open, "comanda abierta", "comandas abiertas"), label, ", ", count(late, "retrasada", "retrasadas"), ".")
	if args.boolean("solo_retrasadas") {
		if tickets = tickets[:late]; late == 0 {
			return a.String(), nil
		}
		a.add(" Solo las retrasadas.")
	}
	a.add(" La más urgente va primero.")
	writeTickets(a, v, tickets, station)
	return a.String(), nil
}

func writeTickets(a *answer, v *kitchen.View, tickets []*kitchen.Ticket, station string) {
	shown := a.list(len(tickets), func(i int) {
		t, lines := tickets[i], linesAt(tickets[i], station)
		writeHeading(a, t, v.Now)
		for _, l := range lines {
			writeLine(a, l)
		}
		if others := len(t.Lines) - len(lines); others > 0 {
			a.line("  y ", count(others, "línea", "líneas"), " en otras estaciones")
		}
	})
	if shown == len(tickets) {
		return
	}
	if shown == 0 {
		writeStartOf(a, tickets[0], v.Now, station)
		shown = 1
	}
	a.line("Respuesta recortada")
	if left := tickets[shown:]; len(left) > 0 {
		a.add(": faltan ", count(len(left), "comanda menos urgente", "comandas menos urgentes"), " (",
			within(400, len(left), func(i int) string { return folioOf(left[i].Folio) }), ")")
	}
	a.add(". Acota con estacion (", stationChoices(v), ") o solo_retrasadas; la pantalla de la cocina lo muestra todo.")
}

// writeStartOf writes what fits of a ticket that is too long for one answer.
func writeStartOf(a *answer, t *kitchen.Ticket, now time.Time, station string) {
	writeHeading(a, t, now)
	lines := linesAt(t, station)
	for len(lines) > 0 {
		before := len(*a)
		if writeLine(a, lines[0]); len(*a) > maxBody {
			*a = (*a)[:before]
			break
		}
		lines = lines[1:]
	}
	noted := slices.DeleteFunc(slices.Clone(lines), func(l kitchen.Line) bool { return l.Note == "" })
	a.line("  y ", count(len(lines), "línea más que no cabe", "líneas más que no caben"), ", ", strconv.Itoa(len(noted)), " con nota")
}

func writeHeading(a *answer, t *kitchen.Ticket, now time.Time) {
	pace := "a tiempo"
	if t.IsLate(now) {
		pace = "RETRASADA"
	}
	a.line(folioOf(t.Folio), " mesa ", kitchen.Quote(t.Table), ": ", t.State.Word(), ", ",
		strconv.Itoa(t.MinutesWaited(now)), " min de espera, ", pace, " (límite ", strconv.Itoa(t.LimitMinutes()), " min)")
}

func writeLine(a *answer, l kitchen.Line) {
	a.line("  ", strconv.Itoa(l.Quantity), " × ", kitchen.Quote(l.Name), " (", l.Station, ")")
	if l.Note != "" {
		a.add(", nota: ", kitchen.Quote(l.Note))
	}
}

// linesAt returns a ticket's lines for one station, or all of them for "".
func linesAt(t *kitchen.Ticket, station string) []kitchen.Line {
	if station == "" {
		return t.Lines
	}
	var lines []kitchen.Line
	for _, l := range t.Lines {
		if l.Station == station {
			lines = append(lines, l)
		}
	}
	return lines
}
