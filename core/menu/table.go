package menu

import (
	"slices"
	"strings"
)

const (
	separators    = ",;\t|"
	maxTitleRows  = 100
	maxCutDigits = 3 // digits that a comma can cut off a price
)

// table reads the records below a header into a sheet.
type table struct {
	*sheet
	scanner
}

// readTable reads CSV or TSV. It refuses text without a usable header; faults
// in single rows are left in the sheet.
func readTable(text string) (*sheet, error) {
	t, err := findHeader(text)
	if err != nil {
		return nil, err
	}
	for count := 1; t.scan(); count++ {
		switch {
		case count > maxRows:
			return nil, refuseManyRows()
		case t.tooWide:
			return nil, refuseManyColumns(t.number)
		}
		t.take()
	}
	return t.sheet, nil
}

// findHeader tries each separator and keeps the one that gives the best header.
func findHeader(text string) (*table, error) {
	text, candidates := cutSeparatorHint(text)
	var best *layout
	var below scanner
	for i := range len(candidates) {
		s := scanner{text: text, separator: candidates[i]}
		for count := 0; count <= maxTitleRows && s.scan(); count++ {
			l := newLayout(s.cells, sourceSheet)
			if best == nil || betterHeader(l, best, s.number == below.number) {
				best, below = l, s
			}
			if l.complete() {
				break
			}
		}
	}
	switch {
	case best == nil:
		return nil, refuse("El archivo está vacío.")
	case below.tooWide:
		return nil, refuseManyColumns(below.number)
	case !best.complete():
		return nil, refuse("Fila %d: %s. Encima de los platillos debe haber una fila con el título de cada columna.", below.number, best.missing())
	}
	return &table{newSheet(best, below.number), below}, nil
}

// betterHeader prefers a complete header, then more roles. When none is
// complete, this picks the row that the refusal should describe.
func betterHeader(l, best *layout, sameRow bool) bool {
	switch {
	case l.complete() != best.complete():
		return l.complete()
	case (len(l.columns) > 1) != (len(best.columns) > 1) && (sameRow || l.roles() > 0):
		return len(l.columns) > 1
	}
	return l.roles() > best.roles()
}

// cutSeparatorHint removes Excel's "sep=;" line, which a spreadsheet does not
// show as a row, and returns the separators to try.
func cutSeparatorHint(text string) (rest, candidates string) {
	end := strings.IndexAny(text, "\r\n")
	if end < 0 {
		return text, separators
	}
	hint := strings.Trim(text[:end], `" `)
	if len(hint) != len("sep=;") || !strings.EqualFold(hint[:4], "sep=") {
		return text, separators
	}
	return strings.TrimPrefix(strings.TrimPrefix(text[end:], "\r"), "\n"), hint[4:] + separators
}

// take adds the current record to the sheet, unless its cells cannot be trusted
// to sit under their titles.
func (t *table) take() {
	switch {
	case t.unclosed:
		t.fault(t.number, "unas comillas (\") se abren y no se cierran en %s; ciérralas o quítalas", quote(t.raw))
	case t.swallowsRows():
		t.fault(t.number, "unas comillas (\") abarcan varias filas de platillos desde %s; ciérralas en su fila o quítalas", quote(t.raw))
	case t.splitsPrice():
		i := t.chosen[rolePrice][0]
		price := clean(t.cells[i]) + "," + clean(t.cells[i+1])
		t.fault(t.number, "el precio %s parece partido en dos columnas por su coma; ponlo entre comillas (\") o escríbelo sin coma", quote(price))
	case t.overflows():
		t.fault(t.number, "tiene más celdas que las %d del encabezado; pon entre comillas (\") el texto que lleve %q, o da título a la columna que sobra",
			len(t.columns), string(t.separator))
	case t.repeatsHeader():
	default:
		t.add(row{number: t.number, alone: onlyCell(t.cells)}, t.cells)
	}
}

func (t *table) priceIn(cells []string) string {
	if i := t.chosen[rolePrice][0]; i < len(cells) {
		return cells[i]
	}
	return ""
}

// swallowsRows catches a stray quote that a later one happens to close: two
// lines of the record would each be a whole row with a price.
func (t *table) swallowsRows() bool {
	if !strings.ContainsAny(t.raw, "\r\n") {
		return false
	}
	// Prose may hold a line with a number where the price goes, so a line
	// counts only at full width, unless it is the name that runs over lines.
	name := t.chosen[roleName][0]
	anyWidth := name < len(t.cells) && strings.ContainsAny(t.cells[name], "\r\n")
	whole := 0
	for line := range strings.FieldsFuncSeq(t.raw, func(r rune) bool { return r == '\r' || r == '\n' }) {
		s := scanner{text: line, separator: t.separator}
		if !s.scan() || len(s.cells) != len(t.columns) && !anyWidth {
			continue
		}
		if _, err := parseAmount(strings.Trim(t.priceIn(s.cells), `"`)); err == nil {
			if whole++; whole == 2 {
				return true
			}
		}
	}
	return false
}

// splitsPrice catches `Taco,12,50`: bare digits follow the price, in a row that
// is too wide or in a column where no number belongs.
func (t *table) splitsPrice() bool {
	next := t.chosen[rolePrice][0] + 1
	if t.separator != ',' || next >= len(t.cells) {
		return false
	}
	head, tail := t.cells[next-1], t.cells[next]
	digits := len(tail) - len(strings.TrimLeftFunc(tail, isDigit))
	if digits == 0 || digits > maxCutDigits || strings.TrimRightFunc(head, isDigit) == head {
		return false
	}
	if _, err := parseAmount(head + "," + tail); err != nil || !strings.Contains(t.raw, head+","+tail) {
		return false
	}
	if len(t.cells) > len(t.columns) {
		return true
	}
	c := t.columns[next]
	isText := c.title == "" || proseTitles.has(c.key) || c.role == roleName || c.role == roleCategory || c.role == roleStation
	// No count of minutes or of stock is written "00" or "05".
	isPadded := digits > 1 && tail[0] == '0' && !codeTitles.has(c.key)
	return isText || isPadded
}

func (t *table) overflows() bool {
	extra := t.cells[min(len(t.columns), len(t.cells)):]
	return slices.ContainsFunc(extra, func(cell string) bool { return !isBlank(cell) })
}

// repeatsHeader accounts for a second header: it is skipped if its columns are
// where the first one has them, and is a fault otherwise.
func (t *table) repeatsHeader() bool {
	if price := t.priceIn(t.cells); strings.ContainsFunc(price, isDigit) && clean(price) != t.first(rolePrice).title || isOpenPrice(price) {
		return false
	}
	l := newLayout(t.cells, sourceSheet)
	if !l.complete() {
		return false
	}
	for r := range roleCount {
		if l.has(r) && !slices.Equal(l.chosen[r], t.chosen[r]) {
			t.fault(t.number, "empieza otra tabla con columnas distintas; deja una sola tabla por archivo")
			return true
		}
	}
	t.skip(t.number, "repite el encabezado")
	return true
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
