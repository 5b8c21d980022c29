// Package board is the panel that a kitchen adds to the playground: its tickets and menu,
// with the effect of the open call marked on them. It also rewinds and resets the tab's
// kitchen, and brings a demo a dinner rush.
package board

import (
	"fmt"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/forms"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/play"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// marked selects the ticket or dish that the open exchange changed.
const marked = "#board [data-changed]"

type panel struct {
	app        *restaurant.App
	playground *play.Playground
	suggested  suggestions
	overflow   overflowCache
}

// Add gives a playground the board, for every server that is taken for a kitchen.
func Add(a *restaurant.App, playground *play.Playground) {
	p := &panel{app: a, playground: playground}
	a.OnNewServer(func() { p.suggested = suggestions{} })
	a.OnBoard(func(_, b *wire.Board) {
		p.suggested.update(b)
		playground.Visit.ListOnce()
	})
	playground.AddPanel(play.Panel{
		ID:    "board",
		Title: func() string { return text.T("Tablero", "Board") },
		Shown: func() bool { return a.Client.Server.HasRoutes() },
		View:  p.view, Hints: p.hints, Action: p.rewindButton, Opened: p.scrollToEffect, Mark: marked, Connect: p.connect,
		Effect: func(e *frames.Exchange) g.Node { return effectLine(a.Live.Board, e, playground.Visit.Forms.Tools.List) },
	})
}

func (p *panel) view() (actions, body g.Node) {
	b := p.app.Live.Board
	switch {
	case p.app.Client.ShutOut:
		return nil, h.P(h.Class("empty"), kit.T("Sin acceso a la cocina.", "No access to the kitchen."))
	case b == nil:
		return nil, h.P(h.Class("empty"), kit.T("Esperando a la cocina…", "Waiting for the kitchen…"))
	}
	d := drawing{Board: b, now: p.app.Live.Now(), effect: effectOf(p.playground.Visit.Selection.Current())}
	if !p.app.ReadOnly() {
		d.stepButton = p.stepButton
	}
	return p.actions(b), g.Group{
		h.TabIndex("0"), h.Role("group"), h.Aria("label", text.T("Comandas y carta", "Tickets and menu")),
		figures(b, d.now), d.lanes(), p.overflow.view(b, d.effect.Folio), d.closed(), d.menu()}
}

func (p *panel) actions(b *wire.Board) g.Node {
	status := h.Span(h.Class("panel-status board-clock"), h.Span(h.Class("dot good")), g.Text(p.app.Clock(p.app.Live.Now())))
	if !p.app.Healthy() {
		status = h.Span(h.Class("badge bad"), kit.T("desactualizado", "stale"))
	}
	rush := text.T("Hora pico", "Dinner rush")
	if p.playground.Visit.Job() == rushJob {
		rush = text.T("Detener", "Stop")
	}
	return g.Group{status,
		g.If(b.Demo && !p.app.ReadOnly(), kit.Button("small", p.toggleRush, h.ID("rush"), kit.Icon(kit.IconFlame), g.Text(rush))),
		g.If(p.app.Client.Server.InTab(), kit.Button("small", p.reset, h.ID("reset"), kit.Icon(kit.IconUndo), kit.OptionalLabel("Reiniciar", "Reset"))),
	}
}

func (p *panel) stepButton(folio int, s restaurant.Step) g.Node {
	action := restaurant.BumpName(s.From)
	return h.Button(h.Type("button"), h.Class("button small"), h.Data("action", "bump"), h.Aria("label", fmt.Sprintf("%s #%d", action, folio)),
		p.app.Tap(s.About, s.Meaning(), func() {
			p.playground.Visit.Selection.Clear()
			p.app.Write(s.Advance(), p.app.Fail)
		}), g.Text(action))
}

func (p *panel) hints() forms.Hints {
	if p.app.Live.Board == nil || p.app.Client.ShutOut {
		return forms.Hints{}
	}
	return p.suggested.hints(p.app.Live.Board)
}

// scrollToEffect moves the board to what an exchange changed, if the reader asked for that
// exchange. It does so for another client's too, unless the board is in use.
func (p *panel) scrollToEffect(e *frames.Exchange, asked bool) {
	view, selection := p.app.Live, p.playground.Visit.Selection
	watched := e.Client != "" && !effectOf(e).IsZero()
	if watched && view.Board != nil && view.Board.Version < e.After {
		view.Refresh() // the feed came first, and the ticket has yet to change lane
	}
	switch {
	case selection.Current() != e:
	case asked:
		p.app.Platform.ScrollPanel(marked)
	case watched:
		p.app.Platform.ScrollIdlePanel(marked)
	}
}

func (p *panel) connect() (lead, command string) {
	if p.app.Client.Server.InTab() {
		return text.T("Con Tizón instalado, mira en vivo las tramas de Claude Code", "With Tizón installed, watch Claude Code's frames live"),
			"claude mcp add tizon -- tizon stdio --watch 127.0.0.1:3000" + text.T("", " --lang en")
	}
	return text.T("Conecta Claude Code a esta cocina", "Connect Claude Code to this kitchen"), p.playground.Visit.ConnectCommand("tizon")
}
