package kitchens

import (
	"context"

	"github.com/tizon-mcp/tizon/core/journal"
)

// soleWriter spares each call the query that looks for others' records. An open
// kitchen has its object's storage to itself: whatever else writes there closes
// the kitchen first.
type soleWriter struct {
	journal.Store
	end      int64 // nothing follows it
	endKnown bool
}

func (j *soleWriter) Read(ctx context.Context, after int64, limit int) ([]journal.Record, error) {
	if j.endKnown && after >= j.end {
		return nil, nil
	}
	records, err := j.Store.Read(ctx, after, limit)
	if err == nil && len(records) < limit {
		j.end, j.endKnown = after+int64(len(records)), true
	}
	return records, err
}

// Append forgets the end even when it fails, since it may still have written.
func (j *soleWriter) Append(ctx context.Context, records []journal.Record) error {
	j.endKnown = false
	return j.Store.Append(ctx, records)
}
