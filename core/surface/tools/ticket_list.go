package tools

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/internal/lang"
	"github.com/tizon-mcp/tizon/internal/prose"
)

// A ticketList writes tickets into an answer, with the lines of one station or of all.
// Even the shortest form of a ticket gives its parts and its allergies.
type ticketList struct {
	*answer
	now     time.Time
	station string
	kept    int // bytes to leave for what follows the list
}

func newTicketList(l lang.Language, v *kitchen.View, station string) ticketList {
	return ticketList{answer: newAnswerFrom(l, v), now: v.Now, station: station}
}

// writeWhole writes every ticket in full if that fits, and otherwise nothing.
func (l ticketList) writeWhole(tickets []*kitchen.Ticket) bool {
	return l.try(maxAnswer-l.kept, func() {
		for i := 0; i < len(tickets) && l.size() <= maxAnswer; i++ {
			// A ticket that needed more room than this would overflow the answer anyway.
			l.writeTicket(tickets[i], 2*maxAnswer)
		}
	})
}

// writeShortened gives the most urgent tickets in detail, but keeps most of the
// room for a line about each of the others: a ticket that a model cannot see is
// one that it cannot advance. No one ticket may crowd out the rest.
func (l ticketList) writeShortened(tickets []*kitchen.Ticket) {
	const leastShare = 1000
	heading := l.T("Las demás, sin sus platillos:", "The others, without their dishes:")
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

	l.line(l.T("Respuesta recortada", "Answer cut short"))
	if len(tickets) > 0 {
		left := count(len(tickets), l.T("comanda menos urgente", "less urgent ticket"), l.T("comandas menos urgentes", "less urgent tickets"))
		l.add(l.F(": faltan %s (%s)", ": it leaves out %s (%s)", left, foliosOf(l.Language, tickets)))
	}
	allergic := slices.DeleteFunc(slices.Clone(tickets), func(t *kitchen.Ticket) bool { return len(t.Allergies()) == 0 })
	if len(allergic) > 0 {
		l.add(l.T(". De ellas, llevan ALERGIA: ", ". Of those, these have an ALLERGY: "), foliosOf(l.Language, allergic))
	}
	l.add(".")
}

func foliosOf(l lang.Language, tickets []*kitchen.Ticket) string {
	return within(l, 250, len(tickets), func(i int) string { return folioOf(tickets[i].Folio) })
}

// briefSize returns the bytes that writeBrief needs for the tickets. It stops
// counting past limit.
func (l ticketList) briefSize(tickets []*kitchen.Ticket, limit int) int {
	l.answer = newAnswer(l.Language)
	for i := 0; i < len(tickets) && l.size() < limit; i++ {
		l.writeBrief(tickets[i])
	}
	return l.size() + len("\n\n")
}

// writeTicket spends up to size bytes on the ticket's lines.
func (l ticketList) writeTicket(t *kitchen.Ticket, size int) {
	l.writeStart(t, l.T(" min de espera", " min wait"))
	switch {
	case t.State == kitchen.Cancelled:
		l.add(l.T(", motivo: ", ", reason: "), prose.Echo(t.Reason))
	case t.Due().IsZero(), t.IsAhead(l.now):
	case t.IsLate(l.now):
		l.add(l.T(", RETRASADA (límite ", ", LATE (limit "), strconv.Itoa(t.LimitMinutes()), " min)")
	default:
		l.add(l.T(", a tiempo (límite ", ", on time (limit "), strconv.Itoa(t.LimitMinutes()), " min)")
	}
	if allergies := allergiesOf(l.Language, t); allergies != "" {
		l.line("  ", allergies)
	}
	if t.State.IsOpen() {
		l.line(l.T("  partes: ", "  parts: "), l.partsOf(t))
	}

	lines, limit := linesAt(t, l.station), l.size()+size
	elsewhere := len(t.Lines) - len(lines)
	for len(lines) > 0 && l.try(limit, func() { l.writeLine(t, lines[0]) }) {
		lines = lines[1:]
	}
	if len(lines) > 0 {
		more := count(len(lines), l.T("línea más que no cabe", "more line that does not fit"), l.T("líneas más que no caben", "more lines that do not fit"))
		l.line(l.T("  y ", "  and "), more, notesIn(l.Language, lines))
	}
	if elsewhere > 0 {
		l.line(l.F("  y %s en otras estaciones", "  and %s at other stations", countLines(l.Language, elsewhere)))
	}
}

