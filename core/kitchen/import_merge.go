package kitchen

// An import is a three-way merge of the last file, this file, and the menu as it
// stands. Each row is first matched with a dish (identify.go). Then, field by field,
// where this file differs from the last the menu takes the new value, and everywhere
// else it keeps what it has. A field that the file leaves unstated counts as what the
// last file said. Whole dishes follow the same rule: a row that is new is added, one
// that is gone is removed, and what the page added or removed stays so.

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/tizon-mcp/tizon/core/teach"
	"github.com/tizon-mcp/tizon/internal/prose"
	"github.com/tizon-mcp/tizon/internal/wire"
)

// A merge works out one import. It reads the state, and never changes it.
type merge struct {
	state   *state
	options ImportOptions

	known []knownDish
	byID  map[string]knownDish

	listings      []Listing
	rows          []Dish // the listings, checked and with their ids
	hasCategories bool

	settings map[string]categorySetting // of the categories, after the import
}

// mergeFile returns the record of an import, and its report.
func (s *state) mergeFile(listings []Listing, rows []Dish, options ImportOptions, now time.Time) (*menuImportedV3, Import, error) {
	m := &merge{
		state: s, options: options, known: s.knownDishes(now), byID: map[string]knownDish{},
		listings: listings, hasCategories: hasCategories(rows), settings: map[string]categorySetting{},
	}
	for _, k := range m.known {
		m.byID[k.dish.ID] = k
	}
	if err := m.checkDeclined(); err != nil {
		return nil, Import{}, err
	}
	if !options.Replace {
		maps.Copy(m.settings, s.Categories)
	}
	m.rows = identify(rows, m.known)

	var out Import
	guesses := m.guessRenames()
	m.carryCategories(guesses, &out)
	m.carryRenames(guesses, &out)

	e := new(menuImportedV3)
	e.Dishes, e.FileRows = m.mergeDishes()
	if len(e.Dishes) > wire.MaxDishes {
		return nil, Import{}, teach.Refuse(teach.CodeLimit, "Con los que se agregaron en la página, la carta tendría %d platillos y el límite es %d. Quita algunos, o reemplaza la carta con el archivo.",
			"With those that were added in the page, the menu would have %d dishes, and the limit is %d. Remove some, or replace the menu with the file.",
			len(e.Dishes), wire.MaxDishes)
	}
	out.StationNames = stationNamesOf(listings)
	e.Categories, e.StationNames = m.settings, m.stationNames(out.StationNames)
	m.report(e, &out)
	return e, out, nil
}

// checkDeclined refuses an unknown dish or category in NotRenamed or NotCategories. If a
// misspelt one were ignored, the import would follow the guess that the caller declined.
func (m *merge) checkDeclined() error {
	for _, id := range m.options.NotRenamed {
		if _, known := m.byID[id]; !known {
			return teach.Refuse(CodeUnknownDish, "No existe un platillo con id %s. Usa el id de antes, como lo da la vista previa.",
				"There is no dish with the id %s. Use its earlier id, as the preview gives it.", prose.Echo(id))
		}
	}
	for _, name := range m.options.NotCategories {
		if _, set := m.state.Categories[prose.Fold(name)]; !set {
			return teach.Refuse(CodeUnknownCategory, "Ninguna categoría %s tiene estación ni minutos. Usa el nombre de antes, como lo da la vista previa.",
				"No category %s has a station or minutes. Use its earlier name, as the preview gives it.", prose.Echo(name))
		}
	}
	return nil
}

// mergeDishes returns the new Listed and FileRows of the state.
func (m *merge) mergeDishes() (dishes []Dish, fileRows map[string]*Dish) {
	fileRows = map[string]*Dish{}
	inFile := make(map[string]bool, len(m.rows))
	for at, row := range m.rows {
		inFile[row.ID] = true
		d := row
		k, known := m.byID[row.ID]
		if known {
			d, row = m.mergeDish(k, at)
		}
		staysRemoved := k.removed && row == k.row && !m.options.Replace
		if !staysRemoved {
			dishes = append(dishes, d)
		}
		if staysRemoved || row != d.asRow() {
			fileRows[row.ID] = new(row)
		}
	}
	var added []Dish
	for _, k := range m.known {
		if m.keepsAdded(k) && !inFile[k.dish.ID] {
			added, fileRows[k.dish.ID] = append(added, k.dish), nil
		}
	}
	return withAdded(dishes, added), fileRows
}

// keepsAdded reports whether a dish was added in the page, and so needs no row to stay.
func (m *merge) keepsAdded(k knownDish) bool { return k.added && !m.options.Replace }

