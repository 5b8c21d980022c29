package display

import (
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/internal/testkit"
	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/screens/screentest"
)

// showing runs a test on a display of the whole kitchen, which has one ticket.
func showing(t *testing.T, ticket wire.Ticket, test func(t *testing.T, k *screentest.Kitchen, d *display)) {
	t.Helper()
	screentest.Run(t, func(t *testing.T, k *screentest.Kitchen) {
		k.Board.Stations, k.Board.Open = []string{cold, "grill"}, []wire.Ticket{ticket}
		d := screentest.Open(k, newDisplay)
		d.view()
		test(t, k, d)
	})
}

func TestALineThatArrivesWhileOthersCookIsLeftToBeStarted(t *testing.T) {
	showing(t, salads(1, 5, wire.Preparing, wire.Received), func(t *testing.T, k *screentest.Kitchen, d *display) {
		d.choose(cold)
		testkit.Says(t, screentest.Markup(d.view()), `preparando[2]">Terminar 2<`, `recibida[3]">Empezar 2<`, "sin empezar")

		k.Board.Open[0].Lines[1].State = wire.Ready
		k.Publish()
		markup := screentest.Markup(d.view())
		if testkit.Says(t, markup, `recibida[3]">Empezar<`); strings.Contains(markup, "Terminar") {
			t.Errorf("it offers to finish a line that nobody has started: %s", markup)
		}
	})
}

func TestTheBackArrowLeavesFinishedFoodAlone(t *testing.T) {
	ticket := salads(1, 5, wire.Ready)
	ticket.Lines[0].Step, ticket.Lines[1].Step = 1, 2
	showing(t, ticket, func(t *testing.T, k *screentest.Kitchen, d *display) {
		testkit.Says(t, screentest.Markup(d.view()), `recall preparando[1]"`, "Regresar #1 · 1\u00a0Steak\"")

		k.Board.Open[0].Lines[0].State = wire.Received
		k.Publish()
		if markup := screentest.Markup(d.view()); strings.Contains(markup, "recall preparando") || strings.Contains(markup, "recall lista") {
			t.Errorf("a second tap would take something back: %s", markup)
		}
	})
}

func TestCancellingForADishThatSoldOutAsksWhich(t *testing.T) {
	showing(t, salads(1, 5, wire.Received), func(t *testing.T, k *screentest.Kitchen, d *display) {
		dialog := &cancelDialog{display: d, ticket: k.Board.Open[0]}
		dialog.form.Reason = "Se agotó un platillo"
		dialog.send()
		if testkit.Says(t, screentest.Markup(dialog.View()), "Elige qué platillo se agotó", ">Steak</option>", ">Salad</option>"); len(k.Writes) != 0 {
			t.Fatalf("it sent %+v", k.Writes)
		}
		dialog.form.Dish = "salad"
		dialog.send()
		k.Until("the answer", func() bool { return !d.app.Pending(restaurant.Ticket(1)) })
		testkit.Says(t, k.Writes[0].Body, `"platillo_agotado":"salad"`)
	})
}
