package course

import (
	"cmp"
	"context"
	"time"

	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/platform"
	"github.com/tizon-mcp/tizon/ui/internal/play"
)

// stepPause lets the eye follow each step.
const stepPause = 450 * time.Millisecond

var (
	interrupted       = Phrase{"La lección se interrumpió.", "The lesson was interrupted."}
	answeredOtherwise = Phrase{
		"La lección se detuvo: el servidor no contestó lo que ella iba a decir. La respuesta está en las tramas.",
		"The lesson stopped: the server did not answer as it was about to say. The answer is among the frames."}
)

// Run is a lesson under way, or over. After a step goes wrong or the lesson is
// interrupted, the rest of its steps do nothing, so a script needs no checks between them.
type Run struct {
	*Lesson
	// Visit is where it runs.
	Visit    *play.Visit
	Platform platform.Platform

	Steps []Step
	Sizes []Size
	// Switched says that the lesson changed the protocol version, for its OnlyModern reason.
	Switched bool
	// Done says that it reached its end. If not, Problem says why, once it has stopped.
	Done    bool
	Problem Phrase

	ctx context.Context // ends when the lesson is no longer wanted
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

// play runs the lesson, and blocks until it has ended and tidied up.
func (r *Run) play(ctx context.Context) {
	r.ctx = ctx
	if c := r.Visit.Conn.Client; r.OnlyModern != (Phrase{}) && c.Era != frames.Modern && r.Going() {
		c.SetEra(frames.Modern)
		r.Switched = true
	}
	r.Script(r)
	r.Done = r.Going()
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
	r.pause()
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
	return e
}

// ReturnTo ends a lesson on the exchange that makes its point, when that is not the last.
func (r *Run) ReturnTo(e *frames.Exchange) {
	r.pause()
	if r.Going() {
		r.show(e)
	}
}

func (r *Run) show(e *frames.Exchange) {
	if !r.Visit.Selection.Pinned() {
		r.Visit.Selection.Show(e)
	}
}

func (r *Run) pause() {
	if len(r.Steps) > 0 && r.Going() {
		r.Platform.Sleep(r.ctx, stepPause)
	}
}
