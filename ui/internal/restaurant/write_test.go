package restaurant

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/client"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/platform/platformtest"
)

var (
	steak = wire.Line{Number: 1, Station: "parrilla", Name: "Arrachera"}
	ribs  = wire.Line{Number: 2, Station: "parrilla", Name: "Costillas"}
	beer  = wire.Line{Number: 3, Station: "barra", Name: "Cerveza"}
	flan  = wire.Dish{ID: "flan", Name: "Flan"}
)

// network is a page that follows a kitchen across a network that the test controls.
type network struct {
	*App
	browser *platformtest.Browser
	board   string          // the fields of the board
	answer  frames.Response // to a write; the request fails if it is zero
	latency time.Duration
	// A stalled request gets no answer, even after the stall ends.
	readsStall, writesStall bool
	writes                  int
	results                 []error // of the writes that have ended
}

func onNetwork(t *testing.T, test func(t *testing.T, n *network)) {
	t.Helper()
	platformtest.Run(t, func(t *testing.T, b *platformtest.Browser) {
		n := &network{App: New(app.New(b)), browser: b, board: `"comandas":[]`, answer: frames.Response{Status: 200, Body: "{}"}}
		b.Serve = n.serve
		n.Connect(client.Server{Origin: "http://kitchen.test", Base: "http://kitchen.test/", MCP: "http://kitchen.test/api/mcp"})
		defer n.Client.Close()
		b.Until("the board", func() bool { return n.Live.Board != nil })
		test(t, n)
	})
}

func (n *network) serve(ctx context.Context, _ string, r frames.Request) (frames.Response, error) {
	delay, stalls := n.latency, n.readsStall
	if !r.Reads() {
		n.writes++
		stalls = n.writesStall
	}
	if stalls {
		delay = time.Hour
	} else if r.Headers.Get("Prefer") != "" {
		delay = 25 * time.Second
	}
	n.browser.Sleep(ctx, delay)
	switch {
	case ctx.Err() != nil:
		return frames.Response{}, ctx.Err()
	case r.Reads():
		body := `{"ahora":"2026-03-14T20:30:00Z",` + n.board + `}`
		return frames.Response{Status: 200, Headers: frames.Headers{{Name: "ETag", Value: n.board}}, Body: body}, nil
	case n.answer.Status == 0:
		return frames.Response{}, errors.New("refused")
	}
	return n.answer, nil
}

// move sends a move of some lines, or of the steak, as they were shown in a state.
func (n *network) move(about Subject, from string, lines ...wire.Line) {
	if lines == nil {
		lines = []wire.Line{steak}
	}
	for i := range lines {
		lines[i].State = from
	}
	request := frames.JSONRequest("POST", "api/comandas/7/regresar", nil)
	n.Write(Write{Request: request, About: about, Moves: lines}, func(err error) { n.results = append(n.results, err) })
}

// result waits for the next write to end.
func (n *network) result() error {
	n.browser.Until("a write to end", func() bool { return len(n.results) > 0 })
	err := n.results[0]
	n.results = n.results[1:]
	return err
}

func TestAFailedMoveIsExplainedToACook(t *testing.T) {
	const serversWords = "Las palabras del servidor."
	const board = `"carta":[{"id":"flan"}],"comandas":[{"folio":7,"estado":"preparando",
		"partes":[{"estacion":"parrilla","estado":"lista"}],
		"lineas":[{"linea":1,"estacion":"parrilla","estado":"lista"},{"linea":4,"estacion":"fria","estado":"en_espera"}]}]`
	salad := wire.Line{Number: 4, Station: "fria", Name: "Ensalada"}
	for _, c := range []struct {
		about      Subject
		lines      []wire.Line
		from, want string
	}{
		{Ticket(8), nil, wire.Received, "La comanda #8 ya no está abierta."},
		{Ticket(7), []wire.Line{steak, salad}, wire.Received, "Alguien ya movió Arrachera de la comanda #7: Lista."},
		{Ticket(7), []wire.Line{steak, salad}, wire.Ready, "Alguien ya movió Ensalada de la comanda #7: En espera."},
		{Ticket(7), []wire.Line{salad}, wire.Held, serversWords},
		{Part(7, "parrilla"), []wire.Line{steak, ribs}, wire.Ready, "Alguien anuló Costillas de la comanda #7."},
		{Line(7, steak), nil, wire.Received, "Alguien ya movió Arrachera de la comanda #7: Lista."},
		{Line(7, steak), nil, wire.Ready, serversWords},
		{Dish(flan), nil, "", serversWords},
		{Dish(wire.Dish{ID: "pay", Name: "Pay"}), nil, "", "Pay ya no está en la carta."},
	} {
		onNetwork(t, func(t *testing.T, n *network) {
			n.board, n.answer = board, frames.Response{Status: 409, Body: `{"detail":"` + serversWords + `"}`}
			n.move(c.about, c.from, c.lines...)
			if err := n.result(); err == nil || err.Error() != c.want {
				t.Errorf("%v from %s: got %v, want %s", c.about, c.from, err, c.want)
			}
			n.answer = frames.Response{}
			n.move(c.about, c.from, c.lines...)
			if err := n.result(); err == nil || !strings.Contains(err.Error(), c.about.words(&wire.Board{})+" no se confirmó") {
				t.Errorf("%v with no answer: got %v", c.about, err)
			}
		})
	}
}

