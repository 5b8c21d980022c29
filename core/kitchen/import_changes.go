package kitchen

// This file works out what an import would change, so that nobody finds out
// from a dish that went back on sale or a station that went quiet.

import (
	"cmp"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"maps"
	"slices"
	"strings"

	"github.com/tizon-mcp/tizon/internal/prose"
	"github.com/tizon-mcp/tizon/internal/wire"
)

// A DishPair is a dish before an import, and after it.
type DishPair struct{ Before, After Dish }

// A CategoryMove is a category with a setting whose dishes went to one without.
type CategoryMove struct {
	Before Category
	After  string
}

// menuVersion changes with anything that an import's report depends on, except
// the counts, which every order moves.
func (s *state) menuVersion() string {
	dishes := slices.Clone(s.Listed)
	for i := range dishes {
		dishes[i].Left = 0
	}
	encoded, _ := json.Marshal(dishes) // texts and numbers always encode
	return fmt.Sprintf("%08x", crc32.ChecksumIEEE(fmt.Append(encoded, s.Categories)))
}

// guessRenames pairs dishes that leave with new ones: those that are alone in
// their category at their price, and then marked ones with a similar name.
func guessRenames(leaving, added []Dish) []DishPair {
	slot := func(d Dish) string { return wire.Fold(d.Category) + "\n" + d.priceLabel() }
	before, after := groupBy(leaving, slot), groupBy(added, slot)
	var pairs []DishPair
	paired := map[string]bool{}
	pair := func(old, d Dish) { pairs, paired[old.ID], paired[d.ID] = append(pairs, DishPair{old, d}), true, true }
	for _, old := range leaving {
		if len(before[slot(old)]) == 1 && len(after[slot(old)]) == 1 {
			pair(old, added[after[slot(old)][0]])
		}
	}

	const mostSearched = 20 // each search reads every new name
	searched := 0
	for _, old := range leaving {
		if paired[old.ID] || !old.hasMark() || searched == mostSearched {
			continue
		}
		searched++
		alike := slices.DeleteFunc(slices.Clone(added), func(d Dish) bool { return paired[d.ID] || !shareAWord(old.Name, d.Name) })
		if len(alike) > 0 {
			closest := closestDishes(old.Name, alike)[0]
			pair(old, alike[slices.IndexFunc(alike, func(d Dish) bool { return d.ID == closest })])
		}
	}
	return pairs
}

func shareAWord(a, b string) bool {
	const shortest = 4 // longer than "de", "con" and "the"
	words := strings.Fields(wire.Fold(b))
	return slices.ContainsFunc(strings.Fields(wire.Fold(a)), func(word string) bool { return len(word) >= shortest && slices.Contains(words, word) })
}

// categoryMoves follows each category that has a setting and leaves the menu to
// where most of its dishes go.
func (s *state) categoryMoves(dishes []Dish, guesses []DishPair) []CategoryMove {
	staying, goesTo := map[string]bool{}, map[string]string{}
	for _, d := range dishes {
		staying[wire.Fold(d.Category)], goesTo[d.ID] = true, d.Category
	}
	for _, guess := range guesses {
		goesTo[guess.Before.ID] = guess.After.Category
	}
	members := groupBy(s.Listed, func(d Dish) string { return wire.Fold(d.Category) })
	var moves []CategoryMove
	for _, c := range s.currentMenu().categories {
		if staying[wire.Fold(c.Name)] || c.Station == "" && c.Minutes == 0 {
			continue
		}
		votes := map[string]int{}
		for _, at := range members[wire.Fold(c.Name)] {
			if to, stays := goesTo[s.Listed[at].ID]; stays && s.Categories[wire.Fold(to)] == (categorySetting{}) {
				votes[to]++
			}
		}
		if len(votes) > 0 {
			most := slices.MaxFunc(slices.Sorted(maps.Keys(votes)), func(a, b string) int { return cmp.Compare(votes[a], votes[b]) })
			moves = append(moves, CategoryMove{c, most})
		}
	}
	return moves
}

// compare fills in how out.Dishes differ from the menu as it is. Listed holds
// the same dishes without their categories' settings, and incoming as the file gave them.
func (out *Import) compare(s *state, listed, incoming []Dish) {
	undone := maps.Clone(s.Edited)
	for id := range undone {
		if _, onMenu := s.dishAt[id]; !onMenu && !slices.ContainsFunc(listed, func(d Dish) bool { return d.ID == id }) {
			delete(undone, id)
		}
	}
	for i, d := range out.Dishes {
		if !incoming[i].Available && d.Available {
			out.StillOnSale = append(out.StillOnSale, d)
		}
		at, known := s.dishAt[d.ID]
		if !known {
			out.Added = append(out.Added, d)
			continue
		}
		before := s.currentMenu().dishes[at]
		if before.priceLabel() != d.priceLabel() {
			out.Repriced = append(out.Repriced, DishPair{before, d})
		}
		if before.Name != d.Name {
			out.Renamed = append(out.Renamed, DishPair{before, d})
		}
		before.OwnStation, before.OwnMinutes = false, false
		if before == d {
			delete(undone, d.ID)
		}
	}
	out.UndoneEdits = slices.Sorted(maps.Values(undone))
}

// Warnings says in Spanish what the import loses or ignores.
func (out Import) Warnings() []string {
	var warnings []string
	warn := func(format string, names []string) {
		const shown = 10
		if len(names) > 0 {
			warnings = append(warnings, fmt.Sprintf(format, prose.List(names[:min(len(names), shown)], len(names))))
		}
	}
	var unmarked, unset, onSale, undone []string
	for _, guess := range out.MaybeRenamed {
		if guess.Before.hasMark() {
			unmarked = append(unmarked, prose.Quote(guess.Before.Name)+" → "+prose.Quote(guess.After.Name))
		}
	}
	for _, move := range out.MovedCategories {
		unset = append(unset, prose.Quote(move.Before.Name)+" → "+prose.Quote(move.After))
	}
	for _, d := range out.StillOnSale {
		onSale = append(onSale, prose.Quote(d.Name))
	}
	for _, name := range out.UndoneEdits {
		undone = append(undone, prose.Quote(name))
	}
	warn("Parece que cambió de nombre algo agotado o contado, y con el nombre nuevo queda a la venta sin límite: %s.", unmarked)
	warn("Parece que cambió de nombre una categoría, y con el nombre nuevo pierde su estación y sus minutos: %s.", unset)
	warn("El archivo marca como no disponible algo que ya estaba en la carta, y sigue a la venta: %s. Agótalo en la cocina.", onSale)
	warn("El archivo deshace cambios hechos a mano en: %s.", undone)
	return warnings
}
