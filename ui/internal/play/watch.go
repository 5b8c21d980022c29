package play

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/ui/internal/client"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/longjson"
	"github.com/tizon-mcp/tizon/ui/internal/platform"
)

const (
	// With the board's, a hold this long keeps an idle page under 5,000 requests a day.
	feedHold      = protocol.MaxTrafficWaitSeconds * time.Second
	feedRetry     = time.Second
	feedRetryMax  = 10 * time.Second
	feedBreak     = 50 * time.Millisecond // gathers a busy client's exchanges into batches
	feedIdleCheck = 250 * time.Millisecond
)

var errNoFeed = errors.New("the server has no traffic feed")

// feed is the page's place in a native server's list of its clients' exchanges.
type feed struct {
	probe  string
	epochs []string // one for each server process seen, the latest first
	last   int64
	lost   int
}

// joinFeed starts showing other clients' exchanges, if the server lists them.
func (p *Playground) joinFeed(v *visit) {
	server := v.conn.Client.Server
	ownWorker := p.onWorker && strings.HasPrefix(p.app.Folder(), server.Origin+"/")
	if v.watching || server.InTab() || !server.HasBoard() || ownWorker || !v.conn.May(protocol.Owner) {
		return
	}
	f := p.feeds[server]
	if f == nil {
		f = &feed{probe: fmt.Sprintf("%016x", rand.Uint64())}
	}
	if _, err := p.readFeed(v, f, 0); errors.Is(err, errNoFeed) {
		return
	}
	p.feeds[server], v.conn.Client.Probe, v.watching = f, f.probe, true
	p.app.Go(func() { p.watch(v, f) })
}

// watch holds no connection while the frames are out of sight, because a browser
// allows only six to a host and other tabs need them.
func (p *Playground) watch(v *visit, f *feed) {
	// After any gap the first request is not held: the server may have restarted,
	// and its new count may happen to equal the old one.
	hold, delay := feedHold, feedRetry
	for !v.conn.Client.Closed() {
		if p.app.Platform.Hidden() || p.app.Screen != screenID || v.conn.Live.Trouble != nil {
			hold, delay = 0, feedRetry
			v.conn.Client.Sleep(feedIdleCheck)
			continue
		}
		start := p.app.Platform.Uptime()
		moved, err := p.readFeed(v, f, hold)
		switch {
		case errors.Is(err, errNoFeed):
			v.watching = false
			p.app.Redraw()
			return
		case errors.Is(err, client.ErrReleased):
			hold = 0
		case err != nil:
			hold = 0
			v.conn.Client.Sleep(min(delay, feedRetryMax))
			delay = min(2*delay, feedHold)
		case moved || hold == 0 || p.app.Platform.Uptime()-start > feedHold/4:
			hold, delay = feedHold, feedRetry
			v.conn.Client.Sleep(feedBreak)
		default: // something on the way does not hold requests
			v.conn.Client.Sleep(delay)
			delay = min(2*delay, feedHold)
		}
	}
}

func (p *Playground) readFeed(v *visit, f *feed, hold time.Duration) (moved bool, err error) {
	response, err := v.conn.Client.Hold(frames.Request{Method: "GET", Path: fmt.Sprintf("api/trafico?tras=%d", f.last)}, hold)
	if err != nil || !slices.Contains([]int{200, 403, 404}, response.Status) {
		return false, errors.Join(err, errors.New("the feed did not answer"))
	}
	pause := platform.Yielder(p.app.Platform)
	traffic, err := longjson.Decode[protocol.Traffic](response.Body, pause)
	if err != nil || traffic.Epoch == "" {
		return false, errNoFeed
	}
	switch at := slices.Index(f.epochs, traffic.Epoch); {
	case at > 0:
		return false, errNoFeed // replicas take turns to answer, each with its own list
	case at < 0:
		f.epochs = slices.Insert(f.epochs, 0, traffic.Epoch)
		if f.last > 0 {
			for _, e := range v.conn.Client.Log.Exchanges {
				e.Restarted = e.Client != "" // all of those came from an earlier process
			}
			f.last = 0
			return true, nil
		}
	}
	moved = traffic.Last != f.last
	f.last, f.lost = traffic.Last, f.lost+int(traffic.Lost)
	var newest *frames.Exchange
	for _, item := range traffic.Exchanges {
		if item.Probe != f.probe { // the page has logged its own calls already
			e := frames.FromTraffic(item)
			v.conn.Client.Record(e)
			if !e.IsWatchedEvent() { // the call that caused it stays open
				newest = e
			}
			p.app.Redraw()
			pause()
		}
	}
	if newest != nil && v == p.visit {
		p.follow(newest)
		p.app.Redraw()
	}
	return moved, nil
}
