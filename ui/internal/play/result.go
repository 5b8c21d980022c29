package play

import (
	"cmp"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/gloss"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/offer"
)

// result is a form's answer, in brief, with a way to its frames.
func (p *Playground) result(e *frames.Exchange) g.Node {
	answer := gistOf(e)
	return h.Div(kit.Class("callout", outcomeTone(e)), dom.Key(strconv.Itoa(e.N)),
		h.P(g.Text(excerpt(answer, 240))), glossed(excerpt(gloss.Answer(answer), 240)),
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
