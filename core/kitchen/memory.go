package kitchen

import (
	"context"
	"slices"
	"sync"
)

// A MemoryJournal is a Journal that lasts as long as the process.
type MemoryJournal struct {
	mu         sync.Mutex
	records    []Record
	checkpoint Checkpoint
}

// NewMemoryJournal returns an empty journal.
func NewMemoryJournal() *MemoryJournal { return &MemoryJournal{} }

// Read implements Journal.
func (j *MemoryJournal) Read(_ context.Context, after int64, limit int) ([]Record, error) {
	j.mu.Lock()
	defer j.mu.Unlock()
	tail := j.records[min(max(after, 0), int64(len(j.records))):]
	return slices.Clone(tail[:min(limit, len(tail))]), nil
}

// Append implements Journal.
func (j *MemoryJournal) Append(_ context.Context, records []Record) error {
	j.mu.Lock()
	defer j.mu.Unlock()
	if len(records) > 0 && records[0].Seq != int64(len(j.records))+1 {
		return ErrConflict
	}
	j.records = append(j.records, records...)
	return nil
}

// LoadCheckpoint implements Journal.
func (j *MemoryJournal) LoadCheckpoint(context.Context) (Checkpoint, error) {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.checkpoint, nil
}

// SaveCheckpoint implements Journal.
func (j *MemoryJournal) SaveCheckpoint(_ context.Context, c Checkpoint) error {
	j.mu.Lock()
	defer j.mu.Unlock()
	if c.Seq > j.checkpoint.Seq || c.Version > j.checkpoint.Version {
		j.checkpoint = c
	}
	return nil
}

// Ping implements Journal.
func (j *MemoryJournal) Ping(context.Context) error { return nil }
