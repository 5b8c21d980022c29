package tools

import (
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/internal/lang"
	"github.com/tizon-mcp/tizon/internal/prose"
	"github.com/tizon-mcp/tizon/internal/wire"
)

// A dishFilter holds the arguments of consultar_carta.
type dishFilter struct {
	station, name string
	soldOut       bool
}

func searchFor(name string) wire.Search {
	return wire.NewSearch(name, wire.SearchFold(norm.NFD.String))
}

func namesADish(v *kitchen.View, word string) bool {
	return len(dishFilter{name: word}.apply(v.Dishes)) > 0
}

// apply returns the dishes that pass, together by category. A dish that the
// name spells out in full comes first, so that cutting the answer short never
// hides the very dish that was asked for.
func (f dishFilter) apply(all []kitchen.Dish) []*kitchen.Dish {
	search := searchFor(f.name)
	groups := make([][]*kitchen.Dish, 1, 16) // the exact matches, then each category
	groupOf := map[string]int{}
	for i := range all {
		d := &all[i]
		group, seen := groupOf[d.Category]
		if !seen {
			group, groups = len(groups), append(groups, nil)
			groupOf[d.Category] = group
		}
		if f.station != "" && d.Station != f.station || f.soldOut && d.Available {
			continue
		}
		switch search.Match(d.ID, d.Name, d.Category) {
		case wire.NoMatch:
		case wire.ExactMatch:
			groups[0] = append(groups[0], d)
		default:
			groups[group] = append(groups[group], d)
		}
	}
	return slices.Concat(groups...)
}

// label follows a noun with the filters that were applied.
func (f dishFilter) label(l lang.Language) string {
	var label string
	if f.soldOut {
		label += l.T(" entre lo agotado", " (sold out only)")
	}
	if f.station != "" {
		label += l.F(" en %s", " at %s", f.station)
	}
	if f.name != "" {
		label += l.F(" con %s", " matching %s", prose.Echo(f.name))
	}
	return label
}

// caveat keeps a search for "walnut" from reading as a list of the dishes that have nuts.
func (f dishFilter) caveat(l lang.Language) string {
	if f.name == "" {
		return ""
	}
	return l.T(" Solo busqué en nombres y categorías: Tizón no conoce los ingredientes, así que esto no dice qué lleva o no lleva un platillo.",
		" I searched only names and categories. Tizón does not know ingredients, so this does not say what is or is not in a dish.")
}

// advice says what there is when no dish passed: what the name alone finds, or else the closest ids.
func (f dishFilter) advice(l lang.Language, v *kitchen.View) string {
	if f.name == "" {
		return l.F(" Sin filtros, la carta tiene %s.", " With no filters, the menu has %s.", countDishes(l, len(v.Dishes)))
	}
	if named := (dishFilter{name: f.name}).apply(v.Dishes); len(named) > 0 {
		return l.F(" Solo con nombre hay %s: quita los otros filtros para ver su estación y si hay.",
			" nombre alone finds %s: drop the other filters to see station and availability.", countDishes(l, len(named)))
	}
	closest := v.ClosestDishes(f.name)
	return l.F(" Los ids más parecidos: %s. Categorías: %s.", " The closest ids: %s. Categories: %s.",
		strings.Join(closest[:min(len(closest), 5)], ", "), categoriesOf(l, pointers(v.Dishes)))
}
