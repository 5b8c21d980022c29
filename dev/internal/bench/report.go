package main

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"
)

// A series is one measure, once for each round or call.
type series []float64

func (s *series) add(value float64) { *s = append(*s, value) }

// quantile returns the value of nearest rank.
func (s series) quantile(q float64) float64 {
	sorted := slices.Sorted(slices.Values(s))
	return sorted[max(int(math.Ceil(q*float64(len(s))))-1, 0)]
}

func (s series) median() float64 { return s.quantile(0.5) }

// over divides round by round, so that what slowed a whole round cancels out.
func (s series) over(other series) series {
	ratios := make(series, len(s))
	for i := range s {
		ratios[i] = s[i] / other[i]
	}
	return ratios
}

// in writes the median with its unit.
func (s series) in(unit string) string { return strings.TrimSpace(figure(s.median()) + " " + unit) }

// times writes ratios as their median and range.
func (s series) times() string {
	return fmt.Sprintf("%s× (%s–%s)", figure(s.median()), figure(slices.Min(s)), figure(slices.Max(s)))
}

// figure keeps three significant digits, and every digit before the point.
func figure(value float64) string {
	decimals := 0
	for limit := 100.0; value < limit && decimals < 3; limit /= 10 {
		decimals++
	}
	return strconv.FormatFloat(value, 'f', decimals, 64)
}

func millis(d time.Duration) float64 { return d.Seconds() * 1e3 }
func megabytes(bytes int64) float64  { return float64(bytes) / 1e6 }

func yesOrNo(yes bool) string {
	if yes {
		return "yes"
	}
	return "no"
}

// A report prints tables as they come, and keeps the verdicts for the end.
type report struct {
	out      io.Writer
	verdicts [][]string
	missed   int
}

// table prints rows in columns. The first row is the heading.
func (r *report) table(rows [][]string) {
	w := tabwriter.NewWriter(r.out, 0, 0, 3, ' ', 0)
	fmt.Fprintln(w)
	for _, row := range rows {
		fmt.Fprintln(w, strings.Join(row, "\t")+strings.Repeat("\t", len(rows[0])-len(row)))
	}
	_ = w.Flush() // a closed stdout has nobody to tell
}

func (r *report) judge(what, measured, target string, met bool) {
	verdict := "met"
	if !met {
		verdict = "MISSED"
		r.missed++
	}
	r.verdicts = append(r.verdicts, []string{verdict, what, measured, target})
}

// unmeasured lists a target that could not be measured, which is not met.
func (r *report) unmeasured(what, why, target string) {
	r.missed++
	r.verdicts = append(r.verdicts, []string{"NOT MEASURED", what, why, target})
}

// atMost judges a figure against its ceiling.
func (r *report) atMost(what string, value, limit float64, unit string) {
	r.judge(what, figure(value)+" "+unit, fmt.Sprintf("at most %g %s", limit, unit), value <= limit)
}

// within judges the median of ratios against its ceiling.
func (r *report) within(what string, ratios series, limit float64) {
	r.judge(what, ratios.times(), fmt.Sprintf("at most %.3g×", limit), ratios.median() <= limit)
}

func (r *report) summarize(took time.Duration) {
	fmt.Fprint(r.out, "\n== targets ==\n")
	r.table(append([][]string{{"", "What", "Measured", "Target"}}, r.verdicts...))
	fmt.Fprintf(r.out, "\n%d of %d met, in %s.\n", len(r.verdicts)-r.missed, len(r.verdicts), took.Round(time.Second))
}
