package tables

import (
	"slices"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/screens/widget"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// editDialog changes a line's note or its allergy. A ticket shows the allergies of its
// voided and delivered lines too, so those can be corrected as well.
type editDialog struct {
	lineRef
	shown         wire.Line // as it was when the dialog opened
	note, allergy string
	// edit points to each field that an attempt has sent. It is sent from then on, even if
	// it is typed back to what it was, since an attempt that got no answer may have arrived.
	edit wire.LineEdit
	err  error
}

// editDialog opens on the line as it stands, or on its last voided portions if that is
// all that is left. Voided portions that carry another allergy take the line's on saving.
func (r lineRef) editDialog() *editDialog {
	t, l, _ := r.findEvenIfVoided()
	d := &editDialog{lineRef: r, shown: l, note: l.Note, allergy: l.Allergy}
	for _, v := range t.Voided {
		if v.Number == l.Number && v.Allergy != l.Allergy {
			d.edit.Allergy = &d.allergy
		}
		if v.Number == l.Number && v.Note != l.Note && wire.MentionsAllergy(v.Note) {
			d.edit.Note = &d.note
		}
	}
	return d
}

func (r lineRef) findEvenIfVoided() (t wire.Ticket, l wire.Line, found bool) {
	if t, l, found = r.find(); found {
		return t, l, true
	}
	for _, v := range slices.Backward(t.Voided) {
		if v.Number == r.number {
			return t, v.Line, true
		}
	}
	return t, l, false
}

// carriesAllergy reports whether a line adds to its ticket's allergies.
func carriesAllergy(l wire.Line) bool { return l.Allergy != "" || wire.MentionsAllergy(l.Note) }

func (d *editDialog) view() g.Node {
	if _, _, found := d.findEvenIfVoided(); !found {
		return d.gone()
	}
	t, l, onTicket := d.find()
	state := restaurant.StateName(l.State)
	switch {
	case !onTicket:
		state = text.T("Anulado", "Voided")
	case isCancelled(t, l):
		state = restaurant.StateName(wire.Cancelled)
	}
	started := onTicket && !isCancelled(t, l) && l.State != wire.Held && l.State != wire.Received
	return kit.Dialog(text.T("Nota o alergia", "Note or allergy"), d.closeDialog,
		lead(kit.Typed(widget.PortionsOf(d.shown)), g.Text(" · "+state)),
		h.Form(h.Class("stack"), dom.On("submit", func(dom.Event) { d.save() }),
			widget.TextField(text.T("Nota", "Note"), "nota", wire.MaxNoteLength, &d.note),
			widget.TextField(text.T("Alergia a", "Allergy to"), "alergia", wire.MaxAllergyLength, &d.allergy, h.Class("tables-allergy-field")),
			g.If(started && t.State != wire.Cancelled, h.P(h.Class("callout warn"),
				kit.T("La cocina ya lo empezó. Si hay que hacerlo otra vez, guarda y toca Rehacer.", "The kitchen has already started it. If it must be made again, save and tap Remake."))),
			kit.Problem(d.err),
			h.Div(h.Class("tables-buttons"), d.closer(), kit.Submit("primary", d.app.Busy(restaurant.Line(d.folio, d.shown)), kit.T("Guardar", "Save")))))
}

// save sends only the fields that were edited, so that it undoes nobody's change to the other.
func (d *editDialog) save() {
	about := restaurant.Line(d.folio, d.shown)
	if d.note != d.shown.Note {
		d.edit.Note = &d.note
	}
	if d.allergy != d.shown.Allergy {
		d.edit.Allergy = &d.allergy
	}
	switch {
	case d.app.Pending(about):
	case d.edit == wire.LineEdit{}:
		d.closeDialog()
	default:
		var after wire.Ticket
		d.app.Write(restaurant.Write{Request: frames.JSONRequest("PATCH", linePath(d.folio, d.number), d.edit), Reply: &after, About: about}, func(err error) {
			d.err = err
			done := text.F("Cambio enviado a la cocina: %s.", "Change sent to the kitchen: %s.", d.name)
			if d.allergy != d.shown.Allergy && slices.Contains(after.Allergies, d.shown.Allergy) {
				done += text.F(" Otra línea aún dice «%s».", " Another line still says “%s”.", d.shown.Allergy)
			}
			d.finish(d, err, done)
		})
	}
}
