package shift

import (
	"context"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/internal/testkit"
	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/screens/screentest"
)

// openShift opens the screen on 14 March in euros, a week after a shift in pesos.
func openShift(k *screentest.Kitchen) (reports []wire.ShiftReport, shown func() string) {
	reports = []wire.ShiftReport{
		{Date: "2026-03-07", Currency: "MXN", ValueCents: 292550, Delivered: 3},
		{Date: "2026-03-14", Currency: "EUR", ValueCents: 4000, Current: true},
	}
	k.Board.Settings.Currency, k.Board.Shift.Date = "EUR", "2026-03-14"
	serve := k.Serve
	k.Serve = func(ctx context.Context, url string, r frames.Request) (frames.Response, error) {
		if strings.HasPrefix(r.Path, "api/turnos") {
			return screentest.Reply(200, wire.Shifts{Shifts: reports}), nil
		}
		return serve(ctx, url, r)
	}
	s := screentest.Open(k, New)
	shown = func() string { return screentest.Markup(s.View()) }
	k.Until("the shifts", func() bool { return strings.Contains(shown(), "shift-figures") })
	return reports, shown
}

func TestEachShiftIsShownInItsOwnCurrency(t *testing.T) {
	screentest.Run(t, func(t *testing.T, k *screentest.Kitchen) {
		_, shown := openShift(k)
		testkit.Says(t, shown(), `"value">4000 EUR<`, "7 días antes: 292550 MXN", "7 de marzo de 2026: 292550 MXN", "La moneda cambió")
	})
}

func TestATicketOfAnEarlierShiftSaysWhereItCounts(t *testing.T) {
	screentest.Run(t, func(t *testing.T, k *screentest.Kitchen) {
		k.Board.Recent = []wire.Ticket{{Folio: 2, Shift: "2026-03-14", Closed: screentest.Now}, {Folio: 1, Shift: "2026-03-13", Closed: screentest.Now}}
		_, shown := openShift(k)
		testkit.Says(t, shown(), "cuenta en el turno en que se ordenó", "Cuenta en el 2026-03-13")
		if strings.Contains(shown(), "Cuenta en el 2026-03-14") {
			t.Error("it marks a ticket of this shift")
		}
	})
}

func TestTheValueFollowsADeliveryThatClosesNoTicket(t *testing.T) {
	screentest.Run(t, func(_ *testing.T, k *screentest.Kitchen) {
		reports, shown := openShift(k)
		reports[1].ValueCents = 5500
		k.Publish()
		k.Until("the new value", func() bool { return strings.Contains(shown(), `"value">5500 EUR<`) })
	})
}
