package order

import (
	"slices"
	"strings"
	"time"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/prose"
	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/screens/widget"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// A declaration is an allergy on one of a table's tickets.
type declaration struct {
	allergen string
	at       time.Time
}

// declared returns the allergies that the draft's table declared recently, newest first.
func (f *Form) declared() []declaration {
	var found []declaration
	for _, t := range slices.Backward(f.history.Tickets(f.draft.Table)) {
		if !t.MayBeSeatedAt(f.app.Live.Now()) {
			continue
		}
		for _, allergy := range t.Allergies {
			allergen := strings.TrimPrefix(allergy, allergyMark)
			if !slices.ContainsFunc(found, func(d declaration) bool { return prose.Fold(d.allergen) == prose.Fold(allergen) }) {
				found = append(found, declaration{allergen, t.Created})
			}
		}
	}
	return found
}

// allergenSeparator joins the allergens of a line that has several.
const allergenSeparator = "; "

func (l draftLine) carries(allergen string) bool {
	padded := func(s string) string { return allergenSeparator + prose.Fold(s) + allergenSeparator }
	return strings.Contains(padded(l.allergy()), padded(allergen))
}

// mark adds an allergen to those that the line has.
func (l *draftLine) mark(allergen string) {
	switch {
	case l.carries(allergen):
	case l.allergy() == "":
		l.Allergy, l.Allergen = true, allergen
	default:
		l.Allergen = l.allergy() + allergenSeparator + allergen
	}
}

// offers shows each declared allergy, with a button that marks every line with it.
// Only the waiter knows whether these are the same guests, so none is marked unasked.
func (f *Form) offers(declared []declaration) g.Node {
	if len(declared) == 0 || f.draft.locked() {
		return nil
	}
	return h.Ul(h.Class("order-offers"), g.Map(declared, func(d declaration) g.Node {
		unmarked := slices.ContainsFunc(f.draft.Lines, func(l draftLine) bool { return !l.carries(d.allergen) })
		return h.Li(dom.Key(d.allergen), kit.Icon(kit.IconAlert),
			h.P(g.Text(text.F("Declaró a las %s: ", "Declared at %s: ", f.app.Clock(d.at))), h.Strong(kit.Verbatim(), g.Text(d.allergen))),
			kit.Button("order-offer", func() { f.markAll(d.allergen) }, widget.Busy(!unmarked), kit.T("Marcar todo", "Mark all"), widget.Unseen(": "+d.allergen)))
	}))
}

func (f *Form) markAll(allergen string) {
	f.edit(func(d *draft) {
		for i := range d.Lines {
			d.Lines[i].mark(allergen)
		}
	})
}

// toggleAllergy marks a line or unmarks it, whatever its note says.
func (f *Form) toggleAllergy(line draftLine) {
	f.editLine(line.ID, func(l *draftLine) { l.Allergy = !line.Allergy })
	if !line.Allergy {
		f.platform.Focus("#" + line.elementID("allergen"))
	}
}

// allergenField asks what a marked line's allergy is to. While it is empty, one tap
// answers with something that the table declared.
func (f *Form) allergenField(line draftLine, declared []declaration) g.Node {
	if !line.Allergy {
		return g.If(wire.MentionsAllergy(line.Note), h.P(h.Class("order-hint"),
			kit.T("La cocina verá esta nota como una alergia.", "The kitchen will see this note as an allergy.")))
	}
	return h.Div(h.Class("order-allergen"),
		h.Input(h.ID(line.elementID("allergen")), widget.MaxLength(wire.MaxAllergyLength), h.Placeholder(text.T("¿Alergia a qué?", "Allergy to what?")),
			h.Aria("label", text.T("Alergia a qué: ", "Allergy to what: ")+line.Name),
			f.draftField(line.Allergen, func(d *draft, typed string) { d.changeLine(line.ID, func(l *draftLine) { l.Allergen = typed }) })),
		g.If(line.allergy() == "", g.Map(declared, func(d declaration) g.Node {
			return kit.Button("", func() { f.editLine(line.ID, func(l *draftLine) { l.mark(d.allergen) }) }, kit.Verbatim(), g.Text(d.allergen))
		})))
}
