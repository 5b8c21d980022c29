package kitchen

import (
	"errors"
	"time"

	"github.com/tizon-mcp/tizon/internal/wire"
)

// menuEvents are the formats of the records about the menu.
var menuEvents = []func() event{
	func() event { return new(menuImported) },
	func() event { return new(menuImportedV2) },
	func() event { return new(dishSaved) },
	func() event { return new(dishRemoved) },
	func() event { return new(categorySet) },
}

// menuImported holds the whole menu, with the ids and marks that it kept.
type menuImported struct {
	Dishes       []Dish                     `json:"dishes"`
	StationNames map[string]string          `json:"station_names,omitempty"`
	Categories   map[string]categorySetting `json:"categories,omitempty"` // settings to add, by folded name
	actor
}

func (*menuImported) format() format { return format{"menu_imported", 1} }

// menuImportedV2 has Categories, or a dish with allergens or without a price. A
// release that knows none of them must refuse the record, rather than drop them.
type menuImportedV2 struct{ menuImported }

func (*menuImportedV2) format() format { return format{"menu_imported", 2} }

func (e *menuImported) apply(s *state, at time.Time) error {
	if len(e.Dishes) == 0 {
		return errors.New("the menu has no dishes")
	}
	last := s.Listed
	s.Listed, s.StationNames, s.Edited = e.Dishes, e.StationNames, nil
	for name, setting := range e.Categories {
		s.Categories = withEntry(s.Categories, name, setting)
	}
	s.indexDishes()
	s.retire(last, at)
	return nil
}

type categorySet struct {
	Category string `json:"category"`
	categorySetting
	actor
}

func (*categorySet) format() format { return format{"category_set", 1} }

func (e *categorySet) apply(s *state, _ time.Time) error {
	// A new station or new minutes are for all of the category's dishes, even
	// those that had their own.
	category := wire.Fold(e.Category)
	before := s.Categories[category]
	for i, d := range s.Listed {
		if (d.OwnStation || d.OwnMinutes) && wire.Fold(d.Category) == category {
			s.Listed[i].OwnStation = d.OwnStation && (e.Station == before.Station || e.Station == "")
			s.Listed[i].OwnMinutes = d.OwnMinutes && (e.Minutes == before.Minutes || e.Minutes == 0)
		}
	}
	s.Categories = withEntry(s.Categories, category, e.categorySetting)
	s.menu = nil
	return nil
}
