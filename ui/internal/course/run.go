package course

import (
	"cmp"
	"context"
	"time"

	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/platform"
	"github.com/tizon-mcp/tizon/ui/internal/play"
)

// stepPause lets the eye follow a lesson that is playing by itself.
const stepPause = 450 * time.Millisecond

var (
	interrupted       = Phrase{"La lección se interrumpió.", "The lesson was interrupted."}
	answeredOtherwise = Phrase{
		"La lección se detuvo: el servidor no contestó lo que ella iba a decir. La respuesta está en las tramas.",
		"The lesson stopped: the server did not answer as it was about to say. The answer is among the frames."}
)

// Run is a lesson that is about to start, under way or over. It waits for its reader before
// each step, unless it is asked to play through. After a step goes wrong or the lesson is
// interrupted, the rest of its steps do nothing, so a script needs no checks between them.
type Run struct {
	*Lesson
	// Visit is where it runs.
	Visit    *play.Visit
	Platform platform.Platform

	Steps []Step
	// Switched says that the lesson changed the protocol version, for its OnlyModern reason.
	Switched bool
	// Done says that it reached its end. If not, Problem says why, once it has stopped.
	Done    bool
	Problem Phrase

	ctx     context.Context // ends when the lesson is no longer wanted
	redraw  func()
	started bool
	hurried bool             // it plays to its end without waiting
	resume  func()           // ends the wait for the reader; nil if there is none
	asked   *frames.Exchange // whose form the reader is to answer, if any
	answers []frames.Member
}

// Step is an exchange, and what it shows.
type Step struct {
	Caption  Phrase
	Exchange *frames.Exchange
	// Heard is the latest notification on the exchange's stream at that step, if any.
	Heard frames.Message
}

// play runs the lesson, and blocks until it has ended and tidied up.
func (r *Run) play(ctx context.Context) {
	r.ctx = ctx
	if c := r.Visit.Conn.Client; r.OnlyModern != (Phrase{}) && c.Era != frames.Modern && r.Going() {
		c.SetEra(frames.Modern)
		r.Switched = true
	}
	r.Script(r)
	r.Done = r.Going()
	r.redraw()
	if r.hurried {
		r.Platform.ScrollPanel("#lesson-end")
	} else if r.ctx.Err() == nil {
		r.Platform.Focus("#lesson-end")
	}
}

// Stop ends the lesson. The first reason given is the one shown.
func (r *Run) Stop(why Phrase) { r.Problem = cmp.Or(r.Problem, why) }

// Going reports whether the lesson is still wanted, and nothing has gone wrong.
func (r *Run) Going() bool {
	if r.ctx.Err() != nil {
		r.Stop(interrupted)
	}
	return r.Problem == Phrase{}
}

// Step sends something, and adds its caption if holds says that the caption is true of the
// exchange. Otherwise it stops the lesson. It returns an empty exchange if that had stopped.
func (r *Run) Step(caption Phrase, holds func(*frames.Exchange) bool, send func() *frames.Exchange) *frames.Exchange {
	if r.answers == nil { // answering a form was the reader's go-ahead
		r.pause()
	}
	r.answers = nil
	if !r.Going() {
		return &frames.Exchange{}
	}
	e := send()
	if !r.Going() {
		return e
	}
	r.show(e)
	if !holds(e) {
		r.Stop(answeredOtherwise)
		return e
	}
	s := Step{Caption: caption, Exchange: e}
	if n := len(e.Events); n > 0 {
		s.Heard = frames.ReadMessage(e.Events[n-1])
	}
	r.Steps = append(r.Steps, s)
	r.redraw()
	r.Platform.ScrollPanel("#lesson .lesson-steps > :last-child")
	return e
}

// Ask shows the reader the form of an input_required exchange, and returns their responses.
// It returns nil if the lesson is playing by itself, or has stopped.
func (r *Run) Ask(e *frames.Exchange) []frames.Member {
	if !r.hurried && r.Going() {
		r.asked = e
		r.Platform.Focus("#question :is(select, input)")
		r.Platform.Reveal("#question")
		r.waitForReader()
		r.asked = nil
	}
	return r.answers
}

// ReturnTo ends a lesson that played by itself on the exchange that makes its point, when
// that is not the last. A reader who took each step has seen it already.
func (r *Run) ReturnTo(e *frames.Exchange) {
	if !r.hurried {
		return
	}
	r.pause()
	if r.Going() {
		r.show(e)
	}
}

// pause comes before each step but the first, which the reader asked for by starting.
func (r *Run) pause() {
	switch {
	case len(r.Steps) == 0 || !r.Going():
	case r.hurried:
		r.Platform.Sleep(r.ctx, stepPause)
	default:
		r.Platform.Reveal("#lesson .lesson-foot")
		r.waitForReader()
	}
}

func (r *Run) waitForReader() {
	waiting, resume := context.WithCancel(r.ctx)
	defer resume()
	r.resume = resume
	r.redraw()
	r.Platform.Wait(waiting.Done())
	r.resume = nil
}

// goOn ends the wait for the reader, if there is one.
func (r *Run) goOn() {
	if r.resume != nil {
		r.Visit.Selection.Unpin()
		r.resume()
	}
}

func (r *Run) isOver() bool { return r.Done || r.Problem != Phrase{} }

func (r *Run) show(e *frames.Exchange) {
	if !r.Visit.Selection.Pinned() {
		r.Visit.Selection.Show(e)
	}
}
