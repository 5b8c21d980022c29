package menu

import (
	"maps"
	"net/url"
	"slices"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/screens/widget"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

func fieldName(field string) string {
	return map[string]string{
		wire.FieldName:      text.T("Nombre", "Name"),
		wire.FieldPrice:     text.T("Precio", "Price"),
		wire.FieldCategory:  text.T("Categoría", "Category"),
		wire.FieldStation:   text.T("Estación", "Station"),
		wire.FieldMinutes:   text.T("Minutos", "Minutes"),
		wire.FieldAllergens: text.T("Alérgenos", "Allergens"),
	}[field]
}

// chooseSheet previews another sheet, whose columns are its own.
func (m *importer) chooseSheet(name string) {
	m.file.choices = url.Values{wire.SheetParameter: {name}}
	m.reread(wire.SheetParameter)
}

// chooseColumn previews the file with a field read from a column, or from none for "".
func (m *importer) chooseColumn(field, title string) {
	f := m.file
	// A column holds one field, so it is taken from any other that it was chosen for.
	maps.DeleteFunc(f.choices, func(other string, chosen []string) bool {
		return other != wire.SheetParameter && title != "" && chosen[0] == title
	})
	f.choices.Set(field, title)
	if f.layout.Sheet != "" {
		f.choices.Set(wire.SheetParameter, f.layout.Sheet)
	}
	m.reread(field)
}

// reread previews the file again. A refused file may then become a preview, or
// the other way round, and either keeps the chooser and its focus in view.
func (m *importer) reread(parameter string) {
	m.file.tab, m.file.pager = columnsTab, widget.Pager{}
	m.read("#" + selectID(parameter))
}

func selectID(parameter string) string { return "carte-" + parameter }

// columnsOf returns the titles of the columns that a field is read from. There
// are several when they tie, as two stores' prices do.
func (f *menuFile) columnsOf(field string) (titles []string) {
	if f.choices.Has(field) {
		return f.choices[field]
	}
	for _, c := range f.layout.Columns {
		if c.Field == field {
			titles = append(titles, c.Title)
		}
	}
	return titles
}

// columnChooser lets the owner say which sheet to read, and which column is which.
func (m *importer) columnChooser() g.Node {
	f := m.file
	hasSheets, hasColumns := len(f.layout.Sheets) > 1, len(f.layout.Columns) > 0
	if !hasSheets && !hasColumns {
		return nil
	}
	page, turner := widget.PageOf(&f.pager, f.layout.Columns, rowsPerPage)
	return h.Div(h.Class("carte-columns stack"),
		h.Div(h.Class("carte-choices"),
			g.If(hasSheets, m.sheetSelect()),
			g.If(hasColumns, g.Map(wire.MenuFields, m.columnSelect))),
		g.If(hasColumns, g.Group{turner, h.Table(h.Class("carte-table carte-samples"),
			h.THead(h.Tr(h.Th(kit.T("Columna", "Column")), h.Th(kit.T("Muestras", "Samples")))),
			h.TBody(g.Map(page, func(c wire.MenuColumn) g.Node {
				return h.Tr(
					h.Td(g.Text(c.Title+" "), g.If(c.Field != "", h.Span(h.Class("badge"), g.Text(fieldName(c.Field))))),
					h.Td(h.Class("muted"), g.Text(strings.Join(c.Samples, " · "))))
			})))}))
}

func (m *importer) sheetSelect() g.Node {
	chosen := m.file.layout.Sheet
	if m.file.choices.Has(wire.SheetParameter) {
		chosen = m.file.choices.Get(wire.SheetParameter)
	}
	return choiceSelect(wire.SheetParameter, text.T("Hoja", "Sheet"), m.chooseSheet,
		h.Option(h.Value(""), h.Disabled(), g.If(chosen == "", h.Selected()), kit.T("Elige una", "Choose one")),
		g.Map(m.file.layout.Sheets, func(name string) g.Node { return option(name, name, name == chosen) }))
}

func (m *importer) columnSelect(field string) g.Node {
	chosen := m.file.columnsOf(field)
	return choiceSelect(field, fieldName(field), func(title string) { m.chooseColumn(field, title) },
		g.If(len(chosen) > 1, h.Option(h.Disabled(), h.Selected(), kit.T("Varias: elige una", "Several: choose one"))),
		option("", text.T("Ninguna", "None"), len(chosen) == 0 || chosen[0] == ""),
		g.Map(m.file.layout.Columns, func(c wire.MenuColumn) g.Node {
			return option(c.Title, c.Title, slices.Equal(chosen, []string{c.Title}))
		}))
}

func choiceSelect(parameter, label string, choose func(string), options ...g.Node) g.Node {
	return kit.Field(label, h.Select(h.ID(selectID(parameter)),
		dom.On("change", func(e dom.Event) { choose(e.Value) }), g.Group(options)))
}

func option(value, label string, selected bool) g.Node {
	return h.Option(dom.Key("="+value), h.Value(value), g.If(selected, h.Selected()), g.Text(label))
}

// missingPrice leads to the columns when none of them is read as the price.
func (m *importer) missingPrice() g.Node {
	f := m.file
	if len(f.layout.Columns) == 0 || len(f.columnsOf(wire.FieldPrice)) > 0 {
		return nil
	}
	return h.P(h.Class("callout warn carte-unpriced"),
		kit.T("Ninguna columna se lee como el precio, así que los platillos quedan sin precio. ", "No column is read as the price, so the dishes have none. "),
		g.If(f.tab != columnsTab, kit.Button("", func() { f.tab, f.pager = columnsTab, widget.Pager{} }, kit.T("Elegir columnas", "Choose columns"))))
}
