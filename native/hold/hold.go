// Package hold does a native process's waiting: held requests and subscriptions, on
// HTTP and on stdio, wait here until the service's state changes.
package hold

import (
	"context"
	"sync"
	"time"

	"github.com/tizon-mcp/tizon/core/mcp/rpc"
	"github.com/tizon-mcp/tizon/core/mcp/service"
)

// PollEvery is how soon those who wait learn of another process's write. One
// query serves them all, needs nothing special of the database, and has no subscription
// to lose when a database restarts.
const PollEvery = 80 * time.Millisecond

// retryAfter is how soon Follow repeats a delivery that failed.
const retryAfter = time.Second

// A Holder keeps callers waiting until the state changes.
type Holder struct {
	// Subscriptions admits up to rpc.MaxStreams streams. Call Release as each ends.
	Subscriptions *rpc.Subscriptions

	state service.State
	poll  bool

	mu      sync.Mutex
	streams int
	waiting int
	failed  chan struct{} // not nil while the poller runs; closed if the store fails
}

// New returns a service's Holder. Nobody can wait for a service that has no State.
func New(s service.Service) *Holder {
	h := &Holder{state: s.State, poll: s.Shared}
	if s.Watcher != nil {
		h.Subscriptions = &rpc.Subscriptions{Watcher: s.Watcher, Admit: h.admit}
	}
	return h
}

// Wait returns when the state is no longer at a version, the
// store fails, the limit has passed or ctx ends.
func (h *Holder) Wait(ctx context.Context, version int64, limit time.Duration) {
	h.waitFor(ctx, h.state.Moved(version), limit)
}

func (h *Holder) waitFor(ctx context.Context, moved <-chan struct{}, limit time.Duration) {
	failed := h.join()
	defer h.leave()
	select {
	case <-moved:
	case <-time.After(limit):
	case <-failed:
	case <-ctx.Done():
	}
}

// Follow calls deliver at once, after every change, and at least once in each
// period, until ctx ends. Changes made during one call share the next.
func (h *Holder) Follow(ctx context.Context, period time.Duration, deliver func() error) {
	for ctx.Err() == nil {
		moved, limit := h.state.Moved(h.state.Version()), period
		if deliver() != nil {
			limit = retryAfter
		}
		h.waitFor(ctx, moved, limit)
	}
}

func (h *Holder) admit(context.Context) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.streams == rpc.MaxStreams {
		return false
	}
	h.streams++
	return true
}

// Release frees the place of a stream that has ended.
func (h *Holder) Release() {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.streams--
}

func (h *Holder) join() <-chan struct{} {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.waiting++
	if h.poll && h.failed == nil {
		h.failed = make(chan struct{})
		go h.pollWhileWaited()
	}
	return h.failed
}

func (h *Holder) leave() {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.waiting--
}

// pollWhileWaited ends when nobody waits. It also ends, releasing everyone,
// when the store fails, so that callers are told at once.
func (h *Holder) pollWhileWaited() {
	for running := true; running; {
		time.Sleep(PollEvery)
		err := h.state.Refresh(context.Background())
		h.mu.Lock()
		running = err == nil && h.waiting > 0
		if !running {
			close(h.failed)
			h.failed = nil
		}
		h.mu.Unlock()
	}
}
