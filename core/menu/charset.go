package menu

import (
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// toUTF8 returns a file's text. A byte order mark decides the encoding, and is
// dropped. Without one the file is UTF-8 if that is valid, and else Windows-1252,
// which legacy reports.
func toUTF8(file []byte) (text string, legacy bool, err error) {
	decoded, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), file)
	if legacy = !utf8.Valid(decoded); legacy {
		decoded, err = charmap.Windows1252.NewDecoder().Bytes(decoded)
	}
	return string(decoded), legacy, err
}

// isGarbled reports whether text has lost letters, or is UTF-8 that was once
// read as Windows-1252, like "JalapeÃ±o".
func isGarbled(text string) bool {
	previous := ' '
	for _, r := range text {
		b, _ := charmap.Windows1252.EncodeRune(r)
		if r == utf8.RuneError || previous == 'Ã' && !utf8.RuneStart(b) {
			return true
		}
		previous = r
	}
	return false
}
