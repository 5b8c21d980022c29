package app

import (
	"context"
	"time"

	"github.com/tizon-mcp/tizon/ui/internal/board"
	"github.com/tizon-mcp/tizon/ui/internal/wire"
)

const (
	// A held request every 25 s makes an idle board 3,456 requests a day.
	boardHold = 25 * time.Second
	holdGrace = 10 * time.Second
	// idleInterval spaces the requests to a server that does not hold them.
	idleInterval = 20 * time.Second
	firstBackoff = 500 * time.Millisecond
	maxBackoff   = 5 * time.Second
	tickInterval = 5 * time.Second
	// busySlice is how long decoding may keep the page from answering.
	busySlice = 25 * time.Millisecond
)

// Now is the kitchen's time: the board's, plus what has passed since it was
// read. The device's own clock plays no part. It needs a board.
func (c *Connection) Now() time.Time {
	if c.Board.Frozen {
		return c.Board.Now
	}
	return c.Board.Now.Add(c.app.Platform.Uptime() - c.readAt)
}

// follow keeps the board up to date until the connection closes.
func (c *Connection) follow() {
	backoff, unheld := firstBackoff, 0
	for !c.Closed() {
		start, etag, epoch := c.app.Platform.Uptime(), c.etag, c.epoch
		c.Trouble = c.readBoard(boardHold)
		c.app.Redraw()
		took := c.app.Platform.Uptime() - start
		switch {
		case c.NeedsToken && c.Trouble != nil:
			c.rest(idleInterval)
		case c.Trouble != nil:
			c.rest(backoff)
			backoff = min(2*backoff, maxBackoff)
		case c.etag == etag && c.epoch == epoch && took < idleInterval:
			// Once or twice is a server that is shutting down.
			if unheld++; unheld > 3 {
				c.rest(idleInterval - took)
			}
		default:
			backoff, unheld = firstBackoff, 0
		}
	}
}

func (c *Connection) rest(d time.Duration) {
	ctx, cancel := context.WithCancel(c.ctx)
	defer cancel()
	c.retry = cancel
	c.app.Platform.Sleep(ctx, d)
}

// Retry ends the wait before the next attempt to read the board.
func (c *Connection) Retry() {
	if c.retry != nil {
		c.retry()
	}
}

func (c *Connection) tick() {
	for !c.Closed() {
		c.Sleep(tickInterval)
		if c.Board != nil && !c.Board.Frozen {
			c.app.Redraw()
		}
	}
}

// Refresh reads the board now. A failure is left for the live loop to report.
func (c *Connection) Refresh() {
	if c.Server.HasBoard() && c.readBoard(0) == nil && c.Trouble != nil {
		c.Retry()
	}
}

// Reread discards the readings under way and reads the whole board. It is for
// when the journal was cut back, or the device may have slept.
func (c *Connection) Reread() {
	c.epoch++
	c.etag = ""
	c.Refresh()
}

func (c *Connection) readBoard(hold time.Duration) error {
	r := wire.Request{Method: "GET", Path: "api/tablero"}
	if c.etag != "" && c.Trouble == nil {
		r.Headers = r.Headers.With("If-None-Match", c.etag)
	} else {
		hold = 0
	}
	epoch, readings := c.epoch, c.readings
	response, err := c.Hold(r, hold)
	readAt := c.app.Platform.Uptime()
	etag := response.Headers.Get("ETag")
	switch {
	case err != nil:
		return err
	case response.Status == 304, c.readings != readings && etag != "" && etag == c.etag:
		return nil
	case response.Status != 200:
		return problemOf(response)
	}
	next, err := board.Decode(response.Body, c.Breather())
	if err != nil {
		return errNotKitchen()
	}
	overtaken := c.readings != readings && next.Version < c.Board.Version
	if c.epoch != epoch || overtaken || c.Closed() {
		return nil
	}
	before := c.Board
	c.Board, c.etag, c.readAt = next, etag, readAt
	c.readings++
	for _, f := range c.app.onBoard {
		f(before, next)
	}
	c.app.Redraw()
	return nil
}

// Breather returns a function for a long loop to call often. It lets the
// browser draw and handle input whenever the loop has run for a while.
func (c *Connection) Breather() func() {
	since := c.app.Platform.Uptime()
	return func() {
		if c.app.Platform.Uptime()-since > busySlice {
			c.Sleep(0)
			since = c.app.Platform.Uptime()
		}
	}
}
