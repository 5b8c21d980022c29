package tables

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/screens/widget"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

const ticketsPerPage = 12

// detail is one table: its open tickets, and then those that closed in this shift.
func (s *screen) detail() g.Node {
	open, closed := splitOpen(s.history.Tickets(s.table))
	slices.Reverse(closed)
	page, turner := widget.PageOf(&s.ticketPager, slices.Concat(open, closed), ticketsPerPage)
	party := 0 // the ticket of the guests whom an addition is for
	switch {
	case len(open) > 0:
		party = open[len(open)-1].Folio
	case len(closed) > 0 && closed[0].MayBeSeatedAt(s.app.Live.Now()):
		party = closed[0].Folio
	}
	return g.Group{
		h.H2(h.ID("tables-name"), h.TabIndex("-1"), kit.Verbatim(), g.Text(restaurant.TableName(s.table))),
		h.Ul(h.Class("tables-tickets"), g.Map(page, s.ticket)),
		turner,
		g.If(len(page) == 0 && s.history.Complete, h.P(h.Class("empty"), kit.T("Esta mesa no tiene comandas en el turno.", "This table has no tickets in this shift."))),
		g.If(s.history.Err != nil, s.historyWarning()),
		s.foot(
			h.Button(h.Type("button"), h.Class("tables-back button"), s.app.Once("back", s.back), kit.Icon(kit.IconChevron), kit.T("Mesas", "Tables")),
			s.opener("tables-bill", func() dialog { return newBill(s) }, kit.T("Cuenta", "Total")),
			s.orderLink("tables-add primary", s.table, party, kit.T("Agregar", "Add"))),
	}
}

func splitOpen(tickets []wire.Ticket) (open, closed []wire.Ticket) {
	for _, t := range tickets {
		if t.IsOpen() {
			open = append(open, t)
		} else {
			closed = append(closed, t)
		}
	}
	return open, closed
}

// historyWarning says when some of the table's closed tickets may be missing.
func (s *screen) historyWarning() g.Node {
	_, closed := splitOpen(s.history.Tickets(s.table))
	var warning string
	switch {
	case s.history.Err != nil:
		warning = text.T("No se pudieron leer las comandas cerradas de esta mesa: pueden faltar.", "This table's closed tickets could not be read: some may be missing.")
	case !s.history.Complete:
		warning = text.T("Buscando las comandas cerradas de esta mesa…", "Looking for this table's closed tickets…")
	case len(closed) >= wire.MaxClosedAtTable:
		warning = text.F("Solo se ven las últimas %d comandas cerradas.", "Only the last %d closed tickets are listed.", len(closed))
	}
	return g.If(warning != "", h.P(h.Class("tables-incomplete callout warn"), h.Role("status"), g.Text(warning)))
}

func (s *screen) ticket(t wire.Ticket) g.Node {
	isOpen, changeable := t.IsOpen(), !s.app.ReadOnly()
	state := restaurant.StateBadge(t.State)
	switch {
	case t.OnHold:
		state = stateBadge(wire.Held)
	case t.LateAt(s.app.Live.Now()):
		state = h.Span(h.Class("badge bad"), kit.T("Retrasada", "Late"))
	case t.IsAheadAt(s.app.Live.Now()):
		state = g.Group{state, h.Span(h.Class("badge bad"), g.Text(wrongTime()))}
	}
	return h.Li(kit.Class("tables-ticket", kit.When(!isOpen, "tables-closed")), dom.Key(strconv.Itoa(t.Folio)), h.Data("ticket", strconv.Itoa(t.Folio)),
		h.Div(h.Class("tables-ticket-head"),
			h.H3(g.Text(widget.FolioName(t.Folio))), h.Span(h.Class("muted"), g.Text(s.app.Clock(t.Created))), state,
			g.If(changeable, s.opener("tables-move quiet", func() dialog { return newMoveDialog(s, t.Folio) },
				kit.T("Mover", "Move"), widget.Unseen(" "+widget.FolioName(t.Folio))))),
		g.If(len(t.Allergies) > 0, h.P(h.Class("tables-allergy"), kit.Icon(kit.IconAlert),
			h.Small(kit.T("Alergia ", "Allergy ")), kit.Typed(strings.Join(t.Allergies, " · ")))),
		g.If(t.Reason != "", h.P(h.Class("tables-aside"), widget.ReasonText(t.Reason))),
		h.Ul(g.Map(t.Lines, func(l wire.Line) g.Node { return s.line(t, l) })),
		g.Map(t.Voided, func(v wire.VoidedLine) g.Node { return s.voided(t, v) }),
		g.If(changeable && isOpen, s.ticketActions(t)))
}

