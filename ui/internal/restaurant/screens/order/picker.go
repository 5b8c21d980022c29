package order

import (
	"slices"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/prose"
	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/screens/widget"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

const (
	tilesPerPage = 48
	// Categories past maxCategoryChips are reached by searching for their names.
	maxCategoryChips = 40
)

// picker is the menu as a waiter browses it.
func (f *Form) picker() g.Node {
	categories := f.categoryChips()
	found := f.matches()
	page, turner := widget.PageOf(&f.finder.Pager, found, tilesPerPage)
	ordered, _ := f.draft.portions()
	return g.Group{
		h.Form(h.Role("search"), dom.On("submit", func(dom.Event) { f.enterSearch() }), f.finder.Field("order-search")),
		categories,
		g.If(len(found) == 0, widget.NothingFound()),
		h.Ul(h.Class("order-dishes"), g.Map(page, func(d *wire.Dish) g.Node { return f.tile(d, ordered[d.ID]) })),
		turner,
	}
}

// matches searches the whole menu, whichever category is chosen.
func (f *Form) matches() []*wire.Dish {
	everywhere := f.category == nil || strings.TrimSpace(f.finder.Query) != ""
	return f.finder.Find(f.app.Live.Board.Menu, func(d *wire.Dish) bool {
		return everywhere || prose.Fold(d.Category) == *f.category
	})
}

// enterSearch adds the first match. With nothing typed it goes on to the table, so
// a keyboard need not pass through every dish.
func (f *Form) enterSearch() {
	if strings.TrimSpace(f.finder.Query) == "" {
		f.expanded = true
		f.platform.Focus("#order-table")
		return
	}
	// A sold-out first match adds nothing: the next one is another dish.
	if found := f.matches(); len(found) > 0 && found[0].Available {
		f.add(found[0])
		f.finder.Query = ""
	}
}

func (f *Form) categoryChips() g.Node {
	categories := f.app.Live.Board.Categories
	categories = categories[:min(len(categories), maxCategoryChips)]
	chosen := func(c wire.Category) bool { return f.category != nil && *f.category == prose.Fold(c.Name) }
	if !slices.ContainsFunc(categories, chosen) {
		f.category = nil
	}
	if len(categories) < 2 {
		return nil
	}
	searching := strings.TrimSpace(f.finder.Query) != ""
	choose := func(category *string) func() {
		return func() { f.category, f.finder.Query, f.finder.Pager = category, "", widget.Pager{} }
	}
	return widget.Chips(text.T("Categoría", "Category"),
		kit.Choice(f.category == nil || searching, choose(nil), kit.T("Todo", "All")),
		g.Map(categories, func(c wire.Category) g.Node {
			return kit.Choice(chosen(c) && !searching, choose(new(prose.Fold(c.Name))), dom.Key(c.Name), g.If(c.Name != "", kit.Verbatim()), g.Text(widget.CategoryName(c.Name)))
		}))
}

func (f *Form) tile(d *wire.Dish, ordered int) g.Node {
	return h.Li(dom.Key(d.ID),
		h.Button(h.Type("button"), kit.Class("order-dish", kit.When(ordered > 0, "order-chosen")), h.Data("dish", d.ID),
			widget.Busy(!d.Available), g.If(d.Available, dom.Click(func() { f.add(d) })),
			h.Span(h.Class("order-name"), kit.Verbatim(), g.Text(d.Name)),
			widget.Allergens(d.Allergens),
			h.Span(h.Class("order-facts"), widget.StockBadge(d), g.If(d.Available, h.Span(h.Class("order-price"), g.Text(f.app.Price(d, 1))))),
			g.If(ordered > 0, h.Span(h.Class("order-count"), widget.Number(ordered), widget.Unseen(text.T(" en la comanda", " on the ticket"))))))
}
