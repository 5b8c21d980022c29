package menu

import (
	"bytes"
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/tizon-mcp/tizon/core/menu/workbook"
	"github.com/tizon-mcp/tizon/core/teach"
	"github.com/tizon-mcp/tizon/internal/lang"
)

func isZip(data []byte) bool { return bytes.HasPrefix(data, []byte("PK\x03\x04")) }

// How surely a sheet is a table of dishes, from least to most.
const (
	likeEmpty = iota
	likeOther
	likeNames // with no prices: it may list the staff or the stock
	likeHiddenMenu
	likeMenu
	likeExport // of a point of sale, whose other sheets hold modifiers and taxes
)

// A worksheet is one sheet of a workbook, with its header found.
type worksheet struct {
	workbook.Sheet
	header   header
	options  Options // with only the chosen titles that this sheet has
	likeness int
}

// readWorkbook reads the sheets that were chosen, or else all that look most like a menu.
func readWorkbook(data []byte, options Options) ([]*sheet, error) {
	if options.Workbooks == nil {
		return nil, refuse("Esta cocina no lee libros .xlsx. %s", "This kitchen does not read .xlsx workbooks. %s", saveAsCSV)
	}
	stored, err := options.Workbooks(data)
	if err != nil {
		return nil, refuseWorkbook(err)
	}
	all := each(stored, func(s workbook.Sheet) worksheet { return newWorksheet(s, options) })
	best := slices.Max(append(each(all, func(w worksheet) int { return w.likeness }), likeOther))
	menus := where(all, func(w worksheet) bool { return w.likeness == best })
	read, err := chooseWorksheets(all, menus, options.Sheets)
	if err != nil {
		return nil, &LayoutError{err, Layout{Sheets: namesOf(all)}}
	}
	// A title that no sheet has must be refused, and the first sheet does it.
	for field, title := range options.Columns {
		if !slices.ContainsFunc(read, func(w worksheet) bool { return w.options.Columns[field] == title }) {
			read[0].options.Columns[field] = title
		}
	}
	var sheets []*sheet
	rows := 0
	for _, w := range read {
		if rows += len(w.Rows); rows > maxRows {
			return nil, refuseManyRows()
		}
		s, err := w.read(Layout{Sheets: namesOf(all), SheetsRead: namesOf(read), Sheet: w.Name})
		if err != nil {
			return nil, err
		}
		// The name of a menu's only sheet stands for the whole menu, and "Hoja 2" says nothing.
		if s.typed() && max(len(menus), len(read)) > 1 && !defaultSheetNames.has(strings.TrimRight(keyOf(w.Name), "0123456789 ")) {
			s.category = clean(w.Name)
		}
		sheets = append(sheets, s)
	}
	unread := where(all, func(w worksheet) bool { return w.likeness != best && w.likeness != likeEmpty })
	if len(options.Sheets) == 0 && len(unread) > 0 && best != likeExport {
		sheets[0].warn(read[0].header.number, "se leyó %s; hojas que no se leen: %s",
			"read %s; sheets that are not read: %s", quoteAll(namesOf(read)), quoteAll(namesOf(unread)))
	}
	return sheets, nil
}

// refuseWorkbook puts a reader's refusal into words.
func refuseWorkbook(err error) error {
	switch reason, _ := errors.AsType[workbook.Refusal](err); reason {
	case workbook.ErrNoReader:
		return teach.Refuse(CodeNoReader, "No se pudo descargar el lector de libros .xlsx. Revisa tu conexión y elige el archivo otra vez, o guárdalo como CSV.",
			"The reader of .xlsx workbooks could not be downloaded. Check your connection and choose the file again, or save it as CSV.")
	case workbook.ErrEncrypted:
		return errEncrypted
	case workbook.ErrNotWorkbook:
		return refuse("El archivo es un .zip o un documento que no es un libro .xlsx (.ods, .numbers, .xlsb, .docx). Guárdalo como .xlsx o CSV.",
			"The file is a .zip, or a document that is not an .xlsx workbook (.ods, .numbers, .xlsb, .docx). Save it as .xlsx or CSV.")
	case workbook.ErrTooLarge:
		return refuse("El libro pasa del límite de 16 MiB al descomprimirse, de 500000 celdas, de unos 100000 textos y formatos distintos o de 100 hojas. "+
			"Copia la carta a un libro nuevo, o guárdala como CSV.",
			"The workbook is over a limit: 16 MiB once unzipped, 500000 cells, about 100000 distinct texts and formats, or 100 sheets. "+
				"Copy the menu into a new workbook, or save it as CSV.")
	}
	return refuse("El libro está dañado o incompleto, o no es un .xlsx corriente. Vuelve a descargarlo, o ábrelo y guárdalo como .xlsx o CSV.",
		"The workbook is damaged or incomplete, or is not an ordinary .xlsx. Download it again, or open it and save it as .xlsx or CSV.")
}

