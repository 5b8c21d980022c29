package kitchen

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/tizon-mcp/tizon/core/journal"
	"github.com/tizon-mcp/tizon/core/teach"
	"github.com/tizon-mcp/tizon/internal/prose"
	"github.com/tizon-mcp/tizon/internal/wire"
)

// Availability is a dish as SetAvailability or SetCount left it.
type Availability struct {
	Dish    Dish
	Before  Dish
	Changed bool      // false when it was so already
	Holding []*Ticket // the open tickets that have yet to deliver the dish, most urgent first
}

// SetAvailability marks a dish as available or sold out, and either ends its
// count; but a dish that is on sale stays as it is, counted or not. Repeating
// it changes nothing, and open tickets stay as they are. It refuses an unknown dish.
func (k *Kitchen) SetAvailability(ctx context.Context, dish string, available bool) (Availability, error) {
	return k.changeStock(ctx, dish, func(_ *state, d Dish) event {
		if d.isMarked(available) {
			return nil
		}
		return &availabilitySet{Dish: d.ID, Available: available}
	})
}

// SetCount says how many portions of a dish are left to order. It is otherwise
// like SetAvailability: at 0 the dish is sold out, and above that it is on sale.
func (k *Kitchen) SetCount(ctx context.Context, dish string, left int) (Availability, error) {
	if err := checkCount(left); err != nil {
		return Availability{}, err
	}
	return k.changeStock(ctx, dish, func(s *state, d Dish) event {
		// The same number is recorded too if portions could still return to the old count.
		if d.Counted && d.Left == left && !s.hasPortionsOut(d.ID) {
			return nil
		}
		return &countSet{Dish: d.ID, Left: left}
	})
}

func checkCount(left int) error {
	if left < 0 || left > wire.MaxPortionsLeft {
		return teach.Refuse(teach.CodeLimit, "Las porciones que quedan son %d y deben estar entre 0 y %d.",
			"The portions left are %d, and must be between 0 and %d.", left, wire.MaxPortionsLeft)
	}
	return nil
}

// isMarked reports whether marking the dish so would change nothing.
func (d Dish) isMarked(available bool) bool {
	return d.Available == available && (available || !d.Counted)
}

// hasMark reports whether the dish is sold out or counted.
func (d Dish) hasMark() bool { return !d.Available || d.Counted }

func (d *Dish) mark(available bool) { d.Available, d.Counted, d.Left = available, false, 0 }

func (k *Kitchen) changeStock(ctx context.Context, dish string, decide func(*state, Dish) event) (Availability, error) {
	var out Availability
	err := k.command(ctx, func(s *state, _ time.Time) (event, error) {
		d, err := s.dish(dish)
		if err != nil {
			return nil, err
		}
		out.Before = d
		return decide(s, d), nil
	}, func(s *state, _ time.Time) {
		out.Dish = s.currentMenu().dishes[s.dishAt[out.Before.ID]]
		out.Changed = out.Dish != out.Before
		for _, t := range s.Open {
			if slices.ContainsFunc(t.Lines, func(l Line) bool { return l.Dish == out.Dish.ID && l.State != Delivered }) {
				out.Holding = append(out.Holding, t)
			}
		}
	})
	return valueOrError(out, err)
}

// checkStock refuses more portions than can be had. A dish that has left the
// menu passes, since only a remake can ask for it.
func (s *state) checkStock(dish string, portions int) error {
	at, listed := s.dishAt[dish]
	if !listed {
		return nil
	}
	switch d := s.Listed[at]; {
	case !d.Available:
		return teach.Refuse(CodeSoldOut, "%s (%s) está agotado.", "%s (%s) is sold out.", prose.Quote(d.Name), d.ID)
	case d.Counted && portions > d.Left:
		return teach.Refuse(CodeSoldOut, "No alcanza %s (%s): quedan %d y se piden %d. Pide menos o elige otro platillo.",
			"There is not enough %s (%s): %d left, and %d ordered. Order fewer, or choose another dish.", prose.Quote(d.Name), d.ID, d.Left, portions)
	}
	return nil
}

// stockDecoders read the records about marks and counts.
var stockDecoders = journal.Decoders(
	func() event { return new(availabilitySet) },
	func() event { return new(countSet) },
)

type availabilitySet struct {
	Dish      string `json:"dish"`
	Available bool   `json:"available"`
	journal.Actor
}

func (*availabilitySet) Format() (string, int) { return "availability_set", 1 }

func (e *availabilitySet) apply(s *state, _ time.Time) error {
	return s.setStock(e.Dish, func(d *Dish) { d.mark(e.Available) })
}

type countSet struct {
	Dish string `json:"dish"`
	Left int    `json:"left"`
	journal.Actor
}

func (*countSet) Format() (string, int) { return "count_set", 1 }

func (e *countSet) apply(s *state, _ time.Time) error {
	return s.setStock(e.Dish, func(d *Dish) { d.count(e.Left) })
}

func (d *Dish) count(left int) { d.Available, d.Counted, d.Left = left > 0, true, max(left, 0) }

// addToCount changes the portions left of a dish that is on the menu, and reports whether it has a count.
func (s *state) addToCount(dish string, portions int) bool {
	at, listed := s.dishAt[dish]
	if !listed || !s.Listed[at].Counted {
		return false
	}
	_ = s.editStock(dish, func(d *Dish) { d.count(d.Left + portions) }) // it is listed
	return true
}

// isFromCount reports whether a line was taken from the count that its dish has now.
func (s *state) isFromCount(l Line) bool {
	if l.TakenAt <= s.CountedAt[l.Dish] {
		return false
	}
	d := s.stocked(l.Dish)
	return d != nil && d.Counted
}

// wouldReturn reports whether a line that is voided or cancelled goes back to its dish's
// count. It does if nobody started it, and nobody has set the count or a mark since.
func (s *state) wouldReturn(l Line) bool { return l.State.Before(Preparing) && s.isFromCount(l) }

// hasPortionsOut reports whether an open ticket holds portions from a dish's count.
func (s *state) hasPortionsOut(dish string) bool {
	return slices.ContainsFunc(s.Open, func(t *Ticket) bool {
		return slices.ContainsFunc(t.Lines, func(l Line) bool { return l.Dish == dish && s.isFromCount(l) })
	})
}

// giveBack returns a line's portions to its dish, even while a wrong file has it off the menu.
func (s *state) giveBack(l Line) {
	if d := s.stocked(l.Dish); d != nil && d.Counted {
		d.count(d.Left + l.Quantity)
		s.stockMoved = true
	}
}

// sellOut marks a dish as sold out, unless it has left the menu for good.
func (s *state) sellOut(dish string) {
	if d := s.stocked(dish); d != nil {
		d.mark(false)
		s.stockMoved = true
		s.recounted(dish)
	}
}

// editStock changes a dish's mark or count. The served menu follows when it is next needed.
func (s *state) editStock(dish string, edit func(*Dish)) error {
	at, listed := s.dishAt[dish]
	if !listed {
		return fmt.Errorf("there is no dish %s", prose.Echo(dish))
	}
	edit(&s.Listed[at])
	s.stockMoved = true
	return nil
}

// setStock is editStock for what a person says.
func (s *state) setStock(dish string, edit func(*Dish)) error {
	err := s.editStock(dish, edit)
	if err == nil {
		s.recounted(dish)
	}
	return err
}

// recounted notes that a person sets a dish's count or mark in the record being
// applied. Portions that were ordered earlier do not return to that count.
func (s *state) recounted(dish string) { s.CountedAt = withEntry(s.CountedAt, dish, s.Seq+1) }
