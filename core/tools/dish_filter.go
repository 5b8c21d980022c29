package tools

import (
	"slices"
	"strings"

	"github.com/tizon-mcp/tizon/core/kitchen"
)

// A dishFilter is the arguments of consultar_carta.
type dishFilter struct {
	station, name string
	soldOut       bool
}

// apply returns the dishes that pass, together by category. A dish that the
// name spells out in full comes first, so that cutting the answer short never
// hides the very dish that was asked for.
func (f dishFilter) apply(all []kitchen.Dish) []*kitchen.Dish {
	name := kitchen.Fold(f.name)
	words := strings.Fields(name)
	slices.Sort(words)
	words = slices.Compact(words)

	groups := make([][]*kitchen.Dish, 1, 16) // the exact matches, then each category
	groupOf := map[string]int{}
	for i := range all {
		d := &all[i]
		group, seen := groupOf[d.Category]
		if !seen {
			group, groups = len(groups), append(groups, nil)
			groupOf[d.Category] = group
		}
		if f.station != "" && d.Station != f.station || f.soldOut && d.Available || !mentions(d, words) {
			continue
		}
		if name != "" && (d.ID == name || kitchen.Fold(d.Name) == name) {
			group = 0
		}
		groups[group] = append(groups[group], d)
	}
	return slices.Concat(groups...)
}

// mentions reports whether each word is in the dish's name, category or id.
func mentions(d *kitchen.Dish, words []string) bool {
	if len(words) == 0 {
		return true
	}
	text := kitchen.Fold(d.Name + " " + d.Category)
	return !slices.ContainsFunc(words, func(word string) bool {
		return !strings.Contains(text, word) && !strings.Contains(d.ID, word)
	})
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
		label += " con " + kitchen.Echo(f.name)
	}
	return label
}

// advice says why nothing passed: another filter, or else the name itself.
func (f dishFilter) advice(v *kitchen.View) string {
	if f.name == "" {
		return ""
	}
	if named := (dishFilter{name: f.name}).apply(v.Dishes); len(named) > 0 {
		return " Solo con nombre hay " + count(len(named), "platillo", "platillos") + ": quita los otros filtros para ver su estación y si hay."
	}
	closest := v.ClosestDishes(f.name)
	return " Los ids más parecidos: " + strings.Join(closest[:min(len(closest), 5)], ", ") + ". Categorías: " + categoriesOf(pointers(v.Dishes)) + "."
}
