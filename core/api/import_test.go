package api_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/core/api"
	"github.com/tizon-mcp/tizon/core/journal"
	"github.com/tizon-mcp/tizon/internal/testkit"
	"github.com/tizon-mcp/tizon/internal/wire"
)

const (
	fullMenu = "nombre,categoria,precio,estacion,minutos,alergenos\n" +
		"Arrachera,Cortes,385,Parrilla de leña,18,\nFlan de coco,Postres,60,fria,4,huevo\nPay,Postres,70,,,\nAgua,Bebidas,30,,,\n"
	priceList = "nombre,categoria,precio\nArrachera,Cortes,385\nFlan de coco,Postres,60\nPay,Postres,70\nAgua,Bebidas,30\n"
	wrongMenu = "nombre,precio\nTornillo,1\n"
)

func withFullMenu(t *testing.T) *fixture {
	t.Helper()
	f := newFixture(t, journal.NewMemory(), api.Options{})
	f.imported("PUT /api/carta", fullMenu)
	return f
}

// menu returns the board's dishes, a line each.
func (f *fixture) menu() string {
	f.t.Helper()
	var lines []string
	for _, d := range testkit.Decode[wire.Board](f.t, f.do("GET /api/tablero", "").is(200).Body.String()).Menu {
		line := fmt.Sprintf("%s: %s, %s, %d, %s, %d", d.ID, d.Name, d.Category, d.PriceCents/100, d.Station, d.Minutes)
		if d.Allergens != "" {
			line += ", " + d.Allergens
		}
		if !d.Available {
			line += ", sold out"
		}
		if d.Left != nil {
			line += fmt.Sprint(", left ", *d.Left)
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}

func (f *fixture) hasMenu(lines ...string) {
	f.t.Helper()
	if got, want := f.menu(), strings.Join(lines, "\n"); got != want {
		f.t.Errorf("the menu is\n%s\nwant\n%s", got, want)
	}
}

// imports previews a file and imports it. Both must list exactly those changes; a star marks one that undoes an edit.
func (f *fixture) imports(query, file string, changes ...string) (report wire.MenuReport) {
	f.t.Helper()
	for _, route := range []string{"POST /api/carta/previa", "PUT /api/carta"} {
		report, _ = f.imported(route+query, file)
		var listed []string
		for _, c := range report.Changes {
			listed = append(listed, fmt.Sprintf("%s %s %v → %v%s", c.ID, c.Field, c.Before, c.After, map[bool]string{true: " *"}[c.Edited]))
		}
		if got, want := strings.Join(listed, "\n"), strings.Join(changes, "\n"); got != want {
			f.t.Errorf("%s lists\n%s\nwant\n%s", route, got, want)
		}
	}
	return report
}

func (f *fixture) edit(dish, fields string) {
	f.t.Helper()
	f.do("PATCH /api/platillos/"+dish, fields).is(200)
}

func edited(file string, oldAndNew ...string) string {
	return strings.NewReplacer(oldAndNew...).Replace(file)
}

func TestAPriceListChangesOnlyPrices(t *testing.T) {
	f := withFullMenu(t)
	f.edit("pay", `{"estacion":"horno"}`)
	f.edit("arrachera", `{"minutos":25}`)
	f.do("POST /api/carta/previa", edited(priceList, "385", "400")).
		is(200, `"cambios":[{"id":"arrachera","campo":"precio_centavos","antes":38500,"despues":40000}]`)
	f.imports("", edited(priceList, "385", "400"), "arrachera precio_centavos 38500 → 40000")
	f.imports("", "nombre,precio\nArrachera,400\nFlan de coco,60\nPay,70\nAgua,35\n", "agua precio_centavos 3000 → 3500")
	f.hasMenu(
		"arrachera: Arrachera, Cortes, 400, parrilla-de-lena, 25",
		"flan-de-coco: Flan de coco, Postres, 60, fria, 4, huevo",
		"pay: Pay, Postres, 70, horno, 15",
		"agua: Agua, Bebidas, 35, cocina, 15")
	f.do("GET /api/tablero", "").is(200, "Parrilla de leña")

	// The minutes are what the last file that stated any said, so the edit still stands.
	f.imports("", edited(fullMenu, "385", "400", "30", "35"))
}

func TestADishThatChangesCategoryKeepsItsStationAndMinutes(t *testing.T) {
	f := withFullMenu(t)
	f.do("PUT /api/categorias", `{"categoria":"Postres","estacion":"despensa","minutos":5}`).is(200)
	f.do("PUT /api/categorias", `{"categoria":"Cortes","estacion":"brasas"}`).is(200)
	f.imports("", edited(priceList, "Pay,Postres", "Pay,Especiales"), "pay categoria Postres → Especiales")
	f.imports("", edited(priceList, "Pay,Postres", "Pay,Cortes"), "pay categoria Especiales → Cortes")
	testkit.Says(t, f.menu(), "pay: Pay, Cortes, 70, despensa, 5")

	// One that never had either takes its new category's, and the preview says so.
	f.imports("", edited(priceList, "Pay,Postres", "Pay,Cortes", "Agua,Bebidas", "Agua,Postres"),
		"agua categoria Bebidas → Postres", "agua estacion cocina → despensa", "agua minutos 15 → 5")
}

func TestEditsStayUntilTheFileChangesTheSameThing(t *testing.T) {
	f := withFullMenu(t)
	f.edit("arrachera", `{"nombre":"Fajita","precio_centavos":39900}`)
	f.edit("flan-de-coco", `{"alergenos":"huevo, coco"}`)
	f.do("PUT /api/categorias", `{"categoria":"Postres","estacion":"despensa"}`).is(200)
	f.do("POST /api/platillos", `{"nombre":"Tuétano","categoria":"Cortes","precio_centavos":9000,"alergenos":"apio"}`).is(201)
	f.do("DELETE /api/platillos/agua", "").is(200)
	before := f.menu()
	if report := f.imports("", fullMenu); !report.Unchanged || fmt.Sprint(report.KeptEdits) != "[Fajita Tuétano Flan de coco Agua]" {
		t.Errorf("unchanged %v, kept %v", report.Unchanged, report.KeptEdits)
	}
	f.hasMenu(before)

	report := f.imports("", edited(fullMenu, "385", "410", ",18,", ",20,", "fria,4,huevo", "horno,4,leche", "Bebidas,30", "Bebidas,35")+"Tuétano,Cortes,95,,,\n",
		"arrachera precio_centavos 39900 → 41000 *", "arrachera minutos 18 → 20",
		"flan-de-coco estacion despensa → horno *", "flan-de-coco alergenos huevo, coco → leche *",
		"tuetano precio_centavos 9000 → 9500 *")
	testkit.Says(t, fmt.Sprint(report.Warnings), `deshace cambios hechos a mano en: "Fajita", "Flan de coco", "Tuétano", "Agua"`)
	f.hasMenu(
		"arrachera: Fajita, Cortes, 410, parrilla-de-lena, 20",
		"flan-de-coco: Flan de coco, Postres, 60, horno, 4, leche",
		"pay: Pay, Postres, 70, despensa, 15",
		"agua: Agua, Bebidas, 35, cocina, 15",
		"tuetano: Tuétano, Cortes, 95, cocina, 15, apio")
}

func TestTheRightFileUndoesTheWrongOneWhole(t *testing.T) {
	f := withFullMenu(t)
	f.edit("arrachera", `{"nombre":"Fajita","precio_centavos":39900,"quedan":4}`)
	f.edit("pay", `{"estacion":"Horno viejo","disponible":false}`)
	f.do("POST /api/platillos", `{"nombre":"Tuétano","categoria":"Cortes"}`).is(201)
	f.do("DELETE /api/platillos/agua", "").is(200)
	before := f.menu()
	f.imports("", wrongMenu)
	f.hasMenu("tornillo: Tornillo, , 1, cocina, 15", "tuetano: Tuétano, Cortes, 0, cocina, 15")
	f.imports("", edited(wrongMenu, "Tornillo,1", "Tuerca,2"))
	f.imports("", priceList)
	f.hasMenu(before)
	f.do("GET /api/tablero", "").is(200, "Horno viejo", "Parrilla de leña")
}

func TestReplacingMakesTheMenuExactlyTheFile(t *testing.T) {
	f := withFullMenu(t)
	f.edit("arrachera", `{"precio_centavos":39900,"quedan":4}`)
	f.do("PUT /api/categorias", `{"categoria":"Postres","minutos":9}`).is(200)
	f.do("POST /api/platillos", `{"nombre":"Tuétano"}`).is(201)
	f.do("DELETE /api/platillos/agua", "").is(200)
	f.do("PUT /api/carta?reemplazar=quizá", priceList).isProblem(422, "dato_invalido", "1 o 0")
	f.imports("?reemplazar=1", priceList,
		"arrachera precio_centavos 39900 → 38500 *", "arrachera estacion parrilla-de-lena → cocina", "arrachera minutos 18 → 15",
		"flan-de-coco estacion fria → cocina", "flan-de-coco minutos 9 → 15 *", "flan-de-coco alergenos huevo → ", "pay minutos 9 → 15 *")
	f.hasMenu(
		"arrachera: Arrachera, Cortes, 385, cocina, 15, left 4",
		"flan-de-coco: Flan de coco, Postres, 60, cocina, 15",
		"pay: Pay, Postres, 70, cocina, 15",
		"agua: Agua, Bebidas, 30, cocina, 15")
}

func TestARenameCarriesOverUnlessItIsDeclined(t *testing.T) {
	renamed := edited(priceList, "Arrachera,Cortes,385", "Arrachera norteña,Cortes,395", "Flan de coco", "Cocada", "Pay", "Tarta", "Agua", "Té")
	stocked := func() *fixture {
		f := withFullMenu(t)
		f.edit("arrachera", `{"quedan":4}`)
		f.sellOut("pay")
		return f
	}
	carried := []string{
		"arrachera nombre Arrachera → Arrachera norteña", "arrachera precio_centavos 38500 → 39500",
		"flan-de-coco nombre Flan de coco → Cocada", "pay nombre Pay → Tarta",
	}
	f := stocked()
	report := f.imports("", renamed, carried...)
	testkit.Says(t, fmt.Sprint(report.Warnings), `"Arrachera norteña" (estacion, minutos, quedan)`, `"Cocada" (estacion, minutos, alergenos)`, `"Tarta" (disponible)`)
	f.hasMenu(
		"arrachera: Arrachera norteña, Cortes, 395, parrilla-de-lena, 18, left 4",
		"flan-de-coco: Cocada, Postres, 60, fria, 4, huevo",
		"pay: Tarta, Postres, 70, cocina, 15, sold out",
		"te: Té, Bebidas, 30, cocina, 15") // the water had nothing to lose

	f = stocked()
	f.do("PUT /api/carta?no_conservar=flan", renamed).isProblem(422, "platillo_desconocido", "flan")
	f.do("PUT /api/carta?no_conservar=pay&conservar=pay", renamed).isProblem(422, "dato_invalido", "pay")
	report = f.imports("?no_conservar=flan-de-coco&conservar=agua", renamed, carried[0], carried[1], carried[3], "agua nombre Agua → Té")
	testkit.Says(t, fmt.Sprint(report.Warnings), `sin lo que tenía el que sale: "Flan de coco" → "Cocada" (estacion, minutos, alergenos)`)
	testkit.Says(t, f.menu(), "cocada: Cocada, Postres, 60, cocina, 15\n")
}

func TestAnotherMenuInheritsNothingFromDishesThatOnlyLookAlike(t *testing.T) {
	f := newDemo(t)
	f.edit("tacos-de-picana", `{"alergenos":"soya","disponible":false}`)
	report := f.imports("", "nombre,categoria,precio\nTacos de camarón,Tacos,99\nBistec,Cortes,385\n")
	f.hasMenu("tacos-de-camaron: Tacos de camarón, Tacos, 99, cocina, 15", "bistec: Bistec, Cortes, 385, cocina, 15")
	if len(report.MaybeRenamed) == 0 {
		t.Error("no rename was offered")
	}
}

func TestARenamedCategoryKeepsItsSettingUnlessThatIsDeclined(t *testing.T) {
	renamed := edited(priceList, "Bebidas", "Para beber") + "Té,Para beber,25\n"
	for query, station := range map[string]string{"": "barra", "?heredar=Bebidas": "barra", "?no_heredar=Bebidas": "cocina"} {
		f := withFullMenu(t)
		f.do("PUT /api/categorias", `{"categoria":"Bebidas","estacion":"barra"}`).is(200)
		f.imports(query, renamed, "agua categoria Bebidas → Para beber")
		testkit.Says(t, f.menu(), "agua: Agua, Para beber, 30, barra", "te: Té, Para beber, 25, "+station)
	}

	// Joining a category that has dishes of its own is no rename, unless the owner says so.
	joined := edited(priceList, "Bebidas", "Postres")
	for query, changes := range map[string][]string{"": nil, "?heredar=Bebidas": {"pay estacion cocina → barra"}} {
		f := withFullMenu(t)
		f.do("PUT /api/categorias", `{"categoria":"Bebidas","estacion":"barra"}`).is(200)
		f.imports(query, joined, append(changes, "agua categoria Bebidas → Postres")...)
	}
}

func TestAStalePreviewImportsNothing(t *testing.T) {
	f := withFullMenu(t)
	preview, _ := f.imported("POST /api/carta/previa", wrongMenu)
	f.edit("pay", `{"precio_centavos":3500}`)
	f.do("PUT /api/carta?version_carta="+preview.MenuVersion, wrongMenu).isProblem(409, "carta_distinta", "vista previa")
	preview, _ = f.imported("POST /api/carta/previa", wrongMenu)
	f.imported("PUT /api/carta?version_carta="+preview.MenuVersion, wrongMenu)
}
