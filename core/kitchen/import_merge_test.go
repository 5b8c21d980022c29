package kitchen_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/tizon-mcp/tizon/core/journal"
	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/teach"
	"github.com/tizon-mcp/tizon/internal/testkit"
	"github.com/tizon-mcp/tizon/internal/wire"
)

// grillWith returns the fixture's file with a change to its first row, the arrachera.
func grillWith(change func(*kitchen.Listing)) []kitchen.Listing {
	listings := slices.Clone(grill)
	change(&listings[0])
	return listings
}

func TestTheFileOfAStartIsImportedOnlyWhenItChanges(t *testing.T) {
	f, ctx := newFixture(t, evening), t.Context()
	start := func(listings []kitchen.Listing) {
		f.Kitchen = f.reopen()
		testkit.Must(f.ImportMenu(ctx, listings, kitchen.ImportOptions{AtStart: true}))
	}
	start(grill)
	testkit.Must(f.EditDish(ctx, "agua", kitchen.DishEdit{PriceCents: new(int64(5000))}))
	testkit.Must(f.AddDish(ctx, "", kitchen.DishEdit{Name: new("Especial")}))
	testkit.Must(f.ImportMenu(ctx, grillWith(func(l *kitchen.Listing) { l.PriceCents = 40000 }), kitchen.ImportOptions{}))
	version := f.Journal.Version()
	start(grill)
	same(t, "version after a start with the same file", f.Journal.Version(), version)

	start(grillWith(func(l *kitchen.Listing) { l.PriceCents = 42000 }))
	dishes := f.view().Dishes
	same(t, "menu", fmt.Sprint(ids(dishes), " ", dishes[0].PriceCents, dishes[2].PriceCents), "arrachera pina-asada agua especial 42000 5000")
}

func TestAFilesSoldOutMarkAppliesWhenItChanges(t *testing.T) {
	f, ctx := newFixture(t, evening), t.Context()
	soldOut, onSale := grillWith(func(l *kitchen.Listing) { l.SoldOut = true }), grillWith(func(l *kitchen.Listing) { l.OnSale = true })
	after := func(what string, listings []kitchen.Listing, want bool) {
		t.Helper()
		same(t, "available after "+what, testkit.Must(f.ImportMenu(ctx, listings, kitchen.ImportOptions{})).Dishes[0].Available, want)
	}
	testkit.Must(f.SetAvailability(ctx, "arrachera", false))
	after("a file that has always had it on sale", onSale, false)
	testkit.Must(f.SetAvailability(ctx, "arrachera", true))
	after("a file that sells it out", soldOut, false)
	after("a file that says nothing", grill, false)
	after("a file that brings it back", onSale, true)
	after("a file that sells it out again", soldOut, false)
	testkit.Must(f.SetAvailability(ctx, "arrachera", true))
	after("a file that says nothing", grill, true)
	after("a file that still has it sold out", soldOut, true)
}

func TestAPriceListWithoutCategoriesTellsNamesakesApart(t *testing.T) {
	f, ctx := newFixture(t, evening), t.Context()
	testkit.Must(f.ImportMenu(ctx, []kitchen.Listing{{Name: "Latte", Category: "Frío", PriceCents: 500}, {Name: "Latte", Category: "Caliente", PriceCents: 450}}, kitchen.ImportOptions{}))
	report := testkit.Must(f.ImportMenu(ctx, []kitchen.Listing{{Name: "Latte", PriceCents: 500}, {Name: "Latte", PriceCents: 550}}, kitchen.ImportOptions{}))
	same(t, "changes", fmt.Sprint(report.Changes), "[{latte-caliente precio_centavos 450 500 false} {latte-frio precio_centavos 500 550 false}]")
}

func TestDishesAddedInThePageCountTowardsTheLimit(t *testing.T) {
	f := newFixture(t, evening)
	testkit.Must(f.AddDish(t.Context(), "", kitchen.DishEdit{Name: new("Especial")}))
	many := make([]kitchen.Listing, wire.MaxDishes)
	for i := range many {
		many[i].Name = fmt.Sprint("Taco ", i)
	}
	f.refuses(teach.CodeLimit, "5001", func() error { return failure(f.ImportMenu(t.Context(), many, kitchen.ImportOptions{})) })
}

