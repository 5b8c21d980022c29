package kitchen

import (
	"slices"

	"github.com/tizon-mcp/tizon/core/journal"
	"github.com/tizon-mcp/tizon/core/teach"
	"github.com/tizon-mcp/tizon/internal/lang"
	"github.com/tizon-mcp/tizon/internal/wire"
)

// The size of a dish or a ticket is an estimate of the bytes that it takes as JSON. Each
// limit on a ticket, such as its number of lines, is generous, and together they would allow
// a kitchen too large to serve. So there are two limits on size:
//
//   - The kitchen's size is that of its dishes and its open and recently closed
//     tickets. Memory grows in step with it.
//   - The board's size is that of the tickets on the board. Every change encodes
//     them again, so the time that it takes grows in step with it.
//
// Only a command that adds to the size is checked, so a stored kitchen past a limit still
// opens, delivers and cancels.

const (
	// entrySize is that of a dish, ticket, line, change or key, apart from its texts.
	entrySize = 160

	// A closed ticket leaves the state only when later ones close. Large closed tickets
	// could thus block every order for good, so while few tickets are open a small one
	// is accepted even past the limit.
	smallTicket = 4 << 10
	fewTickets  = 200
)

// A growingEvent is one that can make a kitchen or its board larger.
type growingEvent interface{ growth(s *state) growth }

// A growth is the size that an event would add.
type growth struct {
	size  int
	folio int // of the ticket that gets it, or 0 for the menu
}

// checkSize refuses an event that would take the kitchen or its board past its limit.
func (s *state) checkSize(e journal.Event) error {
	growing, ok := e.(growingEvent)
	if !ok {
		return nil
	}
	advice := func() lang.Text {
		return lang.F("Entrega o cancela comandas: con menos de %d abiertas siempre cabe una de unas diez líneas con notas cortas.",
			"Deliver or cancel tickets: with fewer than %d open, there is always room for one of about ten lines with short notes.", fewTickets)
	}
	switch added := growing.growth(s); {
	case added.folio != 0 && len(s.Open) < fewTickets && s.tickets[added.folio].size()+added.size <= smallTicket:
		return nil
	case added.size > 0 && s.ticketsSize+s.menuSize+added.size > wire.MaxKitchenSize:
		return teach.Refuse(CodeKitchenFull, "La carta, las comandas abiertas y las últimas %d cerradas pasarían del límite de %d MiB. %s",
			"The menu, the open tickets and the last %d closed ones would pass the limit of %d MiB. %s", closedKept, wire.MaxKitchenSize>>20, advice())
	case added.folio != 0 && s.overfillsBoard(added):
		return teach.Refuse(CodeKitchenFull, "Las comandas abiertas y las últimas %d cerradas pasarían del límite de %d MiB del tablero. %s",
			"The open tickets and the last %d closed ones would pass the board's limit of %d MiB. %s", recentShown, wire.MaxBoardSize>>20, advice())
	}
	return nil
}

// overfillsBoard reports whether a ticket's growth takes the board past its limit. A
// ticket that has left the board is taken to return to it, with all of its size.
func (s *state) overfillsBoard(added growth) bool {
	if s.ticketsSize+added.size <= wire.MaxBoardSize {
		return false // even every ticket would fit, so none has to be measured
	}
	recent := s.Closed[max(0, len(s.Closed)-recentShown):]
	size := added.size
	if t := s.tickets[added.folio]; t != nil && !t.State.IsOpen() && !slices.Contains(recent, t) {
		size += t.size()
	}
	return size > 0 && size+sizeOfAll(s.Open, (*Ticket).size)+sizeOfAll(recent, (*Ticket).size) > wire.MaxBoardSize
}

// A move adds nothing to its ticket, but a recall may bring it back to the board.
func (e *ticketMoved) growth(*state) growth { return growth{folio: e.Folio} }
func (e *linesMoved) growth(*state) growth  { return growth{folio: e.Folio} }

func (e *ticketPlaced) growth(*state) growth {
	return growth{sizeOf(e.Table, e.Key) + keySize(e.Key) + sizeOfAll(e.Lines, orderedLine.size), e.Folio}
}

func (e *linesAdded) growth(*state) growth {
	return growth{keySize(e.Request.Key) + sizeOfAll(e.Lines, orderedLine.size) + len(e.Lines)*entrySize, e.Folio}
}

// Voiding and remaking both keep a copy of the line.
func (e *linePortions) growth(s *state) growth {
	t := s.tickets[e.Folio]
	return growth{keySize(e.Request.Key) + t.Lines[t.lineAt(e.Line)].size() + sizeOf(e.Reason), e.Folio}
}

func (e *dishSaved) growth(s *state) growth {
	if at, listed := s.dishAt[e.Dish.ID]; listed {
		return growth{size: e.Dish.size() - s.Listed[at].size()}
	}
	return growth{size: e.Dish.size()}
}

// size is 0 for a ticket that does not exist yet.
func (t *Ticket) size() int {
	if t == nil {
		return 0
	}
	return sizeOf(t.Table, t.Key, t.Reason, t.CancelledBy) + sizeOfAll(t.Lines, Line.size) +
		sizeOfAll(t.Voided, func(v Void) int { return v.Line.size() + textSize(v.Reason) + textSize(v.By) }) +
		sizeOfAll(t.Changes, func(c Change) int { return sizeOf(c.Before) }) +
		sizeOfAll(t.Requests, func(r keyedRequest) int { return keySize(r.Key) })
}

func (l Line) size() int {
	return sizeOf(l.Dish, l.Name, l.Allergens, l.Station, l.Note, l.Allergy, l.Remade)
}

func (l orderedLine) size() int {
	return sizeOf(l.Dish, l.Name, l.Allergens, l.Station, l.Note, l.Allergy)
}

func (d Dish) size() int { return sizeOf(d.ID, d.Name, d.Category, d.Station, d.Allergens) }

func keySize(key string) int {
	if key == "" {
		return 0
	}
	return sizeOf(key)
}

func sizeOf(texts ...string) int { return entrySize + sizeOfAll(texts, textSize) }

// textSize counts as six bytes each character that JSON may write as \u0000.
func textSize(text string) int {
	size := len(text)
	for i := range len(text) {
		if b := text[i]; b < ' ' || b == '<' || b == '>' || b == '&' {
			size += 5
		}
	}
	return size
}

func sizeOfAll[T any](items []T, size func(T) int) int {
	sum := 0
	for _, item := range items {
		sum += size(item)
	}
	return sum
}
