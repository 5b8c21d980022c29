package prompts

// These are the lists that a prompt carries and that no tool answers. Like an answer, each
// is labelled text within 8,000 bytes.

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/internal/lang"
	"github.com/tizon-mcp/tizon/internal/prose"
)

// maxList is the most bytes that a list's items may take.
const maxList = 7000

// setbacks lists what was cancelled, voided or remade in this shift, with the
// reasons, at one station or at all of them for "".
func setbacks(l lang.Language, v *kitchen.View, station string) string {
	var items []string
	closed, whole := v.ClosedInShift()
	for _, t := range slices.Concat(v.Open, closed) {
		add := func(what string, line kitchen.Line, reason string) {
			if station == "" || line.Station == station {
				items = append(items, l.F("#%d %s: %d × %s (%s), motivo: %s", "#%d %s: %d × %s (%s), reason: %s",
					t.Folio, what, line.Quantity, prose.Quote(line.Name), line.Station, prose.Quote(reason)))
			}
		}
		for _, line := range t.Lines {
			if line.Remade != "" {
				add(l.T("rehecho", "remade"), line, line.Remade)
			}
			if t.State == kitchen.Cancelled && line.State != kitchen.Delivered {
				add(l.T("cancelado", "cancelled"), line, t.Reason)
			}
		}
		for _, void := range t.Voided {
			add(l.T("anulado", "voided"), void.Line, void.Reason)
		}
	}
	heading := l.T("Cancelado, anulado o rehecho en este turno", "Cancelled, voided or remade in this shift")
	if !whole {
		heading += l.F(" (solo entre las abiertas y las últimas %d cerradas)", " (only among the open tickets and the last %d closed)", len(closed))
	}
	return list(l, heading, items)
}

// shortages lists the dishes that are sold out and then those being counted,
// fewest first, at one station or at all of them for "".
func shortages(l lang.Language, v *kitchen.View, station string) string {
	dishes := slices.DeleteFunc(slices.Clone(v.Dishes), func(d kitchen.Dish) bool {
		return d.Available && !d.Counted || station != "" && d.Station != station
	})
	slices.SortStableFunc(dishes, func(a, b kitchen.Dish) int { return cmp.Compare(a.Left, b.Left) })
	items := make([]string, len(dishes))
	for i, d := range dishes {
		stock := l.T("agotado", "sold out")
		if d.Available {
			stock = l.F("quedan %d", "%d left", d.Left)
		}
		items[i] = fmt.Sprintf("%s (%s): %s", prose.Quote(d.Name), d.Station, stock)
	}
	return list(l, l.T("Agotado o con porciones contadas", "Sold out, or with counted portions"), items)
}

// list writes as many items as fit, one to a line, and counts the others.
func list(l lang.Language, heading string, items []string) string {
	if len(items) == 0 {
		return heading + l.T(": nada.", ": nothing.")
	}
	var text strings.Builder
	for i, item := range items {
		if text.Len()+len(item) > maxList {
			text.WriteString(l.F("\nLista recortada: faltan %d de %d.", "\nList cut short: it leaves out %d of %d.", len(items)-i, len(items)))
			break
		}
		text.WriteString("\n" + item)
	}
	return heading + ":" + text.String()
}
