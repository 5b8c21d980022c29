package api_test

import (
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/core/api"
	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/internal/testkit"
	"github.com/tizon-mcp/tizon/internal/wire"
)

func (f *fixture) tool(name, arguments string) reply {
	return f.do("POST /api/mcp", testkit.ToolCall(name, arguments), "Content-Type: application/json")
}

func (f *fixture) sellOut(dish string) {
	f.tool("marcar_disponibilidad", `{"platillo":"`+dish+`","disponible":false}`).is(200, "ahora está agotado")
}

func TestOneDishIsAddedChangedAndRemoved(t *testing.T) {
	f := newDemo(t)
	const soup = `{"nombre":"Sopa del día","categoria":"Entradas","estacion":"Barra fría","alergenos":"apio"}`
	f.do("POST /api/platillos", soup).is(201, `{"id":"sopa-del-dia",`, `"precio_centavos":0,"estacion":"barra-fria","minutos":15,"disponible":true,"sin_precio":true,"alergenos":"apio"}`)
	f.do("POST /api/platillos", soup).isProblem(409, "platillo_repetido", "sopa-del-dia")
	f.do("GET /api/tablero", "").is(200, `"alergenos":"apio"},{"id":"pina-asada"`, `"barra-fria":"Barra fría"`)
	f.do("POST /api/comandas", `{"mesa":1,"lineas":[{"platillo":"sopa-del-dia","cantidad":1,"alergia":"apio"}]}`).is(201, `"alergenos":"apio"`)
	f.tool("consultar_carta", `{"nombre":"sopa"}`).is(200, `alérgenos: \"apio\"`, "no hace seguro")
	f.tool("pedidos_activos", `{"mesa":1}`).is(200, `alérgenos del platillo: \"apio\"`)

	// Two managers change different fields, and neither undoes the other or the cook.
	f.sellOut("sopa-del-dia")
	f.do("PATCH /api/platillos/sopa-del-dia", `{"precio_centavos":9500}`).is(200)
	f.do("PATCH /api/platillos/sopa-del-dia", `{"nombre":"Crema de elote"}`).is(200,
		`{"id":"sopa-del-dia","nombre":"Crema de elote","categoria":"Entradas","precio_centavos":9500,"estacion":"barra-fria","minutos":15,"disponible":false,"alergenos":"apio"}`)
	f.do("POST /api/platillos", soup).is(201, `"id":"sopa-del-dia-entradas"`)
	f.tool("marcar_disponibilidad", `{"platillo":"Sopa del día","disponible":false}`).is(200, "(sopa-del-dia-entradas) ahora está agotado")

	f.do("DELETE /api/platillos/sopa-del-dia", "").is(200, "Crema de elote")
	f.do("GET /api/comandas/108", "").is(200, "Sopa del día")
	f.do("DELETE /api/platillos/sopa-del-dia", "").isProblem(404, "platillo_desconocido", "sopa-del-dia-entradas")
	for body, words := range map[string]string{
		`{"nombre":" "}`: "Falta el nombre", `{"precio_centavos":-1}`: "precio", `{"id":"otro"}`: "no cambia", `{"minutos":9999}`: "minutos",
		`{"precio_centavos":5,"sin_precio":true}`: "sin precio", `{"disponible":false,"quedan":2}`: "contradice", `{"quedan":-1}`: "porciones",
	} {
		f.do("PATCH /api/platillos/arrachera", body).is(422, words)
	}
}

func TestADishsOwnStationPrevailsUntilItsCategoryGetsAnother(t *testing.T) {
	f := newDemo(t)
	f.do("PUT /api/categorias", `{"categoria":"Cortes","estacion":"horno","minutos":30}`).is(200)
	f.do("PATCH /api/platillos/rib-eye", `{"estacion":"plancha"}`).is(200, `"estacion":"plancha","minutos":30`)
	f.do("PATCH /api/categorias", `{"categoria":"Cortes","minutos":20}`).is(200, `"estacion":"horno","minutos":20`)
	f.do("PATCH /api/platillos/rib-eye", `{}`).is(200, `"estacion":"plancha","minutos":20`)
	f.do("PATCH /api/categorias", `{"categoria":"Cortes","estacion":"brasas"}`).is(200)
	f.do("PATCH /api/platillos/rib-eye", `{}`).is(200, `"estacion":"brasas","minutos":20`)
}

const firstMenu = "nombre,categoria,precio\nFlan de coco,Postres,60\nPay,Postres,70\nCafé,Bebidas,40\nCafé,Bebidas,50\nTé,Bebidas,30\n"

// imported sends a menu, and returns the report with each dish as "id price", sold-out ones starred.
func (f *fixture) imported(request, file string) (wire.MenuReport, string) {
	f.t.Helper()
	report := testkit.Decode[wire.MenuReport](f.t, f.do(request, file).is(200).Body.String())
	var dishes []string
	for _, d := range report.Dishes {
		dishes = append(dishes, d.ID+" "+kitchen.FormatPrice(d.PriceCents)+map[bool]string{false: "*"}[d.Available])
	}
	return report, strings.Join(dishes, ", ")
}

