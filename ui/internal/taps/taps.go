// Package taps decides which taps to ignore: the second of a double tap, and one
// that was aimed at a button just as the page moved it or changed its meaning.
package taps

import (
	"math"
	"time"

	"github.com/tizon-mcp/tizon/ui/internal/dom"
)

const (
	// After a button moves, a tap within this time may still be aimed at what was there
	// before. People react sooner to a change that they asked for themselves.
	expectedMillis   = 600
	unexpectedMillis = 1200
	// A render this close to the end of one of the page's own writes shows that write.
	ownRenderMillis = 250
)

// Guard remembers the last tap, and when this page last changed the server.
type Guard struct {
	last       dom.Event
	lastTarget any
	wroteAt    float64 // on the clock of an event's Millis
}

// Repeats notes a click, and reports whether it repeats the one before: soon after,
// and on the same target or at the same place, where another may have slid in. A
// target is any comparable value that names a button.
func (g *Guard) Repeats(e dom.Event, target any) bool {
	soon := g.lastTarget != nil && e.Millis-g.last.Millis < dom.DoubleClickMillis
	byPointer := e.X != 0 || e.Y != 0
	near := byPointer && math.Hypot(e.X-g.last.X, e.Y-g.last.Y) < dom.DoubleClickPixels
	if soon && (near || target == g.lastTarget) {
		return true
	}
	g.last, g.lastTarget = e, target
	return false
}

// NoteOwnWrite tells the guard that one of this page's writes has just ended.
func (g *Guard) NoteOwnWrite(uptime time.Duration) { g.wroteAt = float64(uptime.Milliseconds()) }

// JustMoved reports whether a click came too soon after its button was displaced to
// have been meant for it. The time is counted up to the press, not to the release.
func (g *Guard) JustMoved(e dom.Event) bool {
	if e.Displaced == 0 {
		return false
	}
	seenFor := e.Millis - e.Held - e.Displaced
	if math.Abs(e.Displaced-g.wroteAt) < ownRenderMillis {
		return seenFor < expectedMillis
	}
	return seenFor < unexpectedMillis
}
