// Package platformtest is a browser for tests. Like a real one it runs one piece of
// work at a time, but on the fake clock of testing/synctest.
package platformtest

import (
	"context"
	"fmt"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/platform"
)

// Browser implements [platform.Platform]. Its exported fields are for a test to
// set and read.
type Browser struct {
	// Platform is nil: a method that no test has needed yet panics.
	platform.Platform

	// Serve answers each request. To hold one, it calls Sleep, and to answer
	// bit by bit, EventStream.
	Serve func(ctx context.Context, url string, r frames.Request) (frames.Response, error)

	Storage    map[string]string // localStorage, by its whole keys
	Location   string            // the address bar
	Earlier    []string          // the history before it, oldest first
	Parameters map[string]string // its query
	OutOfSight bool
	Revisited  bool              // this entry of the history has been visited before
	Insecure   bool              // the page has no Web Crypto
	Used       map[string]bool   // the selectors for which InUse holds
	Downloads  map[string]string // by file name
	ScrolledTo []string          // the selectors given to ScrollPanel
	Chimes     int
	// FromFrame sends the page a message from the MCP App that it last listened to.
	FromFrame func(message string)
	// MeasureList is the last function given to WatchList.
	MeasureList func(before, after int)
	Revealed    []string // and to Reveal
	Focused     string   // the last given to Focus

	t        *testing.T
	streams  map[context.Context]*pipe // by request, from EventStream until Fetch returns
	started  time.Time
	working  int           // pieces of work that have not ended
	progress chan struct{} // signalled when one ends or blocks

	mu    sync.Mutex
	turns []chan struct{} // the first is running
}

// Run runs test as the page's first piece of work, and then waits for all other
// work to end. A test must therefore close the clients that it opens.
func Run(t *testing.T, test func(t *testing.T, b *Browser)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		b := &Browser{
			Storage: map[string]string{}, Parameters: map[string]string{}, Used: map[string]bool{}, Downloads: map[string]string{}, Location: "http://page.test/",
			t: t, streams: map[context.Context]*pipe{}, started: time.Now(), progress: make(chan struct{}, 1),
		}
		<-b.queue()
		defer b.Until("all work to end", func() bool { return b.working == 0 })
		test(t, b)
	})
}

// Until lets other work run until a condition holds. It fails the test if an hour
// of the fake clock passes first.
func (b *Browser) Until(what string, holds func() bool) {
	b.t.Helper()
	deadline := time.After(time.Hour)
	for expired := false; !holds(); {
		if expired {
			b.t.Fatalf("gave up waiting for %s", what)
		}
		b.release()
		select {
		case <-b.progress:
		case <-deadline:
			expired = true
		}
		synctest.Wait()
		<-b.queue()
	}
}

// queue returns a channel that is closed when the caller's turn comes.
func (b *Browser) queue() <-chan struct{} {
	b.mu.Lock()
	defer b.mu.Unlock()
	turn := make(chan struct{})
	b.turns = append(b.turns, turn)
	if len(b.turns) == 1 {
		close(turn)
	}
	return turn
}

// release gives the turn to the next in the queue.
func (b *Browser) release() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.turns = b.turns[1:]
	if len(b.turns) > 0 {
		close(b.turns[0])
	}
}

// yield is release for work that Until should hear of.
func (b *Browser) yield() {
	b.release()
	select {
	case b.progress <- struct{}{}:
	default:
	}
}

// Go queues work behind what is already waiting to run.
func (b *Browser) Go(work func()) {
	b.working++
	turn := b.queue()
	go func() {
		<-turn
		work()
		b.working--
		b.yield()
	}()
}

// Sleep lets other work run for d, or until ctx ends.
func (b *Browser) Sleep(ctx context.Context, d time.Duration) {
	ctx, cancel := context.WithTimeout(ctx, d)
	defer cancel()
	b.Wait(ctx.Done())
}

// Wait lets other work run until done is closed.
func (b *Browser) Wait(done <-chan struct{}) {
	b.yield()
	<-done
	<-b.queue()
}

// Uptime is the fake time since the test began.
func (b *Browser) Uptime() time.Duration { return time.Since(b.started) }

// Load reads Storage.
func (b *Browser) Load(key string) string { return b.Storage[platform.StoragePrefix+key] }

// Store writes Storage.
func (b *Browser) Store(key, value string) { b.Storage[platform.StoragePrefix+key] = value }

// Download adds to Downloads.
func (b *Browser) Download(name, _, content string) { b.Downloads[name] = content }

// ScrollPanel adds to ScrolledTo.
func (b *Browser) ScrollPanel(selector string) { b.ScrolledTo = append(b.ScrolledTo, selector) }

// ScrollIdlePanel adds to ScrolledTo.
func (b *Browser) ScrollIdlePanel(selector string) { b.ScrollPanel(selector) }

// InUse reads Used.
func (b *Browser) InUse(selector string) bool { return b.Used[selector] }

// Hidden reads OutOfSight.
func (b *Browser) Hidden() bool { return b.OutOfSight }

// Address reads Location.
func (b *Browser) Address() string { return b.Location }

// FormatClock writes the time in UTC.
func (*Browser) FormatClock(t time.Time, _, _ string) string { return t.UTC().Format("15:04") }

// FormatMoney writes the cents and the currency.
func (*Browser) FormatMoney(cents int64, _, currency string) string {
	return fmt.Sprint(cents, " ", currency)
}

// SetAddress writes Location.
func (b *Browser) SetAddress(address string) { b.Location = address }

// Parameter reads Parameters.
func (b *Browser) Parameter(name string) string { return b.Parameters[name] }

// SetParameter writes Parameters.
func (b *Browser) SetParameter(name, value string) { b.Parameters[name] = value }

// FirstVisit reads Revisited, and sets it.
func (b *Browser) FirstVisit() bool {
	first := !b.Revisited
	b.Revisited = true
	return first
}

// CameBack is false: the page is never loaded again.
func (*Browser) CameBack() bool { return false }

// SetRootAttribute does nothing.
func (*Browser) SetRootAttribute(_, _ string) {}

// SetTitle does nothing.
func (*Browser) SetTitle(string) {}

// Reveal adds to Revealed.
func (b *Browser) Reveal(selector string) { b.Revealed = append(b.Revealed, selector) }

// Focus writes Focused.
func (b *Browser) Focus(selector string) { b.Focused = selector }

// JumpTo is Focus.
func (b *Browser) JumpTo(selector string) { b.Focus(selector) }

// ScrollToTop does nothing.
func (*Browser) ScrollToTop(string) {}

// Chime adds to Chimes.
func (b *Browser) Chime() { b.Chimes++ }

// ExpectSound does nothing.
func (*Browser) ExpectSound(bool) {}

// Muted is false.
func (*Browser) Muted() bool { return false }

// OnLeaveFullScreen does nothing.
func (*Browser) OnLeaveFullScreen(func()) {}

// WatchList sets MeasureList.
func (b *Browser) WatchList(_ string, f func(before, after int)) { b.MeasureList = f }

// Theme is always light.
func (b *Browser) Theme() string { return "light" }

// ListenToFrame stands for an MCP App that greets its host. FromFrame says any more.
func (b *Browser) ListenToFrame(_ context.Context, _ string, receive func(string)) {
	b.FromFrame = receive
	receive(`{"jsonrpc":"2.0","id":1,"method":"ui/initialize"}`)
}

// PostToFrame drops the message, which a test finds in the client's log.
func (b *Browser) PostToFrame(_, _ string) {}