// mergeDish applies one of the file's rows to a known dish. It also returns the row
// as the next import must see it, with the last file's values where it has none.
func (m *merge) mergeDish(k knownDish, at int) (d, row Dish) {
	d, row, last := k.dish, m.rows[at], k.row
	row.ID = d.ID
	if m.options.Replace {
		d = row
		d.inherit(k.dish)
	} else {
		row = m.filledIn(row, last, m.listings[at].OnSale)
		d = m.withChanges(d, last, row)
	}
	soldOut := !row.Available && (last.Available || m.options.Replace)
	backOnSale := row.Available && !last.Available && m.listings[at].OnSale
	if (soldOut || backOnSale) && !d.isMarked(row.Available) {
		d.mark(row.Available)
	}
	return d, row
}

// filledIn gives a row the last file's value for each field that it does not state. A
// blank category means "no category", unless the file has no categories at all.
func (m *merge) filledIn(row, last Dish, onSale bool) Dish {
	row.Station, row.Minutes, row.Allergens = cmp.Or(row.Station, last.Station), cmp.Or(row.Minutes, last.Minutes), cmp.Or(row.Allergens, last.Allergens)
	row.Available = row.Available && (onSale || last.Available)
	if !m.hasCategories {
		row.Category = last.Category
	}
	return row
}

// withChanges gives a dish each value that differs between its last row and its new one.
func (m *merge) withChanges(d, last, row Dish) Dish {
	was := m.state.Categories[prose.Fold(d.Category)]
	d.Name = mergeField(d.Name, last.Name, row.Name)
	d.Category = mergeField(d.Category, last.Category, row.Category)
	d.Allergens = mergeField(d.Allergens, last.Allergens, row.Allergens)
	if row.PriceCents != last.PriceCents || row.NoPrice != last.NoPrice {
		d.PriceCents, d.NoPrice = row.PriceCents, row.NoPrice
	}
	is := m.settings[prose.Fold(d.Category)]
	d.Station, d.OwnStation = mergeSetting(d.Station, d.OwnStation, last.Station, row.Station, was.Station, is.Station)
	d.Minutes, d.OwnMinutes = mergeSetting(d.Minutes, d.OwnMinutes, last.Minutes, row.Minutes, was.Minutes, is.Minutes)
	return d
}

func mergeField(onMenu, inLastFile, inFile string) string {
	if inFile != inLastFile {
		return inFile
	}
	return onMenu
}

// mergeSetting is mergeField for a station or minutes, which a category can set too. It
// also says whether the value must be the dish's own in order to prevail over the category's.
// A dish that changes category keeps its value, unless nobody ever gave it one.
func mergeSetting[T comparable](listed T, own bool, inLastFile, inFile, ofLastCategory, ofCategory T) (T, bool) {
	var unset T
	if inFile != inLastFile {
		return inFile, ofCategory != unset && ofCategory != inFile
	}
	had := cmp.Or(ofLastCategory, listed)
	if own || had == unset || had == cmp.Or(ofCategory, listed) {
		return listed, own
	}
	return had, ofCategory != unset
}

// withAdded puts each dish that was added in the page after the file's last one
// of its category, or else at the end.
func withAdded(dishes, added []Dish) []Dish {
	if len(added) == 0 {
		return dishes
	}
	category := func(d Dish) string { return prose.Fold(d.Category) }
	inFile, after := groupBy(dishes, category), map[int][]Dish{}
	var others []Dish
	for _, d := range added {
		if peers := inFile[category(d)]; len(peers) > 0 {
			after[slices.Max(peers)] = append(after[slices.Max(peers)], d)
		} else {
			others = append(others, d)
		}
	}
	all := make([]Dish, 0, len(dishes)+len(added))
	for i, d := range dishes {
		all = append(append(all, d), after[i]...)
	}
	return append(all, others...)
}

// stationNamesOf returns, by id, the stations that listings write otherwise than as their id.
func stationNamesOf(listings []Listing) map[string]string {
	names := map[string]string{}
	for _, l := range slices.Backward(listings) { // the first spelling wins
		if name := stationName(l.Station); name != "" {
			names[prose.Slug(name)] = name
		}
	}
	return names
}

// stationNames adds to the file's names for stations those that known dishes have.
func (m *merge) stationNames(inFile map[string]string) map[string]string {
	names, before := map[string]string{}, m.state.currentMenu().stationNames
	for _, k := range m.known {
		for _, id := range []string{k.dish.Station, k.row.Station, m.servedBefore(k.dish).Station} {
			if name, named := before[id]; named {
				names[id] = name
			}
		}
	}
	maps.Copy(names, inFile)
	return names
}

// served returns a dish with the station and minutes that it has after the import.
func (m *merge) served(d Dish) Dish { return d.servedWith(m.settings[prose.Fold(d.Category)]) }

// servedBefore returns a dish with those that it has before.
func (m *merge) servedBefore(d Dish) Dish {
	return d.servedWith(m.state.Categories[prose.Fold(d.Category)])
}
