package order

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/internal/testkit"
	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/screens/screentest"
)

const draftKey = "tizon:draft:http://127.0.0.1:38417/"

// Each fixture is the localStorage of a browser that was given a token and sent an
// order that got no answer, with the body of that request.
func TestAnUnconfirmedOrderOfEachVersionOpensWholeAndIsRetriedUnchanged(t *testing.T) {
	for file, want := range map[string]struct {
		table, path, key string
		lines            []draftLine
	}{
		"storage-v1.json": {"Terraza 2", "api/comandas", "415df459ca23b795301f2bde8f174c3a", []draftLine{
			{ID: 1, Dish: "arrachera", Name: "Arrachera", Quantity: 2, Allergy: true, Allergen: "nuez"},
			{ID: 2, Dish: "cafe-de-olla", Name: "Café de olla", Quantity: 1, Note: "sin «cebolla» <b>"},
		}},
		"storage-v2.json": {"7", "api/comandas/104/lineas", "9c1d6a0e47b3f2588d0c31e7a5b94f26", []draftLine{
			{ID: 1, Dish: "arrachera", Name: "Arrachera", Quantity: 2, Note: "término medio", Allergy: true, Allergen: "nuez"},
			{ID: 2, Dish: "flan", Name: "Flan", Quantity: 1, Held: true},
		}},
	} {
		fixture, err := os.ReadFile("testdata/" + file)
		if err != nil {
			t.Fatal(err)
		}
		stored := testkit.Decode[struct {
			Storage map[string]string
			Sent    string
		}](t, string(fixture))
		screentest.Run(t, func(t *testing.T, k *screentest.Kitchen) {
			k.Storage = stored.Storage
			openForm(k)
			f := openForm(k) // reads what the first tab stored on opening it
			if f.draft.Table != want.table || !slices.Equal(f.draft.Lines, want.lines) || !f.draft.locked() {
				t.Errorf("%s opened as %+v", file, f.draft)
			}
			retry := send(k, f, screentest.Replay(wire.Ticket{Folio: 108}))
			if retry.Body != stored.Sent || retry.Path != want.path || keyOf(retry) != want.key || k.Storage[draftKey] != "" {
				t.Errorf("%s was sent again as %q, and left %q stored", file, retry, k.Storage[draftKey])
			}
			if got := retry.Headers.Get("Authorization"); got != "Bearer brasa-y-ceniza" {
				t.Errorf("%s: Authorization is %q", file, got)
			}
		})
	}
}

func TestAnUnsentOrderOfVersion1KeepsItsAllergies(t *testing.T) {
	long := strings.Repeat("n", wire.MaxAllergyLength+1)
	screentest.Run(t, func(t *testing.T, k *screentest.Kitchen) {
		k.Storage[draftKey] = `{"table":"7","key":"","lines":[{"id":1,"dish":"flan","quantity":1,"note":"nuez","allergy":true},
			{"id":2,"dish":"flan","quantity":1,"note":"` + long + `","allergy":true}]}`
		r := send(k, openForm(k))
		want := `{"mesa":"7","lineas":[{"platillo":"flan","cantidad":1,"alergia":"nuez"},{"platillo":"flan","cantidad":1,"nota":"Alergia: ` + long + `"}]}`
		if r.Body != want || keyOf(r) == "" {
			t.Errorf("it was sent as %q", r)
		}
	})
}

func TestAnOrderInTwoTabsIsSentOnce(t *testing.T) {
	screentest.Run(t, func(t *testing.T, k *screentest.Kitchen) {
		one := flanFor(k, "7")
		other := openForm(k)
		other.add(&k.Board.Menu[0])
		one.send()
		if one.sending || one.draft.Lines[0].Quantity != 2 {
			t.Fatalf("the other tab's edit must be shown before it is sent; the draft is %+v", one.draft)
		}
		send(k, one, screentest.Reply(201, wire.Ticket{Folio: 1}))
		send(k, other)
		if len(k.Writes) != 1 || len(other.draft.Lines) != 0 {
			t.Errorf("%d requests, and the other tab holds %+v", len(k.Writes), other.draft)
		}
		testkit.Says(t, other.app.Notice.Text, "otra pestaña")
	})
}

// A browser takes a moment to tell one tab what another has stored.
func TestTabsThatSendAtOnceShareAKeyAndTheNextOrderHasItsOwn(t *testing.T) {
	screentest.Run(t, func(t *testing.T, k *screentest.Kitchen) {
		one := flanFor(k, "7")
		other, stale := openForm(k), k.Storage[draftKey]
		first := send(k, one, screentest.Reply(201, wire.Ticket{Folio: 1}))
		k.Storage[draftKey] = stale
		second := send(k, other, screentest.Replay(wire.Ticket{Folio: 1}))
		next := send(k, flanFor(k, "7"))
		if keyOf(first) == "" || keyOf(second) != keyOf(first) || second.Body != first.Body || keyOf(next) == keyOf(first) {
			t.Errorf("the requests were %q", []frames.Request{first, second, next})
		}
	})
}
