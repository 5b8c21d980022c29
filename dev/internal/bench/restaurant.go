package main

import (
	"bufio"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"time"

	"github.com/tizon-mcp/tizon/core/kitchen"
)

const (
	ticketsPerDay = 274 // 100,000 in a year
	openingHours  = 11 * time.Hour
	inProgress    = 12 // tickets open at once in an ordinary service
)

// A restaurant is a size of kitchen to invent. Every size has the same tickets
// a day, and its service is under way at the frozen time.
type restaurant struct {
	dishes  int
	tickets int // all that were ever ordered
	open    int // the last of them
}

// firstDish is on every menu. The newest ticket, whose folio is the number of
// tickets, is always only received.
const firstDish = "taco-de-arrachera-1"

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
	return frozen.AddDate(0, 0, -later/ticketsPerDay).Add(-openingHours * time.Duration(later%ticketsPerDay+1) / ticketsPerDay)
}

// live plays the restaurant's whole history through the real rules.
func (r restaurant) live(ctx context.Context, journal kitchen.Journal) (*kitchen.Kitchen, error) {
	now := orderedAt(r.tickets)
	k, err := kitchen.Open(ctx, journal, kitchen.Options{Now: func() time.Time { return now }})
	if err != nil {
		return nil, err
	}
	menu, err := k.ImportMenu(ctx, r.menu(), kitchen.ImportOptions{})
	if err != nil {
		return nil, err
	}
	random := rand.New(rand.NewPCG(1, 2))
	for folio := 1; folio <= r.tickets; folio++ {
		now = orderedAt(r.tickets - folio)
		if done := folio - r.open; done > 0 {
			if err := finish(ctx, k, done); err != nil {
				return nil, err
			}
		}
		if _, err := k.Place(ctx, inventOrder(random, menu.Dishes)); err != nil {
			return nil, err
		}
	}
	return k, nil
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

// finish cancels one ticket in 25, and takes the others through every state.
func finish(ctx context.Context, k *kitchen.Kitchen, folio int) error {
	if folio%25 == 0 {
		_, err := k.Cancel(ctx, folio, "La mesa se fue")
		return err
	}
	for _, from := range []kitchen.State{kitchen.Received, kitchen.Preparing, kitchen.Ready} {
		if _, err := k.Advance(ctx, kitchen.Selection{Folio: folio, From: from}); err != nil {
			return err
		}
	}
	return nil
}

// backUp writes the restaurant's journal to a file, and returns its path.
func (l *lab) backUp(r restaurant) (string, error) {
	k, err := r.live(l.ctx, kitchen.NewMemoryJournal())
	if err != nil {
		return "", err
	}
	file, err := os.CreateTemp(l.dir, "journal-")
	if err != nil {
		return "", err
	}
	defer file.Close()
	out := bufio.NewWriter(file)
	if err := k.Export(l.ctx, out, 0, math.MaxInt64); err != nil {
		return "", err
	}
	return file.Name(), out.Flush()
}

// restore imports a backup into a new database, and returns what --db takes.
func (l *lab) restore(e engine, backup string) (string, error) {
	db, err := e.create()
	if err != nil {
		return "", err
	}
	file, err := os.Open(backup)
	if err != nil {
		return "", err
	}
	defer file.Close()
	cmd := l.tizon("import", "--db", db)
	cmd.Stdin = file
	if out, err := cmd.CombinedOutput(); err != nil {
		return "", fmt.Errorf("tizon import: %w\n%s", err, out)
	}
	return db, nil
}
