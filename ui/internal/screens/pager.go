package screens

import (
	"fmt"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// pager shows a long list a page at a time, so that a render costs the same
// however long the list is. The zero pager is on the first page.
type pager struct{ page int }

// pageOf returns the current page of size items, and the buttons that turn it.
func pageOf[T any](p *pager, items []T, size int) ([]T, g.Node) {
	return weighedPageOf(p, items, size, func(T) int { return 1 })
}

// weighedPageOf fills each page up to a total weight. A heavier item gets a page
// to itself. When the list shrinks past the current page, the last one is shown.
func weighedPageOf[T any](p *pager, items []T, capacity int, weight func(T) int) ([]T, g.Node) {
	starts, load := []int{0}, 0
	for i, item := range items {
		w := weight(item)
		if load > 0 && load+w > capacity {
			starts, load = append(starts, i), 0
		}
		load += w
	}
	pages := len(starts)
	p.page = min(p.page, pages-1)
	if pages == 1 {
		return items, nil
	}
	from, to := starts[p.page], append(starts, len(items))[p.page+1]
	turn := func(class, name string, page int) g.Node {
		exists := page >= 0 && page < pages
		return kit.Button(class, func() { p.page = max(0, min(page, pages-1)) }, busy(!exists), labelled(name), kit.Icon(kit.IconChevron))
	}
	return items[from:to], h.Div(h.Class("work-pager"),
		turn("work-previous", text.T("Página anterior", "Previous page"), p.page-1),
		h.Span(g.Text(fmt.Sprintf("%d–%d %s %d", from+1, to, text.T("de", "of"), len(items)))),
		turn("work-next", text.T("Página siguiente", "Next page"), p.page+1))
}
