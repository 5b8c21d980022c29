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

// A Listing is a dish as a menu file gives it.
type Listing struct {
	ID         string // optional; the kitchen chooses one otherwise
	Name       string
	Category   string
	PriceCents int64
	Station    string // optional
	Minutes    int    // optional
	SoldOut    bool   // for a new dish; a known one keeps its mark
	NoPrice    bool   // it has no fixed price, and PriceCents is 0
	Allergens  string // optional
}

// An Import is the menu that some listings give.
type Import struct {
	Dishes  []Dish
	Removed []Dish // on the menu before, and not among the listings

	// StationNames holds, by id, the stations that the listings write otherwise than as their id.
	StationNames map[string]string
}

// ImportMenu replaces the menu. Dishes that were on it keep their ids, counts and
// sold-out marks; category settings and open tickets stay. Importing the same
// listings again records nothing. One listing past a limit refuses them all.
func (k *Kitchen) ImportMenu(ctx context.Context, listings []Listing) (Import, error) {
	return k.importMenu(ctx, listings, true)
}

// PreviewMenu answers as ImportMenu would, and changes nothing.
func (k *Kitchen) PreviewMenu(ctx context.Context, listings []Listing) (Import, error) {
	return k.importMenu(ctx, listings, false)
}

func (k *Kitchen) importMenu(ctx context.Context, listings []Listing, save bool) (Import, error) {
	incoming, err := dishesOf(listings)
	if err != nil {
		return Import{}, err
	}
	names := map[string]string{}
	for _, l := range slices.Backward(listings) { // the first spelling wins
		if name := stationName(l.Station); name != "" {
			names[wire.Slug(name)] = name
		}
	}
	var out Import
	err = k.command(ctx, func(s *state) (event, error) {
		dishes, removed := identify(incoming, s.Listed)
		out = Import{Dishes: s.buildMenu(dishes).dishes, Removed: s.buildMenu(removed).dishes, StationNames: names}
		if !save || slices.Equal(dishes, s.Listed) && maps.Equal(names, s.StationNames) {
			return nil, nil
		}
		imported := menuImported{Dishes: dishes, StationNames: names}
		if slices.ContainsFunc(dishes, func(d Dish) bool { return d.NoPrice || d.Allergens != "" }) {
			return &menuImportedV2{imported}, nil
		}
		return &imported, nil
	}, func(*state, time.Time) {})
	return valueOrError(out, err)
}

func dishesOf(listings []Listing) ([]Dish, error) {
	n := len(listings)
	switch {
	case n == 0:
		return nil, refuse(CodeInvalid, "La carta no tiene platillos.")
	case n > wire.MaxDishes:
		return nil, refuse(CodeLimit, "La carta tiene %d platillos y el límite es %d.", n, wire.MaxDishes)
	}
	dishes := make([]Dish, len(listings))
	for i, l := range listings {
		dishes[i] = Dish{
			ID: prose.Clip(wire.Slug(l.ID), 2*maxIDLength), Name: tidy(l.Name), Category: tidy(l.Category), PriceCents: l.PriceCents,
			Station: wire.Slug(l.Station), Minutes: l.Minutes, Available: !l.SoldOut, NoPrice: l.NoPrice, Allergens: tidy(l.Allergens),
		}
		if err := dishes[i].check(); err != nil {
			return nil, refuse(CodeInvalid, "Platillo %d, %s: %v", i+1, prose.Echo(l.Name), err)
		}
	}
	return dishes, nil
}

func (d Dish) check() error {
	switch {
	case d.Name == "":
		return refuse(CodeInvalid, "Falta el nombre.")
	case d.PriceCents < 0 || d.PriceCents > wire.MaxPriceCents:
		return refuse(CodeLimit, "El precio debe estar entre 0 y %d.", int64(wire.MaxPriceCents/100))
	case d.NoPrice && d.PriceCents != 0:
		return refuse(CodeInvalid, "Tiene un precio y a la vez está marcado sin precio.")
	}
	_, err := newCategorySetting(d.Station, d.Minutes)
	return cmp.Or(
		checkLength("El nombre", d.Name, wire.MaxNameLength),
		checkLength("La categoría", d.Category, wire.MaxCategoryLength),
		checkLength("El texto de los alérgenos", d.Allergens, wire.MaxAllergensLength),
		err,
	)
}
