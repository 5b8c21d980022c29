package store

import (
	"context"
	"fmt"
	"sync/atomic"
	"time"
)

const (
	operationTimeout = 5 * time.Second
	// A write gets one more second for each slowestWriteRate bytes, so that a large import can finish.
	slowestWriteRate = 512 << 10
	restAfterTimeout = time.Second
)

// A limiter gives operations a time limit. After one runs out it fails the next ones at once for
// a moment, so that callers queued behind a hung database do not each wait their own limit in turn.
type limiter struct {
	timeout time.Duration
	last    atomic.Pointer[outcome]
}

// An outcome is how an operation ended, and when.
type outcome struct {
	err error
	at  time.Time
}

// run calls op, which writes size bytes, with a context that only the time limit ends.
func (l *limiter) run(ctx context.Context, size int, op func(context.Context) error) error {
	return l.runWithin(ctx, l.timeout+time.Duration(size/slowestWriteRate)*time.Second, op)
}

// recentTimeout returns an error if an operation ran out of time a moment ago.
func (l *limiter) recentTimeout() error {
	if last := l.last.Load(); last != nil && time.Since(last.at) < restAfterTimeout {
		return last.err
	}
	return nil
}

func (l *limiter) runWithin(ctx context.Context, limit time.Duration, op func(context.Context) error) error {
	if err := l.recentTimeout(); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), limit)
	defer cancel()
	err := op(ctx)
	if err != nil && ctx.Err() != nil {
		l.last.Store(&outcome{fmt.Errorf("no answer within %v a moment ago", limit), time.Now()})
	}
	return explainTimeout(ctx, err, limit)
}

func explainTimeout(ctx context.Context, err error, limit time.Duration) error {
	if err != nil && ctx.Err() == context.DeadlineExceeded {
		return fmt.Errorf("no answer within %v: %w", limit, err)
	}
	return err
}
