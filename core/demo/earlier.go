package demo

import (
	"math/rand/v2"
	"time"

	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/internal/prose"
)

const earlierShifts = 14

// ticketsOn is how busy each weekday is, from Sunday.
var ticketsOn = [7]int{74, 31, 38, 42, 55, 83, 96}

// Earlier invents the tickets of the two weeks before the demo's service. It is
// a kitchen.Options.Earlier: they are made when someone looks, and never stored,
// so they cost a start nothing. The same shift always gets the same tickets.
func Earlier(shift kitchen.Shift, daysBefore int) []*kitchen.Ticket {
	if daysBefore > earlierShifts {
		return nil
	}
	random := rand.New(rand.NewPCG(uint64(daysBefore), 1))
	tickets := make([]*kitchen.Ticket, ticketsOn[shift.Start.Weekday()]+random.IntN(15))
	for i := range tickets {
		tickets[i] = inventTicket(random, shift.Start.Add(9*time.Hour+minutes(random.IntN(9*60))))
		tickets[i].Shift = shift.Date
	}
	return tickets
}

func inventTicket(random *rand.Rand, ordered time.Time) *kitchen.Ticket {
	t := &kitchen.Ticket{State: kitchen.Delivered, Created: ordered, Closed: ordered}
	for range 1 + random.IntN(4) {
		d := menu[min(random.IntN(len(menu)), random.IntN(2*len(menu)))]
		ready := ordered.Add(minutes(d.Minutes) * time.Duration(50+random.IntN(60)) / 100)
		t.Lines = append(t.Lines, kitchen.Line{
			Dish: prose.Slug(d.Name), Name: d.Name, PriceCents: d.PriceCents, Station: d.Station, Minutes: d.Minutes,
			Quantity: 1 + random.IntN(2), State: kitchen.Delivered, Fired: ordered, ReadyAt: ready,
		})
		if served := ready.Add(time.Minute); served.After(t.Closed) {
			t.Closed = served
		}
	}
	reasons := []string{"La mesa cambió de opinión", "Error al capturar", "Tardó demasiado"}
	switch random.IntN(30) {
	case 0:
		t.State, t.Reason = kitchen.Cancelled, "La mesa se fue"
	case 1, 2:
		t.Voided = []kitchen.Void{{Line: t.Lines[0], Reason: reasons[random.IntN(len(reasons))]}}
	}
	for i := range t.Lines {
		t.Lines[i].DeliveredAt = t.Closed
		if t.State == kitchen.Cancelled {
			t.Lines[i].State = kitchen.Received
		}
	}
	return t
}
