package tools

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/surface/boardapp"
	"github.com/tizon-mcp/tizon/internal/prose"
	"github.com/tizon-mcp/tizon/internal/wire"
)

func pedidosActivos() Tool {
	return Tool{
		name:  "pedidos_activos",
		title: "Ver las comandas abiertas",
		description: "Lista las comandas abiertas, la más urgente primero: folio, mesa, espera, alergias, líneas numeradas y el estado de cada estación. Suma lo que falta preparar. " +
			"Úsala cuando pregunten qué falta, qué va tarde o cómo va una mesa, y para obtener el folio, las líneas y el estado que pide avanzar_pedido.",
		app:       boardapp.URI,
		behaviour: reads,
		parameters: []parameter{
			{name: "estacion", kind: textKind, description: "Solo lo que prepara esta estación, por ejemplo parrilla.", names: namesAStation},
			{name: "mesa", kind: textKind, description: "Solo esta mesa, con su última comanda cerrada del turno.", names: namesATable},
			{name: "solo_retrasadas", kind: booleanKind, description: "true para ver solo las que ya pasaron su tiempo de preparación.", example: "true"},
			{name: "folio", kind: integerKind, description: "Solo esta comanda, abierta o cerrada.", validValues: openFolios},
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
	list := ticketList{answer: newAnswerFrom(v), now: v.Now, station: station}
	if args.has("folio") {
		return answerOneTicket(list, v, args)
	}
	tickets, label, ending := v.Open, "", newAnswer()
	if table := args.text("mesa"); table != "" {
		var closed []*kitchen.Ticket
		tickets, closed = v.AtTable(table)
		label, ending = " de la mesa "+prose.Echo(table), tableEnding(v, len(tickets) > 0, closed)
		list.kept = ending.size() + len("\n")
	}
	if station != "" {
		here := atStation(tickets, station)
		if len(here) == 0 && len(tickets) > 0 {
			ending.line("En otras estaciones hay ", strconv.Itoa(len(tickets)), ": ", foliosOf(tickets), ".")
		}
		tickets, label = here, label+" en "+station
	}
	writeOpen(list, v, tickets, label, args.boolean("solo_retrasadas"))
	if ending.size() > 0 {
		list.line(ending.String())
	}
	return list.answer, nil
}

func namesATable(v *kitchen.View, word string) bool {
	open, closed := v.AtTable(word)
	return len(open)+len(closed) > 0
}

// answerOneTicket also gives what a list leaves out: when it closed, and what was voided.
func answerOneTicket(list ticketList, v *kitchen.View, args arguments) (*answer, error) {
	t, err := v.Ticket(args.integer("folio"))
	if err != nil {
		return nil, err
	}
	if table := args.text("mesa"); table != "" && wire.TableKey(table) != wire.TableKey(t.Table) {
		return nil, invalid("La comanda %s es de la mesa %s, no de la %s. Envía solo folio, o solo mesa.", folioOf(t.Folio), prose.Quote(t.Table), prose.Echo(table))
	}
	list.writeTicket(t, maxBody-3000)
	if len(t.Voided) > 0 {
		list.line("  anulado: ", within(1000, len(t.Voided), func(i int) string {
			void := t.Voided[i]
			return strconv.Itoa(void.Line.Quantity) + " × " + prose.Echo(void.Line.Name) + " por " + prose.Echo(void.Reason)
		}))
	}
	if !t.State.IsOpen() {
		closed := t.Closed.In(v.Shift.Start.Location())
		list.line("Se cerró el ", dateOf(closed.Weekday(), closed.Format(time.DateOnly)), " a las ", closed.Format("15:04"), ".")
	}
	if args.boolean("solo_retrasadas") && !t.IsLate(v.Now) {
		list.line("Con folio no apliqué solo_retrasadas.")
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
	if len(partlyLate) > 0 {
		list.add(" Además, ", count(len(partlyLate), "va", "van"), " a tiempo pero con alguna parte retrasada")
		if onlyLate { // the list will not show them
			list.add(": ", lateParts(partlyLate, v.Now))
		}
		list.add(".")
	}
	if ahead := slices.DeleteFunc(slices.Clone(tickets), func(t *kitchen.Ticket) bool { return !t.IsAhead(v.Now) }); len(ahead) > 0 {
		list.add(" Tienen mal la hora, y podrían ir tarde: ", foliosOf(ahead), ".")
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
// there is. Without a station it also returns the others that have a late part.
func lateOnes(tickets []*kitchen.Ticket, station string, now time.Time) (late, partlyLate []*kitchen.Ticket) {
	for _, t := range tickets {
		hasLatePart := slices.ContainsFunc(t.Parts(), func(p kitchen.Part) bool { return (station == "" || p.Station == station) && p.IsLate(now) })
		switch {
		case station == "" && t.IsLate(now), station != "" && hasLatePart:
			late = append(late, t)
		case hasLatePart:
			partlyLate = append(partlyLate, t)
		}
	}
	return late, partlyLate
}

// lateParts names some tickets, each with its stations that are late.
func lateParts(tickets []*kitchen.Ticket, now time.Time) string {
	return within(500, len(tickets), func(i int) string {
		t := tickets[i]
		late := slices.DeleteFunc(t.Parts(), func(p kitchen.Part) bool { return !p.IsLate(now) })
		return folioOf(t.Folio) + " mesa " + prose.Quote(t.Table) + " (" + within(100, len(late), func(i int) string { return late[i].Station }) + ")"
	})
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
