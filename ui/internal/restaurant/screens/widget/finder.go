package widget

import (
	"slices"

	"golang.org/x/text/unicode/norm"
	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

var searchFold = wire.SearchFold(norm.NFD.String)

// Finder narrows a menu to the dishes that someone is looking for.
type Finder struct {
	Query string
	Pager Pager
	// folded caches searchFold, since every render searches the whole menu again.
	folded map[string]string
}

func (f *Finder) cachedFold(s string) string {
	folded, known := f.folded[s]
	if !known {
		if f.folded == nil {
			f.folded = map[string]string{}
		}
		folded = searchFold(s)
		f.folded[s] = folded
	}
	return folded
}

// Find returns the dishes that keep accepts and the query matches. Better matches
// come first, and equal ones stay in the menu's order.
func (f *Finder) Find(menu []wire.Dish, keep func(*wire.Dish) bool) []*wire.Dish {
	search := wire.NewSearch(f.Query, f.cachedFold)
	var found [wire.ExactMatch + 1][]*wire.Dish
	for i := range menu {
		if d := &menu[i]; keep(d) {
			match := search.Match(d.ID, d.Name, d.Category)
			found[match] = append(found[match], d)
		}
	}
	return slices.Concat(found[wire.ExactMatch], found[wire.StartMatch], found[wire.WordsMatch])
}

// Field is the search box.
func (f *Finder) Field(id string) g.Node {
	label := text.T("Buscar un platillo", "Find a dish")
	return h.Div(h.Class("work-search"), kit.Icon(kit.IconSearch),
		h.Input(h.ID(id), h.Type("search"), h.Aria("label", label), h.Placeholder(label), h.AutoComplete("off"), h.Value(f.Query),
			dom.On("input", func(e dom.Event) { f.Query, f.Pager = e.Value, Pager{} })))
}

// NothingFound stands in for the results of a search that has none.
func NothingFound() g.Node {
	return h.P(h.Class("empty"), kit.T("Ningún platillo coincide.", "No dish matches."))
}
