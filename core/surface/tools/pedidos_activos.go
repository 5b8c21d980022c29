package tools

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/mcp/tool"
	"github.com/tizon-mcp/tizon/core/surface/boardapp"
	"github.com/tizon-mcp/tizon/core/teach"
	"github.com/tizon-mcp/tizon/internal/lang"
	"github.com/tizon-mcp/tizon/internal/prose"
	"github.com/tizon-mcp/tizon/internal/wire"
)

func (s Set) pedidosActivos() tool.Tool {
	l := s.Language
	t := tool.Tool{
		Name:  "pedidos_activos",
		Title: l.T("Ver las comandas abiertas", "See the open tickets"),
		Description: l.T(
			"Lista las comandas abiertas, la más urgente primero: folio, mesa, espera, alergias, líneas numeradas y el estado de cada estación. Suma lo que falta preparar. "+
				"Úsala cuando pregunten qué falta, qué va tarde o cómo va una mesa, y para obtener el folio, las líneas y el estado que pide avanzar_pedido.",
			"Lists the open tickets, most urgent first: folio (number), table, wait, allergies, numbered lines and each station's state. It adds up what is left to cook. "+
				"Call it when someone asks what is pending, what is late or how a table is doing, and to get the folio, lines and state for avanzar_pedido."),
		Effect: tool.Reads,
		Params: []tool.Param{
			{
				Name: "estacion", Exists: s.exists(namesAStation),
				Description: l.T("Solo lo que prepara esta estación, por ejemplo parrilla.", "Only what this station makes, such as parrilla (the grill)."),
			},
			{
				Name: "mesa", Exists: s.exists(namesATable),
				Description: l.T("Solo esta mesa, con su última comanda cerrada del turno.", "Only this table, with its last closed ticket of the shift."),
			},
			{
				Name: "solo_retrasadas", Type: tool.Bool, Example: true,
				Description: l.T("true para ver solo las que ya pasaron su tiempo de preparación.", "true for only the tickets that are late."),
			},
			{
				Name: "folio", Type: tool.Int, Advice: s.openFolios,
				Description: l.T("Solo esta comanda, abierta o cerrada.", "Only this ticket, open or closed."),
			},
		},
		Run: s.listTickets,
	}
	if !s.NoApp {
		t.Meta = map[string]any{"ui": map[string]any{"resourceUri": boardapp.URI}}
	}
	return t
}

func (s Set) listTickets(ctx context.Context, call *tool.Call) (string, error) {
	v, err := s.Kitchen(ctx).View(ctx)
	if err != nil {
		return "", err
	}
	station, err := optionalStation(v, call.Text("estacion"))
	if err != nil {
		return "", err
	}
	list := newTicketList(s.Language, v, station)
	if call.Has("folio") {
		err = writeOneTicket(list, v, call)
	} else {
		writeTickets(list, v, call.Text("mesa"), call.Bool("solo_retrasadas"))
	}
	return list.String(), err
}

func writeTickets(list ticketList, v *kitchen.View, table string, onlyLate bool) {
	l := list.Language
	tickets, label, ending := v.Open, "", newAnswer(l)
	if table != "" {
		var closed []*kitchen.Ticket
		tickets, closed = v.AtTable(table)
		label, ending = l.F(" de la mesa %s", " for table %s", prose.Echo(table)), tableEnding(l, v, len(tickets) > 0, closed)
		list.kept = ending.size() + len("\n")
	}
	if list.station != "" {
		here := atStation(tickets, list.station)
		if len(here) == 0 && len(tickets) > 0 {
			ending.line(l.F("En otras estaciones hay %d: %s.", "Other stations have %d: %s.", len(tickets), foliosOf(l, tickets)))
		}
		tickets, label = here, label+l.F(" en %s", " at %s", list.station)
	}
	writeOpen(list, v, tickets, label, onlyLate)
	if ending.size() > 0 {
		list.line(ending.String())
	}
}

func namesATable(v *kitchen.View, name string) bool {
	open, closed := v.AtTable(name)
	return len(open)+len(closed) > 0
}

// writeOneTicket also gives what a list leaves out: when it closed, and what was voided.
func writeOneTicket(list ticketList, v *kitchen.View, call *tool.Call) error {
	t, err := v.Ticket(call.Int("folio"))
	if err != nil {
		return err
	}
	if table := call.Text("mesa"); table != "" && wire.TableKey(table) != wire.TableKey(t.Table) {
		return teach.Refuse(teach.CodeInvalid, "La comanda #%d es de la mesa %s, no de la %s. Envía solo folio, o solo mesa.",
			"Ticket #%d is for table %s, not %s. Send only folio, or only mesa.", t.Folio, prose.Quote(t.Table), prose.Echo(table))
	}
	l := list.Language
	list.writeTicket(t, maxBody-3000)
	if len(t.Voided) > 0 {
		list.line(l.T("  anulado: ", "  voided: "), within(l, 1000, len(t.Voided), func(i int) string {
			void := t.Voided[i]
			return l.F("%s por %s", "%s because of %s", portionsOf(void.Line.Quantity, void.Line.Name), prose.Echo(void.Reason))
		}))
	}
	if !t.State.IsOpen() {
		closed := t.Closed.In(v.Shift.Start.Location())
		list.line(l.F("Se cerró el %s a las %s.", "It closed on %s at %s.", dateOf(l, closed.Weekday(), closed.Format(time.DateOnly)), closed.Format("15:04")))
	}
	if call.Bool("solo_retrasadas") && !t.IsLate(v.Now) {
		list.line(l.T("Con folio no apliqué solo_retrasadas.", "You gave a folio, so I did not apply solo_retrasadas."))
	}
	return nil
}

