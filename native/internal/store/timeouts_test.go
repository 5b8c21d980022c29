package store

import (
	"context"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tizon-mcp/tizon/core/journal"
	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

// A freezingEngine holds no record, and answers nothing from its first append on.
type freezingEngine struct {
	engine
	frozen bool
}

func (*freezingEngine) loadCheckpoint(context.Context, string) (checkpointRow, error) {
	return checkpointRow{}, nil
}

func (e *freezingEngine) read(ctx context.Context, _ string, _, _ int64, _ int) ([]row, error) {
	if e.frozen {
		<-ctx.Done()
	}
	time.Sleep(time.Millisecond)
	return nil, ctx.Err()
}

func (e *freezingEngine) append(ctx context.Context, _ string, _ *int64, _ []journal.Record) error {
	e.frozen = true
	<-ctx.Done()
	return ctx.Err()
}

// The clock is simulated. A freeze in mid-write is the worst case, since a read follows the write.
func TestCallersOfAFrozenDatabaseShareOneWait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := &Store{engine: &freezingEngine{}}
		s.reads.timeout, s.writes.timeout = operationTimeout, operationTimeout
		k := testkit.Must(kitchen.Open(t.Context(), s, kitchen.Options{}))
		started := time.Now()
		var callers sync.WaitGroup
		// The writers queue behind this read, so they share the next one and go straight to their appends.
		callers.Go(func() { _ = k.Journal.Refresh(t.Context()) })
		synctest.Wait()
		for range 3 {
			callers.Go(func() {
				if _, err := k.Configure(t.Context(), kitchen.Settings{Currency: "USD"}); err == nil {
					t.Error("a write succeeded")
				}
			})
		}
		callers.Wait()
		if waited := time.Since(started).Round(time.Second); waited != 6*time.Second {
			t.Errorf("the last caller waited %v, want 6s", waited)
		}
	})
}
