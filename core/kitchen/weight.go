package kitchen

import (
	"slices"

	"github.com/tizon-mcp/tizon/internal/wire"
)

// Weight estimates, in bytes, what a dish or a ticket takes as JSON. Each limit on a
// ticket is generous, and two limits on weight bound what they multiply to:
//
//   - The kitchen's weight is that of its dishes and its open and recently closed
//     tickets. Memory grows in step with it.
//   - The board's weight is that of the tickets on the board. Every change encodes
//     them again, so the time that it takes grows in step with it.
//
// Only a command that adds weight is checked, so a stored kitchen past a limit still
// opens, delivers and cancels.

const (
	// entryWeight is that of a dish, ticket, line, change or key, apart from its texts.
	entryWeight = 160

	// Closed tickets make room only as others close. So that heavy ones cannot stop
	// a kitchen for good, a light ticket is taken past the limit while few are open.
	lightTicket = 4 << 10
	fewTickets  = 200
)

// A growingEvent is one that can make a kitchen or its board heavier.
type growingEvent interface{ growth(s *state) growth }

// A growth is the weight that an event would add.
type growth struct {
	weight int
	folio  int // of the ticket that gets it, or 0 for the menu
}

// checkWeight refuses an event that would take the kitchen or its board past its limit.
func (s *state) checkWeight(e event) error {
	growing, ok := e.(growingEvent)
	if !ok {
		return nil
	}
	const advice = "Entrega o cancela comandas: con menos de %d abiertas siempre cabe una de unas diez líneas con notas cortas."
	switch added := growing.growth(s); {
	case added.folio != 0 && len(s.Open) < fewTickets && s.tickets[added.folio].weight()+added.weight <= lightTicket:
		return nil
	case added.weight > 0 && s.ticketsWeight+s.menuWeight+added.weight > wire.MaxKitchenWeight:
		return refuse(CodeKitchenFull, "La carta, las comandas abiertas y las últimas %d cerradas pasarían del límite de %d MiB. "+advice,
			closedKept, wire.MaxKitchenWeight>>20, fewTickets)
	case added.folio != 0 && s.overfillsBoard(added):
		return refuse(CodeKitchenFull, "Las comandas abiertas y las últimas %d cerradas pasarían del límite de %d MiB del tablero. "+advice,
			recentShown, wire.MaxBoardWeight>>20, fewTickets)
	}
	return nil
}

// overfillsBoard reports whether a ticket's growth takes the board past its limit. A
// ticket that has left the board is taken to return to it, with all of its weight.
func (s *state) overfillsBoard(added growth) bool {
	if s.ticketsWeight+added.weight <= wire.MaxBoardWeight {
		return false // even every ticket would fit, so none has to be weighed
	}
	recent := s.Closed[max(0, len(s.Closed)-recentShown):]
	weight := added.weight
	if t := s.tickets[added.folio]; t != nil && !t.State.IsOpen() && !slices.Contains(recent, t) {
		weight += t.weight()
	}
	return weight > 0 && weight+weightOfAll(s.Open, (*Ticket).weight)+weightOfAll(recent, (*Ticket).weight) > wire.MaxBoardWeight
}

// A move adds nothing to its ticket, but a recall may bring it back to the board.
func (e *ticketMoved) growth(*state) growth { return growth{folio: e.Folio} }
func (e *linesMoved) growth(*state) growth  { return growth{folio: e.Folio} }

func (e *ticketPlaced) growth(*state) growth {
	return growth{weightOf(e.Table, e.Key) + keyWeight(e.Key) + weightOfAll(e.Lines, orderedLine.weight), e.Folio}
}

func (e *linesAdded) growth(*state) growth {
	return growth{keyWeight(e.Request.Key) + weightOfAll(e.Lines, orderedLine.weight) + len(e.Lines)*entryWeight, e.Folio}
}

// Voiding and remaking both keep a copy of the line.
func (e *linePortions) growth(s *state) growth {
	t := s.tickets[e.Folio]
	return growth{keyWeight(e.Request.Key) + t.Lines[t.lineAt(e.Line)].weight() + weightOf(e.Reason), e.Folio}
}

func (e *dishSaved) growth(s *state) growth {
	if at, listed := s.dishAt[e.Dish.ID]; listed {
		return growth{weight: e.Dish.weight() - s.Listed[at].weight()}
	}
	return growth{weight: e.Dish.weight()}
}

// weight is 0 for a ticket that does not exist yet.
func (t *Ticket) weight() int {
	if t == nil {
		return 0
	}
	return weightOf(t.Table, t.Key, t.Reason, t.CancelledBy) + weightOfAll(t.Lines, Line.weight) +
		weightOfAll(t.Voided, func(v Void) int { return v.Line.weight() + textWeight(v.Reason) + textWeight(v.By) }) +
		weightOfAll(t.Changes, func(c Change) int { return weightOf(c.Before) }) +
		weightOfAll(t.Requests, func(r keyedRequest) int { return keyWeight(r.Key) })
}

func (l Line) weight() int {
	return weightOf(l.Dish, l.Name, l.Allergens, l.Station, l.Note, l.Allergy, l.Remade)
}

func (l orderedLine) weight() int {
	return weightOf(l.Dish, l.Name, l.Allergens, l.Station, l.Note, l.Allergy)
}

func (d Dish) weight() int { return weightOf(d.ID, d.Name, d.Category, d.Station, d.Allergens) }

func keyWeight(key string) int {
	if key == "" {
		return 0
	}
	return weightOf(key)
}

func weightOf(texts ...string) int { return entryWeight + weightOfAll(texts, textWeight) }

// textWeight counts as six bytes each character that JSON may write as \u0000.
func textWeight(text string) int {
	weight := len(text)
	for i := range len(text) {
		if b := text[i]; b < ' ' || b == '<' || b == '>' || b == '&' {
			weight += 5
		}
	}
	return weight
}

func weightOfAll[T any](items []T, weight func(T) int) int {
	sum := 0
	for _, item := range items {
		sum += weight(item)
	}
	return sum
}
