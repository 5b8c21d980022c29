package kitchen_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/teach"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

func (f *fixture) step(sel kitchen.Selection) kitchen.Outcome {
	return testkit.Must(f.Advance(f.t.Context(), sel))
}

func (f *fixture) undo(sel kitchen.Selection) {
	testkit.Must(f.Recall(f.t.Context(), sel))
}

func (f *fixture) add(folio int, dishes ...string) {
	testkit.Must(f.AddLines(f.t.Context(), folio, order(dishes...).Items, ""))
}

func TestALineThatArrivesWhileItsStationCooksIsNotFinishedWithTheOthers(t *testing.T) {
	for name, arrive := range map[string]func(f *fixture, folio int){
		"added": func(f *fixture, folio int) { f.add(folio, "arrachera") },
		"fired": func(f *fixture, folio int) {
			testkit.Must(f.AddLines(f.t.Context(), folio, []kitchen.Item{{Dish: "arrachera", Quantity: 1, Held: true}}, ""))
			f.step(kitchen.Selection{Folio: folio, From: kitchen.Held})
		},
		"remade": func(f *fixture, folio int) {
			testkit.Must(f.Remake(f.t.Context(), kitchen.Portions{Folio: folio, Line: 1, Reason: "Se cayó"}))
		},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t, evening)
			folio := f.place("arrachera")
			f.advance(folio, "", 1)
			arrive(f, folio)
			finish := kitchen.Selection{Folio: folio, Station: "parrilla", From: kitchen.Preparing}
			same(t, "moved", fmt.Sprint(f.step(finish).Lines), "[1]")
			f.reads(folio, "preparing: 1 1×ready, 2 1×received | parrilla preparing")
			f.refuses(kitchen.CodeStale, `1 ("Arrachera") lista, 2 ("Arrachera") recibida`, func() error { return failure(f.Advance(t.Context(), finish)) })
		})
	}
}

func TestNamedLinesMoveAlone(t *testing.T) {
	f := newFixture(t, evening)
	folio := f.place("arrachera", "arrachera", "agua")
	f.step(kitchen.Selection{Folio: folio, Lines: []int{2, 1, 1}, From: kitchen.Received})
	f.step(kitchen.Selection{Folio: folio, Station: "parrilla", Lines: []int{2}})
	f.reads(folio, "preparing: 1 1×preparing, 2 1×ready, 3 1×received | parrilla preparing, barra received")
	for _, c := range []struct {
		sel   kitchen.Selection
		code  teach.Code
		words string
	}{
		{kitchen.Selection{Lines: []int{1, 3}, Station: "parrilla"}, teach.CodeInvalid, `3 de la comanda #1, "Agua", es de barra`},
		{kitchen.Selection{Lines: []int{1, 4}}, kitchen.CodeUnknownLine, `3 ("Agua")`},
		{kitchen.Selection{Lines: []int{}}, teach.CodeInvalid, "está vacía"},
		{kitchen.Selection{Lines: []int{2}, From: kitchen.Preparing}, kitchen.CodeStale, "La línea 2 de la comanda #1 está lista, no preparando"},
		{kitchen.Selection{Lines: []int{1, 3}, From: kitchen.Received}, kitchen.CodeStale, "está preparando, no recibida"},
	} {
		c.sel.Folio = folio
		f.refuses(c.code, c.words, func() error { return failure(f.Advance(t.Context(), c.sel)) })
	}
}

func TestHeldLinesCanBeFiredOneCourseAtATime(t *testing.T) {
	f := newFixture(t, evening)
	items := []kitchen.Item{{Dish: "arrachera", Quantity: 1, Held: true}, {Dish: "pina-asada", Quantity: 1, Held: true}}
	folio := testkit.Must(f.Place(t.Context(), kitchen.Order{Table: "7", Items: items})).Ticket.Folio
	f.step(kitchen.Selection{Folio: folio, Lines: []int{1}, From: kitchen.Held})
	f.reads(folio, "received: 1 1×received, 2 1×held | parrilla received, cocina held")
}

func TestARecallSendsNoFinishedFoodBack(t *testing.T) {
	f := newFixture(t, evening)
	folio := f.place("arrachera", "agua")
	f.advance(folio, "barra", 2)
	back := kitchen.Selection{Folio: folio, From: kitchen.Preparing}
	f.refuses(kitchen.CodeStale, "envía lineas", func() error { return failure(f.Recall(t.Context(), back)) })
	f.advance(folio, "parrilla", 1)
	f.undo(back)
	f.reads(folio, "preparing: 1 1×received, 2 1×ready | parrilla received, barra ready")

	// The drink was ready a step before the steak, and that is still known after a delivery is undone.
	f.advance(folio, "", 3)
	f.undo(kitchen.Selection{Folio: folio})
	f.undo(kitchen.Selection{Folio: folio})
	f.reads(folio, "preparing: 1 1×preparing, 2 1×ready | parrilla preparing, barra ready")
}

func TestARetriedRecallUndoesNoEarlierStep(t *testing.T) {
	f := newFixture(t, evening)
	folio := f.place("arrachera")
	f.advance(folio, "", 1)
	f.add(folio, "arrachera")
	f.advance(folio, "", 1)
	back := kitchen.Selection{Folio: folio, From: kitchen.Preparing}
	f.undo(back)
	f.refuses(kitchen.CodeStale, "envía lineas", func() error { return failure(f.Recall(t.Context(), back)) })
	f.reads(folio, "preparing: 1 1×preparing, 2 1×received | parrilla preparing")
}

func TestOnePartsDeliveryCanBeRecalledWhileAnotherCooks(t *testing.T) {
	f := newFixture(t, evening)
	folio := f.place("arrachera", "agua")
	for _, sel := range []kitchen.Selection{{Station: "barra"}, {Lines: []int{2}}} {
		testkit.Must(f.MoveLine(t.Context(), folio, 2, "", kitchen.Delivered))
		sel.Folio, sel.From = folio, kitchen.Delivered
		f.undo(sel)
		f.reads(folio, "preparing: 1 1×received, 2 1×ready | parrilla received, barra ready")
	}
}

func TestAddingALineNeverMakesATicketOnTime(t *testing.T) {
	f := newFixture(t, evening)
	folio, ordered := f.place("arrachera"), f.now
	f.now = f.now.Add(28 * time.Minute)
	f.add(folio, "arrachera")
	due := func() string {
		t := f.ticket(folio)
		return fmt.Sprint(t.Due().Sub(ordered), t.Parts()[0].Due.Sub(ordered))
	}
	same(t, "the ticket and its part are due", due(), "18m0s 18m0s")
	f.step(kitchen.Selection{Folio: folio, Lines: []int{1}})
	f.step(kitchen.Selection{Folio: folio, Lines: []int{1}})
	same(t, "once the first steak is ready", due(), "18m0s 46m0s")
	f.step(kitchen.Selection{Folio: folio, Lines: []int{1}})
	same(t, "once it is delivered", due(), "46m0s 46m0s")
	f.deliver(folio)
	same(t, "delivered late", f.view().Summary.DeliveredLate, 1)
}

func TestLinesFiredTogetherStayDueTogether(t *testing.T) {
	f := newFixture(t, evening)
	folio := f.steaksAndWater(false)
	f.advance(folio, "parrilla", 3)
	same(t, "the drink is due with the steaks", f.ticket(folio).Due(), f.now.Add(18*time.Minute))
}
