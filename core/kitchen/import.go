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
	SoldOut    bool   // the file says that it is sold out
	OnSale     bool   // the file says that it is available; a file may say neither
	NoPrice    bool   // it has no fixed price, and PriceCents is 0
	Allergens  string // optional
}

// An Import is the menu that some listings give, and how it differs from the one before.
type Import struct {
	Dishes  []Dish
	Removed []Dish // on the menu before, and not among the listings
	Added   []Dish

	Repriced, Renamed []DishPair

	// These are guesses, which ImportOptions can accept. Until then a dish of
	// MaybeRenamed is among both Removed and Added.
	MaybeRenamed    []DishPair
	MovedCategories []CategoryMove

	StillOnSale []Dish   // known dishes that the listings call sold out
	UndoneEdits []string // the names of dishes that were edited one by one

	MenuVersion string // of the menu before

	// StationNames holds, by id, the stations that the listings write otherwise than as their id.
	StationNames map[string]string
}

// ImportOptions are a person's answers to a preview. The zero value imports.
type ImportOptions struct {
	Preview     bool     // changes nothing
	MenuVersion string   // if set, the menu must still be the one that was previewed
	Renamed     []string // the old ids of the guessed renames to accept
	Categories  []string // the old names of the moved categories whose settings follow
}

// ImportMenu replaces the menu. Dishes that were on it keep their ids, counts and
// sold-out marks, and their allergens if no listing has any; category settings and
// open tickets stay. Importing the same listings again records nothing. One listing
// past a limit refuses them all.
func (k *Kitchen) ImportMenu(ctx context.Context, listings []Listing) (Import, error) {
	return k.ImportMenuWith(ctx, listings, ImportOptions{})
}

// PreviewMenu answers as ImportMenu would, and changes nothing.
func (k *Kitchen) PreviewMenu(ctx context.Context, listings []Listing) (Import, error) {
	return k.ImportMenuWith(ctx, listings, ImportOptions{Preview: true})
}

// ImportMenuWith is ImportMenu with options.
func (k *Kitchen) ImportMenuWith(ctx context.Context, listings []Listing, options ImportOptions) (Import, error) {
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
	err = k.commandAt(ctx, func(s *state, now time.Time) (event, error) {
		if options.MenuVersion != "" && options.MenuVersion != s.menuVersion() {
			return nil, refuse(CodeMenuChanged, "Alguien cambió la carta después de la vista previa. No se importó nada: revísala otra vez.")
		}
		imported := menuImported{StationNames: names}
		out, imported.Dishes, imported.Categories = s.planImport(incoming, options, now)
		out.StationNames = maps.Clone(names) // the state goes on changing its own
		switch {
		case options.Preview, slices.Equal(imported.Dishes, s.Listed) && maps.Equal(names, s.StationNames):
			return nil, nil
		case len(imported.Categories) > 0, slices.ContainsFunc(imported.Dishes, func(d Dish) bool { return d.NoPrice || d.listsAllergens() }):
			return &menuImportedV2{imported}, nil
		}
		return &imported, nil
	}, func(*state, time.Time) {})
	return valueOrError(out, err)
}

// planImport returns the report, the dishes to list, and the settings to add by folded category.
func (s *state) planImport(incoming []Dish, options ImportOptions, now time.Time) (Import, []Dish, map[string]categorySetting) {
	out := Import{MenuVersion: s.menuVersion()}
	retired := s.recentlyRetired(now)
	dishes, removed := identify(incoming, s.Listed, retired)
	added := slices.DeleteFunc(slices.Clone(dishes), func(d Dish) bool { _, known := s.dishAt[d.ID]; return known })
	for _, guess := range guessRenames(removed, added) {
		if !slices.Contains(options.Renamed, guess.Before.ID) {
			out.MaybeRenamed = append(out.MaybeRenamed, guess)
			continue
		}
		dishes[slices.Index(dishes, guess.After)].inherit(guess.Before)
		removed = slices.DeleteFunc(removed, func(d Dish) bool { return d.ID == guess.Before.ID })
	}
	if !slices.ContainsFunc(incoming, Dish.listsAllergens) {
		keepAllergens(dishes, slices.Concat(retired, s.Listed))
	}

	carried, next := map[string]categorySetting{}, state{menuState: menuState{Categories: maps.Clone(s.Categories)}}
	for _, move := range s.categoryMoves(dishes, out.MaybeRenamed) {
		if !slices.Contains(options.Categories, move.Before.Name) {
			out.MovedCategories = append(out.MovedCategories, move)
			continue
		}
		carried[wire.Fold(move.After)] = s.Categories[wire.Fold(move.Before.Name)]
	}
	maps.Copy(next.Categories, carried)
	out.Dishes, out.Removed = next.buildMenu(dishes).dishes, s.buildMenu(removed).dishes
	out.compare(s, dishes, incoming)
	return out, dishes, carried
}

func (d Dish) listsAllergens() bool { return d.Allergens != "" }

// keepAllergens gives each dish the allergens of the earlier one with its id. A point
// of sale's export has none, and would otherwise erase all that the owner typed.
func keepAllergens(dishes, earlier []Dish) {
	allergens := map[string]string{}
	for _, d := range earlier {
		allergens[d.ID] = d.Allergens
	}
	for i, d := range dishes {
		dishes[i].Allergens = allergens[d.ID]
	}
}

// A retiredDish left the menu with a mark or allergens, or beside a namesake that had them.
// If it is back within a day, as when the wrong file was imported, so are they.
type retiredDish struct {
	Dish Dish      `json:"dish"`
	At   time.Time `json:"at"`
}

// forgets reports whether a retired dish is too old, or its id is on the menu again.
func (s *state) forgets(r retiredDish, now time.Time) bool {
	_, listed := s.dishAt[r.Dish.ID]
	return listed || now.Sub(r.At) > 24*time.Hour
}

func (s *state) recentlyRetired(now time.Time) (dishes []Dish) {
	for _, r := range s.Retired {
		if !s.forgets(r, now) {
			dishes = append(dishes, r.Dish)
		}
	}
	return dishes
}

// retire remembers the dishes of the last menu that the present one lacks.
func (s *state) retire(last []Dish, at time.Time) {
	remembered := map[string]bool{}
	for _, d := range last {
		if d.hasMark() || d.listsAllergens() {
			remembered[wire.Fold(d.Name)] = true
		}
	}
	for _, d := range last {
		if len(remembered) > 0 && remembered[wire.Fold(d.Name)] {
			s.Retired = append(s.Retired, retiredDish{d, at})
		}
	}
	s.Retired = slices.DeleteFunc(s.Retired, func(r retiredDish) bool { return s.forgets(r, at) })
	s.Retired = s.Retired[max(0, len(s.Retired)-wire.MaxDishes):]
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
			ID: givenID(l.ID), Name: tidy(l.Name), Category: tidy(l.Category), PriceCents: l.PriceCents,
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
