package kitchen_test

import (
	"strconv"
	"testing"
	"unicode"

	"github.com/tizon-mcp/tizon/core/kitchen"
)

func TestQuoteEscapesWhatStrconvDoes(t *testing.T) {
	texts := []string{"", "\xff", "a\xc3", "\xed\xa0\x80"}
	for r := range rune(unicode.MaxRune + 1) {
		if r <= 0xFFFF || r%97 == 0 {
			texts = append(texts, "ñ"+string(r)+"a")
		}
	}
	for _, text := range texts {
		if got, want := kitchen.Quote(text), strconv.QuoteToGraphic(text); got != want {
			t.Fatalf("got %s, want %s", got, want)
		}
	}
}
