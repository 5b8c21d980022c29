package menu

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tizon-mcp/tizon/internal/lang"
	"github.com/tizon-mcp/tizon/internal/prose"
)

// review warns of readings that are likely right but that only the owner can
// confirm. Each warning is given once, at the first row that it concerns.
func (s *sheet) review(dishes []*row) {
	s.reviewRows(dishes)
	s.reviewCategories(dishes)
	if r := find(dishes, func(r *row) bool { return r.amount.doubt != 0 }); r != nil {
		s.warn(r.number, "el precio %s se leyó como %s, y así los que se le parecen, porque otros precios usan %s para los decimales",
			"the price %s was read as %s, as were those like it, because other prices use %s for decimals",
			quote(r.cells[rolePrice]), r.amount.whole+r.amount.fraction, quote(string(otherMark(r.amount.doubt))))
	}
	if first := find(dishes, func(r *row) bool { return r.amount.currency != "" }); first != nil {
		differs := func(r *row) bool { return r.amount.currency != "" && r.amount.currency != first.amount.currency }
		if r := find(dishes, differs); r != nil {
			s.warn(r.number, "el precio %s parece estar en otra moneda que el de la fila %d (%s); no se convierte",
				"the price %s seems to be in another currency than that of row %d (%s); it is not converted",
				quote(r.cells[rolePrice]), first.number, quote(first.cells[rolePrice]))
		}
	}
	if r := find(dishes, func(r *row) bool { return strings.HasPrefix(keyOf(r.cells[roleName]), "total ") }); r != nil {
		s.warn(r.number, "%s se importó como platillo; quita la fila si es una suma", "%s was imported as a dish; remove the row if it is a sum", quote(r.cells[roleName]))
	}
	if r := find(dishes, func(r *row) bool { return isGarbled(r.label()) }); r != nil && s.legacyEncoding {
		s.fault(r.number, "%s no se lee bien: el archivo mezcla codificaciones, o usa otra que UTF-8 y Windows-1252; guárdalo como CSV UTF-8",
			"%s is garbled: the file mixes encodings, or uses one other than UTF-8 and Windows-1252; save it as CSV UTF-8", quote(r.label()))
	} else if r != nil {
		s.warn(r.number, "%s parece tener los acentos dañados; vuelve a exportar el archivo como CSV UTF-8",
			"%s seems to have damaged accents; export the file again as CSV UTF-8", quote(r.label()))
	}
	if r := find(dishes, func(r *row) bool { return s.legacyEncoding && !isPlain(r.label()) }); r != nil {
		s.warn(r.number, "el archivo no está en UTF-8 y se leyó como Windows-1252; si %s no se lee bien, guárdalo como CSV UTF-8",
			"the file is not in UTF-8, and was read as Windows-1252; if %s looks wrong, save it as CSV UTF-8", quote(r.label()))
	}
}

// reviewRows gives each row's caveats, and names the dishes that were hidden or have no price.
func (s *sheet) reviewRows(dishes []*row) {
	for _, r := range dishes {
		for _, caveat := range r.caveats {
			s.warn(r.number, "%s %s", "%s %s", quote(r.cells[roleName]), caveat)
		}
	}
	s.warnOfAll(lang.T("filas ocultas en la hoja, que también se importaron",
		"rows hidden in the sheet, which were imported too"), where(dishes, func(r *row) bool { return r.hidden }))
	if s.has(rolePrice) && s.source != sourceTizon {
		s.warnOfAll(lang.T("platillos que quedan sin precio fijo", "dishes that have no fixed price"), where(dishes, func(r *row) bool { return r.noPrice }))
	}
}

// reviewCategories points out categories like "Entradas" and "Entradas.", which
// are probably one, but would each have their own station and minutes.
func (s *sheet) reviewCategories(dishes []*row) {
	first := map[string]string{}
	for _, r := range dishes {
		category := r.cells[roleCategory]
		key := keyOf(category)
		first[key] = cmp.Or(first[key], category)
		if key != "" && prose.Fold(first[key]) != prose.Fold(category) {
			s.warnOnce(r.number, "las categorías %s y %s se escriben casi igual, y quedan como dos",
				"the categories %s and %s are spelled almost alike, and stay as two", quote(first[key]), quote(category))
		}
	}
}

// warnOfAll names some dishes, if there are any, in one warning at the first of them.
func (s *sheet) warnOfAll(what lang.Text, dishes []*row) {
	if len(dishes) > 0 {
		s.warn(dishes[0].number, "%s (%d): %s", "%s (%d): %s", what, len(dishes), quoteAll(each(dishes, func(r *row) string { return r.cells[roleName] })))
	}
}

// find returns the first dish that matches, or nil.
func find(dishes []*row, match func(*row) bool) *row {
	if i := slices.IndexFunc(dishes, match); i >= 0 {
		return dishes[i]
	}
	return nil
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
