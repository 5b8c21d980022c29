package kitchen

// A file has no way to say that a dish or a category was renamed. This file guesses
// it, so that a new name does not cost a dish its count, or a category its station.

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/tizon-mcp/tizon/internal/prose"
)

// A Rename is a dish that a file lacks, and a new one that seems to be the same.
type Rename struct {
	DishPair
	Fields []string // those that the dish keeps if it is the same, and loses if not
}

// A CategoryMove is a category with a setting whose dishes went to one without.
type CategoryMove struct {
	Before Category
	After  string
}

// A guess is the leaving dish that a new row seems to be.
type guess struct {
	knownDish
	weak bool // the likeness may well be chance, so it is only offered
}

// guessRenames returns its guesses by the index of the new row.
// It pairs those that are alone in their category at their price, and then
// those that have something to lose with a row of a similar name.
func (m *merge) guessRenames() map[int]guess {
	var added []Dish
	rowAt := map[string]int{}
	for i, row := range m.rows {
		rowAt[row.ID] = i
		if _, known := m.byID[row.ID]; !known {
			added = append(added, row)
		}
	}
	var leaving []Dish // as the last file had them
	for _, k := range m.known {
		if _, stays := rowAt[k.dish.ID]; !stays && k.onMenu() && !m.keepsAdded(k) {
			leaving = append(leaving, k.row)
		}
	}

	pairs := m.pairBySlot(leaving, added)
	unpaired := slices.DeleteFunc(leaving, func(old Dish) bool { return pairs[old.ID] != "" })

	// Any two menus share some words and prices. When most of the menu goes, the file
	// is another menu, and only a dish that is alike in both ways is likely to be the same.
	const few = 3
	anotherMenu := len(unpaired) > max(few, len(m.state.Listed)/2)
	guesses := map[int]guess{}
	for old, id := range pairs {
		k := m.byID[old]
		guesses[rowAt[id]] = guess{k, anotherMenu && !shareAWord(k.row.Name, m.rows[rowAt[id]].Name)}
	}
	added = slices.DeleteFunc(added, func(d Dish) bool { _, paired := guesses[rowAt[d.ID]]; return paired })
	for old, id := range m.pairByName(unpaired, added) {
		if k := m.byID[old]; !anotherMenu || k.stake() > stakeInSettings {
			guesses[rowAt[id]] = guess{k, anotherMenu}
		}
	}
	return guesses
}

// pairBySlot returns, by the id of a leaving dish, that of the one new row in its slot.
func (m *merge) pairBySlot(leaving, added []Dish) map[string]string {
	pairs := map[string]string{}
	after := groupBy(added, m.slot)
	for slot, before := range groupBy(leaving, m.slot) {
		if len(before) == 1 && len(after[slot]) == 1 {
			pairs[leaving[before[0]].ID] = added[after[slot][0]].ID
		}
	}
	return pairs
}

// pairByName returns, by the id of a leaving dish, that of the new row with the closest
// name among those that share a word with it. Those with most to lose choose first.
func (m *merge) pairByName(leaving, added []Dish) map[string]string {
	const mostSearched = 20 // each search reads every new name
	leaving = slices.DeleteFunc(leaving, func(old Dish) bool { return m.byID[old.ID].stake() == noStake })
	slices.SortStableFunc(leaving, func(a, b Dish) int { return cmp.Compare(m.byID[b.ID].stake(), m.byID[a.ID].stake()) })
	pairs, taken := map[string]string{}, map[string]bool{}
	for _, old := range leaving[:min(len(leaving), mostSearched)] {
		alike := slices.DeleteFunc(slices.Clone(added), func(d Dish) bool { return taken[d.ID] || !shareAWord(old.Name, d.Name) })
		if len(alike) > 0 {
			closest := closestDishes(old.Name, alike)[0]
			pairs[old.ID], taken[closest] = closest, true
		}
	}
	return pairs
}

// slot is a row's place on the menu, whatever its name.
func (m *merge) slot(row Dish) string {
	if !m.hasCategories {
		return row.priceLabel()
	}
	return prose.Fold(row.Category) + "\n" + row.priceLabel()
}

