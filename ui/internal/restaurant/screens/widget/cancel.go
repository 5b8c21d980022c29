package widget

import (
	"errors"
	"slices"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// CancelForm asks why a ticket is cancelled and, if a dish sold out, which one.
// Its zero value is an empty form.
type CancelForm struct {
	Reason string
	Dish   string // the id of the one that was chosen
}

// Fields draws the form's controls. The list of dishes is always there, and disabled
// for any other reason, so that choosing a reason moves no button.
func (f *CancelForm) Fields(t wire.Ticket) g.Node {
	asked, chosen := MeansSoldOut(f.Reason), f.soldOutDish(t)
	option := func(l wire.Line) g.Node {
		return h.Option(dom.Key(l.Dish), h.Value(l.Dish), kit.Verbatim(), g.If(l.Dish == chosen, h.Selected()), g.Text(l.Name))
	}
	return g.Group{
		ReasonFields(CancelReasons, &f.Reason, false),
		kit.Field(text.T("Si se agotó un platillo, ¿cuál? Deja de venderse.", "If a dish sold out, which? It goes off sale."),
			h.Select(h.Name("agotado"), g.If(!asked, h.Disabled()), dom.On("change", func(e dom.Event) { f.Dish = e.Value }),
				h.Option(h.Value(""), g.If(chosen == "", h.Selected()), g.Text(kit.When(asked, text.T("Elige el platillo…", "Choose the dish…")))),
				g.Map(undeliveredDishes(t), option))),
	}
}

// Body returns the request's body, or an error that tells people what is missing.
func (f *CancelForm) Body(t wire.Ticket) (wire.Cancellation, error) {
	body := wire.Cancellation{Reason: StoredReason(f.Reason), SoldOut: f.soldOutDish(t)}
	if MeansSoldOut(f.Reason) && body.SoldOut == "" {
		return body, errors.New(text.T("Elige qué platillo se agotó.", "Choose the dish that sold out."))
	}
	return body, CheckReason(f.Reason)
}

// soldOutDish returns the dish that the cancellation sells out, or "". A ticket that
// waits for a single dish needs no choice.
func (f *CancelForm) soldOutDish(t wire.Ticket) string {
	dishes := undeliveredDishes(t)
	switch {
	case !MeansSoldOut(f.Reason):
	case f.Dish == "" && len(dishes) == 1:
		return dishes[0].Dish
	case slices.ContainsFunc(dishes, func(l wire.Line) bool { return l.Dish == f.Dish }):
		return f.Dish
	}
	return ""
}

// undeliveredDishes returns the first line of each dish that the table still waits for.
func undeliveredDishes(t wire.Ticket) []wire.Line {
	var dishes []wire.Line
	for _, l := range t.Lines {
		if l.State != wire.Delivered && !slices.ContainsFunc(dishes, func(other wire.Line) bool { return other.Dish == l.Dish }) {
			dishes = append(dishes, l)
		}
	}
	return dishes
}
