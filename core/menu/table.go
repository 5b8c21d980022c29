package menu

import "strings"

const (
	separators   = ",;\t|"
	maxTitleRows = 100
)

// table reads the records below a header into a sheet.
type table struct {
	*sheet
	scanner

	// Rows like `Taco,12,5` are in doubt until the last: 5 may be a numbered
	// station or category, unless other rows have words in that column.
	numbered []Note
	worded   bool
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
	t.reportNumbered()
	return t.sheet, nil
}

// findHeader tries each separator and keeps the one that gives the best header.
func findHeader(text string) (*table, error) {
	text, candidates := cutSeparatorHint(text)
	var best *layout
	var below scanner
	for i := range len(candidates) {
		s := scanner{text: text, separator: candidates[i]}
		found := false
		for count := 0; count <= maxTitleRows && s.scan(); count++ {
			l := newLayout(s.cells, sourceSheet)
			// A title like "Platillos, precios" may stand right above the real header.
			if found && !l.complete() {
				break
			}
			found = l.complete()
			if best == nil || betterHeader(l, best, s.number == below.number) {
				best, below = l, s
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
	return &table{sheet: newSheet(best, below.number), scanner: below}, nil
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
