package menu

import (
	"slices"
	"strings"
)

// maxTitleRows is how many rows may stand above the header.
const maxTitleRows = 100

// A record is a row of a file that is not blank.
type record struct {
	number  int
	cells   []string
	tooWide bool // there was text beyond maxColumns
}

// cell returns "" for a blank cell, and for a column that the record lacks.
func (r record) cell(i int) string {
	if i < 0 || i >= len(r.cells) || isBlank(r.cells[i]) {
		return ""
	}
	return r.cells[i]
}

func (r record) filled() int { return len(where(r.cells, isFilled)) }

// A header is the record that holds the columns' titles.
type header struct {
	record
	reading int      // the index of the reading that it was found in
	below   []record // the first few
}

// findHeader looks through readings of a file's first records: one for each
// separator that a text may use, or the only one of a workbook's sheet. It
// reports false if there are no records.
func findHeader(readings [][]record, options Options) (header, bool) {
	found, ok := pricedHeader(readings)
	if !ok {
		found, ok = likelyHeader(readings)
	}
	if !ok || options.fit(found.record) {
		return found, ok
	}
	for n, records := range readings {
		if i := slices.IndexFunc(records, options.fit); i >= 0 {
			return header{records[i], n, records[i+1:]}, true
		}
	}
	return found, true
}

// pricedHeader finds the first record with titles for a name and a price. If
// several follow one another, or in several readings, the most roles win: a
// title like "Platillos, precios" may stand right above the real header.
func pricedHeader(readings [][]record) (best header, ok bool) {
	mostRoles := 0
	for n, records := range readings {
		inRun := false
		for i, r := range records {
			l := newLayout(r.cells, sourceSheet)
			if inRun && !l.priced() {
				break
			}
			inRun = l.priced()
			if inRun && l.roles() > mostRoles {
				best, mostRoles = header{r, n, records[i+1:]}, l.roles()
			}
		}
	}
	return best, mostRoles > 0
}

// likelyHeader goes by the table's shape. One known word proves little, since
// "Bebidas" may be a column's title, the file's title or a dish's category.
func likelyHeader(readings [][]record) (best header, ok bool) {
	var bestScore []int
	for n, records := range readings {
		if len(records) == 0 {
			continue
		}
		i := tableTop(records)
		candidate := header{records[i], n, records[i+1:]}
		aligned := where(candidate.below, func(r record) bool { return len(r.cells) == len(candidate.cells) })
		// The right separator gives several columns, then known titles, then rows of one width.
		score := []int{min(candidate.filled(), 2), rolesIn(candidate.record), len(aligned)}
		if slices.Compare(score, bestScore) > 0 {
			best, bestScore = candidate, score
		}
	}
	return best, bestScore != nil
}

// tableTop returns the index of the first record that is as full as most are,
// unless one of the next few has more known titles, and at least two.
func tableTop(records []record) int {
	const lookAhead = 5
	widths := each(records, record.filled)
	usual := slices.Sorted(slices.Values(widths))[(len(widths)-1)/2]
	first := slices.IndexFunc(widths, func(width int) bool { return width >= usual })
	top, mostRoles := first, max(rolesIn(records[first]), 1)
	for i, r := range records[:min(first+lookAhead, len(records))] {
		if roles := rolesIn(r); roles > mostRoles {
			top, mostRoles = i, roles
		}
	}
	return top
}

func rolesIn(r record) int { return newLayout(r.cells, sourceSheet).roles() }

// repeatsHeader accounts for a second header: it is skipped if its columns are
// where the first one has them, and is a fault otherwise.
func (s *sheet) repeatsHeader(r record) bool {
	if s.has(rolePrice) && (!s.holdsTitle(r, rolePrice) || !s.holdsTitle(r, roleName)) ||
		!s.has(rolePrice) && !isTitle(s.cellIn(r.cells, roleName), s.first(roleName)) {
		return false
	}
	for role := range roleCount {
		if cell := s.cellIn(r.cells, role); !isBlank(cell) && !isTitle(cell, s.first(role)) && newColumn(cell).role != role {
			s.fault(r.number, "empieza otra tabla con columnas distintas; deja una sola tabla por archivo",
				"starts another table with different columns; keep to one table in each file")
			return true
		}
	}
	s.skip(r.number, "repite el encabezado", "repeats the header")
	return true
}

// holdsTitle reports whether a record has a role's title: the header's own in
// any column, or another word for it in the role's column.
func (s *sheet) holdsTitle(r record, role role) bool {
	cell := s.cellIn(r.cells, role)
	return slices.ContainsFunc(r.cells, func(c string) bool { return isTitle(c, s.first(role)) }) ||
		!strings.ContainsFunc(cell, isDigit) && !isOpenPrice(cell) && newColumn(cell).role == role
}

func isTitle(cell string, c column) bool {
	return c.title != "" && strings.EqualFold(strings.TrimSpace(cell), c.title)
}
