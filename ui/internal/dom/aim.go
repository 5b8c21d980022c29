package dom

// A click goes astray when the page puts another control where the user was aiming: the
// first click of a double click closes a dialog, or an answer scrolls a panel. Such a
// click is dropped, on every screen and whatever the control. A [Tap] button is also
// guarded for longer, and against a change of its meaning.

import (
	"math"
	"slices"
)

// Two clicks that are this close in time and in place are a double click.
const (
	DoubleClickMillis = 500
	DoubleClickPixels = 32
)

// reactionMillis is how long it takes to notice that a control has moved, and not click.
const reactionMillis = 500

// An aim is the pointer at one moment, and the control that was under it.
type aim struct {
	control      liveNode // nil if there was none
	box          box      // where the control was
	x, y, millis float64
}

// isMissedBy reports whether a later click is where the control was, and on another.
func (a aim) isMissedBy(click aim) bool {
	return a.control != nil && click.control != nil && !a.control.is(click.control) && a.box.holds(click.x, click.y)
}

func (a aim) isJustBefore(click aim) bool {
	return click.millis-a.millis < DoubleClickMillis && math.Hypot(click.x-a.x, click.y-a.y) < DoubleClickPixels
}

// aims is what the pointer has lately been aimed at.
type aims struct {
	pressed   aim     // when it went down, until its click
	clicked   aim     // at the last click that counted
	displaced []aim   // where controls were, and when, until the page moved them unasked
	held      float64 // for how long it was down before the latest click
}

// pageMoved notes that controls which the user may be about to click have left their places.
func (a *aims) pageMoved(from []aim, now float64) {
	a.displaced = slices.DeleteFunc(a.displaced, func(old aim) bool { return now-old.millis >= reactionMillis })
	for _, was := range from {
		was.millis = now
		a.displaced = append(a.displaced, was)
	}
}

// goesAstray takes a click, and reports whether it was aimed at another control. A [Tap]
// button that slid into another's place is left to its own guard, which explains itself.
func (a *aims) goesAstray(click aim, onTap bool) bool {
	pressed := a.pressed
	a.pressed, a.held = aim{}, 0
	if pressed.control != nil {
		a.held = click.millis - pressed.millis
	}
	justLeft := func(was aim) bool { return click.millis-was.millis < reactionMillis && was.isMissedBy(click) }
	switch {
	case pressed.isMissedBy(click):
	case a.clicked.isJustBefore(click) && a.clicked.isMissedBy(click):
	case !onTap && slices.ContainsFunc(a.displaced, justLeft):
	default:
		a.clicked = click
		return false
	}
	return true
}
