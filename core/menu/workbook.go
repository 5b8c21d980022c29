package menu

import (
	"bytes"
	"errors"
	"slices"

	"github.com/tizon-mcp/tizon/core/menu/internal/xlsx"
)

func isZip(data []byte) bool { return bytes.HasPrefix(data, []byte("PK\x03\x04")) }

// A worksheet is one sheet of a workbook, with its header found.
type worksheet struct {
	name   string
	rows   []xlsx.Row // below the header
	header header
}

// readWorkbook reads the sheet that was chosen, or else the only one that looks like a menu.
func readWorkbook(data []byte, options Options) (*sheet, error) {
	book, err := xlsx.Open(data)
	if err != nil {
		return nil, refuseWorkbook(err)
	}
	w, others, err := findWorksheet(book, options)
	if err != nil {
		return nil, &LayoutError{err, Layout{Sheets: book.Sheets()}}
	}
	s, err := newSheet(w.header, sourceSheet, options, Layout{Sheets: book.Sheets(), Sheet: w.name})
	if err != nil {
		return nil, err
	}
	if others != nil && s.typed() {
		s.warn(w.header.number, "se leyó la hoja %s; hojas que no se leen: %s", quote(w.name), quoteAll(others))
	}
	if len(w.rows) > maxRows {
		return nil, refuseManyRows()
	}
	for _, stored := range w.rows {
		r := recordOf(stored)
		if r.tooWide {
			return nil, refuseManyColumns(r.number)
		}
		s.reviewCells(stored)
		if r.filled() > 0 && !s.repeatsHeader(r) {
			s.add(&row{number: r.number, alone: onlyCell(r.cells), hidden: stored.Hidden}, r)
		}
	}
	return s, nil
}

// findWorksheet also names the other sheets that it found to hold something.
func findWorksheet(book *xlsx.Book, options Options) (found worksheet, others []string, err error) {
	names := book.Sheets()
	if options.Sheet != "" {
		i := slices.Index(names, options.Sheet)
		if i < 0 {
			i = slices.IndexFunc(names, func(name string) bool { return titleKey(name) == titleKey(options.Sheet) })
		}
		if i < 0 {
			return worksheet{}, nil, refuse("El libro no tiene una hoja %s; tiene %s.", quote(options.Sheet), quoteAll(names))
		}
		names = names[i : i+1]
	}
	var filled, tied []string
	best := -1
	for _, name := range names {
		rows, err := book.Rows(name)
		if err != nil {
			return worksheet{}, nil, refuse("Hoja %s: %v", quote(name), refuseWorkbook(err))
		}
		w, ok := newWorksheet(name, rows, options)
		if !ok {
			continue
		}
		filled = append(filled, name)
		switch likeness := w.likeness(options); {
		case likeness > best:
			found, best, tied = w, likeness, []string{name}
		case likeness == best:
			tied = append(tied, name)
		}
	}
	switch {
	case len(tied) == 0 && len(names) == 1:
		return worksheet{}, nil, refuse("La hoja %s está vacía.", quote(names[0]))
	case len(tied) == 0:
		return worksheet{}, nil, refuse("El libro está vacío.")
	case len(tied) > 1:
		return worksheet{}, nil, refuse("La carta puede estar en varias hojas del libro: %s. Elige una, o júntalas si cada una tiene una parte.", quoteAll(tied))
	case len(filled) == 1:
		return found, nil, nil
	}
	return found, slices.DeleteFunc(filled, func(name string) bool { return name == found.name }), nil
}

// newWorksheet reports false for a sheet that holds nothing.
func newWorksheet(name string, rows []xlsx.Row, options Options) (worksheet, bool) {
	var first []record
	width := 0
	for _, row := range rows {
		width = max(width, min(len(row.Cells), maxColumns))
		if len(first) > maxTitleRows {
			continue
		}
		if r := recordOf(row); r.filled() > 0 {
			first = append(first, r)
		}
	}
	// As in the sheet's CSV, every record is as wide as the widest.
	for i := range first {
		r := &first[i]
		r.cells = append(r.cells, make([]string, width-len(r.cells))...)
	}
	h, ok := findHeader([][]record{first}, options)
	rows = slices.DeleteFunc(rows, func(row xlsx.Row) bool { return row.Number <= h.number })
	return worksheet{name, rows, h}, ok
}

// likeness ranks a sheet by how surely it is the menu.
func (w worksheet) likeness(options Options) int {
	l := newLayout(w.header.cells, sourceSheet)
	switch {
	case l.choose(options) != nil || !l.has(roleName):
		return 0
	case !l.priced() || l.first(rolePrice).rank == rankCost:
		return 1
	case l.typed():
		return 2
	}
	return 3
}

func recordOf(row xlsx.Row) record {
	r := record{number: row.Number, tooWide: len(row.Cells) > maxColumns}
	for _, cell := range row.Cells[:min(len(row.Cells), maxColumns)] {
		r.cells, r.numeric = append(r.cells, cell.Text), append(r.numeric, cell.Number)
	}
	return r
}

// reviewCells reports what a row's text does not show, in the columns that are read.
func (s *sheet) reviewCells(row xlsx.Row) {
	const recalculate = "abre el libro en Excel o LibreOffice y vuelve a guardarlo"
	for i, cell := range row.Cells {
		switch {
		case !s.reads(i):
		case cell.Formula && cell.Text == "":
			s.fault(row.Number, "la fórmula de la columna %s se guardó sin su resultado; %s", quote(s.columns[i].title), recalculate)
		case cell.Formula && cell.Text == "0" && s.columns[i].role == rolePrice:
			// Some programs save 0 for every formula, and leave the sums to Excel.
			s.warn(row.Number, "la fórmula del precio da 0; si no es gratis, %s", recalculate)
		case cell.Merged:
			s.warnOnce(row.Number, "la columna %s tiene celdas combinadas: su valor vale para cada una de sus filas", quote(s.columns[i].title))
		}
	}
}

const encryptedWorkbook refusal = "El archivo está protegido con contraseña. Quítasela y vuelve a guardarlo como .xlsx o CSV."

func refuseWorkbook(cause error) error {
	switch {
	case errors.Is(cause, xlsx.ErrEncrypted):
		return encryptedWorkbook
	case errors.Is(cause, xlsx.ErrNotWorkbook):
		return refuse("El archivo es un .zip o un documento que no es un libro .xlsx (.ods, .numbers, .xlsb, .docx). Guárdalo como .xlsx o CSV.")
	case errors.Is(cause, xlsx.ErrTooLarge):
		return refuse("El libro pasa del límite de %d MiB al descomprimirse, de %d celdas o de %d hojas. Copia la carta a un libro nuevo, o guárdala como CSV.",
			xlsx.MaxInflatedBytes>>20, xlsx.MaxCells, xlsx.MaxSheets)
	case errors.Is(cause, xlsx.ErrUnsupported):
		return refuse("El libro tiene guías fonéticas o celdas sin dirección, que Tizón no lee. %s", saveAsCSV)
	}
	return refuse("El libro está dañado o incompleto, o no es un .xlsx corriente. Vuelve a descargarlo, o ábrelo y guárdalo como .xlsx o CSV.")
}
