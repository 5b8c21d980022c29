package menu

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tizon-mcp/tizon/internal/lang"
	"github.com/tizon-mcp/tizon/internal/prose"
	"github.com/tizon-mcp/tizon/internal/wire"
)

// isHeading reports whether a row holds one text and nothing else, and that
// text is not a price. In a table without prices, a lone name is a dish.
func (s *sheet) isHeading(r *row) bool {
	if !s.has(rolePrice) && r.cells[roleName] != "" {
		return false
	}
	return r.alone != "" && !strings.ContainsFunc(r.cells[rolePrice], isDigit)
}

// applySections files dishes without a category under the heading above them.
// A lone name may also be a dish that lacks its price, so this needs a typed
// table that opens with a heading and has at least one more over a dish.
func (s *sheet) applySections() {
	headings := 0
	for i := 1; i < len(s.rows); i++ {
		if s.isHeading(s.rows[i-1]) && !s.isHeading(s.rows[i]) {
			headings++
		}
	}
	if !s.typed() || headings < 2 || !s.isHeading(s.rows[0]) {
		return
	}
	kept := s.rows[:0]
	section := ""
	for _, r := range s.rows {
		title := strings.Trim(r.alone, " -–—=*_#:")
		switch {
		case s.isHeading(r) && title != "" && !isTooLong(title, wire.MaxCategoryLength):
			section = title
			s.skip(r.number, "%s no tiene precio: se tomó como título de sección, la categoría de los platillos que siguen",
				"%s has no price: it was taken as a section's title, and so the category of the dishes that follow", quote(title))
			continue
		case r.cells[roleCategory] == "":
			r.cells[roleCategory] = section
		}
		kept = append(kept, r)
	}
	s.rows = kept
}

// skipNotes leaves out lone texts in the column of names that are titles or
// footnotes. Any other is a dish whose price is blank, and draws a warning.
func (s *sheet) skipNotes() {
	categories := map[string]bool{}
	capitals := true
	for _, r := range s.rows {
		categories[prose.Fold(r.cells[roleCategory])] = true
		capitals = capitals && (r.alone != "" || r.cells[roleName] == strings.ToUpper(r.cells[roleName]))
	}
	previous := 0
	s.rows = where(s.rows, func(r *row) bool {
		name, afterBlank := r.cells[roleName], previous > 0 && r.number > previous+1
		previous = r.number
		standsApart := r.unseparated || afterBlank || !capitals && isShouted(name)
		switch {
		case r.alone == "" || name == "" || r.isTotal() || s.source == sourceTizon:
		case s.has(rolePrice) && standsApart || categories[prose.Fold(name)] || readsAsNote(name):
			s.skip(r.number, "%s no tiene precio y parece un título o una nota; si es un platillo, escribe «variable» como su precio",
				"%s has no price, and looks like a title or a note; if it is a dish, write «variable» as its price", quote(name))
			return false
		case s.has(rolePrice):
			r.caveats = append(r.caveats, lang.T("no tiene más que el nombre, y se importó como platillo; quita la fila si es un título",
				"has only a name, and was imported as a dish; remove the row if it is a title"))
		}
		return true
	})
}

func isShouted(text string) bool {
	return text == strings.ToUpper(text) && text != strings.ToLower(text)
}

// readsAsNote reports whether a text is decorated, is a sentence, or speaks of prices.
func readsAsNote(text string) bool {
	return strings.Trim(text, "-–—=*_#:.") != text || strings.Contains(text, ": ") || isTooLong(text, wire.MaxNameLength) ||
		words("|precios|prices|iva|vat|").hasPartOf(keyOf(text))
}

// fillCategories reads a category that is written once, on the first row of its
// group, as the category of the whole group. Merged cells are saved that way. If
// any category is written twice, a blank one means none.
func (s *sheet) fillCategories() {
	if s.source != sourceSheet || !s.has(roleCategory) {
		return
	}
	blank := where(s.rows, func(r *row) bool { return r.cells[roleCategory] == "" && r.cells[roleName] != "" && !r.isTotal() })
	categories := each(s.rows, func(r *row) string { return prose.Fold(r.cells[roleCategory]) })
	written := where(categories, func(category string) bool { return category != "" && !isDash(category) })
	if len(blank) == 0 || len(written) == 0 {
		return
	}
	if slices.Sort(written); len(slices.Compact(written)) < len(written) || s.rows[0] == blank[0] {
		if len(blank) > len(written) {
			s.warn(blank[0].number, "%s y otras %d filas quedan sin categoría; si es la de arriba, escríbela en cada una",
				"%s and %d other rows have no category; if it is the one above, write it in each", quote(blank[0].cells[roleName]), len(blank)-1)
		}
		return
	}
	above := ""
	for _, r := range s.rows {
		above = cmp.Or(r.cells[roleCategory], above)
		r.cells[roleCategory] = above
	}
	s.warn(blank[0].number, "%s no tiene categoría: se tomó la de arriba, %s, y así en cada fila que no la tiene; para dejar una sin categoría, escribe «-»",
		"%s has no category: it took the one above, %s, as did every row without one; to leave a row with none, write «-»",
		quote(blank[0].cells[roleName]), quote(blank[0].cells[roleCategory]))
}
