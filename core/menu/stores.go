package menu

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tizon-mcp/tizon/internal/lang"
)

// noColumn is the index of a column that a file lacks.
const noColumn = -1

// A store is one location of a business, with the columns that Loyverse and
// Square give to each: "Price [Centro]" and "Available for sale [Centro]", or
// "Price Centro" and "Enabled Centro".
type store struct {
	name           string
	price, forSale int
}

// findStores takes the stores' flags from the common columns.
func (l *layout) findStores() {
	titles := l.titles()
	for i, c := range l.columns {
		_, bracketed, _ := strings.Cut(strings.TrimSuffix(c.title, "]"), "[")
		enabled, isEnabled := strings.CutPrefix(c.title, "Enabled ")
		switch {
		case l.source == sourceSquare && isEnabled:
			l.stores = append(l.stores, store{name: enabled, price: slices.Index(titles, "Price "+enabled), forSale: i})
		case l.source != sourceLoyverse || bracketed == "":
		case c.role == rolePrice && c.rank != rankCost:
			l.store(bracketed).price = i
		case c.role == roleForSale:
			l.store(bracketed).forSale, l.columns[i].role = i, roleCount
		}
	}
}

// store returns the store with a name, which it adds if need be.
func (l *layout) store(name string) *store {
	i := slices.IndexFunc(l.stores, func(s store) bool { return s.name == name })
	if i < 0 {
		i, l.stores = len(l.stores), append(l.stores, store{name, noColumn, noColumn})
	}
	return &l.stores[i]
}

// ownedByStore reports whether a column is some store's.
func (l *layout) ownedByStore(i int) bool {
	return slices.ContainsFunc(l.stores, func(s store) bool { return s.price == i || s.forSale == i })
}

// chooseStore follows the owner's choice of a price column. A store's column
// leaves only that store. Any other gives the price in them all.
func (l *layout) chooseStore() {
	chosen := l.index(rolePrice)
	if i := slices.IndexFunc(l.stores, func(s store) bool { return s.price == chosen }); i >= 0 && chosen != noColumn {
		l.stores = l.stores[i : i+1]
		return
	}
	l.commonPrice = chosen
	for i := range l.stores {
		l.stores[i].price = noColumn
	}
}

// applyStores notes where a row is sold, and returns the column of its price
// there. It reports false after a fault.
func (s *sheet) applyStores(r *row, from record) (price int, ok bool) {
	var selling, refusing []store
	confirmed := false
	for _, store := range s.stores {
		cell := clean(from.cell(store.forSale))
		yes, known := parseFlag(roleForSale, cell)
		switch {
		case cell == "" || yes:
			selling, confirmed = append(selling, store), confirmed || yes
		case known:
			refusing = append(refusing, store)
		default:
			s.faultFlag(r, s.columns[store.forSale], cell)
			return noColumn, false
		}
	}
	if refusing != nil && !confirmed {
		r.unsold = s.columns[refusing[0].forSale].title
		return noColumn, true
	}
	if refusing != nil {
		r.caveats = append(r.caveats, lang.F("no se vende en %s, pero sí en %s, y se importó; %s",
			"is not sold at %s, but is at %s, and was imported; %s", quote(refusing[0].name), quote(selling[0].name), howToChooseStore))
	}
	return s.priceIn(selling, r, from)
}

var howToChooseStore = lang.T("para ver una sola tienda, elige su columna de precio", "to see a single store, choose its price column")

// priceIn returns the column of the price on which some stores agree. If they
// differ it is the common price, and without one the row is a fault.
func (s *sheet) priceIn(stores []store, r *row, from record) (price int, ok bool) {
	text := func(column int) string { return clean(from.cell(column)) }
	price = noColumn
	for _, store := range stores {
		own := store.price
		if text(own) == "" {
			own = s.commonPrice
		}
		switch {
		case text(price) == "":
			price = own
		case text(own) == "" || text(own) == text(price):
		case text(s.commonPrice) == "":
			s.faultDisagreement(from, price, own)
			return noColumn, false
		default:
			r.caveats = append(r.caveats, lang.F("no cuesta lo mismo en cada tienda, y se tomó %s; %s",
				"does not cost the same in every store, so %s was taken; %s", quote(s.columns[s.commonPrice].title), howToChooseStore))
			return s.commonPrice, true
		}
	}
	if common := cmp.Or(text(s.commonPrice), text(price)); common != text(price) {
		r.caveats = append(r.caveats, lang.F("lleva el precio de %s, y no el general, %s",
			"has the price of %s, and not the general one, %s", quote(s.columns[price].title), quote(common)))
	}
	return price, true
}
