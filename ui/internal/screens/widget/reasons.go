package widget

import (
	"strings"

	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// A Reason is a usual one for a change to a ticket. It is stored in Spanish, so that a
// shift counts it once, and shown in each device's language.
type Reason struct{ es, en string }

func (r Reason) String() string { return text.T(r.es, r.en) }

// The usual reasons to void a line, to remake one, and to cancel a ticket.
var (
	VoidReasons = []Reason{
		{"Cambió de idea", "Changed their mind"}, {"Error al ordenar", "Ordered by mistake"},
		{"Tardó demasiado", "Took too long"}, {"Se agotó", "Sold out"},
	}
	RemakeReasons = []Reason{
		{"Salió frío", "Came out cold"}, {"Mal término", "Cooked wrong"},
		{"No es lo pedido", "Not as ordered"}, {"Se cayó", "Dropped"},
	}
	CancelReasons = []Reason{
		{"El cliente cambió de idea", "The guest changed their mind"}, {"Se agotó un platillo", "A dish sold out"},
		{"Error al ordenar", "Ordered by mistake"}, {"Tardó demasiado", "Took too long"},
	}
)

func findReason(words string) (Reason, bool) {
	for _, usual := range [][]Reason{VoidReasons, RemakeReasons, CancelReasons} {
		for _, r := range usual {
			if trimmed := strings.TrimSpace(words); trimmed == r.es || trimmed == r.en {
				return r, true
			}
		}
	}
	return Reason{}, false
}

// StoredReason is what to send for a reason's field. Only a usual one is translated.
func StoredReason(typed string) string {
	if r, usual := findReason(typed); usual {
		return r.es
	}
	return typed
}

// ReasonName is how a stored reason is shown. Only a usual one is translated.
func ReasonName(stored string) string {
	if r, usual := findReason(stored); usual {
		return r.String()
	}
	return stored
}
