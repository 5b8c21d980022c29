package restaurant

import (
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// TableName says "Mesa 7" for a label of digits alone, and leaves any other as it is.
func TableName(label string) string {
	if label != "" && strings.Trim(label, "0123456789") == "" {
		return text.T("Mesa ", "Table ") + label
	}
	return label
}

// StateName is the state of a ticket, part or line, in the selected language.
func StateName(state string) string {
	switch state {
	case wire.Held:
		return text.T("En espera", "Held")
	case wire.Received:
		return text.T("Recibida", "Received")
	case wire.Preparing:
		return text.T("Preparando", "Preparing")
	case wire.Ready:
		return text.T("Lista", "Ready")
	case wire.Delivered:
		return text.T("Entregada", "Delivered")
	case wire.Cancelled:
		return text.T("Cancelada", "Cancelled")
	}
	return state
}

// BumpName is the verb that moves a ticket on from state.
func BumpName(state string) string {
	switch state {
	case wire.Held:
		return text.T("Disparar", "Fire")
	case wire.Received:
		return text.T("Empezar", "Start")
	case wire.Preparing:
		return text.T("Terminar", "Finish")
	}
	return text.T("Entregar", "Deliver")
}

// StateBadge is a ticket's state, in words and in its colour.
func StateBadge(state string) g.Node {
	return h.Span(h.Class("badge"), h.Data("state", state), g.Text(StateName(state)))
}
