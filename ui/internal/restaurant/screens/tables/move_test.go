package tables

import (
	"testing"

	"github.com/tizon-mcp/tizon/internal/testkit"
	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/screens/screentest"
)

func TestAPartyTakesItsRecentTicketsToAnotherTable(t *testing.T) {
	for table, want := range map[string]string{"7": `{"mesa":"9","con":[3,2]}`, "Para llevar": `{"mesa":"9"}`} {
		screentest.Run(t, func(t *testing.T, k *screentest.Kitchen) {
			tickets := []wire.Ticket{tacos(1, wire.Received, 5), tacos(3, wire.Received, 4), tacos(2, wire.Delivered, 50), tacos(9, wire.Delivered, 300)}
			for i := range tickets {
				tickets[i].Table = table
			}
			tickets[2].Allergies = []string{"nuez"}
			k.Closed = tickets[2:]
			s := openTable(k, tickets[:2]...)
			s.open(table)
			k.Until("the table's tickets", func() bool { return len(s.history.Tickets(table)) == 4 })
			d := newMoveDialog(s, 1)
			s.dialog, d.to = d, "9"
			testkit.Says(t, words(d.view()), "Alergia: nuez")
			if r := submit(k, s, d.move); r.Path != "api/comandas/1" || r.Body != want {
				t.Errorf("from %s it sent %q, want %s", table, r, want)
			}
		})
	}
}

func TestTheScreenAndAnUnsentOrderFollowAMove(t *testing.T) {
	screentest.Run(t, func(t *testing.T, k *screentest.Kitchen) {
		k.Closed, k.Board.Menu = []wire.Ticket{tacos(1, wire.Delivered, 50)}, []wire.Dish{{ID: "flan"}}
		s := openTable(k)
		s.form.Begin("7", 0)
		d := newMoveDialog(s, 1)
		s.dialog, d.to = d, "9"
		submit(k, s, d.move, screentest.Reply(200, wire.Ticket{Table: "9"}))
		testkit.Says(t, k.Location, "#mesas/9")
		testkit.Says(t, words(s.form.Screen().View()), "Mesa 9", "Antes: Mesa 7")
	})
}
