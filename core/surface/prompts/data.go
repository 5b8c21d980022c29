package prompts

// The data that prompts carry is labelled text, as the tools' answers are, and
// each message of it is about as short as one of those.

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/mark3labs/mcp-go/mcp"

	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/surface/tools"
	"github.com/tizon-mcp/tizon/internal/prose"
)

// maxList is the most bytes that a list's items may take.
const maxList = 7000

// toolAnswer returns what a reading tool answers, so that a model is told of
// the kitchen in one way only.
func toolAnswer(ctx context.Context, k *kitchen.Kitchen, name string, arguments map[string]string) (string, error) {
	raw, _ := json.Marshal(arguments) // strings always encode
	result, err := tools.All()[slices.Index(tools.Names(), name)].Call(ctx, k, raw)
	if err != nil {
		return "", err
	}
	text := mcp.GetTextFromContent(result.Content[0])
	if result.IsError {
		return "", invalid("%s", text)
	}
	return text, nil
}

// setbacks lists what was cancelled, voided or remade in this shift, with the
// reasons, at one station or at all of them for "".
func setbacks(v *kitchen.View, station string) string {
	var items []string
	closed, whole := v.ClosedInShift()
	for _, t := range slices.Concat(v.Open, closed) {
		add := func(what string, l kitchen.Line, reason string) {
			if station == "" || l.Station == station {
				items = append(items, fmt.Sprintf("#%d %s: %d × %s (%s), motivo: %s", t.Folio, what, l.Quantity, prose.Quote(l.Name), l.Station, prose.Quote(reason)))
			}
		}
		for _, l := range t.Lines {
			if l.Remade != "" {
				add("rehecho", l, l.Remade)
			}
			if t.State == kitchen.Cancelled && l.State != kitchen.Delivered {
				add("cancelado", l, t.Reason)
			}
		}
		for _, void := range t.Voided {
			add("anulado", void.Line, void.Reason)
		}
	}
	heading := "Cancelado, anulado o rehecho en este turno"
	if !whole {
		heading += fmt.Sprintf(" (solo entre las abiertas y las últimas %d cerradas)", len(closed))
	}
	return list(heading, items)
}

// shortages lists the dishes that are sold out and then those being counted,
// fewest first, at one station or at all of them for "".
func shortages(v *kitchen.View, station string) string {
	dishes := slices.DeleteFunc(slices.Clone(v.Dishes), func(d kitchen.Dish) bool {
		return d.Available && !d.Counted || station != "" && d.Station != station
	})
	slices.SortStableFunc(dishes, func(a, b kitchen.Dish) int { return cmp.Compare(a.Left, b.Left) })
	items := make([]string, len(dishes))
	for i, d := range dishes {
		stock := "agotado"
		if d.Available {
			stock = fmt.Sprintf("quedan %d", d.Left)
		}
		items[i] = fmt.Sprintf("%s (%s): %s", prose.Quote(d.Name), d.Station, stock)
	}
	return list("Agotado o con porciones contadas", items)
}

// list writes as many items as fit, one to a line, and counts the others.
func list(heading string, items []string) string {
	if len(items) == 0 {
		return heading + ": nada."
	}
	var text strings.Builder
	for i, item := range items {
		if text.Len()+len(item) > maxList {
			fmt.Fprintf(&text, "\nLista recortada: faltan %d de %d.", len(items)-i, len(items))
			break
		}
		text.WriteString("\n" + item)
	}
	return heading + ":" + text.String()
}
