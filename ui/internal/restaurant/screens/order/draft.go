package order

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tizon-mcp/tizon/internal/prose"
	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/screens/widget"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// draft is an order that the kitchen has not acknowledged. Browsers keep it as
// JSON, so its names are stored format.
type draft struct {
	Version int         `json:"version"`
	Table   string      `json:"table"`
	Folio   int         `json:"folio,omitempty"` // the ticket that it adds to, if it is not a new one
	Lines   []draftLine `json:"lines"`
	// Party is the folio of a ticket of the same guests, which the draft follows from
	// table to table. MovedFrom is the table that it last left in that way.
	Party     int    `json:"party,omitempty"`
	MovedFrom string `json:"moved_from,omitempty"`
	// Key is the Idempotency-Key. A draft has it from the time it is first stored,
	// so that every tab that shows the draft sends it with the same one.
	Key string `json:"key"`
	// Sent is the request's body, from the first attempt until the kitchen gives a
	// definite answer. Meanwhile the draft is locked, and every retry sends these bytes.
	Sent string `json:"sent,omitempty"`
}

type draftLine struct {
	ID       int    `json:"id"` // tells two lines of one dish apart
	Dish     string `json:"dish"`
	Name     string `json:"name"`
	Quantity int    `json:"quantity"`
	Note     string `json:"note"`
	Allergy  bool   `json:"allergy"`            // the line is marked, and needs an Allergen
	Allergen string `json:"allergen,omitempty"` // kept while unmarked, in case that was a slip
	Held     bool   `json:"held,omitempty"`
}

// allergy is the line's allergy as the kitchen gets it.
func (l draftLine) allergy() string {
	if !l.Allergy {
		return ""
	}
	return strings.TrimSpace(l.Allergen)
}

// lacksAllergen reports whether the line says that there is an allergy, and not to what.
func (l draftLine) lacksAllergen() bool {
	if l.Allergy {
		return saysNothing(l.Allergen)
	}
	return wire.MentionsAllergy(l.Note) && saysNothing(l.Note)
}

// saysNothing reports whether text holds no word but "allergy".
func saysNothing(text string) bool {
	words := strings.FieldsFunc(prose.Fold(text), func(r rune) bool { return strings.ContainsRune(" .,:;¡!¿?-", r) })
	return !slices.ContainsFunc(words, func(word string) bool { return word != "alergia" && word != "allergy" })
}

func (l draftLine) isPlain() bool { return strings.TrimSpace(l.Note) == "" && !l.Allergy && !l.Held }

// elementID names a part of the line in the page: "line", "note" or "allergen".
func (l draftLine) elementID(part string) string { return "order-" + part + "-" + strconv.Itoa(l.ID) }

func (d *draft) locked() bool { return d.Sent != "" }

func (d *draft) isBlank() bool { return len(d.Lines) == 0 && d.Table == "" }

// add counts one more of a dish, on a new line unless it has a plain one. It
// reports false when the ticket has no room for it.
func (d *draft) add(dish *wire.Dish) bool {
	lastID := 0
	for i := range d.Lines {
		line := &d.Lines[i]
		if line.Dish == dish.ID && line.isPlain() && line.Quantity < wire.MaxQuantity {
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

// changeLine edits the line with an ID, if it is still there, and removes it at zero portions.
func (d *draft) changeLine(id int, change func(*draftLine)) {
	i := slices.IndexFunc(d.Lines, func(l draftLine) bool { return l.ID == id })
	if i < 0 {
		return
	}
	change(&d.Lines[i])
	d.Lines[i].Quantity = min(d.Lines[i].Quantity, wire.MaxQuantity)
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

// A shortage is a line that the kitchen would refuse, and a sentence that says why.
type shortage struct {
	line    draftLine
	message string
}

// shortages compares the draft with the menu. A locked draft has none, since the
// portions that are missing may be the ones that it took.
func (d *draft) shortages(board *wire.Board) []shortage {
	if d.locked() {
		return nil
	}
	ordered, _ := d.portions()
	var found []shortage
	for _, line := range d.Lines {
		dish, listed := board.Dish(line.Dish)
		switch {
		case !listed:
			found = append(found, shortage{line, text.F("Ya no está en la carta: %s.", "No longer on the menu: %s.", line.Name)})
		case !dish.Available:
			found = append(found, shortage{line, text.F("Se agotó: %s.", "Sold out: %s.", line.Name)})
		case dish.Left != nil && ordered[dish.ID] > *dish.Left:
			found = append(found, shortage{line, line.Name + ": " + strings.ToLower(widget.PortionsLeft(*dish.Left)) + "."})
		}
	}
	return found
}

// lock returns the request that places the draft: the same until Sent is cleared.
func (d *draft) lock() frames.Request {
	items := make([]wire.Item, len(d.Lines))
	for i, line := range d.Lines {
		items[i] = wire.Item{Dish: line.Dish, Quantity: &line.Quantity, Note: strings.TrimSpace(line.Note), Allergy: line.allergy(), Held: line.Held}
	}
	r := frames.JSONRequest("POST", "api/comandas", wire.Order{Table: wire.Label(d.Table), Lines: items})
	if d.Folio != 0 {
		r = frames.JSONRequest("POST", fmt.Sprintf("api/comandas/%d/lineas", d.Folio), wire.MoreLines{Lines: items})
	}
	if d.locked() {
		r.Body = d.Sent
	}
	d.Sent = r.Body
	return widget.WithKey(r, d.Key)
}
