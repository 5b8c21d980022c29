package kitchen_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/tizon-mcp/tizon/core/journal"
	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

// TestPastShiftsEqualARecount serves day and night for long enough that most
// tickets reach the archive, and recalls some of them across the cut-off.
func TestPastShiftsEqualARecount(t *testing.T) {
	for seed := range uint64(2) {
		f, j := newFaultyFixture(t)
		ctx, random := t.Context(), rand.New(rand.NewPCG(seed, 2))
		first, tickets, crossed := f.view().Shift, map[int]*kitchen.Ticket{}, 0
		keep := func(out kitchen.Outcome, err error) {
			onlyRefusals(t, err)
			if err == nil {
				tickets[out.Ticket.Folio] = out.Ticket
			}
		}
		for folio := 1; folio <= 2400; folio++ {
			keep(f.Place(ctx, order("arrachera", "agua", "agua")))
			for step := range 3 {
				f.now = f.now.Add(time.Duration(random.IntN(200)) * time.Second)
				keep(f.Advance(ctx, kitchen.Selection{Folio: folio - random.IntN(2), Station: "barra"}))
				keep(f.Advance(ctx, kitchen.Selection{Folio: folio - step}))
			}
			switch old := tickets[folio-random.IntN(200)]; random.IntN(12) {
			case 0:
				keep(f.Cancel(ctx, folio, "x"))
			case 1:
				keep(f.Void(ctx, kitchen.Portions{Folio: folio, Line: 1, Reason: fmt.Sprint("motivo ", random.IntN(100))}))
			case 2:
				if old != nil && old.State == kitchen.Delivered {
					if old.Closed.Before(f.view().Shift.Start) {
						crossed++
					}
					keep(f.Recall(ctx, kitchen.Selection{Folio: old.Folio}))
					keep(f.Advance(ctx, kitchen.Selection{Folio: old.Folio}))
				}
			}
		}
		same(t, "some recalls crossed a cut-off", crossed > 10, true)

		live := testkit.Must(f.Reports(ctx, first.Date, ""))
		same(t, "from the checkpoint", fmt.Sprint(testkit.Must(f.reopen().Reports(ctx, first.Date, ""))), fmt.Sprint(live))
		j.checkpoint = func(c *journal.Checkpoint) { *c = journal.Checkpoint{} }
		same(t, "from the start", fmt.Sprint(testkit.Must(f.reopen().Reports(ctx, first.Date, ""))), fmt.Sprint(live))
		for _, report := range live {
			same(t, report.Shift.Date, figures(report.Summary), recount(report.Shift, tickets))
		}
	}
}

// figures writes the part of a summary that recount works out for itself.
func figures(sum kitchen.Summary) string {
	voided, bar := 0, sum.Stations[0]
	for _, v := range sum.Voids {
		voided += v.Portions
	}
	return fmt.Sprint(sum.Delivered, sum.Cancelled, sum.Forgotten, sum.ValueCents, voided, sum.Dishes[0].Portions, bar.Timed, bar.P90Minutes)
}

// recount gives what figures does, from the tickets themselves.
func recount(shift kitchen.Shift, tickets map[int]*kitchen.Ticket) string {
	counts := map[kitchen.State]int{}
	var forgotten, voided, drinks int
	var value int64
	var barMinutes []float64
	for _, t := range tickets {
		if t.Created.Before(shift.Start) || !t.Created.Before(shift.End) {
			continue
		}
		counts[t.State]++
		voided += len(t.Voided)
		if t.State == kitchen.Delivered && t.Closed.Sub(t.Created) > 4*time.Hour {
			forgotten++
		}
		for _, l := range t.Lines {
			if l.State == kitchen.Delivered {
				value += l.PriceCents
			}
		}
		if drink := t.Lines[len(t.Lines)-1]; drink.State == kitchen.Delivered {
			drinks += 2
			if !t.State.IsOpen() {
				barMinutes = append(barMinutes, math.Round(drink.ReadyAt.Sub(t.Created).Minutes()))
			}
		}
	}
	slices.Sort(barMinutes)
	p90 := barMinutes[int(math.Ceil(float64(9*len(barMinutes))/10))-1]
	return fmt.Sprint(counts[kitchen.Delivered], counts[kitchen.Cancelled], forgotten, value, voided, drinks, len(barMinutes), p90)
}

func TestAClockThatIsAYearAheadErasesNothing(t *testing.T) {
	f := newFixture(t, evening)
	for range 40 {
		f.deliver(f.place("agua"))
	}
	tonight := f.now
	f.now = f.now.AddDate(1, 0, 0)
	f.deliver(f.place("agua"))
	f.now = tonight
	same(t, "delivered", f.view().Summary.Delivered, 40)
	_, atTable := f.view().AtTable("7")
	inShift, _ := f.view().ClosedInShift()
	same(t, "closed at the table, and in the shift", fmt.Sprint(len(atTable), len(inShift)), "40 40")
}

func TestAWaitRunsFromFiring(t *testing.T) {
	f := newFixture(t, evening)
	folio := f.steaksAndWater(true)
	f.deliver(folio)
	f.now = f.now.Add(5 * time.Hour)
	testkit.Must(f.Advance(t.Context(), kitchen.Selection{Folio: folio, From: kitchen.Held}))
	f.now = f.now.Add(12 * time.Minute)
	f.deliver(folio)
	sum := f.view().Summary
	same(t, "wait, late and forgotten", fmt.Sprint(sum.AverageMinutes(), sum.DeliveredLate, sum.Forgotten), "12 0 0")
}

func TestALongReplayIsDoneOnceAndSurvivesBeingStopped(t *testing.T) {
	store, ctx := journal.NewMemory(), t.Context()
	records := []journal.Record{{Seq: 1, Kind: "menu_imported", Version: 1, Data: []byte(`{"dishes":[{"id":"a","name":"A"}]}`)}}
	for seq := range int64(45_000) {
		records = append(records, journal.Record{Seq: seq + 2, Kind: "availability_set", Version: 1, Data: []byte(`{"dish":"a"}`)})
	}
	testkit.NoError(t, store.Append(ctx, records))
	testkit.NoError(t, store.SaveCheckpoint(ctx, journal.Checkpoint{Seq: 45_001, Version: 1, Data: []byte(`{}`)}))

	var reported []int64
	stopped := errors.New("stopped")
	options := kitchen.Options{Progress: func(records int64) error { reported = append(reported, records); return stopped }}
	for _, want := range []error{stopped, stopped, nil, nil} {
		if _, err := kitchen.Open(ctx, store, options); !errors.Is(err, want) {
			t.Fatalf("Open: %v, want %v", err, want)
		}
	}
	same(t, "progress", fmt.Sprint(reported), "[20000 40000]")
	saved := testkit.Must(store.LoadCheckpoint(ctx))
	same(t, "the checkpoint is at the end, in this release's version", saved.Seq == 45_001 && saved.Version > 1, true)
}
