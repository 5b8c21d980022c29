package menu

import (
	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/screens/widget"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

const rowsPerPage = 50

// previewTab is one list of a report. The zero tab is its dishes.
type previewTab string

const (
	dishesTab   previewTab = ""
	changesTab  previewTab = "changes"
	skippedTab  previewTab = "skipped"
	mergedTab   previewTab = "merged"
	warningsTab previewTab = "warnings"
	removedTab  previewTab = "removed"
	columnsTab  previewTab = "columns"
)

func (m *importer) preview() g.Node {
	f, r := m.file, m.file.report
	tab := func(tab previewTab, name string, rows int) g.Node {
		return g.If(rows > 0, kit.Choice(f.tab == tab, func() { f.tab, f.pager = tab, widget.Pager{} }, h.Data("tab", string(tab)), g.Text(name), widget.Tally(rows)))
	}
	return h.Section(h.Class("carte-preview card stack"),
		h.Div(h.Class("carte-preview-head"),
			h.Div(
				h.P(h.Class("eyebrow"), kit.T("Vista previa", "Preview"), g.Text(" · "+r.Source)),
				h.H3(h.ID("carte-preview-title"), h.TabIndex("-1"), kit.Verbatim(), g.Text(f.name))),
			h.Div(h.Class("row"),
				kit.Button("carte-discard", func() {
					if !f.awaited() {
						m.close()
					}
				}, widget.Busy(f.awaited()), g.If(f.outcome != unconfirmed, kit.T("Descartar", "Discard")), g.If(f.outcome == unconfirmed, kit.T("Cerrar", "Close"))),
				kit.Button("carte-confirm primary", m.confirm, widget.Busy(f.busy), g.Text(text.T("Importar ", "Import ")+widget.DishCount(len(r.Dishes)))))),
		kit.Problem(f.err),
		f.outcome.view(), m.missingPrice(),
		g.If(len(r.Removed) > 0, h.P(h.Class("callout warn"), g.Text(text.F(
			"Este archivo retira %s de la carta. Las comandas abiertas no cambian.",
			"This file removes %s from the menu. Open tickets do not change.", widget.DishCount(len(r.Removed)))))),
		m.allergensWarning(), m.undoneEdits(), m.offers(), m.replaceOffer(),
		widget.Chips(text.T("Listas del informe", "The report's lists"),
			tab(dishesTab, text.T("Platillos", "Dishes"), len(r.Dishes)),
			tab(changesTab, text.T("Cambios", "Changes"), len(m.changes())),
			tab(columnsTab, text.T("Columnas", "Columns"), len(r.Columns)),
			tab(skippedTab, text.T("Filas omitidas", "Skipped rows"), len(r.Skipped)),
			tab(mergedTab, text.T("Filas fusionadas", "Merged rows"), len(r.Merged)),
			tab(warningsTab, text.T("Avisos", "Warnings"), len(r.Warnings)),
			tab(removedTab, text.T("Salen de la carta", "Leaving the menu"), len(r.Removed))),
		m.previewList())
}

// awaited reports whether a request for the file is under way, and is expected to end soon.
func (f *menuFile) awaited() bool { return f.busy && f.outcome != unconfirmed }

func (o outcome) view() g.Node {
	say := func(class, es, en string) g.Node {
		return h.P(h.Class(class+" callout warn"), h.Role("alert"), dom.Key(class), kit.T(es, en))
	}
	switch o {
	case stale:
		return say("carte-stale", "Alguien cambió la carta mientras la revisabas, así que no se importó. Esta vista previa es nueva.",
			"Someone changed the menu while you were checking, so nothing was imported. This preview is new.")
	case unconfirmed:
		return say("carte-unconfirmed", "Sin confirmar: no llegó la respuesta, así que aún no se sabe si se importó. Se comprobará en cuanto la cocina responda.",
			"Unconfirmed: no answer came, so it is not yet known whether it was imported. It will be checked as soon as the kitchen answers.")
	case notImported:
		return say("carte-not-imported", "La cocina ya responde, y hasta ahora la carta no tiene este archivo. Puedes importarlo otra vez.",
			"The kitchen is answering again, and so far the menu does not have this file. You can import it again.")
	default:
		return nil
	}
}

// chooseTab opens a file's first preview on what it changes, if that is anything.
func (m *importer) chooseTab() {
	f := m.file
	changes := len(m.changes()) > 0
	switch {
	case f.reads == 1 && changes:
		f.tab = changesTab
	case f.tab == changesTab && !changes:
		f.tab = dishesTab
	}
}

func (m *importer) previewList() g.Node {
	switch f := m.file; f.tab {
	case changesTab:
		return m.changesTable()
	case columnsTab:
		return m.columnChooser()
	case skippedTab:
		return notesTable(&f.pager, f.report.Skipped)
	case mergedTab:
		return notesTable(&f.pager, f.report.Merged)
	case warningsTab:
		return notesTable(&f.pager, f.report.Warnings)
	case removedTab:
		return m.dishesTable(f.report.Removed)
	default:
		return m.dishesTable(f.report.Dishes)
	}
}

func (m *importer) dishesTable(dishes []wire.Dish) g.Node {
	page, turner := widget.PageOf(&m.file.pager, dishes, rowsPerPage)
	return g.Group{turner, h.Table(h.Class("carte-table carte-listed"),
		h.THead(h.Tr(h.Th(kit.T("Platillo", "Dish")), h.Th(kit.T("Categoría, estación y minutos", "Category, station and minutes")), h.Th(kit.T("Precio", "Price")))),
		h.TBody(g.Map(page, func(d wire.Dish) g.Node {
			return h.Tr(
				h.Td(kit.Typed(d.Name), g.Text(" "), g.If(!d.Available, widget.SoldOutBadge())),
				h.Td(h.Class("muted"), g.Text(widget.DishFacts(&d, m.stationName(d.Station)))),
				h.Td(g.Text(m.app.Price(&d, 1))))
		})))}
}

func notesTable(p *widget.Pager, notes []wire.RowNote) g.Node {
	page, turner := widget.PageOf(p, notes, rowsPerPage)
	return g.Group{turner, h.Table(h.Class("carte-table carte-notes"),
		h.THead(h.Tr(h.Th(kit.T("Fila", "Row")), h.Th(kit.T("Motivo", "Reason")))),
		h.TBody(h.Lang("es"), g.Map(page, func(n wire.RowNote) g.Node {
			return h.Tr(h.Td(g.If(n.Row > 0, widget.Number(n.Row))), h.Td(g.If(n.Sheet != "", h.Strong(kit.Verbatim(), g.Text(n.Sheet+": "))), g.Text(n.Reason)))
		})))}
}
