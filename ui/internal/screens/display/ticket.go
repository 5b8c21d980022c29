package display

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/screens/widget"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

func (d *display) ticket(r *rail, t wire.Ticket, now time.Time) g.Node {
	folio, age := strconv.Itoa(t.Folio), ageOf(t, now)
	return h.Li(h.Class("kds-ticket"), dom.Key(folio), h.Data("folio", folio), h.Data("estado", t.State), h.Data("age", string(age)),
		h.Div(h.Class("kds-head"),
			h.H3(g.Text(kit.TableName(t.Table))),
			h.P(h.Class("kds-minutes"), widget.Number(t.WaitedAt(now)), h.Small(g.Text(" min"))),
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
func allergyWarning(r *rail, t wire.Ticket) g.Node {
	var elsewhere g.Group
	warn := false
	for _, l := range t.Lines {
		if l.Allergy != "" {
			warn, elsewhere = true, append(elsewhere, h.P(kit.T("Alergia: ", "Allergy: "), g.Text(l.Allergy)))
		}
		if !wire.MentionsAllergy(l.Note) {
			continue
		}
		warn = true
		if !r.cooks(l) {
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
func linesView(r *rail, t wire.Ticket) g.Node {
	var own g.Group
	var others []string
	for _, l := range t.Lines {
		if r.cooks(l) {
			own = append(own, lineView(l, r.soldOut[l.Dish]))
			continue
		}
		other := widget.PortionsOf(l)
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

func lineView(l wire.Line, soldOut bool) g.Node {
	return h.Li(
		h.Strong(kit.Class("kds-quantity", kit.When(l.Quantity > 1, "kds-several")), widget.Number(l.Quantity)), g.Text(" "),
		h.Span(g.Text(l.Name), g.Iff(soldOut, func() g.Node { return g.Group{g.Text(" "), widget.SoldOutBadge()} })),
		g.If(l.Note != "", h.P(kit.Class("kds-note", kit.When(wire.MentionsAllergy(l.Note), "kds-allergic")), g.Text(l.Note))))
}

func (d *display) ticketActions(t wire.Ticket) g.Node {
	name, first := widget.FolioName(t.Folio), t.State == wire.Received
	return h.Div(h.Class("kds-actions"), h.Data("state", t.State),
		kit.StateBadge(t.State),
		h.Button(h.Type("button"), h.Class("kds-recall button quiet"), widget.Labelled(text.T("Regresar ", "Recall ")+name), widget.Busy(first),
			g.If(!first, d.app.Tap(app.Ticket(t.Folio), t.State, func() { d.app.Write(recall(t), d.app.Fail) })), kit.Icon(kit.IconUndo)),
		h.Button(h.Type("button"), h.Class("kds-cancel button quiet"), widget.Labelled(text.T("Cancelar ", "Cancel ")+name),
			d.app.Tap(app.Ticket(t.Folio), t.State, func() { d.dialog = &cancelDialog{display: d, ticket: t} }), kit.Icon(kit.IconTrash)),
		h.Button(h.Type("button"), h.Class("kds-bump"), d.app.Tap(app.Ticket(t.Folio), t.State, func() { d.app.Bump(t) }), g.Text(kit.BumpName(t.State)), widget.Unseen(" "+name)))
}

// recall moves a ticket one state back from the state in view, so that two cooks
// who recall it at once move it once.
func recall(t wire.Ticket) app.Write {
	request := frames.JSONRequest("POST", fmt.Sprintf("api/comandas/%d/regresar", t.Folio), wire.Recall{From: t.State})
	return app.Write{Request: request, About: app.Ticket(t.Folio), From: t.State}
}
