package tools

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tizon-mcp/tizon/core/internal/boardapp"
	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/internal/prose"
)

func pedidosActivos() Tool {
	return Tool{
		name:  "pedidos_activos",
		title: "Ver las comandas abiertas",
		description: "Lista las comandas abiertas, la más urgente primero: folio, mesa, espera, alergias, platillos y, por estación, su parte con estado y retraso. Suma lo que falta preparar. " +
			"Úsala cuando pregunten qué falta, qué va tarde o cómo va una mesa, y para obtener el folio, la estación y el estado que pide avanzar_pedido.",
		app:       boardapp.URI,
		behaviour: reads,
		parameters: []parameter{
			{name: "estacion", kind: textKind, description: "Solo lo que prepara esta estación, por ejemplo parrilla."},
			{name: "mesa", kind: textKind, description: "Solo esta mesa, con su última comanda cerrada del turno."},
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
	list := ticketList{answer: newLongAnswer(), now: v.Now, station: station}
	tickets, label, ending := v.Open, "", newAnswer()
	if table := args.text("mesa"); table != "" {
		var closed []*kitchen.Ticket
		tickets, closed = v.AtTable(table)
		label, ending = " de la mesa "+prose.Echo(table), tableEnding(v, len(tickets) > 0, closed)
		list.kept = ending.size() + len("\n")
	}
	if station != "" {
		tickets, label = atStation(tickets, station), label+" en "+station
	}
	writeOpen(list, v, tickets, label, args.boolean("solo_retrasadas"))
	if ending.size() > 0 {
		list.line(ending.String())
	}
	return list.answer, nil
}

func writeOpen(list ticketList, v *kitchen.View, tickets []*kitchen.Ticket, label string, onlyLate bool) {
	if len(tickets) == 0 {
		list.line("No hay comandas abiertas", label, ".")
		return
	}
	late, partlyLate := lateOnes(tickets, list.station, v.Now)
	list.line(count(len(tickets), "comanda abierta", "comandas abiertas"), label, ", ", count(len(late), "retrasada", "retrasadas"), ".")
	if partlyLate > 0 {
		list.add(" Además, ", count(partlyLate, "va", "van"), " a tiempo pero con alguna parte retrasada.")
	}
	if onlyLate {
		tickets = late
		if len(late) == 0 {
			return
		}
		list.add(" Solo las retrasadas.")
	}
	list.add(" La más urgente va primero.")
	list.writeToCook(tickets)
	if list.writeWhole(tickets) {
		return
	}
	list.writeShortened(tickets)

	// Only the filters that would give a shorter answer are offered.
	var filters []string
	if list.station == "" && len(v.Stations()) > 1 {
		filters = append(filters, "estacion ("+stationChoices(v)+")")
	}
	if slices.ContainsFunc(tickets, func(t *kitchen.Ticket) bool { return t.Table != tickets[0].Table }) {
		filters = append(filters, "mesa")
	}
	if 0 < len(late) && len(late) < len(tickets) {
		filters = append(filters, "solo_retrasadas")
	}
	if len(filters) == 0 {
		list.add(" Ningún filtro la acota más: el resto está en la pantalla de la cocina.")
	} else {
		list.add(" Acota con ", strings.Join(filters, " o "), ".")
	}
}

// atStation returns the tickets of which a station has yet to deliver its part.
func atStation(tickets []*kitchen.Ticket, station string) []*kitchen.Ticket {
	return slices.DeleteFunc(slices.Clone(tickets), func(t *kitchen.Ticket) bool {
		part, ok := t.Part(station)
		return !ok || part.State == kitchen.Delivered
	})
}

// lateOnes returns the tickets that are late, or for a station, those whose part
// there is. Without a station it also counts the others that have a late part.
func lateOnes(tickets []*kitchen.Ticket, station string, now time.Time) (late []*kitchen.Ticket, partlyLate int) {
	for _, t := range tickets {
		hasLatePart := slices.ContainsFunc(t.Parts(), func(p kitchen.Part) bool { return (station == "" || p.Station == station) && p.IsLate(now) })
		switch {
		case station == "" && t.IsLate(now), station != "" && hasLatePart:
			late = append(late, t)
		case hasLatePart:
			partlyLate++
		}
	}
	return late, partlyLate
}

// tableEnding gives a table's last closed ticket. For a table with no ticket at
// all, which may be misspelt, it names the tables that have one.
func tableEnding(v *kitchen.View, hasOpen bool, closed []*kitchen.Ticket) *answer {
	a := newAnswer()
	switch {
	case len(closed) > 0:
		a.line("Su última cerrada, a las ", closed[0].Closed.In(v.Shift.Start.Location()).Format("15:04"), ":")
		ticketList{answer: a, now: v.Now}.writeTicket(closed[0], 600)
	case !hasOpen && len(v.Open) > 0:
		var tables []string
		for _, t := range v.Open {
			tables = append(tables, t.Table)
		}
		slices.Sort(tables)
		tables = slices.Compact(tables)
		if inShift, whole := v.ClosedInShift(); whole {
			a.line("Tampoco ha cerrado ninguna en este turno.")
		} else {
			a.line("Tampoco hay ninguna entre las últimas ", strconv.Itoa(len(inShift)), " cerradas.")
		}
		a.add(" Mesas con comandas abiertas: ", within(1000, len(tables), func(i int) string { return prose.Quote(tables[i]) }), ".")
	}
	return a
}
