package menu

import (
	"cmp"
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/prose"
	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/screens/widget"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

const categoriesPerPage = 20

// categoryEditor sets the station and minutes of whole categories.
type categoryEditor struct {
	app   *restaurant.App
	pager widget.Pager
	// edits holds the rows that were typed in, which no board then overwrites.
	edits map[string]*categoryEdit

	served   map[string]spread // by folded category name
	servedOn *wire.Board
}

// serving is a station and minutes, as a field holds them.
type serving struct{ station, minutes string }

type categoryEdit struct {
	serving
	shown serving // what the row held when typing began
	err   error
}

func (e *categoryEditor) view() g.Node {
	b := e.app.Live.Board
	if e.servedOn != b {
		e.served, e.servedOn = spreads(b), b
	}
	page, turner := widget.PageOf(&e.pager, b.Categories, categoriesPerPage)
	return g.Group{
		h.P(h.Class("muted"), kit.T(
			"La estación dice en qué pantalla sale; los minutos, cuándo va retrasada. En blanco vale lo del archivo, o «cocina» y 15. Un platillo con ajuste propio lo conserva.",
			"The station says which display shows it; the minutes, when it is late. Blank means what the file says, or “cocina” and 15. A dish that was set apart keeps its own.")),
		widget.Options("carte-stations", stationNames(b)),
		h.Ul(g.Map(page, e.row)),
		turner,
	}
}

func stationNames(b *wire.Board) []string {
	var stations []string
	for _, id := range b.Stations {
		stations = append(stations, b.StationName(id))
	}
	return stations
}

// spread is what the dishes of a category have now.
type spread struct {
	station     string // "" when they differ
	least, most int    // minutes
	apart       int    // how many have a station or minutes of their own, other than the category's
}

func spreads(b *wire.Board) map[string]spread {
	all, settings := map[string]spread{}, map[string]wire.Category{}
	for _, c := range b.Categories {
		settings[prose.Fold(c.Name)] = c
	}
	for i := range b.Menu {
		d, key := &b.Menu[i], prose.Fold(b.Menu[i].Category)
		own := spread{b.StationName(d.Station), d.Minutes, d.Minutes, 0}
		if s, seen := all[key]; seen {
			own = spread{kit.When(s.station == own.station, own.station), min(s.least, d.Minutes), max(s.most, d.Minutes), s.apart}
		}
		if c := settings[key]; cmp.Or(c.Station, d.Station) != d.Station || cmp.Or(c.Minutes, d.Minutes) != d.Minutes {
			own.apart++
		}
		all[key] = own
	}
	return all
}

func (s spread) stationHint() string { return cmp.Or(s.station, text.T("varias", "several")) }

func (s spread) minutesHint() string {
	return strconv.Itoa(s.least) + kit.When(s.most > s.least, "–"+strconv.Itoa(s.most))
}

func (e *categoryEditor) row(c wire.Category) g.Node {
	edit, edited := e.edits[c.Name]
	if !edited {
		edit = &categoryEdit{serving: serving{e.app.Live.Board.StationName(c.Station), kit.When(c.Minutes > 0, strconv.Itoa(c.Minutes))}}
		edit.shown = edit.serving
	}
	name, now := widget.CategoryName(c.Name), e.served[prose.Fold(c.Name)]
	field := func(label string, value *string, attributes ...g.Node) g.Node {
		return kit.Field(label, h.Input(g.Group(attributes), h.Aria("label", label+": "+name), h.AutoComplete("off"), h.Value(*value),
			dom.On("input", func(input dom.Event) { *value, e.edits[c.Name] = input.Value, edit })))
	}
	return h.Li(dom.Key(c.Name), h.Form(h.Class("carte-category"), h.Data("category", c.Name),
		dom.On("submit", func(dom.Event) {
			if edited && !e.app.Pending(categorySubject(c.Name)) {
				e.save(c.Name, edit)
			}
		}),
		h.P(h.Strong(g.If(c.Name != "", kit.Verbatim()), g.Text(name)), h.Span(h.Class("muted"), g.Text(" "+widget.DishCount(c.Dishes)),
			g.If(now.apart > 0, g.Text(text.F(" · %d con ajuste propio", " · %d set apart", now.apart))))),
		field(text.T("Estación", "Station"), &edit.station, h.Name("estacion"), h.List("carte-stations"), widget.MaxLength(wire.MaxStationLength), h.Placeholder(now.stationHint())),
		field(text.T("Minutos", "Minutes"), &edit.minutes, h.Name("minutos"), h.Type("number"), h.Min("1"), h.Max(strconv.Itoa(wire.MaxMinutes)), h.Placeholder(now.minutesHint())),
		kit.Submit(kit.When(edited, "primary"), widget.Busy(!edited), e.app.Busy(categorySubject(c.Name)), kit.T("Guardar", "Save"), widget.Unseen(": "+name)),
		kit.Problem(edit.err)))
}

func categorySubject(name string) restaurant.Subject { return restaurant.Named("category " + name) }

// save sends only the fields that were changed, since someone else may have changed
// the other. It forgets the edit once it is stored, unless more was typed meanwhile.
func (e *categoryEditor) save(category string, edit *categoryEdit) {
	sent := edit.serving
	minutes, _ := strconv.ParseFloat(sent.minutes, 64) // the field admits only a whole number, or nothing
	change := wire.CategoryChange{Category: &category}
	if sent.station != edit.shown.station {
		change.Station = &sent.station
	}
	if sent.minutes != edit.shown.minutes {
		change.Minutes = new(int(minutes))
	}
	e.app.Write(restaurant.Write{Request: frames.JSONRequest("PATCH", "api/categorias", change), About: categorySubject(category)}, func(err error) {
		edit.err = err
		if err != nil {
			return
		}
		edit.shown = sent
		if edit.serving == sent {
			delete(e.edits, category)
		}
		e.app.Notify(text.F("Se guardó %s. Vale para las comandas nuevas.", "Saved %s. It applies to new tickets.", widget.CategoryName(category)))
	})
}
