//go:build e2e

package main

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/tizon-mcp/tizon/core/journal"
	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

const (
	ticketsPerDay = 274 // 100,000 in a year
	openingHours  = 11 * time.Hour
	inProgress    = 12 // tickets open at once in an ordinary service
)

// A restaurant is a size of kitchen to invent. Every size has the same tickets
// a day, and its service is under way at the frozen time. The newest ticket,
// whose folio is the number of tickets, is always only received.
type restaurant struct {
	dishes  int
	tickets int // all that were ever ordered
	open    int // the last of them
}

func (r restaurant) menu() []kitchen.Listing {
	kinds := []string{"Taco", "Tostada", "Quesadilla", "Costra", "Volcán"}
	fillings := []string{"arrachera", "camarón", "champiñón", "chorizo", "pollo al carbón", "nopal", "rib eye"}
	stations := []string{"parrilla", "comal", "fria", "barra"}
	listings := make([]kitchen.Listing, r.dishes)
	for i := range listings {
		listings[i] = kitchen.Listing{
			Name:       fmt.Sprintf("%s de %s %d", kinds[i%len(kinds)], fillings[i%len(fillings)], i+1),
			Category:   fmt.Sprintf("Sección %d", i/20+1),
			PriceCents: int64(4500 + i%40*500),
			Station:    stations[i%len(stations)],
			Minutes:    6 + i%15,
		}
	}
	return listings
}

// orderedAt returns when a ticket was ordered, given how many came after it.
func orderedAt(later int) time.Time {
	return testkit.Must(time.Parse(time.RFC3339, frozen)).AddDate(0, 0, -later/ticketsPerDay).Add(-openingHours * time.Duration(later%ticketsPerDay+1) / ticketsPerDay)
}

// live plays the restaurant's whole history through the real rules. One ticket
// in 25 is cancelled, and the others go through every state.
func (r restaurant) live(ctx context.Context) *kitchen.Kitchen {
	now := orderedAt(r.tickets)
	k := testkit.Must(kitchen.Open(ctx, journal.NewMemory(), kitchen.Options{Now: func() time.Time { return now }}))
	menu := testkit.Must(k.ImportMenu(ctx, r.menu(), kitchen.ImportOptions{}))
	random := rand.New(rand.NewPCG(1, 2))
	for folio := 1; folio <= r.tickets; folio++ {
		now = orderedAt(r.tickets - folio)
		if done := folio - r.open; done > 0 && done%25 == 0 {
			testkit.Must(k.Cancel(ctx, done, "La mesa se fue"))
		} else if done > 0 {
			for _, from := range []kitchen.State{kitchen.Received, kitchen.Preparing, kitchen.Ready} {
				testkit.Must(k.Advance(ctx, kitchen.Selection{Folio: done, From: from}))
			}
		}
		testkit.Must(k.Place(ctx, inventOrder(random, menu.Dishes)))
	}
	return k
}

// inventOrder gives one to five lines, a note on one line in five, and an
// idempotency key as the order form does.
func inventOrder(random *rand.Rand, dishes []kitchen.Dish) kitchen.Order {
	order := kitchen.Order{Table: fmt.Sprint(1 + random.IntN(24)), Key: fmt.Sprintf("%016x%016x", random.Uint64(), random.Uint64())}
	for range 1 + random.IntN(5) {
		item := kitchen.Item{Dish: dishes[random.IntN(len(dishes))].ID, Quantity: 1 + random.IntN(3)}
		if random.IntN(5) == 0 {
			item.Note = "sin cebolla, salsa aparte"
		}
		order.Items = append(order.Items, item)
	}
	return order
}

func (r restaurant) backup(t *testing.T) string {
	var backup strings.Builder
	testkit.NoError(t, r.live(t.Context()).Journal.Export(t.Context(), &backup, 0, math.MaxInt64))
	return backup.String()
}

func TestRestaurantsDifferOnlyInHistory(t *testing.T) {
	for _, tickets := range []int{2 * ticketsPerDay, 1000} {
		v := testkit.Must(restaurant{dishes: 80, tickets: tickets, open: inProgress}.live(t.Context()).View(t.Context()))
		if closed := v.Summary.Delivered + v.Summary.Cancelled; closed != ticketsPerDay-inProgress || len(v.Open) != inProgress {
			t.Errorf("%d tickets: %d of this shift's are closed, and %d open", tickets, closed, len(v.Open))
		}
	}
	if days := orderedAt(0).Sub(orderedAt(100_000-1)) / (24 * time.Hour); days != 364 {
		t.Errorf("100,000 tickets began %d whole days ago, want 364", days)
	}
}