func TestEarlierRecordsReplayAsDecidedAndTheirImportIsTheLastFile(t *testing.T) {
	const (
		sope = `{"id":"sope","name":"Sope","category":"Antojos","price_cents":2500,"station":"comal","available":true}`
		pay  = `{"id":"pay","name":"Pay","price_cents":7000,"available":false}`
		flan = `{"id":"flan","name":"Flan","price_cents":6000,"available":true}`
	)
	f, ctx := &fixture{t: t, store: journal.NewMemory()}, t.Context()
	f.at(evening)
	for i, r := range [][2]string{
		{"menu_imported", `{"dishes":[` + sope + `,` + pay + `]}`},
		{"dish_saved", `{"dish":{"id":"perdido","name":"Perdido","price_cents":1,"available":true}}`},
		{"menu_imported", `{"dishes":[` + sope + `,` + pay + `,` + flan + `]}`},
		{"availability_set", `{"dish":"pay","available":true}`},
		{"dish_saved", `{"dish":{"id":"sope","name":"Sope","category":"Antojos","price_cents":3000,"station":"horno","own_station":true,"available":true}}`},
		{"category_set", `{"category":"Antojos","station":"plancha"}`},
		{"dish_saved", `{"dish":{"id":"especial","name":"Especial","price_cents":9000,"available":true}}`},
		{"dish_removed", `{"dish":"flan"}`},
	} {
		testkit.NoError(t, f.store.Append(ctx, []journal.Record{{Seq: int64(i + 1), At: f.now.UnixMilli(), Kind: r[0], Version: 1, Data: []byte(r[1])}}))
	}
	f.Kitchen = f.reopen()
	dishes := f.view().Dishes
	same(t, "menu", fmt.Sprint(ids(dishes), " ", dishes[0].Station, " ", dishes[0].PriceCents), "sope pay especial plancha 3000")

	report := testkit.Must(f.ImportMenu(ctx, []kitchen.Listing{
		{Name: "Sope", Category: "Antojos", PriceCents: 2500, Station: "comal"}, {Name: "Pay", PriceCents: 7000, SoldOut: true}, {Name: "Flan", PriceCents: 6000},
	}, kitchen.ImportOptions{AtStart: true}))
	same(t, "unchanged by the same file", report.Unchanged && slices.Equal(f.view().Dishes, dishes), true)
}

func TestPortionsVoidedUnderTheWrongMenuReturnWithTheRightOne(t *testing.T) {
	f, ctx := newFixture(t, evening), t.Context()
	testkit.Must(f.SetCount(ctx, "arrachera", 5))
	voided, cancelled := f.place("arrachera"), f.place("arrachera")
	testkit.Must(f.ImportMenu(ctx, []kitchen.Listing{{Name: "Tornillo"}}, kitchen.ImportOptions{}))
	testkit.Must(f.Void(ctx, kitchen.Portions{Folio: voided, Line: 1, Reason: "error"}))
	testkit.Must(f.Cancel(ctx, cancelled, "se fue"))
	f.Kitchen = f.reopen()
	same(t, "left", testkit.Must(f.ImportMenu(ctx, grill, kitchen.ImportOptions{})).Dishes[0].Left, 5)
}

func TestACountGivenWithAnEditStandsEvenIfItIsTheSameNumber(t *testing.T) {
	f, ctx := newFixture(t, evening), t.Context()
	testkit.Must(f.SetCount(ctx, "arrachera", 5))
	first, second := f.place("arrachera"), f.place("arrachera")
	testkit.Must(f.EditDish(ctx, "arrachera", kitchen.DishEdit{Minutes: new(20)}))
	testkit.Must(f.Cancel(ctx, first, "se fue"))
	same(t, "left after another edit", f.view().Dishes[0].Left, 4)
	testkit.Must(f.EditDish(ctx, "arrachera", kitchen.DishEdit{Left: new(4)}))
	testkit.Must(f.Cancel(ctx, second, "se fue"))
	same(t, "left after a count", f.view().Dishes[0].Left, 4)
}
