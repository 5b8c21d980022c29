package kitchen

import "github.com/tizon-mcp/tizon/internal/wire"

// A kitchen's weight estimates, in bytes, what its dishes and its open and recently
// closed tickets take in a checkpoint. Memory grows in step with it. Each limit on
// a ticket is generous, and only this one bounds what they multiply to.
//
// Only a command that adds text or lines is checked, so a stored kitchen past the
// limit still opens, delivers and cancels.

const (
	// entryWeight is that of a dish, ticket, line, change or key, apart from its texts.
	entryWeight = 160

	// Closed tickets make room only as others close. So that heavy ones cannot stop
	// a kitchen for good, a light ticket is taken past the limit while few are open.
	lightTicket = 4 << 10
	fewTickets  = 200
)

// A growingEvent is one that can make a kitchen heavier.
type growingEvent interface{ growth(s *state) growth }

// A growth is the weight that an event would add.
type growth struct {
	weight int
	folio  int // of the ticket that gets it, or 0 for the menu
}

// checkWeight refuses an event that would take the kitchen past its limit.
func (s *state) checkWeight(e event) error {
	growing, ok := e.(growingEvent)
	if !ok {
		return nil
	}
	added := growing.growth(s)
	if added.weight <= 0 || s.ticketsWeight+s.menuWeight+added.weight <= wire.MaxKitchenWeight {
		return nil
	}
	if added.folio != 0 && len(s.Open) < fewTickets && s.tickets[added.folio].weight()+added.weight <= lightTicket {
		return nil
	}
	return refuse(CodeKitchenFull, "La carta, las comandas abiertas y las últimas %d cerradas pasarían del límite de %d MiB. "+
		"Entrega o cancela comandas: con menos de %d abiertas siempre cabe una de unas diez líneas con notas cortas.",
		closedKept, wire.MaxKitchenWeight>>20, fewTickets)
}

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

func (e *menuImported) growth(s *state) growth {
	return growth{weight: weightOfAll(e.Dishes, Dish.weight) - s.menuWeight}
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
