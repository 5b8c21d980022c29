package tools

import (
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/internal/prose"
	"github.com/tizon-mcp/tizon/internal/wire"
)

// A dishFilter is the arguments of consultar_carta.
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

func (f dishFilter) label() string {
	var label string
	if f.soldOut {
		label += " entre lo agotado"
	}
	if f.station != "" {
		label += " en " + f.station
	}
	if f.name != "" {
		label += " con " + prose.Echo(f.name)
	}
	return label
}

// caveat keeps a search for "nuez" from reading as a list of what has nuts.
func (f dishFilter) caveat() string {
	if f.name == "" {
		return ""
	}
	return " Solo busqué en nombres y categorías: Tizón no conoce los ingredientes, así que esto no dice qué lleva o no lleva un platillo."
}

// advice says why nothing passed: another filter, or else the name itself.
func (f dishFilter) advice(v *kitchen.View) string {
	if f.name == "" {
		return " Sin filtros, la carta tiene " + count(len(v.Dishes), "platillo", "platillos") + "."
	}
	if named := (dishFilter{name: f.name}).apply(v.Dishes); len(named) > 0 {
		return " Solo con nombre hay " + count(len(named), "platillo", "platillos") + ": quita los otros filtros para ver su estación y si hay."
	}
	closest := v.ClosestDishes(f.name)
	return " Los ids más parecidos: " + strings.Join(closest[:min(len(closest), 5)], ", ") + ". Categorías: " + categoriesOf(pointers(v.Dishes)) + "."
}