// What a dish could lose with its name, from least to most.
const (
	noStake = iota
	stakeInSettings
	stakeInAllergens
	stakeInMark
)

func (k knownDish) stake() int {
	switch {
	case k.dish.hasMark():
		return stakeInMark
	case k.dish.Allergens != "":
		return stakeInAllergens
	case k.edited() || k.dish.Station != "" || k.dish.Minutes != 0:
		return stakeInSettings
	}
	return noStake
}

func shareAWord(a, b string) bool {
	const shortest = 4 // longer than "de", "con" and "the"
	words := strings.Fields(prose.Fold(b))
	return slices.ContainsFunc(strings.Fields(prose.Fold(a)), func(word string) bool { return len(word) >= shortest && slices.Contains(words, word) })
}

// carryRenames gives a renamed dish's id to its new row, if the dish would otherwise lose
// something or the caller asked for it. With nothing to lose, a new name is a new dish.
func (m *merge) carryRenames(guesses map[int]guess, out *Import) {
	for _, at := range slices.Sorted(maps.Keys(guesses)) {
		k := guesses[at].knownDish
		merged, _ := m.mergeDish(k, at)
		asNew, asSame := m.served(m.rows[at]), m.served(merged)
		rename := Rename{DishPair: DishPair{Before: m.servedBefore(k.dish), After: asNew}}
		for _, change := range differences(asNew, asSame) {
			rename.Fields = append(rename.Fields, change.Field)
		}
		wanted := len(rename.Fields) > 0 && !guesses[at].weak || slices.Contains(m.options.Renamed, k.dish.ID)
		if !wanted || slices.Contains(m.options.NotRenamed, k.dish.ID) {
			out.MaybeRenamed = append(out.MaybeRenamed, rename)
			continue
		}
		m.rows[at].ID, rename.After = k.dish.ID, asSame
		out.CarriedRenames = append(out.CarriedRenames, rename)
	}
}

// carryCategories follows each category that has a setting, and that the file's dishes
// leave, to where most of them go. The setting goes with them if that category is new
// and takes at least half of them, or if the caller asked for it.
func (m *merge) carryCategories(guesses map[int]guess, out *Import) {
	staying, existing := map[string]bool{}, map[string]bool{}
	votes := map[string]map[string]int{} // by the folded name that dishes leave, and the name that they go to
	for at, row := range m.rows {
		k, known := m.byID[row.ID]
		if g, guessed := guesses[at]; guessed && !g.weak {
			k, known = g.knownDish, true
		}
		if known {
			row, _ = m.mergeDish(k, at)
		}
		from, to := prose.Fold(k.dish.Category), prose.Fold(row.Category)
		staying[to] = true
		if known && k.onMenu() && m.settings[to] == (categorySetting{}) {
			votes[from] = withEntry(votes[from], row.Category, votes[from][row.Category]+1)
		}
	}
	categories := m.state.currentMenu().categories
	for _, c := range categories {
		existing[prose.Fold(c.Name)] = true
	}
	for _, c := range categories {
		from := prose.Fold(c.Name)
		if staying[from] || len(votes[from]) == 0 || m.settings[from] == (categorySetting{}) {
			continue
		}
		most := slices.MaxFunc(slices.Sorted(maps.Keys(votes[from])), func(a, b string) int { return cmp.Compare(votes[from][a], votes[from][b]) })
		to := prose.Fold(most)
		wanted := !existing[to] && 2*votes[from][most] >= c.Dishes || hasCategory(m.options.Categories, from)
		if !wanted || hasCategory(m.options.NotCategories, from) {
			out.MovedCategories = append(out.MovedCategories, CategoryMove{c, most})
			continue
		}
		m.settings[to], existing[to] = m.settings[from], true
		out.CarriedCategories = append(out.CarriedCategories, CategoryMove{c, most})
	}
}

func hasCategory(names []string, folded string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return prose.Fold(name) == folded })
}
