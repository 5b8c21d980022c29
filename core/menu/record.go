package menu

import (
	"slices"
	"strings"
	"unicode"
)

// maxCutDigits is the most digits that a comma can cut off a price.
const maxCutDigits = 3

// take adds the current record to the sheet, unless its cells cannot be trusted
// to sit under their titles.
func (t *table) take() {
	switch {
	case t.unclosed:
		t.fault(t.number, "unas comillas (\") se abren y no se cierran en %s; ciérralas o quítalas", quote(t.raw))
	case t.swallowsRows():
		t.fault(t.number, "unas comillas (\") abarcan varias filas de platillos desde %s; ciérralas en su fila o quítalas", quote(t.raw))
	case t.splitsPrice():
	case t.usesOtherSeparator():
		t.fault(t.number, "%s no separa sus columnas con %s, como el encabezado", quote(t.raw), t.separatorName())
	case t.overflows():
		t.fault(t.number, "tiene más celdas que las %d del encabezado; pon entre comillas (\") el texto que lleve %s, o da título a la columna que sobra",
			len(t.columns), t.separatorName())
	case t.repeatsHeader():
	default:
		t.add(&row{number: t.number, alone: onlyCell(t.cells)}, t.cells)
	}
}

func (t *table) separatorName() string {
	if t.separator == '\t' {
		return "tabulador"
	}
	return quote(string(rune(t.separator)))
}

// cellIn returns the cell under a role's preferred column, or "".
func (t *table) cellIn(cells []string, r role) string {
	if !t.has(r) || t.chosen[r][0] >= len(cells) {
		return ""
	}
	return cells[t.chosen[r][0]]
}

// swallowsRows catches a stray quote that a later one happens to close: two
// lines of the record would each be a row with a price.
func (t *table) swallowsRows() bool {
	if !strings.ContainsAny(t.raw, "\r\n") {
		return false
	}
	// Prose may hold a line with a number where the price goes, so a line
	// counts only at full width, unless it is the name that runs over lines.
	anyWidth := strings.ContainsAny(t.cellIn(t.cells, roleName), "\r\n")
	rows := 0
	var s scanner
	for line := range strings.FieldsFuncSeq(t.raw, func(r rune) bool { return r == '\r' || r == '\n' }) {
		s = scanner{text: line, separator: t.separator, cells: s.cells}
		if !s.scan() || len(s.cells) != len(t.columns) && !anyWidth {
			continue
		}
		if _, err := parseAmount(strings.Trim(t.cellIn(s.cells, rolePrice), `"`)); err == nil {
			if rows++; rows == 2 {
				return true
			}
		}
	}
	return false
}

// splitsPrice catches `Taco,12,50`: bare digits follow the price, in a row that
// is too wide or in a column where no number belongs. It records the fault.
func (t *table) splitsPrice() bool {
	next := t.chosen[rolePrice][0] + 1
	if t.separator != ',' || next >= len(t.cells) {
		return false
	}
	head, tail := t.cells[next-1], t.cells[next]
	t.worded = t.worded || strings.ContainsFunc(tail, unicode.IsLetter)
	digits := len(tail) - len(strings.TrimLeftFunc(tail, isDigit))
	if digits == 0 || digits > maxCutDigits || strings.TrimRightFunc(head, isDigit) == head {
		return false
	}
	price := head + "," + tail
	if _, err := parseAmount(price); err != nil || !strings.Contains(t.raw, price) {
		return false
	}
	split := Note{t.number, "el precio " + quote(price) + ` parece partido en dos columnas por su coma; ponlo entre comillas (") o escríbelo con punto y dos decimales`}
	if len(t.cells) <= len(t.columns) {
		c := t.columns[next]
		isLabel := c.role == roleCategory || c.role == roleStation
		isText := isLabel || c.role == roleName || c.title == "" || proseTitles.has(c.key)
		// No count of minutes or of stock is written "00" or "05".
		isPadded := digits > 1 && tail[0] == '0' && !codeTitles.has(c.key)
		if isLabel && len(tail) == 1 {
			t.numbered = append(t.numbered, split)
			return false
		}
		if !isText && !isPadded {
			return false
		}
	}
	t.faults = append(t.faults, split)
	return true
}

// reportNumbered decides, after the last row, about rows like `Taco,12,5`. They
// are faults if other rows have words in that column, and a warning otherwise.
func (t *table) reportNumbered() {
	if t.worded {
		t.faults = append(t.faults, t.numbered...)
	} else if t.numbered != nil {
		t.warn(t.numbered[0].Row, "la cifra que sigue al precio se leyó como %s, no como sus decimales", quote(t.columns[t.chosen[rolePrice][0]+1].title))
	}
}

// usesOtherSeparator catches `Taco;25` among rows that use commas, which would
// otherwise pass for a heading.
func (t *table) usesOtherSeparator() bool {
	if len(t.cells) > 1 {
		return false
	}
	for i := range len(separators) {
		if s := (scanner{text: t.raw, separator: separators[i]}); s.scan() && len(s.cells) > 1 {
			if _, err := parseAmount(t.cellIn(s.cells, rolePrice)); err == nil {
				return true
			}
		}
	}
	return false
}

func (t *table) overflows() bool {
	extra := t.cells[min(len(t.columns), len(t.cells)):]
	return slices.ContainsFunc(extra, func(cell string) bool { return !isBlank(cell) })
}

// repeatsHeader accounts for a second header: it is skipped if its columns are
// where the first one has them, and is a fault otherwise.
func (t *table) repeatsHeader() bool {
	if !t.holdsTitle(rolePrice) || !t.holdsTitle(roleName) {
		return false
	}
	for r := range roleCount {
		if cell := t.cellIn(t.cells, r); !isBlank(cell) && newColumn(cell).role != r {
			t.fault(t.number, "empieza otra tabla con columnas distintas; deja una sola tabla por archivo")
			return true
		}
	}
	t.skip(t.number, "repite el encabezado")
	return true
}

// holdsTitle reports whether the record has a role's title: the header's own
// in any column, or another word for it in the role's column.
func (t *table) holdsTitle(r role) bool {
	title, cell := t.first(r).title, t.cellIn(t.cells, r)
	return slices.ContainsFunc(t.cells, func(c string) bool { return strings.EqualFold(strings.TrimSpace(c), title) }) ||
		!strings.ContainsFunc(cell, isDigit) && !isOpenPrice(cell) && newColumn(cell).role == r
}

func onlyCell(cells []string) string {
	only := ""
	for _, cell := range cells {
		if isBlank(cell) {
			continue
		}
		if only != "" {
			return ""
		}
		only = cell
	}
	return clean(only)
}
