package menu

import (
	"context"
	"errors"
	"net/url"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/internal/testkit"
	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/screens/screentest"
)

func openApp(k *screentest.Kitchen) *restaurant.App {
	k.Board.Menu = []wire.Dish{
		{ID: "agua", Name: "Agua", Category: "Bebidas", PriceCents: 3000, Station: "barra", Minutes: 15, Available: true},
		{ID: "flan", Name: "Flan", Category: "Postres", PriceCents: 6000, Station: "cocina", Minutes: 15, Available: true},
	}
	k.Board.Categories = []wire.Category{{Name: "Bebidas", Dishes: 1, Station: "barra"}, {Name: "Postres", Dishes: 1}}
	return screentest.Open(k, func(a *restaurant.App) *restaurant.App { return a })
}

// save returns the body that the form sent, or "" if it sent none.
func save(k *screentest.Kitchen, f *dishForm, answer frames.Response) string {
	before := len(k.Writes)
	k.Answers = []frames.Response{answer}
	f.save()
	k.Until("the answer", func() bool { return !f.app.Pending(savingDish) && (f.closed || f.err != nil || len(f.conflicts()) > 0) })
	if len(k.Writes) == before {
		return ""
	}
	return k.Writes[before].Body
}

func TestTheDishFormSavesWhatItShowsAndNothingElse(t *testing.T) {
	screentest.Run(t, func(t *testing.T, k *screentest.Kitchen) {
		a := openApp(k)
		for _, c := range []struct {
			dish               int
			field, typed, want string
		}{
			{0, wire.FieldCategory, "Postres", `{"categoria":"Postres","estacion":"Barra","antes":{"categoria":"Bebidas","estacion":"Barra"}}`},
			{1, wire.FieldCategory, "bebidas", `{"categoria":"bebidas","estacion":"Cocina","antes":{"categoria":"Postres","estacion":"Cocina"}}`},
			{1, wire.FieldCategory, "Otros", `{"categoria":"Otros","antes":{"categoria":"Postres"}}`},
			{1, wire.FieldPrice, "245,50", `{"precio":"245,50","antes":{"precio":"60.00"}}`},
		} {
			f := newDishForm(a, &k.Board.Menu[c.dish])
			f.typed[c.field] = c.typed
			if got := save(k, f, screentest.Reply(200, nil)); got != c.want {
				t.Errorf("after %s is typed it sends %s, want %s", c.typed, got, c.want)
			}
		}
	})
}

func TestTheSecondEditorSeesTheFirstsValueAndChooses(t *testing.T) {
	screentest.Run(t, func(t *testing.T, k *screentest.Kitchen) {
		a := openApp(k)
		f := newDishForm(a, &k.Board.Menu[1])
		f.typed[wire.FieldAllergens] = "leche"
		k.Board.Menu[1].Allergens = "nuez" // and this page has not heard yet
		k.Board.Version++
		save(k, f, screentest.Reply(409, protocol.Problem{Status: 409, Code: wire.MenuChangedCode, Detail: "Alguien cambió alergenos."}))
		testkit.Says(t, screentest.Markup(f.view()), "carte-conflict", ">nuez<", `value="leche"`)
		if sent := save(k, f, screentest.Reply(200, nil)); sent != "" {
			t.Errorf("it sent %s before anything was chosen", sent)
		}
		f.settle(f.conflicts()[0], "leche")
		testkit.Says(t, save(k, f, screentest.Reply(200, nil)), `{"alergenos":"leche","antes":{"alergenos":"nuez"}}`)
	})
}

func TestTheDishFormWarnsOfAnothersName(t *testing.T) {
	screentest.Run(t, func(t *testing.T, k *screentest.Kitchen) {
		a := openApp(k)
		f := newDishForm(a, &k.Board.Menu[1])
		for typed, want := range map[string]bool{"Flan": false, "Pay": false, "AGUA": true} {
			f.typed[wire.FieldName] = typed
			if got := strings.Contains(screentest.Markup(f.view()), "carte-namesake"); got != want {
				t.Errorf("warns of %q: %v", typed, got)
			}
		}
	})
}

