package kitchen

// This file says what an import changes, so that nobody finds out from a dish
// that went back on sale or a station that went quiet.

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tizon-mcp/tizon/internal/lang"
	"github.com/tizon-mcp/tizon/internal/prose"
	"github.com/tizon-mcp/tizon/internal/wire"
)

// An Import is the menu that some listings give, and how it differs from the one before.
type Import struct {
	Dishes  []Dish
	Removed []Dish
	Added   []Dish

	// Changes has every field that differs, of every dish that stays, whatever the cause.
	Changes           []FieldChange
	Repriced, Renamed []DishPair

	// These guesses were followed, unless ImportOptions declines them.
	CarriedRenames    []Rename
	CarriedCategories []CategoryMove

	// These were not, unless it accepts them. A dish of MaybeRenamed is among both Removed and Added.
	MaybeRenamed    []Rename
	MovedCategories []CategoryMove

	StillOnSale []Dish // those that the last file called sold out too, and that someone has put on sale

	// These name the dishes that were edited, added or removed in the page, by
	// whether the import undoes any of that or the menu goes on differing from the file.
	UndoneEdits, KeptEdits []string

	Unchanged   bool   // the menu has all that the file brings
	MenuVersion string // of the menu before

	// StationNames holds, by id, the stations that the listings write otherwise than as their id.
	StationNames map[string]string
}

// A DishPair is a dish before an import, and after it.
type DishPair struct{ Before, After Dish }

// A FieldChange is one field of a dish that differs. The field and its values are as the board has them.
type FieldChange struct {
	ID, Field     string
	Before, After any
	Edited        bool // Before was set in the kitchen, and not by a file
}

// dishFields are all that can be seen of a dish, other than its id.
var dishFields = []struct {
	name string
	of   func(Dish) any
}{
	{wire.FieldName, func(d Dish) any { return d.Name }},
	{wire.FieldCategory, func(d Dish) any { return d.Category }},
	{wire.FieldPriceCents, func(d Dish) any { return d.PriceCents }},
	{wire.FieldNoPrice, func(d Dish) any { return d.NoPrice }},
	{wire.FieldStation, func(d Dish) any { return d.Station }},
	{wire.FieldMinutes, func(d Dish) any { return d.Minutes }},
	{wire.FieldAllergens, func(d Dish) any { return d.Allergens }},
	{wire.FieldAvailable, func(d Dish) any { return d.Available }},
	{wire.FieldLeft, func(d Dish) any {
		if !d.Counted {
			return nil
		}
		return d.Left
	}},
}

func differences(before, after Dish) (changes []FieldChange) {
	if before == after {
		return nil
	}
	for _, field := range dishFields {
		if was, is := field.of(before), field.of(after); was != is {
			changes = append(changes, FieldChange{ID: after.ID, Field: field.name, Before: was, After: is})
		}
	}
	return changes
}

// report compares the menu that e holds with the one that there is. It looks only
// at the two menus, so no change escapes it, whichever rule made it.
func (m *merge) report(e *menuImportedV3, out *Import) {
	listed := make(map[string]Dish, len(e.Dishes))
	for _, d := range e.Dishes {
		listed[d.ID] = d
		served, k := m.served(d), m.byID[d.ID]
		out.Dishes = append(out.Dishes, served)
		if k.dish.ID != "" && k.onMenu() {
			out.compare(k, m.servedBefore(k.dish), served)
		} else {
			out.Added = append(out.Added, served)
		}
		if row := e.FileRows[d.ID]; row != nil && !row.Available && d.Available {
			out.StillOnSale = append(out.StillOnSale, served)
		}
	}
	for _, k := range m.known {
		d, stays := listed[k.dish.ID]
		row, differs := e.FileRows[k.dish.ID]
		if k.onMenu() && !stays {
			out.Removed = append(out.Removed, m.servedBefore(k.dish))
		}
		switch {
		case k.removed && stays, k.onMenu() && !stays && k.edited():
			out.UndoneEdits = append(out.UndoneEdits, k.dish.Name)
		case differs && !stays:
			out.KeptEdits = append(out.KeptEdits, k.dish.Name)
		case differs && (row == nil || row.asRow() != d.asRow()):
			out.KeptEdits = append(out.KeptEdits, d.Name)
		}
	}
}

