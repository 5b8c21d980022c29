package kitchen_test

import (
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/teach"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

func TestATicketMovesOneStepAtATime(t *testing.T) {
	f, ctx := newFixture(t, evening), t.Context()
	folio := f.place("arrachera")
	for _, want := range []kitchen.State{kitchen.Preparing, kitchen.Ready, kitchen.Delivered} {
		same(t, "state", testkit.Must(f.Advance(ctx, kitchen.Selection{Folio: folio})).Ticket.State, want)
	}
	f.refuses(kitchen.CodeClosed, "ya está entregada", func() error { return failure(f.Advance(ctx, kitchen.Selection{Folio: folio})) })
	f.refuses(kitchen.CodeClosed, "regrésala primero", func() error { return failure(f.Cancel(ctx, folio, "tarde")) })
	for _, want := range []kitchen.State{kitchen.Ready, kitchen.Preparing, kitchen.Received} {
		same(t, "state", testkit.Must(f.Recall(ctx, kitchen.Selection{Folio: folio})).Ticket.State, want)
	}
	f.refuses(kitchen.CodeFirstState, "primer estado", func() error { return failure(f.Recall(ctx, kitchen.Selection{Folio: folio})) })
	f.refuses(teach.CodeInvalid, "Falta el motivo", func() error { return failure(f.Cancel(ctx, folio, "  ")) })
	f.refuses(teach.CodeLimit, "500", func() error { return failure(f.Cancel(ctx, folio, strings.Repeat("ñ", 501))) })
	same(t, "reason", testkit.Must(f.Cancel(ctx, folio, " se fueron ")).Ticket.Reason, "se fueron")
	f.refuses(kitchen.CodeClosed, "cancelada", func() error { return failure(f.Advance(ctx, kitchen.Selection{Folio: folio})) })
	f.refuses(kitchen.CodeClosed, "cancelada", func() error { return failure(f.Recall(ctx, kitchen.Selection{Folio: folio})) })
	same(t, "next folio", f.place("agua"), folio+1)
}

func TestOnlyOneOfManyRetriesAdvances(t *testing.T) {
	f := newFixture(t, evening)
	folio := f.place("arrachera")
	var advanced atomic.Int32
	var wg sync.WaitGroup
	for range 8 {
		replica := f.reopen()
		wg.Go(func() {
			_, err := replica.Advance(t.Context(), kitchen.Selection{Folio: folio, From: kitchen.Received})
			if err == nil {
				advanced.Add(1)
			} else if !strings.Contains(err.Error(), "está preparando, no recibida") {
				t.Error(err)
			}
		})
	}
	wg.Wait()
	same(t, "advances", advanced.Load(), 1)
	same(t, "state", f.view().Open[0].State, kitchen.Preparing)
}

func TestRecallKeepsTheClockAndCorrectsTheSummary(t *testing.T) {
	f := newFixture(t, evening)
	ordered, right, wrong := f.now, f.place("agua"), f.place("arrachera")
	f.now = f.now.Add(4 * time.Minute)
	f.deliver(right)
	f.now = f.now.Add(6 * time.Minute)
	f.deliver(wrong)
	same(t, "average", f.view().Summary.AverageMinutes(), 7)

	f.now = f.now.Add(10 * time.Minute)
	back := testkit.Must(f.Recall(t.Context(), kitchen.Selection{Folio: wrong, From: kitchen.Delivered})).Ticket
	v := f.view()
	same(t, "created", back.Created, ordered)
	same(t, "waited", back.MinutesWaited(v.Now), 20)
	same(t, "late", v.Late(), 1)
	same(t, "delivered", v.Summary.Delivered, 1)
	same(t, "average", v.Summary.AverageMinutes(), 4)
	same(t, "waits", v.Summary.Waits, [9]int{1})
	same(t, "recent", len(v.Recent), 1)
}

func TestLateMeansPastTheLongestLine(t *testing.T) {
	f := newFixture(t, evening)
	slow, quick := f.place("agua", "arrachera"), f.place("agua")
	f.now = f.now.Add(18 * time.Minute)
	v := f.view()
	same(t, "most urgent", v.Open[0].Folio, quick)
	same(t, "next", v.Open[1].Folio, slow)
	same(t, "late at the limit", v.Late(), 1)
	f.now = f.now.Add(time.Millisecond)
	same(t, "late just past it", f.view().Late(), 2)
}

func TestAKeyPlacesOneTicket(t *testing.T) {
	f, ctx := newFixture(t, evening), t.Context()
	o := order("Piña asada")
	o.Key = "k1"
	first := testkit.Must(f.Place(ctx, o))
	testkit.Must(f.SetAvailability(ctx, "pina-asada", false))
	f.deliver(first.Ticket.Folio)

	again := testkit.Must(f.reopen().Place(ctx, o))
	same(t, "folio", again.Ticket.Folio, first.Ticket.Folio)
	same(t, "repeated", again.Repeated, true)
	o.Items[0].Note = "sin canela"
	f.refuses(kitchen.CodeKeyReused, "#1", func() error { return failure(f.Place(ctx, o)) })
}

func TestOrdersAtAndPastEachLimit(t *testing.T) {
	f := newFixture(t, evening)
	item := func(quantity, note int) []kitchen.Item {
		return []kitchen.Item{{Dish: "agua", Quantity: quantity, Note: strings.Repeat("ñ", note)}}
	}
	testkit.Must(f.Place(t.Context(), kitchen.Order{Table: strings.Repeat("é", 60), Items: slices.Repeat(item(999, 500), 200)}))
	for words, o := range map[string]kitchen.Order{
		"límite es 60":             {Table: strings.Repeat("é", 61), Items: item(1, 0)},
		"límite es 200":            {Table: "1", Items: slices.Repeat(item(1, 0), 201)},
		"límite es 500":            {Table: "1", Items: item(1, 501)},
		"es 1000 y debe estar":     {Table: "1", Items: item(1000, 0)},
		"es 0 y debe estar entre ": {Table: "1", Items: item(0, 0)},
		"límite es 255":            {Table: "1", Items: item(1, 0), Key: strings.Repeat("k", 256)},
	} {
		f.refuses(teach.CodeLimit, words, func() error { return failure(f.Place(t.Context(), o)) })
	}
	f.refuses(teach.CodeInvalid, "mesa", func() error { return failure(f.Place(t.Context(), kitchen.Order{Items: item(1, 0)})) })
	f.refuses(teach.CodeInvalid, "líneas", func() error { return failure(f.Place(t.Context(), order())) })
	f.refuses(kitchen.CodeUnknownDish, "agua", func() error { return failure(f.Place(t.Context(), order("agua", "awa"))) })
}

func TestAFullKitchenRefusesOrdersAndRecalls(t *testing.T) {
	f, ctx := newFixture(t, evening), t.Context()
	delivered := f.place("agua")
	f.deliver(delivered)
	for range 2000 {
		f.place("agua")
	}
	f.refuses(kitchen.CodeKitchenFull, "2000", func() error { return failure(f.Place(ctx, order("agua"))) })
	f.refuses(kitchen.CodeKitchenFull, "2000", func() error { return failure(f.Recall(ctx, kitchen.Selection{Folio: delivered})) })
	f.refuses(kitchen.CodeUnknownFolio, `2001 (mesa "7") y 1985 más.`, func() error { return failure(f.Advance(ctx, kitchen.Selection{Folio: 9999})) })
}

func TestOldTicketsLeaveTheStateButNotTheSummary(t *testing.T) {
	f := newFixture(t, evening)
	for range 1001 {
		f.deliver(f.place("agua"))
	}
	same(t, "delivered", f.view().Summary.Delivered, 1001)
	same(t, "recent", len(f.view().Recent), 20)
	f.refuses(kitchen.CodeUnknownFolio, "últimas 1000 cerradas", func() error { return failure(f.Recall(t.Context(), kitchen.Selection{Folio: 1})) })
	testkit.Must(f.Recall(t.Context(), kitchen.Selection{Folio: 2}))
}

func TestSellingOutLeavesOpenTickets(t *testing.T) {
	f, ctx := newFixture(t, evening), t.Context()
	holding := f.place("agua", "arrachera")
	f.place("agua")
	out := testkit.Must(f.SetAvailability(ctx, " ARRACHERA ", false))
	same(t, "changed", out.Changed, true)
	same(t, "holding", len(out.Holding), 1)
	same(t, "folio", out.Holding[0].Folio, holding)

	version := f.Journal.Version()
	same(t, "changed again", testkit.Must(f.SetAvailability(ctx, "arrachera", false)).Changed, false)
	same(t, "version", f.Journal.Version(), version)
	f.refuses(kitchen.CodeSoldOut, "línea 2", func() error { return failure(f.Place(ctx, order("agua", "arrachera"))) })
	f.deliver(holding)
}
