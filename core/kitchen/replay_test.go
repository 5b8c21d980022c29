package kitchen_test

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tizon-mcp/tizon/core/journal"
	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

// TestRandomService runs seeded random commands of every kind on two replicas,
// and sends each one that is safe to retry a second time. A ledger holds every
// step to what was asked. Now and then the live state is compared with a kitchen
// opened from the checkpoint, with one opened from the first record, and with a
// plain recount of the shift.
func TestRandomService(t *testing.T) {
	for seed := range uint64(6) {
		f, j := newFaultyFixture(t)
		replicas, random := []*kitchen.Kitchen{f.Kitchen, f.reopen()}, rand.New(rand.NewPCG(seed, 1))
		book := &ledger{t: t, tickets: map[int]*kitchen.Ticket{}, portions: map[int]int{}, left: map[string]int{}, lastLeft: map[string]int{}, accepted: map[string]int{},
			shifts: map[int]string{}, taken: map[[2]int]string{}}
		ring := &keyring{f: f}
		for step := 1; step <= 2000; step++ {
			f.now = f.now.Add(time.Duration(random.IntN(200_000)-10_000) * time.Millisecond)
			book.where = fmt.Sprintf("seed %d, step %d", seed, step)
			ctx, caller := ring.caller(random)
			c := randomCommand(ctx, random, ring, len(book.tickets), fmt.Sprint("key ", step))
			out, err := c.run(replicas[random.IntN(2)])
			onlyRefusals(t, err)
			if err == nil {
				book.enter(c, caller, out, f.view().Shift.Date)
			}
			if err == nil && c.retry {
				before := f.view().Version
				onlyRefusals(t, failure(c.run(replicas[random.IntN(2)])))
				same(t, book.where+": version after a retry of "+c.name, f.view().Version, before)
			}
			book.checkBoard(f.view())
			ring.check(book.where)
			if step%250 != 0 {
				continue
			}
			live := describe(f, f.Kitchen)
			same(t, book.where+": the other replica", describe(f, replicas[1]), live)
			same(t, book.where+": from the checkpoint", describe(f, f.reopen()), live)
			j.checkpoint = func(c *journal.Checkpoint) { *c = journal.Checkpoint{} }
			same(t, book.where+": from the start", describe(f, f.reopen()), live)
			j.checkpoint = nil
			book.checkSummary(f.view())
		}
		same(t, "a checkpoint was used", testkit.Must(j.LoadCheckpoint(t.Context())).Seq > 0, true)
		same(t, fmt.Sprint("kinds of command accepted, of ", book.accepted), len(book.accepted), 19)
	}
}

// A command is something to ask of a kitchen, and all that it may do.
type command struct {
	name    string
	run     func(*kitchen.Kitchen) (kitchen.Outcome, error)
	retry   bool                    // sending it again must change nothing
	moves   func(kitchen.Line) bool // the lines whose state it may change
	adds    int                     // portions
	dish    string                  // whose stock it sets
	setLeft *int
}

