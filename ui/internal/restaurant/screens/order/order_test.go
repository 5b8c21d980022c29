package order

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tizon-mcp/tizon/internal/prose"
	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/internal/testkit"
	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/screens/screentest"
)

func openForm(k *screentest.Kitchen) *Form {
	k.Board.Menu = nil
	for _, name := range []string{"Flan", "Bagel box", "Bagel", "Phở"} {
		k.Board.Menu = append(k.Board.Menu, wire.Dish{ID: prose.Slug(name), Name: name, Available: true})
	}
	return screentest.Open(k, New)
}

// flanFor opens a form that holds one flan.
func flanFor(k *screentest.Kitchen, table string) *Form {
	f := openForm(k)
	f.Begin(table, 0)
	f.add(&k.Board.Menu[0])
	return f
}

// send returns the request that the form made, if it made one.
func send(k *screentest.Kitchen, f *Form, answer ...frames.Response) frames.Request {
	before := len(k.Writes)
	k.Answers = answer
	f.send()
	k.Until("the answer", func() bool { return !f.sending })
	if len(k.Writes) == before {
		return frames.Request{}
	}
	return k.Writes[before]
}

func keyOf(r frames.Request) string { return r.Headers.Get("Idempotency-Key") }

func shown(f *Form) string { return screentest.Markup(f.view()) }

func TestEnterAddsTheDishOfThatName(t *testing.T) {
	screentest.Run(t, func(t *testing.T, k *screentest.Kitchen) {
		f := openForm(k)
		for _, f.finder.Query = range []string{"bagel", "pho"} {
			f.enterSearch()
		}
		if lines := f.draft.Lines; len(lines) != 2 || lines[0].Name != "Bagel" || lines[1].Name != "Phở" {
			t.Errorf("the draft holds %+v", lines)
		}
	})
}

func TestARetrySaysHowAnEditedTicketStands(t *testing.T) {
	screentest.Run(t, func(t *testing.T, k *screentest.Kitchen) {
		f := flanFor(k, "7")
		first := send(k, f)
		retry := send(k, f, screentest.Replay(wire.Ticket{Folio: 4, Table: "11", State: wire.Preparing, Lines: []wire.Line{{Name: "Bagel", Quantity: 3}}}))
		if retry.Body != first.Body || keyOf(retry) != keyOf(first) || len(f.draft.Lines) != 0 {
			t.Errorf("%q was retried as %q, and left %+v", first, retry, f.draft)
		}
		testkit.Says(t, f.app.Notice.Text, "#4 ya había llegado", "Mesa 11 · Preparando · 3\u00a0Bagel")
	})
}

func TestARetrySaysThatItsTicketWasCancelled(t *testing.T) {
	screentest.Run(t, func(t *testing.T, k *screentest.Kitchen) {
		f := flanFor(k, "7")
		first := send(k, f)
		send(k, f, screentest.Replay(wire.Ticket{Folio: 4, State: wire.Cancelled, Reason: "No hay gas"}))
		testkit.Says(t, shown(f), "se canceló: «No hay gas»", "order-expanded")
		if f.app.Notice != nil {
			t.Errorf("it also says %q", f.app.Notice.Text)
		}
		f.discardOrUndo()
		if again := send(k, f); again.Body != first.Body || keyOf(again) == keyOf(first) {
			t.Errorf("%q was ordered again as %q", first, again)
		}
	})
}

func TestAKeyThatAnotherTabUsedIsReplaced(t *testing.T) {
	screentest.Run(t, func(t *testing.T, k *screentest.Kitchen) {
		f := flanFor(k, "7")
		first := send(k, f, screentest.Reply(422, protocol.Problem{Code: codeKeyReused, Detail: "Esa clave…"}))
		testkit.Says(t, shown(f), "Otra pestaña ya envió")
		if again := send(k, f); keyOf(again) == keyOf(first) || keyOf(again) == "" {
			t.Errorf("%q was sent again as %q", first, again)
		}
	})
}

func TestTheAllergyButtonIsIndependentOfTheNote(t *testing.T) {
	const pressed = `class="button order-allergy" aria-pressed="true"`
	for _, note := range []string{"sin gluten", "no tiene alergias"} {
		screentest.Run(t, func(t *testing.T, k *screentest.Kitchen) {
			f := flanFor(k, "7")
			f.editLine(1, func(l *draftLine) { l.Note = note })
			for _, want := range []bool{false, true, false} {
				if got := strings.Contains(shown(f), pressed); got != want {
					t.Errorf("with the note %q, pressed is %t", note, got)
				}
				f.toggleAllergy(f.draft.Lines[0])
			}
			f.editLine(1, func(l *draftLine) { l.Allergen, l.Held = " nuez ", true })
			testkit.Says(t, send(k, f).Body, `"nota":"`+note+`","alergia":"nuez","en_espera":true`)
		})
	}
}

