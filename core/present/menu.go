package present

import (
	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/internal/wire"
)

// Dish returns an entry of the menu.
func Dish(d kitchen.Dish) wire.Dish {
	shown := wire.Dish{
		ID: d.ID, Name: d.Name, Category: d.Category, PriceCents: d.PriceCents, NoPrice: d.NoPrice,
		Station: d.Station, Minutes: d.Minutes, Available: d.Available, Allergens: d.Allergens,
	}
	if d.Counted {
		shown.Left = new(d.Left)
	}
	return shown
}

// Category returns a heading of the menu.
func Category(c kitchen.Category) wire.Category { return wire.Category(c) }
