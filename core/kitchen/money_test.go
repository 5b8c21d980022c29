package kitchen_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/teach"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

func (f *fixture) report(date string) kitchen.Report {
	return testkit.Must(f.Report(f.t.Context(), date))
}

func (f *fixture) void(folio, line int) {
	testkit.Must(f.Void(f.t.Context(), kitchen.Portions{Folio: folio, Line: line, Reason: "x"}))
}

// stock checks the steak, written as "available counted left".
func (f *fixture) stock(want string) {
	f.t.Helper()
	d := f.view().Dishes[0]
	same(f.t, "available, counted and left", fmt.Sprint(d.Available, d.Counted, d.Left), want)
}

func TestMoneyStaysInTheShiftInWhichItWasOrdered(t *testing.T) {
	f := newFixture(t, evening)
	forgotten, served := f.place("arrachera"), f.place("arrachera", "agua")
	f.deliver(served)
	f.now = f.now.Add(14 * time.Hour)
	values := func() string {
		return fmt.Sprint(f.report("ayer").Summary.ValueCents, f.report("hoy").Summary.ValueCents)
	}

	same(t, "last night's open tickets", f.report("ayer").Open, 1)
	f.deliver(forgotten)
	same(t, "once cleared", values(), "81500 0")
	testkit.Must(f.Remake(t.Context(), kitchen.Portions{Folio: served, Line: 1, Reason: "Fría"}))
	same(t, "while a dish is remade", values(), "81500 0")
	f.deliver(served)
	same(t, "once it has been", values(), "81500 0")
	testkit.Must(f.Configure(t.Context(), kitchen.Settings{Zone: "Europe/Madrid", Cutoff: "00:00"}))
	same(t, "after the cut-off changes", values(), "81500 0")
}

func TestAPastShiftKeepsItsCurrency(t *testing.T) {
	f := newFixture(t, evening)
	for _, currency := range []string{"USD", "EUR"} {
		f.deliver(f.place("agua"))
		f.now = f.now.Add(24 * time.Hour)
		testkit.Must(f.Configure(t.Context(), kitchen.Settings{Currency: "GBP"})) // a slip, put right within the shift
		testkit.Must(f.Configure(t.Context(), kitchen.Settings{Currency: currency}))
	}
	var currencies []string
	for _, r := range testkit.Must(f.reopen().Reports(t.Context(), "2026-03-14", "hoy")) {
		currencies = append(currencies, r.Currency)
	}
	same(t, "currencies", fmt.Sprint(currencies), "[MXN USD EUR]")
}

func TestAShiftBeforeTheFirstTicketHasNoData(t *testing.T) {
	f := newFixture(t, evening)
	f.place("agua")
	f.now = f.now.Add(48 * time.Hour)
	same(t, "before it, on its night and on a night without sales",
		fmt.Sprint(f.report("2026-03-13").NoData, f.report("2026-03-14").NoData, f.report("2026-03-15").NoData), "true false false")
}

func TestWhatWasDeliveredOutlivesACancellationUntilItIsVoided(t *testing.T) {
	f := newFixture(t, evening)
	folio := f.place("arrachera", "agua")
	f.advance(folio, "barra", 3)
	closed := testkit.Must(f.Cancel(t.Context(), folio, "Se fueron")).Ticket.Closed
	same(t, "value", f.view().Summary.ValueCents, 4500)

	f.now = f.now.Add(time.Minute)
	f.refuses(kitchen.CodeClosed, "lo que se entregó", func() error {
		return failure(f.Void(t.Context(), kitchen.Portions{Folio: folio, Line: 1, Reason: "x"}))
	})
	f.void(folio, 2)
	after := f.ticket(folio)
	same(t, "value once voided", f.view().Summary.ValueCents, 0)
	same(t, "the ticket", fmt.Sprint(after.State, " ", after.Reason, after.Closed.Equal(closed)), "cancelled Se fuerontrue")
}

func TestADishThatRanOutStaysSoldOut(t *testing.T) {
	f, ctx := newFixture(t, evening), t.Context()
	testkit.Must(f.SetCount(ctx, "arrachera", 5))
	testkit.Must(f.Void(ctx, kitchen.Portions{Folio: f.place("arrachera", "agua"), Line: 1, Reason: "Se agotó", SellOut: true}))
	f.stock("false false 0")

	testkit.Must(f.SetCount(ctx, "arrachera", 5))
	folio := f.place("arrachera")
	f.refuses(kitchen.CodeUnknownDish, "Lleva: arrachera", func() error { return failure(f.Cancel(ctx, folio, "Se agotó", "agua")) })
	f.refuses(teach.CodeInvalid, "Quita agotar", func() error {
		return failure(f.Remake(ctx, kitchen.Portions{Folio: folio, Line: 1, Reason: "x", SellOut: true}))
	})
	testkit.Must(f.Cancel(ctx, folio, "Se agotó", "arrachera"))
	f.stock("false false 0")
}

