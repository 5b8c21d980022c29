package kitchen

// This file works out, from a ticket's lines, the state of the ticket and of each
// of its parts, and when they are due.

import (
	"math"
	"slices"
	"time"

	"github.com/tizon-mcp/tizon/internal/wire"
)

// and combines two states: s, which is that of some lines, and that of one more line.
// Active lines decide it, and if they differ it is Preparing. With no active line it is
// Held if any is held, and otherwise Delivered. The state of no lines is empty.
func (s State) and(line State) State {
	switch {
	case s.IsOpen() && line.IsOpen() && s != line:
		return Preparing
	case s.IsOpen(), s == Held && !line.IsOpen():
		return s
	}
	return line
}

// stateAt returns the state of the ticket's lines at a station, or of all of them for "".
func (t *Ticket) stateAt(station string) (state State) {
	for i := range t.Lines {
		if l := &t.Lines[i]; l.isAt(station) { // a line is large, and every list asks this of each ticket
			state = state.and(l.State)
		}
	}
	return state
}

// OnHold reports whether the ticket is open only for lines that are held.
func (t *Ticket) OnHold() bool { return t.State.IsOpen() && t.stateAt("") == Held }

// A Part (parte) is one station's lines on one ticket.
type Part struct {
	Station    string
	State      State
	Started    time.Time // when the first of its active lines was fired
	Due        time.Time // zero while it cannot be late: held, ready or delivered
	ReadySince time.Time // zero unless it is Ready
}

// IsLate reports whether the part is still being cooked past its due time.
func (p Part) IsLate(now time.Time) bool { return wire.IsPast(p.Due, now) }

// Part returns a station's part, if the ticket has a line there.
func (t *Ticket) Part(station string) (Part, bool) {
	p := Part{Station: station, State: t.stateAt(station)}
	for i := range t.Lines {
		if l := &t.Lines[i]; l.isAt(station) && l.State.IsOpen() {
			p.Started = earliest(p.Started, l.Fired)
			if p.State == Ready {
				p.ReadySince = latest(p.ReadySince, l.ReadyAt)
			}
		}
	}
	p.Due = t.firstDue(station, State.IsCooking)
	return p, p.State != ""
}

// Parts returns every part, in the order of their first lines.
func (t *Ticket) Parts() []Part {
	var parts []Part
	for i := range t.Lines {
		if station := t.Lines[i].Station; !slices.ContainsFunc(parts, func(p Part) bool { return p.Station == station }) {
			p, _ := t.Part(station)
			parts = append(parts, p)
		}
	}
	return parts
}

// A firing is some lines that were sent to the kitchen together. They are due
// together, after the longest of their minutes.
type firing struct {
	step             int
	fired, due       time.Time
	ready, delivered time.Time // when the last of them was
	behind           State     // of the one that is furthest behind
}

// firings groups the ticket's lines at a station, or all of them for "".
func (t *Ticket) firings(station string) []firing {
	return t.appendFirings(make([]firing, 0, 2), station) // so few stay on the caller's stack
}

func (t *Ticket) appendFirings(groups []firing, station string) []firing {
	for i := range t.Lines {
		l := &t.Lines[i]
		if !l.isAt(station) || l.State == Held {
			continue
		}
		step := l.stepTo(Received)
		at := slices.IndexFunc(groups, func(g firing) bool { return g.step == step })
		if at < 0 {
			at, groups = len(groups), append(groups, firing{step: step, fired: l.Fired, behind: l.State})
		}
		g := &groups[at]
		g.due = latest(g.due, l.Fired.Add(time.Duration(l.Minutes)*time.Minute))
		g.ready, g.delivered = latest(g.ready, l.ReadyAt), latest(g.delivered, l.DeliveredAt)
		if l.State.Before(g.behind) {
			g.behind = l.State
		}
	}
	return groups
}

// firstDue returns the earliest due time among the firings that still have a line
// in a pending state, so a line that is added later never postpones it.
func (t *Ticket) firstDue(station string, pending func(State) bool) (due time.Time) {
	if !t.State.IsOpen() {
		return time.Time{}
	}
	for _, g := range t.firings(station) {
		if pending(g.behind) {
			due = earliest(due, g.due)
		}
	}
	return due
}

// Due returns the time by which the ticket's next lines should be delivered. It is
// zero for a ticket that is closed or on hold.
func (t *Ticket) Due() time.Time { return t.firstDue("", State.IsOpen) }

// IsLate reports whether the ticket is past its due time.
func (t *Ticket) IsLate(now time.Time) bool { return wire.IsPast(t.Due(), now) }

// LimitMinutes is how long the ticket may wait, counting from its order. With no
// line fired later than that, it is the longest preparation time among them.
func (t *Ticket) LimitMinutes() int {
	if due := t.Due(); !due.IsZero() {
		return int(math.Ceil(due.Sub(t.Created).Minutes()))
	}
	limit := 0
	for _, l := range t.Lines {
		limit = max(limit, l.Minutes+int(math.Ceil(latest(l.Fired, t.Created).Sub(t.Created).Minutes())))
	}
	return limit
}

// earliest takes a zero first time as no time.
func earliest(a, b time.Time) time.Time {
	if a.IsZero() || b.Before(a) {
		return b
	}
	return a
}

func latest(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}
