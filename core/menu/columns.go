package menu

import (
	"math"
	"slices"
	"strings"
	"unicode"
)

// The values of Report.Source.
const (
	sourceLoyverse = "Loyverse"
	sourceToast    = "Toast"
	sourceSquare   = "Square"
	sourceOdoo     = "Odoo"
	sourceTizon    = "Tizón"
	sourceSheet    = "Hoja de cálculo"
	sourceJSON     = "JSON"
)

// Ranks for titles that no list holds whole. A lower rank is preferred.
const (
	rankLoose = math.MaxInt32 - 1
	rankCost  = math.MaxInt32
)

type column struct {
	title string
	key   string // of the title, without what follows a bracket
	role  role
	rank  int
	cents bool
}

// layout says which columns of a file hold what.
type layout struct {
	columns []column
	source  string
	// chosen lists the preferred columns for each role. There are several when
	// titles tie, as Loyverse's "Price [store]" do.
	chosen [roleCount][]int
}

// newLayout reads a header. Its source is fallback unless the titles are those
// of a known system.
func newLayout(titles []string, fallback string) *layout {
	l := &layout{columns: make([]column, len(titles))}
	for i, title := range titles {
		l.columns[i] = newColumn(title)
	}
	l.source = l.recognise(fallback)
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
	return l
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
		if key := keyOf(splitCamelCase(stem)); key != c.key {
			c.key = key
			c.role, c.rank = roleOf(key)
		}
	}
	whole := c.key + " " + unit
	c.cents = centsWords.hasPartOf(whole)
	if c.role == rolePrice && c.rank != rankCost && notSalePriceWords.hasPartOf(whole) ||
		c.role == roleMinutes && otherTimeWords.hasPartOf(whole) {
		c.role = roleCount
	}
	return c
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

func splitCamelCase(title string) string {
	var b strings.Builder
	afterLower := false
	for _, r := range title {
		if afterLower && unicode.IsUpper(r) {
			b.WriteByte(' ')
		}
		afterLower = unicode.IsLower(r)
		b.WriteRune(r)
	}
	return b.String()
}

func (l *layout) recognise(fallback string) string {
	has := func(keys words) bool {
		return slices.ContainsFunc(l.columns, func(c column) bool { return keys.has(c.key) })
	}
	titled := func(title string) bool {
		return slices.ContainsFunc(l.columns, func(c column) bool { return c.title == title })
	}
	switch {
	case fallback == sourceJSON && titled("nombre") && titled("precio_centavos"):
		return sourceTizon
	case has("|handle|") && has("|option 1 value|opcion 1 valor|available sale|disponibles venta|disponible venta|sold by weight|vendido peso|"):
		return sourceLoyverse
	case has("|modifier|") && has("|base price|guid|item id|"):
		return sourceToast
	case has("|variation name|") && has("|item name|"):
		return sourceSquare
	case has("|can be sold|puede ser vendido|se puede vender|puede venderse|sale ok|internal reference|referencia interna|"):
		return sourceOdoo
	}
	return fallback
}

// typed reports whether a person, rather than a known system, chose the columns.
func (l *layout) typed() bool { return l.source == sourceSheet || l.source == sourceJSON }

func (l *layout) has(r role) bool { return l.chosen[r] != nil }

func (l *layout) complete() bool { return l.has(roleName) && l.has(rolePrice) }

// first returns the preferred column of a role that the layout has.
func (l *layout) first(r role) column { return l.columns[l.chosen[r][0]] }

// reads reports whether the column at an index is a chosen one.
func (l *layout) reads(i int) bool {
	c := l.columns[i]
	return c.role != roleCount && l.has(c.role) && l.first(c.role).rank == c.rank
}

// roles counts the roles that have a column.
func (l *layout) roles() int {
	count := 0
	for r := range roleCount {
		if l.has(r) {
			count++
		}
	}
	return count
}

// unexpected lists the titles of columns that are not read and are neither prose nor codes.
func (l *layout) unexpected() []string {
	var titles []string
	for i, c := range l.columns {
		if !l.reads(i) && c.key != "" && !proseTitles.has(c.key) && !codeTitles.has(c.key) && !costTitles.has(c.key) {
			titles = append(titles, c.title)
		}
	}
	return titles
}

// missing says which columns an incomplete layout lacks, and which it has.
func (l *layout) missing() string {
	titles := make([]string, len(l.columns))
	for i, c := range l.columns {
		titles[i] = c.title
	}
	lack := "faltan las columnas del nombre («Platillo» o «Nombre») y del precio («Precio»)"
	switch {
	case l.has(roleName):
		lack = "falta la columna del precio («Precio» o «Price»)"
	case l.has(rolePrice):
		lack = "falta la columna del nombre («Platillo», «Nombre» o «Name»)"
	}
	if found := quoteAll(titles); found != "" {
		return lack + "; hay " + found
	}
	return lack
}
