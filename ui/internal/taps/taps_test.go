package taps

import (
	"testing"
	"time"

	"github.com/tizon-mcp/tizon/ui/internal/dom"
)

func TestATapWaitsLongerForWhatOthersMoved(t *testing.T) {
	var guard Guard
	guard.NoteOwnWrite(5 * time.Second)
	for name, c := range map[string]struct {
		displaced, tapped float64
		want              bool
	}{
		"it never moved":                     {0, 100, false},
		"this page's write just moved it":    {5010, 5260, true},
		"this page's write moved it earlier": {5010, 5700, false},
		"another cook, a second before":      {9000, 10000, true},
		"another cook, long before":          {9000, 10300, false},
		"it moved after the finger landed":   {9000, 8990, true},
	} {
		if got := guard.JustMoved(dom.Event{Displaced: c.displaced, Millis: c.tapped}); got != c.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestAButtonThatChangesUnderALongPressIsNotTapped(t *testing.T) {
	var guard Guard
	if !guard.JustMoved(dom.Event{Displaced: 9000, Millis: 14000, Held: 5100}) {
		t.Error("the tap counted, though the finger landed before the change")
	}
	if guard.JustMoved(dom.Event{Displaced: 9000, Millis: 14000, Held: 3000}) {
		t.Error("the tap was ignored, though the finger landed two seconds after the change")
	}
}

func TestSecondTap(t *testing.T) {
	for name, c := range map[string]struct {
		event dom.Event
		folio int
		want  bool
	}{
		"the same ticket, by keyboard":    {dom.Event{Millis: 1200}, 104, true},
		"another ticket slid under it":    {dom.Event{Millis: 1200, X: 105, Y: 98}, 105, true},
		"another ticket in another place": {dom.Event{Millis: 1200, X: 100, Y: 200}, 105, false},
		"the same ticket, deliberately":   {dom.Event{Millis: 1600, X: 100, Y: 100}, 104, false},
	} {
		var guard Guard
		if guard.Repeats(dom.Event{Millis: 1000, X: 100, Y: 100}, 104) {
			t.Fatal("the first tap was ignored")
		}
		if got := guard.Repeats(c.event, c.folio); got != c.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}
