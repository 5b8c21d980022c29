package menu

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// clean returns a cell as a person sees it: on one line, with single spaces,
// without invisible characters, and with each accent joined to its letter.
func clean(text string) string {
	if isPlain(text) {
		return text
	}
	out := make([]byte, 0, len(text))
	gap := false
	for _, r := range text {
		switch {
		case isInvisible(r):
		case isGap(r):
			gap = len(out) > 0
		case gap:
			out, gap = utf8.AppendRune(append(out, ' '), r), false
		default:
			last, size := utf8.DecodeLastRune(out)
			if joined, ok := compositions()[[2]rune{last, r}]; ok {
				out, r = out[:len(out)-size], joined
			}
			out = utf8.AppendRune(out, r)
		}
	}
	return string(out)
}

// isPlain reports whether text is printable ASCII with single spaces between its words.
func isPlain(text string) bool {
	for i := range len(text) {
		c := text[i]
		if c < ' ' || c > '~' || c == ' ' && (i == 0 || i == len(text)-1 || text[i-1] == ' ') {
			return false
		}
	}
	return true
}

func isFilled(text string) bool { return strings.ContainsFunc(text, isVisible) }

func isBlank(text string) bool { return !isFilled(text) }

// isDash reports whether a cell holds only the dash that stands for "none".
func isDash(text string) bool { return text != "" && strings.Trim(text, "-–—") == "" }

func isVisible(r rune) bool { return !isGap(r) && !isInvisible(r) }

func isGap(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }

// isInvisible leaves out the zero-width joiners, which emoji and scripts need.
func isInvisible(r rune) bool {
	switch r {
	case '\u00ad', '\u200b', '\u200e', '\u200f', '\u2060', '\ufeff':
		return true
	}
	return '\u202a' <= r && r <= '\u202e' || '\u2066' <= r && r <= '\u2069'
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

func allDigits(text string) bool { return text != "" && strings.TrimFunc(text, isDigit) == "" }

// compositions maps a letter and a combining accent to the two as one letter,
// as Unicode's NFC joins them. It covers only the Latin letters of Europe and
// Vietnam: prose.Slug drops an accent that stands apart but keeps a joined letter
// it does not know, so joining more would change the ids of stored dishes.
var compositions = sync.OnceValue(func() map[[2]rune]rune {
	table := map[[2]rune]rune{}
	for _, span := range [][2]rune{{'À', 'ư'}, {'Ș', 'ț'}, {'Ạ', 'ỹ'}} {
		for joined := span[0]; joined <= span[1]; joined++ {
			parts := []rune(norm.NFD.String(string(joined)))
			if last := len(parts) - 1; last > 0 {
				letter, _ := utf8.DecodeRuneInString(norm.NFC.String(string(parts[:last])))
				table[[2]rune{letter, parts[last]}] = joined
			}
		}
	}
	return table
})
