package order

import (
	"strings"
	"testing"
	"time"

	"github.com/tizon-mcp/tizon/internal/testkit"
	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/screens/screentest"
)

// flanForParty opens a form that holds a flan for the guests of ticket 1, at table 4.
func flanForParty(k *screentest.Kitchen) *Form {
	f := openForm(k)
	f.Begin("4", 1)
	f.add(&k.Board.Menu[0])
	return f
}

func TestAnAdditionFollowsItsTicketToAnotherTable(t *testing.T) {
	screentest.Run(t, func(t *testing.T, k *screentest.Kitchen) {
		k.Board.Open = []wire.Ticket{{Folio: 1, Table: "4"}}
		flanForParty(k)
		k.CloseTabs()
		k.Board.Open = []wire.Ticket{{Folio: 1, Table: "9"}, {Folio: 2, Table: "4"}}
		f := openForm(k)
		testkit.Says(t, shown(f), "Agregar a la #1", `value="9"`, "Cambiaron de mesa")
		testkit.Says(t, send(k, f).Path, "api/comandas/1/lineas")
	})
}

func TestADessertAndItsAllergyFollowADeliveredTicketThatHasLeftTheBoard(t *testing.T) {
	screentest.Run(t, func(t *testing.T, k *screentest.Kitchen) {
		k.Closed = []wire.Ticket{{Folio: 1, Table: "4", Closed: screentest.Now.Add(-time.Hour), Allergies: []string{"nuez"}}}
		f := flanForParty(k)
		k.Until("the table's allergy", func() bool { return strings.Contains(shown(f), "nuez") })
		k.Closed[0].Table, k.LostReads = "9", 1
		k.Publish()
		k.Until("the new table and its allergy", func() bool { return strings.Contains(shown(f), "nuez") && f.draft.Table == "9" })
		testkit.Says(t, send(k, f).Body, `{"mesa":"9",`)
	})
}

func TestADraftForOtherGuestsStaysAtItsTable(t *testing.T) {
	for want, change := range map[string]func(*draft){
		"5": func(d *draft) { d.setTable("5") },
		"4": func(d *draft) { d.Folio, d.Party = 0, 0 },
	} {
		screentest.Run(t, func(t *testing.T, k *screentest.Kitchen) {
			k.Board.Open = []wire.Ticket{{Folio: 1, Table: "4"}}
			f := flanForParty(k)
			f.edit(change)
			f.view()
			k.Board.Open[0].Table = "9"
			k.Publish()
			testkit.Says(t, send(k, f).Body, `{"mesa":"`+want+`",`)
		})
	}
}

func TestAnUnconfirmedOrderIsRetriedUnchangedAfterItsPartyMoves(t *testing.T) {
	screentest.Run(t, func(t *testing.T, k *screentest.Kitchen) {
		k.Board.Recent = []wire.Ticket{{Folio: 1, Table: "4", Closed: screentest.Now}}
		f := flanForParty(k)
		first := send(k, f)
		k.Board.Recent[0].Table = "9"
		k.Publish()
		f.TableMoved("4", "9")
		if retry := send(k, f); retry.Body != first.Body || keyOf(retry) != keyOf(first) || f.draft.Table != "4" {
			t.Errorf("%q was retried as %q, and shown for table %s", first, retry, f.draft.Table)
		}
	})
}
