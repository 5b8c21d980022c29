package kitchen

// menuState is the part of the state that holds the menu.
type menuState struct {
	Listed       []Dish                     `json:"dishes"`                  // as imported: Station and Minutes may be unset
	Categories   map[string]categorySetting `json:"categories"`              // by folded name
	StationNames map[string]string          `json:"station_names,omitempty"` // by id, for those that dishes name
	Edited       map[string]string          `json:"edited,omitempty"`        // the names, by id, of dishes saved or removed since the last import
	Retired      []retiredDish              `json:"retired,omitempty"`

	dishAt     map[string]int
	menu       *menu // nil until it is needed again
	menuWeight int   // see weight.go
	stockMoved bool  // a mark or a count has changed since menu was made
}

func (s *state) indexDishes() {
	s.menu, s.menuWeight = nil, weightOfAll(s.Listed, Dish.weight)
	s.dishAt = make(map[string]int, len(s.Listed))
	for i, d := range s.Listed {
		s.dishAt[d.ID] = i
	}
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
