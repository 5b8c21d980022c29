package menu

import (
	"fmt"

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
	rows           []*row
	legacyEncoding bool

	faults, skipped, warnings []Note
}

type row struct {
	number int
	cells  [roleCount]string // cleaned, except the price
	// alone is the text of a row that has a single cell filled.
	alone string
	// exact marks a price that is a JSON number, whose point is always decimal.
	exact bool
}

func newSheet(l *layout, headerRow int) *sheet {
	s := &sheet{layout: l}
	if price := l.first(rolePrice); price.rank == rankCost {
		s.warn(headerRow, "no hay columna «Precio»: se tomó %s como el precio de venta", quote(price.title))
	}
	if unexpected := l.unexpected(); l.typed() && unexpected != nil {
		s.warn(headerRow, "columnas que no se leen: %s", quoteAll(unexpected))
	}
	return s
}

// fault records a row that stops the import.
func (s *sheet) fault(row int, format string, args ...any) {
	s.faults = append(s.faults, Note{row, fmt.Sprintf(format, args...)})
}

func (s *sheet) skip(row int, format string, args ...any) {
	s.skipped = append(s.skipped, Note{row, fmt.Sprintf(format, args...)})
}

func (s *sheet) warn(row int, format string, args ...any) {
	s.warnings = append(s.warnings, Note{row, fmt.Sprintf(format, args...)})
}

// add keeps a record's cells by role. Columns that tie for a role must agree
// wherever both are filled.
func (s *sheet) add(r *row, cells []string) {
	for role, indexes := range s.chosen {
		from := -1
		for _, i := range indexes {
			if i >= len(cells) || isBlank(cells[i]) {
				continue
			}
			if from < 0 {
				from = i
			} else if clean(cells[i]) != clean(cells[from]) {
				s.fault(r.number, "la columna %s dice %s y la columna %s dice %s; deja solo una de las dos",
					quote(s.columns[from].title), quote(cells[from]), quote(s.columns[i].title), quote(cells[i]))
				return
			}
		}
		if from >= 0 {
			r.cells[role] = cells[from]
		}
	}
	for role := range roleCount {
		if role != rolePrice {
			r.cells[role] = clean(r.cells[role])
		}
	}
	s.rows = append(s.rows, r)
}

func refuseManyRows() error {
	return refuse("El archivo tiene más de %d filas con datos, y el límite de una carta es de %d platillos.", maxRows, wire.MaxDishes)
}

func refuseManyColumns(row int) error {
	return refuse("Fila %d: pasa del límite de %d columnas.", row, maxColumns)
}
