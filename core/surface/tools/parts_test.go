package tools_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/core/journal"
	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

func TestAHeldCourseIsCountedApartAndFiredOnlyWhenAsked(t *testing.T) {
	k := open(demoJournal())
	testkit.Must(k.Place(t.Context(), kitchen.Order{Table: "20", Items: []kitchen.Item{
		{Dish: "guacamole", Quantity: 1, Allergy: "cilantro"}, {Dish: "rib-eye", Quantity: 2, Held: true}, {Dish: "michelada", Quantity: 3},
	}}))
	testkit.Says(t, call(t, k, "pedidos_activos", `{"mesa":20}`),
		"Por preparar: 3 × \"Michelada\", 1 × \"Guacamole\". Aparte, en_espera: 2 porciones.\n",
		"  ALERGIA: \"cilantro\"\n  partes: despensa recibida, parrilla en_espera, barra recibida\n")
	testkit.Says(t, call(t, k, "pedidos_activos", `{"mesa":20,"estacion":"barra"}`), `ALERGIA: "cilantro"`)

	call(t, k, "avanzar_pedido", `{"folio":108}`)
	call(t, k, "avanzar_pedido", `{"folio":108}`)
	testkit.Says(t, call(t, k, "avanzar_pedido", `{"folio":108,"desde":"lista"}`), "solo 2 líneas: lista → entregada.", `Ahora entregada: 1 × "Guacamole"`, `No avanzó, sigue en_espera: 2 × "Rib eye"`)
	testkit.Says(t, call(t, k, "pedidos_activos", `{"mesa":20}`), `#108 mesa "20": recibida, lo que falta está en_espera`)
	testkit.Says(t, call(t, k, "pedidos_activos", `{"mesa":20,"estacion":"barra"}`), "No hay comandas abiertas", "En otras estaciones hay 1: #108.")
	testkit.Says(t, call(t, k, "avanzar_pedido", `{"folio":108,"desde":"recibida"}`), `Nada cambió. Solo si piden que ya se preparen, envía desde "en_espera".`)
	testkit.Says(t, call(t, k, "avanzar_pedido", `{"folio":108,"desde":"en espera"}`), "en_espera → recibida.", `Ahora recibida: 2 × "Rib eye" (línea 2, parrilla).`)
}

func TestARushShowsEveryTicketsPartsAndAllergies(t *testing.T) {
	k := open(demoJournal())
	for i := range 40 {
		o := kitchen.Order{Table: fmt.Sprint(20 + i), Items: []kitchen.Item{
			{Dish: "arrachera", Quantity: 2, Note: "término medio"}, {Dish: "tacos-de-hongos", Quantity: 3}, {Dish: "michelada", Quantity: 2},
			{Dish: "flan-de-elote", Quantity: 1, Held: true},
		}}
		if i%4 == 3 {
			o.Items[1].Allergy = fmt.Sprint("mariscos ", i)
		}
		testkit.Must(k.Place(t.Context(), o))
	}
	for _, filter := range []string{`{}`, `{"estacion":"barra"}`} {
		text := call(t, k, "pedidos_activos", filter)
		for i := range 40 {
			testkit.Says(t, text, fmt.Sprintf("\n#%d mesa", 108+i))
			if i%4 == 3 {
				testkit.Says(t, text, fmt.Sprintf(`ALERGIA: "mariscos %d"`, i))
			}
		}
		testkit.Says(t, text, `82 × "Michelada"`, ": 2 × ")
		if n := strings.Count(text, "despensa en_espera"); n != 40 {
			t.Errorf("%s shows the parts of %d tickets, want 40:\n%s", filter, n, text)
		}
	}
}

func TestASearchNeedsNoAccentsInAnyScript(t *testing.T) {
	k := open(journal.NewMemory())
	testkit.Must(k.ImportMenu(t.Context(), []kitchen.Listing{{Name: "Phở bò"}, {Name: "Bagel box"}, {Name: "Bagel"}}, kitchen.ImportOptions{}))
	testkit.Says(t, call(t, k, "consultar_carta", `{"nombre":"pho"}`), `"Phở bò"`)
	testkit.Says(t, call(t, k, "consultar_carta", `{"nombre":"bagel"}`), ".\n- bagel, ")
}

func TestATableIsNotSaidToHaveClosedNothingWhenItsTicketIsOutOfReach(t *testing.T) {
	k := open(demoJournal())
	for table := range 1001 {
		o := kitchen.Order{Table: fmt.Sprint("T", table), Items: []kitchen.Item{{Dish: "guacamole", Quantity: 1}}}
		testkit.Must(k.Cancel(t.Context(), testkit.Must(k.Place(t.Context(), o)).Ticket.Folio, "x"))
	}
	testkit.Says(t, call(t, k, "pedidos_activos", `{"mesa":"T0"}`), "Tampoco hay ninguna entre las últimas 1000 cerradas. Mesas con")
}

func TestAShiftsValueSaysWhatHadNoPrice(t *testing.T) {
	k := open(journal.NewMemory())
	testkit.Must(k.ImportMenu(t.Context(), []kitchen.Listing{{Name: "Langosta", NoPrice: true}, {Name: "Agua", PriceCents: 4500}}, kitchen.ImportOptions{}))
	testkit.Must(k.Place(t.Context(), kitchen.Order{Table: "7", Items: []kitchen.Item{{Dish: "langosta", Quantity: 2}, {Dish: "agua", Quantity: 1}}}))
	for range 3 {
		call(t, k, "avanzar_pedido", `{"folio":1}`)
	}
	testkit.Says(t, call(t, k, "resumen_del_turno", ""), "Valor entregado: 45.00 MXN, a precios de carta; no incluye 2 porciones sin precio fijo\n")
}

func TestARemakeIsAskedForOnlyUntilItIsReady(t *testing.T) {
	k := open(demoJournal())
	remade := testkit.Must(k.Remake(t.Context(), kitchen.Portions{Folio: 104, Line: 1, Reason: "Fría"})).Ticket
	testkit.Says(t, call(t, k, "pedidos_activos", ""), `REHACER: "Fría"`)
	testkit.Must(k.MoveLine(t.Context(), 104, remade.LastLine, "", kitchen.Ready))
	testkit.Says(t, call(t, k, "pedidos_activos", ""), `ya rehecho: "Fría"`)
}
