package kitchen_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/teach"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

func TestAWaitCrossesAClockChange(t *testing.T) {
	f := newFixture(t, "2026-11-01T05:55:00Z")
	testkit.Must(f.Configure(t.Context(), kitchen.Settings{Zone: "America/New_York"}))
	f.place("arrachera")
	f.at("2026-11-01T06:05:00Z")
	v := f.view()
	same(t, "minutes", v.Open[0].MinutesWaited(v.Now), 10)
	same(t, "length of the shift", v.Shift.End.Sub(v.Shift.Start), 25*time.Hour)
}

func TestAShiftEndsAtTheCutoffNotAtMidnight(t *testing.T) {
	f := newFixture(t, "2026-03-14T23:55:00-06:00")
	open := f.place("arrachera")
	f.deliver(f.place("agua"))
	before := f.view()

	f.at("2026-03-15T00:10:00-06:00")
	v := f.view()
	same(t, "minutes", v.Open[0].MinutesWaited(v.Now), 15)
	same(t, "shift", v.Shift, before.Shift)
	same(t, "delivered", v.Summary.Delivered, 1)

	f.at("2026-03-15T04:30:00-06:00")
	v = f.view()
	same(t, "still open", v.Open[0].Folio, open)
	same(t, "start", v.Shift.Start, before.Shift.End)
	same(t, "delivered in the new shift", v.Summary.Delivered, 0)
	f.deliver(open)
	same(t, "delivered in the shift in which it closed", f.view().Summary.Delivered, 0)
	same(t, "delivered in the one in which it was ordered", f.report("ayer").Summary.Delivered, 2)

	testkit.Must(f.Configure(t.Context(), kitchen.Settings{Cutoff: "6:00"}))
	same(t, "delivered once the cut-off is later", f.view().Summary.Delivered, 2)
}

func TestEveryInstantIsInAShift(t *testing.T) {
	for zone, start := range map[string]string{
		"America/New_York":    "2026-03-07T00:00:00Z",
		"America/Santiago":    "2026-09-05T00:00:00Z",
		"Australia/Lord_Howe": "2026-04-03T12:00:00Z",
		"Asia/Kathmandu":      "2026-01-01T00:00:00Z",
	} {
		for _, cutoff := range []string{"00:00", "01:45", "02:30", "23:59"} {
			f := newFixture(t, start)
			testkit.Must(f.Configure(t.Context(), kitchen.Settings{Zone: zone, Cutoff: cutoff}))
			last := f.view().Shift
			for range 4 * 72 {
				f.now = f.now.Add(15 * time.Minute)
				shift := f.view().Shift
				if f.now.Before(shift.Start) || !f.now.Before(shift.End) || shift != last && !shift.Start.Equal(last.End) {
					t.Fatalf("%s, cut-off %s: at %v the shift is %v, after %v", zone, cutoff, f.now, shift, last)
				}
				last = shift
			}
		}
	}
}

func TestMostCancelledCountsPortionsAndNamesTies(t *testing.T) {
	f := newFixture(t, evening)
	testkit.Must(f.Cancel(t.Context(), f.place("arrachera", "agua"), "x"))
	same(t, "tied", len(f.view().Summary.MostCancelled), 2)
	testkit.Must(f.Cancel(t.Context(), f.place("agua", "agua"), "x"))
	most := f.view().Summary.MostCancelled
	same(t, "leaders", len(most), 1)
	same(t, "leader", most[0], kitchen.DishCount{Dish: "agua", Name: "Agua", Portions: 3})
}

func TestSettingsAreCheckedAndShared(t *testing.T) {
	f := newFixture(t, evening)
	for words, bad := range map[string]kitchen.Settings{
		"Marte/Olimpo": {Zone: "Marte/Olimpo"}, "Local": {Zone: "Local"}, "localtime": {Zone: "localtime"},
		"24:00": {Cutoff: "24:00"}, "pesos": {Zone: "UTC", Currency: "pesos"},
	} {
		f.refuses(teach.CodeInvalid, words, func() error { return failure(f.Configure(t.Context(), bad)) })
	}
	testkit.Must(f.reopen().Configure(t.Context(), kitchen.Settings{Cutoff: "5:30", Currency: "eur"}))
	same(t, "settings", f.view().Settings, kitchen.Settings{Zone: "America/Mexico_City", Cutoff: "05:30", Currency: "EUR"})
}

func TestThereIsNoYearZero(t *testing.T) {
	f := newFixture(t, evening)
	f.refuses(teach.CodeInvalid, "no es una fecha", func() error { return failure(f.Report(t.Context(), "0000-01-01")) })
}

func TestReasonsAreCountedTogetherHoweverTheyWereTyped(t *testing.T) {
	f, ctx := newFixture(t, evening), t.Context()
	folio := testkit.Must(f.Place(ctx, kitchen.Order{Table: "7", Items: []kitchen.Item{{Dish: "agua", Quantity: 50}}})).Ticket.Folio
	reasons := []string{"Salió frío"}
	for i := range 41 {
		reasons = append(reasons, fmt.Sprint("motivo ", i))
	}
	for _, reason := range append(reasons, "salio frio", "SALIÓ FRÍO") {
		testkit.Must(f.Void(ctx, kitchen.Portions{Folio: folio, Line: 1, Quantity: new(1), Reason: reason}))
	}
	testkit.Must(f.Cancel(ctx, folio, "Se fue"))
	testkit.Must(f.Cancel(ctx, f.place("agua", "arrachera"), "se fue"))
	sum := f.view().Summary
	same(t, "voids", fmt.Sprint(len(sum.Voids), sum.Voids[:2]), "41 [{Salió frío 3} {(otros motivos) 2}]")
	same(t, "cancellations", fmt.Sprint(sum.Cancellations), "[{Se fue 8}]")
}
