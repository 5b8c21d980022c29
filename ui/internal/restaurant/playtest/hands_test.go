package playtest

import (
	"slices"
	"strings"
	"time"

	"github.com/tizon-mcp/tizon/internal/testkit"
	"github.com/tizon-mcp/tizon/ui/internal/client"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/logview"
)

// What a test does to the page, and reads from it. A mark is a part of an element's start
// tag. Several marks are a path, each inside the one before.

const openExchange = `class="exchange open"`

func (r *rig) all(marks ...string) []dom.Element {
	found := []dom.Element{dom.Inspect(r.page.View())}
	for _, mark := range marks {
		var inside []dom.Element
		for _, e := range found {
			inside = append(inside, e.All(mark)...)
		}
		found = inside
	}
	return found
}

func (r *rig) has(marks ...string) bool { return len(r.all(marks...)) > 0 }

// find waits for an element, and returns the first.
func (r *rig) find(marks ...string) dom.Element {
	r.t.Helper()
	var found []dom.Element
	r.browser.Until(strings.Join(marks, " "), func() bool {
		found = r.all(marks...)
		return len(found) > 0
	})
	return found[0]
}

func (r *rig) fire(kind string, event dom.Event, marks ...string) {
	r.t.Helper()
	if !r.find(marks...).Fire(kind, event) {
		r.t.Fatalf("%v does not handle a %s", marks, kind)
	}
}

// click presses a button, as a keyboard does.
func (r *rig) click(marks ...string) {
	r.t.Helper()
	r.fire("click", dom.Event{}, marks...)
}

// submit submits a form, with fields given as names and values in turn.
func (r *rig) submit(form string, fields ...string) {
	r.t.Helper()
	values := map[string]string{}
	for pair := range slices.Chunk(fields, 2) {
		values[pair[0]] = pair[1]
	}
	r.fire("submit", dom.Event{Fields: values}, form)
}

// send submits a form, and returns the exchange that it opens.
func (r *rig) send(form string, fields ...string) *frames.Exchange {
	r.t.Helper()
	r.submit(form, fields...)
	r.browser.Until("the answer", func() bool { return !r.has(form, "data-pending") })
	return r.open()
}

func toolForm(name string) string { return `data-tool="` + name + `"` }

func (r *rig) call(tool string, fields ...string) *frames.Exchange {
	r.t.Helper()
	return r.send(toolForm(tool), fields...)
}

func (r *rig) connect(s client.Server) {
	r.t.Helper()
	r.app.Connect(s)
	r.browser.Until("the tools", func() bool { return r.tools() != nil })
}

// goTo follows a link, which makes a new entry in the history.
func (r *rig) goTo(fragment string) {
	r.browser.Location, r.browser.Revisited = "http://page.test/#"+fragment, false
	r.page.Navigate()
}

func (r *rig) importLog(content []byte) {
	r.fire("change", dom.Event{Files: []dom.File{{Size: len(content), Read: func() ([]byte, error) { return content, nil }}}}, `id="import"`)
}

// share returns the dialog of the Share button, and the requests that its link carries.
func (r *rig) share() (dialog dom.Element, fragment string, requests []frames.Linked) {
	r.t.Helper()
	r.click(`id="share"`)
	_, fragment, _ = strings.Cut(r.find(`id="share-link"`).Attribute("value"), "#")
	requests, err := frames.DecodeLink(fragment)
	if err != nil {
		r.t.Fatal(err)
	}
	defer r.app.CloseDialog()
	return r.find("<dialog"), fragment, requests
}

// pause lets some of the fake time pass, and with it whatever work is under way.
func (r *rig) pause(d time.Duration) { r.browser.Sleep(r.t.Context(), d) }

func (r *rig) finishJob() {
	r.t.Helper()
	r.browser.Until("the job to end", func() bool { return r.playground.Visit.Job() == "" })
}

func (r *rig) tools() []frames.Tool          { return r.playground.Visit.Forms.Tools.List }
func (r *rig) selection() *logview.Selection { return r.playground.Visit.Selection }
func (r *rig) open() *frames.Exchange        { return r.selection().Current() }

func (r *rig) view() dom.Element        { return r.find(`class="page"`) }
func (r *rig) boardPanel() dom.Element  { return r.find(`id="board"`) }
func (r *rig) framesPanel() dom.Element { return r.find(`id="frames"`) }
func (r *rig) lessonPanel() dom.Element { return r.find(`id="lesson"`) }

// detail opens an exchange, and returns all that is shown of it.
func (r *rig) detail(e *frames.Exchange) dom.Element {
	r.selection().Pick(e)
	return r.find(openExchange)
}

func (r *rig) effectLine(e *frames.Exchange) dom.Element {
	r.t.Helper()
	r.selection().Show(e)
	return r.find(openExchange, `class="effect"`)
}

func (r *rig) mustShow(e dom.Element, wants ...string) {
	r.t.Helper()
	testkit.Says(r.t, e.Markup(), wants...)
}
