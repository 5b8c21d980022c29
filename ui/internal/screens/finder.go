package screens

import (
	"strings"
	"unicode"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/ui/internal/board"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// bareLetters gives the letter under each code point from à to ÿ.
const bareLetters = "aaaaaaaceeeeiiiidnooooo/ouuuuyty"

// fold returns text in lower case and without accents, as it is searched.
func fold(s string) string {
	return strings.Map(func(r rune) rune {
		switch r = unicode.ToLower(r); {
		case r >= 'à' && r <= 'ÿ':
			return rune(bareLetters[r-'à'])
		case r >= 0x300 && r <= 0x36F:
			return -1
		}
		return r
	}, s)
}

// finder narrows a menu to the dishes that someone is looking for.
type finder struct {
	query string
	pager pager
	// folded outlives a board, since nearly every board repeats the menu.
	folded map[string]string
}

func (f *finder) fold(s string) string {
	folded, known := f.folded[s]
	if !known {
		if f.folded == nil {
			f.folded = map[string]string{}
		}
		folded = fold(s)
		f.folded[s] = folded
	}
	return folded
}

// find returns the dishes that keep accepts and whose name or category holds
// every word of the query. Names that start with the query come first.
func (f *finder) find(menu []board.Dish, keep func(*board.Dish) bool) []*board.Dish {
	words := strings.Fields(fold(f.query))
	phrase := strings.Join(words, " ")
	var first, rest []*board.Dish
	for i := range menu {
		switch d := &menu[i]; {
		case !keep(d):
		case phrase == "" || strings.HasPrefix(f.fold(d.Name), phrase):
			first = append(first, d)
		case holdsAll(f.fold(d.Name), f.fold(d.Category), words):
			rest = append(rest, d)
		}
	}
	return append(first, rest...)
}

func holdsAll(name, category string, words []string) bool {
	for _, word := range words {
		if !strings.Contains(name, word) && !strings.Contains(category, word) {
			return false
		}
	}
	return true
}

func (f *finder) field(id string) g.Node {
	label := text.T("Buscar un platillo", "Find a dish")
	return h.Div(h.Class("work-search"), kit.Icon(iconSearch),
		h.Input(h.ID(id), h.Type("search"), h.Aria("label", label), h.Placeholder(label), h.AutoComplete("off"), h.Value(f.query),
			dom.On("input", func(e dom.Event) { f.query, f.pager = e.Value, pager{} })))
}

func nothingFound() g.Node {
	return h.P(h.Class("empty"), kit.T("Ningún platillo coincide.", "No dish matches."))
}
