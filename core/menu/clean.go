package menu

import (
	"strings"
	"unicode"
	"unicode/utf8"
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
			if joined, ok := compose(last, r); ok {
				out, r = out[:len(out)-size], joined
			}
			out = utf8.AppendRune(out, r)
		}
	}
	return string(out)
}

func isPlain(text string) bool {
	for i := range len(text) {
		c := text[i]
		if c < ' ' || c > '~' || c == ' ' && (i == 0 || i == len(text)-1 || text[i-1] == ' ') {
			return false
		}
	}
	return true
}

func isBlank(text string) bool { return !strings.ContainsFunc(text, isVisible) }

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

// compose joins a Latin letter and a combining accent as Unicode's NFC does.
// x/text's norm would add 53 KB to the compressed WebAssembly module.
func compose(letter, accent rune) (rune, bool) {
	pairs := accented(accent)
	for pairs != "" {
		base, n := utf8.DecodeRuneInString(pairs)
		joined, m := utf8.DecodeRuneInString(pairs[n:])
		switch letter {
		case base:
			return joined, true
		case unicode.ToUpper(base):
			return unicode.ToUpper(joined), true
		}
		pairs = pairs[n+m:]
	}
	return 0, false
}

// accented lists lower-case letters, each followed by itself with the accent.
func accented(accent rune) string {
	switch accent {
	case '\u0300':
		return "aàeèiìoòuùâầăằêềôồơờưừyỳ"
	case '\u0301':
		return "aáeéiíoóuúyýcćlĺnńrŕsśzźâấăắêếôốơớưứ"
	case '\u0302':
		return "aâeêiîoôuûcĉgĝhĥjĵsŝwŵyŷạậẹệọộ"
	case '\u0303':
		return "aãnñoõiĩuũâẫăẵeẽêễôỗơỡưữyỹ"
	case '\u0304':
		return "aāeēiīoōuū"
	case '\u0306':
		return "aăeĕgğiĭoŏuŭạặ"
	case '\u0307':
		return "cċeėgġzż"
	case '\u0308':
		return "aäeëiïoöuüyÿ"
	case '\u0309':
		return "aảâẩăẳeẻêểiỉoỏôổơởuủưửyỷ"
	case '\u030a':
		return "aåuů"
	case '\u030b':
		return "oőuű"
	case '\u030c':
		return "cčdďeělľnňrřsštťzž"
	case '\u031b':
		return "oơuư"
	case '\u0323':
		return "aạeẹiịoọơợuụưựyỵ"
	case '\u0326':
		return "sștț"
	case '\u0327':
		return "cçgģkķlļnņrŗsştţ"
	case '\u0328':
		return "aąeęiįuų"
	}
	return ""
}
