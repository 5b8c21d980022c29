package restaurant

import (
	"fmt"
	"slices"

	g "maragu.dev/gomponents"

	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
)

// A Step is the lines that a button moves together, as they were when it was drawn. Its
// requests name those lines and their state. So a line that arrived later never moves,
// and the kitchen refuses a tap that is repeated or out of date.
type Step struct {
	// About is the ticket, or one station's [Part] of it.
	About Subject
	// From is the state of all the Lines.
	From  string
	Lines []wire.Line
}

// StepOf is a ticket's lines in one state, at a station or, for "", at all of them.
func StepOf(t *wire.Ticket, station, state string) Step {
	return newStep(t, station, state, t.LinesIn(station, state))
}

// LastStepOf is [StepOf] for only the lines that reached the state last, to undo that.
func LastStepOf(t *wire.Ticket, station, state string) Step {
	return newStep(t, station, state, t.LastStep(station, state))
}

// NextSteps are the steps forward that a card offers, for a ticket or a station's part
// that is shown in a state. There are two while some lines are cooking and others have
// not been started: finishing the former leaves the latter to be started.
func NextSteps(t *wire.Ticket, station, shown string) []Step {
	steps := []Step{StepOf(t, station, shown)}
	if shown == wire.Preparing {
		steps = append(steps, StepOf(t, station, wire.Received))
	}
	return slices.DeleteFunc(steps, Step.IsEmpty)
}

func newStep(t *wire.Ticket, station, state string, numbers []int) Step {
	s := Step{About: Part(t.Folio, station), From: state}
	for _, l := range t.Lines {
		if slices.Contains(numbers, l.Number) {
			s.Lines = append(s.Lines, l)
		}
	}
	return s
}

// IsEmpty reports whether the step has no lines, and so deserves no button.
func (s Step) IsEmpty() bool { return len(s.Lines) == 0 }

// Meaning is what [App.Tap] must watch: it changes with the step's lines or their state.
func (s Step) Meaning() string { return fmt.Sprint(s.From, s.numbers()) }

func (s Step) numbers() []int {
	numbers := make([]int, len(s.Lines))
	for i, l := range s.Lines {
		numbers[i] = l.Number
	}
	return numbers
}

// Advance is the write that moves the lines one state on. It fires held ones.
func (s Step) Advance() Write {
	arguments := frames.Object{{Name: "folio", Value: s.About.folio}, {Name: "desde", Value: s.From}, {Name: "lineas", Value: s.numbers()}}
	if s.About.station != "" {
		arguments = append(arguments, frames.Member{Name: "estacion", Value: s.About.station})
	}
	return Write{Tool: "avanzar_pedido", Arguments: arguments, About: s.About, Moves: s.Lines}
}

// Recall is the write that moves the lines one state back.
func (s Step) Recall() Write {
	body := wire.Recall{From: s.From, Station: s.About.station, Lines: s.numbers()}
	return Write{Request: frames.JSONRequest("POST", fmt.Sprintf("api/comandas/%d/regresar", s.About.folio), body), About: s.About, Moves: s.Lines}
}

// TapToAdvance is [App.Tap] for a button that takes a step, and shows a failure.
func (a *App) TapToAdvance(s Step) g.Node {
	return a.Tap(s.About, s.Meaning(), func() { a.Write(s.Advance(), a.Fail) })
}

// MoveLine puts a line in another state, unless someone has moved it meanwhile, and
// shows a failure.
func (a *App) MoveLine(folio int, l wire.Line, to string) {
	request := frames.JSONRequest("POST", fmt.Sprintf("api/comandas/%d/lineas/%d/mover", folio, l.Number), wire.LineMove{From: l.State, To: to})
	a.Write(Write{Request: request, About: Line(folio, l), Moves: []wire.Line{l}}, a.Fail)
}
