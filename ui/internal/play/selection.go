package play

import (
	"fmt"
	"slices"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/text"
	"github.com/tizon-mcp/tizon/ui/internal/wire"
)

// selection is the exchange that is open, laid out once.
type selection struct {
	*wire.Exchange
	request, response []wire.OutlineLine
	laidOut           bool
	effectUnknown     bool // the journal could not be read
}

func (s *selection) layOut() {
	if !s.laidOut {
		s.request, s.response, s.laidOut = wire.Outline(s.Request.Body), wire.Outline(s.Response.Frame()), true
	}
}

// follow opens a new exchange, unless the user is studying another.
func (p *Playground) follow(e *wire.Exchange) {
	if !p.pinned && (p.selection == nil || !p.app.Platform.InUse("#frames-body")) {
		p.open(p.visit, e, false)
	}
}

// show opens the exchange that the user has just caused.
func (p *Playground) show(v *visit, e *wire.Exchange) {
	v.pinned = false
	p.open(v, e, true)
}

// pick opens the exchange that the user asked for, and keeps it open.
func (p *Playground) pick(e *wire.Exchange) {
	p.pinned = true
	p.open(p.visit, e, true)
}

// open selects e. With scroll, the panels move to it and to its effect. Without,
// only the board does, for another client's change and unless it is in use.
func (p *Playground) open(v *visit, e *wire.Exchange, scroll bool) {
	s := &selection{Exchange: e}
	v.selection = s
	p.app.Go(func() {
		if v.selection != s {
			return
		}
		if scroll {
			p.app.Redraw()
			p.app.Platform.ScrollPanel(fmt.Sprintf("#exchange-%d", e.N))
		}
		s.effectUnknown = !v.findEffect(e)
		watched := e.Client != "" && e.JournalPath() != ""
		if watched && v.conn.Board != nil && v.conn.Board.Version < e.After {
			v.conn.Refresh() // the feed came first, and the ticket has yet to change lane
		}
		if v.selection == s && (scroll || watched && !p.app.Platform.InUse("#board-body")) {
			p.app.Redraw()
			p.app.Platform.ScrollPanel("#board [data-changed]")
		}
	})
}

// findEffect reads from the journal what e changed, once. It reports false if
// the journal could not be read.
func (v *visit) findEffect(e *wire.Exchange) bool {
	path := e.JournalPath()
	if path == "" || e.Effect != nil {
		return true
	}
	response, err := v.conn.Fetch(wire.Request{Method: "GET", Path: path})
	if err != nil || response.Status != 200 {
		return false
	}
	effect := e.FindEffect(response.Body)
	e.Effect = &effect
	return true
}

// dropStaleSelection closes an exchange that has left the log.
func (v *visit) dropStaleSelection() {
	if v.selection != nil && !slices.Contains(v.conn.Log.Exchanges, v.selection.Exchange) {
		v.selection, v.pinned = nil, false
	}
	if !slices.Contains(v.conn.Log.Exchanges, v.lastCall) {
		v.lastCall = nil
	}
}

// effect is what the open exchange changed, if that is known.
func (p *Playground) effect() wire.Effect {
	if p.selection == nil || p.selection.Effect == nil {
		return wire.Effect{}
	}
	return *p.selection.Effect
}

func (p *Playground) effectLine(s *selection) g.Node {
	var content g.Node
	switch effect := p.effect(); {
	case s.Imported || s.Answer.Outcome == wire.Failed || p.conn.Board == nil:
		return nil
	case effect.Folio != 0:
		content = g.Group{h.Strong(g.Text(text.F("Comanda #%d", "Ticket #%d", effect.Folio))), transition(effect)}
	case effect.Dish != "":
		name := effect.Dish
		if dish, found := p.conn.Board.Dish(name); found {
			name = dish.Name
		}
		content = g.Group{h.Strong(g.Text(name)), transition(effect)}
	case s.effectUnknown:
		content = kit.T("No se pudo leer el diario de la cocina.", "The kitchen's journal could not be read.")
	case s.JournalPath() != "" && s.Effect == nil:
		content = g.Text("…")
	case s.Request.Replaces() && s.After > s.Before:
		content = kit.T("Cambió la carta o los ajustes.", "It changed the menu or the settings.")
	default:
		content = kit.T("No cambió nada en la cocina.", "It changed nothing in the kitchen.")
	}
	return h.P(h.Class("effect"), h.Span(h.Class("eyebrow"), kit.T("Efecto", "Effect")), content)
}

// transition is a before and an after.
func transition(effect wire.Effect) g.Node {
	return h.Span(h.Class("transition"), h.Data("from", effect.From), h.Data("to", effect.To), stateBadge(effect.From), g.Text(" → "), stateBadge(effect.To))
}

func stateBadge(state string) g.Node {
	switch state {
	case wire.Absent:
		return h.Span(h.Class("badge"), kit.T("No existía", "Did not exist"))
	case wire.Open:
		return h.Span(h.Class("badge"), kit.T("Abierta", "Open"))
	case wire.Available:
		return h.Span(h.Class("badge good"), kit.T("Disponible", "Available"))
	case wire.SoldOut:
		return h.Span(h.Class("badge bad"), kit.T("Agotado", "Sold out"))
	}
	return kit.StateBadge(state)
}
