package kitchen_test

import (
	"context"
	"fmt"

	"github.com/tizon-mcp/tizon/core/journal"
	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

// A retry that names the state it saw cannot advance a ticket twice.
func ExampleKitchen_Advance() {
	ctx := context.Background()
	k := testkit.Must(kitchen.Open(ctx, journal.NewMemory(), kitchen.Options{}))
	testkit.Must(k.ImportMenu(ctx, []kitchen.Listing{{Name: "Arrachera", PriceCents: 38500}}, kitchen.ImportOptions{}))
	placed := testkit.Must(k.Place(ctx, kitchen.Order{Table: "7", Items: []kitchen.Item{{Dish: "arrachera", Quantity: 2}}}))

	for range 2 {
		if out, err := k.Advance(ctx, kitchen.Selection{Folio: placed.Ticket.Folio, From: kitchen.Received}); err != nil {
			fmt.Println(err)
		} else {
			fmt.Println(out.From, "→", out.Ticket.State)
		}
	}
	// Output:
	// received → preparing
	// La comanda #1 está preparando, no recibida.
}
