package store

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tizon-mcp/tizon/internal/testkit"
)

func hang(ctx context.Context) error {
	<-ctx.Done()
	return ctx.Err()
}

func TestAQueueBehindAHungDatabaseWaitsOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l, start := limiter{timeout: operationTimeout}, time.Now()
		for range 100 {
			testkit.WantError(t, l.run(t.Context(), 0, hang), "no answer within 5s")
		}
		if waited := time.Since(start); waited != operationTimeout {
			t.Errorf("the queue waited %v", waited)
		}
		time.Sleep(restAfterTimeout)
		testkit.NoError(t, l.run(t.Context(), 0, func(context.Context) error { return nil }))
	})
}

func TestALargeWriteGetsMoreTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := limiter{timeout: operationTimeout}
		testkit.WantError(t, l.run(t.Context(), 10<<20, hang), "no answer within 25s")
	})
}
