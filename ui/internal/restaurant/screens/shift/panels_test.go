package shift

import (
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/internal/testkit"
	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/screens/screentest"
)

func TestEachKeysVoidsAreListedTogether(t *testing.T) {
	shown := screentest.Markup(byKeyPanel([]wire.KeyVoid{
		{Key: "Terraza", Dish: "Flan", Reason: "Se agotó", Portions: 3},
		{Key: "Barra", Dish: "Agua", Reason: "Se cayó", Portions: 2, Cancelled: true},
		{Key: "Terraza", Portions: 7},
	}))
	terrace, bar, _ := strings.Cut(shown, "Barra")
	testkit.Says(t, terrace, "Terraza", "Flan · Se agotó</td><td>3<", "Lo demás</td><td>7<")
	testkit.Says(t, bar, "Agua · Se cayó (comanda cancelada)</td><td>2<")
}

func TestAShiftBeforeTheFirstTicketSaysThatThereIsNoData(t *testing.T) {
	testkit.Says(t, screentest.Markup(leftOut(wire.ShiftReport{NoData: true})), "No hay datos")
	if shown := screentest.Markup(leftOut(wire.ShiftReport{})); shown != "" {
		t.Errorf("a shift with no sales says %s", shown)
	}
}
