package screens

import (
	"cmp"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/board"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/text"
	"github.com/tizon-mcp/tizon/ui/internal/wire"
)

const (
	iconBan    = "M12 3.5a8.5 8.5 0 1 0 0 17 8.5 8.5 0 0 0 0-17M6 6l12 12"
	iconBell   = "M6 17v-6a6 6 0 0 1 12 0v6l1.5 1.5h-15zM10 21h4"
	iconExpand = "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5"
	iconShrink = "M9 4v5H4M20 9h-5V4M15 20v-5h5M4 15h5v5"
	iconMinus  = "M6 12h12"
	iconPlus   = "M6 12h12M12 6v12"
	iconSearch = "M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13M15.5 15.5 20 20"
)

// The server's limits, so that a field stops before a refusal.
const (
	maxLines         = 200
	maxQuantity      = 999
	maxNoteLength    = 500
	maxTableLength   = 60
	maxStationLength = 40
	maxMinutes       = 1440
	maxMenuBytes     = 5 << 20
)

// Buttons that belong to no ticket stand in for a folio when asking about a
// double tap. A list's rows count down from firstRowTap.
const (
	toolbarTap  = -1
	closeTap    = -2
	firstRowTap = -3
)

// onNewServer calls reset when a server's first board arrives.
func onNewServer(a *app.App, reset func()) {
	a.OnBoard(func(before, _ *board.Board) {
		if before == nil {
			reset()
		}
	})
}

// fetchWhole sends a request that is too large for the page's log, or whose
// answer is, and returns the body. A refusal is an [*app.Problem].
func fetchWhole(c *app.Connection, r wire.Request) (string, error) {
	response, err := c.Fetch(r)
	if err == nil && response.Status != 200 {
		answer := response.Answer()
		err = &app.Problem{Status: response.Status, Code: answer.Code, Detail: answer.Text}
	}
	return response.Body, err
}

func number(n int) g.Node { return g.Text(strconv.Itoa(n)) }

func maxLength(n int) g.Node { return h.MaxLength(strconv.Itoa(n)) }

// portionsOf names a line, with a space that keeps the quantity by its dish.
func portionsOf(l board.Line) string { return strconv.Itoa(l.Quantity) + "\u00a0" + l.Name }

func folioName(folio int) string { return "#" + strconv.Itoa(folio) }

// tableName says "Mesa 7" for a number, and leaves "Terraza 2" alone.
func tableName(label string) string {
	if label != "" && strings.Trim(label, "0123456789") == "" {
		return text.T("Mesa ", "Table ") + label
	}
	return label
}

func categoryName(name string) string { return cmp.Or(name, text.T("Sin categoría", "No category")) }

func dishCount(n int) string {
	return text.Count(n, text.T("platillo", "dish"), text.T("platillos", "dishes"))
}

func ticketCount(n int) string {
	return text.Count(n, text.T("comanda", "ticket"), text.T("comandas", "tickets"))
}

// bound ties a field to a string, which no redraw then overwrites.
func bound(value *string) g.Node {
	return g.Group{h.Value(*value), dom.On("input", func(e dom.Event) { *value = e.Value })}
}

// busy marks a button that ignores clicks for now. Unlike a disabled one, it
// keeps the focus.
func busy(on bool) g.Node { return g.If(on, h.Aria("disabled", "true")) }

func unseen(s string) g.Node { return h.Span(h.Class("visually-hidden"), g.Text(s)) }

func labelled(name string) g.Node { return g.Group{h.Aria("label", name), h.Title(name)} }

func heading(name, about string) g.Node {
	return h.Div(h.Class("work-heading"), h.H2(g.Text(name)), h.P(h.Class("muted"), g.Text(about)))
}

func panel(class, name string, children ...g.Node) g.Node {
	return h.Section(kit.Class(class, "card stack"), h.H3(g.Text(name)), g.Group(children))
}

func chips(label string, choices ...g.Node) g.Node {
	return h.Div(h.Class("work-chips"), h.Role("group"), h.Aria("label", label), g.Group(choices))
}

func tally(n int) g.Node { return g.Group{g.Text(" "), h.Span(h.Class("work-tally"), number(n))} }

// emptyMenu stands where dishes would, and leads to the import.
func emptyMenu() g.Node {
	return h.Div(h.Class("work-empty"), kit.Icon(kit.IconList),
		h.P(kit.T("La carta está vacía.", "The menu is empty.")),
		h.A(h.Class("button primary"), h.Href("#carta"), kit.T("Importar la carta", "Import the menu")))
}
