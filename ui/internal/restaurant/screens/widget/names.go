package widget

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// PortionsOf names a line, with a space that keeps the quantity by its dish.
func PortionsOf(l wire.Line) string { return strconv.Itoa(l.Quantity) + "\u00a0" + l.Name }

// FolioName writes a folio as "#104".
func FolioName(folio int) string { return "#" + strconv.Itoa(folio) }

// CategoryName names a category, or the lack of one.
func CategoryName(name string) string { return cmp.Or(name, text.T("Sin categoría", "No category")) }

// DishCount says "1 dish" or "n dishes".
func DishCount(n int) string {
	return text.Count(n, text.T("platillo", "dish"), text.T("platillos", "dishes"))
}

// TicketCount says "1 ticket" or "n tickets".
func TicketCount(n int) string {
	return text.Count(n, text.T("comanda", "ticket"), text.T("comandas", "tickets"))
}

// LinesSentence names a ticket's first dishes, enough to recognise it.
func LinesSentence(t wire.Ticket) string { return FirstOf(t.Lines, 5, PortionsOf) }

// FirstOf names up to limit items, and counts the others.
func FirstOf[T any](items []T, limit int, name func(T) string) string {
	var names []string
	for _, item := range items[:min(len(items), limit)] {
		names = append(names, name(item))
	}
	list := strings.Join(names, ", ")
	if len(items) > limit {
		list += text.F(" y %d más", " and %d more", len(items)-limit)
	}
	return list
}

// DishFacts gives a dish's category, the name of its station, and its minutes.
func DishFacts(d *wire.Dish, station string) string {
	facts := station + " · " + strconv.Itoa(d.Minutes) + "\u00a0min"
	if d.Category != "" {
		return d.Category + " · " + facts
	}
	return facts
}

// ReadyCount says how many portions are ready.
func ReadyCount(portions int) string {
	return text.Count(portions, text.T("listo", "ready"), text.T("listos", "ready"))
}