func TestPortionsReturnOnlyToTheCountThatTheyCameFrom(t *testing.T) {
	f, ctx := newFixture(t, evening), t.Context()
	uncounted := f.place("arrachera")
	testkit.Must(f.SetCount(ctx, "arrachera", 2))
	first, second := f.place("arrachera"), f.place("arrachera")
	f.void(uncounted, 1)
	f.stock("false true 0")

	// A cook looks, and says that there really are none. The number is the same, and the count is a new one.
	testkit.Must(f.SetCount(ctx, "arrachera", 0))
	f.void(first, 1)
	testkit.Must(f.Cancel(ctx, second, "x"))
	f.stock("false true 0")

	testkit.Must(f.SetCount(ctx, "arrachera", 3))
	folio := f.place("arrachera")
	testkit.Must(f.ImportMenu(ctx, grill[1:], kitchen.ImportOptions{}))
	f.void(folio, 1)
	testkit.Must(f.ImportMenu(ctx, grill, kitchen.ImportOptions{}))
	f.stock("true true 3")
}

func TestAPartyMovesWithItsDeliveredTickets(t *testing.T) {
	f, ctx := newFixture(t, evening), t.Context()
	mains := testkit.Must(f.Place(ctx, kitchen.Order{Table: "4", Items: []kitchen.Item{{Dish: "arrachera", Quantity: 1, Allergy: "nuez"}}})).Ticket.Folio
	f.deliver(mains)
	dessert := testkit.Must(f.Place(ctx, kitchen.Order{Table: "4", Items: order("pina-asada").Items})).Ticket.Folio
	f.refuses(kitchen.CodeUnknownFolio, "#9", func() error { return failure(f.MoveTable(ctx, dessert, "9", mains, 9)) })
	testkit.Must(f.MoveTable(ctx, dessert, "9", mains))
	open, closed := f.view().AtTable("9")
	same(t, "at the new table", fmt.Sprint(len(open), closed[0].State, closed[0].Allergies()), "1delivered[nuez]")
	open, closed = f.view().AtTable("4")
	same(t, "left behind", len(open)+len(closed), 0)
}

func TestAWrongAllergyCanBeTakenOff(t *testing.T) {
	f, ctx := newFixture(t, evening), t.Context()
	items := []kitchen.Item{{Dish: "arrachera", Quantity: 3, Allergy: "nuez"}, {Dish: "agua", Quantity: 1, Note: "alergia al limón"}, {Dish: "agua", Quantity: 1, Allergy: "soya"}}
	folio := testkit.Must(f.Place(ctx, kitchen.Order{Table: "4", Items: items})).Ticket.Folio
	one := kitchen.Portions{Folio: folio, Line: 1, Quantity: new(1), Reason: "x"}
	testkit.Must(f.Void(ctx, one))
	testkit.Must(f.Remake(ctx, one))
	f.void(folio, 2)
	allergies := func() string { return fmt.Sprint(f.ticket(folio).Allergies()) }

	changes := testkit.Must(f.EditLine(ctx, folio, 4, nil, new("ajonjolí"))).Ticket.Changes
	same(t, "corrected on a copy", allergies(), "[ajonjolí soya alergia al limón]")
	same(t, "what cooks see", changes[len(changes)-1], kitchen.Change{Number: 6, Kind: kitchen.AllergyChanged, Line: 4, Before: "nuez"})
	testkit.Must(f.EditLine(ctx, folio, 2, new(""), nil))
	same(t, "erased from a voided line's note", allergies(), "[ajonjolí soya]")
	f.deliver(folio)
	same(t, "a closed ticket", testkit.Must(f.EditLine(ctx, folio, 3, nil, new(""))).Ticket.State, kitchen.Delivered)
	same(t, "erased from it", allergies(), "[ajonjolí]")
	f.refuses(kitchen.CodeClosed, "entregada", func() error { return failure(f.EditLine(ctx, folio, 3, new("sin hielo"), nil)) })
}
