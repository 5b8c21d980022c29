package widget

import (
	"errors"
	"slices"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/prose"
	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// A Reason is a usual one for a change to a ticket. It is stored in Spanish, so that a
// shift counts it once, and shown in each device's language.
type Reason struct{ es, en string }

func (r Reason) String() string { return text.T(r.es, r.en) }

// The reasons that also sell the dish out: that of a void, and that of a cancellation.
var (
	soldOut     = Reason{"Se agotó", "Sold out"}
	dishSoldOut = Reason{"Se agotó un platillo", "A dish sold out"}
)

// The usual reasons to void a line, to remake one, and to cancel a ticket.
var (
	VoidReasons = []Reason{
		{"Cambió de idea", "Changed their mind"}, {"Error al ordenar", "Ordered by mistake"},
		{"Tardó demasiado", "Took too long"}, soldOut,
	}
	RemakeReasons = []Reason{
		{"Salió frío", "Came out cold"}, {"Mal término", "Cooked wrong"},
		{"No es lo pedido", "Not as ordered"}, {"Se cayó", "Dropped"},
	}
	CancelReasons = []Reason{
		{"El cliente cambió de idea", "The guest changed their mind"}, dishSoldOut,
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

// ReasonText is [ReasonName] for a view. What someone typed is kept from a translator.
func ReasonText(stored string) g.Node {
	if r, usual := findReason(stored); usual {
		return g.Text(r.String())
	}
	return kit.Typed(stored)
}

// MeansSoldOut reports whether a reason, chosen or typed in any case or accents, says
// that a dish sold out.
func MeansSoldOut(reason string) bool {
	return slices.ContainsFunc([]string{soldOut.es, soldOut.en, dishSoldOut.es, dishSoldOut.en}, func(words string) bool {
		return prose.Fold(words) == prose.Fold(reason)
	})
}

// CheckReason returns an error, worded for people, if no reason was given.
func CheckReason(typed string) error {
	if strings.TrimSpace(typed) == "" {
		return errors.New(text.T("Elige o escribe un motivo.", "Choose or type a reason."))
	}
	return nil
}

// ReasonFields asks for a reason, with a chip for each usual one and a field for any other.
func ReasonFields(usual []Reason, typed *string, locked bool) g.Node {
	chip := func(r Reason) g.Node {
		choose := func() {
			if !locked {
				*typed = r.String()
			}
		}
		return kit.Choice(*typed == r.String(), choose, Busy(locked), g.Text(r.String()))
	}
	return g.Group{
		Chips(text.T("Motivos frecuentes", "Usual reasons"), g.Map(usual, chip)),
		TextField(text.T("Motivo", "Reason"), "motivo", wire.MaxNoteLength, typed, g.If(locked, h.ReadOnly())),
	}
}
