package demo_test

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/tizon-mcp/tizon/core/demo"
	"github.com/tizon-mcp/tizon/core/journal"
	"github.com/tizon-mcp/tizon/core/kitchen"
)

func TestTheDemoIsTheSameAtAnyHour(t *testing.T) {
	const want = "18 dishes at [barra comal despensa parrilla], sold out [pulpo-a-las-brasas]; " +
		"open map[preparing:4 ready:1 received:2], 2 late; 9 delivered, 3 cancelled, most [{pulpo-a-las-brasas Pulpo a las brasas 4}]"
	cutoff := time.Date(2026, 3, 14, 10, 0, 0, 0, time.UTC)
	for _, sinceCutoff := range []time.Duration{0, time.Millisecond, 5 * time.Minute, 30 * time.Minute, 16 * time.Hour, -time.Millisecond} {
		now, store := cutoff.Add(sinceCutoff), journal.NewMemory()
		if err := demo.Seed(t.Context(), store, now, kitchen.Settings{}); err != nil {
			t.Fatal(err)
		}
		if err := demo.Seed(t.Context(), store, now, kitchen.Settings{}); !errors.Is(err, journal.ErrConflict) {
			t.Errorf("seeding again: %v, want ErrConflict", err)
		}
		k, err := kitchen.Open(t.Context(), store, kitchen.Options{Now: func() time.Time { return now }})
		if err != nil {
			t.Fatal(err)
		}
		v, err := k.View(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		// A shift must be as old as the longest wait for its tickets to have had their usual ones.
		if wait := v.Summary.AverageMinutes(); now.Sub(v.Shift.Start) >= 30*time.Minute && wait != 14.4 {
			t.Errorf("%v after the cut-off, the average wait is %v", sinceCutoff, wait)
		}
		if got := describe(v); got != want {
			t.Errorf("%v after the cut-off:\n got %s\nwant %s", sinceCutoff, got, want)
		}
	}
}

func describe(v *kitchen.View) string {
	var soldOut []string
	for _, d := range v.Dishes {
		if !d.Available {
			soldOut = append(soldOut, d.ID)
		}
	}
	open := map[kitchen.State]int{}
	for _, t := range v.Open {
		open[t.State]++
	}
	return fmt.Sprintf("%d dishes at %v, sold out %v; open %v, %d late; %d delivered, %d cancelled, most %v",
		len(v.Dishes), v.Stations(), soldOut, open, v.Late(), v.Summary.Delivered, v.Summary.Cancelled, v.Summary.MostCancelled)
}
