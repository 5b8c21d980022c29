package kitchen_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/teach"
	"github.com/tizon-mcp/tizon/internal/prose"
	"github.com/tizon-mcp/tizon/internal/testkit"
	"github.com/tizon-mcp/tizon/internal/wire"
)

func ids(dishes []kitchen.Dish) string {
	var all []string
	for _, d := range dishes {
		all = append(all, d.ID)
	}
	return strings.Join(all, " ")
}

func TestImportingAgainKeepsIDsMarksSettingsAndTickets(t *testing.T) {
	f, ctx := newFixture(t, evening), t.Context()
	same(t, "defaults", f.view().Dishes[1], kitchen.Dish{
		ID: "pina-asada", Name: "Piña asada", Category: "Postres", PriceCents: 9500, Station: "cocina", Minutes: 15, Available: true,
	})
	f.place("arrachera")
	testkit.Must(f.SetAvailability(ctx, "pina-asada", false))
	testkit.Must(f.EditCategory(ctx, "POSTRES", new("Mesa fría"), new(6)))

	version := f.Journal.Version()
	testkit.Must(f.ImportMenu(ctx, grill, kitchen.ImportOptions{}))
	same(t, "version after the same file", f.Journal.Version(), version)

	next := []kitchen.Listing{{Name: "Flan", Category: "postres", PriceCents: 1}, {Name: "PIÑA ASADA", Category: "Postres", PriceCents: 9900}}
	same(t, "would remove", ids(testkit.Must(f.ImportMenu(ctx, next, kitchen.ImportOptions{Preview: true})).Removed), "arrachera agua")
	same(t, "version after a preview", f.Journal.Version(), version)
	testkit.Must(f.ImportMenu(ctx, next, kitchen.ImportOptions{}))
	v := f.view()
	same(t, "new dish's station", v.Dishes[0].Station, "mesa-fria")
	same(t, "kept dish", v.Dishes[1], kitchen.Dish{
		ID: "pina-asada", Name: "PIÑA ASADA", Category: "Postres", PriceCents: 9900, Station: "mesa-fria", Minutes: 6,
	})
	same(t, "open line", v.Open[0].Lines[0].Name, "Arrachera")
	same(t, "stations", strings.Join(v.Stations(), " "), "mesa-fria parrilla")

	testkit.Must(f.EditCategory(ctx, "postres", new(""), nil))
	same(t, "station once cleared", f.view().Dishes[1].Station, "cocina")
	f.refuses(kitchen.CodeUnknownCategory, `"postres"`, func() error { return failure(f.EditCategory(ctx, "Sopas", new("x"), nil)) })
}

func TestNamesakesGetDistinctIDsThatSurviveReordering(t *testing.T) {
	f := newFixture(t, evening)
	listings := []kitchen.Listing{
		{Name: "Latte", Category: "Frío", PriceCents: 500}, {Name: "Latte", Category: "Caliente", PriceCents: 450},
		{Name: "latte", Category: "Caliente", PriceCents: 600}, {Name: "C++"}, {Name: "C"}, {Name: "🔥"}, {Name: "寿司"},
	}
	want := []string{"latte-frio", "latte-4-50", "latte-6", "c-1", "c-2", "platillo", "寿司"}
	same(t, "ids", ids(testkit.Must(f.ImportMenu(t.Context(), listings, kitchen.ImportOptions{})).Dishes), strings.Join(want, " "))
	slices.Reverse(listings)
	slices.Reverse(want)
	same(t, "ids in reverse", ids(testkit.Must(f.ImportMenu(t.Context(), listings, kitchen.ImportOptions{})).Dishes), strings.Join(want, " "))
	f.refuses(kitchen.CodeUnknownDish, "latte-", func() error { return failure(f.SetAvailability(t.Context(), "Latte", false)) })
	same(t, "found by name", testkit.Must(f.SetAvailability(t.Context(), "寿司", false)).Dish.Name, "寿司")
}

func TestOneBadListingRefusesTheImport(t *testing.T) {
	f := newFixture(t, evening)
	for words, bad := range map[string]kitchen.Listing{
		"Falta el nombre": {}, "precio": {Name: "x", PriceCents: -1}, "1440": {Name: "x", Minutes: 1441}, "120": {Name: strings.Repeat("x", 121)},
	} {
		f.refuses(teach.CodeInvalid, words, func() error {
			return failure(f.ImportMenu(t.Context(), []kitchen.Listing{{Name: "ok"}, bad}, kitchen.ImportOptions{}))
		})
	}
	many := make([]kitchen.Listing, wire.MaxDishes+1)
	for i := range many {
		many[i].Name = fmt.Sprint("Taco ", i)
	}
	f.refuses(teach.CodeLimit, "5000", func() error { return failure(f.ImportMenu(t.Context(), many, kitchen.ImportOptions{})) })
	testkit.Must(f.ImportMenu(t.Context(), many[1:], kitchen.ImportOptions{}))
	f.refuses(kitchen.CodeUnknownDish, "menos: taco-4321, ", func() error { return failure(f.SetAvailability(t.Context(), "tako 4321", false)) })
	f.refuses(kitchen.CodeUnknownDish, " y 4980 más.", func() error { return failure(f.SetAvailability(t.Context(), "x", false)) })
}