func randomCommand(ctx context.Context, random *rand.Rand, ring *keyring, placed int, key string) command {
	if random.IntN(10) == 0 {
		return ring.randomCommand(random)
	}
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	state := func() kitchen.State {
		return kitchen.State(pick("held", "received", "preparing", "ready", "delivered"))
	}
	folio, line, dish, station := placed-random.IntN(6), 1+random.IntN(3), pick("arrachera", "pina-asada", "agua"), pick("", "", "parrilla", "barra")
	from, to, text := state(), state(), pick("", "sin \xff sal", "<ñ>\n")
	items := []kitchen.Item{
		{Dish: dish, Quantity: 1 + random.IntN(3), Note: text, Held: random.IntN(4) == 0},
		{Dish: pick("agua", "arrachera"), Quantity: 1, Allergy: pick("", "", "nuez")},
	}
	one := kitchen.Portions{Folio: folio, Line: line, Quantity: new(1), Reason: "motivo", Key: key}
	inPart := func(l kitchen.Line) bool { return station == "" || l.Station == station }
	type result = kitchen.Outcome
	type k = *kitchen.Kitchen
	switch n := random.IntN(100); {
	case n < 14:
		return command{name: "place", retry: true, adds: items[0].Quantity + 1, run: func(k k) (result, error) {
			return k.Place(ctx, kitchen.Order{Table: "7", Items: items, Key: key})
		}}
	case n < 40:
		return command{name: "advance", moves: func(l kitchen.Line) bool { return inPart(l) && l.State.IsOpen() }, run: func(k k) (result, error) {
			return k.Advance(ctx, kitchen.Selection{Folio: folio, Station: station})
		}}
	case n < 55:
		return command{name: "advance from", retry: true, moves: inPart, run: func(k k) (result, error) {
			return k.Advance(ctx, kitchen.Selection{Folio: folio, Station: station, From: from})
		}}
	case n < 63:
		return command{name: "recall", retry: true, moves: inPart, run: func(k k) (result, error) {
			return k.Recall(ctx, kitchen.Selection{Folio: folio, Station: station, From: from})
		}}
	case n < 70:
		return command{name: "move line", retry: true, moves: func(l kitchen.Line) bool { return l.Number == line }, run: func(k k) (result, error) {
			return k.MoveLine(ctx, folio, line, "", to)
		}}
	case n < 73:
		return command{name: "add", retry: true, adds: items[0].Quantity + 1, run: func(k k) (result, error) { return k.AddLines(ctx, folio, items, key) }}
	case n < 80:
		return command{name: "void", retry: true, run: func(k k) (result, error) { return k.Void(ctx, one) }}
	case n < 83:
		return command{name: "remake", retry: true, adds: 1, run: func(k k) (result, error) { return k.Remake(ctx, one) }}
	case n < 85:
		return command{name: "edit", retry: true, run: func(k k) (result, error) { return k.EditLine(ctx, folio, line, &text, &text) }}
	case n < 86:
		return command{name: "table", retry: true, run: func(k k) (result, error) { return k.MoveTable(ctx, folio, key) }}
	case n < 89:
		return command{name: "cancel", retry: true, run: func(k k) (result, error) { return k.Cancel(ctx, folio, "motivo") }}
	case n < 94:
		left := random.IntN(12)
		return command{name: "count", retry: true, dish: dish, setLeft: &left, run: func(k k) (result, error) { return result{}, failure(k.SetCount(ctx, dish, left)) }}
	case n < 97:
		available := random.IntN(5) > 0
		return command{name: "mark", retry: true, dish: dish, run: func(k k) (result, error) { return result{}, failure(k.SetAvailability(ctx, dish, available)) }}
	case n < 98 && random.IntN(2) == 0:
		edit := kitchen.DishEdit{Allergens: &text, Station: &station}
		return command{name: "edit dish", retry: true, run: func(k k) (result, error) { return result{}, failure(k.EditDish(ctx, dish, edit)) }}
	case n < 98:
		listings := grill[random.IntN(5)/4:]
		return command{name: "import", retry: true, run: func(k k) (result, error) {
			return result{}, failure(k.ImportMenu(ctx, listings, kitchen.ImportOptions{}))
		}}
	}
	category, settings := pick("Cortes", "Postres"), kitchen.Settings{Zone: pick("UTC", "Asia/Kathmandu"), Cutoff: pick("04:00", "17:31")}
	named, minutes := pick("", "Horno Dos"), random.IntN(3)
	return command{name: "configure", retry: true, run: func(k k) (result, error) {
		testkit.Must(k.Configure(ctx, settings))
		return result{}, failure(k.EditCategory(ctx, category, &named, &minutes))
	}}
}

// A ledger keeps its own account of what the accepted commands should add up to.
type ledger struct {
	t        *testing.T
	where    string
	tickets  map[int]*kitchen.Ticket
	portions map[int]int    // ever ordered, by folio
	left     map[string]int // of the counted dishes
	lastLeft map[string]int // for a dish that leaves the menu and returns
	listed   map[string]bool
	marked   string // the dish whose count the last command may have ended
	accepted map[string]int
	shifts   map[int]string    // in which each ticket was ordered
	taken    map[[2]int]string // the dish, by folio and line, while the count that it was taken from stands
}

