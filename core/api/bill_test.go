package api_test

import (
	"testing"

	"github.com/tizon-mcp/tizon/internal/testkit"
	"github.com/tizon-mcp/tizon/internal/wire"
)

func TestTheBillAndTheShiftAgreeOnACancelledTicket(t *testing.T) {
	f := newDemo(t)
	value := func() int64 {
		return testkit.Decode[wire.ShiftReport](t, f.do("GET /api/turnos/hoy", "").is(200).Body.String()).ValueCents
	}
	before := value()
	f.do("POST /api/comandas", `{"mesa":"20","lineas":[{"platillo":"michelada","cantidad":2},{"platillo":"cafe-de-olla","cantidad":4},{"platillo":"rib-eye","cantidad":1}]}`).is(201)
	f.do("POST /api/comandas/108/lineas/1/mover", `{"a":"entregada"}`).is(200)
	f.do("POST /api/comandas/108/lineas/2/mover", `{"a":"entregada"}`).is(200)
	cancelled := f.do("POST /api/comandas/108/cancelar", `{"motivo":"Se agotó","platillo_agotado":"rib-eye"}`).is(200, `"estado":"cancelada"`)
	if bill, shift := testkit.Decode[wire.Ticket](t, cancelled.Body.String()).TotalCents(), value()-before; bill != 370_00 || shift != 370_00 {
		t.Errorf("the bill is %d and the shift counts %d, want 37000 in both", bill, shift)
	}
	f.do("POST /api/comandas", `{"mesa":"20","lineas":[{"platillo":"rib-eye","cantidad":1}]}`).isProblem(409, "platillo_agotado", "Rib eye")

	f.do("POST /api/comandas/108/lineas/2/anular", `{"motivo":"Se agotó","agotar":true}`).is(200, `"estado":"cancelada"`)
	f.do("POST /api/comandas", `{"mesa":"20","lineas":[{"platillo":"cafe-de-olla","cantidad":1}]}`).isProblem(409, "platillo_agotado", "Café")
	if got := value() - before; got != 170_00 {
		t.Errorf("after a void the shift counts %d, want 17000", got)
	}
}

func TestARecallAndATableChangeTakeLists(t *testing.T) {
	f := newDemo(t)
	f.do("POST /api/comandas/103/regresar", `{"desde":"lista","lineas":[2]}`).is(200).has(wire.EffectHeader, `{"folio":103,"lineas":[2],"de":"lista","a":"preparando"}`)
	f.do("PATCH /api/comandas/103", `{"mesa":"30","con":[89]}`).is(200)
	f.do("GET /api/comandas?mesa=30", "").is(200, `"folio":103,`, `"folio":89,"mesa":"30","estado":"entregada"`)
}
