package kitchen_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/teach"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

func (f *fixture) ticket(folio int) *kitchen.Ticket { return testkit.Must(f.view().Ticket(folio)) }

// reads checks a ticket, written as "STATE: number quantity×state, … | station state, …".
func (f *fixture) reads(folio int, want string) {
	f.t.Helper()
	t := f.ticket(folio)
	var lines, parts []string
	for _, l := range t.Lines {
		lines = append(lines, fmt.Sprintf("%d %d×%s", l.Number, l.Quantity, l.State))
	}
	for _, p := range t.Parts() {
		parts = append(parts, p.Station+" "+string(p.State))
	}
	same(f.t, "the ticket", fmt.Sprintf("%s: %s | %s", t.State, strings.Join(lines, ", "), strings.Join(parts, ", ")), want)
}

func (f *fixture) advance(folio int, station string, steps int) {
	for range steps {
		testkit.Must(f.Advance(f.t.Context(), kitchen.Selection{Folio: folio, Station: station}))
	}
}

// steaksAndWater is two steaks of 18 minutes, and a drink of 3.
func (f *fixture) steaksAndWater(steaksHeld bool) int {
	items := []kitchen.Item{{Dish: "arrachera", Quantity: 2, Held: steaksHeld}, {Dish: "agua", Quantity: 1}}
	return testkit.Must(f.Place(f.t.Context(), kitchen.Order{Table: "7", Items: items})).Ticket.Folio
}

func TestAStationMovesOnlyItsOwnPart(t *testing.T) {
	f, ctx := newFixture(t, evening), t.Context()
	folio := f.steaksAndWater(false)
	f.advance(folio, "Barra", 2)
	f.reads(folio, "preparing: 1 2×received, 2 1×ready | parrilla received, barra ready")
	f.refuses(kitchen.CodeStale, "barra de la comanda #1 está lista", func() error {
		return failure(f.Advance(ctx, kitchen.Selection{Folio: folio, Station: "barra", From: kitchen.Preparing}))
	})
	for _, station := range []string{"cocina", "¿?"} {
		f.refuses(kitchen.CodeUnknownStation, "parrilla (recibida), barra (lista)", func() error { return failure(f.Advance(ctx, kitchen.Selection{Folio: folio, Station: station})) })
	}

	f.advance(folio, "parrilla", 1)
	testkit.Must(f.Recall(ctx, kitchen.Selection{Folio: folio, Station: "parrilla", From: kitchen.Preparing}))
	f.reads(folio, "preparing: 1 2×received, 2 1×ready | parrilla received, barra ready")
	f.advance(folio, "", 1)
	f.reads(folio, "preparing: 1 2×preparing, 2 1×ready | parrilla preparing, barra ready")
	f.advance(folio, "", 1)
	f.reads(folio, "ready: 1 2×ready, 2 1×ready | parrilla ready, barra ready")

	f.advance(folio, "barra", 1)
	f.refuses(kitchen.CodeClosed, "ya está entregada", func() error { return failure(f.Advance(ctx, kitchen.Selection{Folio: folio, Station: "barra"})) })
	f.advance(folio, "", 1)
	same(t, "delivered", f.view().Summary.Delivered, 1)
	testkit.Must(f.Recall(ctx, kitchen.Selection{Folio: folio, From: kitchen.Delivered}))
	f.reads(folio, "ready: 1 2×ready, 2 1×delivered | parrilla ready, barra delivered")
	same(t, "delivered after a recall", f.view().Summary.Delivered, 0)
}

func TestAPartIsLateByItsOwnLines(t *testing.T) {
	f := newFixture(t, evening)
	folio := f.steaksAndWater(false)
	late := func() string {
		t := f.ticket(folio)
		return fmt.Sprint(t.IsLate(f.now), t.Parts()[0].IsLate(f.now), t.Parts()[1].IsLate(f.now))
	}
	f.now = f.now.Add(14 * time.Minute)
	same(t, "the ticket, the grill and the bar are late", late(), "false false true")
	f.advance(folio, "barra", 2)
	same(t, "once the bar is ready", late(), "false false false")
	same(t, "ready since", f.ticket(folio).Parts()[1].ReadySince, f.now)
	f.now = f.now.Add(5 * time.Minute)
	same(t, "after 19 minutes", late(), "true true false")
}

