package tools

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/internal/prose"
)

// A ticketList writes tickets, as one station sees them or as all do. However
// short it must make a ticket, it gives its parts and its allergies.
type ticketList struct {
	*answer
	now     time.Time
	station string
	kept    int // bytes to leave for what follows the list
}

// writeWhole writes every ticket in full if that fits, and otherwise nothing.
func (l ticketList) writeWhole(tickets []*kitchen.Ticket) bool {
	return l.try(maxAnswer-l.kept, func() {
		for i := 0; i < len(tickets) && l.size() <= maxAnswer; i++ {
			// With this much room a ticket is cut only once it is too long to be kept.
			l.writeTicket(tickets[i], 2*maxAnswer)
		}
	})
}

// writeShortened gives the most urgent tickets in detail, but keeps most of the
// room for a line about each of the others: a ticket that a model cannot see is
// one that it cannot advance. No one ticket may crowd out the rest.
func (l ticketList) writeShortened(tickets []*kitchen.Ticket) {
	const leastShare, heading = 1000, "Las demás, sin sus platillos:"
	room := maxBody - l.kept
	share := max(leastShare, room/len(tickets)-1000)
	for len(tickets) > 0 {
		forOthers := l.briefSize(tickets[1:], room) + len(heading)
		if forOthers > room-l.size() { // some will be left out whatever we do
			forOthers = room * 2 / 3
		}
		if !l.try(room-forOthers, func() { l.writeTicket(tickets[0], share) }) {
			l.line(heading)
			break
		}
		tickets = tickets[1:]
	}
	for len(tickets) > 0 && l.try(room, func() { l.writeBrief(tickets[0]) }) {
		tickets = tickets[1:]
	}

	l.line("Respuesta recortada")
	if len(tickets) > 0 {
		l.add(": faltan ", count(len(tickets), "comanda menos urgente", "comandas menos urgentes"), " (", foliosOf(tickets), ")")
	}
	allergic := slices.DeleteFunc(slices.Clone(tickets), func(t *kitchen.Ticket) bool { return len(t.Allergies()) == 0 })
	if len(allergic) > 0 {
		l.add(". De ellas, llevan ALERGIA: ", foliosOf(allergic))
	}
	l.add(".")
}

func foliosOf(tickets []*kitchen.Ticket) string {
	return within(250, len(tickets), func(i int) string { return folioOf(tickets[i].Folio) })
}

// briefSize returns the bytes that writeBrief needs for the tickets. It stops
// counting past limit.
func (l ticketList) briefSize(tickets []*kitchen.Ticket, limit int) int {
	l.answer = newAnswer()
	for i := 0; i < len(tickets) && l.size() < limit; i++ {
		l.writeBrief(tickets[i])
	}
	return l.size() + len("\n\n")
}

// writeTicket spends up to size bytes on the ticket's lines.
func (l ticketList) writeTicket(t *kitchen.Ticket, size int) {
	l.writeStart(t, " min de espera")
	switch {
	case t.State == kitchen.Cancelled:
		l.add(", motivo: ", prose.Echo(t.Reason))
	case t.Due().IsZero(), t.IsAhead(l.now):
	case t.IsLate(l.now):
		l.add(", RETRASADA (límite ", strconv.Itoa(t.LimitMinutes()), " min)")
	default:
		l.add(", a tiempo (límite ", strconv.Itoa(t.LimitMinutes()), " min)")
	}
	if allergies := allergiesOf(t); allergies != "" {
		l.line("  ", allergies)
	}
	if t.State.IsOpen() {
		l.line("  partes: ", l.partsOf(t))
	}

	lines, limit := linesAt(t, l.station), l.size()+size
	elsewhere := len(t.Lines) - len(lines)
	for len(lines) > 0 && l.try(limit, func() { l.writeLine(t, lines[0]) }) {
		lines = lines[1:]
	}
	if len(lines) > 0 {
		l.line("  y ", count(len(lines), "línea más que no cabe", "líneas más que no caben"), notesIn(lines))
	}
	if elsewhere > 0 {
		l.line("  y ", count(elsewhere, "línea", "líneas"), " en otras estaciones")
	}
}

func (l ticketList) writeBrief(t *kitchen.Ticket) {
	l.writeStart(t, " min")
	if t.IsLate(l.now) {
		l.add(", RETRASADA")
	}
	l.add(notesIn(linesAt(t, l.station)), "; ", l.partsOf(t))
	if allergies := allergiesOf(t); allergies != "" {
		l.add("; ", allergies)
	}
}

// wrongTime stands in for the wait of a ticket that was ordered by a clock that is ahead.
const wrongTime = "HORA ESTÁ MAL: se capturó con un reloj adelantado, y no se sabe cuánto lleva ni si va tarde"