func TestFoldAndSlug(t *testing.T) {
	for text, want := range map[string][2]string{
		"  Piña   ASADA ":        {"pina asada", "pina-asada"},
		"Pin\u0303a\u00a0\u200b": {"pina", "pina"},
		"Crème brûlée (½)":       {"creme brulee (½)", "creme-brulee-½"},
		"Żurek — Łódź":           {"zurek — lodz", "zurek-lodz"},
		"--":                     {"--", ""},
	} {
		same(t, text, [2]string{prose.Fold(text), prose.Slug(text)}, want)
	}
}

func TestADishNeedsNoPrice(t *testing.T) {
	f, ctx := newFixture(t, evening), t.Context()
	testkit.Must(f.ImportMenu(ctx, []kitchen.Listing{{Name: "Pesca", NoPrice: true, Allergens: " pescado "}, {Name: "Pesca"}}, kitchen.ImportOptions{}))
	same(t, "ids", ids(f.view().Dishes), "pesca-sin-precio pesca")
	f.place("pesca")
	folio := f.place("pesca-sin-precio")
	testkit.Must(f.Remake(ctx, kitchen.Portions{Folio: folio, Line: 1, Reason: "fría"}))

	v := testkit.Must(f.reopen().View(ctx))
	same(t, "stored allergens", v.Dishes[0].Allergens, "pescado")
	same(t, "stored marks", fmt.Sprint(v.Dishes[0].NoPrice, v.Dishes[1].NoPrice), "true false")
	for _, ticket := range v.Open {
		for _, l := range ticket.Lines {
			same(t, "the mark on a line of "+l.Dish, l.NoPrice, ticket.Folio == folio)
		}
	}
	// Only the tickets that a release without such dishes would misread have version 2.
	var formats []string
	for _, r := range testkit.Must(f.store.Read(ctx, 0, 4)) {
		formats = append(formats, fmt.Sprint(r.Kind, r.Version))
	}
	same(t, "records", strings.Join(formats, " "), "menu_imported3 menu_imported3 ticket_placed1 ticket_placed2")

	f.refuses(teach.CodeInvalid, "a la vez", func() error {
		return failure(f.ImportMenu(ctx, []kitchen.Listing{{Name: "Pesca", PriceCents: 1, NoPrice: true}}, kitchen.ImportOptions{}))
	})
	f.refuses(teach.CodeInvalid, "alérgenos", func() error {
		return failure(f.ImportMenu(ctx, []kitchen.Listing{{Name: "Pesca", Allergens: strings.Repeat("a", 501)}}, kitchen.ImportOptions{}))
	})
}

func TestALaterEditLeavesAnImportsReportAlone(t *testing.T) {
	f := newFixture(t, evening)
	report := testkit.Must(f.ImportMenu(t.Context(), []kitchen.Listing{{Name: "Ceviche", Station: "Barra fría"}}, kitchen.ImportOptions{}))
	testkit.Must(f.EditDish(t.Context(), "ceviche", kitchen.DishEdit{Station: new("BBQ")}))
	same(t, "stations in the report", len(report.StationNames), 1)
}

func TestADishWhoseIDWasCutCanBeOrdered(t *testing.T) {
	f := newFixture(t, evening)
	d := testkit.Must(f.AddDish(t.Context(), strings.Repeat("a", 119)+"-b", kitchen.DishEdit{Name: new("Sopa")}))
	same(t, "dish ordered", f.ticket(f.place(d.ID)).Lines[0].Name, "Sopa")
}

func TestADishAddedByHandDropsTheMarkThatItLeftWith(t *testing.T) {
	f, ctx := newFixture(t, evening), t.Context()
	testkit.Must(f.SetAvailability(ctx, "arrachera", false))
	testkit.Must(f.ImportMenu(ctx, grill[1:], kitchen.ImportOptions{}))
	testkit.Must(f.AddDish(ctx, "", kitchen.DishEdit{Name: new("Arrachera"), Left: new(4)}))
	testkit.Must(f.ImportMenu(ctx, grill[1:], kitchen.ImportOptions{Replace: true}))
	d := testkit.Must(f.ImportMenu(ctx, grill, kitchen.ImportOptions{})).Dishes[0]
	same(t, "id, available and left", fmt.Sprint(d.ID, d.Available, d.Left), fmt.Sprint("arrachera", true, 4))
}