func TestMarksStayWithTheirDishes(t *testing.T) {
	f := newFixture(t, kitchen.NewMemoryJournal(), api.Options{})
	f.imported("PUT /api/carta", firstMenu)
	f.sellOut("cafe-50")
	f.sellOut("pay")
	for _, wrong := range []string{"nombre,precio\nTornillo,1\n", "nombre,precio\nTuerca,1\n"} {
		f.imported("PUT /api/carta", wrong)
	}
	_, dishes := f.imported("PUT /api/carta", firstMenu)
	testkit.Says(t, dishes, "pay 70.00*, cafe-40 40.00, cafe-50 50.00*")

	report, dishes := f.imported("PUT /api/carta", strings.NewReplacer(",50", ",60", ",40", ",50").Replace(firstMenu))
	testkit.Says(t, dishes, "cafe-40 50.00, cafe-50 60.00*")
	if len(report.Repriced) != 2 || len(report.Added) != 0 {
		t.Errorf("repriced %v, added %v", report.Repriced, report.Added)
	}

	f.imported("PUT /api/carta", "nombre,precio\nTornillo,1\n")
	f.now = f.now.AddDate(0, 0, 2)
	_, dishes = f.imported("PUT /api/carta", firstMenu)
	testkit.Says(t, dishes, "pay 70.00, ")
}

func TestAllergensOutliveAFileThatListsNone(t *testing.T) {
	f := newFixture(t, kitchen.NewMemoryJournal(), api.Options{})
	f.imported("PUT /api/carta", firstMenu)
	f.do("PATCH /api/platillos/pay", `{"alergenos":"nuez"}`).is(200)
	for _, step := range []struct{ why, query, file, want string }{
		{"the same file", "", firstMenu, "pay: nuez"},
		{"a new price", "", strings.Replace(firstMenu, "70", "75", 1), "pay: nuez"},
		{"the wrong file", "", "nombre,precio\nTornillo,1\n", ""},
		{"the right one again", "", firstMenu, "pay: nuez"},
		{"an accepted rename", "?conservar=pay", strings.Replace(firstMenu, "Pay", "Tarta", 1), "pay: nuez"},
		{"a file that lists some", "", "nombre,alergenos\nTarta,\nFlan de coco,huevo\n", "flan-de-coco: huevo"},
	} {
		report, _ := f.imported("PUT /api/carta"+step.query, step.file)
		var listed []string
		for _, d := range report.Dishes {
			if d.Allergens != "" {
				listed = append(listed, d.ID+": "+d.Allergens)
			}
		}
		if got := strings.Join(listed, ", "); got != step.want {
			t.Errorf("after %s the allergens are %q, want %q", step.why, got, step.want)
		}
	}
}

func TestAnEditNeverMakesADishRepeatAnother(t *testing.T) {
	f := newFixture(t, kitchen.NewMemoryJournal(), api.Options{})
	f.imported("PUT /api/carta", firstMenu)
	f.do("PATCH /api/platillos/cafe-40", `{"precio_centavos":5000}`).isProblem(409, "platillo_repetido", "cafe-50")
	f.do("PATCH /api/platillos/te", `{"nombre":"CAFE","precio_centavos":4000}`).isProblem(409, "platillo_repetido", "cafe-40")
	f.do("PATCH /api/platillos/te", `{"nombre":"Café"}`).is(200, `"nombre":"Café","categoria":"Bebidas","precio_centavos":3000`)

	f.imported("PUT /api/carta", `[{"id":"a","nombre":"Sope","precio_centavos":1},{"id":"b","nombre":"Sope","precio_centavos":1}]`)
	f.do("PATCH /api/platillos/b", `{"disponible":false}`).is(200, `"disponible":false`)
}

func TestAPreviewOffersToCarryOverWhatARenameWouldLose(t *testing.T) {
	f := newFixture(t, kitchen.NewMemoryJournal(), api.Options{})
	f.imported("PUT /api/carta", firstMenu)
	f.sellOut("flan-de-coco")
	f.do("PUT /api/categorias", `{"categoria":"Bebidas","estacion":"barra"}`).is(200)
	f.do("PATCH /api/platillos/pay", `{"minutos":5}`).is(200)
	const next = "nombre,categoria,precio,disponible\nFlan casero,Postres,65,sí\nPay,Postres,70,no\nCafé,Para beber,40,sí\nCafé,Para beber,50,sí\nAgua,Para beber,20,sí\n"

	preview := f.do("POST /api/carta/previa", next).is(200, `\"Flan de coco\" → \"Flan casero\"`, `\"Bebidas\" → \"Para beber\"`,
		`sigue a la venta: \"Pay\"`, `hechos a mano en: \"Pay\"`, `"nuevos":["flan-casero","agua"]`)
	version := testkit.Decode[wire.MenuReport](t, preview.Body.String()).MenuVersion

	f.do("PATCH /api/platillos/te", `{"precio_centavos":3500}`).is(200)
	f.do("PUT /api/carta?version_carta="+version, next).isProblem(409, "carta_distinta", "vista previa")
	fresh, _ := f.imported("POST /api/carta/previa", next)
	report, dishes := f.imported("PUT /api/carta?conservar=flan-de-coco&heredar=Bebidas&version_carta="+fresh.MenuVersion, next)
	testkit.Says(t, dishes, "flan-de-coco 65.00*")
	if len(report.Renamed) != 1 || len(report.MaybeRenamed)+len(report.MovedCategories) != 0 || len(report.Removed) != 1 {
		t.Errorf("report: %+v", report)
	}
	f.do("GET /api/tablero", "").is(200, `"nombre":"Agua","categoria":"Para beber","precio_centavos":2000,"estacion":"barra"`)
}
