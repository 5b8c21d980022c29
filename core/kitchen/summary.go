package kitchen

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/tizon-mcp/tizon/internal/lang"
	"github.com/tizon-mcp/tizon/internal/prose"
	"github.com/tizon-mcp/tizon/internal/wire"
)

const (
	// WaitBandMinutes is the width of each band of Summary.Waits but the last,
	// which has no end.
	WaitBandMinutes = 5
	waitBands       = 9

	// forgottenAfter is a wait so long that someone forgot to close the ticket.
	forgottenAfter = 4 * time.Hour

	// A shift tells apart this many reasons, by their first characters.
	maxReasons      = 40
	maxReasonLength = 100

	// maxKeyVoids is how many of the rows of a shift's ByKey name their dish.
	maxKeyVoids = 100
)

// OtherReasons stands for the reasons past the most that a Summary lists. A Summary has
// its Spanish, which whoever answers in English replaces.
var OtherReasons = lang.T("(otros motivos)", "(other reasons)")

// A Summary counts the tickets that were ordered in a shift, whenever they closed. What
// was delivered or voided counts at once, and the rest when its ticket closes. A ticket's
// wait is the longest that any of its lines took from its firing to its delivery.
type Summary struct {
	Delivered   int
	Cancelled   int
	AverageWait time.Duration
	Waits       [waitBands]int // delivered tickets, by bands of their wait

	// MostCancelled holds the dish with the most portions cancelled, or the
	// dishes that tie for it, by id.
	MostCancelled []DishCount

	DeliveredLate int
	Forgotten     int // delivered after four hours: left out of the waits, and not counted as late

	// These count what was delivered, apart from remakes, at its ordered prices.
	ValueCents int64
	Dishes     []DishCount // most portions first
	Unpriced   int         // portions of those dishes that had no price, and so add nothing to the value
	Remade     int         // portions

	Stations             []StationTimes // by id
	Voids, Cancellations []ReasonCount  // most portions first
	ByKey                []KeyVoid      // of both, those that a key made, by its name
}

// AverageMinutes is the average wait in minutes, to one decimal.
func (s Summary) AverageMinutes() float64 { return math.Round(s.AverageWait.Minutes()*10) / 10 }

// A DishCount is a number of portions of one dish.
type DishCount struct {
	Dish     string `json:"dish"`
	Name     string `json:"name"`
	Portions int    `json:"portions"`
}

// A ReasonCount is the portions that were voided, or cancelled, for one reason.
type ReasonCount struct {
	Reason   string `json:"reason"`
	Portions int    `json:"portions"`
}

// A KeyVoid is the portions of one dish that one key voided, or cancelled, for one reason.
type KeyVoid struct {
	Key       string `json:"key"`
	Dish      string `json:"dish,omitempty"`
	Reason    string `json:"reason,omitempty"`
	Portions  int    `json:"portions"`
	Cancelled bool   `json:"cancelled,omitempty"` // with their ticket, and not voided
}

// StationTimes is how long a station took from firing to ready, each time
// rounded to a minute. The lines that it was sent together count once.
type StationTimes struct {
	Station       string
	MedianMinutes float64
	P90Minutes    float64 // the time within which nine in ten were ready
	Late          int
	Timed         int
}

// A tally is a Summary while tickets are still being added to it.
type tally struct {
	Delivered     int                     `json:"delivered,omitempty"`
	Cancelled     int                     `json:"cancelled,omitempty"`
	Late          int                     `json:"late,omitempty"`
	Forgotten     int                     `json:"forgotten,omitempty"`
	Remade        int                     `json:"remade,omitempty"`
	Unpriced      int                     `json:"unpriced,omitempty"`
	WaitMS        int64                   `json:"wait_ms,omitempty"`
	Waits         [waitBands]int          `json:"waits"`
	ValueCents    int64                   `json:"value_cents,omitempty"`
	Dishes        map[string]dishTally    `json:"dishes,omitempty"`
	Stations      map[string]stationTally `json:"stations,omitempty"`
	Voids         []ReasonCount           `json:"voids,omitempty"`
	Cancellations []ReasonCount           `json:"cancellations,omitempty"`
	ByKey         []KeyVoid               `json:"by_key,omitempty"`
}

