package menu

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tizon-mcp/tizon/core/internal/charset"
	"github.com/tizon-mcp/tizon/internal/wire"
)

// review warns of readings that are likely right but that only the owner can
// confirm. Each warning is given once, at the first row that it concerns.
func (s *sheet) review(dishes []candidate) {
	s.reviewRows(dishes)
	s.reviewCategories(dishes)
	if c, ok := find(dishes, func(c candidate) bool { return c.amount.doubt != 0 }); ok {
		s.warn(c.number, "el precio %s se leyó como %s, y así los que se le parecen, porque otros precios usan %s para los decimales",
			quote(c.cells[rolePrice]), c.amount.whole+c.amount.fraction, quote(string(otherMark(c.amount.doubt))))
	}
	if first, ok := find(dishes, func(c candidate) bool { return c.amount.currency != "" }); ok {
		differs := func(c candidate) bool { return c.amount.currency != "" && c.amount.currency != first.amount.currency }
		if c, ok := find(dishes, differs); ok {
			s.warn(c.number, "el precio %s parece estar en otra moneda que el de la fila %d (%s); no se convierte",
				quote(c.cells[rolePrice]), first.number, quote(first.cells[rolePrice]))
		}
	}
	if c, ok := find(dishes, func(c candidate) bool { return strings.HasPrefix(keyOf(c.cells[roleName]), "total ") }); ok {
		s.warn(c.number, "%s se importó como platillo; quita la fila si es una suma", quote(c.cells[roleName]))
	}
	if c, ok := find(dishes, func(c candidate) bool { return charset.IsGarbled(c.label()) }); ok && s.legacyEncoding {
		s.fault(c.number, "%s no se lee bien: el archivo mezcla codificaciones, o usa otra que UTF-8 y Windows-1252; guárdalo como CSV UTF-8", quote(c.label()))
	} else if ok {
		s.warn(c.number, "%s parece tener los acentos dañados; vuelve a exportar el archivo como CSV UTF-8", quote(c.label()))
	}
	if c, ok := find(dishes, func(c candidate) bool { return s.legacyEncoding && !isPlain(c.label()) }); ok {
		s.warn(c.number, "el archivo no está en UTF-8 y se leyó como Windows-1252; si %s no se lee bien, guárdalo como CSV UTF-8", quote(c.label()))
	}
}

// reviewRows gives each row's caveats, and names the dishes that were hidden or have no price.
func (s *sheet) reviewRows(dishes []candidate) {
	for _, c := range dishes {
		for _, caveat := range c.caveats {
			s.warn(c.number, "%s %s", quote(c.cells[roleName]), caveat)
		}
	}
	s.warnOfAll(dishes, "filas ocultas en la hoja, que también se importaron", func(c candidate) bool { return c.hidden })
	if s.has(rolePrice) && s.source != sourceTizon {
		s.warnOfAll(dishes, "platillos que quedan sin precio fijo", func(c candidate) bool { return c.noPrice })
	}
}

// reviewCategories points out categories like "Entradas" and "Entradas.", which
// are probably one, but would each have their own station and minutes.
func (s *sheet) reviewCategories(dishes []candidate) {
	first := map[string]string{}
	for _, c := range dishes {
		category := c.cells[roleCategory]
		key := keyOf(category)
		first[key] = cmp.Or(first[key], category)
		if key != "" && wire.Fold(first[key]) != wire.Fold(category) {
			s.warnOnce(c.number, "las categorías %s y %s se escriben casi igual, y quedan como dos", quote(first[key]), quote(category))
		}
	}
}

// warnOfAll names the dishes that match, in one warning at the first of them.
func (s *sheet) warnOfAll(dishes []candidate, what string, match func(candidate) bool) {
	var names []string
	for _, c := range dishes {
		if match(c) {
			names = append(names, c.cells[roleName])
		}
	}
	if first, ok := find(dishes, match); ok {
		s.warn(first.number, "%s (%d): %s", what, len(names), quoteAll(names))
	}
}

func find(dishes []candidate, match func(candidate) bool) (candidate, bool) {
	if i := slices.IndexFunc(dishes, match); i >= 0 {
		return dishes[i], true
	}
	return candidate{}, false
}

// label returns the row's first text with a letter beyond ASCII, or its name.
func (r *row) label() string {
	for _, role := range [...]role{roleName, roleCategory, roleStation} {
		if !isPlain(r.cells[role]) {
			return r.cells[role]
		}
	}
	return r.cells[roleName]
}
