package menu

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/tizon-mcp/tizon/internal/lang"
)

// Where a file may come from. A system's export is known by its titles.
const (
	sourceLoyverse = "Loyverse"
	sourceToast    = "Toast"
	sourceSquare   = "Square"
	sourceOdoo     = "Odoo"
	sourceClover   = "Clover"
	sourceShopify  = "Shopify"
	sourceTizon    = "Tizón"
	sourceSheet    = "spreadsheet"
	sourceJSON     = "JSON"
)

// sourceName gives Report.Source.
func sourceName(source string) lang.Text {
	if source == sourceSheet {
		return lang.T("Hoja de cálculo", "Spreadsheet")
	}
	return lang.Same(source)
}

func (l *layout) hasKey(keys words) bool {
	return slices.ContainsFunc(l.columns, func(c column) bool { return keys.has(c.key) })
}

func (l *layout) recognise(fallback string) string {
	has := l.hasKey
	switch {
	case fallback == sourceJSON && slices.Contains(l.titles(), "nombre") && slices.Contains(l.titles(), "precio_centavos"):
		return sourceTizon
	case has("|handle|url handle|") && has("|option1 value|variant price|"):
		return sourceShopify
	case has("|handle|") && has("|option 1 value|opcion 1 valor|available sale|disponibles venta|disponible venta|sold by weight|vendido peso|"):
		return sourceLoyverse
	case has("|modifier|") && has("|base price|guid|item id|"):
		return sourceToast
	case has("|variation name|") && has("|item name|"):
		return sourceSquare
	case has("|can be sold|puede ser vendido|se puede vender|puede venderse|sale ok|internal reference|referencia interna|"):
		return sourceOdoo
	case has("|clover id|"):
		return sourceClover
	}
	return fallback
}

// addSystemRoles recognises titles that mean something only in one system's files.
func (l *layout) addSystemRoles() {
	squareReports := l.source == sourceSquare && l.hasKey("|reporting category|")
	odooPrices := l.source == sourceOdoo || l.hasKey("|sales price|precio venta|")
	for i := range l.columns {
		switch c := &l.columns[i]; {
		case l.source == sourceTizon && c.title == "sin_precio":
			c.role = roleNoPrice
		case l.source == sourceClover && c.key == "hidden":
			c.role = roleHidden
		case l.source == sourceClover && c.key == "price type":
			c.role = rolePriceType
		case l.source == sourceShopify && c.key == "status":
			c.role = roleStatus
		case l.source == sourceShopify && (c.role == rolePrice || c.role == roleCategory) && !words("|variant price|price|type|").has(c.key):
			c.role = roleCount // such as the price before a discount, and Shopify's own taxonomy
		case squareReports && c.key == "categories":
			c.role = roleCategoryList
		case odooPrices && (c.key == "sales" || c.key == "ventas"):
			c.role = roleSales
		}
	}
}

// applySystemRules rewrites rows from one system's conventions to the common ones.
func (s *sheet) applySystemRules() {
	if s.source == sourceClover {
		s.joinContinuations()
	}
	salesIsFlag := s.salesIsFlag()
	for _, r := range s.rows {
		if s.source == sourceSquare {
			r.cells[roleCategory] = s.squareCategory(r)
		}
		if s.source == sourceShopify && r.cells[roleOption1] == "Default Title" {
			r.cells[roleOption1] = ""
		}
		if s.flag(r, roleNoPrice, false) || keyOf(r.cells[rolePriceType]) == "variable" {
			r.cells[rolePrice] = "variable"
		}
		if salesIsFlag && !s.flag(r, roleSales, false) {
			r.unsold = s.first(roleSales).title
		}
	}
}

// salesIsFlag reports whether a column titled Sales is Odoo's "can be sold",
// rather than a count of what was sold.
func (s *sheet) salesIsFlag() bool {
	cells := where(each(s.rows, func(r *row) string { return keyOf(r.cells[roleSales]) }), isFilled)
	return len(cells) > 0 && !slices.ContainsFunc(cells, func(cell string) bool {
		return !words("|true|false|verdadero|falso|").has(cell) && (s.source != sourceOdoo || cell != "1" && cell != "0")
	})
}

// joinContinuations merges Clover's nameless rows, which list an item's further
// modifier groups and categories, into the item above.
func (s *sheet) joinContinuations() {
	var kept []*row
	for _, r := range s.rows {
		if len(kept) == 0 || r.cells[roleName] != "" || r.cells[rolePrice] != "" {
			kept = append(kept, r)
			continue
		}
		item := kept[len(kept)-1]
		item.cells[roleCategory] = cmp.Or(item.cells[roleCategory], r.cells[roleCategory])
		s.merged = append(s.merged, s.note(r.number, "no tiene nombre: continúa %s, de la fila %d",
			"has no name: it continues %s, from row %d", quote(item.cells[roleName]), item.number))
	}
	s.rows = kept
}

// squareCategory returns an item's only category. Of several, it is the reporting
// category, or else the first. Square writes a subcategory as "Drinks > Soda",
// and tells two of one name apart by an id in brackets. Neither the path nor the id is kept.
func (s *sheet) squareCategory(r *row) string {
	category, list := r.cells[roleCategory], r.cells[roleCategoryList]
	if s.has(roleCategory) && s.first(roleCategory).key == "categories" {
		category, list = "", category
	}
	if first, _, several := strings.Cut(list, ", "); category == "" || first != "" && !several {
		category = first
	}
	return squarePathAndID.ReplaceAllString(category, "")
}

var squarePathAndID = regexp.MustCompile(`^.* > | \([A-Z0-9]{24}\)$`)
