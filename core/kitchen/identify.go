package kitchen

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/tizon-mcp/tizon/internal/prose"
	"github.com/tizon-mcp/tizon/internal/wire"
)

// maxIDLength bounds the part of an id that comes from a dish's name.
const maxIDLength = 60

// The ways to recognise a known dish in a new menu file, from the surest down:
// so a dish keeps its id when its price or category changes.
func idIdentity(d Dish) string    { return d.ID }
func exactIdentity(d Dish) string { return placeIdentity(d) + "\n" + d.priceLabel() }
func placeIdentity(d Dish) string { return nameIdentity(d) + "\n" + wire.Fold(d.Category) }
func nameIdentity(d Dish) string  { return wire.Fold(d.Name) }

// identify returns the incoming dishes, each with a distinct id, and the known
// dishes that are not among them. A dish that is known, or else retired, keeps
// its id and its mark.
func identify(incoming, known, retired []Dish) (dishes, removed []Dish) {
	dishes = slices.Clone(incoming)
	matched := make([]bool, len(dishes))
	matchAll := func(candidates []Dish) []Dish {
		candidates = match(dishes, matched, slices.Clone(candidates), idIdentity)
		candidates = matchSizes(dishes, matched, candidates)
		for _, identity := range []func(Dish) string{exactIdentity, placeIdentity, nameIdentity} {
			candidates = match(dishes, matched, candidates, identity)
		}
		return candidates
	}
	removed = matchAll(known)
	matchAll(retired)

	// A new dish never takes the id of one that is leaving, which open tickets
	// may still hold.
	taken := make(map[string]bool, len(known))
	for _, d := range slices.Concat(known, retired) {
		taken[d.ID] = true
	}
	var priced, unpriced []*Dish
	for i := range dishes {
		d := &dishes[i]
		switch {
		case matched[i]:
		case d.ID != "" && !taken[d.ID]:
			taken[d.ID] = true
		case d.NoPrice:
			unpriced = append(unpriced, d)
		default:
			priced = append(priced, d)
		}
	}
	// Dishes with a price choose first, so that a namesake without one never changes their ids.
	giveIDs(priced, taken)
	giveIDs(unpriced, taken)
	return dishes, removed
}

// priceLabel tells apart dishes that differ only in their price.
func (d Dish) priceLabel() string {
	if d.NoPrice {
		return "sin precio"
	}
	return strings.TrimSuffix(prose.FormatPrice(d.PriceCents), ".00")
}

// match gives each unmatched dish the id and mark of a candidate with the same
// identity, and returns the candidates that are left.
func match(dishes []Dish, matched []bool, candidates []Dish, identity func(Dish) string) []Dish {
	waiting := make(map[string][]Dish, len(candidates))
	for _, c := range candidates {
		key := identity(c)
		waiting[key] = append(waiting[key], c)
	}
	claimed := map[string]bool{}
	for i := range dishes {
		if matched[i] || len(candidates) == len(claimed) {
			continue
		}
		key := identity(dishes[i])
		if queue := waiting[key]; len(queue) > 0 {
			dishes[i].inherit(queue[0])
			matched[i] = true
			claimed[queue[0].ID], waiting[key] = true, queue[1:]
		}
	}
	return slices.DeleteFunc(candidates, func(c Dish) bool { return claimed[c.ID] })
}

// matchSizes is match for namesakes in one category, such as a coffee at 40 and
// at 50. If there are as many as before, it pairs them from the cheapest up,
// because after a rise the small one may cost what the large one did.
func matchSizes(dishes []Dish, matched []bool, candidates []Dish) []Dish {
	if len(candidates) < 2 {
		return candidates
	}
	before, claimed := groupBy(candidates, placeIdentity), map[string]bool{}
	for place, now := range groupBy(dishes, placeIdentity) {
		now, was := slices.DeleteFunc(now, func(i int) bool { return matched[i] }), before[place]
		if len(now) < 2 || len(now) != len(was) {
			continue
		}
		slices.SortStableFunc(now, func(a, b int) int { return cmp.Compare(dishes[a].PriceCents, dishes[b].PriceCents) })
		slices.SortStableFunc(was, func(a, b int) int { return cmp.Compare(candidates[a].PriceCents, candidates[b].PriceCents) })
		for rank, i := range now {
			dishes[i].inherit(candidates[was[rank]])
			matched[i], claimed[dishes[i].ID] = true, true
		}
	}
	return slices.DeleteFunc(candidates, func(c Dish) bool { return claimed[c.ID] })
}

// groupBy returns the indexes of the dishes that share each key.
func groupBy(dishes []Dish, key func(Dish) string) map[string][]int {
	groups := map[string][]int{}
	for i, d := range dishes {
		k := key(d)
		groups[k] = append(groups[k], i)
	}
	return groups
}

// inherit makes d the same dish as an earlier one.
func (d *Dish) inherit(earlier Dish) {
	d.ID, d.Available, d.Counted, d.Left = earlier.ID, earlier.Available, earlier.Counted, earlier.Left
}

// giveIDs names each dish by the shortest form that tells it from the others:
// its name, then with its category, then with its price, then with a number.
// Dishes that share a name all get a longer id, so the bare name means none of them.
func giveIDs(dishes []*Dish, taken map[string]bool) {
	qualifiers := []func(*Dish) string{
		func(*Dish) string { return "" },
		func(d *Dish) string { return prose.Clip(d.Category, maxIDLength/2) },
		func(d *Dish) string { return d.priceLabel() },
	}
	for _, qualifier := range qualifiers {
		wanted := make(map[string]int, len(dishes))
		for _, d := range dishes {
			d.ID = wire.Slug(baseID(d) + " " + qualifier(d))
			wanted[d.ID]++
		}
		dishes = slices.DeleteFunc(dishes, func(d *Dish) bool {
			free := wanted[d.ID] == 1 && !taken[d.ID]
			if free {
				taken[d.ID] = true
			}
			return free
		})
	}
	last := map[string]int{}
	for _, d := range dishes {
		base := baseID(d)
		for {
			last[base]++
			d.ID = base + "-" + strconv.Itoa(last[base])
			if !taken[d.ID] {
				break
			}
		}
		taken[d.ID] = true
	}
}

// givenID makes an id of one that a file or a caller chose. Where it is cut it
// drops a last hyphen, or no order could name the dish.
func givenID(text string) string {
	return strings.TrimRight(prose.Clip(wire.Slug(text), 2*maxIDLength), "-")
}

func baseID(d *Dish) string {
	return cmp.Or(strings.TrimRight(prose.Clip(wire.Slug(d.Name), maxIDLength), "-"), "platillo")
}
