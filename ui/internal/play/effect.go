package play

import (
	"cmp"
	"slices"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// effectOf is the ticket or dish that e changed on the board in view, if that is
// known. An imported exchange happened in some other kitchen.
func effectOf(e *frames.Exchange) wire.Effect {
	if e.Imported || e.Answer.Effect == nil {
		return wire.Effect{}
	}
	return *e.Answer.Effect
}

// effect is [effectOf] the open exchange.
func (p *Playground) effect() wire.Effect {
	if p.selection == nil {
		return wire.Effect{}
	}
	return effectOf(p.selection.Exchange)
}

// changedNothing reports whether e is known to have left the kitchen as it was. A
// successful write whose answer names no effect is not known to.
func (v *visit) changedNothing(e *frames.Exchange) bool {
	switch {
	case e.Answer.Effect != nil:
		return *e.Answer.Effect == wire.Effect{}
	case v.onlyReads(e):
		return true
	}
	refused := slices.Contains([]frames.Outcome{frames.InputRequired, frames.Refused, frames.Rejected}, e.Answer.Outcome)
	return refused && e.Response.Status < 500 // a server may fail after it has written
}

func (v *visit) onlyReads(e *frames.Exchange) bool {
	switch {
	case !e.IsMCP():
		return e.Request.Reads() || e.Request.Path == "api/carta/previa"
	case e.Method == "tools/call":
		return slices.ContainsFunc(v.tools, func(t frames.Tool) bool { return t.Name == e.Tool && t.ReadOnly })
	}
	return e.Method != "" // a batch, or a frame that was cut short, may hold any call
}

func (p *Playground) effectLine(e *frames.Exchange) g.Node {
	var content g.Node
	switch effect := effectOf(e); {
	case e.Imported || e.Transport == frames.PostMessage || p.conn.Live.Board == nil:
		return nil
	case effect.Folio != 0:
		content = g.Group{h.Strong(g.Text(text.F("Comanda #%d", "Ticket #%d", effect.Folio))), transition(effect)}
	case effect.Dish != "":
		dish, _ := p.conn.Live.Board.Dish(effect.Dish)
		content = g.Group{h.Strong(g.Text(cmp.Or(dish.Name, effect.Dish))), transition(effect)}
	case p.changedNothing(e):
		content = kit.T("No cambió nada en la cocina.", "It changed nothing in the kitchen.")
	case e.Request.Replaces() && e.Answer.Outcome == frames.Succeeded:
		content = kit.T("Guardó la carta o los ajustes.", "It saved the menu or the settings.")
	default:
		content = kit.T("No se sabe: el servidor no dijo qué cambió.", "Unknown: the server did not say what changed.")
	}
	return h.P(h.Class("effect"), h.Span(h.Class("eyebrow"), kit.T("Efecto", "Effect")), content)
}

// transition shows the states before and after.
func transition(effect wire.Effect) g.Node {
	return h.Span(h.Class("transition"), h.Data("from", effect.From), h.Data("to", effect.To), stateBadge(effect.From), g.Text(" → "), stateBadge(effect.To))
}

func stateBadge(state string) g.Node {
	switch state {
	case "":
		return h.Span(h.Class("badge"), kit.T("No existía", "Did not exist"))
	case wire.Available:
		return h.Span(h.Class("badge good"), kit.T("Disponible", "Available"))
	case wire.SoldOut:
		return h.Span(h.Class("badge bad"), kit.T("Agotado", "Sold out"))
	}
	return kit.StateBadge(state)
}
