package dom

import "testing"

func TestAClickOnAControlThatTookAnothersPlaceIsDropped(t *testing.T) {
	read, sellOut := &fake{}, &fake{}
	on := func(control liveNode, x, millis float64) aim {
		return aim{control: control, box: box{x - 10, 0, x + 10, 40}, x: x, y: 20, millis: millis}
	}
	clicked := func(a *aims) { a.goesAstray(on(read, 100, 1000), false) }
	pressed := func(a *aims) { a.pressed = on(read, 100, 1000) }
	moved := func(a *aims) {
		a.pageMoved([]aim{on(read, 100, 0)}, 1000)
		a.pageMoved(nil, 1100)
	}
	for name, c := range map[string]struct {
		before func(*aims)
		click  aim
		onTap  bool
		want   bool
	}{
		"the second of a double click, on another control": {clicked, on(sellOut, 103, 1150), true, true},
		"the second of a double click, on the same":        {clicked, on(read, 103, 1150), false, false},
		"a quick click on its neighbour":                   {clicked, on(sellOut, 121, 1150), false, false},
		"a later click on what took its place":             {clicked, on(sellOut, 100, 1600), false, false},
		"a finger that landed on one and left another":     {pressed, on(sellOut, 100, 3000), true, true},
		"a long press":                       {pressed, on(read, 100, 3000), false, false},
		"it just slid into another's place":  {moved, on(sellOut, 100, 1300), false, true},
		"the same, but it has its own guard": {moved, on(sellOut, 100, 1300), true, false},
		"it slid there earlier":              {moved, on(sellOut, 100, 1600), false, false},
	} {
		var a aims
		c.before(&a)
		if got := a.goesAstray(c.click, c.onTap); got != c.want {
			t.Errorf("%s: got %t", name, got)
		}
	}
}

func TestAClickKnowsHowLongItWasHeld(t *testing.T) {
	button := &fake{}
	a := aims{pressed: aim{control: button, millis: 1000}}
	if a.goesAstray(aim{control: button, millis: 3500}, true); a.held != 2500 {
		t.Errorf("it was held for %v ms", a.held)
	}
	if a.goesAstray(aim{control: button, millis: 9000}, true); a.held != 0 {
		t.Errorf("a click with no press was held for %v ms", a.held)
	}
}
