package menu

import (
	"slices"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/screens/widget"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// This file holds what a preview lets the owner decide: whether a new name is a
// rename, and whether the file replaces the menu. Each answer previews the file again.

// A reply to a guess is a query parameter, and the one that says the opposite.
type reply struct{ parameter, opposite string }

var (
	acceptRename    = reply{wire.KeepParameter, wire.NoKeepParameter}
	declineRename   = reply{wire.NoKeepParameter, wire.KeepParameter}
	acceptCategory  = reply{wire.InheritParameter, wire.NoInheritParameter}
	declineCategory = reply{wire.NoInheritParameter, wire.InheritParameter}
)

const offersPerPage = 5

// answer is a button that replies to the guess about a dish's id or a category's name.
func (m *importer) answer(r reply, value, label string) g.Node {
	return m.choice(func() {
		choices := m.file.choices
		choices[r.opposite] = slices.DeleteFunc(choices[r.opposite], func(other string) bool { return other == value })
		if len(choices[r.opposite]) == 0 {
			choices.Del(r.opposite)
		}
		choices.Add(r.parameter, value)
	}, h.Data(r.parameter, value), g.Text(label))
}

// choice is a button that changes the file's choices, and previews it again.
func (m *importer) choice(change func(), children ...g.Node) g.Node {
	f := m.file
	return kit.Button("small", func() {
		if !f.busy {
			change()
			m.read("#carte-preview-title")
		}
	}, widget.Busy(f.busy), g.Group(children))
}

func offer(key, tone string, sentence, button g.Node) g.Node {
	return h.Div(h.Class("carte-offer callout "+tone), dom.Key(key), h.P(sentence), button)
}

// offers says what each seeming rename keeps or loses, beside the button for the opposite.
func (m *importer) offers() g.Node {
	r := m.file.report
	var offers []g.Node
	for _, p := range r.CarriedRenames {
		sentence := text.F("%s ahora se llama %s.", "%s is now called %s.", p.Before.Name, p.After.Name)
		if len(p.Fields) > 0 {
			sentence = text.F("%s parece llamarse ahora %s, así que conserva: %s.", "%s seems to be called %s now, so it keeps: %s.", p.Before.Name, p.After.Name, m.atStake(p))
		}
		offers = append(offers, offer("dish "+p.Before.ID, "warn", g.Text(sentence), m.answer(declineRename, p.Before.ID, text.T("No, es otro platillo", "No, it is another dish"))))
	}
	for _, p := range r.MaybeRenamed {
		if len(p.Fields) > 0 {
			sentence := text.F("%s entra como platillo nuevo, sin lo que tenía %s: %s.", "%s comes in as a new dish, without what %s had: %s.", p.After.Name, p.Before.Name, m.atStake(p))
			offers = append(offers, offer("dish "+p.Before.ID, "info", g.Text(sentence), m.answer(acceptRename, p.Before.ID, text.T("Es el mismo: conservarlo", "The same dish: keep that"))))
		}
	}
	for _, move := range r.CarriedCategories {
		sentence := text.F("%s parece llamarse ahora %s, así que conserva su estación y sus minutos.",
			"%s seems to be called %s now, so it keeps its station and minutes.", widget.CategoryName(move.Before.Name), widget.CategoryName(move.After))
		offers = append(offers, offer("category "+move.Before.Name, "info", g.Text(sentence), m.answer(declineCategory, move.Before.Name, text.T("No, es otra categoría", "No, it is another category"))))
	}
	for _, move := range r.MovedCategories {
		sentence := text.F("Los platillos de %s pasan a %s con su estación y sus minutos, pero los nuevos no los tendrán.",
			"The dishes of %s move to %s with their station and minutes, but new ones will not have them.", widget.CategoryName(move.Before.Name), widget.CategoryName(move.After))
		offers = append(offers, offer("category "+move.Before.Name, "info", g.Text(sentence), m.answer(acceptCategory, move.Before.Name, text.T("Pasarlos a toda la categoría", "Give them to the whole category"))))
	}
	page, turner := widget.PageOf(&m.file.offersPager, offers, offersPerPage)
	return g.Group{g.Group(page), turner}
}

// atStake words what a dish keeps if it was renamed, and loses if it was not.
func (m *importer) atStake(r wire.Rename) string {
	var words []string
	for _, field := range r.Fields {
		word := strings.ToLower(changedFieldName(field))
		switch d := r.Before; {
		case field == wire.FieldAvailable && !d.Available:
			word = text.T("agotado", "sold out")
		case field == wire.FieldLeft && d.Left != nil:
			word = text.F("quedan %d", "%d left", *d.Left)
		case field == wire.FieldAllergens:
			word += " (" + m.valueText(field, d.Allergens) + ")"
		}
		words = append(words, word)
	}
	return strings.Join(slices.Compact(words), ", ")
}

// replaceOffer says what the file leaves as it is, and offers to make the menu exactly the file.
func (m *importer) replaceOffer() g.Node {
	f := m.file
	if f.choices.Has(wire.ReplaceParameter) {
		return offer("replace", "warn", kit.T(
			"La carta quedará exactamente como el archivo: se borra lo editado en la página y los ajustes por categoría. Lo agotado y lo contado sigue así.",
			"The menu will be exactly the file: edits made in the page and the categories' settings are erased. What is sold out or counted stays so."),
			m.choice(func() { f.choices.Del(wire.ReplaceParameter) }, h.Data(wire.ReplaceParameter, "0"), kit.T("Aplicar solo lo que cambió", "Apply only what changed")))
	}
	if len(m.app.Live.Board.Menu) == 0 {
		return nil
	}
	sentence := g.Group{kit.T("Se aplica solo lo que cambió desde el archivo anterior.", "Only what changed since the last file is applied.")}
	if f.report.Unchanged {
		sentence = g.Group{kit.T("Este archivo no trae nada nuevo.", "This file brings nothing new.")}
	}
	if kept := f.report.KeptEdits; len(kept) > 0 {
		sentence = append(sentence, kit.T(" Se conserva lo hecho a mano en: ", " What was done by hand stays, for: "), someOf(kept))
	}
	replace := func() {
		f.choices.Set(wire.ReplaceParameter, "1")
		f.choices.Del(wire.InheritParameter) // no category keeps a setting
	}
	return offer("replace", "info", sentence, m.choice(replace, h.Data(wire.ReplaceParameter, "1"), kit.T("Dejar la carta igual al archivo", "Make the menu exactly the file")))
}
