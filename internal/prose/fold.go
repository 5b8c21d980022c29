package prose

// Fold and Slug are stored format: journals hold category keys and dish ids
// that they made. Their results must never change, which is why they keep their
// own table rather than follow a Unicode library. Searching uses SearchFold.

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// plainLatin gives the bare letter for each code point from U+00C0 to U+017F,
// or '.' for one that has none. Only lower-case entries are ever read.
const plainLatin = "" +
	"aaaaaa.ceeeeiiii.nooooo.ouuuuy..aaaaaa.ceeeeiiii.nooooo.ouuuuy.y" +
	"aaaaaaccccccccddddeeeeeeeeeegggggggghhhhiiiiiiiiii..jjkk.lllllll" +
	"lllnnnnnnn..oooooo..rrrrrrssssssssttttttuuuuuuuuuuuuwwyyyzzzzzzs"

// Fold returns text as it is compared: in lower case, without accents or
// invisible marks, and with single spaces between its words.
func Fold(text string) string {
	return squeeze(text, ' ', func(r rune) bool { return !unicode.IsSpace(r) })
}

// Slug returns text as an id: its folded letters and digits, with a hyphen
// between words. It is empty when the text has neither.
func Slug(text string) string {
	return squeeze(text, '-', func(r rune) bool {
		return unicode.IsLetter(r) || unicode.IsNumber(r) || unicode.IsMark(r)
	})
}

// squeeze folds the runes that keep accepts, and writes one separator for each
// run of the others that lies between them.
func squeeze(text string, separator byte, keep func(rune) bool) string {
	var b strings.Builder
	b.Grow(len(text))
	gap := false
	for _, r := range text {
		r = unicode.ToLower(r)
		if r >= utf8.RuneSelf {
			if isAccentOrInvisible(r) {
				continue
			}
			if i := int(r) - 0xC0; i >= 0 && i < len(plainLatin) && plainLatin[i] != '.' {
				r = rune(plainLatin[i])
			}
		}
		if !keep(r) {
			gap = b.Len() > 0
			continue
		}
		if gap {
			b.WriteByte(separator)
			gap = false
		}
		b.WriteRune(r)
	}
	return b.String()
}

func isAccentOrInvisible(r rune) bool {
	return r >= 0x300 && r <= 0x36F || unicode.In(r, unicode.Cf, unicode.Variation_Selector)
}
