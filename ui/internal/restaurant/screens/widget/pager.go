package widget

import (
	"fmt"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// Pager shows a long list a page at a time, so that a render costs the same
// however long the list is. The zero Pager is on the first page.
type Pager struct{ page int }

// PageOf returns the current page of size items, and the buttons that turn it.
func PageOf[T any](p *Pager, items []T, size int) ([]T, g.Node) {
	from, to, turner := p.Span(len(items), size, unitWeight)
	return items[from:to], turner
}

func unitWeight(int) int { return 1 }

// Span returns the bounds of the current page of n items, filling each page up to
// a total weight. A heavier item gets a page to itself. When the list shrinks past
// the current page, the last one is shown.
func (p *Pager) Span(n, capacity int, weight func(i int) int) (from, to int, turner g.Node) {
	starts, load := []int{0}, 0
	for i := range n {
		w := weight(i)
		if load > 0 && load+w > capacity {
			starts, load = append(starts, i), 0
		}
		load += w
	}
	pages := len(starts)
	p.page = min(p.page, pages-1)
	if pages == 1 {
		return 0, n, nil
	}
	from, to = starts[p.page], append(starts, n)[p.page+1]
	turn := func(class, name string, page int) g.Node {
		exists := page >= 0 && page < pages
		return kit.Button(class, func() { p.page = max(0, min(page, pages-1)) }, Busy(!exists), Labelled(name), kit.Icon(kit.IconChevron))
	}
	return from, to, h.Div(h.Class("work-pager"),
		turn("work-previous", text.T("Página anterior", "Previous page"), p.page-1),
		h.Span(g.Text(fmt.Sprintf("%d–%d %s %d", from+1, to, text.T("de", "of"), n))),
		turn("work-next", text.T("Página siguiente", "Next page"), p.page+1))
}
