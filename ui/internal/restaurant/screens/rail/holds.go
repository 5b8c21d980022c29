package rail

import (
	"slices"

	"github.com/tizon-mcp/tizon/internal/wire"
)

// holds is what a screen has seen of a ticket's lines being held and fired. A ticket does
// not list those among its changes, so the screen compares each board with the last.
type holds struct {
	// LastLine is the highest line that it has seen. A line that is new was neither held
	// nor fired: it was ordered so.
	LastLine int   `json:"last_line,omitempty"`
	Held     []int `json:"held,omitempty"`
	// Moves numbers the last time that each line was held or fired, from 1 for the ticket.
	Moves map[int]int `json:"moves,omitempty"`
}

// follow takes in the ticket as it now is, and reports whether there is anything to store.
func (h *holds) follow(t *wire.Ticket) (edited bool) {
	seen := h.LastLine
	for _, l := range t.Lines {
		if l.Number > seen {
			h.LastLine, edited = max(h.LastLine, l.Number), true
		} else if !h.knows(l) {
			h.noteMove(l.Number)
			edited = true
		}
	}
	h.Held = t.LinesIn("", wire.Held)
	return edited
}

// knows reports whether a line is held, or not, as it was when last seen.
func (h *holds) knows(l wire.Line) bool { return IsHeld(l) == slices.Contains(h.Held, l.Number) }

func (h *holds) noteMove(line int) {
	last := 0
	for _, number := range h.Moves {
		last = max(last, number)
	}
	if h.Moves == nil {
		h.Moves = map[int]int{}
	}
	h.Moves[line] = last + 1
}

// lastShownBy returns the last move that a card shows, if it was drawn from this ticket.
func (h *holds) lastShownBy(t *wire.Ticket) (last int) {
	for _, l := range t.Lines {
		if h.knows(l) {
			last = max(last, h.Moves[l.Number])
		}
	}
	return last
}
