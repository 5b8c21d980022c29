package menu

import (
	"slices"
	"strings"
	"unicode"

	"github.com/tizon-mcp/tizon/internal/lang"
)

// maxCutDigits is the most digits that a comma can cut off a price.
const maxCutDigits = 3

// take adds the current record to the sheet, unless its cells cannot be trusted
// to sit under their titles.
func (t *table) take() {
	current := record{number: t.number, cells: t.cells}
	switch {
	case t.unclosed:
		t.fault(t.number, "unas comillas (\") se abren y no se cierran en %s; ciérralas o quítalas",
			`a quote (") opens and never closes in %s; close it or remove it`, quote(t.raw))
	case t.swallowsRows():
		t.fault(t.number, "unas comillas (\") abarcan varias filas de platillos desde %s; ciérralas en su fila o quítalas",
			`a quote (") spans several rows of dishes, from %s; close it in its own row or remove it`, quote(t.raw))
	case t.splitsPrice():
	case t.usesOtherSeparator():
		t.fault(t.number, "%s no separa sus columnas con %s, como el encabezado",
			"%s does not separate its columns with %s, as the header does", quote(t.raw), t.separatorName())
	case len(t.cells) > len(t.columns) && slices.ContainsFunc(t.cells[len(t.columns):], isFilled):
		t.fault(t.number, "tiene más celdas que las %d del encabezado; pon entre comillas (\") el texto que lleve %s, o da título a la columna que sobra",
			`has more cells than the header's %d; put quotes (") around text that contains %s, or give the extra column a title`,
			len(t.columns), t.separatorName())
	case t.repeatsHeader(current):
	default:
		t.add(&row{number: t.number, alone: t.onlyCell(current), unseparated: len(t.cells) == 1 && len(t.columns) > 1}, current)
	}
}

func (t *table) separatorName() lang.Text {
	if t.separator == '\t' {
		return lang.T("tabulador", "a tab")
	}
	return lang.Same(quote(string(rune(t.separator))))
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
	if !anyWidth && !t.has(rolePrice) {
		return false
	}
	rows := 0
	var s scanner
	for line := range strings.FieldsFuncSeq(t.raw, func(r rune) bool { return r == '\r' || r == '\n' }) {
		s = scanner{text: line, separator: t.separator, cells: s.cells}
		if !s.scan() || len(s.cells) != len(t.columns) && !anyWidth {
			continue
		}
		if t.looksLikeRow(s.cells) {
			if rows++; rows == 2 {
				return true
			}
		}
	}
	return false
}

// looksLikeRow reports whether cells have a number where the price goes. In a
// table without prices, they must fill its several columns.
func (t *table) looksLikeRow(cells []string) bool {
	if !t.has(rolePrice) {
		return len(cells) > 1 && len(cells) == len(t.columns)
	}
	return isAmount(strings.Trim(t.cellIn(cells, rolePrice), `"`))
}

// splitsPrice catches `Taco,12,50`: bare digits follow the price, in a row that
// is too wide or in a column where no number belongs. It records the fault.
func (t *table) splitsPrice() bool {
	next := t.index(rolePrice) + 1
	if !t.has(rolePrice) || t.separator != ',' || next >= len(t.cells) {
		return false
	}
	head, tail := t.cells[next-1], t.cells[next]
	t.worded = t.worded || strings.ContainsFunc(tail, unicode.IsLetter)
	digits := len(tail) - len(strings.TrimLeftFunc(tail, isDigit))
	if digits == 0 || digits > maxCutDigits || strings.TrimRightFunc(head, isDigit) == head {
		return false
	}
	price := head + "," + tail
	if !isAmount(price) || !strings.Contains(t.raw, price) {
		return false
	}
	split := t.note(t.number, `el precio %s parece partido en dos columnas por su coma; ponlo entre comillas (") o escríbelo con punto y dos decimales`,
		`the price %s seems split into two columns by its comma; put it in quotes ("), or write it with a point and two decimals`, quote(price))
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
		t.warn(t.numbered[0].Row, "la cifra que sigue al precio se leyó como %s, no como sus decimales",
			"the digit after the price was read as %s, not as its decimals", quote(t.columns[t.index(rolePrice)+1].title))
	}
}

// usesOtherSeparator catches `Taco;25` among rows that use commas, which would
// otherwise pass for a heading.
func (t *table) usesOtherSeparator() bool {
	if len(t.cells) > 1 {
		return false
	}
	for i := range len(separators) {
		if s := (scanner{text: t.raw, separator: separators[i]}); s.scan() && len(s.cells) > 1 && t.looksLikeRow(s.cells) {
			return true
		}
	}
	return false
}