type dishTally struct {
	Name      string `json:"name"`
	Delivered int    `json:"delivered,omitempty"`
	Cancelled int    `json:"cancelled,omitempty"`
}

type stationTally struct {
	ByMinute []int `json:"by_minute"` // how many took 0 minutes, 1, 2…
	Late     int   `json:"late,omitempty"`
}

// hasFigures reports whether the ticket adds anything to its shift's tally yet.
func (t *Ticket) hasFigures() bool {
	return !t.State.IsOpen() || len(t.Voided) > 0 || slices.ContainsFunc(t.Lines, func(l Line) bool { return l.State == Delivered })
}

// add counts a ticket.
func (sum *tally) add(t *Ticket) {
	if sum.Dishes == nil {
		sum.Dishes = map[string]dishTally{}
	}
	if sum.Stations == nil {
		sum.Stations = map[string]stationTally{}
	}
	var cancelled, voided []KeyVoid
	for _, l := range t.Lines {
		switch {
		case l.State == Delivered:
			sum.addDelivered(l)
		case t.State == Cancelled:
			sum.addDish(l, 0, l.Quantity)
			cancelled = append(cancelled, KeyVoid{t.CancelledBy, l.Name, t.Reason, l.Quantity, true})
		}
	}
	for _, v := range t.Voided {
		voided = append(voided, KeyVoid{v.By, v.Line.Name, v.Reason, v.Line.Quantity, false})
		if t.State == Cancelled {
			sum.addDish(v.Line, 0, v.Line.Quantity)
		}
	}
	sum.Cancellations = sum.addReasons(sum.Cancellations, cancelled)
	sum.Voids = sum.addReasons(sum.Voids, voided)
	switch t.State {
	case Cancelled:
		sum.Cancelled++
		sum.addStations(t)
	case Delivered:
		sum.addDelivery(t)
		sum.addStations(t)
	}
}

func (sum *tally) addDelivered(l Line) {
	if l.Remade != "" {
		sum.Remade += l.Quantity
		return
	}
	sum.addDish(l, l.Quantity, 0)
	sum.ValueCents += l.PriceCents * int64(l.Quantity)
	if l.NoPrice {
		sum.Unpriced += l.Quantity
	}
}

func (sum *tally) addDish(l Line, delivered, cancelled int) {
	d := sum.Dishes[l.Dish]
	sum.Dishes[l.Dish] = dishTally{Name: l.Name, Delivered: d.Delivered + delivered, Cancelled: d.Cancelled + cancelled}
}

func (sum *tally) addKeyVoid(v KeyVoid) {
	if v.Key == "" {
		return
	}
	isSame := func(other KeyVoid) bool {
		return other.Key == v.Key && other.Dish == v.Dish && other.Reason == v.Reason && other.Cancelled == v.Cancelled
	}
	if len(sum.ByKey) >= maxKeyVoids && !slices.ContainsFunc(sum.ByKey, isSame) {
		v.Dish = ""
	}
	if at := slices.IndexFunc(sum.ByKey, isSame); at >= 0 {
		sum.ByKey[at].Portions += v.Portions
	} else {
		sum.ByKey = append(sum.ByKey, v)
	}
}

// addReasons adds portions to the counts of their reasons, and to those of their keys.
// Reasons that differ only in case or accents count together, under the first spelling.
func (sum *tally) addReasons(counts []ReasonCount, more []KeyVoid) []ReasonCount {
	if len(more) == 0 {
		return counts
	}
	at := make(map[string]int, len(counts))
	for i, c := range counts {
		at[prose.Fold(c.Reason)] = i
	}
	for _, v := range more {
		reason := prose.Clip(v.Reason, maxReasonLength)
		if _, known := at[prose.Fold(reason)]; !known && len(counts) >= maxReasons {
			reason = OtherReasons.In(lang.Spanish) // as checkpoints store it
		}
		folded := prose.Fold(reason)
		if _, known := at[folded]; !known {
			at[folded], counts = len(counts), append(counts, ReasonCount{Reason: reason})
		}
		counts[at[folded]].Portions += v.Portions
		v.Reason = counts[at[folded]].Reason
		sum.addKeyVoid(v)
	}
	return counts
}

