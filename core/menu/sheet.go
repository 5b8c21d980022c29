package menu

import (
	"cmp"

	"github.com/tizon-mcp/tizon/internal/lang"
	"github.com/tizon-mcp/tizon/internal/wire"
)

// These bound the report and the memory for a file of very many tiny cells.
const (
	maxRows    = 10 * wire.MaxDishes
	maxColumns = 1000
	maxLists   = 100 // in the object at the top of a JSON file
)

// sheet is a file of any format, reduced to the cells that a menu needs.
type sheet struct {
	*layout
	overview Layout
	rows     []*row
	name     string // for its notes, if it is one of several that are read
	category string // of its dishes that have none

	legacyEncoding bool
	storesNumbers  bool // it is a workbook's

	faults, skipped, merged, warnings []Note
	warned                            map[lang.Text]bool // by warnOnce
}

type row struct {
	number int
	cells  [roleCount]string // cleaned, except the price
	// sizePrices has a cell for each of the layout's sizes.
	sizePrices []string
	// alone is the text of a row that has a single cell filled.
	alone string
	// unseparated marks a line of text without any of its table's separators.
	unseparated bool
	// exact marks a price that JSON gave as a number, whose point is always decimal.
	exact  bool
	hidden bool
	// unsold is the title of a column which says that the row is not for sale.
	unsold string
	// caveats become warnings if the row is imported. Each follows the dish's name.
	caveats []lang.Text

	amount  amount // of a row that is a dish
	noPrice bool
}

// newSheet reads a header. It refuses one without a column of names, or without
// a column that was chosen. The sheets in place are carried to the overview.
func newSheet(h header, source string, options Options, place Layout) (*sheet, error) {
	l, err := readHeader(h, source, options)
	s := &sheet{layout: l, overview: place, warned: map[lang.Text]bool{}}
	if len(place.SheetsRead) > 1 {
		s.name = place.Sheet
	}
	if h.tooWide {
		return nil, refuseManyColumns(s.place(h.number))
	}
	s.overview.Columns = s.describe(h.below)
	if err := cmp.Or(err, s.checkTitles()); err != nil {
		return nil, &LayoutError{refuse("%s: %v.", "%s: %v.", s.place(h.number), detailOf(err)), s.overview}
	}

	switch {
	case !s.has(rolePrice):
		s.warn(h.number, "no hay columna de precio: todos los platillos quedan sin precio", "there is no price column: no dish has a price")
	case s.first(rolePrice).rank == rankCost:
		s.warn(h.number, "no hay columna «Precio»: se tomó %s como el precio de venta",
			"there is no «Price» column: %s was taken as the selling price", quote(s.first(rolePrice).title))
	}
	if unread := s.unread(); unread != nil && (s.typed() || !s.has(rolePrice)) {
		s.warn(h.number, "columnas que no se leen: %s", "columns that are not read: %s", quoteAll(unread))
	}
	return s, nil
}

// checkTitles refuses a header that has no column of names, or that is a dish.
func (s *sheet) checkTitles() error {
	needed := lang.T("Encima de los platillos debe haber una fila con el título de cada columna", "Above the dishes there must be a row with the title of each column")
	if !s.has(roleName) {
		return refuse("falta la columna del nombre («Platillo», «Nombre» o «Name»); hay %s. Elige cuál es. %s",
			"the name's column («Name», «Platillo» or «Nombre») is missing; the columns are %s. Choose which it is. %s", quoteAll(s.titles()), needed)
	}
	if isAmount(s.cellIn(s.titles(), rolePrice)) {
		return refuse("%s parece un platillo con su precio. %s", "%s looks like a dish with its price. %s", quote(s.first(roleName).title), needed)
	}
	return nil
}

func (s *sheet) note(row int, es, en string, args ...any) Note {
	return Note{Sheet: s.name, Row: row, Reason: lang.F(es, en, args...)}
}

func (s *sheet) place(row int) lang.Text { return placeOf(Note{Sheet: s.name, Row: row}) }

// fault records a row that stops the import.
func (s *sheet) fault(row int, es, en string, args ...any) {
	s.faults = append(s.faults, s.note(row, es, en, args...))
}

func (s *sheet) skip(row int, es, en string, args ...any) {
	s.skipped = append(s.skipped, s.note(row, es, en, args...))
}

func (s *sheet) warn(row int, es, en string, args ...any) {
	s.warnings = append(s.warnings, s.note(row, es, en, args...))
}

// warnOnce gives a warning only at the first row that it concerns.
func (s *sheet) warnOnce(row int, es, en string, args ...any) {
	if n := s.note(row, es, en, args...); !s.warned[n.Reason] {
		s.warned[n.Reason] = true
		s.warnings = append(s.warnings, n)
	}
}

// add keeps a record's cells by role, unless that gives a fault.
func (s *sheet) add(r *row, from record) {
	for role := range roleCount {
		column, ok := s.columnFor(role, r, from)
		switch {
		case !ok:
			return
		case role == rolePrice:
			r.cells[role] = from.cell(column)
		default:
			r.cells[role] = clean(from.cell(column))
		}
	}
	r.sizePrices = each(s.sizes, from.cell)
	s.rows = append(s.rows, r)
}

// onlyCell returns the text of a record that fills a single cell of the table, or else "".
func (l *layout) onlyCell(r record) (only string) {
	for i, c := range l.columns {
		switch {
		case c.apart || r.cell(i) == "":
		case only != "" || c.size != "":
			return ""
		default:
			only = r.cell(i)
		}
	}
	return clean(only)
}

// columnFor returns the column from which a record fills a role. Columns that
// tie for the role must agree wherever both are filled, or it reports false.
func (s *sheet) columnFor(role role, r *row, from record) (column int, ok bool) {
	if role == rolePrice && s.stores != nil {
		return s.applyStores(r, from)
	}
	column = noColumn
	for _, i := range s.chosen[role] {
		switch {
		case from.cell(i) == "" || s.columns[i].size != "":
		case column == noColumn:
			column = i
		case clean(from.cell(i)) != clean(from.cell(column)):
			s.faultDisagreement(from, column, i)
			return noColumn, false
		}
	}
	return column, true
}

func (s *sheet) faultDisagreement(r record, a, b int) {
	s.fault(r.number, "la columna %s dice %s y la columna %s dice %s; elige una de las dos, o deja solo una",
		"the column %s says %s and the column %s says %s; choose one of the two, or keep only one",
		quote(s.columns[a].title), quote(r.cell(a)), quote(s.columns[b].title), quote(r.cell(b)))
}

func refuseManyRows() error {
	return refuse("El archivo tiene más de %d filas con datos, y el límite de una carta es de %d platillos.",
		"The file has more than %d rows with data, and a menu's limit is %d dishes.", maxRows, wire.MaxDishes)
}

func refuseManyColumns(place lang.Text) error {
	return refuse("%s: pasa del límite de %d columnas.", "%s: it is over the limit of %d columns.", place, maxColumns)
}
