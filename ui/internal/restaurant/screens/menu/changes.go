package menu

import (
	"cmp"
	"fmt"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/screens/widget"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// A change is one row of what an import does to the menu.
type change struct {
	dish  string
	field *wire.FieldChange // nil for a new dish
	price *wire.DishPair    // set if the field is the price
	was   *wire.Dish        // the leaving dish that a new one may be
}

// changes lists every field that will differ, and then the new dishes. For a first
// menu, where all is new, it is empty.
func (m *importer) changes() []change {
	r := m.file.report
	if len(m.app.Live.Board.Menu) == 0 {
		return nil
	}
	names, prices, guesses := map[string]string{}, map[string]*wire.DishPair{}, map[string]*wire.Dish{}
	for _, d := range r.Dishes {
		names[d.ID] = d.Name
	}
	for i, p := range r.Repriced {
		prices[p.After.ID] = &r.Repriced[i]
	}
	for _, p := range r.MaybeRenamed {
		guesses[p.After.ID] = &p.Before
	}
	var rows []change
	for i, c := range r.Changes {
		row := change{dish: names[c.ID], field: &r.Changes[i]}
		if c.Field == wire.FieldPriceCents || c.Field == wire.FieldNoPrice {
			// The two fields are one price to a person, so they share a row.
			if row.price = prices[c.ID]; row.price == nil {
				continue
			}
			delete(prices, c.ID)
		}
		rows = append(rows, row)
	}
	for _, id := range r.Added {
		rows = append(rows, change{dish: names[id], was: guesses[id]})
	}
	return rows
}

func (m *importer) changesTable() g.Node {
	page, turner := widget.PageOf(&m.file.pager, m.changes(), rowsPerPage)
	return g.Group{turner, h.Table(h.Class("carte-table carte-changes"),
		h.THead(h.Tr(h.Th(kit.T("Platillo", "Dish")), h.Th(kit.T("Qué cambia", "What changes")))),
		h.TBody(g.Map(page, func(c change) g.Node { return h.Tr(h.Td(kit.Verbatim(), g.Text(c.dish)), h.Td(m.describe(c))) })))}
}

func (m *importer) describe(c change) g.Node {
	badge := func(label string) g.Node { return g.Group{h.Span(h.Class("badge"), g.Text(label)), g.Text(" ")} }
	if c.field == nil {
		return g.Group{badge(text.T("Nuevo", "New")), g.Iff(c.was != nil, func() g.Node {
			return g.Group{g.Text(text.F("¿Era %s? ", "Was it %s? ", c.was.Name)), m.answer(acceptRename, c.was.ID, text.T("Sí, es el mismo", "Yes, the same dish"))}
		})}
	}
	before, after := m.valueText(c.field.Field, c.field.Before), m.valueText(c.field.Field, c.field.After)
	if c.price != nil {
		before, after = m.app.Price(&c.price.Before, 1), m.app.Price(&c.price.After, 1)
	}
	return g.Group{badge(changedFieldName(c.field.Field)), kit.Typed(before + " → " + after),
		g.If(c.field.Edited, g.Group{g.Text(" "), h.Span(h.Class("badge warn"), kit.T("Deshace un cambio a mano", "Undoes an edit"))})}
}

// changedFieldName is fieldName for the fields that a report names.
func changedFieldName(field string) string {
	switch field {
	case wire.FieldPriceCents, wire.FieldNoPrice:
		return fieldName(wire.FieldPrice)
	case wire.FieldAvailable:
		return text.T("Disponibilidad", "Availability")
	case wire.FieldLeft:
		return text.T("Porciones", "Portions")
	}
	return cmp.Or(fieldName(field), field)
}

// valueText writes a field's value, as it came in the report's JSON, for a person.
func (m *importer) valueText(field string, value any) string {
	written := fmt.Sprint(value)
	switch {
	case field == wire.FieldCategory:
		return widget.CategoryName(written)
	case field == wire.FieldStation:
		return m.stationName(written)
	case field == wire.FieldAllergens:
		return cmp.Or(written, text.T("sin dato", "unknown"))
	case value == nil:
		return text.T("sin contar", "not counted")
	case value == true:
		return text.T("a la venta", "on sale")
	case value == false:
		return text.T("agotado", "sold out")
	}
	return written
}

// stationName is the name that a station will have after the import.
func (m *importer) stationName(id string) string {
	return cmp.Or(m.file.report.StationNames[id], m.app.Live.Board.StationName(id))
}

// allergensWarning is shown on every tab, when allergens that a dish lists are replaced.
func (m *importer) allergensWarning() g.Node {
	dishes := 0
	for _, c := range m.file.report.Changes {
		if c.Field == wire.FieldAllergens && c.Before != "" {
			dishes++
		}
	}
	return g.If(dishes > 0, h.P(h.Class("carte-allergens callout warn"), g.Text(text.F(
		"Este archivo borra o cambia los alérgenos de %s. Revísalos en Cambios.",
		"This file erases or changes the allergens of %s. Check them under Changes.", widget.DishCount(dishes)))))
}

// undoneEdits names the dishes in which the file wins over what was done in the page.
func (m *importer) undoneEdits() g.Node {
	names := m.file.report.UndoneEdits
	return g.If(len(names) > 0, h.P(h.Class("carte-undone callout warn"),
		kit.T("Este archivo deshace cambios hechos a mano en: ", "This file undoes edits made by hand to: "), someOf(names)))
}

func someOf(names []string) g.Node {
	const shown = 10
	return kit.Typed(widget.FirstOf(names, shown, func(name string) string { return name }))
}
