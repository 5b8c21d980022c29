package play

import (
	"strings"

	"github.com/tizon-mcp/tizon/ui/internal/apphost"
	"github.com/tizon-mcp/tizon/ui/internal/course"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// The address of a lesson is #leccion=ID. Two more IDs name the pages around the course.
const (
	lessonPrefix = "leccion="
	openingID    = "intro"
	omissionsID  = "omitted"
)

const (
	lessonJob = "lesson"
	// openingSeen is the stored key by which web/first-paint.js knows a returning visitor.
	openingSeen = "opening"
)

// Welcome starts the screen at its address. Newcomer says that the shell showed the
// opening, which then stays until the visitor goes elsewhere.
func (p *Playground) Welcome(newcomer bool) {
	p.newcomer = newcomer
	p.app.Platform.Store(openingSeen, "seen")
	p.page = p.pageInAddress()
	p.Navigate()
}

// pageInAddress is the ID of the lesson or page that the address names, or "".
func (p *Playground) pageInAddress() string {
	if p.app.Fragment() == "" && p.newcomer {
		return openingID
	}
	if id, found := strings.CutPrefix(p.app.Fragment(), lessonPrefix); found {
		return id
	}
	return ""
}

// Navigate shows the page or runs the lesson that the address names. Any other
// address ends the lesson under way.
func (p *Playground) Navigate() {
	before := p.page
	p.page = p.pageInAddress()
	p.endLesson()
	if p.page != before {
		p.app.Platform.ScrollToTop("#main")
	}
	switch l := course.Find(p.page); {
	case l != nil:
		p.openLesson(l)
	case p.page != "" && p.page != openingID && p.page != omissionsID:
		p.app.Notify(text.F("No hay una lección «%s». Elige una.", "There is no lesson “%s”. Choose one.", frames.Clip(p.page, 40)))
		p.dialog = p.courseDialog
	}
	p.app.Redraw()
}

// openLesson waits for a server's first board, which says whether it is a demo.
func (p *Playground) openLesson(l *course.Lesson) {
	v := p.visit
	if v.conn.Live.Board != nil || v.conn.Client.Server.InTab() {
		p.runLesson(l)
		return
	}
	p.app.Go(func() {
		v.conn.Live.Refresh()
		if v == p.visit && p.page == l.ID {
			p.runLesson(l)
		}
	})
}

// runLesson uses the tab's demo unless the kitchen in view is a demo too, and the lesson
// can run there.
func (p *Playground) runLesson(l *course.Lesson) {
	p.endLesson()
	switch b := p.conn.Live.Board; {
	case p.conn.Client.Server.InTab():
	case l.OnlyInTab:
		p.useTab()
		p.app.Notify(text.T("Esta lección corre en el servidor de esta pestaña.", "This lesson runs on the server in this tab."))
	case b == nil || !b.Demo:
		p.useTab()
		p.app.Notify(text.T(
			"Las lecciones corren en la cocina de muestra de esta pestaña, para no tocar una real.",
			"Lessons run on this tab's demo, so as not to touch a real kitchen."))
	}
	r, ended := &course.Run{Lesson: l}, make(chan struct{})
	p.lesson = r
	p.app.Platform.JumpTo("#lesson-title")
	p.begin(lessonJob, func(v *visit, running func() bool) error {
		defer p.app.Platform.Go(func() { close(ended) })
		p.waitUntilLoaded(v)
		if v.tools == nil && v.conn.Live.Board != nil {
			v.listTools()
		}
		r.Play(course.Stage{Connection: v.conn, Platform: p.app.Platform, Running: running, Show: func(e *frames.Exchange) {
			if !v.pinned {
				p.open(v, e, true)
			}
		}})
		return nil
	})
	p.lessonEnded = ended
}

// interruptLesson stops the lesson's script, and leaves its steps so far in view.
func (p *Playground) interruptLesson() {
	if p.running(lessonJob) {
		p.job = nil
	}
}

func (p *Playground) endLesson() {
	p.interruptLesson()
	if p.lesson != nil && p.lesson.App != nil {
		p.lastApp = p.lesson.App
		p.lastApp.Close()
	}
	p.lesson = nil
}

// openApp returns the MCP App whose frame belongs in the page, or nil. That of a lesson
// that has ended stays for as long as it takes to tidy up.
func (p *Playground) openApp() *apphost.Host {
	app := p.lastApp
	if p.lesson != nil && p.lesson.App != nil {
		app = p.lesson.App
	}
	if app == nil || app.IsGone() {
		return nil
	}
	return app
}

// closeLesson is endLesson for when the address may still name the lesson.
func (p *Playground) closeLesson() {
	p.endLesson()
	if course.Find(p.page) != nil && p.page == p.pageInAddress() {
		p.app.SetFragment(screenID)
		p.page = ""
	}
}
