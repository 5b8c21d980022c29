package kitchen_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

// TestStaleScreensAndRetriesTellTheTruth runs a seeded service over several shifts. Steps
// come from screens that were drawn up to twenty commands ago, and any command may be sent
// again later. After each one, a witness checks what moved, and every shift's value.
func TestStaleScreensAndRetriesTellTheTruth(t *testing.T) {
	for seed := range uint64(4) {
		f, random := newFixture(t, evening), rand.New(rand.NewPCG(seed, 3))
		w := &witness{f: f, first: f.view().Shift.DateBefore(1), tickets: map[int]*kitchen.Ticket{}, shiftOf: map[int]string{}, seen: map[string]int{}}
		var screens []*kitchen.View
		var sent []tap
		for step := range 900 {
			f.now = f.now.Add(time.Duration(random.IntN(600)) * time.Second)
			screens = append(screens[max(0, len(screens)-20):], f.view())
			next := randomTap(f, random, screens[max(random.IntN(len(screens)), random.IntN(len(screens)))])
			if len(sent) > 0 && random.IntN(5) == 0 {
				next = sent[len(sent)-1-random.IntN(min(len(sent), 10))]
			}
			sent = append(sent, next)
			w.watch(fmt.Sprintf("seed %d, step %d, %s", seed, step, next.name), next)
		}
		for _, kind := range []string{"button", "part", "model", "recall", "tick", "add", "remake", "void", "cancel", "cut-off", "refused", "in a later shift"} {
			same(t, fmt.Sprint(kind, " was seen, among ", w.seen), w.seen[kind] > 0, true)
		}
	}
}

// A tap is one request, and the lines that its sender could see.
type tap struct {
	name string
	send func() (kitchen.Outcome, error)
	only []int // if set, no other line may move
}

func randomTap(f *fixture, random *rand.Rand, screen *kitchen.View) tap {
	type out = kitchen.Outcome
	ctx, key := f.t.Context(), fmt.Sprint(random.Uint64())
	dish := func() string { return []string{"arrachera", "pina-asada", "agua"}[random.IntN(3)] }
	items := []kitchen.Item{{Dish: dish(), Quantity: 1 + random.IntN(3)}, {Dish: dish(), Quantity: 1, Held: random.IntN(4) == 0}}
	shown := slices.DeleteFunc(slices.Concat(screen.Open, screen.Recent[:min(1, len(screen.Recent))]), func(t *kitchen.Ticket) bool { return len(t.Lines) == 0 })
	if len(screen.Open) < 3 || len(shown) == 0 {
		return tap{name: "order", send: func() (out, error) { return f.Place(ctx, kitchen.Order{Table: "7", Items: items, Key: key}) }}
	}
	t := shown[random.IntN(len(shown))]
	l := t.Lines[random.IntN(len(t.Lines))]
	part, _ := t.Part(l.Station)
	button := kitchen.Selection{Folio: t.Folio, From: l.State}
	for _, other := range t.Lines {
		if other.Station == l.Station && other.State == l.State {
			button.Lines = append(button.Lines, other.Number)
		}
	}
	one := kitchen.Portions{Folio: t.Folio, Line: l.Number, Quantity: new(1), Reason: "x", Key: key}
	switch n := random.IntN(100); {
	case n < 40:
		return tap{"button", func() (out, error) { return f.Advance(ctx, button) }, button.Lines}
	case n < 55:
		return tap{name: "part", send: func() (out, error) {
			return f.Advance(ctx, kitchen.Selection{Folio: t.Folio, Station: l.Station, From: part.State})
		}}
	case n < 70:
		return tap{name: "model", send: func() (out, error) { return f.Advance(ctx, kitchen.Selection{Folio: t.Folio}) }}
	case n < 74:
		return tap{name: "recall", send: func() (out, error) { return f.Recall(ctx, kitchen.Selection{Folio: t.Folio, From: t.State}) }}
	case n < 77:
		return tap{"recall", func() (out, error) { return f.Recall(ctx, button) }, button.Lines}
	case n < 81:
		return tap{"tick", func() (out, error) { return f.MoveLine(ctx, t.Folio, l.Number, l.State, kitchen.Ready) }, []int{l.Number}}
	case n < 85:
		return tap{"add", func() (out, error) { return f.AddLines(ctx, t.Folio, items, key) }, []int{}}
	case n < 89:
		return tap{"remake", func() (out, error) { return f.Remake(ctx, one) }, []int{}}
	case n < 95:
		return tap{"void", func() (out, error) { return f.Void(ctx, one) }, []int{}}
	case n < 98:
		return tap{"cancel", func() (out, error) { return f.Cancel(ctx, t.Folio, "x") }, []int{}}
	}
	cutoff := fmt.Sprintf("%02d:00", random.IntN(8))
	return tap{name: "cut-off", send: func() (out, error) { return out{}, failure(f.Configure(ctx, kitchen.Settings{Cutoff: cutoff})) }}
}

