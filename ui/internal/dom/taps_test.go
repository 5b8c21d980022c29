package dom

import "testing"

func TestWhatARenderDidToAButton(t *testing.T) {
	at := func(meaning string, top float64) spot { return spot{meaning, box{0, top, 100, top + 40}} }
	before := []spot{at("start 1", 0), at("start 2", 50), at("start 2", 100)}
	for name, c := range map[string]struct {
		now  spot
		want displacement
	}{
		"it stayed":                       {at("start 1", 0), steady},
		"it shifted by a hair":            {at("start 1", 3), steady},
		"the second of two alike stayed":  {at("start 2", 100), steady},
		"it appeared in an empty place":   {at("start 3", 150), steady},
		"it slid into another's place":    {at("start 2", 0), moved},
		"it was pushed to an empty place": {at("start 1", 300), moved},
		"its meaning changed":             {at("finish 1", 0), replaced},
		"it appeared partly over another": {at("start 3", 130), replaced},
	} {
		if got := c.now.since(before); got != c.want {
			t.Errorf("%s: got %d, want %d", name, got, c.want)
		}
	}
}
