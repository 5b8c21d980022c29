package lessons

import (
	"encoding/json"
	"slices"

	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/client"
	"github.com/tizon-mcp/tizon/ui/internal/course"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant"
)

// run is a lesson under way on a demo kitchen.
type run struct {
	*course.Run
	client *client.Client
}

// onKitchen makes a lesson's script of a function that needs a board.
func onKitchen(script func(*run)) func(*course.Run) {
	return func(generic *course.Run) {
		r := &run{generic, generic.Visit.Conn.Client}
		if r.board() == nil {
			r.Stop(noKitchen)
			return
		}
		script(r)
	}
}

func (r *run) board() *wire.Board { return restaurant.BoardOf(r.Visit.Conn) }

// A claim checks that a step's caption is true of its exchange.
type claim func(*frames.Exchange) bool

func ends(want frames.Outcome) claim {
	return func(e *frames.Exchange) bool { return e.Answer.Outcome == want }
}

var succeeds, isRefused = ends(frames.Succeeded), ends(frames.Refused)

// leaves claims that the call changed a ticket, part or dish to that state.
func leaves(state string) claim {
	return func(e *frames.Exchange) bool {
		effect := restaurant.EffectOf(e)
		return succeeds(e) && effect != nil && effect.To == state
	}
}

func changesNothing(e *frames.Exchange) bool {
	effect := restaurant.EffectOf(e)
	return succeeds(e) && effect != nil && effect.IsZero()
}

// step is [course.Run.Step] with the caption of that name.
func (r *run) step(name string, holds claim, send func() *frames.Exchange) *frames.Exchange {
	return r.Step(r.Captions[name], holds, send)
}

// call is a step that sends an MCP request in the selected era.
func (r *run) call(name string, holds claim, method string, params frames.Object) *frames.Exchange {
	return r.step(name, holds, func() *frames.Exchange { return r.client.Call(method, params) })
}

// tool is a step that calls a tool.
func (r *run) tool(name string, holds claim, tool string, arguments ...frames.Member) *frames.Exchange {
	return r.call(name, holds, "tools/call", frames.ToolParams(tool, arguments))
}

// send is a step that sends a request exactly as given.
func (r *run) send(name string, holds claim, request frames.Request) *frames.Exchange {
	return r.step(name, holds, func() *frames.Exchange { return r.client.Send(request) })
}

func member(name string, value any) frames.Member { return frames.Member{Name: name, Value: value} }

// decode reads as much of some JSON as fits T. What is missing fails the claim that needs it.
func decode[T any](data []byte) T {
	var value T
	_ = json.Unmarshal(data, &value)
	return value
}

// ticket returns an open ticket that suits the lesson. It orders one if there is
// none, so that a lesson works on an empty board, and again and again.
func (r *run) ticket(suits func(wire.Ticket) bool) wire.Ticket {
	for _, t := range r.board().Open {
		if !t.OnHold && suits(t) {
			return t
		}
	}
	order := wire.Order{Table: "8"}
	var stations []string
	for _, d := range r.board().Menu {
		if d.Available && len(stations) < 2 && !slices.Contains(stations, d.Station) {
			stations = append(stations, d.Station)
			order.Lines = append(order.Lines, wire.Item{Dish: d.ID, Quantity: new(1)})
		}
	}
	if order.Lines == nil {
		r.Stop(unsuitableMenu)
	}
	e := r.Step(ticketOrdered, succeeds, func() *frames.Exchange { return r.client.Send(frames.JSONRequest("POST", "api/comandas", order)) })
	return decode[wire.Ticket]([]byte(e.Response.Body))
}

func unstarted(t wire.Ticket) bool { return t.State == wire.Received }

// movesAsOne reports whether all of a ticket's lines are in its own state, so that one
// step changes that state.
func movesAsOne(t wire.Ticket) bool { return len(t.LinesIn("", t.State)) == len(t.Lines) }

func anyTicket(wire.Ticket) bool { return true }
