package menu

import (
	"slices"
	"strings"
	"unicode"
)

// maxSizes is the most columns that can each hold the price of one size.
const maxSizes = 12

// readHeader returns a table's layout: what its titles say, what the owner chose,
// and, in a table that a person typed, what the rows below show.
func readHeader(h header, source string, options Options) (*layout, error) {
	l := newLayout(h.cells, source)
	if err := l.choose(options); err != nil || l.source != sourceSheet {
		return l, err
	}
	if !options.replaces(rolePrice) {
		l.findSizes(h.below)
	}
	l.setApart(h.below, options)
	if !options.replaces(roleCategory) {
		l.findGroups(h.below)
	}
	return l, nil
}

// findSizes takes columns like Chica and Grande, or "Precio copa", for prices.
func (l *layout) findSizes(below []record) {
	priced := l.has(rolePrice) && l.first(rolePrice).rank != rankCost
	var found []int
	for i, c := range l.columns {
		size := sizeIn(c.title)
		// Beside a price, L and M are more likely days of the week.
		if size != "" && (len(size) > 1 || !priced) && (c.role == rolePrice || c.role == roleCount && slices.ContainsFunc(samples(below, i), isAmount)) {
			found = append(found, i)
		}
	}
	// One such title proves nothing, unless it is "Precio grande" beside "Precio".
	besidePrice := len(found) == 1 && l.columns[found[0]].role == rolePrice && !l.isChosen(found[0])
	if len(found) > maxSizes || len(found) < 2 && !besidePrice {
		return
	}
	rank := rankLoose
	if priced {
		rank = l.first(rolePrice).rank
	}
	for _, i := range found {
		c := &l.columns[i]
		c.role, c.rank, c.size = rolePrice, rank, sizeIn(c.title)
	}
	l.sizes = found
	l.pick()
}

// sizeIn returns the size that a title names, as "chica" in "Precio (chica)" or "12 oz", or else "".
func sizeIn(title string) string {
	parts := strings.FieldsFunc(title, func(r rune) bool { return strings.ContainsRune(" _()[]:*$€", r) })
	size := strings.Join(where(parts, func(part string) bool { return !priceWords.has(keyOf(part)) }), " ")
	names := strings.FieldsFunc(keyOf(size), func(r rune) bool { return r == ' ' || isDigit(r) })
	isMeasure := len(names) == 1 && unitWords.has(names[0]) && strings.ContainsFunc(size, isDigit)
	if isMeasure || len(names) > 0 && len(where(names, sizeWords.has)) == len(names) {
		return size
	}
	return ""
}

// splitSizes gives each size that has a price a row of its own.
func (s *sheet) splitSizes() {
	var rows []*row
	for _, r := range s.rows {
		before := len(rows)
		for n, price := range r.sizePrices {
			if price != "" && !isDash(clean(price)) && r.cells[roleName] != "" && !r.isTotal() && len(rows) <= maxRows {
				sized := *r
				sized.cells[rolePrice], sized.cells[roleVariant] = price, clean(r.variant()+" "+s.columns[s.sizes[n]].size)
				rows = append(rows, &sized)
			}
		}
		if len(rows) == before || isAmount(r.cells[rolePrice]) {
			rows = slices.Insert(rows, before, r)
		}
	}
	s.rows = rows
}

// setApart leaves out what an empty column parts from the table, such as the list
// that feeds a drop-down. The table is the one run of columns with a name and a
// price. Where there is not exactly one, empty columns are only spacing.
func (l *layout) setApart(below []record, options Options) {
	var tables [][2]int
	start := 0
	for end := range len(l.columns) + 1 {
		if end < len(l.columns) && (l.columns[end].title != "" || len(samples(below, end)) > 0) {
			continue
		}
		holds := func(r role) bool {
			return slices.ContainsFunc(l.columns[start:end], func(c column) bool { return c.role == r && c.rank != rankCost })
		}
		if holds(roleName) && holds(rolePrice) {
			tables = append(tables, [2]int{start, end})
		}
		start = end + 1
	}
	if len(tables) != 1 {
		return
	}
	for i := range l.columns {
		if c := &l.columns[i]; (i < tables[0][0] || i >= tables[0][1]) && !options.replaces(c.role) && c.size == "" {
			c.role, c.apart = roleCount, true
		}
	}
	l.pick()
}

// findGroups takes a first column with no title for the category, if it starts
// with a word. A number or a code there only counts the dishes.
func (l *layout) findGroups(below []record) {
	if l.has(roleCategory) || len(below) == 0 {
		return
	}
	first := slices.IndexFunc(below[0].cells, isFilled)
	if first < 0 || first >= l.index(roleName) {
		return
	}
	c, group := &l.columns[first], clean(below[0].cells[first])
	untitled := !slices.ContainsFunc(l.columns[:first+1], func(c column) bool { return c.title != "" || c.role != roleCount })
	if untitled && !c.apart && len(group) > 2 && strings.ContainsFunc(group, unicode.IsLetter) && !strings.ContainsFunc(group, isDigit) {
		c.role = roleCategory
		l.pick()
	}
}
