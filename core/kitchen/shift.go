package kitchen

import (
	"context"
	"slices"
	"time"

	"github.com/tizon-mcp/tizon/core/teach"
	"github.com/tizon-mcp/tizon/internal/prose"
	"github.com/tizon-mcp/tizon/internal/wire"
)

// A Shift (turno) runs from one cut-off to the next. Its times are in the
// kitchen's zone.
type Shift struct {
	Start, End time.Time
	Date       string // its name: the day of its first cut-off, as YYYY-MM-DD
}

// A Report is the figures of the tickets that were ordered in one shift.
type Report struct {
	Shift    Shift
	Current  bool   // the shift has not ended
	Currency string // the kitchen's when the shift ended
	Open     int    // its tickets that are still open
	NoData   bool   // the kitchen had yet to take its first ticket, so the zeros are not a night without sales
	Summary  Summary
}

// Report returns the figures of the shift with a date: YYYY-MM-DD, "ayer", or
// "hoy" or nothing for the current one.
// It refuses a date that could be read two ways, and one in the future.
func (k *Kitchen) Report(ctx context.Context, date string) (Report, error) {
	reports, err := k.Reports(ctx, date, date)
	if err != nil {
		return Report{}, err
	}
	return reports[0], nil
}

// Reports is Report for each shift from one date to another, both included,
// oldest first. It refuses a range that is backwards or too long.
func (k *Kitchen) Reports(ctx context.Context, from, to string) ([]Report, error) {
	var reports []Report
	err := k.Journal.Read(ctx, func(s *state, now time.Time) error {
		current := s.shiftAt(now)
		first, err := readDate(from, current)
		if err != nil {
			return err
		}
		last, err := readDate(to, current)
		switch days := daysBetween(first, last) + 1; {
		case err != nil:
			return err
		case days < 1:
			return teach.Refuse(teach.CodeInvalid, "El primer turno, %s, es posterior al último, %s.",
				"The first shift, %s, is later than the last, %s.", first.Format(time.DateOnly), last.Format(time.DateOnly))
		case days > wire.MaxShifts:
			return teach.Refuse(teach.CodeLimit, "Son %d turnos y el límite es %d por consulta. Pídelos en partes.",
				"That is %d shifts, and the limit is %d for each request. Ask for them in parts.", days, wire.MaxShifts)
		}
		for day := first; !day.After(last); day = day.AddDate(0, 0, 1) {
			reports = append(reports, s.reportOf(s.shiftOn(day), current, k.options.Earlier))
		}
		return nil
	})
	return valueOrError(reports, err)
}

func (s *state) reportOf(shift, current Shift, earlier Invention) Report {
	r := Report{Shift: shift, Current: shift.Date == current.Date, Currency: s.currencyOf(shift), Summary: s.summaryOf(shift, earlier)}
	for _, t := range s.Open {
		if t.Shift == shift.Date {
			r.Open++
		}
	}
	r.NoData = (s.FirstShift == "" || shift.Date < s.FirstShift) && r.Open+r.Summary.Delivered+r.Summary.Cancelled == 0
	return r
}

// A pastCurrency is that of the shifts before a date.
type pastCurrency struct {
	Before   string `json:"before"`
	Currency string `json:"currency"`
}

// endCurrency leaves the present currency to the shifts that have ended.
func (s *state) endCurrency(at time.Time) {
	date, n := s.shiftAt(at).Date, len(s.Currencies)
	if s.FirstShift != "" && (n == 0 || s.Currencies[n-1].Before < date) {
		s.Currencies = append(s.Currencies, pastCurrency{date, s.Settings.Currency})
	}
}

func (s *state) currencyOf(shift Shift) string {
	for _, past := range s.Currencies {
		if shift.Date < past.Before {
			return past.Currency
		}
	}
	return s.Settings.Currency
}

// DateBefore returns the date of the shift that is some days earlier.
func (shift Shift) DateBefore(days int) string {
	return shift.day().AddDate(0, 0, -days).Format(time.DateOnly)
}