func previewOf(k *screentest.Kitchen, report wire.MenuReport) *importer {
	m := &importer{app: openApp(k), file: &menuFile{name: "carta.csv", choices: url.Values{}}}
	m.app.OnBoard(m.noteBoard)
	report.Dishes, report.MenuVersion = k.Board.Menu, "1"
	k.Answers = []frames.Response{screentest.Reply(200, report)}
	m.read("")
	k.Until("the preview", m.previewing)
	return m
}

func TestThePreviewShowsEveryChange(t *testing.T) {
	screentest.Run(t, func(t *testing.T, k *screentest.Kitchen) {
		report := wire.MenuReport{
			Repriced:       []wire.DishPair{{Before: wire.Dish{PriceCents: 5000}, After: wire.Dish{ID: "flan", NoPrice: true}}},
			CarriedRenames: []wire.Rename{{DishPair: wire.DishPair{Before: wire.Dish{ID: "flan", Allergens: "huevo", Left: new(4)}}, Fields: []string{"alergenos", "quedan"}}},
		}
		for field, values := range map[string][2]any{
			"nombre": {"Pay", "Flan"}, "categoria": {"Otros", "Postres"}, "precio_centavos": {5000, 0}, "sin_precio": {false, true}, "estacion": {"horno", "barra"},
			"minutos": {5, 1440}, "alergenos": {"nuez", "leche"}, "disponible": {true, false}, "quedan": {3, nil},
		} {
			report.Changes = append(report.Changes, wire.FieldChange{ID: "flan", Field: field, Before: values[0], After: values[1]})
		}
		shown := screentest.Markup(previewOf(k, report).view())
		testkit.Says(t, shown, "Pay → Flan", "Otros → Postres", "5000 ", "Horno → Barra", "5 → 1440", "nuez → leche", "a la venta → agotado", "3 → sin contar",
			"conserva: alérgenos (huevo), quedan 4", `data-no_conservar="flan"`, `data-reemplazar="1"`)
		if rows := strings.Count(shown, " → "); rows != 8 {
			t.Errorf("%d changes are shown, want 8, with one for the price", rows)
		}
	})
}

func TestAnImportWhoseReplyIsLostIsUnconfirmedUntilTheKitchenAnswers(t *testing.T) {
	for name, arrives := range map[string]string{"it was imported": "in time", "it is imported later": "late"} {
		t.Run(name, func(t *testing.T) {
			screentest.Run(t, func(t *testing.T, k *screentest.Kitchen) {
				m := previewOf(k, wire.MenuReport{})
				serve, reachable, imported, asked := k.Serve, false, arrives == "in time", 0
				k.Serve = func(ctx context.Context, address string, r frames.Request) (frames.Response, error) {
					switch {
					case r.Reads():
						return serve(ctx, address, r)
					case !reachable:
						asked++
						return frames.Response{}, errors.New("no network")
					}
					return screentest.Reply(200, wire.MenuReport{Dishes: k.Board.Menu, MenuVersion: "2", Unchanged: imported}), nil
				}
				m.confirm()
				k.Until("a second look", func() bool { return asked > 2 })
				testkit.Says(t, screentest.Markup(m.view()), "Sin confirmar")

				reachable = true
				if !imported {
					k.Until("the answer", func() bool { return !m.file.busy })
					testkit.Says(t, screentest.Markup(m.view()), "hasta ahora la carta no tiene este archivo")
					imported, k.Board.Menu[0].PriceCents = true, 3500
					k.Publish()
				}
				k.Until("the truth", func() bool { return m.file == nil })
				testkit.Says(t, m.app.Notice.Text, "Carta importada")
			})
		})
	}
}
