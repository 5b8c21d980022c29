package lab

import (
	"slices"

	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/callview"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// An attempt is the visitor's two runs of a challenge. Its methods return at once, and leave
// their requests in a queue, so that a kitchen is never replaced in the middle of a call.
type attempt struct {
	*challenge
	app *app.App

	runs     [2]*run  // nil until it has started
	own      [2]*play // the visitor's latest, kept so that they can return to it
	playing  side     // the one in view, until both are over
	language string   // in which the runs were asked
	readers  *twoReaders

	picked  string                              // the tool whose form is open
	refills int                                 // counts the guesses put in that form. Each draws it afresh, over what was typed.
	typed   map[string]map[string]string        // by tool and argument
	framed  map[*frames.Exchange]*callview.Call // the calls whose frames are open

	queue []func() error
	err   error // of the latest work
}

func newAttempt(a *app.App, c *challenge) *attempt {
	return &attempt{
		challenge: c, app: a, language: text.Language(),
		typed: map[string]map[string]string{}, framed: map[*frames.Exchange]*callview.Call{},
	}
}

func (a *attempt) isOver() bool { return a.runs[wrapper].isOver() && a.runs[tizon].isOver() }

func (a *attempt) isBusy() bool { return len(a.queue) > 0 }

// do runs work once the earlier work has ended.
func (a *attempt) do(work func() error) {
	if a.queue = append(a.queue, work); len(a.queue) > 1 {
		return
	}
	a.app.Go(func() {
		for ; len(a.queue) > 0; a.queue = a.queue[1:] {
			a.err = a.queue[0]()
		}
		if a.err != nil {
			a.app.Platform.Reveal("#lab-problem")
		}
	})
}

// forEachSide queues work for one side and then the other.
func (a *attempt) forEachSide(work func(side) error) {
	a.do(func() error {
		for _, s := range sides {
			if err := work(s); err != nil {
				return err
			}
		}
		return nil
	})
}

// open starts the runs that have not started.
func (a *attempt) open() {
	a.forEachSide(func(s side) error {
		if a.runs[s] != nil {
			return nil
		}
		return a.replace(s, a.openingOn(s), nil)
	})
}

func (a *attempt) openingOn(s side) []call {
	if a.opening[s].tool == "" {
		return nil
	}
	return []call{a.opening[s]}
}

// replace puts a new run in the place of a side's. It makes the calls, and then passes the
// run to finish, unless that is nil. If it fails the side has no run, since its kitchen is gone.
func (a *attempt) replace(s side, calls []call, finish func(*run) error) error {
	r, err := startRun(a.app.Platform, s, a.id)
	for i := 0; err == nil && i < len(calls); i++ {
		err = r.call(calls[i])
	}
	if err == nil && finish != nil {
		err = finish(r)
	}
	if err != nil {
		a.runs[s], a.playing = nil, s
		return err
	}
	a.runs[s] = r
	return a.conclude()
}

// conclude does what is due once both runs are over.
func (a *attempt) conclude() error {
	if !a.isOver() {
		return nil
	}
	a.app.Platform.Store(a.playedKey(), "1")
	return a.openReaders()
}

// turnTo shows a side's run, with its forms as new.
func (a *attempt) turnTo(s side) {
	a.playing, a.picked = s, ""
	clear(a.typed)
}

// call makes the visitor's call, and shows its answer.
func (a *attempt) call(c call) {
	if a.isBusy() {
		return
	}
	r := a.runs[a.playing]
	a.do(func() error {
		if err := r.call(c); err != nil {
			return err
		}
		a.picked = ""
		a.app.Platform.Focus("#lab-latest")
		return nil
	})
}

// tell ends the run in view, and goes on to the other or to the comparison.
func (a *attempt) tell(reply int) {
	if a.isBusy() {
		return
	}
	s := a.playing
	a.do(func() error {
		own := &play{idea: phrase{"Esto es lo que hiciste.", "This is what you did."}, calls: a.runs[s].made()[len(a.openingOn(s)):], reply: reply}
		if err := a.runs[s].end(own); err != nil {
			return err
		}
		a.own[s] = own
		a.turnTo(s.other())
		a.app.Platform.JumpTo("#lab-stage")
		return a.conclude()
	})
}

// showMe plays the sides that the visitor has not finished.
func (a *attempt) showMe() {
	a.forEachSide(func(s side) error {
		if a.runs[s].isOver() {
			return nil
		}
		err := a.perform(s, &a.plays[s][0])
		if a.isOver() {
			a.app.Platform.JumpTo("#lab-stage")
		}
		return err
	})
}

// show replaces a side's run with a play.
func (a *attempt) show(s side, p *play) { a.do(func() error { return a.perform(s, p) }) }

func (a *attempt) perform(s side, p *play) error {
	return a.replace(s, slices.Concat(a.openingOn(s), p.calls), func(r *run) error { return r.end(p) })
}

// showTrap plays the mistake that the visitor avoided.
func (a *attempt) showTrap() {
	a.do(func() error {
		err := a.perform(wrapper, &a.plays[wrapper][0])
		a.app.Platform.JumpTo("#lab-stage")
		return err
	})
}

// playAgain gives the visitor a fresh run on one side.
func (a *attempt) playAgain(s side) {
	a.do(func() error {
		err := a.replace(s, a.openingOn(s), nil)
		a.turnTo(s)
		a.app.Platform.JumpTo("#lab-stage")
		return err
	})
}

// followLanguage makes both runs' calls again if the page has changed language. The visitor
// keeps their play, and two runs in different languages are never compared.
func (a *attempt) followLanguage() {
	if a.language == text.Language() {
		return
	}
	a.language = text.Language()
	a.forEachSide(func(s side) error {
		old := a.runs[s]
		if old == nil {
			return nil
		}
		a.readers = nil
		return a.replace(s, old.made(), func(r *run) error {
			if old.isOver() {
				return r.end(old.play)
			}
			return nil
		})
	})
}
