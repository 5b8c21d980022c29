// Package live keeps a kitchen's board up to date, by holding a request open until
// the kitchen changes. A hidden page holds none, because a browser allows only six
// connections to a host and its other tabs need them.
package live

import (
	"context"
	"errors"
	"time"

	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/client"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/longjson"
	"github.com/tizon-mcp/tizon/ui/internal/platform"
)

const (
	// A held request every 25 s makes an idle board 3,456 requests a day.
	boardHold = wire.MaxBoardWaitSeconds * time.Second
	// idleInterval spaces the requests to a server that does not hold them.
	idleInterval = 20 * time.Second
	// chimeInterval spaces the requests of a hidden page that may have to chime.
	chimeInterval = 5 * time.Second
	firstBackoff  = 500 * time.Millisecond
	maxBackoff    = 5 * time.Second
	// tickInterval is how often the page is drawn again, so that minutes advance.
	tickInterval = 5 * time.Second
)

// View is the page's view of one kitchen.
type View struct {
	// Board is the latest reading, or nil before the first. A reading never changes.
	Board *wire.Board
	// Trouble says why the board may be stale; it is nil while the board is live.
	Trouble error
	// OnBoard is called with each new reading; before is nil for the first.
	OnBoard func(before, after *wire.Board)
	// Redraw is called when the board, its time or Trouble changes.
	Redraw func()
	// Chimes reports whether a screen would play a sound for a change. If so, a hidden page keeps reading.
	Chimes func() bool

	platform platform.Platform
	client   *client.Client

	etag     string
	known    string        // the value of wire.KnownHeader that came with Board
	readAt   time.Duration // the uptime at which Board.Now was true
	rereads  int           // counts the calls of Reread
	readings int           // counts the boards taken
	retry    context.CancelFunc

	retryAfter time.Duration // what the last reply asked for
}

// New returns a view that has yet to read its board.
func New(p platform.Platform, c *client.Client) *View {
	return &View{platform: p, client: c, OnBoard: func(_, _ *wire.Board) {}, Redraw: func() {}, Chimes: func() bool { return false }}
}

// Start keeps the board up to date in the background, until the client is closed.
func (v *View) Start() {
	v.platform.Go(v.follow)
	v.platform.Go(v.tick)
}

// Now is the kitchen's time: the board's, plus what has passed since it was
// read. The device's own clock plays no part. It needs a board.
func (v *View) Now() time.Time {
	if v.Board.Frozen {
		return v.Board.Now
	}
	return v.Board.Now.Add(v.platform.Uptime() - v.readAt)
}

// Status reports whether there is a board, and Trouble.
func (v *View) Status() (loaded bool, trouble error) { return v.Board != nil, v.Trouble }

// Version is the board's version, or 0 before the first reading.
func (v *View) Version() int64 {
	if v.Board == nil {
		return 0
	}
	return v.Board.Version
}

func (v *View) follow() {
	backoff, unheld := firstBackoff, 0
	for !v.client.Closed() {
		if v.platform.Hidden() {
			v.checkWhileHidden()
			continue
		}
		start, etag, rereads := v.platform.Uptime(), v.etag, v.rereads
		err := v.read(boardHold)
		if errors.Is(err, client.ErrReleased) {
			continue
		}
		v.Trouble = err
		v.Redraw()
		took := v.platform.Uptime() - start
		switch {
		case v.client.NeedsToken && v.Trouble != nil:
			v.waitToRetry(idleInterval)
		case v.Trouble != nil:
			v.waitToRetry(max(backoff, min(v.retryAfter, idleInterval)))
			backoff = min(2*backoff, maxBackoff)
		case v.etag == etag && v.rereads == rereads && took < idleInterval:
			// The server answered early with no news. One that is shutting down does
			// so a few times; one that keeps doing so does not hold requests.
			unheld++
			if unheld > 3 {
				v.waitToRetry(idleInterval - took)
			}
		default:
			backoff, unheld = firstBackoff, 0
		}
	}
}

// checkWhileHidden reads the board only if there is none yet or a screen may chime. It then
// waits for the next check or for the page to be shown.
func (v *View) checkWhileHidden() {
	if (v.Board == nil || v.Chimes()) && !v.client.NeedsToken {
		v.Trouble = v.read(0)
		v.Redraw()
	}
	if v.platform.Hidden() {
		v.waitToRetry(chimeInterval)
	}
}

// VisibilityChanged frees the connections of a page that was hidden, the traffic
// feed's too, and catches up one that was shown.
func (v *View) VisibilityChanged() {
	if v.platform.Hidden() {
		v.client.ReleaseHolds()
		return
	}
	v.Retry()
	v.Reread()
}

func (v *View) waitToRetry(d time.Duration) {
	ctx, cancel := context.WithCancel(v.client.Context())
	defer cancel()
	v.retry = cancel
	v.platform.Sleep(ctx, d)
}

// Retry ends the wait before the next attempt to read the board.
func (v *View) Retry() {
	if v.retry != nil {
		v.retry()
	}
}

func (v *View) tick() {
	for !v.client.Closed() {
		v.client.Sleep(tickInterval)
		if v.Board != nil && !v.Board.Frozen {
			v.Redraw()
		}
	}
}

// Refresh reads the board now, and reports whether it could. It does not set
// Trouble: the loop that Start began does.
func (v *View) Refresh() bool {
	if !v.client.Server.HasRoutes() || v.read(0) != nil {
		return false
	}
	if v.Trouble != nil {
		v.Retry()
	}
	return true
}

// Reread discards the readings under way and reads the board afresh. It is for
// when the kitchen was rewound, or the device may have slept.
func (v *View) Reread() {
	v.rereads++
	v.etag = ""
	v.Refresh()
}

// read takes the server's board, unless a newer one arrived meanwhile.
func (v *View) read(hold time.Duration) error {
	r := frames.Request{Method: "GET", Path: "api/tablero"}
	if v.etag != "" && v.Trouble == nil {
		r.Headers = r.Headers.With("If-None-Match", v.etag)
	} else {
		hold = 0
	}
	if v.known != "" {
		r.Headers = r.Headers.With(wire.KnownHeader, v.known)
	}
	// Another reading may replace v.Board before this one is answered.
	earlier, rereads, readings := v.Board, v.rereads, v.readings
	response, err := v.client.Hold(r, hold)
	readAt := v.platform.Uptime()
	etag := response.Headers.Get("ETag")
	v.retryAfter = response.RetryAfter()
	switch {
	case err != nil:
		return err
	case response.Status == 304, v.readings != readings && etag != "" && etag == v.etag:
		return nil
	case response.Status != 200:
		return response.Problem()
	}
	next, err := longjson.Decode[wire.Board](response.Body, platform.Yielder(v.platform))
	if err != nil || next.Now.IsZero() || !next.Complete(earlier) {
		return client.NotOurs()
	}
	overtaken := v.readings != readings && next.Version < v.Board.Version
	if v.rereads != rereads || overtaken || v.client.Closed() {
		return nil
	}
	before := v.Board
	v.Board, v.etag, v.known, v.readAt = next, etag, response.Headers.Get(wire.KnownHeader), readAt
	v.readings++
	v.OnBoard(before, next)
	v.Redraw()
	return nil
}
