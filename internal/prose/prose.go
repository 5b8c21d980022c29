// Package prose writes the pieces that answers, refusals and logs share:
// people's text in quotes, prices, and lists of valid choices.
package prose

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/tizon-mcp/tizon/internal/lang"
)

// echoLength is how many characters of a caller's input an answer repeats.
const echoLength = 60

// Quote returns text that a person typed between quotes and on one line, so
// that it cannot pass for anything else in an answer.
func Quote(text string) string { return strconv.QuoteToGraphic(text) }

// Echo quotes the start of a caller's own input, which may be of any length.
func Echo(text string) string {
	if short := Clip(text, echoLength); short != text {
		return Quote(short + "…")
	}
	return Quote(text)
}

// Clip returns the first n characters of text.
func Clip(text string, n int) string {
	for i := range text {
		if n == 0 {
			return text[:i]
		}
		n--
	}
	return text
}

// Some joins some words out of a total, and counts the others: "a, b and 3 more".
func Some(shown []string, total int) lang.Text {
	text := lang.Same(strings.Join(shown, ", "))
	if total > len(shown) {
		text = text.Then(lang.F(" y %d más", " and %d more", total-len(shown)))
	}
	return text
}

// FormatPrice writes cents as a plain decimal: 385.00.
func FormatPrice(cents int64) string { return fmt.Sprintf("%d.%02d", cents/100, cents%100) }