func TestAHeldCourseHasNoClockUntilItIsFired(t *testing.T) {
	f, ctx := newFixture(t, evening), t.Context()
	folio, later := f.steaksAndWater(true), f.place("arrachera")
	f.advance(folio, "", 3)
	f.reads(folio, "received: 1 2×held, 2 1×delivered | parrilla held, barra delivered")
	f.now = f.now.Add(time.Hour)
	same(t, "on hold and not late", f.ticket(folio).OnHold() && !f.ticket(folio).IsLate(f.now), true)
	same(t, "first on the board", f.view().Open[0].Folio, later)
	for _, from := range []kitchen.State{"", kitchen.Received} {
		f.refuses(kitchen.CodeStale, "solo tiene líneas en espera", func() error { return failure(f.Advance(ctx, kitchen.Selection{Folio: folio, From: from})) })
		f.refuses(kitchen.CodeFirstState, "primer estado", func() error { return failure(f.Recall(ctx, kitchen.Selection{Folio: folio, From: from})) })
	}

	testkit.Must(f.Recall(ctx, kitchen.Selection{Folio: folio, From: kitchen.Delivered}))
	testkit.Must(f.Advance(ctx, kitchen.Selection{Folio: folio, From: kitchen.Held}))
	f.reads(folio, "preparing: 1 2×received, 2 1×ready | parrilla received, barra ready")
	f.refuses(kitchen.CodeStale, "no tiene líneas en espera", func() error { return failure(f.Advance(ctx, kitchen.Selection{Folio: folio, From: kitchen.Held})) })
	f.advance(folio, "barra", 1)
	same(t, "due", f.ticket(folio).Due(), f.now.Add(18*time.Minute))
	same(t, "the limit, from the order", f.ticket(folio).LimitMinutes(), 78)
}

func TestALineMovesAlone(t *testing.T) {
	f, ctx := newFixture(t, evening), t.Context()
	folio := f.place("agua", "agua")
	testkit.Must(f.MoveLine(ctx, folio, 2, kitchen.Received, kitchen.Ready))
	f.reads(folio, "preparing: 1 1×received, 2 1×ready | barra preparing")
	f.refuses(kitchen.CodeStale, "está lista, no recibida", func() error { return failure(f.MoveLine(ctx, folio, 2, kitchen.Received, kitchen.Ready)) })
	f.refuses(kitchen.CodeUnknownLine, `Sus líneas son: 1 ("Agua"), 2 ("Agua")`, func() error { return failure(f.MoveLine(ctx, folio, 3, "", kitchen.Ready)) })
	f.refuses(teach.CodeInvalid, "anúlala", func() error { return failure(f.MoveLine(ctx, folio, 1, "", kitchen.Cancelled)) })
	testkit.Must(f.MoveLine(ctx, folio, 1, "", kitchen.Held))
	f.reads(folio, "ready: 1 1×held, 2 1×ready | barra ready")
	same(t, "a held line's clock", f.ticket(folio).Lines[0].Fired, time.Time{})
}

