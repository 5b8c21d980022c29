package kitchen

import (
	"cmp"
	"slices"
	"time"
)

const (
	// WaitBandMinutes is the width of each band of Summary.Waits but the last,
	// which has no end.
	WaitBandMinutes = 5
	waitBands       = 9

	// talliesKept is longer than any shift, even one that gains an hour.
	talliesKept = 27 * time.Hour
)

// A Shift (turno) runs from one cut-off to the next. Its times are in the
// kitchen's zone.
type Shift struct{ Start, End time.Time }

// A Summary counts the tickets that closed in a shift.
type Summary struct {
	Delivered   int
	Cancelled   int
	AverageWait time.Duration  // from order to delivery
	Waits       [waitBands]int // delivered tickets, by bands of their wait

	// MostCancelled holds the dish with the most portions cancelled, or the
	// dishes that tie for it, by id.
	MostCancelled []DishCount
}

// A DishCount is a number of portions of one dish.
type DishCount struct {
	Dish     string `json:"dish"`
	Name     string `json:"name"`
	Portions int    `json:"portions"`
}

// A tally counts the tickets that closed within one minute. Every zone and
// cut-off falls on a whole minute, so a shift is an exact sum of tallies
// whatever the settings become, and a day's worth is all that must be kept.
type tally struct {
	Minute    int64          `json:"minute"` // since the Unix epoch
	WaitMS    int64          `json:"wait_ms,omitempty"`
	Waits     [waitBands]int `json:"waits"`
	Cancelled int            `json:"cancelled,omitempty"`
	Dishes    []DishCount    `json:"dishes,omitempty"` // the cancelled portions
}

// shiftTotals caches the last summary. It is cleared when a ticket closes or
// reopens, or the settings change.
type shiftTotals struct {
	shift   Shift
	summary Summary
}

// shift returns the shift that holds now.
func (s *state) shift(now time.Time) Shift {
	if last := s.totals.shift; !now.Before(last.Start) && now.Before(last.End) {
		return last
	}
	hour, minute, _ := parseCutoff(s.Settings.Cutoff)
	year, month, day := now.In(s.zone).Date()
	cutoff := func(days int) time.Time { return time.Date(year, month, day+days, hour, minute, 0, 0, s.zone) }

	// A cut-off that a clock change skips may resolve into the day before, so
	// the search starts from tomorrow's.
	days := 1
	for cutoff(days).After(now) {
		days--
	}
	return Shift{Start: cutoff(days), End: cutoff(days + 1)}
}

// addToTally adds a closed ticket to its minute, or with sign -1 takes it out.
func (s *state) addToTally(t *Ticket, sign int) {
	s.totals = shiftTotals{}
	if sign > 0 {
		expired, _ := s.tallyAt(t.Closed.Add(-talliesKept))
		s.Tallies = s.Tallies[expired:]
	}
	at, found := s.tallyAt(t.Closed)
	if !found {
		if sign < 0 {
			return
		}
		s.Tallies = slices.Insert(s.Tallies, at, tally{Minute: t.Closed.Unix() / 60})
	}
	minute := &s.Tallies[at]
	if t.State == Delivered {
		minute.WaitMS += int64(sign) * t.wait(t.Closed).Milliseconds()
		minute.Waits[min(t.MinutesWaited(t.Closed)/WaitBandMinutes, waitBands-1)] += sign
		return
	}
	minute.Cancelled += sign
	for l := range t.everyLine {
		minute.Dishes = addPortions(minute.Dishes, DishCount{Dish: l.Dish, Name: l.Name, Portions: sign * l.Quantity})
	}
}

func (s *state) tallyAt(when time.Time) (int, bool) {
	return slices.BinarySearchFunc(s.Tallies, when.Unix()/60, func(t tally, minute int64) int {
		return cmp.Compare(t.Minute, minute)
	})
}

// addPortions adds more to counts, which stay in order of id.
func addPortions(counts []DishCount, more DishCount) []DishCount {
	at, found := slices.BinarySearchFunc(counts, more, func(a, b DishCount) int { return cmp.Compare(a.Dish, b.Dish) })
	if !found {
		return slices.Insert(counts, at, more)
	}
	counts[at].Portions += more.Portions
	return counts
}

func (s *state) summary(shift Shift) Summary {
	if s.totals.shift == shift {
		return s.totals.summary
	}
	var sum Summary
	var waitMS int64
	var dishes []DishCount
	first, _ := s.tallyAt(shift.Start)
	end, _ := s.tallyAt(shift.End)
	for _, minute := range s.Tallies[first:end] {
		waitMS += minute.WaitMS
		sum.Cancelled += minute.Cancelled
		for band, n := range minute.Waits {
			sum.Waits[band] += n
			sum.Delivered += n
		}
		for _, d := range minute.Dishes {
			dishes = addPortions(dishes, d)
		}
	}
	if sum.Delivered > 0 {
		sum.AverageWait = time.Duration(waitMS/int64(sum.Delivered)) * time.Millisecond
	}
	most := 1
	for _, d := range dishes {
		most = max(most, d.Portions)
	}
	sum.MostCancelled = slices.DeleteFunc(dishes, func(d DishCount) bool { return d.Portions < most })
	s.totals = shiftTotals{shift, sum}
	return sum
}
