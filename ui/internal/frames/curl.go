package frames

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// TokenHeader is how a command names the token without holding it.
const TokenHeader = `"Authorization: Bearer $TIZON_TOKEN"`

// Curl writes a POSIX shell command that sends r to url, byte for byte. It holds
// no credential: withToken makes it read $TIZON_TOKEN.
func Curl(r Request, url string, withToken bool) string {
	words := []string{"curl -sS -X " + ShellQuote(r.Method) + " " + ShellQuote(url)}
	for _, h := range r.Headers.withoutSecrets() {
		switch {
		case !h.valid():
		case h.Value == "":
			words = append(words, "-H "+ShellQuote(h.Name+";"))
		default:
			words = append(words, "-H "+ShellQuote(h.line()))
		}
	}
	if withToken {
		words = append(words, "-H "+TokenHeader)
	}
	switch {
	case r.Body == "":
	case pastesSafely(r.Body):
		words = append(words, "--data-raw "+ShellQuote(r.Body))
	default:
		words[0] = "printf " + ShellQuote(printfFormat(r.Body)) + " | " + words[0]
		words = append(words, "--data-binary @-")
	}
	return strings.Join(words, " \\\n  ")
}

// ShellQuote returns s as one word of a POSIX shell.
func ShellQuote(s string) string {
	if s != "" && onlyAlphanumericOr(s, "-_./:") {
		return s
	}
	return "'" + strings.ReplaceAll(s, "'", `'\''`) + "'"
}

// pastesSafely reports whether a terminal takes every character as itself.
func pastesSafely(s string) bool {
	return utf8.ValidString(s) && !strings.ContainsFunc(s, func(r rune) bool { return r != '\n' && unicode.IsControl(r) })
}

func printfFormat(s string) string {
	var b strings.Builder
	for i, c := range []byte(s) {
		if c < ' ' || c > '~' || c == '%' || c == '\\' || i == 0 && c == '-' {
			fmt.Fprintf(&b, `\%03o`, c)
		} else {
			b.WriteByte(c)
		}
	}
	return b.String()
}
