// Package gloss gives an English reader the meaning of Tizón's Spanish: its
// descriptions, and the refusals that the lessons provoke.
//
// A gloss is found by the whole of its Spanish, so words that have changed, or are
// another server's, get none rather than a wrong one. In Spanish there are no glosses.
package gloss

import (
	"fmt"
	"strings"

	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// Description returns the English of a tool's, resource's, prompt's or argument's
// description, or "".
func Description(spanish string) string { return text.T("", descriptions[spanish]) }

// Answer returns the English of a refusal or a question, or "".
func Answer(spanish string) string {
	if text.Language() != "en" {
		return ""
	}
	for _, a := range answers {
		if values, ok := match(a.spanish, spanish); ok {
			return fmt.Sprintf(a.english, values...)
		}
	}
	return ""
}

// match returns what stands in s for each %s of a pattern.
func match(pattern, s string) (values []any, ok bool) {
	fixed := strings.Split(pattern, "%s")
	s, ok = strings.CutPrefix(s, fixed[0])
	for _, next := range fixed[1:] {
		value, rest, found := strings.Cut(s, next)
		values, s, ok = append(values, value), rest, ok && found
	}
	return values, ok && s == ""
}