// A witness remembers each ticket as it last saw it, and the shift in which it was ordered.
type witness struct {
	f       *fixture
	first   string
	tickets map[int]*kitchen.Ticket
	shiftOf map[int]string
	seen    map[string]int
}

func (w *witness) watch(where string, sent tap) {
	out, err := sent.send()
	onlyRefusals(w.f.t, err)
	if err != nil {
		w.seen["refused"]++
	} else {
		w.seen[sent.name]++
	}
	v := w.f.view()
	for folio := 1; ; folio++ {
		t, found := v.Find(folio)
		if !found {
			break
		}
		switch before := w.tickets[folio]; {
		case before == nil:
			w.shiftOf[folio] = v.Shift.Date
		case before != t:
			same(w.f.t, where+": the ticket that changed", err == nil && out.Ticket == t, true)
			w.checkLines(where, sent, before, t)
			if w.shiftOf[folio] != v.Shift.Date {
				w.seen["in a later shift"]++
			}
		}
		w.tickets[folio] = t
	}
	w.checkValues(where, v)
}

func (w *witness) checkLines(where string, sent tap, before, after *kitchen.Ticket) {
	order := []kitchen.State{kitchen.Held, kitchen.Received, kitchen.Preparing, kitchen.Ready, kitchen.Delivered}
	for _, l := range after.Lines {
		at := slices.IndexFunc(before.Lines, func(old kitchen.Line) bool { return old.Number == l.Number })
		if at < 0 {
			same(w.f.t, where+": a new line is not started", l.State.Before(kitchen.Preparing), true)
			continue
		}
		steps := slices.Index(order, l.State) - slices.Index(order, before.Lines[at].State)
		if steps == 0 {
			continue
		}
		same(w.f.t, where+": the sender saw the line", sent.only == nil || slices.Contains(sent.only, l.Number), true)
		switch sent.name {
		case "tick":
		case "recall":
			same(w.f.t, where+": steps", steps, -1)
		default: // so a line becomes ready only from cooking
			same(w.f.t, where+": steps", steps, +1)
		}
	}
}

// checkValues holds each shift to what was delivered, and not voided, of the tickets ordered in it.
func (w *witness) checkValues(where string, v *kitchen.View) {
	want := map[string]int64{}
	for folio, t := range w.tickets {
		for _, l := range t.Lines {
			if l.State == kitchen.Delivered && l.Remade == "" {
				want[w.shiftOf[folio]] += l.PriceCents * int64(l.Quantity)
			}
		}
	}
	// A later cut-off can put the clock back in the shift before, so the reports are read from tomorrow.
	w.f.now = v.Now.Add(24 * time.Hour)
	got := map[string]int64{}
	for _, r := range testkit.Must(w.f.Reports(w.f.t.Context(), w.first, "")) {
		if r.Summary.ValueCents != 0 {
			got[r.Shift.Date] = r.Summary.ValueCents
		}
	}
	w.f.now = v.Now
	if !maps.Equal(got, want) {
		w.f.t.Fatalf("%s: the shifts' values are %v, want %v", where, got, want)
	}
}
