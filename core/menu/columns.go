package menu

import (
	"math"
	"regexp"
	"strings"

	"github.com/tizon-mcp/tizon/internal/prose"
)

// A column's rank is its title's place in a list, and a lower one is preferred.
const (
	rankForeign = 10_000 // added for a title like "name_en"
	rankProse   = 20_000 // added for a description, which is the name only if nothing else is

	// These are for titles that no list holds whole.
	rankLoose = math.MaxInt32 - 1
	rankCost  = math.MaxInt32
)

type column struct {
	title string
	key   string // of the title, without what follows a bracket
	role  role
	rank  int
	cents bool
	size  string // if it holds the price of one size
	apart bool   // an empty column stands between it and the table
}

// layout says which columns of a file hold what.
type layout struct {
	columns []column
	source  string
	// chosen lists the preferred columns for each role. There are several when
	// titles tie, as "Precio mesa" and "Precio barra" do.
	chosen [roleCount][]int
	sizes  []int // the columns that have one

	stores      []store
	commonPrice int // the column of the price in stores that set none
}

// newLayout reads a header. Its source is fallback unless the titles are those
// of a known system.
func newLayout(titles []string, fallback string) *layout {
	l := &layout{columns: make([]column, len(titles)), commonPrice: noColumn}
	for i, title := range titles {
		l.columns[i] = newColumn(title)
	}
	l.source = l.recognise(fallback)
	l.addSystemRoles()
	l.findStores()
	l.pick()
	if price := l.index(rolePrice); !l.ownedByStore(price) {
		l.commonPrice = price
	}
	return l
}

// pick fills chosen from the columns' roles and ranks.
func (l *layout) pick() {
	l.chosen = [roleCount][]int{}
	for i, c := range l.columns {
		if c.role == roleCount || c.role == roleID && l.source != sourceTizon || c.rank == rankCost && !l.typed() {
			continue
		}
		best := l.chosen[c.role]
		switch {
		case best == nil || c.rank < l.columns[best[0]].rank:
			l.chosen[c.role] = []int{i}
		case c.rank == l.columns[best[0]].rank:
			l.chosen[c.role] = append(best, i)
		}
	}
	// Columns like "Allergen (nuts)" and "Allergen (milk)" hold ticks, not the owner's text.
	if len(l.chosen[roleAllergens]) > 1 {
		l.chosen[roleAllergens] = nil
	}
}

func newColumn(title string) column {
	c := column{title: clean(title), role: roleCount}
	if c.title == "" || len(c.title) > maxKeyBytes {
		return c
	}
	stem, unit := c.title, ""
	if i := strings.IndexAny(stem, "(["); i > 0 {
		// Parentheses hold a unit; square brackets hold the name of a store.
		if stem[i] == '(' {
			unit = keyOf(stem[i:])
		}
		stem = stem[:i]
	}
	c.key = keyOf(stem)
	c.role, c.rank = roleOf(c.key)
	if c.role == roleCount {
		c.key = keyOf(splitCamelCase(stem))
		c.role, c.rank = roleOf(c.key)
	}
	c.preferSpanish()
	if c.role == roleName && proseTitles.has(c.key) {
		c.rank += rankProse
	}
	whole := c.key + " " + unit
	c.cents = centsWords.hasPartOf(whole)
	if c.role == rolePrice && c.rank != rankCost && notSalePriceWords.hasPartOf(whole) ||
		c.role == roleMinutes && otherTimeWords.hasPartOf(whole) {
		c.role = roleCount
	}
	return c
}

// preferSpanish reads a title that ends in a language, like "nombre_es" or "Name (English)".
// Spanish comes before the plain title, and any other language after every title.
func (c *column) preferSpanish() {
	parts := strings.FieldsFunc(prose.Fold(splitCamelCase(c.title)), isPunctuation)
	last := len(parts) - 1
	if last < 1 || !spanishWords.has(parts[last]) && !languageWords.has(parts[last]) {
		return
	}
	key := keyOf(strings.Join(parts[:last], " "))
	if r, rank := roleOf(key); r == roleName || r == roleCategory || r == roleAllergens {
		c.key, c.role, c.rank = key, r, rank+rankForeign
		if spanishWords.has(parts[last]) {
			c.rank = rank - 1
		}
	}
}

func roleOf(key string) (r role, rank int) {
	for r := range roleCount {
		if rank := r.titles().rank(key); rank >= 0 {
			return r, rank
		}
	}
	switch {
	case costTitles.has(key):
		return rolePrice, rankCost
	case strings.Count(key, " ") > 3:
		return roleCount, 0
	case priceWords.hasPartOf(key):
		return rolePrice, rankLoose
	case minutesWords.hasPartOf(key) && roleMinutes.titles().has(key[:max(strings.LastIndexByte(key, ' '), 0)]):
		return roleMinutes, rankLoose
	}
	return roleCount, 0
}

var camelHump = regexp.MustCompile(`([a-záéíóúñ])([A-ZÁÉÍÓÚÑ])`)

func splitCamelCase(title string) string { return camelHump.ReplaceAllString(title, "$1 $2") }

// typed reports whether a person, rather than a known system, chose the columns.
func (l *layout) typed() bool { return l.source == sourceSheet || l.source == sourceJSON }

func (l *layout) has(r role) bool { return l.chosen[r] != nil }

// priced reports whether there are columns for a name and a price.
func (l *layout) priced() bool { return l.has(roleName) && l.has(rolePrice) }

// first returns the preferred column of a role that the layout has.
func (l *layout) first(r role) column { return l.columns[l.chosen[r][0]] }

// index returns the preferred column of a role, or noColumn.
func (l *layout) index(r role) int {
	if !l.has(r) {
		return noColumn
	}
	return l.chosen[r][0]
}

// cellIn returns the cell under a role's preferred column, or "".
func (l *layout) cellIn(cells []string, r role) string { return record{cells: cells}.cell(l.index(r)) }

func (l *layout) isChosen(i int) bool {
	c := l.columns[i]
	return c.role != roleCount && l.has(c.role) && l.first(c.role).rank == c.rank
}

// reads reports whether the column at an index has any bearing on the dishes.
func (l *layout) reads(i int) bool { return l.isChosen(i) || l.ownedByStore(i) }

func (l *layout) titles() []string { return each(l.columns, func(c column) string { return c.title }) }

// roles counts the roles that have a column.
func (l *layout) roles() int {
	return len(where(l.chosen[:], func(columns []int) bool { return columns != nil }))
}

// unread lists the titles of columns that are not read. Prose, codes and costs
// are left out, unless the price may be among them.
func (l *layout) unread() []string {
	var titles []string
	for i, c := range l.columns {
		expected := c.key == "" || proseTitles.has(c.key) || codeTitles.has(c.key) || costTitles.has(c.key)
		if !l.reads(i) && c.title != "" && (!expected || !l.has(rolePrice)) {
			titles = append(titles, c.title)
		}
	}
	return titles
}