func writeOpen(list ticketList, v *kitchen.View, tickets []*kitchen.Ticket, label string, onlyLate bool) {
	l := list.Language
	if len(tickets) == 0 {
		list.line(l.T("No hay comandas abiertas", "There are no open tickets"), label, ".")
		return
	}
	late, partlyLate := lateOnes(tickets, list.station, v.Now)
	list.line(count(len(tickets), l.T("comanda abierta", "open ticket"), l.T("comandas abiertas", "open tickets")), label, ", ",
		count(len(late), l.T("retrasada", "late"), l.T("retrasadas", "late")), ".")
	if len(partlyLate) > 0 {
		list.add(l.F(" Además, %s a tiempo pero con alguna parte retrasada", " Also, %s on time overall but late at a station",
			count(len(partlyLate), l.T("va", "is"), l.T("van", "are"))))
		if onlyLate { // the list will not show them
			list.add(": ", lateParts(l, partlyLate, v.Now))
		}
		list.add(".")
	}
	if ahead := slices.DeleteFunc(slices.Clone(tickets), func(t *kitchen.Ticket) bool { return !t.IsAhead(v.Now) }); len(ahead) > 0 {
		list.add(l.F(" Tienen mal la hora, y podrían ir tarde: %s.", " These have the wrong time, and may be late: %s.", foliosOf(l, ahead)))
	}
	if onlyLate {
		tickets = late
		if len(late) == 0 {
			return
		}
		list.add(l.T(" Solo las retrasadas.", " Only the late ones follow."))
	}
	list.add(l.T(" La más urgente va primero.", " The most urgent comes first."))
	list.writeToCook(tickets)
	if !list.writeWhole(tickets) {
		list.writeShortened(tickets)
		list.add(howToNarrow(list, v, tickets, len(late)))
	}
}

// howToNarrow offers only the filters that would give a shorter answer.
func howToNarrow(list ticketList, v *kitchen.View, tickets []*kitchen.Ticket, late int) string {
	l := list.Language
	var filters []string
	if list.station == "" && len(v.Stations()) > 1 {
		filters = append(filters, "estacion ("+stationChoices(l, v)+")")
	}
	if slices.ContainsFunc(tickets, func(t *kitchen.Ticket) bool { return t.Table != tickets[0].Table }) {
		filters = append(filters, "mesa")
	}
	if 0 < late && late < len(tickets) {
		filters = append(filters, "solo_retrasadas")
	}
	if len(filters) == 0 {
		return l.T(" Ningún filtro la acota más: el resto está en la pantalla de la cocina.", " No filter narrows it further: the rest is on the kitchen's screen.")
	}
	return l.F(" Acota con %s.", " Narrow it with %s.", strings.Join(filters, l.T(" o ", " or ")))
}

// atStation returns the tickets of which a station has yet to deliver its part.
func atStation(tickets []*kitchen.Ticket, station string) []*kitchen.Ticket {
	return slices.DeleteFunc(slices.Clone(tickets), func(t *kitchen.Ticket) bool {
		part, ok := t.Part(station)
		return !ok || part.State == kitchen.Delivered
	})
}

// lateOnes returns the tickets that are late. With a station, those are the tickets whose part
// at that station is late. Without one, it also returns the on-time tickets that have a late part.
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
func lateParts(l lang.Language, tickets []*kitchen.Ticket, now time.Time) string {
	return within(l, 500, len(tickets), func(i int) string {
		t := tickets[i]
		late := slices.DeleteFunc(t.Parts(), func(p kitchen.Part) bool { return !p.IsLate(now) })
		return ticketName(l, t.Folio, t.Table) + " (" + within(l, 100, len(late), func(i int) string { return late[i].Station }) + ")"
	})
}

// tableEnding gives a table's last closed ticket. A table with no ticket at all may be
// misspelt, so for that it names the tables that have one.
func tableEnding(l lang.Language, v *kitchen.View, hasOpen bool, closed []*kitchen.Ticket) *answer {
	a := newAnswer(l)
	switch {
	case len(closed) > 0:
		a.line(l.F("Su última cerrada, a las %s:", "Its last closed ticket, at %s:", closed[0].Closed.In(v.Shift.Start.Location()).Format("15:04")))
		ticketList{answer: a, now: v.Now}.writeTicket(closed[0], 600)
	case !hasOpen && len(v.Open) > 0:
		var tables []string
		for _, t := range v.Open {
			tables = append(tables, t.Table)
		}
		slices.Sort(tables)
		tables = slices.Compact(tables)
		if inShift, whole := v.ClosedInShift(); whole {
			a.line(l.T("Tampoco ha cerrado ninguna en este turno.", "It has no closed ticket in this shift either."))
		} else {
			a.line(l.F("Tampoco hay ninguna entre las últimas %d cerradas.", "It has none among the last %d closed tickets either.", len(inShift)))
		}
		a.add(l.F(" Mesas con comandas abiertas: %s.", " Tables with open tickets: %s.", within(l, 1000, len(tables), func(i int) string { return prose.Quote(tables[i]) })))
	}
	return a
}
