package widget

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

const dishesPerPage = 30

// Stock is the list in which dishes are sold out, counted and brought back.
type Stock struct {
	// Edit, if set, gives each dish a button that calls it, on an owner's device.
	Edit func(*wire.Dish)

	app         *restaurant.App
	finder      Finder
	onlySoldOut bool
	counting    string // the id of the dish whose count is being typed
	typedCount  string
	outcome     string
	err         error
}

// NewStock returns the list with no search or filter.
func NewStock(a *restaurant.App) *Stock { return &Stock{app: a} }

// View lists a station's dishes, or for "" all. A search covers every station.
func (s *Stock) View(station string) g.Node {
	menu := s.app.Live.Board.Menu
	found := s.finder.Find(menu, func(d *wire.Dish) bool {
		if s.onlySoldOut {
			return !d.Available
		}
		return station == "" || d.Station == station || s.finder.Query != ""
	})
	page, turner := PageOf(&s.finder.Pager, found, dishesPerPage)
	return g.Group{
		h.Div(h.Class("stock-tools"), s.finder.Field("stock-search"),
			Chips(text.T("Filtro", "Filter"), kit.Choice(s.onlySoldOut, func() { s.onlySoldOut = !s.onlySoldOut },
				kit.T("Agotados", "Sold out"), Tally(len(SoldOut(menu)))))),
		h.Div(h.Class("stock-scroll"), g.If(len(found) == 0, NothingFound()), h.Ul(h.Class("stock-list"), g.Map(page, s.row)), turner),
		h.P(h.Class("stock-outcome"), h.Role("status"), kit.Verbatim(), g.Text(s.outcome)),
		kit.Problem(s.err),
	}
}

func (s *Stock) row(d *wire.Dish) g.Node {
	action := text.T("Agotar", "Sell out")
	if !d.Available {
		action = text.T("Reponer", "Restock")
	}
	return h.Li(kit.Class("stock-dish", kit.When(!d.Available, "stock-out")), dom.Key(d.ID), h.Data("dish", d.ID),
		h.Div(
			h.P(h.Strong(kit.Verbatim(), g.Text(d.Name)), g.Text(" "), StockBadge(d)),
			h.P(h.Class("muted"), g.Text(s.app.Price(d, 1)+" · "), kit.Typed(DishFacts(d, s.app.Live.Board.StationName(d.Station)))),
			Allergens(d.Allergens)),
		g.If(s.Edit != nil && s.app.May(protocol.Owner), kit.Button("stock-edit quiet", func() { s.Edit(d) }, Labelled(text.T("Cambiar: ", "Change: ")+d.Name), kit.Icon(kit.IconEdit))),
		h.Button(h.Type("button"), h.Class("stock-mark button"), g.Text(action), Unseen(": "+d.Name),
			s.app.Tap(restaurant.Dish(*d), action, func() { s.mark(d, !d.Available) })),
		kit.Button("stock-count", func() { s.toggleCount(d) }, kit.Aria("expanded", s.counting == d.ID), kit.T("Contar", "Count"), Unseen(": "+d.Name)),
		g.If(s.counting == d.ID, s.countForm(d)))
}

func (s *Stock) toggleCount(d *wire.Dish) {
	s.counting, s.typedCount, s.err = kit.When(s.counting != d.ID, d.ID), "", nil
	s.app.Platform.Focus("#stock-left")
}

func (s *Stock) countForm(d *wire.Dish) g.Node {
	return h.Form(h.Class("stock-counting"), dom.On("submit", func(e dom.Event) { s.count(d, e.Fields["quedan"]) }),
		kit.Field(text.T("Porciones que quedan", "Portions left"),
			h.Input(h.ID("stock-left"), h.Name("quedan"), g.Attr("inputmode", "numeric"), h.AutoComplete("off"),
				h.Value(s.typedCount), dom.On("input", func(e dom.Event) { s.typedCount = e.Value }))),
		kit.Submit("primary", s.app.Busy(restaurant.Dish(*d)), kit.T("Guardar", "Save")))
}

// count sets the portions that are left of a dish to the number that was typed.
func (s *Stock) count(d *wire.Dish, typed string) {
	left, err := strconv.Atoi(strings.TrimSpace(typed))
	switch {
	case s.app.Pending(restaurant.Dish(*d)):
	case err != nil || left < 0 || left > wire.MaxPortionsLeft:
		s.outcome, s.err = "", errors.New(text.F("Escribe un número entero, de 0 a %d.", "Type a whole number, from 0 to %d.", wire.MaxPortionsLeft))
	case left == 0:
		s.write(d, frames.Member{Name: "quedan", Value: 0}, "")
	default:
		s.write(d, frames.Member{Name: "quedan", Value: left}, d.Name+": "+strings.ToLower(PortionsLeft(left))+".")
	}
}

func (s *Stock) mark(d *wire.Dish, available bool) {
	s.write(d, frames.Member{Name: "disponible", Value: available}, kit.When(available, text.F("%s vuelve a estar disponible.", "%s is available again.", d.Name)))
}

// write changes a dish's stock. OnSale is what to say afterwards, and is empty for a
// change that sells the dish out.
func (s *Stock) write(d *wire.Dish, change frames.Member, onSale string) {
	arguments := frames.Object{{Name: "platillo", Value: d.ID}, change}
	view := s.app.Live
	s.app.Write(restaurant.Write{Tool: "marcar_disponibilidad", Arguments: arguments, About: restaurant.Dish(*d)}, func(err error) {
		s.outcome, s.err = "", err
		if err != nil {
			return
		}
		s.outcome = cmp.Or(onSale, text.F("Se agotó: %s.", "Sold out: %s.", d.Name)+stillHeld(view.Board.Open, d.ID))
		if s.counting == d.ID {
			s.counting = ""
		}
	})
}

// PortionsLeft says how many portions of a counted dish can still be ordered.
func PortionsLeft(n int) string {
	if n == 1 {
		return text.T("Queda 1", "1 left")
	}
	return text.F("Quedan %d", "%d left", n)
}

// Allergens shows what the owner wrote of a dish. For none it shows nothing, since
// that does not make a dish safe.
func Allergens(listed string) g.Node {
	return g.If(listed != "", h.Span(h.Class("work-allergens"), kit.T("Lleva: ", "Contains: "), kit.Typed(listed)))
}

// StockBadge marks a dish that is sold out or counted. For any other it is nil.
func StockBadge(d *wire.Dish) g.Node {
	switch {
	case !d.Available:
		return SoldOutBadge()
	case d.Left != nil:
		return h.Span(h.Class("stock-left badge warn"), g.Text(PortionsLeft(*d.Left)))
	}
	return nil
}

// stillHeld names the open tickets that have yet to deliver a dish, or is empty.
func stillHeld(open []wire.Ticket, dish string) string {
	const named = 8
	folios, holding := "", 0
	for _, t := range open {
		if !slices.ContainsFunc(t.Lines, func(l wire.Line) bool { return l.Dish == dish && l.State != wire.Delivered }) {
			continue
		}
		holding++
		if holding <= named {
			folios += " " + FolioName(t.Folio)
		}
	}
	switch {
	case holding == 0:
		return ""
	case holding > named:
		folios += "…"
	}
	return text.F(" Sigue en %s:%s", " Still on %s:%s", TicketCount(holding), folios)
}

// SoldOut returns the names of the dishes that are sold out.
func SoldOut(menu []wire.Dish) []string {
	var names []string
	for i := range menu {
		if !menu[i].Available {
			names = append(names, menu[i].Name)
		}
	}
	return names
}
