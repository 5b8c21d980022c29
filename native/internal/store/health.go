package store

import (
	"bytes"
	"context"
	"math"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tizon-mcp/tizon/core/journal"
)

const (
	// probeKitchen is the id under which Ping tries a write. No transaction leaves rows in it.
	probeKitchen = ""
	// probeInterval bounds how often Ping writes, because anyone may ask for /salud.
	probeInterval = time.Second

	probeRowBytes = 1 << 10
	// A nearly full disk takes a small write after refusing a larger one, so the probe that
	// follows a failure is as large as the write that failed, up to maxProbeBytes, plus probeMargin.
	probeMargin   = 64 << 10
	maxProbeBytes = 1 << 20
)

// health is what a store has lately learnt about its database.
type health struct {
	probing    sync.Mutex
	lastWrite  atomic.Pointer[outcome]
	probeBytes atomic.Int64
	damaged    atomic.Bool
}

func (h *health) noteWrite(size int, err error) {
	if err == nil {
		h.probeBytes.Store(0)
	} else {
		h.probeBytes.Store(max(h.probeBytes.Load(), int64(min(size, maxProbeBytes)+probeMargin)))
	}
	h.lastWrite.Store(&outcome{err, time.Now()})
}

// probeRecords returns records to try a write with. Their numbers are random so that replicas
// never wait for each other's.
func (h *health) probeRecords() []journal.Record {
	records := make([]journal.Record, 1+h.probeBytes.Load()/probeRowBytes)
	first, data := rand.Int64N(math.MaxInt64/2), bytes.Repeat([]byte{' '}, probeRowBytes)
	for i := range records {
		records[i] = journal.Record{Seq: first + int64(i), Data: data}
	}
	return records
}

// Ping returns nil while the database can be read and written. It reads every time, and commits
// a write that leaves nothing behind unless another write has ended within the last second.
func (s *Store) Ping(ctx context.Context) error {
	if _, err := s.Read(ctx, math.MaxInt64, 1); err != nil {
		return err
	}
	h := &s.health
	h.probing.Lock()
	defer h.probing.Unlock()
	if last := h.lastWrite.Load(); last != nil && time.Since(last.at) < probeInterval {
		return s.failure("write to", last.err)
	}
	return s.failure("write to", s.probe(ctx))
}

// probe commits a write that leaves nothing behind.
func (s *Store) probe(ctx context.Context) error {
	err := s.writes.run(ctx, 0, func(ctx context.Context) error { return s.engine.probeWrite(ctx, s.health.probeRecords()) })
	s.health.noteWrite(0, err)
	return err
}
