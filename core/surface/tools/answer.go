package tools

import (
	"bytes"
	"strconv"

	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/mcp/tool"
	"github.com/tizon-mcp/tizon/internal/lang"
	"github.com/tizon-mcp/tizon/internal/prose"
)

// Package tool would cut a long answer wherever the limit fell. These tools keep within it
// themselves, so that they choose what to leave out and can say how to get it.
const (
	// maxAnswer leaves room for the demo's notice, and for naming the arguments that were ignored.
	maxAnswer = tool.MaxAnswer - 400

	// maxBody also leaves room to say what was left out and how to narrow.
	maxBody = maxAnswer - 1000
)

// An answer is labelled text for a model, built line by line in one language.
type answer struct {
	lang.Language
	text bytes.Buffer
}

func newAnswer(l lang.Language) *answer { return &answer{Language: l} }

// newAnswerFrom starts the answer of a read. If the kitchen's data is not whole, it says so first.
func newAnswerFrom(l lang.Language, v *kitchen.View) *answer {
	a := newAnswer(l)
	if r := v.Recovery; r.IsRestoring() {
		a.line(a.F("AVISO: la cocina está restaurada a medias (%d de %d registros), así que estos datos están incompletos.",
			"WARNING: the kitchen is only partly restored (%d of %d records), so this data is incomplete.", r.Restored, r.Total))
	}
	if loss := v.Recovery.Loss; loss != nil && len(loss.Tickets) > 0 {
		a.line(a.F("AVISO: la base de datos retrocedió, y se perdieron estas comandas o sus últimos cambios: %s.",
			"WARNING: the database was rolled back, and these tickets or their last changes were lost: %s.",
			within(l, 400, len(loss.Tickets), func(i int) string { return ticketName(l, loss.Tickets[i].Folio, loss.Tickets[i].Table) })))
	}
	return a
}

// line starts a line.
func (a *answer) line(parts ...string) *answer {
	if a.size() > 0 {
		a.text.WriteByte('\n')
	}
	return a.add(parts...)
}

// add continues the line.
func (a *answer) add(parts ...string) *answer {
	for _, part := range parts {
		a.text.WriteString(part)
	}
	return a
}

func (a *answer) String() string { return a.text.String() }

func (a *answer) size() int { return a.text.Len() }

// try keeps what write adds only if the answer stays within limit.
func (a *answer) try(limit int, write func()) bool {
	before := a.size()
	write()
	if a.size() > limit {
		a.text.Truncate(before)
		return false
	}
	return true
}

// list writes all the items if they fit in maxAnswer. Otherwise it keeps those that fit in
// maxBody, which leaves room for a notice. It returns how many it kept.
func (a *answer) list(items int, write func(i int)) (shown int) {
	cut := a.size()
	for i := range items {
		write(i)
		switch {
		case a.size() > maxAnswer:
			a.text.Truncate(cut)
			return shown
		case a.size() <= maxBody:
			cut, shown = a.size(), i+1
		}
	}
	return items
}

// within lists as many of the total as fit in size bytes, and counts the others: "a, b and 3 more".
func within(l lang.Language, size, total int, word func(i int) string) string {
	shown := fitting(size, total, word)
	if len(shown) == 0 {
		return strconv.Itoa(total)
	}
	return prose.Some(shown, total).In(l)
}

// fitting returns the words, from the first, that fit in size bytes once they are joined by commas.
func fitting(size, total int, word func(i int) string) (shown []string) {
	for i := range total {
		w := word(i)
		if size -= len(w) + len(", "); size < 0 {
			break
		}
		shown = append(shown, w)
	}
	return shown
}
