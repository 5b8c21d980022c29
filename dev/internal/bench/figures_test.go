//go:build e2e

package main

import (
	"flag"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

var (
	full   = flag.Bool("full", false, "use the whole of each load, and not a fiftieth")
	rounds = flag.Int("rounds", 1, "repeat each measurement `N` times")
)

// size returns n under -full, and otherwise just enough to see that a section works.
func size(n int) int {
	if *full {
		return n
	}
	return max(n/50, 1)
}

// takeTurns calls measure for each of n rivals in every round. Each round
// begins with the next rival, so that none is always the first.
func takeTurns(rounds, n int, measure func(rival int)) {
	for turn := range rounds * n {
		measure((turn + turn/n) % n)
	}
}

// A series is one measure, once for each round or call.
type series []float64

func (s *series) add(value float64) { *s = append(*s, value) }

func (s series) median() float64 { return slices.Sorted(slices.Values(s))[(len(s)-1)/2] }

// in writes the median with its unit.
func (s series) in(unit string) string { return figure(s.median()) + " " + unit }

// over divides round by round, so that what slowed a whole round cancels out.
// It writes the median of the ratios, and their range.
func (s series) over(other series) string {
	ratios := make(series, len(s))
	for i := range s {
		ratios[i] = s[i] / other[i]
	}
	return fmt.Sprintf("%.2f× (%.2f–%.2f)", ratios.median(), slices.Min(ratios), slices.Max(ratios))
}

// figure keeps three significant digits, and every digit before the point.
func figure(value float64) string {
	decimals := 0
	for limit := 100.0; value < limit && decimals < 3; limit /= 10 {
		decimals++
	}
	return strconv.FormatFloat(value, 'f', decimals, 64)
}

func millisSince(start time.Time) float64 { return time.Since(start).Seconds() * 1e3 }
func megabytes(bytes int64) float64       { return float64(bytes) / 1e6 }

// heading begins a Markdown table.
func heading(cells ...string) {
	report("")
	row(cells...)
	report(strings.Repeat("|---", len(cells)) + "|")
}

func row(cells ...string) { report("| " + strings.Join(cells, " | ") + " |") }

// report prints nothing without -full, since the loads are then not the ones that the tables name.
func report(line string) {
	if *full {
		fmt.Println(line)
	}
}

func TestRatiosAreTakenWithinEachRound(t *testing.T) {
	// The medians alone would give 30/10.
	if got, want := (series{10, 30, 400}).over(series{5, 10, 400}), "2.00× (1.00–3.00)"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestEachRoundBeginsWithTheNextRival(t *testing.T) {
	var order []int
	takeTurns(3, 3, func(i int) { order = append(order, i) })
	if want := []int{0, 1, 2, 1, 2, 0, 2, 0, 1}; !slices.Equal(order, want) {
		t.Errorf("got %v, want %v", order, want)
	}
}
