package main

import (
	"fmt"
	"slices"
	"time"
)

func measureHistory(l *lab) error {
	c := comparison{
		name:   "A year of history",
		labels: [2]string{"1,000 tickets", "100,000 tickets"},
		sizes:  [2]restaurant{{dishes: 80, tickets: 1000, open: inProgress}, {dishes: 80, tickets: 100_000, open: inProgress}},
		probes: append(slices.Clip(toolProbes), probe{"its first shift", 200, readFirstShift}),
		limit:  1.5,
	}
	engines, err := l.engines()
	if err != nil {
		return err
	}
	backups, err := l.backUpBoth(c)
	if err != nil {
		return err
	}
	for _, e := range []home{l.native(engines[0]), l.native(engines[1]), l.keptWorker()} {
		measures, err := l.compare(c, e, backups)
		if err != nil {
			return fmt.Errorf("%s: %w", e.name, err)
		}
		l.conclude(c, e, measures)
	}
	return nil
}

// readFirstShift asks for the oldest shift that had a whole day's tickets.
func readFirstShift(c *conn, r restaurant) (time.Duration, error) {
	day := orderedAt(r.tickets - ticketsPerDay - 1).Add(-12 * time.Hour)
	_, took, err := c.ask(call{"resumen_del_turno", `{"fecha":"` + day.Format(time.DateOnly) + `"}`})
	return took, err
}
