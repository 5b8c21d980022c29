package screens

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/board"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/text"
	"github.com/tizon-mcp/tizon/ui/internal/wire"
)

func (d *display) ticket(r *rail, t board.Ticket, now time.Time) g.Node {
	folio, age := strconv.Itoa(t.Folio), ageOf(t, now)
	return h.Li(h.Class("kds-ticket"), dom.Key(folio), h.Data("folio", folio), h.Data("estado", t.State), h.Data("age", string(age)),
		h.Div(h.Class("kds-head"),
			h.H3(g.Text(kit.TableName(t.Table))),
			h.P(h.Class("kds-minutes"), number(t.Waited(now)), h.Small(g.Text(" min"))),
			h.P(g.Text("#"+folio+" · "+d.app.Clock(t.Created))),
			h.P(h.Class("kds-age"), g.Text(age.words()))),
		allergyWarning(r, t),
		linesView(r, t),
		d.ticketActions(t))
}

func (a age) words() string {
	switch a {
	case late:
		return text.T("Retrasada", "Late")
	case dueSoon:
		return text.T("Por vencer", "Due soon")
	}
	return text.T("A tiempo", "On time")
}

// allergyWarning heads a ticket at every station, since the same guest may eat
// from any of them. It spells out the notes of dishes that are cooked elsewhere.
func allergyWarning(r *rail, t board.Ticket) g.Node {
	var elsewhere g.Group
	warn := false
	for _, l := range t.Lines {
		if !isAllergy(l.Note) {
			continue
		}
		if warn = true; !r.cooks(l) {
			elsewhere = append(elsewhere, h.P(g.Text(l.Note)))
		}
	}
	if !warn {
		return nil
	}
	return h.Div(h.Class("kds-allergy"), h.P(h.Class("kds-allergy-title"), kit.Icon(kit.IconAlert), kit.T("Alergia", "Allergy")), elsewhere)
}

// linesView shows the station's own lines in full, and the others in a sentence,
// since a bump moves them too.
func linesView(r *rail, t board.Ticket) g.Node {
	var own g.Group
	var others []string
	for _, l := range t.Lines {
		if r.cooks(l) {
			own = append(own, lineView(l, r.soldOut[l.Dish]))
			continue
		}
		other := portionsOf(l)
		if l.Note != "" {
			other += " (" + l.Note + ")"
		}
		if r.soldOut[l.Dish] {
			other += text.T(" (agotado)", " (sold out)")
		}
		others = append(others, other)
	}
	return h.Div(h.Class("kds-lines"), h.Ul(own),
		g.If(others != nil, h.P(h.Class("kds-others"), h.Strong(kit.T("En otras estaciones ", "At other stations ")), g.Text(strings.Join(others, ", ")))))
}

func lineView(l board.Line, soldOut bool) g.Node {
	return h.Li(
		h.Strong(kit.Class("kds-quantity", kit.When(l.Quantity > 1, "kds-several")), number(l.Quantity)), g.Text(" "),
		h.Span(g.Text(l.Name), g.Iff(soldOut, func() g.Node { return g.Group{g.Text(" "), soldOutBadge()} })),
		g.If(l.Note != "", h.P(kit.Class("kds-note", kit.When(isAllergy(l.Note), "kds-allergic")), g.Text(l.Note))))
}

func (d *display) ticketActions(t board.Ticket) g.Node {
	name, first := folioName(t.Folio), t.State == board.Received
	recall := func() {
		if err := recallTicket(d.app.Connection, t); err != nil {
			d.app.Fail(err)
		}
	}
	return h.Div(h.Class("kds-actions"), h.Data("state", t.State),
		kit.StateBadge(t.State),
		h.Button(h.Type("button"), h.Class("kds-recall button quiet"), labelled(text.T("Regresar ", "Recall ")+name), busy(first),
			g.If(!first, d.onTicket(t, func() { d.app.Go(recall) })), kit.Icon(kit.IconUndo)),
		h.Button(h.Type("button"), h.Class("kds-cancel button quiet"), labelled(text.T("Cancelar ", "Cancel ")+name),
			d.onTicket(t, func() { d.dialog = &cancelDialog{display: d, ticket: t} }), kit.Icon(kit.IconTrash)),
		h.Button(h.Type("button"), h.Class("kds-bump"), dom.On("click", d.app.Bump(t)), g.Text(kit.BumpName(t.State)), unseen(" "+name)))
}

// recallTicket moves a ticket one state back from the state in view, so that two
// cooks who recall it at once move it once.
func recallTicket(c *app.Connection, t board.Ticket) error {
	request := app.JSONRequest("POST", fmt.Sprintf("api/comandas/%d/regresar", t.Folio), wire.Object{{Name: "desde", Value: t.State}})
	return c.Move(t, func() error { return c.Do(request, nil) })
}