func (l ticketList) writeStart(t *kitchen.Ticket, unit string) {
	l.line(folioOf(t.Folio), " mesa ", prose.Quote(t.Table), ": ", t.State.Word())
	if t.OnHold() {
		l.add(", lo que falta está en_espera")
	}
	if t.IsAhead(l.now) {
		l.add(", su ", wrongTime)
	} else {
		l.add(", ", strconv.Itoa(t.MinutesWaited(l.now)), unit)
	}
}

// partsOf puts the list's own station first, so that it is never the one cut.
func (l ticketList) partsOf(t *kitchen.Ticket) string {
	parts := t.Parts()
	if at := slices.IndexFunc(parts, func(p kitchen.Part) bool { return p.Station == l.station }); at > 0 {
		parts[0], parts[at] = parts[at], parts[0]
	}
	return within(400, len(parts), func(i int) string {
		text := parts[i].Station + " " + parts[i].State.Word()
		if parts[i].IsLate(l.now) {
			text += " RETRASADA"
		}
		return text
	})
}

// writeLine gives a line's state only where its part's does not tell it. On a cancelled
// ticket, that is only for what had been delivered.
func (l ticketList) writeLine(t *kitchen.Ticket, line kitchen.Line) {
	l.line("  línea ", strconv.Itoa(line.Number), ": ", strconv.Itoa(line.Quantity), " × ", prose.Quote(line.Name), " (", line.Station, ")")
	switch part, _ := t.Part(line.Station); {
	case t.State == kitchen.Cancelled && line.State != kitchen.Delivered:
	case t.State == kitchen.Cancelled, part.State != line.State:
		l.add(", ", line.State.Word())
	}
	switch {
	case line.Remade == "":
	case line.State.Before(kitchen.Ready):
		l.add(", REHACER: ", prose.Quote(line.Remade))
	default:
		l.add(", ya rehecho: ", prose.Quote(line.Remade))
	}
	if line.Allergy != "" {
		l.add(", alergia: ", prose.Quote(line.Allergy))
	}
	if line.Allergens != "" && len(t.Allergies()) > 0 {
		l.add(", alérgenos del platillo: ", prose.Quote(line.Allergens))
	}
	if line.Note != "" {
		l.add(", nota: ", prose.Quote(line.Note))
	}
}

// allergiesOf returns "" for a ticket that has none.
func allergiesOf(t *kitchen.Ticket) string {
	const size = 1200 // holds the longest note in any Latin script
	allergies := t.Allergies()
	switch {
	case len(allergies) == 0:
		return ""
	case len(prose.Quote(allergies[0])) > size-len(", "):
		return "ALERGIA: " + prose.List([]string{prose.Echo(allergies[0])}, len(allergies))
	}
	return "ALERGIA: " + within(size, len(allergies), func(i int) string { return prose.Quote(allergies[i]) })
}

// notesIn warns of notes that an answer leaves out.
func notesIn(lines []kitchen.Line) string {
	notes := 0
	for _, line := range lines {
		if line.Note != "" {
			notes++
		}
	}
	if notes == 0 {
		return ""
	}
	return ", con " + count(notes, "nota", "notas")
}

// linesAt returns a ticket's lines for one station, or all of them for "".
func linesAt(t *kitchen.Ticket, station string) []kitchen.Line {
	if station == "" {
		return t.Lines
	}
	return slices.DeleteFunc(slices.Clone(t.Lines), func(line kitchen.Line) bool { return line.Station != station })
}

// writeToCook adds up the portions that are not yet ready, most first. Those
// on hold are counted apart, since nobody should start them.
func (l ticketList) writeToCook(tickets []*kitchen.Ticket) {
	var totals []kitchen.DishCount
	at, held := map[string]int{}, 0
	for _, t := range tickets {
		for _, line := range linesAt(t, l.station) {
			if line.State == kitchen.Held {
				held += line.Quantity
			}
			if !line.State.IsCooking() {
				continue
			}
			if _, seen := at[line.Dish]; !seen {
				at[line.Dish], totals = len(totals), append(totals, kitchen.DishCount{Dish: line.Dish, Name: line.Name})
			}
			totals[at[line.Dish]].Portions += line.Quantity
		}
	}
	slices.SortStableFunc(totals, func(a, b kitchen.DishCount) int { return cmp.Compare(b.Portions, a.Portions) })
	toCook := "nada"
	if len(totals) > 0 {
		toCook = within(700, len(totals), func(i int) string { return strconv.Itoa(totals[i].Portions) + " × " + prose.Echo(totals[i].Name) })
	}
	l.line("Por preparar: ", toCook, ".")
	if held > 0 {
		l.add(" Aparte, en_espera: ", count(held, "porción", "porciones"), ".")
	}
}
