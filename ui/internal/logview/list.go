// Package logview is the panel of frames: the list of a client's exchanges, the one that
// is open, and what can be done with it.
package logview

import (
	"fmt"
	"slices"
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/ui/internal/callview"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

const rowsPerPage = 30

// Extras are what others add to the list. Any may be nil.
type Extras struct {
	Actions g.Node // beside the title
	Banner  g.Node // above the exchanges
	// Lost counts the exchanges that were dropped before they reached the log.
	Lost int
	// Effect says what the open exchange did, and Action adds a button to it.
	Effect, Action func(*frames.Exchange) g.Node
}

// List draws a log, newest first.
type List struct {
	selection *Selection
	rows      int                         // how many exchanges are listed
	previews  map[*frames.Exchange]g.Node // of the listed exchanges, rendered once
}

// NewList returns the list of the log that a selection is from.
func NewList(s *Selection) *List { return &List{selection: s, rows: rowsPerPage} }

// View is the panel.
func (l *List) View(extras Extras) g.Node {
	log := l.selection.client.Log
	var rows g.Group
	previews := make(map[*frames.Exchange]g.Node, l.rows)
	open := l.selection.Current()
	for i, e := range slices.Backward(log.Exchanges) {
		switch {
		case e == open:
			rows = append(rows, l.row(e, true, l.detail(e, extras)))
		case len(log.Exchanges)-i <= l.rows:
			body := l.previews[e]
			if body == nil {
				body = dom.Static(callview.Preview(e))
			}
			if !e.Pending {
				previews[e] = body
			}
			rows = append(rows, l.row(e, false, body))
		}
	}
	l.previews = previews
	return kit.Panel("frames", text.T("Tramas", "Frames"), extras.Actions,
		extras.Banner,
		g.If(len(log.Exchanges) == 0, h.P(h.Class("empty"), kit.T(
			"Llama a una herramienta y verás aquí cada trama, de ida y de vuelta.",
			"Call a tool and every frame shows here, there and back."))),
		h.Ol(h.Class("exchanges"), rows),
		l.footer(len(log.Exchanges)-len(rows), log.Dropped+extras.Lost))
}

func (l *List) detail(e *frames.Exchange, extras Extras) g.Node {
	about := func(view func(*frames.Exchange) g.Node) g.Node {
		if view == nil {
			return nil
		}
		return view(e)
	}
	return l.selection.call.View(about(extras.Effect), h.Div(h.Class("exchange-actions"), about(extras.Action), actions{l.selection, e}.buttons()))
}

func (l *List) footer(unlisted, gone int) g.Node {
	return h.Div(h.Class("log-footer"),
		g.If(unlisted > 0, kit.Button("small", func() { l.rows += rowsPerPage }, h.ID("older"),
			g.Text(text.F("Mostrar anteriores (%d)", "Show earlier (%d)", unlisted)))),
		g.If(gone > 0, h.P(h.ID("dropped"), h.Class("muted"), g.Text(text.F(
			"El registro tiene un límite: ya salieron %d intercambios.",
			"The log is bounded: %d exchanges have left it.", gone)))))
}

func (l *List) row(e *frames.Exchange, open bool, body g.Node) g.Node {
	toggle := func() {
		if open {
			l.selection.Clear()
		} else {
			l.selection.Pick(e)
		}
	}
	method, name := callview.Title(e)
	return h.Li(h.ID("exchange-"+strconv.Itoa(e.N)), kit.Class("exchange", kit.When(open, "open")),
		h.Button(h.Type("button"), h.Class("exchange-head"), kit.Aria("expanded", open), dom.Click(toggle),
			h.Span(h.Class("exchange-n"), g.Text(strconv.Itoa(e.N))),
			h.Span(h.Class("exchange-title"), kit.Verbatim(), h.Span(h.Class("muted"), g.Text(frames.Excerpt(method, 60)+" ")), h.Strong(g.Text(frames.Excerpt(name, 80))),
				g.If(!open && len(e.Arguments) > len("{}"), h.Span(h.Class("json-inline"), g.Text(" "+frames.Excerpt(string(e.Arguments), 80))))),
			g.If(e.Client != "", h.Span(h.Class("badge info exchange-client"), kit.Verbatim(), g.Text(e.Client+" · "+transportName(e)))),
			g.If(e.IsPractice(), h.Span(h.Class("badge"), kit.T("práctica", "practice"))),
			g.If(e.Imported, h.Span(h.Class("badge"), kit.T("importado", "imported"))),
			callview.Badge(e),
			h.Span(h.Class("exchange-time"), g.Text(duration(e.Millis)))),
		body)
}

func transportName(e *frames.Exchange) string {
	if e.Transport == frames.HTTP {
		return "HTTP"
	}
	return string(e.Transport)
}

func duration(millis float64) string {
	if millis < 10 {
		return fmt.Sprintf("%.1f ms", millis)
	}
	return fmt.Sprintf("%.0f ms", millis)
}
