package kitchen_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/core/journal"
	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/internal/testkit"
	"github.com/tizon-mcp/tizon/internal/wire"
)

func orderOfLines(lines int, dish, note string) kitchen.Order {
	return kitchen.Order{Table: "Terraza 12", Items: slices.Repeat([]kitchen.Item{{Dish: dish, Quantity: 1, Note: note}}, lines)}
}

func TestTheLargestOrdinaryKitchenFits(t *testing.T) {
	ctx, f := t.Context(), newFixture(t, evening)
	listings := make([]kitchen.Listing, wire.MaxDishes)
	for i := range listings {
		listings[i] = kitchen.Listing{Name: fmt.Sprint("Tacos de arrachera ", i), Category: "De la parrilla", Station: "Parrilla", PriceCents: 12500}
	}
	testkit.Must(f.ImportMenu(ctx, listings, kitchen.ImportOptions{}))
	place := func(lines int) int {
		o := orderOfLines(lines, "tacos-de-arrachera-4999", "sin cebolla, por favor")
		o.Key = fmt.Sprintf("%036d", f.Journal.Version())
		return testkit.Must(f.Place(ctx, o)).Ticket.Folio
	}
	for range 1000 {
		testkit.Must(f.Cancel(ctx, place(10), "se fue"))
	}
	for range wire.MaxOpenTickets {
		place(4)
	}
	same(t, "open tickets", len(f.view().Open), wire.MaxOpenTickets)
}

// Each < counts as six bytes, so ten of these fill a board, and 33 a kitchen.
var heavyOrder = orderOfLines(wire.MaxLines/2, "agua", strings.Repeat("<", wire.MaxNoteLength))

// storeHeavyTickets writes open tickets as a release without these limits did, and reopens the kitchen.
func (f *fixture) storeHeavyTickets(t *testing.T, count int) {
	t.Helper()
	testkit.Must(f.Place(t.Context(), heavyOrder))
	first := testkit.Must(f.store.Read(t.Context(), f.Journal.Version()-1, 1))[0]
	for folio := 2; folio <= count; folio++ {
		r := first
		r.Seq += int64(folio - 1)
		r.Data = []byte(strings.Replace(string(r.Data), `"folio":1,`, fmt.Sprintf(`"folio":%d,`, folio), 1))
		testkit.NoError(t, f.store.Append(t.Context(), []journal.Record{r}))
	}
	f.Kitchen = f.reopen()
}

func (f *fixture) serveLightTickets(t *testing.T, count int) {
	t.Helper()
	for range count {
		f.deliver(testkit.Must(f.Place(t.Context(), orderOfLines(10, "agua", "sin hielo"))).Ticket.Folio)
	}
}

func TestAKitchenPastItsSizeLimitStillServesAndRecovers(t *testing.T) {
	ctx, f := t.Context(), newFixture(t, evening)
	const stored = 34
	f.storeHeavyTickets(t, stored)
	isFull := func(command func() error) { f.refuses(kitchen.CodeKitchenFull, "10 MiB", command) }
	portions := kitchen.Portions{Folio: 1, Line: 1, Reason: "se cayó"}
	isFull(func() error { return failure(f.AddLines(ctx, 1, heavyOrder.Items[:1], "")) })
	isFull(func() error { return failure(f.Remake(ctx, portions)) })
	isFull(func() error { return failure(f.EditLine(ctx, 1, 1, new("otra"), nil)) })
	isFull(func() error {
		return failure(f.ImportMenu(ctx, append(slices.Clone(grill), kitchen.Listing{Name: "Flan"}), kitchen.ImportOptions{}))
	})
	f.deliver(1)
	for folio := 2; folio <= stored; folio++ {
		testkit.Must(f.Cancel(ctx, folio, "se fue"))
	}
	isFull(func() error { return failure(f.Place(ctx, heavyOrder)) })

	f.serveLightTickets(t, 1000) // they push the heavy ones out of the last thousand
	testkit.Must(f.Place(ctx, heavyOrder))
}

func TestABoardStopsAtItsSizeLimit(t *testing.T) {
	ctx, f := t.Context(), newFixture(t, evening)
	for range 9 {
		testkit.Must(f.Place(ctx, heavyOrder))
	}
	f.refuses(kitchen.CodeKitchenFull, "3 MiB del tablero", func() error { return failure(f.Place(ctx, heavyOrder)) })
	testkit.Must(f.ImportMenu(ctx, append(slices.Clone(grill), kitchen.Listing{Name: "Flan"}), kitchen.ImportOptions{}))
}

func TestABoardPastItsSizeLimitStillServesAndRecovers(t *testing.T) {
	ctx, f := t.Context(), newFixture(t, evening)
	const stored = 15
	f.storeHeavyTickets(t, stored)
	same(t, "open tickets", len(f.view().Open), stored)
	isFull := func(command func() error) { f.refuses(kitchen.CodeKitchenFull, "3 MiB del tablero", command) }
	isFull(func() error { return failure(f.AddLines(ctx, 1, heavyOrder.Items[:1], "")) })
	for folio := 1; folio <= stored; folio++ {
		f.deliver(folio)
	}
	isFull(func() error { return failure(f.Place(ctx, heavyOrder)) })

	f.serveLightTickets(t, 20) // they push the heavy ones off the board
	for range 9 {
		testkit.Must(f.Place(ctx, heavyOrder))
	}
	isFull(func() error { return failure(f.Recall(ctx, kitchen.Selection{Folio: 1})) })
}