func (l ticketList) writeBrief(t *kitchen.Ticket) {
	l.writeStart(t, " min")
	if t.IsLate(l.now) {
		l.add(l.T(", RETRASADA", ", LATE"))
	}
	l.add(notesIn(l.Language, linesAt(t, l.station)), "; ", l.partsOf(t))
	if allergies := allergiesOf(l.Language, t); allergies != "" {
		l.add("; ", allergies)
	}
}

// wrongTime stands in for the wait of a ticket that was ordered by a clock that is ahead.
var wrongTime = lang.T("HORA ESTÁ MAL: se capturó con un reloj adelantado, y no se sabe cuánto lleva ni si va tarde",
	"TIME IS WRONG: it was entered by a clock that is ahead, so nobody knows how long it has waited or whether it is late")

func (l ticketList) writeStart(t *kitchen.Ticket, unit string) {
	l.line(ticketName(l.Language, t.Folio, t.Table), ": ", t.State.Word())
	if t.OnHold() {
		l.add(l.T(", lo que falta está en_espera", ", what remains is en_espera (held)"))
	}
	if t.IsAhead(l.now) {
		l.add(l.F(", su %s", ", its %s", wrongTime))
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
	return within(l.Language, 400, len(parts), func(i int) string {
		text := parts[i].Station + " " + parts[i].State.Word()
		if parts[i].IsLate(l.now) {
			text += l.T(" RETRASADA", " LATE")
		}
		return text
	})
}

// writeLine gives a line's state only if it differs from its part's. On a cancelled
// ticket, it gives it only for a line that had been delivered.
func (l ticketList) writeLine(t *kitchen.Ticket, line kitchen.Line) {
	l.line(l.T("  línea ", "  line "), strconv.Itoa(line.Number), ": ", strconv.Itoa(line.Quantity), " × ", prose.Quote(line.Name), " (", line.Station, ")")
	switch part, _ := t.Part(line.Station); {
	case t.State == kitchen.Cancelled && line.State != kitchen.Delivered:
	case t.State == kitchen.Cancelled, part.State != line.State:
		l.add(", ", line.State.Word())
	}
	switch {
	case line.Remade == "":
	case line.State.Before(kitchen.Ready):
		l.add(l.T(", REHACER: ", ", REMAKE: "), prose.Quote(line.Remade))
	default:
		l.add(l.T(", ya rehecho: ", ", already remade: "), prose.Quote(line.Remade))
	}
	if line.Allergy != "" {
		l.add(l.T(", alergia: ", ", allergy: "), prose.Quote(line.Allergy))
	}
	if line.Allergens != "" && len(t.Allergies()) > 0 {
		l.add(l.T(", alérgenos del platillo: ", ", the dish's allergens: "), prose.Quote(line.Allergens))
	}
	if line.Note != "" {
		l.add(l.T(", nota: ", ", note: "), prose.Quote(line.Note))
	}
}

// allergiesOf returns "" for a ticket that has none.
func allergiesOf(l lang.Language, t *kitchen.Ticket) string {
	const size = 1200 // holds the longest note in any Latin script
	allergies, label := t.Allergies(), l.T("ALERGIA: ", "ALLERGY: ")
	switch {
	case len(allergies) == 0:
		return ""
	case len(prose.Quote(allergies[0])) > size-len(", "):
		return label + prose.Some([]string{prose.Echo(allergies[0])}, len(allergies)).In(l)
	}
	return label + within(l, size, len(allergies), func(i int) string { return prose.Quote(allergies[i]) })
}

// notesIn warns of notes that an answer leaves out.
func notesIn(l lang.Language, lines []kitchen.Line) string {
	notes := 0
	for _, line := range lines {
		if line.Note != "" {
			notes++
		}
	}
	if notes == 0 {
		return ""
	}
	return l.T(", con ", ", with ") + count(notes, l.T("nota", "note"), l.T("notas", "notes"))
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
	toCook := l.T("nada", "nothing")
	if len(totals) > 0 {
		toCook = within(l.Language, 700, len(totals), func(i int) string { return portionsOf(totals[i].Portions, totals[i].Name) })
	}
	l.line(l.T("Por preparar: ", "To cook: "), toCook, ".")
	if held > 0 {
		l.add(l.F(" Aparte, en_espera: %s.", " Not included, en_espera (held): %s.", countPortions(l.Language, held)))
	}
}
