package kitchen

import (
	"cmp"
	"maps"
	"slices"

	"github.com/tizon-mcp/tizon/core/teach"
	"github.com/tizon-mcp/tizon/internal/lang"
	"github.com/tizon-mcp/tizon/internal/prose"
	"github.com/tizon-mcp/tizon/internal/wire"
)

const (
	defaultStation = "cocina"
	defaultMinutes = 15
)

// A Dish (platillo) is one thing that can be ordered.
type Dish struct {
	ID         string `json:"id"` // a slug, kept across imports
	Name       string `json:"name"`
	Category   string `json:"category,omitempty"`
	PriceCents int64  `json:"price_cents"`
	Station    string `json:"station,omitempty"` // a slug
	Minutes    int    `json:"minutes,omitempty"`
	Available  bool   `json:"available"`
	Counted    bool   `json:"counted,omitempty"` // each order takes from Left, and it sells out at 0
	Left       int    `json:"left,omitempty"`
	NoPrice    bool   `json:"no_price,omitempty"`  // it has no fixed price: PriceCents is 0, and it is not free
	Allergens  string `json:"allergens,omitempty"` // the owner's text; empty means unknown, not safe

	// These mark a station or minutes that prevail over the category's, because
	// they were set on the dish itself, in the page or by a later file.
	OwnStation bool `json:"own_station,omitempty"`
	OwnMinutes bool `json:"own_minutes,omitempty"`
}

// menu is the listed dishes as the kitchen serves them. Views share it, so it
// is replaced and never changed.
type menu struct {
	dishes       []Dish
	categories   []Category
	stations     []string
	stationNames map[string]string
}

func (s *state) currentMenu() *menu {
	switch {
	case s.menu == nil:
		s.menu = s.buildMenu(s.Listed)
	case s.stockMoved:
		s.menu = s.menu.withStockOf(s.Listed)
	}
	s.stockMoved = false
	return s.menu
}

// withStockOf returns a copy with the listed dishes' marks and counts, which
// costs far less than building the menu again.
func (m menu) withStockOf(listed []Dish) *menu {
	m.dishes = slices.Clone(m.dishes)
	for i, d := range listed {
		m.dishes[i].inherit(d)
	}
	return &m
}

// servedWith gives a dish its station and minutes: its own, else its category's,
// else what the menu file said, else the default.
func (d Dish) servedWith(category categorySetting) Dish {
	if !d.OwnStation {
		d.Station = cmp.Or(category.Station, d.Station, defaultStation)
	}
	if !d.OwnMinutes {
		d.Minutes = cmp.Or(category.Minutes, d.Minutes, defaultMinutes)
	}
	return d
}

func (s *state) buildMenu(listed []Dish) *menu {
	m := &menu{dishes: slices.Clone(listed), stationNames: map[string]string{}}
	maps.Copy(m.stationNames, s.StationNames)
	categoryAt := map[string]int{}
	stations := map[string]bool{}
	for i := range m.dishes {
		d := &m.dishes[i]
		key := prose.Fold(d.Category)
		setting := s.Categories[key]
		*d = d.servedWith(setting)
		stations[d.Station] = true
		if setting.StationName != "" {
			m.stationNames[setting.Station] = setting.StationName
		}

		at, seen := categoryAt[key]
		if !seen {
			at, categoryAt[key] = len(m.categories), len(m.categories)
			m.categories = append(m.categories, Category{Name: d.Category, Station: setting.Station, Minutes: setting.Minutes})
		}
		m.categories[at].Dishes++
	}
	m.stations = slices.Sorted(maps.Keys(stations))
	return m
}

// dish finds a dish by its id, or by a name that only one dish has.
func (s *state) dish(wanted string) (Dish, error) {
	dishes := s.currentMenu().dishes
	slug := prose.Slug(wanted)
	byID, isID := s.dishAt[slug]
	if isID && (wanted == slug || prose.Slug(dishes[byID].Name) == slug) {
		return dishes[byID], nil
	}
	if len(dishes) == 0 {
		return Dish{}, teach.Refuse(CodeUnknownDish, "No existe el platillo %s: la carta está vacía. Importa primero un archivo de carta.",
			"There is no dish %s: the menu is empty. Import a menu file first.", prose.Echo(wanted))
	}
	var named []Dish
	for _, d := range dishes {
		if slug != "" && prose.Slug(d.Name) == slug {
			named = append(named, d)
		}
	}
	if len(named) == 1 {
		return named[0], nil
	}
	if isID { // it keeps the id of a name that it once had, and no other dish has taken the name
		return dishes[byID], nil
	}
	return Dish{}, teach.Refuse(CodeUnknownDish, "No existe un platillo con id %s. Ids válidos, del más parecido al menos: %s.",
		"There is no dish with the id %s. Valid ids, the closest first: %s.",
		prose.Echo(wanted), prose.Some(closestDishes(wanted, dishes), len(dishes)))
}

func closestDishes(wanted string, dishes []Dish) []string {
	ids := make([]string, len(dishes))
	for i, d := range dishes {
		ids[i] = d.ID
	}
	return prose.Closest(wanted, ids)
}

// check returns nil or a refusal.
func (d Dish) check() error {
	switch {
	case d.Name == "":
		return teach.Refuse(teach.CodeInvalid, "Falta el nombre.", "The name is missing.")
	case d.PriceCents < 0 || d.PriceCents > wire.MaxPriceCents:
		return teach.Refuse(teach.CodeLimit, "El precio debe estar entre 0 y %d.", "The price must be between 0 and %d.", int64(wire.MaxPriceCents/100))
	case d.NoPrice && d.PriceCents != 0:
		return teach.Refuse(teach.CodeInvalid, "Tiene un precio y a la vez está marcado sin precio.", "It has a price, and is also marked as having none.")
	}
	_, err := newCategorySetting(d.Station, d.Minutes)
	return cmp.Or(
		checkLength(lang.T("El nombre", "The name"), d.Name, wire.MaxNameLength),
		checkLength(lang.T("La categoría", "The category"), d.Category, wire.MaxCategoryLength),
		checkLength(lang.T("El texto de los alérgenos", "The text of the allergens"), d.Allergens, wire.MaxAllergensLength),
		err,
	)
}
