package order

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
)

// draft is a ticket that the kitchen has not acknowledged. Browsers keep it as
// JSON, so its names are stored format.
type draft struct {
	Table string      `json:"table"`
	Lines []draftLine `json:"lines"`
	// Key is the Idempotency-Key, set from the first attempt until the kitchen
	// gives a definite answer. Meanwhile the draft is sealed, so that every retry
	// is the same order.
	Key string `json:"key"`
}

type draftLine struct {
	ID       int    `json:"id"` // tells two lines of one dish apart
	Dish     string `json:"dish"`
	Name     string `json:"name"`
	Quantity int    `json:"quantity"`
	Note     string `json:"note"`
	Allergy  bool   `json:"allergy"`
}

// allergyMark starts a note marked as an allergy. It is the same in every
// language, so that a retry is too.
const allergyMark = "Alergia: "

// fullNote is the line's note as the kitchen gets it.
func (l draftLine) fullNote() string {
	switch note := strings.TrimSpace(l.Note); {
	case !l.Allergy || wire.MentionsAllergy(note):
		return note
	case note == "":
		return strings.TrimSuffix(allergyMark, ": ")
	default:
		return allergyMark + note
	}
}

// lacksAllergen reports whether the note says that there is an allergy and no more.
func (l draftLine) lacksAllergen() bool {
	for _, word := range strings.FieldsFunc(wire.Fold(l.fullNote()), func(r rune) bool { return strings.ContainsRune(" .,:;¡!¿?-", r) }) {
		if word != "alergia" && word != "allergy" {
			return false
		}
	}
	return wire.MentionsAllergy(l.fullNote())
}

func (l draftLine) noteID() string { return "order-note-" + strconv.Itoa(l.ID) }

func (d *draft) sealed() bool { return d.Key != "" }

// add counts one more of a dish, on a new line if its lines all have notes. It
// reports false when the ticket has no room for it.
func (d *draft) add(dish *wire.Dish) bool {
	lastID := 0
	for i := range d.Lines {
		line := &d.Lines[i]
		if line.Dish == dish.ID && line.fullNote() == "" && line.Quantity < wire.MaxQuantity {
			line.Quantity++
			return true
		}
		lastID = max(lastID, line.ID)
	}
	if len(d.Lines) >= wire.MaxLines {
		return false
	}
	d.Lines = append(d.Lines, draftLine{ID: lastID + 1, Dish: dish.ID, Name: dish.Name, Quantity: 1})
	return true
}

// step changes a line's quantity, and removes the line at zero.
func (d *draft) step(i, by int) {
	d.Lines[i].Quantity = min(d.Lines[i].Quantity+by, wire.MaxQuantity)
	if d.Lines[i].Quantity < 1 {
		d.Lines = slices.Delete(d.Lines, i, i+1)
	}
}

// portions returns the quantity of each dish, and of all.
func (d *draft) portions() (byDish map[string]int, all int) {
	byDish = map[string]int{}
	for _, line := range d.Lines {
		byDish[line.Dish] += line.Quantity
		all += line.Quantity
	}
	return byDish, all
}

// seal returns the request that places the draft: the same until it is unsealed.
func (d *draft) seal() frames.Request {
	if !d.sealed() {
		d.Key = fmt.Sprintf("%016x%016x", rand.Uint64(), rand.Uint64())
	}
	lines := make([]wire.Item, len(d.Lines))
	for i, line := range d.Lines {
		lines[i] = wire.Item{Dish: line.Dish, Quantity: &line.Quantity, Note: line.fullNote()}
	}
	r := frames.JSONRequest("POST", "api/comandas", wire.Order{Table: wire.Label(d.Table), Lines: lines})
	r.Headers = r.Headers.With("Idempotency-Key", d.Key)
	return r
}

// provesUnplaced reports whether an attempt's error shows that the order made no
// ticket. A lost answer or a server's failure does not. Nor does a retry that was
// refused before the kitchen read it, as with a 401: the first attempt may have arrived.
func provesUnplaced(err error, retry bool) bool {
	var problem *wire.Problem
	if !errors.As(err, &problem) || problem.Status/100 != 4 {
		return false
	}
	return !retry || slices.Contains([]int{400, 409, 413, 422}, problem.Status)
}
