package course

import (
	"encoding/json"
	"slices"
	"time"

	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/apphost"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/platform"
)

// stepPause lets the eye follow each step on the board.
const stepPause = 450 * time.Millisecond

// Stage is where a lesson runs.
type Stage struct {
	*app.Connection // to a demo
	Platform        platform.Platform
	// Running reports whether the lesson is still wanted.
	Running func() bool
	// Show is called with the exchange of each step.
	Show func(*frames.Exchange)
}

// Run is a lesson under way, or over. After a step goes wrong or the lesson is
// interrupted, the rest of its steps do nothing, so a script needs no checks between them.
type Run struct {
	*Lesson
	Steps []Step
	Sizes []Size
	// App is the MCP App that the lesson opened, if any. Whoever ends the lesson closes it.
	App *apphost.Host
	// Switched says that the lesson changed the protocol version, for its OnlyModern reason.
	Switched bool
	// Done says that it reached its end. If not, Problem says why, once it has stopped.
	Done    bool
	Problem Phrase

	stage Stage
}

// Step is an exchange, and what it shows.
type Step struct {
	Caption  Phrase
	Exchange *frames.Exchange
	// Heard is the latest notification on the exchange's stream at that step, if any.
	Heard frames.Message
}

// Size is one bar of a comparison.
type Size struct {
	Label Phrase
	Bytes int
}

// Play runs the lesson, and blocks until it has ended and tidied up.
func (r *Run) Play(stage Stage) {
	r.stage = stage
	if r.board() == nil {
		r.stop(noKitchen)
		return
	}
	if r.OnlyModern != (Phrase{}) && stage.Client.Era != frames.Modern && r.going() {
		stage.Client.SetEra(frames.Modern)
		r.Switched = true
	}
	r.script(r)
	r.Done = r.going()
}

func (r *Run) board() *wire.Board { return r.stage.Live.Board }

// stop ends the lesson. The first reason given is the one shown.
func (r *Run) stop(why Phrase) {
	if r.Problem == (Phrase{}) {
		r.Problem = why
	}
}

func (r *Run) going() bool {
	if !r.stage.Running() {
		r.stop(interrupted)
	}
	return r.Problem == Phrase{}
}

// A claim is what a caption says of its exchange.
type claim func(*frames.Exchange) bool

func ends(want frames.Outcome) claim {
	return func(e *frames.Exchange) bool { return e.Answer.Outcome == want }
}

var succeeds, isRefused = ends(frames.Succeeded), ends(frames.Refused)

// leaves claims that the call changed a ticket, part or dish to that state.
func leaves(state string) claim {
	return func(e *frames.Exchange) bool {
		return succeeds(e) && e.Answer.Effect != nil && e.Answer.Effect.To == state
	}
}

func changesNothing(e *frames.Exchange) bool {
	return succeeds(e) && e.Answer.Effect != nil && e.Answer.Effect.IsZero()
}

// step sends something and, if the claim holds, adds the caption of that name. It
// returns an empty exchange if the lesson had stopped.
func (r *Run) step(name string, holds claim, send func() *frames.Exchange) *frames.Exchange {
	r.pause()
	if !r.going() {
		return &frames.Exchange{}
	}
	e := send()
	if !r.going() {
		return e
	}
	r.stage.Show(e)
	if !holds(e) {
		r.stop(answeredOtherwise)
		return e
	}
	s := Step{Caption: r.captions[name], Exchange: e}
	if name == ordering {
		s.Caption = ticketOrdered
	}
	if n := len(e.Events); n > 0 {
		s.Heard = frames.ReadMessage(e.Events[n-1])
	}
	r.Steps = append(r.Steps, s)
	return e
}

// returnTo ends a lesson on the exchange that makes its point, when that is not the last.
func (r *Run) returnTo(e *frames.Exchange) {
	r.pause()
	if r.going() {
		r.stage.Show(e)
	}
}

func (r *Run) pause() {
	if len(r.Steps) > 0 && r.going() {
		r.stage.Client.Sleep(stepPause)
	}
}

// call is a step that sends an MCP request in the selected era.
func (r *Run) call(name string, holds claim, method string, params frames.Object) *frames.Exchange {
	return r.step(name, holds, func() *frames.Exchange { return r.stage.Client.Call(method, params) })
}

// tool is a step that calls a tool.
func (r *Run) tool(name string, holds claim, tool string, arguments ...frames.Member) *frames.Exchange {
	return r.call(name, holds, "tools/call", frames.ToolParams(tool, arguments))
}

// send is a step that sends a request exactly as given.
func (r *Run) send(name string, holds claim, request frames.Request) *frames.Exchange {
	return r.step(name, holds, func() *frames.Exchange { return r.stage.Client.Send(request) })
}

func member(name string, value any) frames.Member { return frames.Member{Name: name, Value: value} }

// decode reads as much of some JSON as fits T. What is missing fails the claim that needs it.
func decode[T any](data []byte) T {
	var value T
	_ = json.Unmarshal(data, &value)
	return value
}

// ordering names the step, which any lesson may need, that orders a ticket.
const ordering = "ordering"

// ticket returns an open ticket that suits the lesson. It orders one if there is
// none, so that a lesson works on an empty board, and again and again.
func (r *Run) ticket(suits func(wire.Ticket) bool) wire.Ticket {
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
		r.stop(unsuitableMenu)
	}
	e := r.send(ordering, succeeds, frames.JSONRequest("POST", "api/comandas", order))
	return decode[wire.Ticket]([]byte(e.Response.Body))
}

func unstarted(t wire.Ticket) bool { return t.State == wire.Received }

// movesAsOne reports whether all of a ticket's lines are in its own state, so that one
// step changes that state.
func movesAsOne(t wire.Ticket) bool { return len(t.LinesIn("", t.State)) == len(t.Lines) }

func anyTicket(wire.Ticket) bool { return true }
