package menu

import (
	"cmp"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/screens/widget"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// A change is one row of what an import does to the menu.
type change struct {
	dish, kind, detail string
	guess              string // the old id, if the dish may be a renamed one
}

// changes lists the allergens that are replaced, and what is repriced, renamed and new.
// For a first menu, where all is new, it is empty.
func (m *importer) changes() []change {
	a, r := m.app, m.file.report
	if len(a.Live.Board.Menu) == 0 {
		return nil
	}
	var rows []change
	for _, p := range m.replacedAllergens() {
		after := cmp.Or(p.After.Allergens, text.T("sin dato", "unknown"))
		rows = append(rows, change{dish: p.After.Name, kind: fieldName(wire.FieldAllergens), detail: p.Before.Allergens + " → " + after})
	}
	for _, p := range r.Repriced {
		rows = append(rows, change{dish: p.After.Name, kind: text.T("Precio", "Price"), detail: a.Price(&p.Before, 1) + " → " + a.Price(&p.After, 1)})
	}
	for _, p := range r.Renamed {
		rows = append(rows, change{dish: p.After.Name, kind: text.T("Nombre", "Name"), detail: text.T("Antes: ", "Was: ") + p.Before.Name})
	}
	added := map[string]*wire.Dish{}
	for _, id := range r.Added {
		added[id] = nil
	}
	for _, p := range r.MaybeRenamed {
		added[p.After.ID] = &p.Before
	}
	for _, d := range r.Dishes {
		was, isNew := added[d.ID]
		row := change{dish: d.Name, kind: text.T("Nuevo", "New")}
		if was != nil {
			row.detail, row.guess = text.F("¿Era %s?", "Was it %s?", was.Name), was.ID
		}
		if isNew {
			rows = append(rows, row)
		}
	}
	return rows
}

// replacedAllergens returns the dishes that list allergens, and would stay on the
// menu with others or with none.
func (m *importer) replacedAllergens() []wire.DishPair {
	listing := map[string]wire.Dish{}
	for _, d := range m.app.Live.Board.Menu {
		if d.Allergens != "" {
			listing[d.ID] = d
		}
	}
	var replaced []wire.DishPair
	for _, after := range m.file.report.Dishes {
		before, lists := listing[after.ID]
		if lists && before.Allergens != after.Allergens {
			replaced = append(replaced, wire.DishPair{Before: before, After: after})
		}
	}
	return replaced
}

// allergensWarning is shown on every tab, since a file that lists any allergens
// replaces all that were typed in the page.
func (m *importer) allergensWarning() g.Node {
	dishes := len(m.replacedAllergens())
	return g.If(dishes > 0, h.P(h.Class("carte-allergens callout warn"), g.Text(text.F(
		"Este archivo borra o cambia los alérgenos de %s. Revísalos en Cambios.",
		"This file erases or changes the allergens of %s. Check them under Changes.", widget.DishCount(dishes)))))
}

func (m *importer) changesTable() g.Node {
	page, turner := widget.PageOf(&m.file.pager, m.changes(), rowsPerPage)
	return g.Group{turner, h.Table(h.Class("carte-table carte-changes"),
		h.THead(h.Tr(h.Th(kit.T("Platillo", "Dish")), h.Th(kit.T("Qué cambia", "What changes")))),
		h.TBody(g.Map(page, func(c change) g.Node {
			return h.Tr(h.Td(g.Text(c.dish)), h.Td(h.Span(h.Class("badge"), g.Text(c.kind)), g.Text(" "+c.detail+" "),
				g.If(c.guess != "", m.accept(wire.KeepParameter, c.guess, text.T("Sí, es el mismo", "Yes, the same dish")))))
		})))}
}

// accept is a button that takes up one of the report's guesses, and previews again.
func (m *importer) accept(parameter, value, label string) g.Node {
	f := m.file
	return kit.Button("small", func() {
		if !f.busy {
			f.choices.Add(parameter, value)
			m.read("#carte-preview-title")
		}
	}, h.Data(parameter, value), widget.Busy(f.busy), g.Text(label))
}

// offers says what a rename would lose, beside the button that carries it over.
func (m *importer) offers() g.Node {
	const shown = 20 // accepting one brings up the next
	f, r := m.file, m.file.report
	var offers []g.Node
	offer := func(sentence, parameter, value, label string) {
		offers = append(offers, h.Div(h.Class("carte-offer callout warn"), dom.Key(parameter+value), h.P(g.Text(sentence)), m.accept(parameter, value, label)))
	}
	for _, p := range r.MaybeRenamed {
		if !p.Before.Available || p.Before.Left != nil {
			offer(text.F("%s está agotado o contado, y parece llamarse ahora %s, que saldría a la venta sin límite.",
				"%s is sold out or counted, and seems to be called %s now, which would go on sale with no limit.", p.Before.Name, p.After.Name),
				wire.KeepParameter, p.Before.ID, text.T("Es el mismo: conservar su marca", "The same dish: keep its mark"))
		}
	}
	for _, move := range r.MovedCategories {
		offer(text.F("Los platillos de %s pasan a %s, que no tiene su estación ni sus minutos.",
			"The dishes of %s move to %s, which does not have its station or minutes.", widget.CategoryName(move.Before.Name), widget.CategoryName(move.After)),
			wire.InheritParameter, move.Before.Name, text.T("Pasarle la estación y los minutos", "Carry over the station and minutes"))
	}
	undo := func() {
		f.choices.Del(wire.KeepParameter)
		f.choices.Del(wire.InheritParameter)
		m.read("#carte-preview-title")
	}
	accepted := len(f.choices[wire.KeepParameter]) + len(f.choices[wire.InheritParameter])
	return g.Group{
		g.Group(offers[:min(len(offers), shown)]),
		g.If(accepted > 0, h.Div(h.Class("carte-offer callout info"),
			h.P(g.Text(text.F("Cambios de nombre aceptados: %d.", "Renames accepted: %d.", accepted))), kit.Button("small", undo, kit.T("Deshacer", "Undo")))),
	}
}
