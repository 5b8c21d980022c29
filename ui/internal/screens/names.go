package screens

import (
	"cmp"
	"strconv"

	"github.com/tizon-mcp/tizon/ui/internal/board"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// portionsOf names a line, with a space that keeps the quantity by its dish.
func portionsOf(l board.Line) string { return strconv.Itoa(l.Quantity) + "\u00a0" + l.Name }

func folioName(folio int) string { return "#" + strconv.Itoa(folio) }

func categoryName(name string) string { return cmp.Or(name, text.T("Sin categoría", "No category")) }

func dishCount(n int) string {
	return text.Count(n, text.T("platillo", "dish"), text.T("platillos", "dishes"))
}

func ticketCount(n int) string {
	return text.Count(n, text.T("comanda", "ticket"), text.T("comandas", "tickets"))
}
