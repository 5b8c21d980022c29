package widget

import (
	"slices"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/internal/wire"
)

func TestFindingDishes(t *testing.T) {
	menu := []wire.Dish{
		{ID: "tacos", Name: "Tacos de piña", Category: "Cenas"},
		{ID: "colada", Name: "Piña colada", Category: "Cócteles"},
		{ID: "sushi", Name: "寿司"},
		{ID: "box", Name: "Bagel box"},
		{ID: "plain", Name: "Bagel"},
		{ID: "soup", Name: "Phở"},
	}
	for query, want := range map[string]string{
		" ": "tacos colada sushi box plain soup", "PINA": "colada tacos", "piña tacos": "tacos", "coctel pi": "colada", "寿": "sushi", "mole": "",
		"bagel": "plain box", "pho": "soup",
	} {
		f := Finder{Query: query}
		var ids []string
		for _, d := range f.Find(menu, func(*wire.Dish) bool { return true }) {
			ids = append(ids, d.ID)
		}
		if got := strings.Join(ids, " "); got != want {
			t.Errorf("%q finds %q, want %q", query, got, want)
		}
	}
}

func TestPagesHoldEveryItemOnce(t *testing.T) {
	weights := []int{4, 4, 4, 30, 1, 9}
	want := [][]int{{4, 4}, {4}, {30}, {1, 9}, {1, 9}}
	for page, items := range want {
		from, to, _ := (&Pager{page}).Span(len(weights), 10, func(i int) int { return weights[i] })
		if got := weights[from:to]; !slices.Equal(got, items) {
			t.Errorf("page %d holds %v, want %v", page, got, items)
		}
	}
	if got, turner := PageOf(&Pager{3}, []int{}, 10); len(got) != 0 || turner != nil {
		t.Errorf("an emptied list gives %v and %v", got, turner)
	}
}
