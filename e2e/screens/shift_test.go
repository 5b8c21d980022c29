//go:build e2e

package screens_test

import (
	"fmt"
	"testing"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/testkit"
	"github.com/tizon-mcp/tizon/internal/wire"
)

func TestAPastShiftReadsAsTheRouteAndTheCSVGiveIt(t *testing.T) {
	t.Parallel()
	k := &kitchen{Server: rig.Serve(t, rig.Executable(rig.Dist(t)), "--now", "2026-03-15T02:30:00Z"), t: t}
	s := open(t, k.URL+"/#turno", rig.PageOptions{Width: 360, Script: keepDownloads})
	s.WaitText(".shift h2", "14")
	s.waitExactly(`[data-figure="cancelled"]`, "3")
	k.cancel(104, "=1+1")
	s.waitExactly(`[data-figure="cancelled"]`, "4")

	s.Click(`[data-step="-1"]`)
	s.WaitFor(`[data-shift="2026-03-13"]`)
	want := testkit.Decode[wire.ShiftReport](t, k.call("GET", "/api/turnos/ayer", ""))
	for figure, value := range map[string]any{
		"delivered": want.Delivered, "cancelled": want.Cancelled, "delivered-late": want.DeliveredLate, "average": fmt.Sprint(want.AverageWait, " min"),
	} {
		s.waitExactly(`[data-figure="`+figure+`"]`, fmt.Sprint(value))
	}
	s.WaitText(".shift-sold", fmt.Sprint(want.Dishes[0].Name, want.Dishes[0].Portions))
	s.WaitText(".shift-stations", fmt.Sprintf("%v%v%d/", want.Stations[3].MedianMinutes, want.Stations[3].P90Minutes, want.Stations[3].Late))
	if len(want.MostCancelled) != 2 {
		t.Fatalf("the demo's last shift has no tie: %v", want.MostCancelled)
	}
	s.WaitText(".shift-cancelled", want.MostCancelled[0].Name+", "+want.MostCancelled[1].Name)
	s.CheckOverflow()
	s.CheckAccessibility()

	s.Click(`[data-csv="turnos"]`)
	s.Wait(`globalThis.downloaded?.includes(` + rig.Quote(fmt.Sprintf("\n2026-03-13,%d,%d,%d,", want.Delivered, want.Cancelled, want.DeliveredLate)) + `)`)

	s.Click(`[data-date="2026-02-15"]`)
	s.Click(`[data-step="-1"]`)
	s.WaitFor(`[data-shift="2026-02-14"] [data-date="2026-01-18"]`)
	s.waitExactly(`[data-figure="delivered"]`, "0")
}
