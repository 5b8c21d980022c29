package screens

import (
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/board"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/text"
	"github.com/tizon-mcp/tizon/ui/internal/wire"
)

const categoriesPerPage = 20

// categoryEditor sets the station and minutes of whole categories.
type categoryEditor struct {
	app   *app.App
	pager pager
	// edits holds the rows that were typed in, which no board then overwrites.
	edits map[string]*categoryEdit

	served   map[string]serving // by folded category name
	servedOn *board.Board
}

// serving is a station and minutes, as a field holds them.
type serving struct{ station, minutes string }

type categoryEdit struct {
	serving
	err error
}

func (e *categoryEditor) view() g.Node {
	b := e.app.Board
	if e.servedOn != b {
		e.served, e.servedOn = servings(b.Menu), b
	}
	page, turner := pageOf(&e.pager, b.Categories, categoriesPerPage)
	return g.Group{
		h.P(h.Class("muted"), kit.T(
			"La estación dice en qué pantalla sale; los minutos, cuándo va retrasada. En blanco vale lo del archivo, o «cocina» y 15.",
			"The station says which display shows it; the minutes, when it is late. Blank means what the file says, or “cocina” and 15.")),
		options("carte-stations", b.Stations),
		h.Ul(g.Map(page, e.row)),
		turner,
	}
}

// servings returns what the dishes of each category have now, with "…" where
// they differ.
func servings(menu []board.Dish) map[string]serving {
	var names finder
	served := map[string]serving{}
	for i := range menu {
		key, own := names.fold(menu[i].Category), serving{menu[i].Station, strconv.Itoa(menu[i].Minutes)}
		if shared, seen := served[key]; seen {
			if shared.station != own.station {
				own.station = "…"
			}
			if shared.minutes != own.minutes {
				own.minutes = "…"
			}
		}
		served[key] = own
	}
	return served
}

func (e *categoryEditor) row(c board.Category) g.Node {
	edit, edited := e.edits[c.Name]
	if !edited {
		edit = &categoryEdit{serving: serving{c.Station, kit.When(c.Minutes > 0, strconv.Itoa(c.Minutes))}}
	}
	name, now := categoryName(c.Name), e.served[fold(c.Name)]
	field := func(label string, value *string, attributes ...g.Node) g.Node {
		return kit.Field(label, h.Input(g.Group(attributes), h.Aria("label", label+": "+name), h.AutoComplete("off"), h.Value(*value),
			dom.On("input", func(input dom.Event) { *value, e.edits[c.Name] = input.Value, edit })))
	}
	return h.Li(dom.Key(c.Name), h.Form(h.Class("carte-category"), h.Data("category", c.Name),
		dom.On("submit", func(dom.Event) {
			if edited {
				e.app.Go(func() { e.save(c.Name, edit) })
			}
		}),
		h.P(h.Strong(g.Text(name)), h.Span(h.Class("muted"), g.Text(" "+dishCount(c.Dishes)))),
		field(text.T("Estación", "Station"), &edit.station, h.Name("estacion"), h.List("carte-stations"), maxLength(maxStationLength), h.Placeholder(now.station)),
		field(text.T("Minutos", "Minutes"), &edit.minutes, h.Name("minutos"), h.Type("number"), h.Min("1"), h.Max(strconv.Itoa(maxMinutes)), h.Placeholder(now.minutes)),
		kit.Submit(kit.When(edited, "primary"), busy(!edited), kit.T("Guardar", "Save"), unseen(": "+name)),
		kit.Problem(edit.err)))
}

// save forgets the edit once it is stored, unless more was typed meanwhile.
func (e *categoryEditor) save(category string, edit *categoryEdit) {
	sent := edit.serving
	body := wire.Object{{Name: "categoria", Value: category}}
	if sent.station != "" {
		body = append(body, wire.Object{{Name: "estacion", Value: sent.station}}...)
	}
	if minutes, err := strconv.ParseFloat(sent.minutes, 64); err == nil {
		body = append(body, wire.Object{{Name: "minutos", Value: minutes}}...)
	}
	if edit.err = e.app.Do(app.JSONRequest("PUT", "api/categorias", body), nil); edit.err != nil {
		return
	}
	if edit.serving == sent {
		delete(e.edits, category)
	}
	e.app.Notify(text.F("Se guardó %s. Vale para las comandas nuevas.", "Saved %s. It applies to new tickets.", categoryName(category)))
}
