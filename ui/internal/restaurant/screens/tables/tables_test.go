package tables

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	g "maragu.dev/gomponents"

	"github.com/tizon-mcp/tizon/internal/testkit"
	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/screens/order"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/screens/screentest"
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
	s := screentest.Open(k, func(a *restaurant.App) *screen { return newScreen(a, order.New(a)) })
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
	k.Until("the answer", func() bool { return !s.app.Pending(restaurant.Ticket(1)) })
	if len(k.Writes) != 1 {
		return frames.Request{Body: fmt.Sprint(len(k.Writes), " requests")}
	}
	return k.Writes[0]
}

func shown(s *screen) string { return screentest.Markup(s.view()) }

var tags = regexp.MustCompile(`<[^>]*>`)

// words returns a view's text, with plain spaces.
func words(view g.Node) string {
	return strings.ReplaceAll(tags.ReplaceAllString(screentest.Markup(view), ""), "\u00a0", " ")
}

// reload closes the page, and opens it again on the list of tables.
func reload(k *screentest.Kitchen) *screen {
	k.CloseTabs()
	s := screentest.Open(k, func(a *restaurant.App) *screen { return newScreen(a, order.New(a)) })
	s.app.Screen = screenID
	s.view()
	return s
}

func TestTablesKeepTheOrderOfTheirNames(t *testing.T) {
	var board wire.Board
	for _, name := range []string{"Terraza 10", "10", "Mesa 7", "Barra", "2", "#7", "terraza 2"} {
		board.Open = append(board.Open, wire.Ticket{Table: name})
	}
	board.Now, board.Shift.Start = ago(0), ago(60)
	board.Recent = []wire.Ticket{
		{Table: "3", State: wire.Delivered, Closed: ago(5)}, {Table: "4", State: wire.Cancelled, Closed: ago(5)}, {Table: "5", State: wire.Delivered, Closed: ago(150)},
	}
	var got []string
	for _, table := range tablesOf(&board, nil) {
		got = append(got, fmt.Sprint(table.key, ":", len(table.open)))
	}
	if want := []string{"2:1", "3:0", "4:0", "7:2", "10:1", "barra:1", "terraza 2:1", "terraza 10:1"}; !slices.Equal(got, want) {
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
		"Hora errónea|3 en cocina":        {tacos(1, wire.Received, -90)},
		"Servida|":                        nil,
	} {
		_, headline, detail := (&table{open: open}).status(screentest.Now)
		if got := strings.ReplaceAll(headline, "\u00a0", " ") + "|" + words(detail); got != want {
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

func TestAWrongAllergyIsCorrectedWhereverItSits(t *testing.T) {
	allergic := func(state string, change func(*wire.Ticket)) wire.Ticket {
		ticket := tacos(1, state, 30)
		ticket.Lines[0].Allergy, ticket.Allergies = "nuez", []string{"nuez"}
		change(&ticket)
		return ticket
	}
	voidIt := func(t *wire.Ticket) { t.Voided = []wire.VoidedLine{{Line: t.Lines[0], Reason: "Error al ordenar"}} }
	for name, c := range map[string]struct {
		ticket       wire.Ticket
		opener, want string
	}{
		"a delivered ticket": {allergic(wire.Delivered, func(*wire.Ticket) {}), "tables-line-open", `{"alergia":""}`},
		"a cancelled line":   {allergic(wire.Cancelled, func(t *wire.Ticket) { t.Lines[0].State = wire.Received }), "tables-line-open", `{"alergia":""}`},
		"a voided line": {allergic(wire.Received, func(t *wire.Ticket) {
			voidIt(t)
			t.Lines[0].Number, t.Lines[0].Allergy = 2, ""
		}), "tables-aside tables-voided", `{"alergia":""}`},
		"voided portions of a line that was corrected since": {allergic(wire.Received, func(t *wire.Ticket) {
			voidIt(t)
			t.Lines[0].Allergy = "soya"
		}), "tables-aside tables-voided", `{"alergia":"soya"}`},
	} {
		screentest.Run(t, func(t *testing.T, k *screentest.Kitchen) {
			var open []wire.Ticket
			if c.ticket.IsOpen() {
				open = append(open, c.ticket)
			} else {
				k.Closed = append(k.Closed, c.ticket)
			}
			s := openTable(k, open...)
			testkit.Says(t, shown(s), `<button type="button" class="`+c.opener+`"`)
			d := lineRef{s, 1, 1, "Tacos"}.editDialog()
			s.dialog = d
			testkit.Says(t, shown(s), `name="alergia"`)
			d.allergy = strings.ReplaceAll(d.allergy, "nuez", "")
			if r := submit(k, s, d.save, screentest.Reply(200, wire.Ticket{})); r.Path != "api/comandas/1/lineas/1" || r.Body != c.want {
				t.Errorf("on %s it sent %q", name, r)
			}
		})
	}
}

func TestACorrectionSaysWhenAnotherLineKeepsTheAllergy(t *testing.T) {
	screentest.Run(t, func(t *testing.T, k *screentest.Kitchen) {
		ticket := tacos(1, wire.Received, 5)
		ticket.Lines[0].Allergy = "nuez"
		s := openTable(k, ticket)
		d := lineRef{s, 1, 1, "Tacos"}.editDialog()
		d.allergy = ""
		submit(k, s, d.save, screentest.Reply(200, wire.Ticket{Allergies: []string{"nuez"}}))
		testkit.Says(t, s.app.Notice.Text, "Otra línea aún dice «nuez».")
	})
}

func TestAButtonForSeveralLinesStandsForThoseThatItShows(t *testing.T) {
	screentest.Run(t, func(t *testing.T, k *screentest.Kitchen) {
		ticket := tacos(1, wire.Ready, 5)
		for i, state := range []string{wire.Held, wire.Ready, wire.Held} {
			ticket.Lines = append(ticket.Lines, wire.Line{Number: i + 2, Quantity: 1, State: state})
		}
		testkit.Says(t, screentest.Markup(openTable(k, ticket).ticketActions(ticket)), `lista[1 3]">Entregar los 4 listos`, `en_espera[2 4]">Disparar los 2 en espera`)
	})
}

func TestATicketFromAClockThatIsAheadSaysSo(t *testing.T) {
	screentest.Run(t, func(t *testing.T, k *screentest.Kitchen) {
		page := shown(openTable(k, tacos(1, wire.Received, 0), tacos(2, wire.Received, -90)))
		if first, second, _ := strings.Cut(page, `data-ticket="2"`); strings.Contains(first, "Hora errónea") || !strings.Contains(second, "Hora errónea") {
			t.Errorf("it shows %s", page)
		}
	})
}

func TestATableHasAnEntryInTheHistory(t *testing.T) {
	screentest.Run(t, func(t *testing.T, k *screentest.Kitchen) {
		k.Location += "#mesas"
		s := reload(k)
		expect := func(step, table string, history ...string) {
			t.Helper()
			got := strings.ReplaceAll(strings.Join(slices.Concat(k.Earlier, []string{k.Location}), " "), "http://page.test/", "")
			if s.table != table || got != strings.Join(history, " ") {
				t.Errorf("after %s it shows %q, and the history is %s", step, s.table, got)
			}
		}
		s.open("Patio 1/2")
		expect("opening", "Patio 1/2", "#mesas", "#mesas/Patio%201%2F2")
		s.back()
		expect("its own button", "", "#mesas")

		s.open("7")
		k.Back()
		s.enter("", false)
		expect("the browser's Back", "", "#mesas")

		s.enter("Patio%201%2F2", true)
		s.enter("", true)
		expect("returning from another screen", "Patio 1/2", "#mesas", "#mesas/Patio%201%2F2")
	})
}
