// Package present turns the kitchen's values into the wire's, for every part
// of the server that answers in JSON.
package present

import (
	"time"

	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/internal/lang"
	"github.com/tizon-mcp/tizon/internal/wire"
)

// Board returns all of the board that the kitchen knows. Demo and Frozen are the host's.
func Board(v *kitchen.View) wire.Board {
	ticket := func(t *kitchen.Ticket) wire.Ticket { return Ticket(t, v.Now) }
	return wire.Board{
		Version: v.Version, Now: v.Now,
		Settings: wire.Settings(v.Settings), Shift: shift(v.Shift),
		Stations: v.Stations(), Open: Each(v.Open, ticket), Recent: Each(v.Recent, ticket),
		Menu: Each(v.Dishes, Dish), Categories: Each(v.Categories, Category),
		Summary: summary(v), StationNames: v.StationNames, Recovery: recovery(v.Recovery),
	}
}

// MenuResource returns the menu by itself.
func MenuResource(v *kitchen.View) wire.MenuResource {
	return wire.MenuResource{Currency: v.Settings.Currency, Menu: Each(v.Dishes, Dish), Categories: Each(v.Categories, Category)}
}

// BoardResource returns the open tickets and the summary.
func BoardResource(v *kitchen.View) wire.BoardResource {
	return wire.BoardResource{
		Now: v.Now, Settings: wire.Settings(v.Settings), Shift: shift(v.Shift),
		Stations: v.Stations(), StationNames: v.StationNames,
		Open: Each(v.Open, func(t *kitchen.Ticket) wire.Ticket { return Ticket(t, v.Now) }), Summary: summary(v),
	}
}

func shift(s kitchen.Shift) wire.Shift {
	return wire.Shift{Start: s.Start.UTC(), End: s.End.UTC(), Date: s.Date}
}

// Ticket returns a ticket as it stands at now.
func Ticket(t *kitchen.Ticket, now time.Time) wire.Ticket {
	part := func(p kitchen.Part) wire.Part {
		return wire.Part{Station: p.Station, State: p.State.Word(), Late: p.IsLate(now), Started: p.Started, Due: p.Due, ReadySince: p.ReadySince}
	}
	return wire.Ticket{
		Folio: t.Folio, Table: t.Table, State: t.State.Word(), Created: t.Created, Closed: t.Closed, Reason: t.Reason,
		Minutes: t.MinutesWaited(now), LimitMinutes: t.LimitMinutes(), Late: t.IsLate(now), Lines: Each(t.Lines, line),
		Shift: t.Shift, Ahead: t.IsAhead(now), CancelledBy: t.CancelledBy, OnHold: t.OnHold(), Due: t.Due(), Parts: Each(t.Parts(), part), Allergies: append([]string{}, t.Allergies()...),
		Voided: Each(t.Voided, func(v kitchen.Void) wire.VoidedLine {
			return wire.VoidedLine{Line: line(v.Line), Reason: v.Reason, By: v.By}
		}),
		Changes: Each(t.Changes, func(c kitchen.Change) wire.Change {
			return wire.Change{Number: c.Number, Kind: c.Kind.Word(), Line: c.Line, Station: c.Station, Before: c.Before}
		}),
	}
}

func line(l kitchen.Line) wire.Line {
	return wire.Line{
		Dish: l.Dish, Name: l.Name, Quantity: l.Quantity, Station: l.Station, Note: l.Note, PriceCents: l.PriceCents, Minutes: l.Minutes,
		Number: l.Number, State: l.State.Word(), Step: l.Step(), Allergy: l.Allergy, Fired: l.Fired, Remade: l.Remade, NoPrice: l.NoPrice, Allergens: l.Allergens,
	}
}

// Effect says what a command did to its ticket.
func Effect(out kitchen.Outcome) wire.Effect {
	if out.Repeated || out.Ticket == out.Before {
		return wire.Effect{}
	}
	return wire.Effect{Folio: out.Ticket.Folio, Station: out.Station, Line: out.Line, Lines: out.Lines, Change: out.Change.Word(), From: out.From.Word(), To: out.To.Word()}
}

func summary(v *kitchen.View) wire.Summary {
	sum := wire.Summary{
		Delivered: v.Summary.Delivered, Cancelled: v.Summary.Cancelled, Late: v.Late(),
		AverageWait: v.Summary.AverageMinutes(), Open: len(v.Open), Waits: waitBands(v.Summary),
	}
	if len(v.Summary.MostCancelled) > 0 {
		sum.MostCancelled = new(wire.DishCount(v.Summary.MostCancelled[0]))
	}
	return sum
}

func waitBands(sum kitchen.Summary) (bands []wire.WaitBand) {
	for i, tickets := range sum.Waits {
		band := wire.WaitBand{From: i * kitchen.WaitBandMinutes, Tickets: tickets}
		if i < len(sum.Waits)-1 {
			band.To = new(band.From + kitchen.WaitBandMinutes)
		}
		bands = append(bands, band)
	}
	return bands
}

// Report returns the figures of one shift.
func Report(r kitchen.Report, l lang.Language) wire.ShiftReport {
	sum := r.Summary
	dish := func(d kitchen.DishCount) wire.DishPortions { return wire.DishPortions(d) }
	reason := func(c kitchen.ReasonCount) wire.ReasonCount {
		c.Reason = ReasonIn(l, c.Reason)
		return wire.ReasonCount(c)
	}
	return wire.ShiftReport{
		Date: r.Shift.Date, Start: r.Shift.Start.UTC(), End: r.Shift.End.UTC(), Current: r.Current, Currency: r.Currency, Open: r.Open, NoData: r.NoData,
		Delivered: sum.Delivered, Cancelled: sum.Cancelled, DeliveredLate: sum.DeliveredLate, Forgotten: sum.Forgotten,
		AverageWait: sum.AverageMinutes(), Waits: waitBands(sum), ValueCents: sum.ValueCents, Dishes: Each(sum.Dishes, dish), Remade: sum.Remade,
		Stations: Each(sum.Stations, func(s kitchen.StationTimes) wire.StationTimes { return wire.StationTimes(s) }),
		Voids:    Each(sum.Voids, reason), Cancellations: Each(sum.Cancellations, reason), MostCancelled: Each(sum.MostCancelled, dish), Unpriced: sum.Unpriced,
		ByKey: Each(sum.ByKey, func(v kitchen.KeyVoid) wire.KeyVoid {
			v.Reason = ReasonIn(l, v.Reason)
			return wire.KeyVoid(v)
		}),
	}
}

// ReasonIn translates the one reason that no person typed.
func ReasonIn(l lang.Language, reason string) string {
	if reason == kitchen.OtherReasons.In(lang.Spanish) {
		return kitchen.OtherReasons.In(l)
	}
	return reason
}

// Each converts a list. An empty one is [] on the wire, never null.
func Each[From, To any](list []From, convert func(From) To) []To {
	converted := make([]To, len(list))
	for i, item := range list {
		converted[i] = convert(item)
	}
	return converted
}
