// Package text chooses between the Spanish and the English of a sentence. Both
// are written side by side where they are used, so neither can be missing.
package text

import (
	"fmt"
	"strings"
)

var english bool

// Use selects English or Spanish from a language tag such as "es-MX". Any
// language but Spanish selects English. Until it is called, text is Spanish.
func Use(tag string) {
	language, _, _ := strings.Cut(strings.ToLower(tag), "-")
	english = language != "es"
}

// Language returns "es" or "en".
func Language() string { return T("es", "en") }

// T returns the sentence in the selected language.
func T(es, en string) string {
	if english {
		return en
	}
	return es
}

// F is [T] for format strings.
func F(es, en string, args ...any) string { return fmt.Sprintf(T(es, en), args...) }

// Count returns n and the noun that agrees with it.
func Count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", n, many)
}
