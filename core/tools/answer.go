package tools

import (
	"strconv"

	"github.com/tizon-mcp/tizon/core/kitchen"
)

const (
	// maxAnswer bounds an answer. It counts bytes, so it also holds however a
	// host counts characters.
	maxAnswer = 8000

	// maxBody leaves room to say what was left out and how to narrow.
	maxBody = maxAnswer - 1000
)

// An answer is labelled text, built line by line. Appending rather than
// formatting keeps the two listing tools cheap.
type answer []byte

func newAnswer() *answer {
	a := make(answer, 0, 1536)
	return &a
}

// line starts a line.
func (a *answer) line(parts ...string) *answer {
	if len(*a) > 0 {
		*a = append(*a, '\n')
	}
	return a.add(parts...)
}

func (a *answer) add(parts ...string) *answer {
	for _, part := range parts {
		*a = append(*a, part...)
	}
	return a
}

func (a *answer) String() string { return string(*a) }

func (a *answer) size() int { return len(*a) }

// try keeps what write adds only if the answer stays within limit.
func (a *answer) try(limit int, write func()) bool {
	before := a.size()
	if write(); a.size() > limit {
		*a = (*a)[:before]
		return false
	}
	return true
}

// list writes items from the first while they fit, and returns how many did.
// Room for the notice is only set aside once it is clear that one is needed.
func (a *answer) list(items int, write func(i int)) (shown int) {
	cut := len(*a)
	for i := range items {
		write(i)
		switch {
		case len(*a) > maxAnswer:
			*a = (*a)[:cut]
			return shown
		case len(*a) <= maxBody:
			cut, shown = len(*a), i+1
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
	return kitchen.List(shown, total)
}

func folioOf(folio int) string { return "#" + strconv.Itoa(folio) }
