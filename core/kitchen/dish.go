package kitchen

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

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
}

// menu is the listed dishes as the kitchen serves them. Views share it, so it
// is replaced and never changed.
type menu struct {
	dishes     []Dish
	categories []Category
	stations   []string
}

func (s *state) currentMenu() *menu {
	if s.menu == nil {
		s.menu = s.buildMenu(s.Listed)
	}
	return s.menu
}

// withAvailability returns a copy with one mark changed, which costs far less
// than building the menu again.
func (m menu) withAvailability(at int, available bool) *menu {
	m.dishes = slices.Clone(m.dishes)
	m.dishes[at].Available = available
	return &m
}

// buildMenu gives each dish its station and minutes: its category's setting,
// else what the menu file said, else the default.
func (s *state) buildMenu(listed []Dish) *menu {
	m := &menu{dishes: slices.Clone(listed)}
	categoryAt := map[string]int{}
	stations := map[string]bool{}
	for i := range m.dishes {
		d := &m.dishes[i]
		key := wire.Fold(d.Category)
		setting := s.Categories[key]
		d.Station = cmp.Or(setting.Station, d.Station, defaultStation)
		d.Minutes = cmp.Or(setting.Minutes, d.Minutes, defaultMinutes)
		stations[d.Station] = true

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
	slug := wire.Slug(wanted)
	if i, ok := s.dishAt[slug]; ok {
		return dishes[i], nil
	}
	if len(dishes) == 0 {
		return Dish{}, refuse(CodeUnknownDish, "No existe el platillo %s: la carta está vacía. Importa primero un archivo de carta.", prose.Echo(wanted))
	}
	var named []Dish
	for _, d := range dishes {
		if slug != "" && wire.Slug(d.Name) == slug {
			named = append(named, d)
		}
	}
	if len(named) == 1 {
		return named[0], nil
	}
	return Dish{}, refuse(CodeUnknownDish, "No existe un platillo con id %s. Ids válidos, del más parecido al menos: %s.",
		prose.Echo(wanted), prose.List(closestDishes(wanted, dishes), len(dishes)))
}

// Availability is a dish as SetAvailability left it.
type Availability struct {
	Dish    Dish
	Changed bool      // false when it was so already
	Holding []*Ticket // the open tickets that hold the dish, most urgent first
}

// SetAvailability marks a dish as available or sold out. Repeating it changes
// nothing, and open tickets stay as they are. It refuses an unknown dish.
func (k *Kitchen) SetAvailability(ctx context.Context, dish string, available bool) (Availability, error) {
	var out Availability
	err := k.command(ctx, func(s *state) (event, error) {
		d, err := s.dish(dish)
		out = Availability{Dish: d, Changed: d.Available != available}
		if err != nil || !out.Changed {
			return nil, err
		}
		return &availabilitySet{Dish: d.ID, Available: available}, nil
	}, func(s *state, _ time.Time) {
		out.Dish.Available = available
		for _, t := range s.Open {
			if slices.ContainsFunc(t.Lines, func(l Line) bool { return l.Dish == out.Dish.ID }) {
				out.Holding = append(out.Holding, t)
			}
		}
	})
	return valueOrError(out, err)
}

func closestDishes(wanted string, dishes []Dish) []string {
	ids := make([]string, len(dishes))
	for i, d := range dishes {
		ids[i] = d.ID
	}
	return prose.Closest(wanted, ids)
}
