package tools_test

import (
	"strings"
	"testing"
	"time"

	"github.com/tizon-mcp/tizon/core/demo"
	"github.com/tizon-mcp/tizon/core/journal"
	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/surface/tools"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

func TestOnlyTheDishThatWasMeantBecomesReady(t *testing.T) {
	testkit.Says(t, definition("avanzar_pedido").Description, "Si nombran platillos («ya está el pollo»), envía lineas")
	k := open(demoJournal())
	testkit.Must(k.Place(t.Context(), kitchen.Order{Table: "20", Items: []kitchen.Item{{Dish: "rib-eye", Quantity: 1}, {Dish: "pollo-al-carbon", Quantity: 1}}}))
	call(t, k, "avanzar_pedido", `{"folio":108}`)
	testkit.Says(t, call(t, k, "pedidos_activos", `{"mesa":"20"}`), `línea 2: 1 × "Pollo al carbón" (parrilla)`)
	testkit.Says(t, call(t, k, "avanzar_pedido", `{"folio":108,"lineas":[2],"desde":"preparando"}`),
		"\nAhora lista: 1 × \"Pollo al carbón\" (línea 2, parrilla).\nNo avanzó, sigue preparando: 1 × \"Rib eye\" (línea 1, parrilla).")
	testkit.Says(t, call(t, k, "pedidos_activos", `{"folio":108}`), "\"Rib eye\" (parrilla)\n", `"Pollo al carbón" (parrilla), lista`)
	testkit.Says(t, call(t, k, "avanzar_pedido", `{"folio":108,"desde":"lista"}`), `1 ("Rib eye") preparando, 2 ("Pollo al carbón") lista`, "envía sus lineas")
}

func TestLinesAreReadHoweverAHostWritesAList(t *testing.T) {
	for _, lines := range []string{`[1,3]`, `[ 1.0, "3" ]`, `"[1, 3]"`, `"1,3"`} {
		testkit.Says(t, call(t, open(demoJournal()), "avanzar_pedido", `{"folio":107,"lineas":`+lines+`}`), "solo 2 líneas", `No avanzó, sigue recibida: 1 × "Tuétanos"`)
	}
	testkit.Says(t, call(t, open(demoJournal()), "avanzar_pedido", `{"folio":107,"lineas":2}`), "solo 1 línea")
	for lines, want := range map[string]string{`[]`: "está vacía", `["pollo"]`: "lista de números", `[[1]]`: "lista de números", `"null"`: "lista de números", `{"1":1}`: "lista de números"} {
		testkit.Says(t, call(t, open(demoJournal()), "avanzar_pedido", `{"folio":107,"lineas":`+lines+`}`), want)
	}
}

func TestAWriteNeverRunsWithAPartOfItsRequestIgnored(t *testing.T) {
	for _, arguments := range []string{
		`{"folio":105,"params":{"estacion":"barra"}}`, `{"arguments":"{\"folio\":105,\"estacion\":\"barra\"}"}`,
		`{"folio":105,"estacion":"barra","input":{"folio":105},"toolCallId":"x","action":"sendMessage","options":{}}`,
	} {
		testkit.Says(t, call(t, open(demoJournal()), "avanzar_pedido", arguments), "solo barra: preparando → lista", `sigue preparando: 1 × "Aguachile`)
	}
	for arguments, want := range map[string]string{
		`{"folio":105,"options":{"estacion":"barra"}}`: `No existe el argumento "options"`,
		`{"folio":105,"meta":{"estacion":"barra"}}`:    `No existe el argumento "meta"`,
		`{"folio":105,"action":"cancelar"}`:            `No existe el argumento "action"`,
		`{"folio":105,"solo":"bebidas"}`:               `No existe el argumento "solo"`,
		`{"folio":105,"params":{"folio":104}}`:         `Recibí "folio" dos veces`,
	} {
		testkit.Says(t, call(t, open(demoJournal()), "avanzar_pedido", arguments), want, "Nada cambió.", `Ejemplo: {"folio":104,"estacion":"parrilla"`)
	}
}

func TestATableIsFoundHoweverItIsWritten(t *testing.T) {
	for _, table := range []string{`3`, `3.0`, `"3.0"`, `"table 3"`, `"Mesa #3"`} {
		testkit.Says(t, call(t, open(demoJournal()), "pedidos_activos", `{"mesa":`+table+`}`), `#105 mesa "3"`)
	}
}

func TestAHostsWordForNothingIsAbsentUnlessSomethingHasThatName(t *testing.T) {
	k := open(demoJournal())
	for name, arguments := range map[string]string{
		"pedidos_activos":   `{"mesa":"null","estacion":"None","solo_retrasadas":"null","folio":"undefined"}`,
		"consultar_carta":   `{"nombre":"None","estacion":"null","solo_agotados":"None"}`,
		"resumen_del_turno": `{"fecha":"null"}`,
	} {
		if got, want := call(t, k, name, arguments), call(t, k, name, `{}`); got != want {
			t.Errorf("%s %s:\n%s", name, arguments, got)
		}
	}
	testkit.Must(k.MoveTable(t.Context(), 101, "None"))
	testkit.Says(t, call(t, k, "pedidos_activos", `{"mesa":"None"}`), `1 comanda abierta de la mesa "None"`)
	testkit.Says(t, call(t, k, "avanzar_pedido", `{"folio":105,"estacion":"null"}`), `no lleva nada de la estación "null"`)
}

func TestAnAnswerNamesWhatAModelWouldOtherwiseAskFor(t *testing.T) {
	k := open(demoJournal())
	for _, c := range [][3]string{
		{"avanzar_pedido", `{"folio":999}`, `101 (mesa "4"), 102 (mesa "9")`},
		{"pedidos_activos", `{"solo_retrasadas":true}`, `alguna parte retrasada: #105 mesa "3" (barra), #102 mesa "9" (despensa).`},
		{"pedidos_activos", `{"folio":99}`, "cancelada, 15 min de espera, motivo: \"Se acabó el pulpo\"\n  línea 1: 1 × \"Pulpo a las brasas\" (parrilla)\n"},
		{"pedidos_activos", `{"folio":100}`, "Se cerró el sábado 2026-03-14 a las 20:25."},
		{"pedidos_activos", `{"folio":104,"mesa":"9"}`, `es de la mesa "7", no de la "9"`},
		{"consultar_carta", `{"nombre":"ribeye"}`, "1 platillo, 0 agotados"},
		{"consultar_carta", `{"nombre":"arrachera"}`, "no hay conteo de sus porciones"},
		{"consultar_carta", `{"estacion":"barra","solo_agotados":true}`, "Sin filtros, la carta tiene 18 platillos."},
		{"resumen_del_turno", `{}`, `Porciones canceladas: 3 por "La mesa cambió de opinión", 2 por "Se acabó el pulpo"`},
		{"resumen_del_turno", `{}`, "Turno del sábado 2026-03-14,"},
		{"resumen_del_turno", `{"fecha":"viernes"}`, "El turno en curso es de sábado"},
		{"resumen_del_turno", `{"fecha":"2026-03-13"}`, "No hay datos"},
	} {
		testkit.Says(t, call(t, k, c[0], c[1]), c[2])
	}
}

func TestAWeekIsOneCall(t *testing.T) {
	store := demoJournal()
	monday := testkit.Must(kitchen.Open(t.Context(), store, kitchen.Options{Now: func() time.Time { return now.Add(48 * time.Hour) }}))
	testkit.Must(monday.Configure(t.Context(), kitchen.Settings{Currency: "USD"}))
	testkit.Must(monday.Place(t.Context(), kitchen.Order{Table: "1", Items: []kitchen.Item{{Dish: "michelada", Quantity: 1}}}))
	testkit.Must(monday.MoveLine(t.Context(), 108, 1, "", kitchen.Delivered))
	testkit.Says(t, call(t, monday, "resumen_del_turno", `{"fecha":"Semana"}`), "\nmartes 2026-03-10: sin datos", `
viernes 2026-03-13: sin datos, la cocina aún no registraba comandas
sábado 2026-03-14: 9 entregadas (3 tarde), 3 canceladas, 7 abiertas, 4485.00 MXN, espera promedio 14.4 min
domingo 2026-03-15: 0 entregadas (0 tarde), 0 canceladas, 0.00 MXN
lunes 2026-03-16 (en curso): 1 entregada (0 tarde), 0 canceladas, 85.00 USD, espera promedio 0.0 min
Total: 10 entregadas (3 tarde), 3 canceladas, 7 abiertas, 4485.00 MXN + 85.00 USD
`)
}

func TestOnlyTheDemoSaysThatItIsOne(t *testing.T) {
	for _, options := range []kitchen.Options{{}, {Earlier: demo.Earlier}} {
		k := testkit.Must(kitchen.Open(t.Context(), demoJournal(), options))
		for _, name := range tools.Names() {
			arguments := map[string]string{"avanzar_pedido": `{"folio":104}`, "marcar_disponibilidad": `{"platillo":"rib-eye","disponible":false}`}[name]
			if text := call(t, k, name, arguments); strings.Contains(text, "demostración") != (options.Earlier != nil) {
				t.Errorf("%s:\n%s", name, text)
			}
		}
	}
}

func TestATicketFromAClockThatIsAheadSaysSo(t *testing.T) {
	store := demoJournal()
	ahead := testkit.Must(kitchen.Open(t.Context(), store, kitchen.Options{Now: func() time.Time { return now.Add(time.Hour) }}))
	testkit.Must(ahead.Place(t.Context(), kitchen.Order{Table: "20", Items: []kitchen.Item{{Dish: "michelada", Quantity: 1}}}))
	k := open(store)
	testkit.Says(t, call(t, k, "pedidos_activos", `{"mesa":"20"}`), `#108 mesa "20": recibida, su HORA ESTÁ MAL`)
	testkit.Says(t, call(t, k, "pedidos_activos", `{"solo_retrasadas":true}`), "podrían ir tarde: #108.")
	testkit.Says(t, call(t, k, "avanzar_pedido", `{"folio":108}`), "HORA ESTÁ MAL")
}

func TestAHalfRestoredKitchenSaysSoInEveryRead(t *testing.T) {
	var backup strings.Builder
	testkit.NoError(t, open(demoJournal()).Journal.Export(t.Context(), &backup, 0, 10))
	k := open(journal.NewMemory())
	testkit.Must(k.Journal.Restore(t.Context(), strings.NewReader(backup.String()), journal.RestoreOptions{}))
	for _, name := range []string{"consultar_carta", "pedidos_activos", "resumen_del_turno"} {
		testkit.Says(t, call(t, k, name, `{}`), "restaurada a medias (10 de ")
	}
}
