package menu_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/menu"
	"github.com/tizon-mcp/tizon/core/menu/xlsx"
)

func Example() {
	report, err := menu.Read([]byte("Platillo;Precio\nArrachera;385,50\nPesca del día;variable\n"), menu.Options{})
	if err != nil {
		fmt.Println(err)
		return
	}
	for _, l := range report.Listings {
		fmt.Println(l.Name, l.PriceCents, l.NoPrice)
	}
	fmt.Println(report.Warnings[0].Row, report.Warnings[0].Reason.ES)
	// Output:
	// Arrachera 38550 false
	// Pesca del día 0 true
	// 3 platillos que quedan sin precio fijo (1): «Pesca del día»
}

// outcome is what a file should give. A dish is written
// "name|category|cents|station|minutes|agotado|allergens" without its empty tail, and a
// note "row: part of its reason", or "sheet row: …" where it names its sheet.
type outcome struct {
	source                            string
	dishes, skipped, merged, warnings []string
}

func list(items ...string) []string { return items }

func describe(listings []kitchen.Listing) []string {
	var out []string
	for _, l := range listings {
		price, minutes, soldOut := fmt.Sprint(l.PriceCents), "", ""
		if l.NoPrice {
			price = "sin precio"
		}
		if l.Minutes != 0 {
			minutes = fmt.Sprint(l.Minutes)
		}
		if l.SoldOut {
			soldOut = "agotado"
		}
		out = append(out, strings.TrimRight(fmt.Sprintf("%s|%s|%s|%s|%s|%s|%s", l.Name, l.Category, price, l.Station, minutes, soldOut, l.Allergens), "|"))
	}
	return out
}

func read(file string, options menu.Options) (*menu.Report, error) {
	options.Workbooks = xlsx.Read
	return menu.Read([]byte(file), options)
}

func mustRead(t *testing.T, file string) *menu.Report {
	t.Helper()
	report, err := read(file, menu.Options{})
	if err != nil {
		t.Fatalf("Read(%.400q): %v", file, err)
	}
	return report
}

func expect(t *testing.T, file string, want outcome) *menu.Report {
	t.Helper()
	return expectWith(t, file, menu.Options{}, want)
}

func expectWith(t *testing.T, file string, options menu.Options, want outcome) *menu.Report {
	t.Helper()
	report, err := read(file, options)
	if err != nil {
		t.Fatalf("Read(%.400q, %v): %v", file, options, err)
	}
	if got := describe(report.Listings); !slices.Equal(got, want.dishes) {
		t.Errorf("Read(%.400q)\n got %q\nwant %q", file, got, want.dishes)
	}
	if want.source != "" && report.Source.ES != want.source {
		t.Errorf("source = %q, want %q", report.Source.ES, want.source)
	}
	expectNotes(t, "skipped", report.Skipped, want.skipped)
	expectNotes(t, "merged", report.Merged, want.merged)
	expectNotes(t, "warnings", report.Warnings, want.warnings)
	return report
}

func expectNotes(t *testing.T, kind string, got []menu.Note, want []string) {
	t.Helper()
	matches := func(n menu.Note, w string) bool {
		row, part, _ := strings.Cut(w, ": ")
		return row == strings.TrimSpace(fmt.Sprint(n.Sheet, " ", n.Row)) && strings.Contains(n.Reason.ES, part)
	}
	if !slices.EqualFunc(got, want, matches) {
		t.Errorf("%s = %v, want %q", kind, got, want)
	}
}

func expectRefusal(t *testing.T, file string, parts ...string) {
	t.Helper()
	report, err := read(file, menu.Options{})
	if err == nil {
		t.Errorf("Read(%.200q) = %.400q, want a refusal", file, describe(report.Listings))
		return
	}
	for _, part := range parts {
		if !strings.Contains(err.Error(), part) {
			t.Errorf("Read(%.200q) refused with %q, want it to say %q", file, err, part)
		}
	}
}

