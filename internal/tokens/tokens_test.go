package tokens

import "testing"

// The comparison with a real tokenizer needs Node, and is in e2e/review.
func TestPieces(t *testing.T) {
	for text, want := range map[string]int{
		"":                     0,
		"the table is ready":   4,
		"readOnlyHint":         3,
		"1234567":              3,
		`{"id":7}`:             5,
		"one\n\n\ntwo":         3,
		"la comanda está fría": 5,
	} {
		if got := Estimate(text); got != want {
			t.Errorf("Estimate(%q) = %d, want %d", text, got, want)
		}
	}
}

func FuzzAnyTextCostsAtMostItsBytes(f *testing.F) {
	for _, seed := range []string{" ", "\xff\xfe", "a ", " \n", "ǅ", "🌮x", "\u00a0", "获取", "٣"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if got := Estimate(text); got < 0 || got > len(text) {
			t.Errorf("Estimate(%q) = %d", text, got)
		}
	})
}
