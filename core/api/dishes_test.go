package api_test

import (
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/core/api"
	"github.com/tizon-mcp/tizon/core/journal"
	"github.com/tizon-mcp/tizon/internal/prose"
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

func TestSavingACategoryLeavesADishItsOwnStation(t *testing.T) {
	f := newDemo(t)
	f.do("PUT /api/categorias", `{"categoria":"Cortes","estacion":"horno","minutos":30}`).is(200)
	f.do("PATCH /api/platillos/rib-eye", `{"estacion":"plancha"}`).is(200, `"estacion":"plancha","minutos":30`)
	f.do("PATCH /api/categorias", `{"categoria":"Cortes","minutos":20}`).is(200, `"estacion":"horno","minutos":20`)
	f.do("PATCH /api/platillos/rib-eye", `{}`).is(200, `"estacion":"plancha","minutos":20`)
	f.do("PATCH /api/categorias", `{"categoria":"Cortes","estacion":"brasas"}`).is(200)
	f.do("PATCH /api/platillos/rib-eye", `{}`).is(200, `"estacion":"plancha","minutos":20`)
	f.do("PATCH /api/platillos/arrachera", `{}`).is(200, `"estacion":"brasas","minutos":20`)
	f.do("PATCH /api/platillos/rib-eye", `{"estacion":""}`).is(200, `"estacion":"brasas","minutos":20`)
}

const firstMenu = "nombre,categoria,precio\nFlan de coco,Postres,60\nPay,Postres,70\nCafé,Bebidas,40\nCafé,Bebidas,50\nTé,Bebidas,30\n"

// imported sends a menu, and returns the report with each dish as "id price", sold-out ones starred.
func (f *fixture) imported(request, file string) (wire.MenuReport, string) {
	f.t.Helper()
	report := testkit.Decode[wire.MenuReport](f.t, f.do(request, file).is(200).Body.String())
	var dishes []string
	for _, d := range report.Dishes {
		dishes = append(dishes, d.ID+" "+prose.FormatPrice(d.PriceCents)+map[bool]string{false: "*"}[d.Available])
	}
	return report, strings.Join(dishes, ", ")
}

func TestMarksStayWithTheirDishes(t *testing.T) {
	f := newFixture(t, journal.NewMemory(), api.Options{})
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
	f := newFixture(t, journal.NewMemory(), api.Options{})
	f.imported("PUT /api/carta", firstMenu)
	f.do("PATCH /api/platillos/pay", `{"alergenos":"nuez"}`).is(200)
	for _, step := range []struct{ why, query, file, want string }{
		{"the same file", "", firstMenu, "pay: nuez"},
		{"a new price", "", strings.Replace(firstMenu, "70", "75", 1), "pay: nuez"},
		{"the wrong file", "", "nombre,precio\nTornillo,1\n", ""},
		{"the right one again", "", firstMenu, "pay: nuez"},
		{"an accepted rename", "?conservar=pay", strings.Replace(firstMenu, "Pay", "Tarta", 1), "pay: nuez"},
		{"a blank cell", "", "nombre,alergenos\nTarta,\nFlan de coco,huevo\n", "pay: nuez, flan-de-coco: huevo"},
		{"a file that lists others", "", "nombre,alergenos\nTarta,trigo\nFlan de coco,\n", "pay: trigo, flan-de-coco: huevo"},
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
	f := newFixture(t, journal.NewMemory(), api.Options{})
	f.imported("PUT /api/carta", firstMenu)
	f.do("PATCH /api/platillos/cafe-40", `{"precio_centavos":5000}`).isProblem(409, "platillo_repetido", "cafe-50")
	f.do("PATCH /api/platillos/te", `{"nombre":"CAFE","precio_centavos":4000}`).isProblem(409, "platillo_repetido", "cafe-40")
	f.do("PATCH /api/platillos/te", `{"nombre":"Café"}`).is(200, `"nombre":"Café","categoria":"Bebidas","precio_centavos":3000`)

	f.imported("PUT /api/carta", `[{"id":"a","nombre":"Sope","precio_centavos":1},{"id":"b","nombre":"Sope","precio_centavos":1}]`)
	f.do("PATCH /api/platillos/b", `{"disponible":false}`).is(200, `"disponible":false`)
}

func TestAPriceMayBeGivenAsItIsWritten(t *testing.T) {
	f := newDemo(t)
	for text, want := range map[string]string{"245,50": "24550,", "$1,250.50": "125050,", "1.250,50 €": "125050,", "": "0,"} {
		f.do("PATCH /api/platillos/arrachera", `{"precio":"`+text+`"}`).is(200, `"precio_centavos":`+want)
	}
	f.do("POST /api/platillos", `{"nombre":"Pesca","precio":"variable"}`).is(201, `"sin_precio":true`)
	f.do("PATCH /api/platillos/arrachera", `{"precio":"1,250"}`).isProblem(422, "dato_invalido", "1,250")
	f.do("PATCH /api/platillos/arrachera", `{"precio":"5","precio_centavos":600}`).isProblem(422, "dato_invalido", "solo uno")
}

func TestAnEditIsRefusedOverAValueThatItsAuthorHasNotSeen(t *testing.T) {
	f := newFixture(t, journal.NewMemory(), api.Options{})
	f.imported("PUT /api/carta", firstMenu)
	const first = `{"alergenos":"nuez","antes":{"alergenos":""}}`
	f.do("PATCH /api/platillos/pay", first).is(200)
	f.do("PATCH /api/platillos/pay", first).is(200) // a retry
	f.do("PATCH /api/platillos/pay", `{"alergenos":"leche","antes":{"alergenos":""}}`).isProblem(409, "carta_distinta", `ahora es "nuez"`)
	f.do("PATCH /api/platillos/pay", `{"precio":"75","estacion":"horno","antes":{"precio":"70.00","estacion":"Cocina"}}`).is(200, `"alergenos":"nuez"`)
	f.do("PATCH /api/platillos/pay", `{"alergenos":"leche","antes":{"alergenos":"nuez"}}`).is(200, `"alergenos":"leche"`)
	f.do("POST /api/platillos", `{"nombre":"Sopa","antes":{}}`).isProblem(422, "dato_invalido", "antes")
}
