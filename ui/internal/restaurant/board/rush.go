package board

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"time"

	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

const (
	rushJob      = "rush"
	rushOrders   = 12
	rushInterval = 600 * time.Millisecond
)

// rushOrder is the nth order of a rush. The same menu always gives the same orders.
// Of every six, one declares an allergy and one holds its last course. It never asks for
// more portions than are left.
func rushOrder(n int, b *wire.Board) (frames.Request, error) {
	dishes := availableDishes(b)
	if len(dishes) == 0 {
		return frames.Request{}, errors.New(text.T("No queda ningún platillo disponible.", "No dish is available."))
	}
	notes := []string{"", "sin cebolla", "", "", "", "", "para compartir"}
	o := wire.Order{Table: wire.Label(strconv.Itoa(1 + n*5%14))}
	// If every dish is counted, single portions make the most orders of what there is.
	scarce := !slices.ContainsFunc(dishes, func(d wire.Dish) bool { return d.Left == nil })
	for i := range min(1+n%3, len(dishes)) {
		d, quantity := dishes[(n*7+i*4)%len(dishes)], 1+(n+i*2)%3
		if scarce {
			o.Lines = []wire.Item{{Dish: d.ID, Quantity: new(1)}}
			break
		}
		if d.Left != nil {
			quantity = min(quantity, *d.Left)
		}
		if !slices.ContainsFunc(o.Lines, func(l wire.Item) bool { return l.Dish == d.ID }) {
			o.Lines = append(o.Lines, wire.Item{Dish: d.ID, Quantity: &quantity})
		}
	}
	o.Lines[0].Note = notes[n%len(notes)]
	if n%6 == 1 {
		o.Lines[0].Allergy = "cacahuate"
	}
	if n%6 == 2 && len(o.Lines) > 1 {
		o.Lines[len(o.Lines)-1].Held = true
	}
	return frames.JSONRequest("POST", "api/comandas", o), nil
}

// toggleRush starts a dinner rush, or stops the one that is running.
func (p *panel) toggleRush() {
	v := p.playground.Visit
	if v.Job() == rushJob {
		v.StopJob()
		return
	}
	v.StartJob(rushJob, func(ctx context.Context) error {
		for n := 0; n < rushOrders && ctx.Err() == nil && restaurant.BoardOf(v.Conn).Demo; n++ {
			request, err := rushOrder(n, restaurant.BoardOf(v.Conn))
			if err == nil {
				err = v.Conn.Client.Do(request, nil)
			}
			if err != nil {
				return err
			}
			p.app.Platform.Sleep(ctx, rushInterval)
		}
		return nil
	})
}

func availableDishes(b *wire.Board) []wire.Dish {
	var dishes []wire.Dish
	for _, d := range b.Menu {
		if d.Available {
			dishes = append(dishes, d)
		}
	}
	return dishes
}
