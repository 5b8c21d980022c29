// Package charset turns the bytes of a menu or a backup into UTF-8 text.
package charset

import (
	"bytes"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// A Charset is an encoding that people's programs save text in.
type Charset int

// The charsets.
const (
	UTF8 Charset = iota
	UTF16LE
	UTF16BE
	Windows1252
)

var encodings = [...]encoding.Encoding{
	UTF8:        encoding.Nop, // keeps invalid bytes, so that callers can refuse them
	UTF16LE:     unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
	UTF16BE:     unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
	Windows1252: charmap.Windows1252,
}

// NewReader converts r from this charset to UTF-8. A byte order mark overrides
// the charset, and is dropped.
func (c Charset) NewReader(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(encodings[c].NewDecoder()))
}

// Decode is NewReader for a whole file.
func (c Charset) Decode(data []byte) (string, error) {
	text, err := io.ReadAll(c.NewReader(bytes.NewReader(data)))
	if err != nil {
		return "", err
	}
	if c == Windows1252 {
		// x/text gives U+FFFD for the five unassigned bytes. Windows gives control
		// characters, which a menu reads as spaces, and stored dishes are named so.
		text = bytes.ReplaceAll(text, []byte("\ufffd"), []byte("\u0081"))
	}
	return string(text), nil
}

// Of returns the charset of a whole file. UTF-16 without a byte order mark
// shows in the zero byte beside each digit, separator and Latin letter.
func Of(data []byte) Charset {
	start := data[:min(len(data), 1024)]
	var zeros [2]int // at even and at odd offsets
	for i, b := range start {
		if b == 0 {
			zeros[i%2]++
		}
	}
	switch {
	case bytes.HasPrefix(data, []byte("\xff\xfe")), zeros[1] > max(len(start)/8, 4*zeros[0]):
		return UTF16LE
	case bytes.HasPrefix(data, []byte("\xfe\xff")), zeros[0] > max(len(start)/8, 4*zeros[1]):
		return UTF16BE
	case utf8.Valid(data):
		return UTF8
	}
	return Windows1252
}

// IsGarbled reports whether text has lost letters, or is UTF-8 that was once
// read as Windows-1252, like "JalapeÃ±o".
func IsGarbled(text string) bool {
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