func (sum *tally) addDelivery(t *Ticket) {
	var wait time.Duration
	late := false
	for _, g := range t.firings("") {
		wait, late = max(wait, g.delivered.Sub(g.fired)), late || wire.IsPast(g.due, g.delivered)
	}
	sum.Delivered++
	if wait > forgottenAfter {
		sum.Forgotten++
		return
	}
	sum.WaitMS += wait.Milliseconds()
	sum.Waits[min(int(wait/time.Minute)/WaitBandMinutes, waitBands-1)]++
	if late {
		sum.Late++
	}
}

// addStations times each set of delivered lines that a station was sent together.
func (sum *tally) addStations(t *Ticket) {
	delivered := &Ticket{Lines: slices.DeleteFunc(slices.Clone(t.Lines), func(l Line) bool { return l.State != Delivered })}
	for _, part := range delivered.Parts() {
		for _, g := range delivered.firings(part.Station) {
			took := max(g.ready.Sub(g.fired), 0)
			if took > forgottenAfter {
				continue
			}
			station, minute := sum.Stations[part.Station], int(took.Round(time.Minute)/time.Minute)
			for len(station.ByMinute) <= minute {
				station.ByMinute = append(station.ByMinute, 0)
			}
			station.ByMinute[minute]++
			if wire.IsPast(g.due, g.ready) {
				station.Late++
			}
			sum.Stations[part.Station] = station
		}
	}
}

func (sum *tally) summary() Summary {
	s := Summary{
		Delivered: sum.Delivered, Cancelled: sum.Cancelled, Waits: sum.Waits, DeliveredLate: sum.Late, Forgotten: sum.Forgotten,
		ValueCents: sum.ValueCents, Unpriced: sum.Unpriced, Remade: sum.Remade, Voids: mostFirst(sum.Voids), Cancellations: mostFirst(sum.Cancellations),
		ByKey: slices.SortedStableFunc(slices.Values(sum.ByKey), func(a, b KeyVoid) int { return cmp.Compare(a.Key, b.Key) }),
	}
	if timed := sum.Delivered - sum.Forgotten; timed > 0 {
		s.AverageWait = time.Duration(sum.WaitMS/int64(timed)) * time.Millisecond
	}
	mostCancelled := 1
	for _, d := range sum.Dishes {
		mostCancelled = max(mostCancelled, d.Cancelled)
	}
	for _, id := range slices.Sorted(maps.Keys(sum.Dishes)) {
		d := sum.Dishes[id]
		if d.Delivered > 0 {
			s.Dishes = append(s.Dishes, DishCount{id, d.Name, d.Delivered})
		}
		if d.Cancelled == mostCancelled {
			s.MostCancelled = append(s.MostCancelled, DishCount{id, d.Name, d.Cancelled})
		}
	}
	slices.SortStableFunc(s.Dishes, func(a, b DishCount) int { return cmp.Compare(b.Portions, a.Portions) })
	for _, id := range slices.Sorted(maps.Keys(sum.Stations)) {
		s.Stations = append(s.Stations, sum.Stations[id].times(id))
	}
	return s
}

func mostFirst(counts []ReasonCount) []ReasonCount {
	return slices.SortedStableFunc(slices.Values(counts), func(a, b ReasonCount) int { return cmp.Compare(b.Portions, a.Portions) })
}

func (st stationTally) times(station string) StationTimes {
	var minutes []float64
	for minute, n := range st.ByMinute {
		minutes = append(minutes, slices.Repeat([]float64{float64(minute)}, n)...)
	}
	n := len(minutes)
	return StationTimes{
		Station: station, Late: st.Late, Timed: n,
		MedianMinutes: (minutes[(n-1)/2] + minutes[n/2]) / 2, P90Minutes: minutes[(9*n+9)/10-1],
	}
}
