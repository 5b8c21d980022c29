package kitchen

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"maps"
	"slices"
	"time"

	"github.com/tizon-mcp/tizon/core/teach"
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

// ImportOptions are a person's answers to a preview. The zero value imports.
type ImportOptions struct {
	Preview     bool   // changes nothing
	MenuVersion string // if set, the menu must still be the one that was previewed

	// Replace makes the menu exactly the file: the page's edits and the categories'
	// settings go. Dishes keep their ids, marks and counts.
	Replace bool

	// AtStart is for the file that a server is started with. Nothing is done while
	// it is the last file that was imported that way, whatever has happened since.
	AtStart bool

	// These accept or decline guesses: of renamed dishes by their old ids, and of
	// moved categories by their old names.
	Renamed, NotRenamed       []string
	Categories, NotCategories []string
}

// ImportMenu applies to the menu what has changed since the last file, by the rules
// in import_merge.go. Open tickets stay as they are. Importing the same listings
// again records nothing. One listing past a limit refuses them all.
func (k *Kitchen) ImportMenu(ctx context.Context, listings []Listing, options ImportOptions) (Import, error) {
	rows, err := dishesOf(listings)
	if err != nil {
		return Import{}, err
	}
	var startFile string
	if options.AtStart {
		startFile = digestOf(listings)
	}
	var out Import
	err = k.command(ctx, func(s *state, now time.Time) (event, error) {
		if options.AtStart && startFile == s.StartFile {
			out = Import{Dishes: s.currentMenu().dishes, Unchanged: true}
			return nil, nil
		}
		version := s.menuVersion()
		if options.MenuVersion != "" && options.MenuVersion != version {
			return nil, teach.Refuse(CodeMenuChanged, "Alguien cambió la carta después de la vista previa. No se importó nada: revísala otra vez.",
				"Someone changed the menu after the preview. Nothing was imported: review it again.")
		}
		imported, report, err := s.mergeFile(listings, rows, options, now)
		if err != nil {
			return nil, err
		}
		out, imported.StartFile = report, startFile
		out.MenuVersion, out.Unchanged = version, s.holds(imported, out.StationNames)
		if options.Preview || out.Unchanged && !options.AtStart {
			return nil, nil
		}
		return imported, nil
	}, nil)
	return valueOrError(out, err)
}

// holds reports whether the menu already is what an import would make it, with those names for stations.
func (s *state) holds(e *menuImportedV3, stationNames map[string]string) bool {
	for id, name := range stationNames {
		if s.StationNames[id] != name {
			return false
		}
	}
	sameRow := func(a, b *Dish) bool { return a == b || a != nil && b != nil && *a == *b }
	return slices.Equal(e.Dishes, s.Listed) && maps.EqualFunc(e.FileRows, s.FileRows, sameRow) && maps.Equal(e.Categories, s.Categories)
}

// menuVersion changes with anything that an import's report depends on, except
// the counts, which every order moves.
func (s *state) menuVersion() string {
	dishes := slices.Clone(s.Listed)
	for i := range dishes {
		dishes[i].Left = 0
	}
	sum := crc32.NewIEEE()
	encoder := json.NewEncoder(sum)
	_ = encoder.Encode(dishes) // texts and numbers always encode
	if len(s.FileRows) > 0 {
		_ = encoder.Encode(s.FileRows)
	}
	_, _ = fmt.Fprint(sum, s.Categories) // a hash never fails
	return fmt.Sprintf("%08x", sum.Sum32())
}

// digestOf identifies a file by its dishes, so that saving it again unchanged does not
// make it another. The result is stored, so what goes into it must stay as it is.
func digestOf(listings []Listing) string {
	sum := sha256.New()
	for _, l := range listings {
		_, _ = fmt.Fprintf(sum, "%q %q %q %d %t %q %d %t %q\n", // a hash never fails
			l.ID, l.Name, l.Category, l.PriceCents, l.NoPrice, l.Station, l.Minutes, l.SoldOut, l.Allergens)
	}
	return fmt.Sprintf("%x", sum.Sum(nil))
}

func dishesOf(listings []Listing) ([]Dish, error) {
	n := len(listings)
	switch {
	case n == 0:
		return nil, teach.Refuse(teach.CodeInvalid, "La carta no tiene platillos.", "The menu has no dishes.")
	case n > wire.MaxDishes:
		return nil, teach.Refuse(teach.CodeLimit, "La carta tiene %d platillos y el límite es %d.", "The menu has %d dishes, and the limit is %d.", n, wire.MaxDishes)
	}
	dishes := make([]Dish, len(listings))
	for i, l := range listings {
		dishes[i] = Dish{
			ID: givenID(l.ID), Name: tidy(l.Name), Category: tidy(l.Category), PriceCents: l.PriceCents,
			Station: prose.Slug(l.Station), Minutes: l.Minutes, Available: !l.SoldOut, NoPrice: l.NoPrice, Allergens: tidy(l.Allergens),
		}
		if refusal, refused := errors.AsType[*teach.Refusal](dishes[i].check()); refused {
			return nil, teach.Refuse(teach.CodeInvalid, "Platillo %d, %s: %v", "Dish %d, %s: %v", i+1, prose.Echo(l.Name), refusal.Detail)
		}
	}
	return dishes, nil
}
