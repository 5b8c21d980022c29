package menu

import (
	"cmp"
	"strings"

	"github.com/tizon-mcp/tizon/internal/prose"
	"github.com/tizon-mcp/tizon/internal/wire"
)

// inherit gives a variant's row, whose name is blank, the name and category of
// its item: the row with the same handle, or in a typed file the one above.
func (s *sheet) inherit() {
	items := map[string]*row{}
	for _, r := range s.rows {
		if handle := prose.Fold(r.cells[roleHandle]); handle != "" && r.cells[roleName] != "" && items[handle] == nil {
			items[handle] = r
		}
	}
	for i, r := range s.rows {
		// Shopify also lists each further picture of an item under its handle.
		if r.cells[roleName] != "" || s.source == sourceShopify && r.cells[rolePrice] == "" && r.variant() == "" {
			continue
		}
		item := items[prose.Fold(r.cells[roleHandle])]
		if !s.has(roleHandle) && i > 0 && r.variant() != "" && r.cells[rolePrice] != "" && s.rows[i-1].variant() != "" {
			item = s.rows[i-1]
			if item.cells[roleName] != "" {
				s.warn(r.number, "no tiene nombre: se tomó como otro tamaño de %s", "has no name: it was taken as another size of %s", quote(item.cells[roleName]))
			}
		}
		if item == nil || isTooLong(item.cells[roleName], wire.MaxNameLength) {
			continue
		}
		for _, role := range [...]role{roleName, roleCategory, roleStation, roleMinutes, roleStatus} {
			if r.cells[role] == "" && !isTooLong(item.cells[role], wire.MaxNameLength) {
				r.cells[role] = item.cells[role]
			}
		}
		r.cells[roleAllergens] = cmp.Or(r.cells[roleAllergens], item.cells[roleAllergens])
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
			varied[prose.Fold(r.cells[roleName])] = true
		}
	}
	for _, r := range s.rows {
		name, variant := r.cells[roleName], r.variant()
		if name != "" && variant != "" && varied[prose.Fold(name)] {
			r.cells[roleName] = name + " " + variant
		}
	}
}

// isTotal reports whether a row adds up others: "Total", or "Total Bebidas" in that category.
func (r *row) isTotal() bool {
	key := keyOf(r.cells[roleName])
	first, rest, _ := strings.Cut(key, " ")
	return words("|total|totales|totals|total general|gran total|grand total|suma|suma total|sum|sub total|promedio|average|totale|summe|gesamt|").has(key) ||
		first == "subtotal" || first == "total" && rest == keyOf(r.cells[roleCategory])
}
