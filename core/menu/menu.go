// Package menu reads the menu file that a restaurant already has: a workbook,
// CSV, TSV or JSON, exported from a point of sale or typed in a spreadsheet.
//
// A file becomes records (workbook.go, table.go, json.go). One of them is the
// header (header.go), whose titles say which column is which (columns.go) unless
// the owner has (options.go). Each record below it then becomes a dish, or a note
// that says why not (dishes.go).
package menu

import (
	"cmp"
	"slices"

	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/internal/wire"
)

// MaxBytes is the size of the largest file that Read accepts.
const MaxBytes = wire.MaxMenuBytes

// Note says, in Spanish, what happened to one row. Row is the number that a
// spreadsheet shows beside it; in JSON it is the position in the list, from 1.
type Note struct {
	Row    int
	Reason string
}

// Report accounts for a whole file: each row below the header that is not
// blank gives one listing, one Skipped note or one Merged note. Warnings point
// at readings that the owner should check. Every list is in the file's order.
type Report struct {
	// Source names the system that the file's columns belong to.
	Source   string
	Listings []kitchen.Listing

	Skipped, Merged, Warnings []Note

	Layout Layout
}

// Read returns the dishes of a menu file, at least one, all within the
// kitchen's limits. It refuses the whole file if any row is in doubt; the
// error's text is Spanish, meant for the owner, and names rows and causes.
func Read(data []byte) (*Report, error) { return ReadWith(data, Options{}) }

// ReadWith is Read with a choice of sheet and columns. When another choice
// might get past a refusal, the error is a [*LayoutError].
func ReadWith(data []byte, options Options) (*Report, error) {
	if len(data) > MaxBytes {
		return nil, refuse("El archivo pasa del límite de %d MiB. Quita las columnas y las filas que no sean de la carta.", MaxBytes>>20)
	}
	if err := options.check(); err != nil {
		return nil, err
	}
	read := readText
	if isZip(data) {
		read = readWorkbook
	}
	s, err := read(data, options)
	if err != nil {
		return nil, err
	}
	report, err := s.dishes()
	if err != nil {
		return nil, &LayoutError{err, s.overview}
	}
	sortByRow(report.Skipped)
	sortByRow(report.Merged)
	sortByRow(report.Warnings)
	return report, nil
}

func readText(data []byte, options Options) (*sheet, error) {
	text, legacy, err := decode(data)
	if err != nil {
		return nil, err
	}
	if options.Sheet != "" {
		return nil, refuse("Se pidió la hoja %s, pero el archivo no es un libro .xlsx y no tiene hojas.", quote(options.Sheet))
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
	return s, nil
}

func sortByRow(notes []Note) {
	slices.SortStableFunc(notes, func(a, b Note) int { return cmp.Compare(a.Row, b.Row) })
}