// voided shows portions that were taken off. Their allergy is still the ticket's, so a
// tap on those that have one corrects it.
func (s *screen) voided(t wire.Ticket, v wire.VoidedLine) g.Node {
	facts := g.Group{h.S(kit.Verbatim(), g.Text(widget.PortionsOf(v.Line))), kit.T(" · Anulado: ", " · Voided: "), widget.ReasonText(v.Reason)}
	if !carriesAllergy(v.Line) {
		return h.P(h.Class("tables-aside"), facts)
	}
	allergy := g.Group{g.If(v.Allergy != "", allergyLabel(v.Allergy)), g.If(wire.MentionsAllergy(v.Note), allergyLabel(v.Note))}
	if s.app.ReadOnly() {
		return h.P(h.Class("tables-aside"), facts, allergy)
	}
	correct := s.app.Once(restaurant.Line(t.Folio, v.Line), func() { s.dialog = lineRef{s, t.Folio, v.Number, v.Name}.editDialog() })
	return h.Button(h.Type("button"), h.Class("tables-aside tables-voided"), h.Aria("haspopup", "dialog"), correct, facts, kit.Icon(kit.IconChevron), allergy)
}

func allergyLabel(allergy string) g.Node {
	return h.Span(h.Class("tables-allergen"), kit.T("Alergia: ", "Allergy: "), kit.Typed(allergy))
}

// isCancelled reports whether a line was cancelled with its ticket. A delivered one was not.
func isCancelled(t wire.Ticket, l wire.Line) bool {
	return t.State == wire.Cancelled && l.State != wire.Delivered
}

// ticketActions moves several lines at once. A lone line has its own button.
func (s *screen) ticketActions(t wire.Ticket) g.Node {
	button := func(class, from, label string) g.Node {
		step := restaurant.StepOf(&t, "", from)
		return g.If(len(step.Lines) > 1, h.Button(h.Type("button"), kit.Class(class, "button"), g.Textf(label, widget.Portions(from, t)), s.app.TapToAdvance(step)))
	}
	return h.Div(h.Class("tables-ticket-actions"),
		g.If(t.State == wire.Ready, button("tables-serve-all", wire.Ready, text.T("Entregar los %d listos", "Deliver the %d that are ready"))),
		button("tables-fire-all", wire.Held, text.T("Disparar los %d en espera", "Fire the %d that are held")))
}

// line opens the line's choices. The one step that a waiter takes on it is beside it.
func (s *screen) line(t wire.Ticket, l wire.Line) g.Node {
	cancelled := isCancelled(t, l)
	fixed := cancelled && !carriesAllergy(l) || s.app.ReadOnly()
	name := kit.Typed(widget.PortionsOf(l))
	if cancelled {
		name = h.S(name)
	}
	badge := g.If(t.State != wire.Delivered && !cancelled, stateBadge(l.State))
	facts := g.Group{
		h.Strong(name, g.If(!fixed, kit.Icon(kit.IconChevron))),
		widget.Allergens(l.Allergens),
		g.If(l.Allergy != "", allergyLabel(l.Allergy)),
		g.If(l.Note != "", kit.Typed(l.Note)),
		g.If(l.Remade != "", h.Span(kit.T("Rehecho: ", "Remake: "), widget.ReasonText(l.Remade))),
	}
	row := func(children ...g.Node) g.Node {
		return h.Li(h.Class("tables-line"), dom.Key(strconv.Itoa(l.Number)), h.Data("line", strconv.Itoa(l.Number)), h.Data("line-state", l.State), g.Group(children))
	}
	if fixed {
		return row(h.P(h.Class("tables-line-open"), h.Span(facts), badge))
	}
	step := func(class, label, to string) g.Node {
		return h.Button(h.Type("button"), kit.Class(class, "button"), g.Text(label), widget.Unseen(": "+l.Name),
			s.app.Tap(restaurant.Line(t.Folio, l), l.State, func() { s.app.MoveLine(t.Folio, l, to) }))
	}
	choose := s.app.Once(restaurant.Line(t.Folio, l), func() { s.dialog = &lineDialog{lineRef{s, t.Folio, l.Number, l.Name}} })
	return row(
		h.Button(h.Type("button"), h.Class("tables-line-open"), h.Aria("haspopup", "dialog"), choose, h.Span(facts), badge),
		g.If(!cancelled && l.State == wire.Held, step("tables-fire", text.T("Disparar", "Fire"), wire.Received)),
		g.If(!cancelled && l.State == wire.Ready, step("tables-serve", text.T("Entregar", "Deliver"), wire.Delivered)))
}

func stateBadge(state string) g.Node {
	return h.Span(h.Class("badge"), h.Data("state", state), g.Text(restaurant.StateName(state)))
}

func linePath(folio, line int) string { return fmt.Sprintf("api/comandas/%d/lineas/%d", folio, line) }
