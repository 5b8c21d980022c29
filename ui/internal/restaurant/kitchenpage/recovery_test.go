package kitchenpage

import (
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/internal/testkit"
	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/screens/screentest"
)

// bannersOf opens the page anew, as a reload does.
func bannersOf(k *screentest.Kitchen) string {
	return screentest.Markup(screentest.Open(k, func(a *restaurant.App) recovery { return recovery{app: a} }).banners())
}

func TestBannersSayWhatAKitchenLacks(t *testing.T) {
	screentest.Run(t, func(t *testing.T, k *screentest.Kitchen) {
		if banners := bannersOf(k); strings.Contains(banners, `id="banner-`) {
			t.Errorf("a sound kitchen has %s", banners)
		}
		k.Board.Temporary, k.Board.Restoring = true, &wire.Restoring{Records: 20, Total: 59}
		k.Board.Loss = &wire.Loss{Noticed: screentest.Now, Version: 9, MaybeMore: true, Tickets: []wire.LostTicket{
			{Folio: 5, Table: "2", OnlyChanges: true}, {Folio: 7, Table: "<b>"}, {Folio: 8, Table: "4"}}}
		testkit.Says(t, bannersOf(k), "no se guarda", "20 de 59", "no toma pedidos",
			`perdidas: <span translate="no">#7 (&lt;b&gt;, `, "#8 (Mesa 4, ", `perdieron cambios: <span translate="no">#5 (Mesa 2, `, "Puede haber más")
	})
}
