package menu

import (
	"cmp"
	"errors"
	"strings"
	"unicode/utf8"

	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/internal/lang"
	"github.com/tizon-mcp/tizon/internal/prose"
	"github.com/tizon-mcp/tizon/internal/wire"
)

// addDishes gives the merger the sheet's dishes, and notes every other row. It
// fails only when the menu grows past its limit.
func (s *sheet) addDishes(m *merger) error {
	s.applySystemRules()
	s.applySections()
	s.inherit()
	s.skipNotes()
	s.fillCategories()
	s.splitSizes()
	if len(s.rows) > maxRows {
		return refuseManyRows()
	}
	s.nameVariants()

	prices := priceColumn{decimalAt: map[byte]int{}, inCents: s.has(rolePrice) && s.first(rolePrice).cents}
	dishes := where(s.rows, func(r *row) bool { return s.isDish(r) && s.readAmount(r) })
	for _, r := range dishes {
		prices.observe(r.number, r.amount)
	}
	for _, r := range dishes {
		if listing, ok := s.listing(r, &prices); ok {
			m.add(s, r.number, listing)
		}
		if len(m.listings) > wire.MaxDishes {
			return refuse("%s: la carta pasa del límite de %d platillos.", "%s: the menu is over the limit of %d dishes.", s.place(r.number), wire.MaxDishes)
		}
	}
	s.review(dishes)
	return nil
}

// isDish reports whether a row is something that the restaurant sells. If not,
// it records why.
func (s *sheet) isDish(r *row) bool {
	name, entity := r.cells[roleName], keyOf(r.cells[roleEntity])
	faults := len(s.faults)
	switch {
	case name == "" && s.source == sourceShopify && r.cells[rolePrice] == "":
		s.skip(r.number, "solo añade una imagen a %s", "only adds an image to %s", quote(r.cells[roleHandle]))
	case name == "" && r.alone != "":
		s.skip(r.number, "%s no es un platillo: la fila no tiene nombre", "%s is not a dish: the row has no name", quote(r.alone))
	case name == "" && r.cells[roleHandle] != "":
		s.skip(r.number, "no tiene nombre, ni lo tiene otra fila con el handle %s", "has no name, and nor does any other row with the handle %s", quote(r.cells[roleHandle]))
	case name == "":
		s.skip(r.number, "no tiene nombre", "has no name")
	case s.source != sourceTizon && r.isTotal():
		s.skip(r.number, "%s es una fila de totales", "%s is a row of totals", quote(name))
	case s.flag(r, roleModifier, false) || words("|modifier|modifiers|").hasPartOf(entity) || !s.flag(r, roleSoldAlone, true):
		s.skip(r.number, "%s es un modificador, no un platillo", "%s is a modifier, not a dish", quote(name))
	case words("|menu|group|subgroup|menu group|").has(entity):
		s.skip(r.number, "%s es un grupo, no un platillo", "%s is a group, not a dish", quote(name))
	case s.flag(r, roleHidden, false):
		s.skip(r.number, "%s está oculto", "%s is hidden", quote(name))
	case keyOf(r.cells[roleStatus]) == "draft":
		s.skip(r.number, "%s es un borrador", "%s is a draft", quote(name))
	case s.flag(r, roleArchived, false) || keyOf(r.cells[roleStatus]) == "archived":
		s.skip(r.number, "%s está archivado", "%s is archived", quote(name))
	// Odoo writes false as an empty cell.
	case !s.flag(r, roleActive, s.source != sourceOdoo || !s.has(roleActive)):
		s.skip(r.number, "%s no está activo", "%s is not active", quote(name))
	case !s.flag(r, roleForSale, s.source != sourceOdoo || !s.has(roleForSale)):
		s.skip(r.number, "%s no está a la venta según la columna %s", "%s is not for sale, according to the column %s", quote(name), quote(s.first(roleForSale).title))
	case r.unsold != "":
		s.skip(r.number, "%s no está a la venta según la columna %s", "%s is not for sale, according to the column %s", quote(name), quote(r.unsold))
	default:
		return len(s.faults) == faults
	}
	return false
}

// flag reads a yes-or-no cell. It gives blank for an empty one, and for a fault.
func (s *sheet) flag(r *row, role role, blank bool) bool {
	text := r.cells[role]
	if text == "" {
		return blank
	}
	value, ok := parseFlag(role, text)
	if !ok {
		s.faultFlag(r, s.first(role), text)
		return blank
	}
	return value
}

func (s *sheet) faultFlag(r *row, c column, text string) {
	s.fault(r.number, "la columna %s dice %s; escribe sí o no", "the column %s says %s; write yes or no", quote(c.title), quote(text))
}

