package store

import (
	"context"
	"testing"
	"testing/synctest"
	"time"
)

func hang(ctx context.Context) error {
	<-ctx.Done()
	return ctx.Err()
}

func TestAQueueBehindAHungDatabaseWaitsOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l, start := limiter{timeout: operationTimeout}, time.Now()
		for range 100 {
			wantError(t, l.run(t.Context(), 0, hang), "no answer within 5s")
		}
		if waited := time.Since(start); waited != operationTimeout {
			t.Errorf("the queue waited %v", waited)
		}
		time.Sleep(restAfterTimeout)
		must(t, l.run(t.Context(), 0, func(context.Context) error { return nil }))
	})
}

func TestALargeWriteGetsMoreTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := limiter{timeout: operationTimeout}
		wantError(t, l.run(t.Context(), 10<<20, hang), "no answer within 25s")
	})
}
