package dom

import (
	"math"
	"slices"

	g "maragu.dev/gomponents"
)

const (
	tapAttribute = "data-tap"
	// slackPixels is how far a button may shift and still be where the user saw it.
	slackPixels = 4
)

// Tap is [On] for a click on a button that the page may move, or give another
// meaning, while a finger is on its way. Meaning says what a click would do now.
// The event's Displaced tells when either last happened.
func Tap(meaning string, handle func(Event)) g.Node {
	return g.Group{g.Attr(tapAttribute, meaning), On("click", handle)}
}

// box is a rectangle of the window.
type box struct{ left, top, right, bottom float64 }

func (b box) holds(x, y float64) bool {
	return b.left <= x && x <= b.right && b.top <= y && y <= b.bottom
}

// spot is where a [Tap] button is in the window, and what it means.
type spot struct {
	meaning string
	box
}

func (s spot) overlaps(other spot) bool {
	return s.left < other.right && other.left < s.right && s.top < other.bottom && other.top < s.bottom
}

// displacement is what a render did to a button.
type displacement int

const (
	steady   displacement = iota // it stayed, or appeared where there was no other
	moved                        // it was somewhere else
	replaced                     // it is new, and stands where another did
)

// since compares a button with all that were on the page before a render.
func (s spot) since(before []spot) displacement {
	result := steady
	for _, old := range before {
		if old.meaning != s.meaning {
			continue
		}
		if math.Hypot(s.left-old.left, s.top-old.top) <= slackPixels {
			return steady
		}
		result = moved
	}
	if result == steady && slices.ContainsFunc(before, s.overlaps) {
		return replaced
	}
	return result
}
