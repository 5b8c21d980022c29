package tables

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tizon-mcp/tizon/internal/testkit"
	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/screens/order"
	"github.com/tizon-mcp/tizon/ui/internal/screens/screentest"
)

func ago(minutes int) time.Time { return screentest.Now.Add(-time.Duration(minutes) * time.Minute) }

// tacos is a ticket of table 7 with three tacos at 10.50, ordered some minutes ago.
func tacos(folio int, state string, ordered int) wire.Ticket {
	t := wire.Ticket{Folio: folio, Table: "7", State: state, Created: ago(ordered), Lines: []wire.Line{
		{Number: 1, Name: "Tacos", Quantity: 3, PriceCents: 1050, State: state, Fired: ago(ordered)},
	}}
	if state == wire.Delivered || state == wire.Cancelled {
		t.Closed = ago(ordered - 10)
	}
	return t
}

// openTable shows table 7, once its closed tickets have been read or that has failed.
func openTable(k *screentest.Kitchen, open ...wire.Ticket) *screen {
	k.Board.Open = open
	s := screentest.Open(k, func(a *app.App) *screen { return newScreen(a, order.New(a)) })
	s.app.Screen = screenID
	s.open("7")
	s.view()
	k.Until("the table's tickets", func() bool { return s.history.Complete || s.history.Err != nil })
	return s
}

// submit calls a dialog's action, and returns the request that it made about a ticket.
func submit(k *screentest.Kitchen, s *screen, action func(), answer ...frames.Response) frames.Request {
	k.Answers, k.Writes = answer, nil
	action()
	action() // a double tap
	k.Until("the answer", func() bool { return !s.app.Pending(app.Ticket(1)) })
	if len(k.Writes) != 1 {
		return frames.Request{Body: fmt.Sprint(len(k.Writes), " requests")}
	}
	return k.Writes[0]
}

func shown(s *screen) string { return screentest.Markup(s.view()) }

