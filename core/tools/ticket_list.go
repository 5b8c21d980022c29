package tools

import (
	"strconv"
	"time"

	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/internal/prose"
)

// A ticketList writes open tickets, as one station sees them or as all do.
type ticketList struct {
	*answer
	now     time.Time
	station string
}

// writeWhole writes every ticket in full if that fits, and otherwise nothing.
func (l ticketList) writeWhole(tickets []*kitchen.Ticket) bool {
	return l.try(maxAnswer, func() {
		for i := 0; i < len(tickets) && l.size() <= maxAnswer; i++ {
			l.writeTicket(tickets[i], 2*maxAnswer) // so that a ticket cut here cannot fit
		}
	})
}

// writeShortened gives the most urgent tickets in detail, but keeps up to half
// the room for a line about each of the others: a ticket that a model cannot
// see is one that it cannot advance. No one ticket may crowd out the rest.
func (l ticketList) writeShortened(tickets []*kitchen.Ticket) {
	const briefSize, leastShare = 60, 2000
	share := max(leastShare, maxBody/len(tickets)-1000)
	for len(tickets) > 0 {
		kept := min((len(tickets)-1)*briefSize, maxBody/2)
		if !l.try(maxBody-kept, func() { l.writeTicket(tickets[0], share) }) {
			l.line("Las demás, sin sus platillos:")
			break
		}
		tickets = tickets[1:]
	}
	for len(tickets) > 0 && l.try(maxBody, func() { l.writeBrief(tickets[0]) }) {
		tickets = tickets[1:]
	}

	l.line("Respuesta recortada")
	if len(tickets) > 0 {
		l.add(": faltan ", count(len(tickets), "comanda menos urgente", "comandas menos urgentes"), " (",
			within(400, len(tickets), func(i int) string { return folioOf(tickets[i].Folio) }), ")")
	}
	l.add(".")
}

// writeTicket spends up to size bytes on the ticket's lines.
func (l ticketList) writeTicket(t *kitchen.Ticket, size int) {
	pace := "a tiempo"
	if t.IsLate(l.now) {
		pace = "RETRASADA"
	}
	l.writeStart(t).add(" min de espera, ", pace, " (límite ", strconv.Itoa(t.LimitMinutes()), " min)")

	lines, limit := linesAt(t, l.station), l.size()+size
	elsewhere := len(t.Lines) - len(lines)
	for len(lines) > 0 && l.try(limit, func() { l.writeLine(lines[0]) }) {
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
	l.writeStart(t).add(" min")
	if t.IsLate(l.now) {
		l.add(", RETRASADA")
	}
	l.add(notesIn(linesAt(t, l.station)))
}

func (l ticketList) writeStart(t *kitchen.Ticket) *answer {
	return l.line(folioOf(t.Folio), " mesa ", prose.Quote(t.Table), ": ", t.State.Word(), ", ", strconv.Itoa(t.MinutesWaited(l.now)))
}

func (l ticketList) writeLine(line kitchen.Line) {
	l.line("  ", strconv.Itoa(line.Quantity), " × ", prose.Quote(line.Name), " (", line.Station, ")")
	if line.Note != "" {
		l.add(", nota: ", prose.Quote(line.Note))
	}
}

// notesIn warns of notes that an answer leaves out, since one may be an allergy.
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
	var lines []kitchen.Line
	for _, line := range t.Lines {
		if line.Station == station {
			lines = append(lines, line)
		}
	}
	return lines
}