// compare notes how a dish that stays on the menu changes.
func (out *Import) compare(k knownDish, before, after Dish) {
	changes := differences(before, after)
	if len(changes) == 0 {
		return
	}
	edits := differences(k.row.servedWith(categorySetting{}), before)
	undone := false
	for _, change := range changes {
		change.Edited = slices.ContainsFunc(edits, func(edit FieldChange) bool { return edit.Field == change.Field }) ||
			k.added && slices.Contains([]string{wire.FieldName, wire.FieldCategory, wire.FieldPriceCents}, change.Field)
		undone = undone || change.Edited
		out.Changes = append(out.Changes, change)
	}
	if undone {
		out.UndoneEdits = append(out.UndoneEdits, before.Name)
	}
	if before.priceLabel() != after.priceLabel() {
		out.Repriced = append(out.Repriced, DishPair{before, after})
	}
	if before.Name != after.Name {
		out.Renamed = append(out.Renamed, DishPair{before, after})
	}
}

// Warnings says what the import loses, ignores or guesses.
func (out Import) Warnings() []lang.Text {
	var onSale, undone []string
	for _, d := range out.StillOnSale {
		onSale = append(onSale, prose.Quote(d.Name))
	}
	for _, name := range out.UndoneEdits {
		undone = append(undone, prose.Quote(name))
	}
	return slices.Concat(
		warning("Parece que un platillo cambió de nombre, así que conserva lo que tenía: %s. Si es otro platillo, corrígelo.",
			"A dish seems to have been renamed, so it keeps what it had: %s. If it is another dish, correct that.", describeRenames(out.CarriedRenames)),
		warning("Un platillo entra como nuevo, sin lo que tenía el que sale: %s.",
			"A dish comes in as new, without what the outgoing one had: %s.", describeRenames(out.MaybeRenamed)),
		warning("Parece que una categoría cambió de nombre, así que conserva su estación y sus minutos: %s.",
			"A category seems to have been renamed, so it keeps its station and its minutes: %s.", describeMoves(out.CarriedCategories)),
		warning("Los platillos de una categoría pasan a otra con su estación y sus minutos, pero los nuevos no los tendrán: %s.",
			"The dishes of one category move to another with their station and minutes, but new dishes will not have them: %s.", describeMoves(out.MovedCategories)),
		warning("El archivo marca como no disponible algo que se repuso en la cocina, y sigue a la venta: %s.",
			"The file marks as unavailable something that the kitchen restocked, and it stays on sale: %s.", onSale),
		warning("El archivo deshace cambios hechos a mano en: %s.", "The file undoes changes made by hand to: %s.", undone),
	)
}

// warning returns one sentence that lists the first names, or none if there are no names.
func warning(es, en string, names []string) []lang.Text {
	const shown = 10
	if len(names) == 0 {
		return nil
	}
	return []lang.Text{lang.F(es, en, prose.Some(names[:min(len(names), shown)], len(names)))}
}

// describeRenames leaves out those in which nothing is at stake.
func describeRenames(renames []Rename) (texts []string) {
	for _, r := range renames {
		if len(r.Fields) > 0 {
			texts = append(texts, fmt.Sprintf("%s → %s (%s)", prose.Quote(r.Before.Name), prose.Quote(r.After.Name), strings.Join(r.Fields, ", ")))
		}
	}
	return texts
}

func describeMoves(moves []CategoryMove) (texts []string) {
	for _, move := range moves {
		texts = append(texts, prose.Quote(move.Before.Name)+" → "+prose.Quote(move.After))
	}
	return texts
}
