package forms

import (
	"strconv"
	"time"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/callview"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/logview"
)

// common is what all the forms of a connection share: where they send, what was typed in
// each, and its latest answer. A form is known by its tool's name, its URI or its prompt's name.
type common struct {
	app       *app.App
	conn      *app.Connection
	selection *logview.Selection
	// effect says what an exchange changed. It may be nil.
	effect func(*frames.Exchange) g.Node

	typed    map[string]map[string]string
	answers  map[string]*frames.Exchange
	lastCall *frames.Exchange
}

func (c *common) typedIn(form string) map[string]string {
	if c.typed[form] == nil {
		c.typed[form] = map[string]string{}
	}
	return c.typed[form]
}

// showAnswer puts an exchange under the form that sent it, and opens its frames.
//
// On a phone it then scrolls to the answer's button, once it is too late for the second
// click of a double click. A wider window hides that button, and so does not scroll.
func (c *common) showAnswer(form string, e *frames.Exchange) {
	c.lastCall, c.answers[form] = e, e
	c.selection.Show(e)
	c.app.Go(func() {
		c.conn.Client.Sleep(time.Duration(max(dom.DoubleClickMillis-e.Millis, 0)) * time.Millisecond)
		if c.lastCall == e && !c.selection.Pinned() {
			c.app.Platform.Reveal("#" + answerID(e) + " button")
		}
	})
}

func answerID(e *frames.Exchange) string { return "answer-" + strconv.Itoa(e.N) }

// answerUnder is a form's latest answer and its effect, for screens where the other panels
// are out of sight, and for screen readers. It stays when another form is used, since taking it away would
// move the forms below it.
func (c *common) answerUnder(form string) g.Node {
	e := c.answers[form]
	return h.Div(h.Class("tool-result"), h.Role("status"), g.Iff(e != nil && c.selection.InLog(e), func() g.Node {
		return h.Div(kit.Class("callout", callview.Tone(e)), h.ID(answerID(e)),
			h.P(kit.Verbatim(), g.Text(callview.Gist(e, 360))),
			g.Iff(c.effect != nil, func() g.Node { return c.effect(e) }),
			kit.Button("small", func() {
				c.selection.Pick(e)
				c.app.Platform.JumpTo("#frames-title")
			}, kit.T("Ver todo, con sus tramas", "See it all, with its frames")))
	}))
}
