package kitchens

import (
	"context"
	"math"
	"slices"
	"time"

	"github.com/tizon-mcp/tizon/core/kitchen"
)

// draft is a new kept kitchen's journal. It shows the Worker's settings at
// once but stores them only with the first change, so that looking at the
// kitchen leaves it empty enough to take a backup.
type draft struct {
	kitchen.Journal
	unsaved []kitchen.Record
}

func newDraft(ctx context.Context, empty kitchen.Journal, settings kitchen.Settings, now func() time.Time) (*draft, error) {
	scratch := kitchen.NewMemoryJournal()
	k, err := kitchen.Open(ctx, scratch, kitchen.Options{Now: now})
	if err != nil {
		return nil, err
	}
	if _, err := k.Configure(ctx, settings); err != nil {
		return nil, err
	}
	unsaved, err := scratch.Read(ctx, 0, math.MaxInt32)
	return &draft{empty, unsaved}, err
}

func (j *draft) Read(ctx context.Context, after int64, limit int) ([]kitchen.Record, error) {
	if after >= int64(len(j.unsaved)) {
		return j.Journal.Read(ctx, after, limit)
	}
	rest := j.unsaved[after:]
	return rest[:min(limit, len(rest))], nil
}

func (j *draft) Append(ctx context.Context, records []kitchen.Record) error {
	err := j.Journal.Append(ctx, slices.Concat(j.unsaved, records))
	if err == nil {
		j.unsaved = nil
	}
	return err
}
