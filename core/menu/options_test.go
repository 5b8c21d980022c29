package menu_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/core/menu"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

// columns makes options from pairs of a field and a title.
func columns(pairs ...string) menu.Options {
	options := menu.Options{Columns: map[string]string{}}
	for i := 0; i < len(pairs); i += 2 {
		options.Columns[pairs[i]] = pairs[i+1]
	}
	return options
}

// expectChoice checks a refusal's words, and the layout that it offers.
func expectChoice(t *testing.T, file string, options menu.Options, words, layout string) {
	t.Helper()
	_, err := read(file, options)
	refused, ok := errors.AsType[*menu.LayoutError](err)
	if !ok {
		t.Fatalf("Read(%.200q) gave %v, want a refusal with a layout", file, err)
	}
	if got := fmt.Sprintf("%v %s %v", refused.Layout.Sheets, refused.Layout.Sheet, refused.Layout.Columns); !strings.Contains(err.Error(), words) || got != layout {
		t.Errorf("refused with %q and %s\nwant %q and %s", err, got, words, layout)
	}
}

func TestARefusalOffersTheColumnsAndChoosingThemWorks(t *testing.T) {
	const dutch = "Menukaart\n\nGerecht;Groep;Prijs\nSoep;Vooraf;6,50\nWater;Bebidas;2,00\nSalade;Vooraf;8,00"
	expectChoice(t, dutch, menu.Options{}, "Fila 3: falta la columna del nombre",
		"[]  [{Gerecht  [Soep Water Salade]} {Groep  [Vooraf Bebidas]} {Prijs  [6,50 2,00 8,00]}]")
	expectWith(t, dutch, columns("nombre", "gerecht", "categoria", "Groep", "precio", "PRIJS"),
		outcome{dishes: list("Soep|Vooraf|650", "Water|Bebidas|200", "Salade|Vooraf|800")})

	const objects = `[{"titel":"Suppe","prijs":6.5}]`
	expectChoice(t, objects, menu.Options{}, "falta la columna del nombre", "[]  [{titel  [Suppe]} {prijs  [6.5]}]")
	expectWith(t, objects, columns("nombre", "titel", "precio", "prijs"), outcome{dishes: list("Suppe||650")})
}

func TestANameInSeveralLanguagesIsReadInSpanish(t *testing.T) {
	for _, header := range list("nombre_es,nombre_en", "Nombre (ES),Nombre (EN)", "nameEs,name", "Platillo,Nombre en inglés", "Platillo,Name") {
		_, english, _ := strings.Cut(header, ",")
		expect(t, header+",precio\nPan de ajo,Garlic bread,4", outcome{dishes: list("Pan de ajo||400"), warnings: list("1: «" + english + "»")})
	}
	expect(t, "name_en,descripcion_es,price\nSoup,Caliente,4", outcome{dishes: list("Soup||400")})

	const neither = "name_pt,name_en,price\nSopa,Soup,4.5"
	expectChoice(t, neither, menu.Options{}, "elige una de las dos", "[]  [{name_pt nombre [Sopa]} {name_en nombre [Soup]} {price precio [4.5]}]")
	expectWith(t, neither, columns("nombre", "name_pt"), outcome{dishes: list("Sopa||450"), warnings: list("1: «name_en»")})
}

func TestChoosingAmongDoubtfulColumns(t *testing.T) {
	const twoPrices = "Platillo,Precio,Precio,\nSope,30,35,comal"
	const layout = "[]  [{Platillo nombre [Sope]} {#2 precio [30]} {#3 precio [35]} {#4  [comal]}]"
	expectChoice(t, twoPrices, menu.Options{}, "elige una de las dos", layout)
	expectChoice(t, twoPrices, columns("precio", "Precio"), "como #2 o #3", layout)
	expectChoice(t, twoPrices, columns("precio", "Importe"), "no hay una columna «Importe» para precio", layout)
	expectChoice(t, twoPrices, columns("precio", "#2", "minutos", "#2"), "no puede ser precio y también minutos", layout)
	expectWith(t, twoPrices, columns("precio", "#3", "estacion", "#4"), outcome{dishes: list("Sope||3500|comal"), warnings: list("1: «Precio»")})
	expectWith(t, "Platillo,Precio,Tipo\nSope,30,A", columns("categoria", ""), outcome{dishes: list("Sope||3000"), warnings: list("1: «Tipo»")})

	// The first dish of a file without titles must not be lost as its header.
	expectChoice(t, "Sope;30\nAgua;20", columns("nombre", "#1", "precio", "#2"), "«Sope» parece un platillo", "[]  [{Sope nombre [Agua]} {30 precio [20]}]")

	_, err := read(twoPrices, menu.Options{Sheets: list("Carta")})
	testkit.Says(t, fmt.Sprint(err), "no tiene hojas")
}

func TestStores(t *testing.T) {
	square := load(t, "testdata/square-stores.csv")
	expect(t, square, outcome{
		source:   "Square",
		dishes:   list("Cola|Cold|300", "Tart|Sweets|400", "Wrap|Wraps|950", "Tea|Drinks (hot)|200"),
		skipped:  list("5: no está a la venta según la columna «Enabled Harbour»"),
		warnings: list("3: no cuesta lo mismo en cada tienda", "4: no se vende en «Harbour», pero sí en «Old Town»", "4: el precio de «Price Old Town»"),
	})
	expectWith(t, square, columns("precio", "Price Harbour"), outcome{
		dishes:   list("Cola|Cold|300", "Tart|Sweets|450", "Tea|Drinks (hot)|200"),
		skipped:  list("4: «Enabled Harbour»", "5: «Enabled Harbour»"),
		warnings: list("3: el precio de «Price Harbour»"),
	})
	expectWith(t, square, columns("precio", "Price"), outcome{
		dishes:   list("Cola|Cold|300", "Tart|Sweets|400", "Wrap|Wraps|900", "Tea|Drinks (hot)|200"),
		skipped:  list("5: no está a la venta"),
		warnings: list("4: no se vende en «Harbour»"),
	})

	loyverse := load(t, "testdata/loyverse-stores.csv")
	expect(t, loyverse, outcome{
		dishes:   list("Sope|Antojitos|3000", "Pozole|Caldos|9500"),
		skipped:  list("4: no está a la venta"),
		warnings: list("3: no se vende en «Norte», pero sí en «Sur»"),
	})
	differing := loyverse + "tamal,Tamal,Antojitos,,5,Y,18,Y,22"
	expectRefusal(t, differing, "Fila 5", "«Price [Norte]» dice «18»", "elige una")
	expectWith(t, differing, columns("precio", "Price [Norte]"), outcome{
		dishes:  list("Sope|Antojitos|3000", "Tamal|Antojitos|1800"),
		skipped: list("3: «Available for sale [Norte]»", "4: «Available for sale [Norte]»"),
	})
}