func (b *ledger) enter(c command, caller string, out kitchen.Outcome, shift string) {
	b.accepted[c.name]++
	b.marked = c.dish
	if c.setLeft != nil {
		b.left[c.dish] = *c.setLeft
		maps.DeleteFunc(b.taken, func(_ [2]int, dish string) bool { return dish == c.dish })
	}
	after := out.Ticket
	if after == nil {
		return
	}
	before := b.tickets[after.Folio]
	if before == nil {
		before, b.shifts[after.Folio] = new(kitchen.Ticket), shift
	}
	b.tickets[after.Folio] = after
	b.portions[after.Folio] += c.adds

	onTicket := 0
	for _, l := range after.Lines {
		onTicket += l.Quantity
		switch at := slices.IndexFunc(before.Lines, func(old kitchen.Line) bool { return old.Number == l.Number }); {
		case at < 0:
			same(b.t, b.where+": a new line is not started", l.State.Before(kitchen.Preparing) && l.Number > before.LastLine, true)
			b.take(after.Folio, l)
		case before.Lines[at].State != l.State:
			same(b.t, b.where+": "+c.name+" may move the line", c.moves != nil && c.moves(before.Lines[at]), true)
		case c.name == "cancel" && l.State.Before(kitchen.Preparing):
			b.giveBack(after.Folio, l)
		}
	}
	for i, v := range after.Voided {
		onTicket += v.Line.Quantity
		if i >= len(before.Voided) {
			same(b.t, b.where+": who voided", v.By, caller)
		}
		if i >= len(before.Voided) && v.Line.State.Before(kitchen.Preparing) {
			b.giveBack(after.Folio, v.Line)
		}
	}
	if c.name == "cancel" && before.State != kitchen.Cancelled {
		same(b.t, b.where+": who cancelled", after.CancelledBy, caller)
	}
	same(b.t, b.where+": portions on the ticket or voided", onTicket, b.portions[after.Folio])
}

func (b *ledger) take(folio int, l kitchen.Line) {
	if _, counted := b.left[l.Dish]; counted {
		b.left[l.Dish] -= l.Quantity
		b.taken[[2]int{folio, l.Number}] = l.Dish
	}
}

func (b *ledger) giveBack(folio int, l kitchen.Line) {
	switch _, counted := b.left[l.Dish]; {
	case b.taken[[2]int{folio, l.Number}] == "":
	case counted:
		b.left[l.Dish] += l.Quantity
	case !b.listed[l.Dish]:
		b.lastLeft[l.Dish] += l.Quantity
	}
}

func (b *ledger) checkBoard(v *kitchen.View) {
	counted := map[string]int{}
	for _, d := range v.Dishes {
		want, wantCounted := b.left[d.ID]
		if !b.listed[d.ID] && d.Counted {
			want, wantCounted = b.lastLeft[d.ID]
		}
		if d.Counted || wantCounted && d.ID != b.marked {
			same(b.t, b.where+": "+d.ID, fmt.Sprint(d.Counted, d.Left, d.Available), fmt.Sprint(wantCounted, want, want > 0))
			counted[d.ID], b.lastLeft[d.ID] = want, want
		}
	}
	b.left, b.listed = counted, map[string]bool{}
	for _, d := range v.Dishes {
		b.listed[d.ID] = true
	}
	for _, t := range v.Open {
		same(b.t, b.where+": the lines are as the last command left them", slices.Equal(t.Lines, b.tickets[t.Folio].Lines), true)
		cooking := slices.ContainsFunc(t.Lines, func(l kitchen.Line) bool { return l.State.IsCooking() })
		same(b.t, b.where+": a ready ticket has something cooking", t.State == kitchen.Ready && cooking, false)
	}
}

func (b *ledger) checkSummary(v *kitchen.View) {
	counts := map[kitchen.State]int{}
	for _, ticket := range b.tickets {
		if b.shifts[ticket.Folio] == v.Shift.Date {
			counts[ticket.State]++
		}
	}
	same(b.t, b.where+": delivered", v.Summary.Delivered, counts[kitchen.Delivered])
	same(b.t, b.where+": cancelled", v.Summary.Cancelled, counts[kitchen.Cancelled])
}

func describe(f *fixture, k *kitchen.Kitchen) string {
	v := testkit.Must(k.View(f.t.Context()))
	keys := testkit.Must(k.Keys.Keys(f.t.Context()))
	return string(testkit.Must(json.Marshal(v))) + fmt.Sprint(keys) + strings.Join(v.Stations(), " ")
}