// Weekday returns the day of the week of the shift's date.
func (shift Shift) Weekday() time.Weekday { return shift.day().Weekday() }

// RecentDates returns the likeliest ways to name a shift: "hoy", "ayer", and the
// dates of the last eight weeks, newest first.
func (v *View) RecentDates() []string {
	dates := []string{"hoy", "ayer"}
	for days := range 8 * 7 {
		dates = append(dates, v.Shift.DateBefore(days))
	}
	return dates
}

// readDate returns midnight UTC of the date that a caller means.
func readDate(text string, current Shift) (time.Time, error) {
	today := current.day()
	switch prose.Fold(text) {
	case "", "hoy":
		return today, nil
	case "ayer":
		return today.AddDate(0, 0, -1), nil
	}
	day, err := time.Parse(time.DateOnly, tidy(text))
	switch {
	case err != nil || day.Year() == 0: // east of Greenwich it would start in a year that JSON cannot hold
		return time.Time{}, teach.Refuse(teach.CodeInvalid, `%s no es una fecha que se lea de una sola forma. Escribe año-mes-día, como "%s", o bien "hoy" o "ayer".`,
			`%s is not a date that can be read only one way. Write year-month-day, such as "%s", or else "hoy" (today) or "ayer" (yesterday).`, prose.Echo(text), current.Date)
	case day.After(today):
		return time.Time{}, teach.Refuse(teach.CodeInvalid, "El turno del %s aún no empieza. El turno en curso es el del %s.",
			"The shift of %s has not started yet. The current shift is that of %s.", day.Format(time.DateOnly), current.Date)
	}
	return day, nil
}

func (shift Shift) day() time.Time {
	day, _ := time.Parse(time.DateOnly, shift.Date) // shiftOn wrote it
	return day
}

func daysBetween(first, last time.Time) int {
	return int((last.Unix() - first.Unix()) / (24 * 60 * 60))
}

// shiftOn returns the shift named by a day's date.
func (s *state) shiftOn(day time.Time) Shift {
	hour, minute, _ := parseCutoff(s.Settings.Cutoff)
	year, month, date := day.Date()
	return Shift{
		Start: time.Date(year, month, date, hour, minute, 0, 0, s.zone),
		End:   time.Date(year, month, date+1, hour, minute, 0, 0, s.zone),
		Date:  day.Format(time.DateOnly),
	}
}

// shiftAt returns the shift that holds an instant.
func (s *state) shiftAt(when time.Time) Shift {
	if s.lastShift.holds(when) {
		return s.lastShift
	}
	// A cut-off that a clock change skips may resolve into the day before, so
	// the search starts from tomorrow's.
	year, month, date := when.In(s.zone).Date()
	day := time.Date(year, month, date+1, 0, 0, 0, 0, time.UTC)
	for s.shiftOn(day).Start.After(when) {
		day = day.AddDate(0, 0, -1)
	}
	s.lastShift = s.shiftOn(day)
	return s.lastShift
}

func (shift Shift) holds(when time.Time) bool {
	return !when.Before(shift.Start) && when.Before(shift.End)
}

// summaryOf adds, to what the archive has of a shift, those of its tickets that the
// state still keeps. It caches the last result, since every View asks for the same.
func (s *state) summaryOf(shift Shift, earlier Invention) Summary {
	if s.summarised == shift {
		return s.summary
	}
	var invented []*Ticket
	if earlier != nil && shift.Date < s.FirstShift {
		invented = earlier(shift, daysBetween(shift.day(), Shift{Date: s.FirstShift}.day()))
	}
	sum := s.Archive.load(shift.Date)
	for _, t := range slices.Concat(invented, s.Closed, s.Open) {
		if t.Shift == shift.Date && t.hasFigures() {
			sum.add(t)
		}
	}
	s.summarised, s.summary = shift, sum.summary()
	return s.summary
}
