package menu

import (
	"cmp"
	"maps"
	"net/url"
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/prose"
	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/client"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/screens/widget"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// dishForm adds a dish, or changes or removes one. It sends only the fields that
// were typed in, each with the value that it showed, so it never undoes what someone
// else saved meanwhile.
type dishForm struct {
	app      *restaurant.App
	id       string            // empty for a new dish
	shown    map[string]string // by field, the dish's value as the person last saw it
	typed    map[string]string
	removing bool // it is asking whether to remove the dish
	err      error
	closed   bool
}

func newDishForm(a *restaurant.App, d *wire.Dish) *dishForm {
	f := &dishForm{app: a, shown: map[string]string{}}
	if d != nil {
		f.id, f.shown = d.ID, fieldsOf(a.Live.Board, *d)
	}
	f.typed = maps.Clone(f.shown)
	return f
}

// fieldsOf writes a dish as the form's fields hold it.
func fieldsOf(b *wire.Board, d wire.Dish) map[string]string {
	return map[string]string{
		wire.FieldName: d.Name, wire.FieldCategory: d.Category, wire.FieldPrice: kit.When(!d.NoPrice, prose.FormatPrice(d.PriceCents)),
		wire.FieldStation: b.StationName(d.Station), wire.FieldMinutes: strconv.Itoa(d.Minutes), wire.FieldAllergens: d.Allergens,
	}
}

var savingDish = restaurant.Named("dish form")

func (f *dishForm) view() g.Node {
	b, title := f.app.Live.Board, text.T("Platillo nuevo", "New dish")
	if f.id != "" {
		title = f.shown[wire.FieldName]
	}
	field := func(name string, attributes ...g.Node) g.Node {
		return kit.Field(fieldName(name), h.Input(h.Name(name), h.AutoComplete("off"), h.Value(f.typed[name]), g.Group(attributes),
			dom.On("input", func(e dom.Event) { f.typed[name] = e.Value })))
	}
	var categories []string
	for _, c := range b.Categories {
		categories = append(categories, c.Name)
	}
	inherited := h.Placeholder(text.T("Por categoría", "By category"))
	return kit.Dialog(title, func() { f.closed = true }, h.Form(h.Class("carte-dish stack"), dom.On("submit", func(dom.Event) { f.save() }),
		field(wire.FieldName, h.Required(), widget.MaxLength(wire.MaxNameLength)),
		h.Div(h.Class("carte-pair"),
			field(wire.FieldCategory, h.List("carte-dish-categories"), widget.MaxLength(wire.MaxCategoryLength)),
			field(wire.FieldPrice, g.Attr("inputmode", "decimal"), h.Placeholder(text.T("Sin precio fijo", "No fixed price"))),
			field(wire.FieldStation, h.List("carte-dish-stations"), widget.MaxLength(wire.MaxStationLength), inherited),
			field(wire.FieldMinutes, h.Type("number"), h.Min("1"), h.Max(strconv.Itoa(wire.MaxMinutes)), inherited)),
		field(wire.FieldAllergens, widget.MaxLength(wire.MaxAllergensLength), h.Placeholder(text.T("nuez, leche, gluten", "nuts, milk, gluten"))),
		widget.Options("carte-dish-categories", categories), widget.Options("carte-dish-stations", stationNames(b)),
		f.namesakeWarning(), g.Map(f.conflicts(), f.conflictView), kit.Problem(f.err), f.buttons()))
}

func (f *dishForm) buttons() g.Node {
	if f.removing {
		return h.Div(h.Class("stack"), dom.Key("removing"),
			h.P(h.Class("callout warn"), h.Role("alert"), kit.T("Saldrá de la carta. Las comandas abiertas lo conservan.", "It will leave the menu. Open tickets keep it.")),
			h.Div(h.Class("row"),
				kit.Button("carte-keep", func() { f.removing = false }, kit.T("No, dejarlo", "No, keep it")),
				kit.Button("carte-remove-confirm danger", f.remove, f.app.Busy(savingDish), kit.T("Sí, quitarlo", "Yes, remove it"))))
	}
	ask := func() {
		f.removing = true
		f.app.Platform.Focus(".carte-keep")
	}
	return h.Div(h.Class("row"), dom.Key("saving"),
		kit.Submit("primary", f.app.Busy(savingDish), kit.T("Guardar", "Save")),
		kit.Button("", func() { f.closed = true }, kit.T("Cancelar", "Cancel")),
		g.If(f.id != "", kit.Button("carte-remove quiet", ask, kit.T("Quitar de la carta", "Remove from the menu"))))
}

// namesakeWarning says when the name that was typed is another dish's too.
func (f *dishForm) namesakeWarning() g.Node {
	name := prose.Fold(f.typed[wire.FieldName])
	if name == prose.Fold(f.shown[wire.FieldName]) {
		return nil
	}
	for _, d := range f.app.Live.Board.Menu {
		if d.ID != f.id && prose.Fold(d.Name) == name {
			return h.P(h.Class("carte-namesake callout warn"), h.Role("status"), g.Text(text.F(
				"Ya hay un platillo llamado %s (%s, %s). En las comandas los dos se verán igual.",
				"There is already a dish called %s (%s, %s). On tickets the two will look the same.", d.Name, widget.CategoryName(d.Category), f.app.Price(&d, 1))))
		}
	}
	return nil
}

// A conflict is a field that the form would save, and that someone else has changed meanwhile.
type conflict struct{ field, theirs string }

func (f *dishForm) conflicts() (found []conflict) {
	d, listed := f.app.Live.Board.Dish(f.id)
	if !listed || f.app.Pending(savingDish) {
		return nil
	}
	now := fieldsOf(f.app.Live.Board, d)
	for _, field := range wire.MenuFields {
		if theirs := now[field]; f.saves(field) && theirs != f.shown[field] && theirs != f.typed[field] {
			found = append(found, conflict{field, theirs})
		}
	}
	return found
}

// settle notes that the person has seen the other value, and has chosen that one or their own.
func (f *dishForm) settle(c conflict, value string) {
	f.shown[c.field], f.typed[c.field], f.err = c.theirs, value, nil
	f.app.Platform.Focus(`.carte-dish [name="` + c.field + `"]`)
}

func (f *dishForm) conflictView(c conflict) g.Node {
	return h.Div(h.Class("carte-conflict carte-offer callout warn"), h.Role("alert"), dom.Key(c.field),
		h.P(g.Text(text.F("Alguien cambió %s mientras editabas. Ahora dice: ", "Someone changed %s while you were editing. It now says: ", fieldName(c.field))),
			h.Strong(kit.Verbatim(), g.Text(cmp.Or(c.theirs, "—")))),
		h.Div(h.Class("row"),
			kit.Button("carte-theirs small", func() { f.settle(c, c.theirs) }, kit.T("Usar eso", "Use that")),
			kit.Button("carte-mine small", func() { f.settle(c, f.typed[c.field]) }, kit.T("Dejar lo mío", "Keep mine"))))
}

// saves reports whether a field must be sent for the dish to end as the form shows it.
// A station or minutes that nobody touched must be, if another category could change them.
func (f *dishForm) saves(field string) bool {
	if f.typed[field] != f.shown[field] {
		return true
	}
	from, to := f.settingOf(f.shown[wire.FieldCategory])[field], f.settingOf(f.typed[wire.FieldCategory])[field]
	return f.id != "" && from != to && to != f.typed[field]
}

// settingOf returns, by field, the station and minutes that are set for a category.
func (f *dishForm) settingOf(category string) map[string]string {
	b := f.app.Live.Board
	for _, c := range b.Categories {
		if prose.Fold(c.Name) == prose.Fold(category) {
			return map[string]string{wire.FieldStation: b.StationName(c.Station), wire.FieldMinutes: kit.When(c.Minutes > 0, strconv.Itoa(c.Minutes))}
		}
	}
	return nil
}

// editOf writes, from some values, the fields that the form saves. The server reads the price.
func (f *dishForm) editOf(values map[string]string) wire.DishEdit {
	saved := func(field string) *string {
		if !f.saves(field) {
			return nil
		}
		return new(values[field])
	}
	edit := wire.DishEdit{
		Name: saved(wire.FieldName), Category: saved(wire.FieldCategory), Price: saved(wire.FieldPrice),
		Station: saved(wire.FieldStation), Allergens: saved(wire.FieldAllergens),
	}
	if typed := saved(wire.FieldMinutes); typed != nil {
		minutes, _ := strconv.ParseFloat(*typed, 64) // the field admits only a whole number, or nothing
		edit.Minutes = new(int(minutes))
	}
	return edit
}

func (f *dishForm) path() string { return "api/platillos/" + url.PathEscape(f.id) }

func (f *dishForm) save() {
	if len(f.conflicts()) > 0 {
		f.app.Platform.Focus(".carte-theirs")
		return
	}
	edit := f.editOf(f.typed)
	request := frames.JSONRequest("POST", "api/platillos", edit)
	if f.id != "" {
		edit.Seen = new(f.editOf(f.shown))
		request = frames.JSONRequest("PATCH", f.path(), edit)
	}
	f.send(request, text.F("Se guardó %s. Vale para las comandas nuevas.", "Saved %s. It applies to new tickets.", f.typed[wire.FieldName]))
}

func (f *dishForm) remove() {
	f.send(frames.Request{Method: "DELETE", Path: f.path()}, text.F("%s salió de la carta.", "%s has left the menu.", f.shown[wire.FieldName]))
}

func (f *dishForm) send(request frames.Request, done string) {
	if f.app.Pending(savingDish) {
		return
	}
	f.app.Write(restaurant.Write{Request: request, About: savingDish}, func(err error) {
		switch {
		case err == nil:
			f.closed = true
			f.app.Notify(done)
		case f.closed:
			f.app.Fail(err)
		case client.Refusal(err).Code == wire.MenuChangedCode && f.app.Live.Refresh() && len(f.conflicts()) > 0:
			f.err = nil // the form shows the other value, and asks
		default:
			f.err = err
		}
	})
}
