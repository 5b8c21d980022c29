package course

import (
	"context"
	"strings"

	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/play"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

const (
	// A lesson has two addresses. #curso=ID, which the page links to, waits for the reader
	// at each step. #leccion=ID plays to its end, for scripts. The course's pages use the latter.
	steppedPrefix = "curso="
	playedPrefix  = "leccion="

	lessonJob = "lesson"
	// openingSeen is the stored key by which web/first-paint.js knows a returning visitor.
	openingSeen = "opening"
)

// Runner follows the page's address through a course, and is the playground's [play.Guide].
type Runner struct {
	// Run is the lesson in view, if any.
	Run *Run

	app        *app.App
	playground *play.Playground
	course     *Course
	newcomer   bool   // the page began with the opening
	place      string // the ID of the lesson or page that is open, if any
	loaded     bool   // the page has gone to its first address
}

// Add gives a playground a course. Newcomer says that the shell showed the opening, which
// then stays until the visitor goes elsewhere.
func Add(a *app.App, playground *play.Playground, c *Course, newcomer bool) *Runner {
	r := &Runner{app: a, playground: playground, course: c, newcomer: newcomer}
	playground.Guide = r
	a.Platform.Store(openingSeen, "seen")
	a.Navigated.Listen(r.navigate)
	a.Connected.Listen(func() {
		if r.Run != nil && r.Run.started && r.Run.Visit != playground.Visit {
			r.Run = nil
		}
	})
	return r
}

// placeInAddress is the ID of the lesson or page that the address names, or "".
func (r *Runner) placeInAddress() string {
	if r.app.Fragment() == "" && r.newcomer {
		return r.course.Opening.ID
	}
	for _, prefix := range []string{steppedPrefix, playedPrefix} {
		if id, found := strings.CutPrefix(r.app.Fragment(), prefix); found {
			return id
		}
	}
	return ""
}

// navigate shows the page or the lesson that the address names. Any other address ends the
// lesson under way. Going back or forward to a lesson sends nothing, whichever its address.
func (r *Runner) navigate() {
	before, loading, browser := r.place, !r.loaded, r.app.Platform
	r.place, r.loaded = r.placeInAddress(), true
	r.end()
	if r.place != before && !loading {
		browser.ScrollToTop("#main")
	}
	switch l := r.course.find(r.place); {
	case l != nil:
		r.Run = &Run{Lesson: l}
		browser.JumpTo("#lesson-title")
		if strings.HasPrefix(r.app.Fragment(), playedPrefix) && (browser.FirstVisit() || loading && !browser.CameBack()) {
			r.startOnceLoaded(l, true)
		}
	case r.course.Moved[r.place] != "":
		r.app.SetFragment(r.course.Moved[r.place])
		r.app.Navigate()
	case r.place != "" && r.place != r.course.Opening.ID && r.place != r.course.Closing.ID:
		r.app.Notify(text.F("No hay una lección «%s». Elige una.", "There is no lesson “%s”. Choose one.", protocol.Clip(r.place, 40)))
		r.showContents()
	}
}

// startOnceLoaded first waits for the server's answer, which says whether it is a demo.
func (r *Runner) startOnceLoaded(l *Lesson, hurried bool) {
	c, shown := r.app.Connection, r.Run
	if c.Loaded() || c.Client.Server.InTab() {
		r.start(l, hurried)
		return
	}
	r.app.Go(func() {
		c.Monitor.Refresh()
		if r.Run == shown {
			r.start(l, hurried)
		}
	})
}

// start uses the tab's server unless the one in view is a demo too, and the lesson can run there.
func (r *Runner) start(l *Lesson, hurried bool) {
	r.end()
	switch {
	case r.app.Client.Server.InTab():
	case l.OnlyInTab:
		r.app.UseTab()
		r.app.Notify(text.T("Esta lección corre en el servidor de esta pestaña.", "This lesson runs on the server in this tab."))
	case !r.course.IsDemo():
		r.app.UseTab()
		r.app.Notify(r.course.MovedToTab.String())
	}
	v := r.playground.Visit
	run := &Run{Lesson: l, Visit: v, Platform: r.app.Platform, redraw: v.Conn.Client.Redraw, started: true, hurried: hurried}
	r.Run, v.Selection.ShowsMeta = run, l.ShowsMeta
	v.StartJob(lessonJob, func(ctx context.Context) error {
		v.WaitUntilLoaded()
		if v.Forms.Tools.List == nil && v.Conn.Loaded() {
			v.ListNow()
		}
		run.play(ctx)
		return nil
	})
}

// Interrupt stops the lesson's script, and leaves its steps so far in view.
func (r *Runner) Interrupt() {
	if v := r.playground.Visit; v.Job() == lessonJob {
		v.StopJob()
	}
}

func (r *Runner) end() {
	r.Interrupt()
	r.playground.Visit.Apps.Close()
	r.Run, r.playground.Visit.Selection.ShowsMeta = nil, false
}

// Close ends the lesson, and takes it out of the address.
func (r *Runner) Close() {
	r.end()
	if r.course.find(r.place) != nil && r.place == r.placeInAddress() {
		r.app.SetFragment(play.ScreenID)
		r.place = ""
	}
}
