package menu

import (
	"fmt"
	"strings"

	"github.com/tizon-mcp/tizon/internal/prose"
)

const (
	maxNamed       = 8    // rows or columns that one message names
	maxQuotedRunes = 48   // of a cell, in a message
	maxQuotedBytes = 1024 // of a cell, that are read to find those
)

// refusal is an error in whole sentences, to be shown to the owner as it is.
type refusal string

func (r refusal) Error() string { return string(r) }

func refuse(format string, args ...any) error {
	return refusal(fmt.Sprintf(format, args...))
}

// refuseRows gives the headline and then a line for each of the first rows.
func refuseRows(headline string, notes []Note) error {
	var b strings.Builder
	b.WriteString(headline)
	for _, n := range notes[:min(len(notes), maxNamed)] {
		fmt.Fprintf(&b, "\n%s: %s.", placeOf(n), n.Reason)
	}
	if rest := len(notes) - maxNamed; rest > 0 {
		fmt.Fprintf(&b, "\nY %d más.", rest)
	}
	return refusal(b.String())
}

// placeOf says in Spanish where a note's row is: "Fila 3", or "Hoja «Tacos», fila 3".
func placeOf(n Note) string {
	if n.Sheet == "" {
		return fmt.Sprint("Fila ", n.Row)
	}
	return fmt.Sprintf("Hoja %s, fila %d", quote(n.Sheet), n.Row)
}

// quote sets a person's text apart in a message, short and on one line.
func quote(text string) string {
	text = clean(text[:min(len(text), maxQuotedBytes)])
	if short := prose.Clip(text, maxQuotedRunes); short != text {
		return "«" + short + "…»"
	}
	return "«" + text + "»"
}

func quoteAll(texts []string) string {
	texts = where(texts, isFilled)
	quoted := each(texts[:min(len(texts), maxNamed)], quote)
	if len(texts) > maxNamed {
		quoted = append(quoted, "…")
	}
	return strings.Join(quoted, ", ")
}
