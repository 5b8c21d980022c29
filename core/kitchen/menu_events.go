package kitchen

import (
	"cmp"
	"errors"
	"time"

	"github.com/tizon-mcp/tizon/core/journal"
	"github.com/tizon-mcp/tizon/internal/prose"
)

// menuDecoders read the records about the menu.
var menuDecoders = journal.Decoders(
	func() event { return new(menuImported) },
	func() event { return new(menuImportedV2) },
	func() event { return new(menuImportedV3) },
	func() event { return new(dishSaved) },
	func() event { return new(dishRemoved) },
	func() event { return new(categorySet) },
	func() event { return new(categorySetV2) },
)

// menuImported holds a file that replaced the whole menu, with the ids and marks that it kept.
type menuImported struct {
	Dishes       []Dish                     `json:"dishes"`
	StationNames map[string]string          `json:"station_names,omitempty"`
	Categories   map[string]categorySetting `json:"categories,omitempty"` // settings to add, by folded name
	journal.Actor
}

func (*menuImported) Format() (string, int) { return "menu_imported", 1 }

// menuImportedV2 has Categories, or a dish with allergens or without a price.
type menuImportedV2 struct{ menuImported }

func (*menuImportedV2) Format() (string, int) { return "menu_imported", 2 }

func (e *menuImported) apply(s *state, at time.Time) error {
	if len(e.Dishes) == 0 {
		return errors.New("the menu has no dishes")
	}
	// The record has the file's own sold-out mark only for a new dish. For a known
	// one it has the kitchen's, so what the file said of it before is taken to stand.
	onSale := map[string]bool{}
	for _, k := range s.knownDishes(at) {
		onSale[k.dish.ID] = k.row.Available
	}
	var rows map[string]*Dish
	for _, d := range e.Dishes {
		if was, known := onSale[d.ID]; !was && (known || !d.Available) {
			row := d.asRow()
			row.Available = false
			rows = withEntry(rows, d.ID, &row)
		}
	}
	for name, setting := range e.Categories {
		s.Categories = withEntry(s.Categories, name, setting)
	}
	s.StationNames = e.StationNames
	s.setMenu(e.Dishes, rows, at)
	return nil
}

// menuImportedV3 holds the menu that a merge gave. Its Categories are all the
// settings, and its other fields are those of menuState.
type menuImportedV3 struct {
	menuImported
	FileRows  map[string]*Dish `json:"file_rows,omitempty"`
	StartFile string           `json:"start_file,omitempty"` // empty leaves the one that there is
}

func (*menuImportedV3) Format() (string, int) { return "menu_imported", 3 }

func (e *menuImportedV3) growth(s *state) growth {
	return growth{size: sizeOfMenu(e.Dishes, e.FileRows) - s.menuSize}
}

func (e *menuImportedV3) apply(s *state, at time.Time) error {
	if len(e.Dishes) == 0 && len(e.FileRows) == 0 {
		return errors.New("the menu has no dishes")
	}
	s.Categories, s.StationNames, s.StartFile = e.Categories, e.StationNames, cmp.Or(e.StartFile, s.StartFile)
	s.setMenu(e.Dishes, e.FileRows, at)
	return nil
}

// categorySet gives a category its setting. A new station or new minutes are for
// all of its dishes, even those that had their own.
type categorySet struct {
	Category string `json:"category"`
	categorySetting
	journal.Actor
}

func (*categorySet) Format() (string, int) { return "category_set", 1 }

func (e *categorySet) apply(s *state, _ time.Time) error {
	category := prose.Fold(e.Category)
	before := s.Categories[category]
	for i, d := range s.Listed {
		if (d.OwnStation || d.OwnMinutes) && prose.Fold(d.Category) == category {
			s.Listed[i].OwnStation = d.OwnStation && (e.Station == before.Station || e.Station == "")
			s.Listed[i].OwnMinutes = d.OwnMinutes && (e.Minutes == before.Minutes || e.Minutes == 0)
		}
	}
	s.Categories = withEntry(s.Categories, category, e.categorySetting)
	s.menu = nil
	return nil
}

// categorySetV2 gives a category its setting, and leaves dishes their own.
type categorySetV2 struct{ categorySet }

func (*categorySetV2) Format() (string, int) { return "category_set", 2 }

func (e *categorySetV2) apply(s *state, _ time.Time) error {
	s.Categories = withEntry(s.Categories, prose.Fold(e.Category), e.categorySetting)
	s.menu = nil
	return nil
}
