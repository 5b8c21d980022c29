package menu

import (
	"strings"

	"github.com/tizon-mcp/tizon/internal/wire"
)

// inherit gives a variant's row, whose name is blank, the name and category of
// its item: the row with the same handle, or in a typed file the one above.
func (s *sheet) inherit() {
	items := map[string]*row{}
	for _, r := range s.rows {
		if handle := wire.Fold(r.cells[roleHandle]); handle != "" && r.cells[roleName] != "" && items[handle] == nil {
			items[handle] = r
		}
	}
	for i, r := range s.rows {
		if r.cells[roleName] != "" {
			continue
		}
		item := items[wire.Fold(r.cells[roleHandle])]
		if !s.has(roleHandle) && i > 0 && r.variant() != "" && r.cells[rolePrice] != "" && s.rows[i-1].variant() != "" {
			item = s.rows[i-1]
			if item.cells[roleName] != "" {
				s.warn(r.number, "no tiene nombre: se tomó como otro tamaño de %s", quote(item.cells[roleName]))
			}
		}
		if item == nil || isTooLong(item.cells[roleName], wire.MaxNameLength) {
			continue
		}
		for _, role := range [...]role{roleName, roleCategory, roleStation, roleMinutes} {
			if r.cells[role] == "" && !isTooLong(item.cells[role], wire.MaxNameLength) {
				r.cells[role] = item.cells[role]
			}
		}
	}
}

// variant returns the words that tell a row from the others of its item.
func (r *row) variant() string {
	if r.cells[roleVariant] != "" {
		return r.cells[roleVariant]
	}
	return clean(strings.Join(r.cells[roleOption1:roleOption3+1], " "))
}

// nameVariants appends each variant to its name. Square calls an item's only
// variation "Regular", which says nothing and is left out.
func (s *sheet) nameVariants() {
	isDefault := func(variant string) bool {
		return s.source == sourceSquare && words("|regular|normal|regular price|precio normal|").has(keyOf(variant))
	}
	varied := map[string]bool{}
	for _, r := range s.rows {
		if variant := r.variant(); variant != "" && !isDefault(variant) {
			varied[wire.Fold(r.cells[roleName])] = true
		}
	}
	for _, r := range s.rows {
		name, variant := r.cells[roleName], r.variant()
		if name != "" && variant != "" && varied[wire.Fold(name)] {
			r.cells[roleName] = name + " " + variant
		}
	}
}

// isHeading reports whether a row holds one text and nothing else, and that
// text is not a price.
func (r *row) isHeading() bool {
	return r.alone != "" && !strings.ContainsFunc(r.cells[rolePrice], isDigit)
}

// applySections files dishes without a category under the heading above them.
// A lone name may also be a dish that lacks its price, so this needs a typed
// table that opens with a heading and has at least one more over a dish.
func (s *sheet) applySections() {
	headings := 0
	for i := 1; i < len(s.rows); i++ {
		if s.rows[i-1].isHeading() && !s.rows[i].isHeading() {
			headings++
		}
	}
	if !s.typed() || headings < 2 || !s.rows[0].isHeading() {
		return
	}
	kept := s.rows[:0]
	section := ""
	for _, r := range s.rows {
		title := strings.Trim(r.alone, " -–—=*_#:")
		switch {
		case r.isHeading() && title != "" && !isTooLong(title, wire.MaxCategoryLength):
			section = title
			s.skip(r.number, "%s no tiene precio: se tomó como título de sección, la categoría de los platillos que siguen", quote(title))
			continue
		case r.cells[roleCategory] == "":
			r.cells[roleCategory] = section
		}
		kept = append(kept, r)
	}
	s.rows = kept
}

// isTotal reports whether a row adds up others: "Total", or "Total Bebidas" in that category.
func (r *row) isTotal() bool {
	key := keyOf(r.cells[roleName])
	first, rest, _ := strings.Cut(key, " ")
	return words("|total|totales|totals|total general|gran total|grand total|suma|suma total|sum|sub total|promedio|average|").has(key) ||
		first == "subtotal" || first == "total" && rest == keyOf(r.cells[roleCategory])
}
