package menu

import (
	"maps"
	"math"
	"net/url"
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/prose"
	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/screens/widget"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// dishForm adds a dish, or changes or removes one. It sends only the fields that
// were typed in, so it never undoes what someone else saved meanwhile.
type dishForm struct {
	app      *app.App
	id       string            // empty for a new dish
	shown    map[string]string // by field, as the form opened
	typed    map[string]string
	removing bool // it is asking whether to remove the dish
	err      error
	closed   bool
}

func newDishForm(a *app.App, d *wire.Dish) *dishForm {
	f := &dishForm{app: a, shown: map[string]string{}}
	if d != nil {
		f.id = d.ID
		f.shown = map[string]string{
			wire.FieldName: d.Name, wire.FieldCategory: d.Category, wire.FieldPrice: kit.When(!d.NoPrice, prose.FormatPrice(d.PriceCents)),
			wire.FieldStation: a.Live.Board.StationName(d.Station), wire.FieldMinutes: strconv.Itoa(d.Minutes), wire.FieldAllergens: d.Allergens,
		}
	}
	f.typed = maps.Clone(f.shown)
	return f
}

var savingDish = app.Named("dish form")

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
			field(wire.FieldPrice, h.Type("number"), h.Min("0"), h.Step("0.01"), h.Placeholder(text.T("Sin precio fijo", "No fixed price"))),
			field(wire.FieldStation, h.List("carte-dish-stations"), widget.MaxLength(wire.MaxStationLength), inherited),
			field(wire.FieldMinutes, h.Type("number"), h.Min("1"), h.Max(strconv.Itoa(wire.MaxMinutes)), inherited)),
		field(wire.FieldAllergens, widget.MaxLength(wire.MaxAllergensLength), h.Placeholder(text.T("nuez, leche, gluten", "nuts, milk, gluten"))),
		widget.Options("carte-dish-categories", categories), widget.Options("carte-dish-stations", stationNames(b)),
		kit.Problem(f.err), f.buttons()))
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

func (f *dishForm) edit() wire.DishEdit {
	changed := func(field string) *string {
		if f.typed[field] == f.shown[field] {
			return nil
		}
		return new(f.typed[field])
	}
	number := func(field string) float64 {
		n, _ := strconv.ParseFloat(f.typed[field], 64) // the field admits only a number, or nothing
		return n
	}
	edit := wire.DishEdit{Name: changed(wire.FieldName), Category: changed(wire.FieldCategory), Station: changed(wire.FieldStation), Allergens: changed(wire.FieldAllergens)}
	if changed(wire.FieldMinutes) != nil {
		edit.Minutes = new(int(number(wire.FieldMinutes)))
	}
	if changed(wire.FieldPrice) != nil {
		edit.PriceCents, edit.NoPrice = new(int64(math.Round(100*number(wire.FieldPrice)))), new(f.typed[wire.FieldPrice] == "")
	}
	return edit
}

func (f *dishForm) path() string { return "api/platillos/" + url.PathEscape(f.id) }

func (f *dishForm) save() {
	request := frames.JSONRequest("POST", "api/platillos", f.edit())
	if f.id != "" {
		request = frames.JSONRequest("PATCH", f.path(), f.edit())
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
	f.app.Write(app.Write{Request: request, About: savingDish}, func(err error) {
		switch {
		case err == nil:
			f.closed = true
			f.app.Notify(done)
		case f.closed:
			f.app.Fail(err)
		default:
			f.err = err
		}
	})
}
