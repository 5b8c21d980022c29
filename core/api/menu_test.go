package api_test

import (
	"testing"

	"github.com/tizon-mcp/tizon/core/api"
	"github.com/tizon-mcp/tizon/core/journal"
)

func TestAMenusColumnsAreChosenInTheQuery(t *testing.T) {
	const file = "Gerecht;Prijs;Allergenen\nSuppe;6,50;Sellerie\nFisch;variable;"
	f := newFixture(t, journal.NewMemory(), api.Options{})
	f.do("PUT /api/carta", file).isProblem(422, "carta_invalida", "falta la columna del nombre").
		is(422, `"columnas":[{"titulo":"Gerecht","muestras":["Suppe","Fisch"]},`)
	f.do("PUT /api/carta?hoja=Karte", file).isProblem(422, "carta_invalida", "no tiene hojas")
	f.do("GET /api/tablero", "").is(200, `"carta":[]`)

	f.do("PUT /api/carta?nombre=Gerecht&precio=Prijs&alergenos=%233", file).
		is(200, `"alergenos":"Sellerie"`, `"precio_centavos":650`, `"sin_precio":true`, `{"titulo":"Prijs","campo":"precio",`)
	f.do("POST /api/comandas", `{"mesa":"7","lineas":[{"platillo":"fisch","cantidad":1}]}`).is(201, `"precio_centavos":0,"sin_precio":true`)
	f.do("POST /api/mcp", `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"consultar_carta"}}`, "Content-Type: application/json").
		is(200, "Fisch\\\", sin precio fijo,")
}
