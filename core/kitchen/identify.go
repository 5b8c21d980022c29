package kitchen

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/tizon-mcp/tizon/internal/prose"
)

// maxIDLength bounds the part of an id that comes from a dish's name.
const maxIDLength = 60

// The ways to recognise a known dish in a new menu file, from the surest down:
// so a dish keeps its id when its price or category changes.
func idIdentity(d Dish) string    { return d.ID }
func exactIdentity(d Dish) string { return placeIdentity(d) + "\n" + d.priceLabel() }
func placeIdentity(d Dish) string { return nameIdentity(d) + "\n" + prose.Fold(d.Category) }
func nameIdentity(d Dish) string  { return prose.Fold(d.Name) }

// identify returns the rows of a file, each with a distinct id. A row that is one of
// the known dishes gets the id of that dish.
func identify(rows []Dish, known []knownDish) []Dish {
	m := matcher{rows: slices.Clone(rows), matched: make([]bool, len(rows)), claimed: map[string]bool{}}
	inFile, inPage, retired := descriptions(known, hasCategories(rows))
	m.match(slices.Concat(inPage, retired), idIdentity)
	sources := [][]Dish{inFile, inPage, missed(retired, rows, inFile)}
	for _, candidates := range sources {
		m.matchSizes(candidates)
		m.match(candidates, exactIdentity)
	}
	for _, identity := range []func(Dish) string{placeIdentity, nameIdentity} {
		for _, candidates := range sources {
			m.match(candidates, identity)
		}
	}

	// A new dish never takes the id of one that is leaving, which open tickets
	// may still hold, nor one that the file gives to another row.
	taken := make(map[string]bool, len(known))
	for _, k := range known {
		taken[k.dish.ID] = true
	}
	var priced, unpriced []*Dish
	for i := range m.rows {
		d := &m.rows[i]
		switch {
		case m.matched[i], d.ID != "" && !taken[d.ID]:
		case d.NoPrice:
			unpriced = append(unpriced, d)
		default:
			priced = append(priced, d)
		}
		taken[rows[i].ID] = true
	}
	// Dishes with a price choose first, so that a namesake without one never changes their ids.
	giveIDs(priced, taken)
	giveIDs(unpriced, taken)
	return m.rows
}

func hasCategories(rows []Dish) bool {
	return slices.ContainsFunc(rows, func(d Dish) bool { return d.Category != "" })
}

// descriptions lists the ways in which a file may describe the known dishes, the
// likeliest first: as the last file did, as the page has them, and as they were
// before a file removed them. A file without categories is compared without them.
func descriptions(known []knownDish, withCategories bool) (inFile, inPage, retired []Dish) {
	for _, k := range known {
		row, dish := k.row, k.dish
		if !withCategories {
			row.Category, dish.Category = "", ""
		}
		switch {
		case k.retired && exactIdentity(row) != exactIdentity(dish):
			retired = append(retired, row, dish)
		case k.retired:
			retired = append(retired, row)
		case k.added:
			inPage = append(inPage, dish)
		default:
			inFile, inPage = append(inFile, row), append(inPage, dish)
		}
	}
	return inFile, inPage, retired
}

// missed returns the retired dishes whose name is on more rows than in the last file.
// The others would only take a row from a namesake that is on the menu.
func missed(retired, rows, lastFile []Dish) []Dish {
	if len(retired) == 0 {
		return nil
	}
	now, before := groupBy(rows, nameIdentity), groupBy(lastFile, nameIdentity)
	return slices.DeleteFunc(retired, func(d Dish) bool { return len(now[nameIdentity(d)]) <= len(before[nameIdentity(d)]) })
}

// priceLabel tells apart dishes that differ only in their price. It may become part of an id,
// so it is never translated.
func (d Dish) priceLabel() string {
	if d.NoPrice {
		return "sin precio"
	}
	return strings.TrimSuffix(prose.FormatPrice(d.PriceCents), ".00")
}

// A matcher pairs rows with known dishes, one to one.
type matcher struct {
	rows    []Dish
	matched []bool          // by row
	claimed map[string]bool // the ids that rows have taken
}

func (m *matcher) pair(row int, id string) {
	m.rows[row].ID, m.matched[row], m.claimed[id] = id, true, true
}

// free returns the candidates that no row has taken, or none once every row is matched.
func (m *matcher) free(candidates []Dish) []Dish {
	if len(m.claimed) == len(m.rows) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(candidates), func(c Dish) bool { return m.claimed[c.ID] })
}

// match pairs each unmatched row with the first free candidate of the same identity.
func (m *matcher) match(candidates []Dish, identity func(Dish) string) {
	if candidates = m.free(candidates); len(candidates) == 0 {
		return
	}
	waiting := groupBy(candidates, identity)
	for i, row := range m.rows {
		if m.matched[i] {
			continue
		}
		alike := waiting[identity(row)]
		if at := slices.IndexFunc(alike, func(c int) bool { return !m.claimed[candidates[c].ID] }); at >= 0 {
			m.pair(i, candidates[alike[at]].ID)
			waiting[identity(row)] = alike[at+1:]
		}
	}
}

// matchSizes is match for namesakes in one category, such as a coffee at 40 and
// at 50. If there are as many as before, it pairs them from the cheapest up,
// because after a rise the small one may cost what the large one did.
func (m *matcher) matchSizes(candidates []Dish) {
	// A dish that is described twice must not pass for two sizes.
	candidates = slices.CompactFunc(m.free(candidates), func(a, b Dish) bool { return a.ID == b.ID })
	if len(candidates) < 2 {
		return
	}
	before := groupBy(candidates, placeIdentity)
	for place, now := range groupBy(m.rows, placeIdentity) {
		now, was := slices.DeleteFunc(now, func(i int) bool { return m.matched[i] }), before[place]
		if len(now) < 2 || len(now) != len(was) {
			continue
		}
		slices.SortStableFunc(now, func(a, b int) int { return byPrice(m.rows[a], m.rows[b]) })
		slices.SortStableFunc(was, func(a, b int) int { return byPrice(candidates[a], candidates[b]) })
		for rank, i := range now {
			m.pair(i, candidates[was[rank]].ID)
		}
	}
}

// byPrice puts the cheaper dish first, and a free one before one without a price.
func byPrice(a, b Dish) int {
	return cmp.Or(cmp.Compare(a.PriceCents, b.PriceCents), cmp.Compare(a.priceLabel(), b.priceLabel()))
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

// inherit gives d the id, mark and count of an earlier dish.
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
			d.ID = prose.Slug(baseID(d) + " " + qualifier(d))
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
	return strings.TrimRight(prose.Clip(prose.Slug(text), 2*maxIDLength), "-")
}

func baseID(d *Dish) string {
	return cmp.Or(strings.TrimRight(prose.Clip(prose.Slug(d.Name), maxIDLength), "-"), "platillo")
}
