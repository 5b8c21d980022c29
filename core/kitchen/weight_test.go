package kitchen_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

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
	testkit.Must(f.ImportMenu(ctx, listings))
	const closed = 1000
	for i := range closed + wire.MaxOpenTickets {
		o := orderOfLines(10, "tacos-de-arrachera-4999", "sin cebolla, por favor")
		o.Key = fmt.Sprintf("%036d", i)
		folio := testkit.Must(f.Place(ctx, o)).Ticket.Folio
		if i < closed {
			testkit.Must(f.Cancel(ctx, folio, "se fue"))
		}
	}
	same(t, "open tickets", len(f.view().Open), wire.MaxOpenTickets)
}

func TestAKitchenPastItsWeightStillServesAndRecovers(t *testing.T) {
	// Each < weighs six bytes, so few tickets reach the limit.
	ctx, f, note := t.Context(), newFixture(t, evening), strings.Repeat("<", wire.MaxNoteLength)
	heavy := orderOfLines(wire.MaxLines/2, "agua", note)
	const fitting = 33
	for range fitting {
		testkit.Must(f.Place(ctx, heavy))
	}
	isFull := func(command func() error) { f.refuses(kitchen.CodeKitchenFull, "10 MiB", command) }
	isFull(func() error { return failure(f.Place(ctx, heavy)) })

	// The first release had no such limit, so a journal may hold one more.
	last := testkit.Must(f.journal.Read(ctx, f.Version()-1, 1))[0]
	last.Seq++
	last.Data = []byte(strings.Replace(string(last.Data), fmt.Sprint(`"folio":`, fitting), fmt.Sprint(`"folio":`, fitting+1), 1))
	testkit.NoError(t, f.journal.Append(ctx, []kitchen.Record{last}))
	f.Kitchen = f.reopen()
	portions := kitchen.Portions{Folio: 1, Line: 1, Reason: "se cayó"}
	isFull(func() error { return failure(f.AddLines(ctx, 1, heavy.Items[:1], "")) })
	isFull(func() error { return failure(f.Remake(ctx, portions)) })
	isFull(func() error { return failure(f.EditLine(ctx, 1, 1, new("otra"), nil)) })
	isFull(func() error {
		return failure(f.ImportMenu(ctx, append(slices.Clone(grill), kitchen.Listing{Name: "Flan"})))
	})
	f.deliver(1)
	for folio := 2; folio <= fitting+1; folio++ {
		testkit.Must(f.Cancel(ctx, folio, "se fue"))
	}
	isFull(func() error { return failure(f.Place(ctx, heavy)) })

	// Light tickets are taken, and push the heavy ones out of the last thousand.
	for range 1000 {
		f.deliver(testkit.Must(f.Place(ctx, orderOfLines(10, "agua", "sin hielo"))).Ticket.Folio)
	}
	testkit.Must(f.Place(ctx, heavy))
}
