package menu

import (
	"regexp"
	"slices"
)

const separators = ",;\t|"

// table reads the records below a header into a sheet.
type table struct {
	*sheet
	scanner

	// Rows like `Taco,12,5` are in doubt until the last: 5 may be a numbered
	// station or category, unless other rows have words in that column.
	numbered []Note
	worded   bool
}

// readTable reads CSV or TSV, with the separator that gives the best header. It
// refuses text without a usable header; faults in single rows are left in the sheet.
func readTable(text string, options Options) (*sheet, error) {
	candidates := separators
	if hint := separatorHint.FindStringSubmatch(text); hint != nil {
		text, candidates = text[len(hint[0]):], hint[1]+separators
	}
	readings := make([][]record, len(candidates))
	for i := range readings {
		for s := (scanner{text: text, separator: candidates[i]}); len(readings[i]) <= maxTitleRows && s.scan(); {
			readings[i] = append(readings[i], record{number: s.number, cells: slices.Clone(s.cells), tooWide: s.tooWide})
		}
	}
	h, ok := findHeader(readings, options)
	if !ok {
		return nil, refuse("El archivo está vacío.", "The file is empty.")
	}
	s, err := newSheet(h, sourceSheet, options, Layout{})
	if err != nil {
		return nil, err
	}

	t := &table{sheet: s, scanner: scanner{text: text, separator: candidates[h.reading]}}
	for t.number < h.number {
		t.scan()
	}
	for count := 1; t.scan(); count++ {
		switch {
		case count > maxRows:
			return nil, refuseManyRows()
		case t.tooWide:
			return nil, refuseManyColumns(t.place(t.number))
		}
		t.take()
	}
	t.reportNumbered()
	return s, nil
}

// separatorHint is Excel's "sep=;" line, which a spreadsheet does not show as a row.
var separatorHint = regexp.MustCompile(`^[" ]*(?i:sep)=([\t -~])[" ]*(?:\r\n?|\n)`)