func TestAnUnmarkedAllergyIsNotSent(t *testing.T) {
	screentest.Run(t, func(t *testing.T, k *screentest.Kitchen) {
		f := flanFor(k, "7")
		f.markAll("nuez")
		f.toggleAllergy(f.draft.Lines[0])
		testkit.Says(t, send(k, f).Body, `[{"platillo":"flan","cantidad":1}]`)
	})
}

func TestATablesRecentAllergiesAreOfferedAndNotAssumed(t *testing.T) {
	screentest.Run(t, func(t *testing.T, k *screentest.Kitchen) {
		k.Board.Open = []wire.Ticket{{Folio: 3, Table: "#7", Allergies: []string{"Soya"}}, {Folio: 4, Table: "17", Allergies: []string{"huevo"}}}
		k.Closed = []wire.Ticket{
			{Folio: 2, Table: "7", Closed: screentest.Now.Add(-time.Hour), Allergies: []string{"Alergia: nuez", "soya"}},
			{Folio: 1, Table: "7", Closed: screentest.Now.Add(-3 * time.Hour), Allergies: []string{"camarón"}},
		}
		f := flanFor(k, "Mesa 7")
		f.view()
		k.Until("the table's tickets", func() bool { return f.history.Complete })
		if got := f.declared(); !slices.Equal(got, []declaration{{allergen: "Soya"}, {allergen: "nuez"}}) || f.draft.Lines[0].Allergy {
			t.Fatalf("it offers %v, on %+v", got, f.draft.Lines)
		}
		for _, allergen := range []string{"Soya", "nuez", "soya"} {
			f.markAll(allergen)
		}
		testkit.Says(t, send(k, f).Body, `"alergia":"Soya; nuez"`)
	})
}

func TestALineThatSellsOutIsNamedAndShownForAsLongAsItIsShort(t *testing.T) {
	screentest.Run(t, func(t *testing.T, k *screentest.Kitchen) {
		f := flanFor(k, "7")
		f.add(&k.Board.Menu[2])
		k.Board.Menu[2].Available = false
		// The kitchen's refusal arrives before the board that explains it.
		send(k, f, screentest.Reply(409, protocol.Problem{Code: codeSoldOut, Detail: "Quita la línea 2"}))
		if page := shown(f); !strings.Contains(page, "Se agotó: Bagel.") || strings.Contains(page, "Quita la línea") || !slices.Contains(k.ScrolledTo, "#order-line-2") {
			t.Errorf("it scrolled to %q, and shows %s", k.ScrolledTo, page)
		}
		if r := send(k, f); r.Path != "" {
			t.Errorf("it sent %q", r)
		}
		k.Board.Menu[2].Available = true
		k.Publish()
		if page := shown(f); strings.Contains(page, `role="alert"`) {
			t.Errorf("the message outlives its cause: %s", page)
		}
	})
}

func TestACountedDishStopsAtWhatIsLeft(t *testing.T) {
	screentest.Run(t, func(t *testing.T, k *screentest.Kitchen) {
		f := flanFor(k, "7")
		flan := &k.Board.Menu[0]
		flan.Left = new(2)
		k.Publish()
		f.add(flan)
		f.add(flan)
		if f.draft.Lines[0].Quantity != 2 {
			t.Errorf("the draft holds %+v", f.draft.Lines)
		}
		testkit.Says(t, shown(f), "Quedan 2")
		flan.Left = new(1)
		k.Publish()
		testkit.Says(t, shown(f), "Flan: queda 1.")
	})
}

func TestDishesAreAddedToATicketOnlyWhileItIsOpen(t *testing.T) {
	for path, open := range map[string][]wire.Ticket{"api/comandas/4/lineas": {{Folio: 4, Table: "7"}}, "api/comandas": nil} {
		screentest.Run(t, func(t *testing.T, k *screentest.Kitchen) {
			k.Board.Open = open
			f := flanFor(k, "7")
			f.Begin("7", 4)
			f.Begin("9", 5)
			testkit.Says(t, shown(f), "Envía o vacía primero esta comanda, que es de: Mesa 7.")
			if r := send(k, f); r.Path != path || keyOf(r) == "" {
				t.Errorf("it sent %q, want %s", r, path)
			}
		})
	}
}
