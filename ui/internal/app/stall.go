package app

import (
	"context"
	"slices"
	"time"
)

// On bad Wi-Fi a request does not fail: it waits. These are the times after which
// the page says so, and after which it stops waiting so that the user can try again.
const (
	warnAfter   = 3 * time.Second
	giveUpAfter = 15 * time.Second
)

// pendingWrite is a write that has had no answer yet.
type pendingWrite struct {
	about   Subject
	stalled bool
}

// Pending reports whether a write about a subject, or about a part or the whole of
// it, is under way.
func (c *Connection) Pending(about Subject) bool {
	return slices.ContainsFunc(c.pending, func(w *pendingWrite) bool { return w.about.overlaps(about) })
}

// Stalled reports whether a write has waited long enough for the page to warn of it.
func (c *Connection) Stalled() bool {
	return slices.ContainsFunc(c.pending, func(w *pendingWrite) bool { return w.stalled })
}

// Healthy reports whether the board is live and no write is stalled.
func (c *Connection) Healthy() bool { return c.Live.Trouble == nil && !c.Stalled() }

// StopWaiting ends every request under way, since they share the network that has
// stalled. Each write fails as unconfirmed, and the board is stale until it is read again.
func (c *Connection) StopWaiting() {
	c.Client.Abandon()
	c.Live.Retry()
}

// Track runs in the background a request that does not go through [App.Write], with
// its subject pending and a warning if it stalls. It does nothing while that subject
// is pending already. Only the user or the client's own timeout gives it up.
func (a *App) Track(about Subject, request func()) {
	if a.Pending(about) {
		return
	}
	end := a.begin(a.Connection, about, false)
	a.Go(func() {
		request()
		end()
	})
}

// begin makes a subject pending until end is called. It warns when that takes long
// and, if giveUp is set, later stops waiting.
func (a *App) begin(c *Connection, about Subject, giveUp bool) (end func()) {
	w := &pendingWrite{about: about}
	c.pending = append(c.pending, w)
	waiting, stop := context.WithCancel(c.Client.Context())
	stillWaitingAfter := func(d time.Duration) bool {
		a.Platform.Sleep(waiting, d)
		return waiting.Err() == nil
	}
	a.Platform.Go(func() {
		// The tab's own server is behind no network.
		if c.Client.Server.InTab() || !stillWaitingAfter(warnAfter) {
			return
		}
		w.stalled = true
		a.Redraw()
		// A write may make several requests in turn, and each can stall.
		for giveUp && stillWaitingAfter(giveUpAfter-warnAfter) {
			c.StopWaiting()
		}
	})
	return func() {
		stop()
		c.pending = slices.DeleteFunc(c.pending, func(other *pendingWrite) bool { return other == w })
		c.Taps.NoteOwnWrite(a.Platform.Uptime())
	}
}
