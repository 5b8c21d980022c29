package storage

import (
	"cmp"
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
	"github.com/tizon-mcp/tizon/internal/wire"
)

// A modelKitchen is the whole state of a kitchen in which every ticket has one
// steak, which may be counted, and one flan, from another station.
type modelKitchen struct {
	parts   string // two bytes for each folio from 1: each part's index in states
	soldOut bool
	counted bool
	left    int

	// setAfter is the last folio before someone set the count or a mark. Only the steak
	// of a later ticket returns to the count.
	setAfter int
}

const received, preparing, delivered, cancelled = 0, 1, 3, 4

// stations are those of a ticket's two parts, and then the whole ticket.
var stations = []string{"parrilla", "postres", ""}

const whole = 2

type action struct {
	verb  string
	folio int
	part  int // an index in stations
	from  byte
	left  int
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
		open := map[int]string{}
		for i := 0; i < len(k.parts); i += 2 {
			if parts := []byte(k.parts[i : i+2]); slices.Min(parts) < delivered {
				open[i/2+1] = states[parts[0]] + " " + states[parts[1]]
			}
		}
		return k, outcome{seen: fmt.Sprint(open, k.soldOut, k.counted, k.left)}
	case "sell out", "restock":
		if a.verb == "restock" && !k.soldOut {
			return k, outcome{}
		}
		return modelKitchen{parts: k.parts, soldOut: a.verb == "sell out", setAfter: len(k.parts) / 2}, outcome{}
	case "count":
		if k.counted && k.left == a.left && !k.hasSteaksOut() {
			return k, outcome{}
		}
		return modelKitchen{parts: k.parts, counted: true, setAfter: len(k.parts) / 2}.withMore(a.left), outcome{}
	case "order":
		if k.soldOut {
			return k, outcome{refused: true}
		}
		k.parts += string([]byte{received, received})
		return k.withMore(-1), outcome{folio: len(k.parts) / 2}
	}
	if 2*a.folio > len(k.parts) {
		return k, outcome{refused: true}
	}
	return k.change(a)
}

// hasSteaksOut reports whether an open ticket took its steak from the present count.
func (k modelKitchen) hasSteaksOut() bool {
	return slices.ContainsFunc([]byte(k.parts[2*k.setAfter:]), func(state byte) bool { return state < delivered })
}

func (k modelKitchen) withMore(steaks int) modelKitchen {
	if k.counted {
		k.left += steaks
		k.soldOut = k.left == 0
	}
	return k
}

// change applies an action on a ticket. Only parts are recalled.
func (k modelKitchen) change(a action) (modelKitchen, outcome) {
	all := []byte(k.parts)
	ticket := all[2*a.folio-2 : 2*a.folio]
	scope := ticket
	if a.part != whole {
		scope = ticket[a.part : a.part+1]
	}
	state := slices.Min(scope)
	if most := slices.Max(scope); most != state && most < delivered {
		state = preparing
	}
	switch {
	case a.verb == "advance" && state == a.from && state < delivered && slices.Contains(scope, state):
		for i := range scope {
			if scope[i] == state {
				scope[i]++
			}
		}
	case a.verb == "recall" && state == a.from && state > received:
		scope[0]--
	case a.verb == "cancel" && slices.Min(ticket) < delivered:
		if ticket[0] == received && a.folio > k.setAfter {
			k = k.withMore(+1)
		}
		ticket[0], ticket[1] = cancelled, cancelled
	default:
		return k, outcome{refused: true}
	}
	k.parts = string(all)
	return k, outcome{}
}

// perform does a against a real server.
func perform(c client, a action) (out outcome, err error) {
	switch a.verb {
	case "look":
		out.seen, err = look(c)
	case "sell out", "restock":
		err = c.setAvailable(a.verb == "restock")
	case "count":
		err = c.call("marcar_disponibilidad", fmt.Sprintf(`{"platillo":"arrachera","quedan":%d}`, a.left))
	case "order":
		var placed ticket
		_, err = c.do(http.MethodPost, "/api/comandas", `{"mesa":7,"lineas":[{"platillo":"arrachera","cantidad":1},{"platillo":"flan","cantidad":1}]}`, &placed)
		out.folio = placed.Folio
	case "advance":
		err = c.call("avanzar_pedido", fmt.Sprintf(`{"folio":%d,"estacion":%q,"desde":%q}`, a.folio, stations[a.part], states[a.from]))
	case "recall":
		_, err = c.do(http.MethodPost, fmt.Sprintf("/api/comandas/%d/regresar", a.folio), fmt.Sprintf(`{"estacion":%q,"desde":%q}`, stations[a.part], states[a.from]), nil)
	case "cancel":
		err = c.cancel(a.folio)
	}
	_, byTool := errors.AsType[*toolError](err)
	if answer, ok := errors.AsType[*statusError](err); byTool || ok && answer.status < http.StatusInternalServerError {
		return outcome{refused: true}, nil
	}
	return out, err
}

func look(c client) (string, error) {
	var b wire.Board
	if _, err := c.do(http.MethodGet, "/api/tablero", "", &b); err != nil {
		return "", err
	}
	open := map[int]string{}
	for _, t := range b.Open {
		open[t.Folio] = t.Parts[0].State + " " + t.Parts[1].State
	}
	steak := b.Menu[0]
	return fmt.Sprint(open, !steak.Available, steak.Left != nil, *cmp.Or(steak.Left, new(0))), nil
}

// randomAction aims at the newest tickets, and keeps counts low, so that clients collide.
func randomAction(random *rand.Rand, newest int) action {
	verbs := []string{"order", "order", "order", "order", "advance", "advance", "advance", "advance", "advance", "advance", "advance",
		"recall", "recall", "cancel", "look", "look", "look", "sell out", "restock", "count", "count"}
	a := action{
		verb: verbs[random.IntN(len(verbs))], folio: max(1, newest+1-random.IntN(3)),
		part: random.IntN(len(stations)), from: byte(min(random.IntN(delivered), random.IntN(delivered+1))), left: 1 + random.IntN(2),
	}
	if a.verb == "recall" {
		a.from, a.part = a.from+1, a.part%whole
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
	if accepted["order"] == 0 || accepted["advance"] == 0 || accepted["cancel"] == 0 || accepted["count"] == 0 {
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
		"a stale read": {{Input: action{verb: "look"}, Output: outcome{seen: "map[] false false 0"}}},
		"another station's part moved": {
			{Input: bump, Output: outcome{}}, {Input: action{verb: "look"}, Output: outcome{seen: "map[1:preparando preparando] false false 0"}},
		},
		"the last portion sold twice": {
			{Input: action{verb: "count", left: 1}, Output: outcome{}, Call: -2, Return: -1},
			{Input: order, Output: outcome{folio: 2}},
		},
		"a reused folio":  {{Input: order, Output: outcome{folio: 1}}},
		"a double bump":   {{Input: bump, Output: outcome{}}, {Input: bump, Output: outcome{}}},
		"a false refusal": {{Input: bump, Output: outcome{refused: true}}},
	} {
		history := []porcupine.Operation{{Input: order, Output: outcome{folio: 1}, Call: 0, Return: 1}}
		for _, op := range second {
			op.Call, op.Return = cmp.Or(op.Call, 2), cmp.Or(op.Return, 3)
			history = append(history, op)
		}
		if result := judge(history); result != porcupine.Illegal {
			t.Errorf("%s is %s", name, result)
		}
	}
}
