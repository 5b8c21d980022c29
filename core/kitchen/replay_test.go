package kitchen_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

// TestReplayGivesTheLiveState runs seeded random commands on two replicas, and
// compares them with a kitchen opened from the checkpoint, with one opened
// from the first record, and with a plain recount of the shift.
func TestReplayGivesTheLiveState(t *testing.T) {
	for seed := range uint64(6) {
		f, j := newFaultyFixture(t)
		replicas, random := []*kitchen.Kitchen{f.Kitchen, f.reopen()}, rand.New(rand.NewPCG(seed, 1))
		tickets := map[int]*kitchen.Ticket{}
		for step := 1; step <= 1500; step++ {
			f.now = f.now.Add(time.Duration(random.IntN(200_000)-10_000) * time.Millisecond)
			out, err := randomCommand(f, replicas[random.IntN(2)], random, len(tickets))
			onlyRefusals(t, err)
			if err == nil && out.Ticket != nil {
				tickets[out.Ticket.Folio] = out.Ticket
			}
			if step%250 != 0 {
				continue
			}
			name, live := fmt.Sprintf("seed %d, step %d", seed, step), describe(f, f.Kitchen)
			same(t, name+": the other replica", describe(f, replicas[1]), live)
			same(t, name+": from the checkpoint", describe(f, f.reopen()), live)
			j.checkpoint = func(c *kitchen.Checkpoint) { *c = kitchen.Checkpoint{} }
			same(t, name+": from the start", describe(f, f.reopen()), live)
			j.checkpoint = nil
			checkSummary(t, name, f.view(), tickets)
		}
		same(t, "a checkpoint was used", testkit.Must(j.LoadCheckpoint(t.Context())).Seq > 0, true)
	}
}

func randomCommand(f *fixture, k *kitchen.Kitchen, random *rand.Rand, placed int) (none kitchen.Outcome, err error) {
	ctx := f.t.Context()
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	folio, dish := placed-random.IntN(8), pick("arrachera", "pina-asada", "agua")
	switch n := random.IntN(100); {
	case n < 22:
		o := order(dish, pick("agua", "arrachera"))
		o.Key, o.Items[0].Note = pick("", fmt.Sprint(random.IntN(200))), pick("", "sin \xff sal", "<ñ>\n")
		return k.Place(ctx, o)
	case n < 75:
		return k.Advance(ctx, folio, "")
	case n < 84:
		return k.Recall(ctx, folio, "")
	case n < 89:
		return k.Cancel(ctx, folio, "motivo")
	case n < 95:
		return none, failure(k.SetAvailability(ctx, dish, random.IntN(5) > 0))
	case n < 97:
		return none, failure(k.ImportMenu(ctx, grill[random.IntN(5)/4:]))
	case n < 99:
		return none, failure(k.SetCategory(ctx, pick("Cortes", "Postres"), pick("", "horno"), random.IntN(3)))
	default:
		return none, failure(k.Configure(ctx, kitchen.Settings{Zone: pick("UTC", "Asia/Kathmandu"), Cutoff: pick("04:00", "17:31")}))
	}
}

func describe(f *fixture, k *kitchen.Kitchen) string {
	v := testkit.Must(k.View(f.t.Context()))
	return string(testkit.Must(json.Marshal(v))) + strings.Join(v.Stations(), " ")
}

func checkSummary(t *testing.T, name string, v *kitchen.View, tickets map[int]*kitchen.Ticket) {
	t.Helper()
	counts := map[kitchen.State]int{}
	for _, ticket := range tickets {
		if !ticket.Closed.Before(v.Shift.Start) && ticket.Closed.Before(v.Shift.End) {
			counts[ticket.State]++
		}
	}
	same(t, name+": delivered", v.Summary.Delivered, counts[kitchen.Delivered])
	same(t, name+": cancelled", v.Summary.Cancelled, counts[kitchen.Cancelled])
}
