package protocol

// This file holds how the page and the review write out the messages that they show.

import (
	"encoding/json"
	"strings"
	"unicode/utf8"
)

// Clip returns at most the first n bytes of text, and never half a character.
func Clip(text string, n int) string {
	if len(text) <= n {
		return text
	}
	for n > 0 && !utf8.RuneStart(text[n]) {
		n--
	}
	return text[:n]
}

// JSON encodes a value compactly, and leaves <, > and & as they are.
// A value that JSON cannot hold becomes null.
func JSON(value any) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if encoder.Encode(value) != nil {
		return "null"
	}
	return strings.TrimSuffix(out.String(), "\n")
}
