package board

import (
	"cmp"
	"slices"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// effectOf is the ticket or dish that e changed on the board in view, if that is
// known. An imported or a practice exchange happened in some other kitchen, so it marks
// nothing here. Nor does one from before a restart, which may have brought a fresh kitchen.
func effectOf(e *frames.Exchange) wire.Effect {
	if e == nil || e.Imported || e.IsPractice() || e.Restarted {
		return wire.Effect{}
	}
	return *cmp.Or(restaurant.EffectOf(e), &wire.Effect{})
}

// changedNothing reports whether e is known to have left the kitchen as it was. If a write
// succeeded and its answer names no effect, nobody knows, and the result is false.
func changedNothing(e *frames.Exchange, tools []frames.Tool) bool {
	switch effect := restaurant.EffectOf(e); {
	case effect != nil:
		return effect.IsZero()
	case onlyReads(e, tools):
		return true
	}
	refused := slices.Contains([]frames.Outcome{frames.InputRequired, frames.Refused, frames.Rejected}, e.Answer.Outcome)
	return refused && e.Response.Status < 500 // a server may fail after it has written
}

func onlyReads(e *frames.Exchange, tools []frames.Tool) bool {
	switch {
	case !e.IsMCP():
		return e.Request.Reads() || strings.HasPrefix(e.Request.Path, "api/carta/previa")
	case e.Method == "tools/call":
		return slices.ContainsFunc(tools, func(t frames.Tool) bool { return t.Name == e.Tool && t.ReadOnly })
	}
	return e.Method != "" // a batch, or a frame that was cut short, may hold any call
}

// effectLine says in one line what an exchange changed.
func effectLine(b *wire.Board, e *frames.Exchange, tools []frames.Tool) g.Node {
	var content g.Node
	switch effect := *cmp.Or(restaurant.EffectOf(e), &wire.Effect{}); {
	case e.Imported || e.Transport == frames.PostMessage || b == nil:
		return nil
	case e.IsMCP() && e.Method != "" && e.Method != "tools/call": // no other method can change a kitchen
		return nil
	case e.IsPractice():
		content = kit.T("Fue en la cocina de práctica: el tablero no cambia.", "It went to the practice kitchen: the board stays as it is.")
	case effect.Folio != 0:
		content = g.Group{h.Strong(g.Text(text.F("Comanda #%d", "Ticket #%d", effect.Folio))), transition(b, effect)}
	case effect.Dish != "":
		dish, _ := b.Dish(effect.Dish)
		content = g.Group{h.Strong(kit.Verbatim(), g.Text(cmp.Or(dish.Name, effect.Dish))), transition(b, effect)}
	case changedNothing(e, tools):
		content = kit.T("No cambió nada en la cocina.", "It changed nothing in the kitchen.")
	case e.Request.Replaces() && e.Answer.Outcome == frames.Succeeded:
		content = kit.T("Guardó la carta o los ajustes.", "It saved the menu or the settings.")
	default:
		content = kit.T("No se sabe: el servidor no dijo qué cambió.", "Unknown: the server did not say what changed.")
	}
	return h.Span(h.Class("effect"), h.Span(h.Class("eyebrow"), kit.T("Efecto", "Effect")), content,
		g.If(e.Restarted, h.Span(kit.T("Fue antes de que el servidor se reiniciara.", "That was before the server restarted."))))
}

// transition shows what happened to a ticket or a dish: the part or line concerned,
// an edit, the states before and after if they differ, and the portions left.
func transition(b *wire.Board, effect wire.Effect) g.Node {
	var words []string
	if scope := scopeName(b, effect); scope != "" {
		words = append(words, scope)
	}
	if effect.Change != "" {
		words = append(words, editName(effect.Change))
	}
	if effect.Left != nil {
		words = append(words, text.F("Porciones: %d", "Portions left: %d", *effect.Left))
	} else if effect.Dish != "" && effect.From == effect.To {
		words = append(words, text.T("Sin cuenta de porciones", "Portions not counted"))
	}
	return h.Span(h.Class("transition"), h.Data("from", effect.From), h.Data("to", effect.To),
		g.If(len(words) > 0, g.Text(strings.Join(words, " · ")+" ")),
		g.If(effect.From != effect.To, g.Group{stateBadge(effect.From), g.Text(" → "), stateBadge(effect.To)}))
}

// scopeName says which of a ticket's lines an effect is about, or "" for all that are active.
func scopeName(b *wire.Board, effect wire.Effect) string {
	t, _ := b.Ticket(effect.Folio)
	others := slices.ContainsFunc(t.Lines, func(l wire.Line) bool {
		active := l.State != wire.Held && l.State != wire.Delivered
		return active && (effect.Station == "" || l.Station == effect.Station) && !slices.Contains(effect.Lines, l.Number)
	})
	switch {
	case effect.Line != 0:
		return text.F("Línea %d", "Line %d", effect.Line)
	case others && len(effect.Lines) == 1:
		return text.F("Línea %d", "Line %d", effect.Lines[0])
	case others && len(effect.Lines) > 1:
		return text.F("%d líneas", "%d lines", len(effect.Lines))
	case effect.Station != "":
		return b.StationName(effect.Station)
	}
	return ""
}

func editName(change string) string {
	return cmp.Or(map[string]string{
		wire.LineAdded:      text.T("líneas agregadas", "lines added"),
		wire.LineVoided:     text.T("porciones anuladas", "portions voided"),
		wire.LineRemade:     text.T("se rehace", "being remade"),
		wire.NoteChanged:    text.T("cambió la nota", "note changed"),
		wire.AllergyChanged: text.T("cambió la alergia", "allergy changed"),
		wire.TableChanged:   text.T("cambió de mesa", "moved to another table"),
	}[change], change)
}

func stateBadge(state string) g.Node {
	switch state {
	case "":
		return h.Span(h.Class("badge"), kit.T("No existía", "Did not exist"))
	case wire.Held:
		return h.Span(h.Class("badge"), kit.T("En espera", "Held"))
	case wire.Available:
		return h.Span(h.Class("badge good"), kit.T("Disponible", "Available"))
	case wire.SoldOut:
		return h.Span(h.Class("badge bad"), kit.T("Agotado", "Sold out"))
	}
	return restaurant.StateBadge(state)
}
