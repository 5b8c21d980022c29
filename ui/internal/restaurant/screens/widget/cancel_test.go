package widget

import (
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/screens/screentest"
)

func TestACancellationForASoldOutDishAsksWhich(t *testing.T) {
	beer, flan, soup := wire.Line{Dish: "cerveza", State: wire.Delivered}, wire.Line{Dish: "flan"}, wire.Line{Dish: "sopa"}
	several, one := wire.Ticket{Lines: []wire.Line{beer, flan, soup, flan}}, wire.Ticket{Lines: []wire.Line{beer, flan, flan}}
	for _, c := range []struct {
		form   CancelForm
		ticket wire.Ticket
		want   string
	}{
		{CancelForm{Reason: " "}, several, "Elige o escribe un motivo."},
		{CancelForm{Reason: "Se agotó un platillo"}, several, "Elige qué platillo se agotó."},
		{CancelForm{Reason: "A dish sold out", Dish: "sopa"}, several, `{"motivo":"Se agotó un platillo","platillo_agotado":"sopa"}`},
		{CancelForm{Reason: "se agoto"}, one, `{"motivo":"se agoto","platillo_agotado":"flan"}`},
		{CancelForm{Reason: "Se agotó un platillo", Dish: "sopa"}, one, "Elige qué platillo se agotó."},
		{CancelForm{Reason: "Tardó demasiado", Dish: "sopa"}, several, `{"motivo":"Tardó demasiado"}`},
	} {
		body, err := c.form.Body(c.ticket)
		got := protocol.JSON(body)
		if err != nil {
			got = err.Error()
		}
		if got != c.want {
			t.Errorf("%+v gives %s, want %s", c.form, got, c.want)
		}
	}
	shown := screentest.Markup((&CancelForm{Reason: "Se agotó un platillo"}).Fields(several))
	if strings.Count(shown, `value="flan"`) != 1 || strings.Contains(shown, "cerveza") || strings.Contains(shown, "disabled") {
		t.Errorf("it must offer each undelivered dish once: %s", shown)
	}
}
