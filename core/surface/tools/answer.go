package tools

import (
	"bytes"
	"fmt"
	"strconv"

	"github.com/mark3labs/mcp-go/mcp"

	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/internal/prose"
	"github.com/tizon-mcp/tizon/internal/wire"
)

const (
	// maxPostscript is kept for naming the arguments that a call ignored, and for demoNotice.
	maxPostscript = 400

	// maxAnswer bounds the rest of an answer's 8,000 bytes. Counting bytes holds
	// however a host counts characters.
	maxAnswer = 8000 - maxPostscript

	// maxBody leaves room to say what was left out and how to narrow.
	maxBody = maxAnswer - 1000
)

// An answer is labelled text for a model, built line by line.
type answer struct {
	text   bytes.Buffer
	effect wire.Effect            // of a tool that writes
	form   *mcp.ElicitationParams // if set, it is sent in place of the text
}

func newAnswer() *answer { return new(answer) }

// newAnswerFrom starts the answer of a read. If the kitchen's data is not whole, it says so first.
func newAnswerFrom(v *kitchen.View) *answer {
	a := newAnswer()
	if r := v.Recovery; r.IsRestoring() {
		a.line(fmt.Sprintf("AVISO: la cocina está restaurada a medias (%d de %d registros), así que estos datos están incompletos.", r.Restored, r.Total))
	}
	if loss := v.Recovery.Loss; loss != nil && len(loss.Tickets) > 0 {
		a.line("AVISO: la base de datos retrocedió, y se perdieron estas comandas o sus últimos cambios: ", within(400, len(loss.Tickets), func(i int) string {
			return folioOf(loss.Tickets[i].Folio) + " mesa " + prose.Quote(loss.Tickets[i].Table)
		}), ".")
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

// list writes items from the first while they fit, and returns how many did.
// Room for the notice is only set aside once it is clear that one is needed.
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

// count writes a number with its noun: "1 platillo", "2 platillos".
func count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return strconv.Itoa(n) + " " + many
}

// within lists as many of the total as fit in size bytes, and counts the others.
func within(size, total int, word func(i int) string) string {
	var shown []string
	for i := range total {
		w := word(i)
		if size -= len(w) + len(", "); size < 0 {
			break
		}
		shown = append(shown, w)
	}
	if len(shown) == 0 {
		return strconv.Itoa(total)
	}
	return prose.List(shown, total)
}

func folioOf(folio int) string { return "#" + strconv.Itoa(folio) }

// named gives a dish's name for the person and its id for the next call.
func named(name, id string) string { return prose.Quote(name) + " (" + id + ")" }

// stationChoices names the stations, for an answer that says how to narrow.
func stationChoices(v *kitchen.View) string {
	stations := v.Stations()
	return within(200, len(stations), func(i int) string { return stations[i] })
}
