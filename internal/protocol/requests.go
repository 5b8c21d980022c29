package protocol

import (
	"strconv"
	"time"
)

// The limits of a request's body.
const (
	MaxMessageBytes = 256 << 10 // an MCP message, or any body without a limit of its own
	MaxAccessBytes  = 16 << 10  // a request about keys or OAuth, which may be a stranger's; a client's metadata
)

// LanguageParameter chooses the language of any request's answer: ?idioma=en or ?idioma=es.
const LanguageParameter = "idioma"

// ParseFrozenTime reads the RFC 3339 time at which a host is told to freeze its clock.
// It must be one that a journal can record, with a day before it for the demo's tickets.
func ParseFrozenTime(text string) (at time.Time, ok bool) {
	at, err := time.Parse(time.RFC3339, text)
	return at, err == nil && at.Add(-24*time.Hour).Unix() >= 0 && at.UTC().Year() < 9000
}

// ParseCount reads a query's tras or limite: a whole number, 0 or more. An
// empty text gives absent.
func ParseCount(text string, absent int64) (n int64, ok bool) {
	if text == "" {
		return absent, true
	}
	n, err := strconv.ParseInt(text, 10, 64)
	return n, err == nil && n >= 0
}