func load(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestExports(t *testing.T) {
	for path, want := range map[string]outcome{
		"testdata/loyverse-en.csv": {
			source:   "Loyverse",
			dishes:   list("Latte Small Whole|Coffee|4500", "Latte Large Whole|Coffee|5500", "Catch of the day|Mains|sin precio", "Brunch for two|Mains|26000"),
			skipped:  list("4: «Latte Large Oat» no está a la venta", "7: no tiene nombre"),
			warnings: list("5: sin precio fijo"),
		},
		"testdata/loyverse-es.csv": {
			source: "Loyverse",
			dishes: list("Bandeja paisa Media|TÍPICOS|2100000", "Bandeja paisa Entera|TÍPICOS|3400000", "Limonada 1.5L|BEBIDAS|800000"),
		},
		"testdata/toast.csv": {
			source:   "Toast",
			dishes:   list("Brisket Plate||2150", "Cornbread||0", "Cornbread||325", "Open Bar Tab||sin precio"),
			skipped:  list("3: modificador", "7: archivado"),
			merged:   list("4: repite la fila 2"),
			warnings: list("6: cuesta 3.25 aquí y 0.00 en la fila 5", "8: sin precio fijo"),
		},
		"testdata/square.csv": {
			source:   "Square",
			dishes:   list("Flat White Regular|Coffee|420", "Flat White Double|Coffee|500", "Scone|Bakery|350", "Gift Wrap|Other|sin precio"),
			skipped:  list("7: archivado"),
			warnings: list("6: sin precio fijo"),
		},
		"testdata/shopify.csv": {
			source:  "Shopify",
			dishes:  list("Brownie|Dessert|8500", "Cold brew Small|Drinks|4000", "Cold brew Large|Drinks|5500"),
			skipped: list("3: solo añade una imagen a «brownie»", "6: «Pie Slice» es un borrador", "7: «Pie Whole» es un borrador", "8: imagen", "9: archivado"),
		},
		"testdata/odoo.csv": {
			source:  "Odoo",
			dishes:  list("Crêpe Suzette|Desserts|850", "Galette|Mains|1299"),
			skipped: list("3: no está a la venta", "4: no está a la venta", "5: precio negativo"),
		},
		"../../docs/menu-example.csv": {
			source: "Hoja de cálculo",
			dishes: list("Guacamole|Entradas|9500|fría|5", "Queso fundido|Entradas|12000|comal|10", "Arrachera|Cortes|38500|parrilla|18",
				"Parrillada para cuatro, con guarnición|Cortes|125050|parrilla|35", "Agua de jamaica|Bebidas|4500|barra|3", "Flan de cajeta|Postres|7000"),
		},
	} {
		t.Run(path, func(t *testing.T) {
			for _, l := range expect(t, load(t, path), want).Listings {
				if l.ID != "" {
					t.Errorf("%s took the id %q from the file", l.Name, l.ID)
				}
			}
		})
	}
}

func TestColumnTitles(t *testing.T) {
	for _, header := range list(
		"Platillo,Precio,Categoría,Estación,Minutos",
		"NOMBRE DEL PLATILLO,PRECIO DE VENTA,SECCIÓN,ÁREA,TIEMPO DE PREPARACIÓN",
		"Dish,Price (USD),Section,Station,Prep time (min)",
		"Producto:,Precio $,Familia,Partida,Tiempo en minutos",
		"item_name,unit_price,menu_group,prep_station,prep_time_minutes",
		"itemName,basePrice,categoryName,kitchenStation,prepTime",
		"Descripción,Precio con IVA,Tipo,Puesto,Min.",
		"Artículo*,P.V.P.,Grupo,Zona,Duración",
		"Nome do produto,Preço,Categoria,Praça,Tempo de preparo",
		"Piatto,Prezzo (€),Portata,Postazione,Minuti",
		"Nom du plat,Prix TTC,Catégorie,Poste,Temps de préparation",
		"Gericht,Preis,Kategorie,Posten,Zubereitungszeit",
	) {
		expect(t, header+"\nSope,30,Antojitos,comal,8\n", outcome{dishes: list("Sope|Antojitos|3000|comal|8")})
	}
}

func TestChoiceOfColumns(t *testing.T) {
	sope := list("Sope||3000")
	expect(t, "Descripción,Costo,Nombre,SKU,Precio\nCon frijol,9,Sope,7,30", outcome{dishes: sope})
	expect(t, "Platillos, precios de otoño\n\nCategoría,Nombre,Precio\n,Sope,30", outcome{dishes: sope})
	expect(t, "Platillo,Costo\nSope,30", outcome{dishes: sope, warnings: list("1: se tomó «Costo» como el precio")})
	expect(t, "Platillo,Precio (centavos)\nSope,3000", outcome{dishes: sope})
	expect(t, "Platillo,Precio de compra,Precio,Estacón,Tiempo (seg)\nSope,9,30,comal,90",
		outcome{dishes: sope, warnings: list("1: «Precio de compra», «Estacón», «Tiempo (seg)»")})
	expect(t, "Name,Price [A],Price [B]\nSope,30,30\nSope,,30", outcome{dishes: sope, merged: list("3: repite")})

	expectRefusal(t, "Name,Price [A],Price [B]\nSope,30,35", "Fila 2", "«Price [A]» dice «30»", "«Price [B]» dice «35»")
	expectRefusal(t, "Platillo,Precio,,Platillo,Precio\nSope,30,,Agua,20", "Fila 2", "deja solo una")
	expectRefusal(t, "Antojo\tPrecio\nSope\t30", "Fila 1", "falta la columna del nombre", "«Antojo», «Precio»")
	expectRefusal(t, "Sope;30\nAgua;20", "Fila 1", "falta la columna del nombre", "«Sope», «30»")
	expectRefusal(t, "Platillo,Precio\n", "ningún platillo")
	expectRefusal(t, "Platillo,Precio\n,30\n", "ningún platillo", "Fila 2")
}

func TestRowsThatAreNotDishes(t *testing.T) {
	t.Run("sections become categories", func(t *testing.T) {
		expect(t, "Platillo,Precio\n-- TACOS --\nPastor,25\nTotal tacos,25\n\nBebidas:,\nAgua,20\nTOTAL:,45", outcome{
			dishes:  list("Pastor|TACOS|2500", "Agua|Bebidas|2000"),
			skipped: list("2: título de sección", "4: totales", "6: título de sección", "8: totales"),
		})
	})
	t.Run("a dish without a price is not a section", func(t *testing.T) {
		expect(t, "Platillo,Precio\nLangosta,\nPastor,25\nAgua,20\nPrecios con IVA", outcome{
			dishes:   list("Langosta||sin precio", "Pastor||2500", "Agua||2000"),
			skipped:  list("5: un título o una nota"),
			warnings: list("2: quita la fila si es un título", "2: sin precio fijo"),
		})
	})
	t.Run("a lone title or note is not a dish", func(t *testing.T) {
		for _, note := range list("BEBIDAS,,", "Tacos,,", "Bebidas:,,", "* De temporada,,", "Fuente: caja,,", "Más IVA,,", "Gracias") {
			expect(t, "Platillo,Precio,Categoría\nPastor,25,Tacos\n"+note, outcome{dishes: list("Pastor|Tacos|2500"), skipped: list("3: un título o una nota")})
		}
	})
	t.Run("a dish may start with total", func(t *testing.T) {
		expect(t, "Name,Price\nTotal Nachos,12", outcome{dishes: list("Total Nachos||1200"), warnings: list("2: si es una suma")})
	})
	t.Run("units, repeated headers and nameless rows", func(t *testing.T) {
		expect(t, "Platillo,Precio\n,MXN\nPastor,25\nBebida,Precio\nAgua,20\n,45", outcome{
			dishes:  list("Pastor||2500", "Agua||2000"),
			skipped: list("2: no tiene nombre", "4: repite el encabezado", "6: no tiene nombre"),
		})
	})
	t.Run("a second table with other columns", func(t *testing.T) {
		expectRefusal(t, "Platillo,Precio,Minutos\nPastor,25,5\nPlatillo,Minutos,Precio\nAgua,2,20", "Fila 3", "otra tabla")
	})
}

func TestFlagsOfPointsOfSale(t *testing.T) {
	expect(t, "Internal Reference,Name,Sales Price,Sales\nP1,Crêpe,8.5,True\nP2,Flour,1,False\nP3,Butter,1,", outcome{
		source: "Odoo", dishes: list("Crêpe||850"), skipped: list("3: según la columna «Sales»", "4: según la columna «Sales»"),
	})
	expect(t, "Name,Sales Price,Sales\nCrêpe,8.5,TRUE\nFlour,1,FALSE", outcome{dishes: list("Crêpe||850"), skipped: list("3: «Sales»")})
	expect(t, "Name,Sales Price,Sales\nCrêpe,8.5,12\nGalette,9,0", outcome{dishes: list("Crêpe||850", "Galette||900")})
	expect(t, "Name,Entity type,Price\nRibs,Item,19\nNo slaw,Modifier,0\nSides,Modifier group,\nLunch,Menu group,", outcome{
		dishes: list("Ribs||1900"), skipped: list("3: modificador", "4: modificador", "5: es un grupo"),
	})
}

func TestACategoryOnTheFirstRowOfItsGroup(t *testing.T) {
	const header = "Categoría,Platillo,Precio\n"
	expect(t, header+"Tacos,Pastor,25\n,Suadero,25\n\nBebidas,Agua,20\n,Atole,18\n-,Pan,5", outcome{
		dishes:   list("Pastor|Tacos|2500", "Suadero|Tacos|2500", "Agua|Bebidas|2000", "Atole|Bebidas|1800", "Pan||500"),
		warnings: list("3: se tomó la de arriba, «Tacos»"),
	})
	expect(t, header+"Tacos,Pastor,25\nTacos,Suadero,25\n,Agua,20", outcome{dishes: list("Pastor|Tacos|2500", "Suadero|Tacos|2500", "Agua||2000")})
	expect(t, header+",Pan,5\nTacos,Pastor,25\n,Suadero,25", outcome{
		dishes: list("Pan||500", "Pastor|Tacos|2500", "Suadero||2500"), warnings: list("2: quedan sin categoría"),
	})
}

func TestCategoriesThatAlmostAgreeDrawAWarning(t *testing.T) {
	expect(t, "Platillo,Precio,Categoría\nA,1,Entradas\nB,1,ENTRADAS\nC,1,Entradas.", outcome{
		dishes: list("A|Entradas|100", "B|ENTRADAS|100", "C|Entradas.|100"), warnings: list("4: «Entradas» y «Entradas.»"),
	})
}

func TestAStationThatNamesTwoDrawsOneWarning(t *testing.T) {
	for _, station := range list("Parrilla / Fría", "parrilla, fría", "Parrilla y fría") {
		expect(t, "Platillo;Precio;Estación\nA;1;Barra fría\nB;1;"+station+"\nC;1;"+station, outcome{
			dishes: list("A||100|Barra fría", "B||100|"+station, "C||100|"+station), warnings: list("3: varias estaciones"),
		})
	}
}

func TestAllergens(t *testing.T) {
	expect(t, "Platillo;Precio;Alérgenos\nMole;90;cacahuate, ajonjolí\nAgua;20;-\nMole;90;leche\nFlan;30;"+strings.Repeat("a", 501), outcome{
		dishes: list("Mole||9000||||cacahuate, ajonjolí", "Agua||2000", "Flan||3000"),
		merged: list("4: repite"), warnings: list("4: otros alérgenos, «leche»", "5: no se importaron"),
	})
	expect(t, `[{"name":"Mole","price":90,"allergens":["peanut","sesame"]}]`, outcome{dishes: list("Mole||9000||||peanut, sesame")})
	expect(t, "Name,Price,Allergen (nuts),Allergen (milk)\nMole,90,Y,N", outcome{dishes: list("Mole||9000"), warnings: list("1: «Allergen (nuts)», «Allergen (milk)»")})
}

func TestVariants(t *testing.T) {
	expect(t, "Handle,Name,Category,Option 1 value,Price\npie,,,Large,9\npie,Pie,Sweet,Small,5\ntart,,,Large,7", outcome{
		dishes:  list("Pie Large|Sweet|900", "Pie Small|Sweet|500"),
		skipped: list("4: otra fila con el handle «tart»"),
	})
	expect(t, "Platillo,Tamaño,Precio,Estación\nPozole,chico,80,estufa\n,grande,110,\nAgua,,20,", outcome{
		dishes:   list("Pozole chico||8000|estufa", "Pozole grande||11000|estufa", "Agua||2000"),
		warnings: list("3: otro tamaño de «Pozole»"),
	})
}

func TestMerging(t *testing.T) {
	expect(t, "Platillo,Categoría,Precio,Estación,Minutos\nCafé,Bar,30,,5\n CAFE ,bar,30.00,barra,\nCafé,Postres,30,,\nCafé,Bar,30,comal,5", outcome{
		dishes:   list("Café|Bar|3000|barra|5", "Café|Postres|3000"),
		merged:   list("3: repite la fila 2", "5: repite la fila 2"),
		warnings: list("5: otra estación"),
	})
	expect(t, "Name,Price\nChef's pie - large,9\nChef’s pie – large,9", outcome{dishes: list("Chef's pie - large||900"), merged: list("3: repite")})
}

func TestYesOrNo(t *testing.T) {
	expect(t, "Platillo,Precio,Disponible,Activo\nA,1,Sí,\nB,1,NO,x\nC,1,agotado,1\nD,1,,TRUE\nE,1,no disponible,activo\nF,1,sí,inactivo", outcome{
		dishes:  list("A||100", "B||100|||agotado", "C||100|||agotado", "D||100", "E||100|||agotado"),
		skipped: list("7: no está activo"),
	})
	expect(t, "Dish,Price,Sold out\nA,1,yes\nB,1,\nC,1,available", outcome{dishes: list("A||100|||agotado", "B||100", "C||100")})
	expectRefusal(t, "Platillo,Precio,Disponible\nA,1,quizá", "Fila 2", "«Disponible» dice «quizá»", "sí o no")
	expectRefusal(t, "Name,Price,Archived\nA,1,maybe\nB,1,N", "Fila 2", "«Archived» dice «maybe»")
}

func TestMinutes(t *testing.T) {
	file := func(cell string) string { return "Platillo;Precio;Minutos\nSope;30;" + cell }
	for cell, want := range map[string]int{
		"": 0, "-": 0, "n/a": 0, "0": 0, "15": 15, "15,0": 15, "15 min.": 15, "15MINUTOS": 15, "15'": 15, "1.5E+01": 15,
		"1 h": 60, "1h30": 90, "1.5 horas": 90, "1 hr 5 min": 65, "0:15:00": 15, "1440": 1440,
	} {
		if r := mustRead(t, file(cell)); r.Listings[0].Minutes != want || r.Warnings != nil {
			t.Errorf("%q = %d minutes, warnings %v; want %d and none", cell, r.Listings[0].Minutes, r.Warnings, want)
		}
	}
	for cell, want := range map[string]string{"10-15": "15", "10 a 15 min": "15", "7.5": "8", "0:01:30": "2"} {
		expect(t, file(cell), outcome{dishes: list("Sope||3000||" + want), warnings: list("2: se tomó como " + want)})
	}
	for _, cell := range list("rápido", "-5", "1:30", "90 s", "15-10", "1,200", "5 10", "1 h 2,000", "0:75:00") {
		expectRefusal(t, file(cell), "Fila 2", "«"+cell+"»")
	}
	expectRefusal(t, file("1441"), "Fila 2", "1440 minutos")
}

func TestRefusalNamesAHandfulOfRowsInOrder(t *testing.T) {
	_, err := read("Platillo;Precio\nA;1.250\nB;20\nC;\"9\n"+strings.Repeat("D;caro\n", 10), menu.Options{})
	if err == nil {
		t.Fatal("the file was accepted")
	}
	var got []string
	for _, line := range strings.Split(err.Error(), "\n")[1:] {
		start, _, _ := strings.Cut(line, ":")
		got = append(got, start)
	}
	if want := list("Fila 2", "Fila 4", "Fila 5", "Fila 6", "Fila 7", "Fila 8", "Fila 9", "Fila 10", "Y 4 más."); !slices.Equal(got, want) {
		t.Errorf("the refusal's lines start with %q, want %q", got, want)
	}
}
