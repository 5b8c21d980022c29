package journal

import (
	"context"
	"slices"
	"sync"
)

// Memory is a Store that lasts as long as the process.
type Memory struct {
	mu         sync.Mutex
	records    []Record
	checkpoint Checkpoint
}

// NewMemory returns an empty store.
func NewMemory() *Memory { return &Memory{} }

// Read implements Store.
func (m *Memory) Read(_ context.Context, after int64, limit int) ([]Record, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	tail := m.records[min(max(after, 0), int64(len(m.records))):]
	return slices.Clone(tail[:min(limit, len(tail))]), nil
}

// Append implements Store.
func (m *Memory) Append(_ context.Context, records []Record) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	if len(records) > 0 && records[0].Seq != int64(len(m.records))+1 {
		return ErrConflict
	}
	m.records = append(m.records, records...)
	return nil
}

// LoadCheckpoint implements Store.
func (m *Memory) LoadCheckpoint(context.Context) (Checkpoint, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.checkpoint, nil
}

// SaveCheckpoint implements Store.
func (m *Memory) SaveCheckpoint(_ context.Context, c Checkpoint) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	if c.Seq > m.checkpoint.Seq || c.Version > m.checkpoint.Version {
		m.checkpoint = c
	}
	return nil
}

// Ping implements Store.
func (m *Memory) Ping(context.Context) error { return nil }
