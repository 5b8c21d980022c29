package widget

import (
	"testing"

	"github.com/tizon-mcp/tizon/internal/testkit"
	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/screens/screentest"
)

func TestACountIsAWholeNumberWithinTheLimit(t *testing.T) {
	const refused = "Escribe un número entero, de 0 a 9999."
	for typed, want := range map[string]struct{ sent, shown string }{
		"5": {`"quedan":5`, "Flan: quedan 5."}, "0": {`"quedan":0`, "Se agotó: Flan."},
		"": {"", refused}, "-1": {"", refused}, "2.5": {"", refused}, "10000": {"", refused},
	} {
		screentest.Run(t, func(t *testing.T, k *screentest.Kitchen) {
			flan := wire.Dish{ID: "flan", Name: "Flan"}
			k.Answers = []frames.Response{{Status: 200, Body: `{"jsonrpc":"2.0","id":1,"result":{"content":[]}}`}}
			s := screentest.Open(k, NewStock)
			s.count(&flan, typed)
			k.Until("the answer", func() bool { return !s.app.Pending(restaurant.Dish(flan)) })
			testkit.Says(t, screentest.Markup(s.View("")), want.shown)
			if sent := len(k.Writes) > 0; sent != (want.sent != "") {
				t.Fatalf("%q sent %q", typed, k.Writes)
			}
			for _, r := range k.Writes {
				testkit.Says(t, r.Body, want.sent)
			}
		})
	}
}