func TestAPendingWriteHoldsBackOnlyWhatItMayChange(t *testing.T) {
	subjects := map[string]Subject{
		"ticket": Ticket(7), "other ticket": Ticket(8), "grill": Part(7, "parrilla"), "bar": Part(7, "barra"),
		"steak": Line(7, steak), "ribs": Line(7, ribs), "beer": Line(7, beer), "flan": Dish(flan), "settings": Named("settings"),
	}
	for pending, heldBack := range map[string]string{
		"ticket":   "ticket,grill,bar,steak,ribs,beer",
		"grill":    "ticket,grill,steak,ribs",
		"steak":    "ticket,grill,steak",
		"flan":     "flan",
		"settings": "settings",
	} {
		onNetwork(t, func(t *testing.T, n *network) {
			n.move(subjects[pending], wire.Received)
			for name, about := range subjects {
				want := strings.Contains(heldBack, name)
				if n.Pending(about) != want || (n.Busy(about) != nil) != want {
					t.Errorf("with %s pending, %s pending: %v", pending, name, !want)
				}
			}
			n.move(subjects[pending], wire.Received)
			second, first := n.result(), n.result()
			if first != nil || second == nil || n.writes != 1 || n.Pending(subjects[pending]) {
				t.Errorf("%s twice: %d requests, with %v and %v", pending, n.writes, first, second)
			}
		})
	}
}

func TestAStalledWriteIsWarnedOfAndThenGivenUp(t *testing.T) {
	onNetwork(t, func(t *testing.T, n *network) {
		n.readsStall, n.writesStall = true, true
		start := n.Platform.Uptime()
		n.move(Ticket(7), wire.Received)
		n.browser.Until("the warning", n.Stalled)
		if took := n.Platform.Uptime() - start; took > 5*time.Second || n.Healthy() {
			t.Errorf("warned after %v; healthy: %v", took, n.Healthy())
		}
		err := n.result()
		if took := n.Platform.Uptime() - start; took != app.GiveUpAfter || err == nil || !strings.Contains(err.Error(), "no se confirmó") {
			t.Errorf("after %v: %v", took, err)
		}
		if n.Pending(Ticket(7)) || n.Healthy() || n.writes != 1 {
			t.Errorf("given up: pending %v, healthy %v, %d requests", n.Pending(Ticket(7)), n.Healthy(), n.writes)
		}

		n.readsStall, n.writesStall = false, false
		n.browser.Until("the board to be live", n.Healthy)
		n.move(Ticket(7), wire.Received)
		if err := n.result(); err != nil {
			t.Errorf("the second try: %v", err)
		}
	})
}

func TestAWriteThatWasAnsweredSucceedsThoughTheBoardStalls(t *testing.T) {
	onNetwork(t, func(t *testing.T, n *network) {
		n.readsStall = true
		n.move(Ticket(7), wire.Received)
		n.browser.Until("the warning", n.Stalled)
		if err := n.result(); err != nil || n.Healthy() {
			t.Errorf("got %v; healthy: %v", err, n.Healthy())
		}
	})
}

func TestAFrameThatStallsIsWarnedOfAndLeftToTheUser(t *testing.T) {
	onNetwork(t, func(t *testing.T, n *network) {
		n.writesStall = true
		ended := false
		n.Go(func() {
			n.Client.Call("tools/call", frames.ToolParams("avanzar_pedido", nil))
			ended = true
		})
		n.browser.Sleep(t.Context(), 2*app.GiveUpAfter)
		if ended || !n.Stalled() {
			t.Fatalf("ended %v, stalled %v", ended, n.Stalled())
		}
		start := n.Platform.Uptime()
		n.StopWaiting()
		n.browser.Until("the call to end", func() bool { return ended })
		if n.Stalled() || n.Platform.Uptime() != start {
			t.Errorf("stalled %v, after %v", n.Stalled(), n.Platform.Uptime()-start)
		}
	})
}

// The second tap finds the write pending, or its button just changed, by the latency.
func TestTwoTapsOnASlowNetworkAreOneStep(t *testing.T) {
	for _, latency := range []time.Duration{400 * time.Millisecond, 500 * time.Millisecond, time.Second} {
		onNetwork(t, func(t *testing.T, n *network) {
			n.latency = latency // of the write, and again of the board that follows it
			var displaced float64
			millis := func() float64 { return float64(n.Platform.Uptime().Milliseconds()) }
			tap := func() {
				n.tap(dom.Event{X: 9, Y: 9, Millis: millis(), Displaced: displaced}, Ticket(7), func() {
					n.Write(Write{Request: frames.JSONRequest("POST", "api/x", nil), About: Ticket(7)}, func(error) { displaced = millis() })
				})
			}
			tap()
			n.browser.Sleep(t.Context(), 1250*time.Millisecond)
			tap()
			n.browser.Sleep(t.Context(), 2*time.Second)
			if n.writes != 1 || !n.Healthy() {
				t.Errorf("with %v of latency: %d requests; healthy: %v", latency, n.writes, n.Healthy())
			}
			tap()
			if !n.Pending(Ticket(7)) {
				t.Errorf("with %v of latency, a later tap was ignored", latency)
			}
		})
	}
}
