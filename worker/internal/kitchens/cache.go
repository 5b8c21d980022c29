package kitchens

import (
	"context"
	"maps"
	"net/http"
	"slices"
	"time"

	"github.com/tizon-mcp/tizon/core/journal"
	"github.com/tizon-mcp/tizon/core/kitchen"
)

// workerd never says that a Durable Object has gone, so open kitchens are
// evicted by age and by their estimated size. An evicted one is reopened from its storage.
const (
	maxIdle      = 5 * time.Minute
	maxOpenBytes = 8 << 20
	baseBytes    = 64 << 10 // of any kitchen, so at most 128 are open
)

// cache holds the open kitchens by Object.Key.
type cache map[int]*entry

type entry struct {
	mode    Mode
	kitchen *kitchen.Kitchen
	handler http.Handler
	store   *sizedJournal
	usedAt  time.Time
}

func (e *entry) size() int { return baseBytes + e.store.bytes }

// evictAround notes that a kitchen was used. It then drops the others that are
// idle, and the least recently used until the rest fit in maxOpenBytes.
func (c cache) evictAround(used int, now time.Time) {
	total := 0
	for key, e := range c {
		if key == used {
			e.usedAt = now
		}
		if now.Sub(e.usedAt) > maxIdle {
			delete(c, key)
		} else {
			total += e.size()
		}
	}
	if total <= maxOpenBytes {
		return
	}
	oldestFirst := slices.SortedFunc(maps.Keys(c), func(a, b int) int { return c[a].usedAt.Compare(c[b].usedAt) })
	for _, key := range oldestFirst {
		if key != used && total > maxOpenBytes {
			total -= c[key].size()
			delete(c, key)
		}
	}
}

// sizedJournal estimates the size of a kitchen's state: its last checkpoint, and
// what has been appended since.
type sizedJournal struct {
	journal.Store
	bytes int
}

func (j *sizedJournal) Append(ctx context.Context, records []journal.Record) error {
	err := j.Store.Append(ctx, records)
	if err == nil {
		j.bytes += dataBytes(records)
	}
	return err
}

func (j *sizedJournal) LoadCheckpoint(ctx context.Context) (journal.Checkpoint, error) {
	c, err := j.Store.LoadCheckpoint(ctx)
	j.bytes = len(c.Data)
	return c, err
}

func (j *sizedJournal) SaveCheckpoint(ctx context.Context, c journal.Checkpoint) error {
	j.bytes = len(c.Data)
	return j.Store.SaveCheckpoint(ctx, c)
}

func dataBytes(records []journal.Record) int {
	total := 0
	for _, r := range records {
		total += len(r.Data)
	}
	return total
}