func TestEditsKeepTheTicketAndAreMarked(t *testing.T) {
	f, ctx := newFixture(t, evening), t.Context()
	folio, ordered := f.steaksAndWater(false), f.now
	f.now = f.now.Add(5 * time.Minute)
	testkit.Must(f.Void(ctx, kitchen.Portions{Folio: folio, Line: 1, Quantity: new(1), Reason: "Era una"}))
	testkit.Must(f.Void(ctx, kitchen.Portions{Folio: folio, Line: 2, Reason: "Sin sed"}))
	testkit.Must(f.AddLines(ctx, folio, []kitchen.Item{{Dish: "pina-asada", Quantity: 1, Held: true}}, ""))
	testkit.Must(f.EditLine(ctx, folio, 1, new("rojo"), nil))
	testkit.Must(f.EditLine(ctx, folio, 1, new("medio"), new("nuez")))
	testkit.Must(f.MoveTable(ctx, folio, "11"))
	f.reads(folio, "received: 1 1×received, 3 1×held | parrilla received, cocina held")
	same(t, "the first line's clock", f.ticket(folio).Lines[0].Fired, ordered)
	same(t, "changes", fmt.Sprint(f.ticket(folio).Changes),
		"[{1 voided 1 parrilla } {2 voided 2 barra } {3 added 3 cocina } {6 note 1 parrilla rojo} {7 allergy 1  } {8 table 0  7}]")

	before := f.view().Version
	testkit.Must(f.MoveTable(ctx, folio, " 11"))
	testkit.Must(f.EditLine(ctx, folio, 1, nil, new("nuez ")))
	same(t, "version after edits that change nothing", f.view().Version, before)
	f.refuses(kitchen.CodeUnknownLine, "ya se anuló", func() error { return failure(f.EditLine(ctx, folio, 2, new("x"), nil)) })
	f.refuses(teach.CodeLimit, "La alergia", func() error { return failure(f.EditLine(ctx, folio, 1, nil, new(strings.Repeat("x", 121)))) })
	f.refuses(teach.CodeInvalid, "motivo", func() error { return failure(f.Void(ctx, kitchen.Portions{Folio: folio, Line: 1})) })
	for _, quantity := range []int{0, 2} {
		f.refuses(teach.CodeLimit, "entre 1 y 1", func() error {
			return failure(f.Void(ctx, kitchen.Portions{Folio: folio, Line: 1, Quantity: &quantity, Reason: "x"}))
		})
	}

	testkit.Must(f.Void(ctx, kitchen.Portions{Folio: folio, Line: 1, Reason: "Se fue"}))
	same(t, "the allergy of a voided line", fmt.Sprint(f.ticket(folio).Allergies()), "[nuez]")
	testkit.Must(f.Void(ctx, kitchen.Portions{Folio: folio, Line: 3, Reason: "Se fueron"}))
	f.reads(folio, "cancelled:  | ")
	same(t, "reason", f.ticket(folio).Reason, "Se fueron")
	f.refuses(kitchen.CodeClosed, "cancelada", func() error { return failure(f.AddLines(ctx, folio, order("agua").Items, "")) })
}

func TestARemakeReopensItsTicketAndGoesFirst(t *testing.T) {
	f, ctx := newFixture(t, evening), t.Context()
	f.place("agua")
	folio := f.steaksAndWater(false)
	f.deliver(folio)
	f.refuses(kitchen.CodeClosed, "haz otra", func() error { return failure(f.AddLines(ctx, folio, order("agua").Items, "")) })
	testkit.Must(f.Remake(ctx, kitchen.Portions{Folio: folio, Line: 1, Quantity: new(1), Reason: "Fría"}))
	f.reads(folio, "received: 1 2×delivered, 2 1×delivered, 3 1×received | parrilla received, barra delivered")
	same(t, "first on the board", f.view().Open[0].Folio, folio)
	f.now = f.now.Add(10 * time.Minute)
	same(t, "late behind a remake", f.view().Late(), 1)
	f.deliver(folio)
	same(t, "delivered tickets", f.view().Summary.Delivered, 1)
}

func TestAKeyOutlivesEditsAndCancellation(t *testing.T) {
	f, ctx := newFixture(t, evening), t.Context()
	o := order("Piña asada", "agua")
	o.Key = "a"
	folio := testkit.Must(f.Place(ctx, o)).Ticket.Folio
	void := kitchen.Portions{Folio: folio, Line: 1, Reason: "x", Key: "b"}
	testkit.Must(f.Void(ctx, void))
	testkit.Must(f.AddLines(ctx, folio, o.Items, "c"))
	testkit.Must(f.EditLine(ctx, folio, 2, new("sin hielo"), nil))
	testkit.Must(f.MoveTable(ctx, folio, "8"))
	want := testkit.Must(f.Cancel(ctx, folio, "x")).Ticket
	for _, out := range []kitchen.Outcome{testkit.Must(f.Place(ctx, o)), testkit.Must(f.Void(ctx, void)), testkit.Must(f.AddLines(ctx, folio, o.Items, "c"))} {
		same(t, "a repeat gets the ticket as it stands", out.Repeated && out.Ticket == want, true)
	}
	other := f.place("agua")
	for _, misuse := range []func() error{
		func() error { return failure(f.Remake(ctx, void)) },
		func() error { return failure(f.AddLines(ctx, folio, o.Items, "a")) },
		func() error { return failure(f.AddLines(ctx, other, o.Items, "c")) },
		func() error { return failure(f.AddLines(ctx, folio, order("agua", "agua").Items, "c")) },
	} {
		f.refuses(kitchen.CodeKeyReused, "#1", misuse)
	}
}