// readAmount fills in a row's amount. If the price is no amount, it records why.
func (s *sheet) readAmount(r *row) bool {
	var err error
	if price := r.cells[rolePrice]; price == "" || isOpenPrice(price) {
		r.amount, r.noPrice = amount{whole: "0"}, true
	} else {
		r.amount, err = parseAmount(price)
	}
	switch {
	case errors.Is(err, errNegative) && !s.typed() && s.source != sourceTizon:
		s.skip(r.number, "%s tiene precio negativo: es un descuento, no un platillo", "%s has a negative price: it is a discount, not a dish", quote(r.cells[roleName]))
	case err != nil:
		s.faultPrice(r, err)
	case r.exact || s.storesNumbers && isStoredNumber(r.cells[rolePrice]):
		r.amount.decimal, r.amount.doubt = 0, 0
	}
	return err == nil
}

func (s *sheet) faultPrice(r *row, err error) {
	s.fault(r.number, "el precio %s de %s %v", "the price %s of %s %v", quote(r.cells[rolePrice]), quote(r.cells[roleName]), detailOf(err))
}

// listing reads the rest of a row, and records every fault in it.
func (s *sheet) listing(r *row, prices *priceColumn) (kitchen.Listing, bool) {
	faults := len(s.faults)
	cents, err := prices.cents(r.amount)
	if err != nil {
		s.faultPrice(r, err)
	}
	l := kitchen.Listing{
		ID:         prose.Slug(r.cells[roleID]),
		Name:       s.text(r, roleName, lang.T("el nombre", "the name"), wire.MaxNameLength),
		Category:   cmp.Or(s.text(r, roleCategory, lang.T("la categoría", "the category"), wire.MaxCategoryLength), s.category),
		PriceCents: cents,
		NoPrice:    r.noPrice,
		Allergens:  s.allergens(r),
		Station:    s.station(r),
		Minutes:    s.minutes(r),
		SoldOut:    !s.flag(r, roleAvailable, true) || s.flag(r, roleSoldOut, false),
	}
	l.OnSale = !l.SoldOut && (s.has(roleAvailable) || s.has(roleSoldOut))
	return l, len(s.faults) == faults
}

func (s *sheet) text(r *row, role role, what lang.Text, limit int) string {
	text := r.cells[role]
	if isTooLong(text, limit) {
		s.fault(r.number, "%s %s pasa del límite de %d caracteres", "%s %s is over the limit of %d characters", what, quote(text), limit)
	}
	if role != roleName && s.source != sourceTizon && isDash(text) {
		return ""
	}
	// A cell is a slice of the whole file, which the listing must not keep alive.
	return strings.Clone(text)
}

func (s *sheet) station(r *row) string {
	station := s.text(r, roleStation, lang.T("la estación", "the station"), wire.MaxStationLength)
	if station != "" && prose.Slug(station) == "" {
		s.fault(r.number, "la estación %s no tiene letras ni números", "the station %s has no letters or digits", quote(station))
	}
	if strings.ContainsAny(station, "/\\,;+&|") || words("|y|e|o|and|or|").hasPartOf(keyOf(station)) && strings.Count(station, " ") > 1 {
		s.warnOnce(r.number, "%s parece nombrar varias estaciones, pero un platillo va a una sola: queda como una estación aparte",
			"%s seems to name several stations, but a dish goes to only one: it becomes a station of its own", quote(station))
	}
	return station
}

// allergens leaves out a text that is too long, since half a list would mislead.
func (s *sheet) allergens(r *row) string {
	text := r.cells[roleAllergens]
	if isTooLong(text, wire.MaxAllergensLength) {
		s.warn(r.number, "los alérgenos de %s pasan del límite de %d caracteres, y no se importaron",
			"the allergens of %s are over the limit of %d characters, and were not imported", quote(r.cells[roleName]), wire.MaxAllergensLength)
		return ""
	}
	if isDash(text) && s.source != sourceTizon {
		return ""
	}
	return strings.Clone(text)
}

func isTooLong(text string, limit int) bool {
	return len(text) > limit*utf8.UTFMax || utf8.RuneCountInString(text) > limit
}

func (s *sheet) minutes(r *row) int {
	text := r.cells[roleMinutes]
	if text == "" || isDash(text) || words("|n a|na|n d|").has(keyOf(text)) {
		return 0
	}
	minutes, exact, ok := parseMinutes(text)
	switch {
	case !ok:
		s.fault(r.number, "la columna %s dice %s; escribe los minutos de preparación, como 15",
			"the column %s says %s; write the minutes of preparation, such as 15", quote(s.first(roleMinutes).title), quote(text))
	case minutes > wire.MaxMinutes:
		s.fault(r.number, "el tiempo %s pasa del límite de %d minutos", "the time %s is over the limit of %d minutes", quote(text), wire.MaxMinutes)
	case !exact:
		s.warn(r.number, "el tiempo %s se tomó como %d minutos", "the time %s was taken as %d minutes", quote(text), minutes)
	}
	return minutes
}