// chooseWorksheets returns the sheets to read, at least one: those named, or else the menus.
func chooseWorksheets(all, menus []worksheet, names []string) ([]worksheet, error) {
	chosen := map[string]bool{}
	for _, name := range names {
		i := slices.Index(namesOf(all), name)
		if i < 0 {
			i = slices.IndexFunc(all, func(w worksheet) bool { return titleKey(w.Name) == titleKey(name) })
		}
		switch {
		case i < 0:
			return nil, refuse("El libro no tiene una hoja %s; tiene %s.", "The workbook has no sheet %s; it has %s.", quote(name), quoteAll(namesOf(all)))
		case all[i].likeness == likeEmpty:
			return nil, refuse("La hoja %s está vacía.", "The sheet %s is empty.", quote(all[i].Name))
		}
		chosen[all[i].Name] = true
	}
	switch {
	case len(chosen) > 0:
		return where(all, func(w worksheet) bool { return chosen[w.Name] }), nil
	case len(menus) == 0:
		return nil, refuse("El libro está vacío.", "The workbook is empty.")
	case len(menus) > 1 && menus[0].likeness < likeMenu:
		return nil, refuse("La carta puede estar en varias hojas del libro: %s. Elige cuáles se leen.",
			"The menu may be in several of the workbook's sheets: %s. Choose which to read.", quoteAll(namesOf(menus)))
	}
	return menus, nil
}

func namesOf(sheets []worksheet) []string {
	return each(sheets, func(w worksheet) string { return w.Name })
}

func newWorksheet(stored workbook.Sheet, options Options) worksheet {
	w := worksheet{Sheet: stored, options: options}
	var first []record
	width := 0
	for _, row := range w.Rows {
		r := recordOf(row)
		width = max(width, len(r.cells))
		if len(first) <= maxTitleRows && r.filled() > 0 {
			first = append(first, r)
		}
	}
	w.options.Columns = maps.Clone(options.Columns)
	maps.DeleteFunc(w.options.Columns, func(_, title string) bool {
		return title != "" && !slices.ContainsFunc(first, func(r record) bool { return columnsTitled(title, r.cells) != nil })
	})
	h, ok := findHeader([][]record{first}, w.options)
	if !ok {
		return w
	}
	// As in the sheet's CSV, the header is as wide as the widest row.
	h.cells = slices.Concat(h.cells, make([]string, width-len(h.cells)))
	w.header, w.Rows = h, where(w.Rows, func(row workbook.Row) bool { return row.Number > h.number })
	l, _ := readHeader(h, sourceSheet, w.options) // a bad choice is refused when the sheet is read
	// A sheet headed "Vino, Precio" is a menu too. It is refused for its title, and never left out.
	switch priced := l.has(rolePrice) && l.first(rolePrice).rank != rankCost; {
	case !l.has(roleName) && (!priced || !priceWords.hasPartOf(l.first(rolePrice).key)):
		w.likeness = likeOther
	case !priced:
		w.likeness = likeNames
	case w.Hidden:
		w.likeness = likeHiddenMenu
	case l.typed():
		w.likeness = likeMenu
	default:
		w.likeness = likeExport
	}
	return w
}

func (w worksheet) read(place Layout) (*sheet, error) {
	s, err := newSheet(w.header, sourceSheet, w.options, place)
	if err != nil {
		return nil, err
	}
	for _, stored := range w.Rows {
		r := recordOf(stored)
		if r.tooWide {
			return nil, refuseManyColumns(s.place(r.number))
		}
		s.reviewCells(stored)
		if r.filled() > 0 && !s.repeatsHeader(r) {
			s.add(&row{number: r.number, alone: s.onlyCell(r), hidden: stored.Hidden}, r)
		}
	}
	s.storesNumbers = true
	return s, nil
}

func recordOf(row workbook.Row) record {
	return record{number: row.Number, cells: row.Cells[:min(len(row.Cells), maxColumns)], tooWide: len(row.Cells) > maxColumns}
}

// isStoredNumber reports whether a cell is written as a workbook gives a number:
// "1.25", and never "1.250" or "1,25".
func isStoredNumber(cell string) bool {
	number, err := strconv.ParseFloat(cell, 64)
	return err == nil && strconv.FormatFloat(number, 'f', -1, 64) == cell
}

// reviewCells reports what a row's text does not show, in the columns that are read.
func (s *sheet) reviewCells(row workbook.Row) {
	recalculate := lang.T("abre el libro en Excel o LibreOffice y vuelve a guardarlo", "open the workbook in Excel or LibreOffice and save it again")
	for _, i := range where(row.Uncalculated, s.reads) {
		if row.Cells[i] == "" {
			s.fault(row.Number, "la fórmula de la columna %s se guardó sin su resultado; %s",
				"the formula in the column %s was saved without its result; %s", quote(s.columns[i].title), recalculate)
		} else if s.columns[i].role == rolePrice {
			// Some programs save 0 for every formula, and leave the sums to Excel.
			s.warn(row.Number, "la fórmula del precio da 0; si no es gratis, %s", "the price's formula gives 0; if it is not free, %s", recalculate)
		}
	}
	for _, i := range where(row.Merged, s.reads) {
		s.warnOnce(row.Number, "la columna %s tiene celdas combinadas: su valor vale para cada una de sus filas",
			"the column %s has merged cells: their value holds for each of their rows", quote(s.columns[i].title))
	}
}
