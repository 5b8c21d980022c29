package menu_test

import (
	"encoding/json"
	"fmt"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/core/kitchen"
)

func TestJSONShapes(t *testing.T) {
	const dishes = `[{"name":"Sope","price":30.5,"tags":["maíz"],"id":7},{"price":"$20","name":"Agua","category":"Bar","available":false}]`
	for _, file := range list(dishes, "\ufeff\n"+dishes, `{"taxes":[{"name":"IVA"}],"items":`+dishes+`,"stores":[]}`) {
		r := expect(t, file, outcome{source: "JSON", dishes: list("Sope||3050", "Agua|Bar|2000|||agotado"), warnings: list("1: «tags»")})
		if id := r.Listings[0].ID; id != "" {
			t.Errorf("another system's id became %q", id)
		}
	}
}

func TestJSONNumbersAreExact(t *testing.T) {
	expect(t, `[{"name":"A","price":1.250},{"name":"B","price":1e3},{"name":"C","price":19.99},{"name":"D","price":null},{"name":"E"}]`, outcome{
		dishes:   list("A||125", "B||100000", "C||1999", "D||sin precio", "E||sin precio"),
		warnings: list("4: (2): «D», «E»"),
	})
	expectRefusal(t, `[{"name":"A","price":"1,250"},{"name":"B","price":2.5}]`, "Fila 1", "ambiguo")
	expectRefusal(t, `[{"nombre":"A","precio_centavos":12.5}]`, "Fila 1", "fracciones de centavo")
}

func TestJSONEscapesAndNesting(t *testing.T) {
	expect(t, `[ {"notas":{"a":["]}\"",{}]}, "n\u0061me" : "Pi\u00f1a \"\ud83c\udf4d\" \\" ,"price": 3 } ]`, outcome{dishes: list(`Piña "🍍" \||300`)})
}

func TestOwnJSONReadsBack(t *testing.T) {
	want := []kitchen.Listing{
		{ID: "sope-1", Name: "Sope", Category: "Antojitos", PriceCents: 3050, Station: "comal", Minutes: 8},
		{ID: "sope-2", Name: "Sope", Category: "Antojitos", PriceCents: 3050, Station: "comal", Minutes: 8, SoldOut: true},
		{ID: "total", Name: "Total", Category: "-", Station: "cocina", Minutes: 15},
		{ID: "pesca", Name: "Pesca", NoPrice: true, Allergens: "pescado", Station: "cocina", Minutes: 15},
	}
	var carta []map[string]any
	for i, l := range want {
		want[i].OnSale = !l.SoldOut
		carta = append(carta, map[string]any{
			"id": l.ID, "nombre": l.Name, "categoria": l.Category, "precio_centavos": l.PriceCents,
			"estacion": l.Station, "minutos": l.Minutes, "disponible": !l.SoldOut, "sin_precio": l.NoPrice, "alergenos": l.Allergens,
		})
	}
	for _, document := range []any{carta, map[string]any{"version": 4, "comandas": []any{}, "carta": carta, "retirados": carta[:1]}} {
		file, err := json.Marshal(document)
		if err != nil {
			t.Fatal(err)
		}
		if r := mustRead(t, string(file)); !slices.Equal(r.Listings, want) || r.Source.ES != "Tizón" || r.Warnings != nil {
			t.Errorf("%s read back as %+v", file, r)
		}
	}
	if r := mustRead(t, "id,nombre,precio_centavos\nx9,Sope,3050"); r.Listings[0] != (kitchen.Listing{Name: "Sope", PriceCents: 3050}) {
		t.Errorf("a table with the same columns gave %+v", r.Listings[0])
	}
}

func TestRefusedJSON(t *testing.T) {
	const sope = `{"name":"Sope","price":30}`
	var keys strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&keys, `,"k%d":0`, i)
	}
	for file, parts := range map[string][]string{
		"[\n" + sope + ",\n]":      {"línea 3", "no es válido"},
		"[\n" + sope + "\n":        {"línea 2", "incompleto"},
		sope + "\n" + sope:         {"línea 2", "no es válido"},
		strings.Repeat("[", 20000): {"10000 niveles"},
		sope:                       {"no tiene una lista"},
		`{"":0` + strings.Repeat(`,"":[]`, 101) + `}`:   {"100 listas"},
		"// exported\n[" + sope + "]":                   {"línea 1", "no es válido"},
		"```json\n[" + sope + "]\n```":                  {"línea 1", "no es válido"},
		`[]`:                                            {"ningún platillo"},
		`{"carta":[],"retirados":[` + sope + `]}`:       {"ningún platillo"},
		`{"items":[{"price":30}],"tags":[]}`:            {"falta la columna del nombre", "«price»"},
		`{"a":[` + sope + `],"b":[` + sope + `]}`:       {"varias listas", "«a», «b»"},
		`{"carta":[` + sope + `],"carta":[]}`:           {"varias listas"},
		`[` + sope + `,"Agua"]`:                         {"Fila 2", "no es un objeto"},
		`[{"name":"A","price":1,"price":2}]`:            {"Fila 1", "«price» aparece dos veces"},
		`[{"name":"A","price":{"amount":1}}]`:           {"Fila 1", "«price» debe ser un texto o un número"},
		`[{"name":"A","price":true}]`:                   {"Fila 1", "no es una cantidad"},
		`[{"name":"A","price":1` + keys.String() + `}]`: {"Fila 1", "1000 columnas"},
		`[{"id":"a","nombre":"A","precio_centavos":1},{"id":"A","nombre":"B","precio_centavos":1}]`: {"Fila 2", "ya es el de la fila 1"},
	} {
		expectRefusal(t, file, parts...)
	}
}

// Deep recursion would end a WebAssembly runtime, so nesting must cost no stack.
func TestDeepJSONIsReadWithoutRecursion(t *testing.T) {
	defer debug.SetMaxStack(debug.SetMaxStack(256 << 10))
	deep := strings.Repeat(`[{"a":`, 4900) + "0" + strings.Repeat("}]", 4900)
	expect(t, `{"extra":`+deep+`,"items":[{"name":"Sope","price":30,"notes":`+deep+`}]}`, outcome{dishes: list("Sope||3000")})
	expectRefusal(t, `[{"name":"Sope","price":`+deep+`}]`, "Fila 1", "«price» debe ser")
}
