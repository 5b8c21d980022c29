package tools

import (
	"strconv"
	"strings"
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

// some joins the words that are shown out of a total, and counts the others.
func some(shown []string, total int) string {
	text := strings.Join(shown, ", ")
	if total > len(shown) {
		text += " y " + strconv.Itoa(total-len(shown)) + " más"
	}
	return text
}

// within is some, for as many of the total as fit in size bytes.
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
	return some(shown, total)
}

func price(cents int64) string {
	return strconv.FormatInt(cents/100, 10) + "." + strconv.FormatInt(100+cents%100, 10)[1:]
}

func folioOf(folio int) string { return "#" + strconv.Itoa(folio) }
