package storage

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/anishathalye/porcupine"
	"golang.org/x/sync/errgroup"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

// A modelKitchen is the whole state of a kitchen with one dish.
type modelKitchen struct {
	tickets string // a byte for each folio from 1: its index in states
	soldOut bool
}

const received, delivered, cancelled = 0, 3, 4

type action struct {
	verb  string
	folio int
	from  byte
}

type outcome struct {
	refused bool
	folio   int
	seen    string
}

var kitchenModel = porcupine.Model{
	Init: func() any { return modelKitchen{} },
	Step: func(state, input, output any) (bool, any) {
		next, want := state.(modelKitchen).apply(input.(action))
		return want == output.(outcome), next
	},
}

func (k modelKitchen) apply(a action) (modelKitchen, outcome) {
	switch a.verb {
	case "look":
		open := map[int]int{}
		for i, state := range []byte(k.tickets) {
			if state < delivered {
				open[i+1] = int(state)
			}
		}
		return k, outcome{seen: fmt.Sprint(open, k.soldOut)}
	case "sell out", "restock":
		return modelKitchen{k.tickets, a.verb == "sell out"}, outcome{}
	case "order":
		if k.soldOut {
			return k, outcome{refused: true}
		}
		return modelKitchen{tickets: k.tickets + string(rune(received))}, outcome{folio: len(k.tickets) + 1}
	}
	if a.folio > len(k.tickets) {
		return k, outcome{refused: true}
	}
	tickets := []byte(k.tickets)
	switch state := &tickets[a.folio-1]; {
	case a.verb == "advance" && *state == a.from && *state < delivered:
		*state++
	case a.verb == "recall" && *state == a.from && *state > received:
		*state--
	case a.verb == "cancel" && *state < delivered:
		*state = cancelled
	default:
		return k, outcome{refused: true}
	}
	return modelKitchen{string(tickets), k.soldOut}, outcome{}
}

// perform does a against a real server.
func perform(c client, a action) (out outcome, err error) {
	switch a.verb {
	case "look":
		var b board
		if b, err = c.board(); err == nil {
			open := map[int]int{}
			for _, t := range b.Open {
				open[t.Folio] = slices.Index(states, t.State)
			}
			out.seen = fmt.Sprint(open, !b.Menu[0].Available)
		}
	case "sell out", "restock":
		err = c.setAvailable(a.verb == "restock")
	case "order":
		var placed ticket
		placed, err = c.order("7")
		out.folio = placed.Folio
	case "advance":
		err = c.advance(a.folio, states[a.from])
	case "recall":
		err = c.recall(a.folio, states[a.from])
	case "cancel":
		err = c.cancel(a.folio)
	}
	_, byTool := errors.AsType[*toolError](err)
	if answer, ok := errors.AsType[*statusError](err); byTool || ok && answer.status < http.StatusInternalServerError {
		return outcome{refused: true}, nil
	}
	return out, err
}

// randomAction aims at the newest tickets, so that clients collide.
func randomAction(random *rand.Rand, newest int) action {
	verbs := []string{"order", "order", "advance", "advance", "advance", "advance", "advance", "advance",
		"recall", "recall", "cancel", "look", "look", "look", "sell out", "restock", "restock"}
	a := action{verb: verbs[random.IntN(len(verbs))], folio: max(1, newest+1-random.IntN(3)), from: byte(random.IntN(delivered))}
	if a.verb == "recall" {
		a.from++
	}
	return a
}

// recordHistory runs six clients at once, each sending every action to a replica chosen at random.
func recordHistory(t *testing.T, replicas []replica, actions int) []porcupine.Operation {
	t.Helper()
	histories, start := make([][]porcupine.Operation, 6), time.Now()
	var group errgroup.Group
	for id := range histories {
		group.Go(func() error {
			random, newest := rand.New(rand.NewPCG(7, uint64(id))), 0
			for range actions {
				a, called := randomAction(random, newest), time.Since(start)
				out, err := perform(replicas[random.IntN(len(replicas))].client, a)
				if err != nil {
					return fmt.Errorf("%+v: %w", a, err)
				}
				newest = max(newest, out.folio)
				histories[id] = append(histories[id], porcupine.Operation{
					ClientId: id, Input: a, Output: out, Call: int64(called), Return: int64(time.Since(start)),
				})
			}
			return nil
		})
	}
	testkit.NoError(t, group.Wait())
	return slices.Concat(histories...)
}

func judge(history []porcupine.Operation) porcupine.CheckResult {
	return porcupine.CheckOperationsTimeout(kitchenModel, history, rig.Patience)
}

func testLinearizable(t *testing.T, db string, processes int) {
	history := recordHistory(t, serveEach(t, slices.Repeat([]string{db}, processes)...), 200)
	if result := judge(history); result != porcupine.Ok {
		t.Fatalf("porcupine finds the history %s", result)
	}
	accepted := map[string]int{}
	for _, op := range history {
		if !op.Output.(outcome).refused {
			accepted[op.Input.(action).verb]++
		}
	}
	t.Logf("of %d actions, accepted: %v", len(history), accepted)
	if accepted["order"] == 0 || accepted["advance"] == 0 || accepted["cancel"] == 0 {
		t.Error("the history is too poor to prove anything")
	}
}

func TestModelRejectsProcessesThatDoNotShareTheirFile(t *testing.T) {
	history := recordHistory(t, serveEach(t, newFile(t), newFile(t)), 40)
	if result := judge(history); result != porcupine.Illegal {
		t.Fatalf("porcupine finds the history %s", result)
	}
}

func TestModelRejectsEachAnomaly(t *testing.T) {
	order, bump := action{verb: "order"}, action{verb: "advance", folio: 1, from: received}
	for name, second := range map[string][]porcupine.Operation{
		"a stale read":    {{Input: action{verb: "look"}, Output: outcome{seen: "map[] false"}}},
		"a reused folio":  {{Input: order, Output: outcome{folio: 1}}},
		"a double bump":   {{Input: bump, Output: outcome{}}, {Input: bump, Output: outcome{}}},
		"a false refusal": {{Input: bump, Output: outcome{refused: true}}},
	} {
		history := []porcupine.Operation{{Input: order, Output: outcome{folio: 1}, Call: 0, Return: 1}}
		for _, op := range second {
			op.Call, op.Return = 2, 3
			history = append(history, op)
		}
		if result := judge(history); result != porcupine.Illegal {
			t.Errorf("%s is %s", name, result)
		}
	}
}
