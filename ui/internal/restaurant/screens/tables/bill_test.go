package tables

import (
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/internal/testkit"
	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/screens/screentest"
)

// openBill opens the bill of the table in view, and returns it with a way to read its total.
func openBill(s *screen) (b *bill, total func() string) {
	b = newBill(s)
	s.dialog = b
	return b, func() string {
		_, after, _ := strings.Cut(words(b.view()), "Total")
		amount, _, _ := strings.Cut(after, "Cerrar")
		return amount
	}
}

func expectTotal(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("the total reads %q, want %q", got, want)
	}
}

func TestThereIsNoTotalUntilThePartyIsChosen(t *testing.T) {
	for name, c := range map[string]struct{ open, closed []wire.Ticket }{
		"a dessert after the mains": {[]wire.Ticket{tacos(2, wire.Received, 2)}, []wire.Ticket{tacos(1, wire.Delivered, 50)}},
		"two open orders":           {[]wire.Ticket{tacos(1, wire.Received, 3), tacos(2, wire.Received, 2)}, []wire.Ticket{}},
	} {
		t.Run(name, func(t *testing.T) {
			screentest.Run(t, func(t *testing.T, k *screentest.Kitchen) {
				// The shift began after the mains were delivered.
				k.Closed, k.Clipboard, k.Board.Shift.Start = c.closed, new(""), ago(10)
				b, total := openBill(openTable(k, c.open...))
				b.copyTotal()
				expectTotal(t, total(), "Falta marcar las comandas–")
				b.ticked = map[int]bool{2: true}
				expectTotal(t, total(), "Sin contar 1 comanda3150 ")
				b.ticked[1] = true
				expectTotal(t, total(), "6300 ")
				k.Publish()
				if *k.Clipboard != "" {
					t.Errorf("with no party, it copied %q", *k.Clipboard)
				}
			})
		})
	}
}

func TestALoneTicketIsTheBillOnlyWhileItIsKnownToBeAlone(t *testing.T) {
	screentest.Run(t, func(t *testing.T, k *screentest.Kitchen) {
		k.Closed = nil
		open := tacos(2, wire.Preparing, 20)
		open.Lines = append(open.Lines, wire.Line{Number: 2, Quantity: 1, PriceCents: 1050, Remade: "Frío"}, wire.Line{Number: 3, Quantity: 2, NoPrice: true})
		b, total := openBill(openTable(k, open))
		testkit.Says(t, words(b.view()), "pueden faltar")
		expectTotal(t, total(), "Falta marcar las comandas–")

		k.Closed = []wire.Ticket{tacos(1, wire.Cancelled, 25)}
		k.Until("the warning to go", func() bool { return !strings.Contains(words(b.view()), "pueden faltar") })
		expectTotal(t, total(), "3150  + 2 sin precio")

		k.Board.Open = append(k.Board.Open, tacos(3, wire.Received, 0))
		k.Publish()
		expectTotal(t, total(), "Falta marcar las comandas–")
	})
}

func TestDeliveredDrinksStayOnACancelledTicketsBillUntilTheyAreVoided(t *testing.T) {
	screentest.Run(t, func(t *testing.T, k *screentest.Kitchen) {
		cancelled := tacos(1, wire.Cancelled, 25)
		cancelled.Lines = []wire.Line{
			{Number: 1, Name: "Mezcal", Quantity: 2, PriceCents: 18500, State: wire.Delivered},
			{Number: 2, Name: "Rib eye", Quantity: 1, PriceCents: 69000, State: wire.Preparing},
		}
		k.Closed = []wire.Ticket{cancelled}
		s := openTable(k)
		b, total := openBill(s)
		expectTotal(t, total(), "37000 ")
		testkit.Says(t, words(b.view()), "1 Rib eyecancelado")

		choices := screentest.Markup((&lineDialog{lineRef{s, 1, 1, "Mezcal"}}).view())
		if !strings.Contains(choices, "tables-void") || strings.Contains(choices, "tables-remake") || strings.Contains(choices, "tables-unserve") {
			t.Errorf("its choices are %s", choices)
		}
		d := ask(s, void)
		d.reason = "Cortesía"
		testkit.Says(t, submit(k, s, d.send, screentest.Reply(200, cancelled)).Path, "api/comandas/1/lineas/1/anular")

		// The board does not list this ticket, so only its version tells of the change.
		k.Closed[0].Lines[0].Quantity = 1
		k.Publish()
		k.Until("the new total", func() bool { return total() == "18500 " })
	})
}

func TestTheTotalIsCopiedOrOfferedInAField(t *testing.T) {
	screentest.Run(t, func(t *testing.T, k *screentest.Kitchen) {
		k.Closed = []wire.Ticket{tacos(2, wire.Delivered, 25)}
		s := openTable(k)
		b, _ := openBill(s)
		for _, c := range []struct {
			clipboard *string
			want      string
		}{{nil, `readonly value="31.50"`}, {new(""), "Copiado: 31.50"}} {
			k.Clipboard, b.copied = c.clipboard, ""
			b.copyTotal()
			k.Until("the copy", func() bool { return b.copied != "" })
			testkit.Says(t, shown(s), c.want)
		}
		if *k.Clipboard != "31.50" {
			t.Errorf("the clipboard holds %q", *k.Clipboard)
		}
	})
}
