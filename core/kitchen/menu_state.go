package kitchen

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/tizon-mcp/tizon/internal/wire"
)

// menuState is the part of the state that holds the menu.
type menuState struct {
	Listed       []Dish                     `json:"dishes"`                  // before their categories' settings: Station and Minutes may be unset
	Categories   map[string]categorySetting `json:"categories"`              // by folded name
	StationNames map[string]string          `json:"station_names,omitempty"` // by id, for those that dishes name
	Retired      []retiredDish              `json:"retired,omitempty"`       // oldest first

	// FileRows remembers the last imported file, which the next import is compared with.
	// To save room it has, by id, only the rows that differ from Listed: those of dishes
	// that were edited or removed in the page, or that the file calls sold out. A dish that
	// was added in the page has nil. Any other dish's row is the same as the dish.
	FileRows map[string]*Dish `json:"file_rows,omitempty"`

	// StartFile is the digest of the last file that was imported with ImportOptions.AtStart.
	StartFile string `json:"start_file,omitempty"`

	dishAt     map[string]int
	menu       *menu // nil until it is needed again
	menuSize   int   // see size.go
	stockMoved bool  // a mark or a count has changed since menu was made
}

func (s *state) indexDishes() {
	s.menu, s.menuSize = nil, sizeOfMenu(s.Listed, s.FileRows)
	s.dishAt = make(map[string]int, len(s.Listed))
	for i, d := range s.Listed {
		s.dishAt[d.ID] = i
	}
}

// sizeOfMenu counts a row that is stored apart from its dish as a dish of its own.
func sizeOfMenu(dishes []Dish, rows map[string]*Dish) int {
	size := sizeOfAll(dishes, Dish.size)
	for _, row := range rows {
		if row != nil {
			size += row.size()
		}
	}
	return size
}

// stocked returns the dish whose count a line of that id belongs to: one on the menu, or one
// that a file removed and that may yet return. It is nil if there is neither.
func (s *state) stocked(id string) *Dish {
	if at, listed := s.dishAt[id]; listed {
		return &s.Listed[at]
	}
	for i := range s.Retired {
		if s.Retired[i].Dish.ID == id {
			return &s.Retired[i].Dish
		}
	}
	return nil
}

// asRow returns what a file would say of a dish that is on sale.
func (d Dish) asRow() Dish {
	d.mark(true)
	d.OwnStation, d.OwnMinutes = false, false
	return d
}

// rowIfDifferent returns nil for a row that is the same as its dish, and so need not be stored.
func rowIfDifferent(row, d Dish) *Dish {
	if row == d.asRow() {
		return nil
	}
	return &row
}

// A knownDish is a dish that a file may mean, as the kitchen and the last file each have it.
type knownDish struct {
	dish Dish // as listed; if it was removed in the page, its row
	row  Dish // if it was added in the page, only its name, category and price

	added   bool // in the page, and no file has listed it
	removed bool // in the page, while its file still listed it
	retired bool // a file removed it within the last day
}

func (k knownDish) onMenu() bool { return !k.removed && !k.retired }

// edited reports whether the page has made the dish differ from its row. Marks
// and counts are not edits.
func (k knownDish) edited() bool {
	return k.added || k.removed || k.dish.OwnStation || k.dish.OwnMinutes || k.dish.asRow() != k.row.asRow()
}

// knownDishes returns the dishes of the menu in their order, then those that were
// removed in the page, and then those that files removed within the last day.
func (s *state) knownDishes(now time.Time) []knownDish {
	known := make([]knownDish, 0, len(s.Listed))
	for _, d := range s.Listed {
		k := knownDish{dish: d, row: d.asRow()}
		switch row, differs := s.FileRows[d.ID]; {
		case row != nil:
			k.row = *row
		case differs:
			k.added, k.row.Station, k.row.Minutes, k.row.Allergens = true, "", 0, ""
		}
		known = append(known, k)
	}
	for _, id := range slices.Sorted(maps.Keys(s.FileRows)) {
		if _, listed := s.dishAt[id]; !listed && s.FileRows[id] != nil {
			known = append(known, knownDish{dish: *s.FileRows[id], row: *s.FileRows[id], removed: true})
		}
	}
	for _, r := range s.Retired {
		if !r.expired(now) {
			known = append(known, knownDish{dish: r.Dish, row: *cmp.Or(r.Row, new(r.Dish.asRow())), removed: r.Removed, retired: true})
		}
	}
	return known
}

// noteEdit keeps FileRows true when the page is about to save a dish or, for nil, to remove it.
func (s *state) noteEdit(id string, after *Dish) {
	row, differs := s.FileRows[id]
	if at, listed := s.dishAt[id]; listed && !differs {
		row = new(s.Listed[at].asRow())
	}
	if row == nil && after == nil || row != nil && after != nil && *row == after.asRow() {
		delete(s.FileRows, id)
		return
	}
	s.FileRows = withEntry(s.FileRows, id, row)
}

// A retiredDish is one that a file removed. If another file brings it back within a
// day, as when the wrong one was imported, it returns as it was.
type retiredDish struct {
	Dish    Dish      `json:"dish"`
	Row     *Dish     `json:"row,omitempty"`     // nil if the dish was its own row
	Removed bool      `json:"removed,omitempty"` // the page had already taken it off the menu
	At      time.Time `json:"at"`
}

func (r retiredDish) expired(now time.Time) bool { return now.Sub(r.At) > 24*time.Hour }

// setMenu puts an import's result in place, and retires the dishes that it lacks.
func (s *state) setMenu(dishes []Dish, rows map[string]*Dish, at time.Time) {
	before := s.knownDishes(at)
	s.Listed, s.FileRows = dishes, rows
	s.indexDishes()
	for _, k := range before {
		if !k.retired && !s.tracks(k.dish.ID) {
			s.Retired = append(s.Retired, retiredDish{Dish: k.dish, Row: rowIfDifferent(k.row, k.dish), Removed: k.removed, At: at})
		}
	}
	s.Retired = slices.DeleteFunc(s.Retired, func(r retiredDish) bool { return r.expired(at) || s.tracks(r.Dish.ID) })
	s.Retired = s.Retired[max(0, len(s.Retired)-wire.MaxDishes):]
}

// tracks reports whether a dish is on the menu or in the last file.
func (s *state) tracks(id string) bool {
	_, listed := s.dishAt[id]
	return listed || s.FileRows[id] != nil
}
