package screens

import (
	"slices"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/ui/internal/board"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

const (
	tilesPerPage = 48
	// Categories past maxCategoryChips are reached by searching for their names.
	maxCategoryChips = 40
)

// picker is the menu as a waiter browses it.
func (f *orderForm) picker() g.Node {
	categories := f.categoryChips()
	found := f.matches()
	page, turner := pageOf(&f.finder.pager, found, tilesPerPage)
	ordered, _ := f.draft.portions()
	return g.Group{
		h.Form(h.Role("search"), dom.On("submit", func(dom.Event) { f.enterSearch() }), f.finder.field("order-search")),
		categories,
		g.If(len(found) == 0, nothingFound()),
		h.Ul(h.Class("order-dishes"), g.Map(page, func(d *board.Dish) g.Node { return f.tile(d, ordered[d.ID]) })),
		turner,
	}
}

// matches searches the whole menu, whichever category is chosen.
func (f *orderForm) matches() []*board.Dish {
	everywhere := f.category == nil || strings.TrimSpace(f.finder.query) != ""
	return f.finder.find(f.app.Board.Menu, func(d *board.Dish) bool {
		return everywhere || f.finder.fold(d.Category) == *f.category
	})
}

// enterSearch adds the first match. With nothing typed it goes on to the table, so
// a keyboard need not pass through every dish.
func (f *orderForm) enterSearch() {
	if strings.TrimSpace(f.finder.query) == "" {
		f.expanded = true
		f.platform.Focus("#order-table")
		return
	}
	// A sold-out first match adds nothing: the next one is another dish.
	if found := f.matches(); len(found) > 0 && found[0].Available {
		f.add(found[0])
		f.finder.query = ""
	}
}

func (f *orderForm) categoryChips() g.Node {
	categories := f.app.Board.Categories
	categories = categories[:min(len(categories), maxCategoryChips)]
	chosen := func(c board.Category) bool { return f.category != nil && *f.category == f.finder.fold(c.Name) }
	if !slices.ContainsFunc(categories, chosen) {
		f.category = nil
	}
	if len(categories) < 2 {
		return nil
	}
	searching := strings.TrimSpace(f.finder.query) != ""
	choose := func(category *string) func() {
		return func() { f.category, f.finder.query, f.finder.pager = category, "", pager{} }
	}
	return chips(text.T("Categoría", "Category"),
		kit.Choice(f.category == nil || searching, choose(nil), kit.T("Todo", "All")),
		g.Map(categories, func(c board.Category) g.Node {
			return kit.Choice(chosen(c) && !searching, choose(new(f.finder.fold(c.Name))), dom.Key(c.Name), g.Text(categoryName(c.Name)))
		}))
}

func (f *orderForm) tile(d *board.Dish, ordered int) g.Node {
	price := h.Span(h.Class("order-price"), g.Text(f.app.Money(d.PriceCents)))
	if !d.Available {
		price = soldOutBadge()
	}
	return h.Li(dom.Key(d.ID),
		h.Button(h.Type("button"), kit.Class("order-dish", kit.When(ordered > 0, "order-chosen")), h.Data("dish", d.ID),
			busy(!d.Available), g.If(d.Available, dom.Click(func() { f.add(d) })),
			h.Span(h.Class("order-name"), g.Text(d.Name)),
			price,
			g.If(ordered > 0, h.Span(h.Class("order-count"), number(ordered), unseen(text.T(" en la comanda", " on the ticket"))))))
}
