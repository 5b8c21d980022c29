package api_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/tizon-mcp/tizon/core/api"
	"github.com/tizon-mcp/tizon/core/journal"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

// serveNight plays one night of New York from 23:50, and on into the morning.
// Times are minutes from then; the clocks change within the first 190.
//
//	#1  2 steaks at 0, ready at 20, out at 22: across midnight, and late
//	#2  a steak at 125, ready at 135, out at 140: across the clock change
//	#3  3 drinks at 150, of which 1 is voided; ready at 152, out at 153
//	#4  a steak at 160, cancelled
//	#5  a drink at 170, ready at 171, and found at 600: past the cut-off, and still last night's
func serveNight(t *testing.T, start string) *fixture {
	f := newFixture(t, journal.NewMemory(), api.Options{})
	begun := testkit.Must(time.Parse(time.RFC3339, start))
	f.do("PUT /api/ajustes", `{"zona":"America/New_York"}`).is(200)
	f.do("PUT /api/carta", "id,nombre,precio,estacion,minutos\nsteak,Steak,100,parrilla,15\nagua,=1+1,10.50,barra,3\n").is(200)
	at := func(minute int, request, body string) {
		t.Helper()
		f.now = begun.Add(time.Duration(minute) * time.Minute)
		if r := f.do(request, body); r.Code >= 300 {
			t.Fatalf("%s: %s", request, r.Body)
		}
	}
	order := func(minute, quantity int, dish string) {
		at(minute, "POST /api/comandas", fmt.Sprintf(`{"mesa":"1","lineas":[{"platillo":%q,"cantidad":%d}]}`, dish, quantity))
	}
	serve := func(folio, ready, out int) {
		at(ready, fmt.Sprintf("POST /api/comandas/%d/lineas/1/mover", folio), `{"a":"lista"}`)
		at(out, fmt.Sprintf("POST /api/comandas/%d/lineas/1/mover", folio), `{"a":"entregada"}`)
	}
	order(0, 2, "steak")
	serve(1, 20, 22)
	order(125, 1, "steak")
	serve(2, 135, 140)
	order(150, 3, "=1+1")
	at(151, "POST /api/comandas/3/lineas/1/anular", `{"motivo":"@Error","cantidad":1}`)
	serve(3, 152, 153)
	order(160, 1, "steak")
	at(161, "POST /api/comandas/4/cancelar", `{"motivo":"Se fue"}`)
	order(170, 1, "=1+1")
	serve(5, 171, 600)
	return f
}

func TestAShiftAgreesWithAHandCalculationEverywhere(t *testing.T) {
	for start, dates := range map[string][2]string{
		"2026-03-07T23:50:00-05:00": {"2026-03-07", "2026-03-08"},
		"2026-10-31T23:50:00-04:00": {"2026-10-31", "2026-11-01"},
	} {
		f, night, morning := serveNight(t, start), dates[0], dates[1]
		route := f.do("GET /api/turnos/ayer", "").is(200, `{"fecha":"`+night+`"`,
			`"en_curso":false,"entregadas":4,"canceladas":1,"entregadas_tarde":1,"olvidadas":1,"espera_promedio_min":13.3,`,
			`"valor_centavos":33150,"platillos":[{"id":"1-1","nombre":"=1+1","porciones":3},{"id":"steak","nombre":"Steak","porciones":3}]`,
			`"estaciones":[{"estacion":"barra","mediana_min":1.5,"p90_min":2,"tarde":0,"partes":2},{"estacion":"parrilla","mediana_min":15,"p90_min":20,"tarde":1,"partes":2}]`,
			`"anulaciones":[{"motivo":"@Error","porciones":1}],"cancelaciones":[{"motivo":"Se fue","porciones":1}]`)
		f.do("GET /api/turnos?desde="+night, "").is(200, `{"turnos":[`+strings.TrimSpace(route.Body.String())+`,{"fecha":"`+morning+`"`,
			`"en_curso":true,"entregadas":0,"canceladas":0,"entregadas_tarde":0,"olvidadas":0,"espera_promedio_min":0,`)
		f.do("GET /api/tablero", "").is(200, `"fecha":"`+morning+`"`, `"resumen":{"entregadas":0,"canceladas":0,"retrasadas":0,"espera_promedio_min":0,`)

		f.do("GET /api/turnos?desde=ayer&hasta=hoy", "", "Accept: text/csv").has("Content-Type", "text/csv; charset=utf-8").is(200,
			"\uFEFFfecha,entregadas,canceladas,entregadas_tarde,olvidadas,espera_promedio_min,valor,valor_centavos,mas_vendido,porciones_anuladas,porciones_sin_precio,moneda\r\n"+
				night+",4,1,1,1,13.3,331.50,33150,'=1+1,1,0,MXN\r\n"+morning+",0,0,0,0,0,0.00,0,,0,0,MXN\r\n")
		f.do("GET /api/turnos/ayer?detalle=platillos", "", "Accept: text/csv").is(200, ",Steak,3\r\n", ",'=1+1,3\r\n")
		f.do("GET /api/turnos/ayer?detalle=estaciones", "", "Accept: text/csv").is(200, ",parrilla,15,20,1,2\r\n")
		f.do("GET /api/turnos/ayer?detalle=anulaciones", "", "Accept: text/csv").is(200, ",'@Error,1,anulacion,,\r\n", ",Se fue,1,cancelacion,,\r\n")

		f.do("POST /api/mcp", testkit.ToolCall("resumen_del_turno", `{"fecha":"`+night+`"}`), "Content-Type: application/json").is(200,
			`Entregadas: 4\nCanceladas: 1\nSalieron tarde: 1\nEspera promedio: 13.3 min`, "parrilla (mediana 15, p90 20, 1 de 2 tarde)",
			"Valor entregado: 331.50 MXN", "Olvidadas: 1", `Más vendido: 3 × \"=1+1\", 3 × \"Steak\"`, `1 por \"@Error\"`)
		f.do("POST /api/mcp", testkit.ToolCall("resumen_del_turno", `{}`), "Content-Type: application/json").is(200, "Entregadas: 0")
	}
}

func TestBadDatesAndRangesAreRefused(t *testing.T) {
	f := newDemo(t)
	f.do("GET /api/turnos/2025-01-01", "").is(200, `"entregadas":0,`, `"platillos":[],`, `"sin_datos":true`)
	f.do("GET /api/turnos?desde=2025-03-14&hasta=2026-03-14", "").is(200)
	f.do("GET /api/turnos?desde=2025-03-13&hasta=2026-03-14", "").isProblem(422, "limite_excedido", "367 turnos")
	f.do("GET /api/turnos?desde=0001-01-01", "").isProblem(422, "limite_excedido", "366")
	f.do("GET /api/turnos?desde=hoy&hasta=ayer", "").isProblem(422, "dato_invalido", "posterior")
	f.do("GET /api/turnos/2026-03-15", "").isProblem(422, "dato_invalido", "aún no empieza")
	for _, date := range []string{"03-04-2026", "2026-02-30", "mañana", "26-03-04"} {
		f.do("GET /api/turnos/"+date, "").isProblem(422, "dato_invalido", "año-mes-día")
	}
	f.do("GET /api/turnos?detalle=mesas", "", "Accept: text/csv").isProblem(400, "dato_invalido", "platillos")
}
