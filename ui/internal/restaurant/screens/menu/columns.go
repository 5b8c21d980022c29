package menu

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/screens/widget"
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

// toggleSheet previews the file with one more sheet, or one fewer.
func (m *importer) toggleSheet(name, boxID string) {
	sheets := slices.Clone(m.file.sheetsRead())
	if i := slices.Index(sheets, name); i >= 0 {
		sheets = slices.Delete(sheets, i, i+1)
	} else {
		sheets = append(sheets, name)
	}
	m.file.choices[wire.SheetParameter] = sheets
	m.reread(boxID)
}

func (f *menuFile) sheetsRead() []string {
	if chosen := f.choices[wire.SheetParameter]; len(chosen) > 0 {
		return chosen
	}
	return f.layout.SheetsRead
}

// chooseColumn previews the file with a field read from a column, or from none for "".
func (m *importer) chooseColumn(field, title string) {
	f := m.file
	// A column holds one field, so it is taken from any other that it was chosen for.
	maps.DeleteFunc(f.choices, func(other string, chosen []string) bool {
		return other != wire.SheetParameter && title != "" && chosen[0] == title
	})
	f.choices.Set(field, title)
	m.reread(selectID(field))
}

// reread previews the file again. A refused file may then become a preview, or
// the other way round, and either keeps the chooser and its focus in view.
func (m *importer) reread(focusID string) {
	m.file.tab, m.file.pager = columnsTab, widget.Pager{}
	m.read("#" + focusID)
}

func selectID(parameter string) string { return "carte-" + parameter }

// columnsOf returns the titles of the columns that a field is read from. There
// are several when they tie, as two stores' prices do, or hold the prices of sizes.
func (f *menuFile) columnsOf(field string) (titles []string) {
	if f.choices.Has(field) {
		return slices.DeleteFunc(slices.Clone(f.choices[field]), func(title string) bool { return title == "" })
	}
	for _, c := range f.layout.Columns {
		if c.Field == field {
			titles = append(titles, c.Title)
		}
	}
	return titles
}

// columnChooser lets the owner say which sheets to read, and which column is which.
func (m *importer) columnChooser() g.Node {
	f := m.file
	hasSheets, hasColumns := len(f.layout.Sheets) > 1, len(f.layout.Columns) > 0
	if !hasSheets && !hasColumns {
		return nil
	}
	page, turner := widget.PageOf(&f.pager, f.layout.Columns, rowsPerPage)
	return h.Div(h.Class("carte-columns stack"),
		g.If(hasSheets, m.sheetBoxes()),
		g.If(hasColumns && len(f.layout.SheetsRead) > 1, h.P(h.Class("muted"), g.Text(text.F(
			"Estas son las columnas de la hoja «%s». Lo que elijas vale en cada hoja que tenga ese título.",
			"These are the columns of the sheet “%s”. A choice holds in every sheet that has that title.", f.layout.Sheet)))),
		g.If(hasColumns, h.Div(h.Class("carte-choices"), g.Map(wire.MenuFields, m.columnSelect))),
		g.If(hasColumns, g.Group{turner, h.Table(h.Class("carte-table carte-samples"),
			h.THead(h.Tr(h.Th(kit.T("Columna", "Column")), h.Th(kit.T("Muestras", "Samples")))),
			h.TBody(g.Map(page, func(c wire.MenuColumn) g.Node {
				return h.Tr(
					h.Td(g.Text(c.Title+" "), g.If(c.Field != "", h.Span(h.Class("badge"), g.Text(fieldName(c.Field))))),
					h.Td(h.Class("muted"), g.Text(strings.Join(c.Samples, " · "))))
			})))}))
}

// sheetBoxes has a box for each sheet. The last one that is ticked cannot be cleared.
func (m *importer) sheetBoxes() g.Node {
	read := m.file.sheetsRead()
	var boxes g.Group
	for i, name := range m.file.layout.Sheets {
		id, ticked := selectID(wire.SheetParameter+"-"+strconv.Itoa(i+1)), slices.Contains(read, name)
		boxes = append(boxes, h.Label(h.Input(h.Type("checkbox"), h.ID(id), g.If(ticked, h.Checked()), g.If(ticked && len(read) == 1, h.Disabled()),
			dom.On("change", func(dom.Event) { m.toggleSheet(name, id) })), g.Text(name)))
	}
	return h.FieldSet(h.Class("carte-sheets"), h.Legend(kit.T("Hojas que se leen", "Sheets to read")), boxes)
}

func (m *importer) columnSelect(field string) g.Node {
	chosen := m.file.columnsOf(field)
	return kit.Field(fieldName(field), h.Select(h.ID(selectID(field)), dom.On("change", func(e dom.Event) { m.chooseColumn(field, e.Value) }),
		g.If(len(chosen) > 1, h.Option(h.Disabled(), h.Selected(), kit.T("Varias", "Several"))),
		option("", text.T("Ninguna", "None"), len(chosen) == 0),
		g.Map(m.file.layout.Columns, func(c wire.MenuColumn) g.Node {
			return option(c.Title, c.Title, slices.Equal(chosen, []string{c.Title}))
		})))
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
