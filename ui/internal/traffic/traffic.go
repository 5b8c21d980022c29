// Package traffic adds to the page's log the exchanges of a native server's other clients,
// such as Claude Code. The server lists them at api/trafico, its feed.
package traffic

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/client"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/longjson"
	"github.com/tizon-mcp/tizon/ui/internal/platform"
)

const (
	// A hold this long, beside a monitor's, keeps an idle page under 5,000 requests a day.
	feedHold      = protocol.MaxTrafficWaitSeconds * time.Second
	feedRetry     = time.Second
	feedRetryMax  = 10 * time.Second
	feedBreak     = 50 * time.Millisecond // gathers a busy client's exchanges into batches
	feedIdleCheck = 250 * time.Millisecond
)

var errNoFeed = errors.New("the server has no traffic feed")

// A Position is how far the page has read a server's feed. It outlasts a connection, so
// that returning to a server repeats no exchange.
type Position struct {
	// Lost counts the exchanges that the server dropped before the page read them.
	Lost int

	probe  string   // marks the page's own calls in the feed
	epochs []string // one for each server process seen, the latest first
	last   int64
}

// A Feed reads one connection's feed.
type Feed struct {
	App  *app.App
	Conn *app.Connection
	*Position
	// Screen is the ID of the screen that shows the log.
	Screen string
	// Show is called with the newest exchange of each batch.
	Show func(*frames.Exchange)
	// Watching holds while the feed is being read.
	Watching bool
}

// Join starts reading in the background, if the server has a feed and this device may read
// it. It blocks for the first reading.
func (f *Feed) Join() {
	server := f.Conn.Client.Server
	if f.Watching || server.InTab() || !server.HasRoutes() || !f.Conn.May(protocol.Owner) {
		return
	}
	f.probe = cmp.Or(f.probe, fmt.Sprintf("%016x", rand.Uint64()))
	if _, err := f.read(0); errors.Is(err, errNoFeed) {
		return
	}
	f.Conn.Client.Probe, f.Watching = f.probe, true
	f.App.Go(f.watch)
}

// watch holds no connection while the frames are out of sight, because a browser
// allows only six to a host and other tabs need them.
func (f *Feed) watch() {
	// After any gap the first request is not held: the server may have restarted,
	// and its new count may happen to equal the old one.
	hold, delay := feedHold, feedRetry
	for !f.Conn.Client.Closed() {
		if f.App.Platform.Hidden() || f.App.Screen != f.Screen || f.Conn.Trouble() != nil {
			hold, delay = 0, feedRetry
			f.Conn.Client.Sleep(feedIdleCheck)
			continue
		}
		start := f.App.Platform.Uptime()
		moved, err := f.read(hold)
		switch {
		case errors.Is(err, errNoFeed):
			f.Watching = false
			f.App.Redraw()
			return
		case errors.Is(err, client.ErrReleased):
			hold = 0
		case err != nil:
			hold = 0
			f.Conn.Client.Sleep(min(delay, feedRetryMax))
			delay = min(2*delay, feedHold)
		case moved || hold == 0 || f.App.Platform.Uptime()-start > feedHold/4:
			hold, delay = feedHold, feedRetry
			f.Conn.Client.Sleep(feedBreak)
		default: // something on the way does not hold requests
			f.Conn.Client.Sleep(delay)
			delay = min(2*delay, feedHold)
		}
	}
}

func (f *Feed) read(hold time.Duration) (moved bool, err error) {
	response, err := f.Conn.Client.Hold(frames.Request{Method: "GET", Path: fmt.Sprintf("api/trafico?tras=%d", f.last)}, hold)
	if err != nil || !slices.Contains([]int{200, 403, 404}, response.Status) {
		return false, errors.Join(err, errors.New("the feed did not answer"))
	}
	pause := platform.Yielder(f.App.Platform)
	batch, err := longjson.Decode[protocol.Traffic](response.Body, pause)
	if err != nil || batch.Epoch == "" {
		return false, errNoFeed
	}
	switch at := slices.Index(f.epochs, batch.Epoch); {
	case at > 0:
		return false, errNoFeed // replicas take turns to answer, each with its own list
	case at < 0:
		f.epochs = slices.Insert(f.epochs, 0, batch.Epoch)
		if f.last > 0 {
			for _, e := range f.Conn.Client.Log.Exchanges {
				e.Restarted = e.Client != "" // all of those came from an earlier process
			}
			f.last = 0
			return true, nil
		}
	}
	moved = batch.Last != f.last
	f.last, f.Lost = batch.Last, f.Lost+int(batch.Lost)
	var newest *frames.Exchange
	for _, item := range batch.Exchanges {
		if item.Probe != f.probe { // the page has logged its own calls already
			e := frames.FromTraffic(item)
			f.Conn.Client.Record(e)
			if !e.IsWatchedEvent() { // the call that caused it stays open
				newest = e
			}
			f.App.Redraw()
			pause()
		}
	}
	if newest != nil && !f.Conn.Client.Closed() {
		f.Show(newest)
		f.App.Redraw()
	}
	return moved, nil
}