func TestACountedDish(t *testing.T) {
	f, ctx := newFixture(t, evening), t.Context()
	testkit.Must(f.SetCount(ctx, "arrachera", 3))
	started := f.steaksAndWater(false)
	f.refuses(kitchen.CodeSoldOut, "quedan 1 y se piden 2", func() error { return failure(f.Place(ctx, order("arrachera", "agua", "arrachera"))) })
	last := f.place("arrachera")
	f.stock("false true 0")
	f.refuses(kitchen.CodeSoldOut, "agotado", func() error { return failure(f.Remake(ctx, kitchen.Portions{Folio: last, Line: 1, Reason: "x"})) })

	f.advance(started, "parrilla", 1)
	testkit.Must(f.Cancel(ctx, started, "x"))
	f.stock("false true 0")
	testkit.Must(f.Void(ctx, kitchen.Portions{Folio: last, Line: 1, Reason: "x"}))
	f.stock("true true 1")
	testkit.Must(f.ImportMenu(ctx, grill[:2], kitchen.ImportOptions{}))
	testkit.Must(f.SetAvailability(ctx, "arrachera", true))
	f.stock("true true 1")

	last = f.place("arrachera")
	testkit.Must(f.SetAvailability(ctx, "arrachera", false))
	testkit.Must(f.Cancel(ctx, last, "x"))
	f.stock("false false 0") // a person sold it out, so only a person brings it back
	testkit.Must(f.SetCount(ctx, "arrachera", 0))
	testkit.Must(f.SetAvailability(ctx, "arrachera", true))
	f.stock("true false 0")
}

func TestAStationKeepsItsNameAsTyped(t *testing.T) {
	f := newFixture(t, evening)
	testkit.Must(f.ImportMenu(t.Context(), append([]kitchen.Listing{{Name: "Ceviche", Station: "Barra  fría"}}, grill...), kitchen.ImportOptions{}))
	testkit.Must(f.EditCategory(t.Context(), "Postres", new("BBQ"), new(0)))
	same(t, "names", fmt.Sprint(testkit.Must(f.reopen().View(t.Context())).StationNames), "map[barra-fria:Barra fría bbq:BBQ]")
}

func TestARetryMayNameADishByWhatIsAlsoAnothersID(t *testing.T) {
	f, ctx := newFixture(t, evening), t.Context()
	testkit.Must(f.EditDish(ctx, "agua", kitchen.DishEdit{Name: new("Agua mineral")}))
	added := testkit.Must(f.AddDish(ctx, "", kitchen.DishEdit{Name: new("Agua")}))
	o := order("Agua")
	o.Key = "a"
	same(t, "dish ordered", testkit.Must(f.Place(ctx, o)).Ticket.Lines[0].Dish, added.ID)
	same(t, "repeated", testkit.Must(f.Place(ctx, o)).Repeated, true)
	o.Items[0].Dish = "agua"
	f.refuses(kitchen.CodeKeyReused, "#1", func() error { return failure(f.Place(ctx, o)) })
}

func TestEveryStationHearsOfAnAllergyInANote(t *testing.T) {
	f, ctx := newFixture(t, evening), t.Context()
	folio := f.place("arrachera")
	testkit.Must(f.AddLines(ctx, folio, []kitchen.Item{{Dish: "agua", Quantity: 1, Note: "es celiaca"}}, ""))
	same(t, "once added", fmt.Sprint(f.ticket(folio).Changes), "[{1 added 2 barra } {2 allergy 2  }]")
	testkit.Must(f.EditLine(ctx, folio, 2, new("sin hielo"), nil))
	same(t, "once taken out", fmt.Sprint(f.ticket(folio).Changes), "[{1 added 2 barra } {3 note 2 barra es celiaca} {4 allergy 2  }]")
}
