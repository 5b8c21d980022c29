package app

import (
	"context"
	"slices"
	"time"
)

// On bad Wi-Fi a request does not fail: it waits.
const (
	// warnAfter is when the page says so.
	warnAfter = 3 * time.Second
	// GiveUpAfter is when it stops waiting for a write, so that the user can try again.
	GiveUpAfter = 15 * time.Second
)

// A Subject is what a write, and the button that sends it, are about.
type Subject interface {
	// Overlaps reports whether a change to one subject may change the other.
	Overlaps(other Subject) bool
}

// Named is a subject that overlaps only itself. Nobody sees the name.
type Named string

// Overlaps reports whether the other subject has the same name.
func (n Named) Overlaps(other Subject) bool { return other == n }

// pendingWrite is a write that has had no answer yet.
type pendingWrite struct {
	about   Subject
	stalled bool
}

// Pending reports whether a write about a subject, or about a part or the whole of
// it, is under way.
func (c *Connection) Pending(about Subject) bool {
	return slices.ContainsFunc(c.pending, func(w *pendingWrite) bool { return w.about.Overlaps(about) })
}

// Stalled reports whether a write has waited long enough for the page to warn of it.
func (c *Connection) Stalled() bool {
	return slices.ContainsFunc(c.pending, func(w *pendingWrite) bool { return w.stalled })
}

// Healthy reports whether the server is in reach and no write is stalled.
func (c *Connection) Healthy() bool { return c.Trouble() == nil && !c.Stalled() }

// StopWaiting ends every request under way, since they share the network that has
// stalled. Each write fails as unconfirmed.
func (c *Connection) StopWaiting() {
	c.Client.Abandon()
	c.Monitor.Retry()
}

// Track runs a request in the background. Its subject is pending meanwhile, and the page
// warns if it stalls. Track does nothing if that subject is pending already. The request
// is given up only by the user, or by the client's own timeout.
func (a *App) Track(about Subject, request func()) {
	if a.Pending(about) {
		return
	}
	end := a.Begin(a.Connection, about, false)
	a.Go(func() {
		request()
		end()
	})
}

// Begin makes a subject pending until end is called. It warns when that takes long
// and, if giveUp is set, later stops waiting.
func (a *App) Begin(c *Connection, about Subject, giveUp bool) (end func()) {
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
		for giveUp && stillWaitingAfter(GiveUpAfter-warnAfter) {
			c.StopWaiting()
		}
	})
	return func() {
		stop()
		c.pending = slices.DeleteFunc(c.pending, func(other *pendingWrite) bool { return other == w })
		c.Taps.NoteOwnWrite(a.Platform.Uptime())
	}
}
