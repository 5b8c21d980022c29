// Package demo seeds an invented charcoal grill in the middle of a service.
package demo

import (
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/tizon-mcp/tizon/core/journal"
	"github.com/tizon-mcp/tizon/core/kitchen"
)

// firstOpenFolio is where the open tickets begin, so that examples can name them.
const firstOpenFolio = 101

// Seed writes the demo into an empty journal, whole or not at all. Its times
// are relative to now, and all else is the same each time. Empty settings take
// the defaults. It returns journal.ErrConflict if the journal has any record.
func Seed(ctx context.Context, store journal.Store, now time.Time, settings kitchen.Settings) error {
	draft := journal.NewMemory()
	s := &service{now: now, clock: now.Add(-2 * time.Hour)}
	if err := s.run(ctx, draft, settings); err != nil {
		return fmt.Errorf("seeding the demo: %w", err)
	}
	records, err := draft.Read(ctx, 0, math.MaxInt32)
	if err != nil {
		return err
	}
	return store.Append(ctx, records)
}

// A service plays the script through the real rules, on a clock that it sets.
type service struct {
	kitchen    *kitchen.Kitchen
	now, clock time.Time
}

func (s *service) run(ctx context.Context, store journal.Store, settings kitchen.Settings) (err error) {
	s.kitchen, err = kitchen.Open(ctx, store, kitchen.Options{
		Now:        func() time.Time { return s.clock },
		FirstFolio: firstOpenFolio - len(closedTickets),
	})
	if err != nil {
		return err
	}
	if _, err := s.kitchen.Configure(ctx, settings); err != nil {
		return err
	}
	if _, err := s.kitchen.ImportMenu(ctx, menu, kitchen.ImportOptions{}); err != nil {
		return err
	}
	s.clock = s.now
	view, err := s.kitchen.View(ctx)
	if err != nil {
		return err
	}

	var failures []error
	for _, t := range closedTickets {
		// Just after the cut-off there is no hour of shift to look back on. The tickets
		// are then ordered at its start and served sooner, so that the summary holds them.
		ordered := s.now.Add(-minutes(t.ago + t.waited))
		if ordered.Before(view.Shift.Start) {
			ordered = view.Shift.Start
		}
		failures = append(failures, s.play(ctx, t, ordered, min(minutes(t.waited), s.now.Sub(ordered))))
	}
	for _, t := range openTickets {
		failures = append(failures, s.play(ctx, t, s.now.Add(-minutes(t.waited)), minutes(t.waited)))
	}
	_, err = s.kitchen.SetAvailability(ctx, soldOut, false)
	return errors.Join(append(failures, err)...)
}

// play orders t and spreads its steps over its wait.
func (s *service) play(ctx context.Context, t ticket, ordered time.Time, wait time.Duration) error {
	end := ordered.Add(wait)
	s.clock = ordered
	placed, err := s.kitchen.Place(ctx, kitchen.Order{Table: t.table, Items: t.items})
	if err != nil {
		return err
	}
	const stepsToDeliver = 3
	for step := 1; step <= t.steps; step++ {
		s.clock = end.Add(-wait * time.Duration(stepsToDeliver-step) / stepsToDeliver)
		if _, err := s.kitchen.Advance(ctx, kitchen.Selection{Folio: placed.Ticket.Folio}); err != nil {
			return err
		}
	}
	s.clock = end
	if t.reason != "" {
		_, err = s.kitchen.Cancel(ctx, placed.Ticket.Folio, t.reason)
	}
	return err
}

func minutes(n int) time.Duration { return time.Duration(n) * time.Minute }
