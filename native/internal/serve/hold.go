package serve

import (
	"context"
	"sync"
	"time"

	"github.com/tizon-mcp/tizon/core/kitchen"
)

// pollEvery is how soon a held board learns of another process's write. One
// query serves every board, needs nothing of the engine, and has no
// subscription to lose when a database restarts.
const pollEvery = 80 * time.Millisecond

// A holder keeps board requests waiting until the journal moves.
type holder struct {
	kitchen *kitchen.Kitchen
	poll    bool
	stop    <-chan struct{}

	mu      sync.Mutex
	waiting int
	failed  chan struct{} // not nil while the poller runs; closed if the store fails
}

func (h *holder) hold(ctx context.Context, version int64, limit time.Duration) {
	failed := h.join()
	defer h.leave()
	select {
	case <-h.kitchen.Moved(version):
	case <-time.After(limit):
	case <-failed:
	case <-ctx.Done():
	case <-h.stop:
	}
}

func (h *holder) join() <-chan struct{} {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.waiting++
	if h.poll && h.failed == nil {
		h.failed = make(chan struct{})
		go h.pollWhileWaited()
	}
	return h.failed
}

func (h *holder) leave() {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.waiting--
}

// pollWhileWaited ends when nobody waits. It also ends, releasing everyone,
// when the store fails, so that screens say so at once.
func (h *holder) pollWhileWaited() {
	for running := true; running; {
		time.Sleep(pollEvery)
		err := h.kitchen.Refresh(context.Background())
		h.mu.Lock()
		running = err == nil && h.waiting > 0
		if !running {
			close(h.failed)
			h.failed = nil
		}
		h.mu.Unlock()
	}
}
