package play

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/gloss"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/offer"
)

// showAnswer puts an exchange under the form that sent it, and opens its frames.
//
// On a phone it then scrolls to the answer's button, once it is too late for the second
// click of a double click. A wider window hides that button, and so does not scroll.
func (p *Playground) showAnswer(v *visit, form string, e *frames.Exchange) {
	v.lastCall, v.answers[form] = e, e
	p.show(v, e)
	p.app.Go(func() {
		v.conn.Client.Sleep(time.Duration(max(dom.DoubleClickMillis-e.Millis, 0)) * time.Millisecond)
		if v.lastCall == e && !v.pinned {
			p.app.Platform.Reveal("#" + answerID(e) + " button")
		}
	})
}

func answerID(e *frames.Exchange) string { return "answer-" + strconv.Itoa(e.N) }

// answerUnder is a form's latest answer, for screens where the frames are out of sight,
// and for screen readers. It stays when another form is used, since taking it away would
// move the forms below it.
func (p *Playground) answerUnder(form string) g.Node {
	e := p.answers[form]
	return h.Div(h.Class("tool-result"), h.Role("status"), g.Iff(e != nil, func() g.Node { return p.result(e) }))
}

// result is an answer in brief, with a way to its frames.
func (p *Playground) result(e *frames.Exchange) g.Node {
	answer := gistOf(e)
	return h.Div(kit.Class("callout", outcomeTone(e)), h.ID(answerID(e)),
		h.P(kit.Verbatim(), g.Text(excerpt(answer, 240))), glossed(excerpt(gloss.Answer(answer), 240)),
		kit.Button("small", func() {
			p.pick(e)
			p.app.Platform.JumpTo("#frames-title")
		}, kit.T("Ver las tramas", "See the frames")))
}

// gistOf is the part of an answer that a person would read.
func gistOf(e *frames.Exchange) string {
	switch {
	case e.Answer.Text != "":
		return e.Answer.Text
	case len(e.Answer.Questions) > 0:
		return e.Answer.Questions[0].Message
	}
	return cmp.Or(offer.Text(e.Answer.Result), strings.Join(offer.Completions(e.Answer.Result), ", "))
}
