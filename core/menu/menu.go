// Package menu reads the menu file that a restaurant already has: a workbook,
// CSV, TSV or JSON, exported from a point of sale or typed in a spreadsheet.
//
// A file becomes records (workbook.go, table.go, json.go). One of them is the
// header (header.go), whose titles say which column is which (columns.go, shape.go)
// unless the owner has (options.go). Each record below it then becomes a dish, or
// a note that says why not (dishes.go).
package menu

import (
	"slices"

	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/internal/lang"
	"github.com/tizon-mcp/tizon/internal/wire"
)

// MaxBytes is the size of the largest file that Read accepts.
const MaxBytes = wire.MaxMenuBytes

// A Note says what happened to one row.
type Note struct {
	Sheet  string // set when several sheets of a workbook were read
	Row    int    // the number that a spreadsheet shows; in JSON, the position in the list, from 1
	Reason lang.Text
}

// In returns the note as a caller gets it.
func (n Note) In(l lang.Language) wire.RowNote {
	return wire.RowNote{Sheet: n.Sheet, Row: n.Row, Reason: n.Reason.In(l)}
}

// Report accounts for a whole file: each row below the header that is not
// blank gives a listing, a Skipped note or a Merged note. Warnings point
// at readings that the owner should check. Every list is in the file's order.
type Report struct {
	// Source names the system that the file's columns belong to.
	Source   lang.Text
	Listings []kitchen.Listing

	Skipped, Merged, Warnings []Note

	Layout Layout
}

// Read returns the dishes of a menu file, at least one, all within the
// kitchen's limits. It refuses the whole file if any row is in doubt. Every
// error is a *teach.Refusal for the owner, which names rows and causes. When another
// choice of sheets or columns might help, a [*LayoutError] wraps it.
func Read(data []byte, options Options) (*Report, error) {
	if len(data) > MaxBytes {
		return nil, refuse("El archivo pasa del límite de %d MiB. Quita las columnas y las filas que no sean de la carta.",
			"The file is over the limit of %d MiB. Remove the columns and rows that are not part of the menu.", MaxBytes>>20)
	}
	options.Sheets = where(options.Sheets, func(name string) bool { return name != "" })
	read := readText
	if isZip(data) {
		read = readWorkbook
	}
	sheets, err := read(data, options)
	if err != nil {
		return nil, err
	}
	return newReport(sheets)
}

func readText(data []byte, options Options) ([]*sheet, error) {
	text, legacy, err := decode(data)
	if err != nil {
		return nil, err
	}
	if len(options.Sheets) > 0 {
		return nil, refuse("Se pidió la hoja %s, pero el archivo no es un libro .xlsx y no tiene hojas.",
			"The sheet %s was asked for, but the file is not an .xlsx workbook and has no sheets.", quote(options.Sheets[0]))
	}
	read := readTable
	if looksLikeJSON(text) {
		read = readJSON
	}
	s, err := read(text, options)
	if err != nil {
		return nil, err
	}
	s.legacyEncoding = legacy
	return []*sheet{s}, nil
}

// newReport joins the dishes and notes of a file's sheets, or refuses it with their faults.
func newReport(sheets []*sheet) (*Report, error) {
	r := &Report{Source: sourceName(sheets[0].source), Layout: sheets[0].overview}
	m := newMerger()
	var faults []Note
	for _, s := range sheets {
		if err := s.addDishes(m); err != nil {
			return nil, &LayoutError{err, s.overview}
		}
		if faults == nil && s.faults != nil {
			r.Layout = s.overview
		}
		faults, r.Skipped = append(faults, byRow(s.faults)...), append(r.Skipped, byRow(s.skipped)...)
		r.Merged, r.Warnings = append(r.Merged, byRow(s.merged)...), append(r.Warnings, byRow(s.warnings)...)
	}
	switch r.Listings = m.listings; {
	case faults != nil:
		return nil, &LayoutError{refuseRows(lang.T("No se importó nada. Corrige el archivo y vuelve a cargarlo:",
			"Nothing was imported. Correct the file, and load it again:"), faults), r.Layout}
	case r.Listings == nil:
		return nil, &LayoutError{refuseRows(lang.T("El archivo no tiene ningún platillo que importar debajo del encabezado.",
			"The file has no dish to import below its header."), r.Skipped), r.Layout}
	}
	return r, nil
}

func byRow(notes []Note) []Note {
	slices.SortStableFunc(notes, func(a, b Note) int { return a.Row - b.Row })
	return notes
}

// where returns the items that match, in a new slice.
func where[T any](items []T, match func(T) bool) (matching []T) {
	for _, item := range items {
		if match(item) {
			matching = append(matching, item)
		}
	}
	return matching
}

// each returns what a function gives for every item.
func each[T, R any](items []T, of func(T) R) (results []R) {
	for _, item := range items {
		results = append(results, of(item))
	}
	return results
}