func TestTablesKeepTheOrderOfTheirNames(t *testing.T) {
	var board wire.Board
	for _, name := range []string{"Terraza 10", "10", "Mesa 7", "Barra", "2", "#7", "terraza 2"} {
		board.Open = append(board.Open, wire.Ticket{Table: name})
	}
	board.Shift.Start = ago(60)
	board.Recent = []wire.Ticket{
		{Table: "3", State: wire.Delivered, Closed: ago(5)}, {Table: "4", State: wire.Cancelled, Closed: ago(5)}, {Table: "5", State: wire.Delivered, Closed: ago(90)},
	}
	var got []string
	for _, table := range tablesOf(&board) {
		got = append(got, fmt.Sprint(table.key, ":", len(table.open)))
	}
	if want := []string{"2:1", "3:0", "7:2", "10:1", "barra:1", "terraza 2:1", "terraza 10:1"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestATileSaysFirstWhatIsReady(t *testing.T) {
	late := tacos(1, wire.Preparing, 30)
	late.Due = ago(1)
	for want, open := range map[string][]wire.Ticket{
		"3 listos|3 Tacos":                {late, tacos(2, wire.Ready, 5)},
		"Retrasada|3 en cocina · 30 min":  {late},
		"3 en cocina · 5 min|3 en espera": {tacos(1, wire.Held, 40), tacos(2, wire.Received, 5)},
		"3 en espera|Nada en cocina":      {tacos(1, wire.Held, 40)},
		"Servida|":                        nil,
	} {
		_, headline, detail := (&table{open: open}).status(screentest.Now)
		if got := strings.ReplaceAll(headline+"|"+detail, "\u00a0", " "); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestTheChimeSoundsOnceForWhatBecomesReady(t *testing.T) {
	screentest.Run(t, func(t *testing.T, k *screentest.Kitchen) {
		s := openTable(k, tacos(1, wire.Received, 5))
		chimes := func(state string) int {
			k.Chimes, k.Board.Open = 0, []wire.Ticket{tacos(1, state, 5)}
			k.Publish()
			if k.Chimes > 0 && !s.app.Live.Chimes() {
				t.Error("hidden, it would not have followed the board")
			}
			return k.Chimes
		}
		got := []int{chimes(wire.Ready)}
		s.toggleSound()
		got = append(got, chimes(wire.Preparing), chimes(wire.Ready), chimes(wire.Ready))
		s.app.Screen = "cocina"
		got = append(got, chimes(wire.Preparing), chimes(wire.Ready))
		if want := []int{0, 0, 1, 0, 0, 0}; !slices.Equal(got, want) || !openTable(k).sound {
			t.Errorf("chimes = %v, want %v; storage holds %q", got, want, k.Storage)
		}
	})
}

func TestAnUnconfirmedVoidOrRemakeIsRetriedWithItsKey(t *testing.T) {
	for _, a := range []action{void, remake} {
		screentest.Run(t, func(t *testing.T, k *screentest.Kitchen) {
			s := openTable(k, tacos(1, wire.Preparing, 5))
			ask := func() *portionsDialog {
				d := lineRef{s, 1, 1, "Tacos"}.portionsDialog(a)
				s.dialog = d
				return d
			}
			d := ask()
			d.send()
			testkit.Says(t, shown(s), "Elige o escribe un motivo")
			d.reason, d.quantity = "Frío", 2
			first := submit(k, s, d.send)
			testkit.Says(t, first.Path+first.Body, "api/comandas/1/lineas/1/"+string(a)+`{"motivo":"Frío","cantidad":2}`)

			// The waiter closes the dialog, and the line shrinks before it is opened again.
			s.closeDialog()
			k.Board.Open[0].Lines[0].Quantity = 1
			k.Publish()
			d = ask()
			testkit.Says(t, shown(s), "no confirmó", "Reintentar")
			retry := submit(k, s, d.send, screentest.Replay(wire.Ticket{}))
			if retry.Body != first.Body || !slices.Equal(retry.Headers, first.Headers) || s.dialog != nil {
				t.Errorf("%q was retried as %q", first, retry)
			}
			testkit.Says(t, s.app.Notice.Text, "no se repitió")

			d = ask()
			d.reason = "Frío"
			if next := submit(k, s, d.send); next.Headers.Get("Idempotency-Key") == first.Headers.Get("Idempotency-Key") {
				t.Errorf("the next request reuses the key: %q", next)
			}
		})
	}
}

func TestADialogSaysWhenItsLineIsGone(t *testing.T) {
	screentest.Run(t, func(t *testing.T, k *screentest.Kitchen) {
		s := openTable(k, tacos(1, wire.Preparing, 5))
		s.dialog = lineRef{s, 1, 1, "Tacos"}.portionsDialog(void)
		k.Board.Open[0].Lines[0].Number = 2
		k.Publish()
		if page := shown(s); !strings.Contains(page, "Ya no está en la comanda #1") || strings.Contains(page, `type="submit"`) {
			t.Errorf("it shows %s", page)
		}
	})
}

func TestEditingANoteLeavesSomeoneElsesAllergy(t *testing.T) {
	screentest.Run(t, func(t *testing.T, k *screentest.Kitchen) {
		s := openTable(k, tacos(1, wire.Received, 5))
		d := &editDialog{lineRef: lineRef{s, 1, 1, "Tacos"}, shown: k.Board.Open[0].Lines[0], note: "sin sal"}
		k.Board.Open[0].Lines[0].Allergy = "nuez"
		k.Publish()
		for _, attempt := range []string{"first", "second"} {
			if r := submit(k, s, d.save); r.Body != `{"nota":"sin sal"}` {
				t.Errorf("the %s attempt sent %q", attempt, r)
			}
		}
		// The lost attempt may have arrived, so going back to the first note must be sent too.
		d.note = ""
		testkit.Says(t, submit(k, s, d.save).Body, `{"nota":""}`)
	})
}

func TestTheTotalIsOfTheTicketsThatTheWaiterChooses(t *testing.T) {
	screentest.Run(t, func(t *testing.T, k *screentest.Kitchen) {
		k.Closed = []wire.Ticket{tacos(4, wire.Cancelled, 18), tacos(2, wire.Delivered, 25), tacos(1, wire.Delivered, 200)}
		open := tacos(3, wire.Preparing, 20)
		open.Lines = append(open.Lines, wire.Line{Number: 2, Quantity: 1, PriceCents: 1050, Remade: "Frío"})
		s := openTable(k, open)
		b := newBill(s)
		s.dialog = b
		testkit.Says(t, shown(s), "<strong>6300 </strong>", "Sin contar 1 comanda")

		b.chosen[1] = true
		k.Board.Open[0].Lines[0].NoPrice, k.Board.Open[0].Lines[0].PriceCents = true, 0
		k.Publish()
		if page := shown(s); !strings.Contains(page, "<strong>6300  + 3 sin precio</strong>") || strings.Contains(page, "Sin contar") {
			t.Errorf("it shows %s", page)
		}
	})
}

func TestAServedTableIsChargedItsLatestTicket(t *testing.T) {
	screentest.Run(t, func(t *testing.T, k *screentest.Kitchen) {
		k.Closed = []wire.Ticket{tacos(2, wire.Delivered, 25), tacos(1, wire.Delivered, 200)}
		s := openTable(k)
		b := newBill(s)
		s.dialog = b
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

func TestATotalWarnsUntilTheClosedTicketsAreRead(t *testing.T) {
	screentest.Run(t, func(t *testing.T, k *screentest.Kitchen) {
		k.Closed = nil
		s := openTable(k, tacos(2, wire.Preparing, 20))
		b := newBill(s)
		testkit.Says(t, screentest.Markup(b.view()), "pueden faltar")
		k.Closed = []wire.Ticket{tacos(1, wire.Delivered, 25)}
		k.Until("the warning to go", func() bool { return !strings.Contains(screentest.Markup(b.view()), "tables-incomplete") })
		testkit.Says(t, screentest.Markup(b.view()), "<strong>6300 </strong>")
	})
}
