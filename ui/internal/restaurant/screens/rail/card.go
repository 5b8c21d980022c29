package rail

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/prose"
	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/screens/widget"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// A Card is a ticket as one screen shows it: whole, or one station's part.
type Card struct {
	*wire.Ticket
	// Shown is the state of what the screen shows of it.
	Shown string
	// Since starts its clock, and is zero while it has none. Until is when it falls
	// late, or zero if it cannot.
	Since, Until time.Time
	// Remake holds while it has a remake that is still being cooked.
	Remake bool
}

// Whole returns the card of a whole ticket. Its clock runs from the first firing
// among the lines that have not gone out, so a second course starts at zero.
func Whole(t *wire.Ticket) Card {
	c := Card{Ticket: t, Shown: t.StateOrHeld(), Until: t.Due, Remake: len(LinesAt(t, "", IsUrgent)) > 0}
	for _, p := range t.Parts {
		if c.Since.IsZero() || !p.Started.IsZero() && p.Started.Before(c.Since) {
			c.Since = p.Started
		}
	}
	return c
}

// Minutes returns the whole minutes that have passed since a time.
func (r *Rail) Minutes(since time.Time) int {
	return int(wire.Wait(since, time.Time{}, r.app.Live.Now()) / time.Minute)
}

// age is how near a card is to falling late.
type age string

const (
	held     age = "held"
	ahead    age = "ahead" // it was ordered by a clock that is ahead, so its wait is unknown
	onTime   age = "on-time"
	dueSoon  age = "due-soon" // in the last quarter of its time
	late     age = "late"
	finished age = "ready"
)

func (c Card) age(now time.Time) age {
	switch {
	case c.Shown == wire.Held:
		return held
	case c.Until.IsZero():
		return finished
	case c.IsAheadAt(now):
		return ahead
	case wire.IsPast(c.Until, now):
		return late
	case 4*now.Sub(c.Since) >= 3*c.Until.Sub(c.Since):
		return dueSoon
	}
	return onTime
}

func (a age) words() string {
	switch a {
	case held:
		return text.T("En espera", "Held")
	case ahead:
		return text.T("Hora errónea", "Wrong time")
	case finished:
		return text.T("Lista", "Ready")
	case late:
		return text.T("Retrasada", "Late")
	case dueSoon:
		return text.T("Por vencer", "Due soon")
	}
	return text.T("A tiempo", "On time")
}

// Ticket draws a card: its table and clock, its allergies and its marks, above
// the body that the screen gives it.
func (r *Rail) Ticket(c Card, body ...g.Node) g.Node {
	now := r.app.Live.Now()
	folio, age, wrongTime := strconv.Itoa(c.Folio), c.age(now), c.IsAheadAt(now)
	return h.Li(h.Class("kds-ticket"), dom.Key(folio),
		h.Data("folio", folio), h.Data("estado", c.State), h.Data("shown", c.Shown), h.Data("age", string(age)),
		h.Div(h.Class("kds-head"),
			h.H3(kit.Verbatim(), g.Text(restaurant.TableName(c.Table))),
			g.If(!c.Since.IsZero() && age != ahead, h.P(h.Class("kds-minutes"), widget.Number(r.Minutes(c.Since)), h.Small(g.Text(" min")))),
			h.P(h.Class("kds-folio"), g.Text("#"+folio)),
			h.P(h.Class("kds-age"), g.Text(age.words()))),
		g.Iff(wrongTime, func() g.Node {
			return h.P(h.Class("kds-ahead"), g.Text(text.F("Un reloj adelantado la anotó a las %s. No se sabe cuánto lleva.",
				"A clock that is ahead dated it %s. Its wait is unknown.", r.app.Clock(c.Created))))
		}),
		g.If(c.Remake, h.P(h.Class("kds-remake"), kit.Icon(kit.IconFlame), kit.T("Rehacer ya", "Remake now"))),
		allergies(c.Ticket), r.changes(c.Ticket), g.Group(body))
}

// allergies heads a ticket at every station, since one guest may eat from any.
func allergies(t *wire.Ticket) g.Node {
	if len(t.Allergies) == 0 {
		return nil
	}
	return h.Div(h.Class("kds-allergy"), kit.Verbatim(), g.Map(t.Allergies, func(allergy string) g.Node {
		return h.P(kit.Icon(kit.IconAlert), g.Text(asAllergy(allergy)))
	}))
}

// asAllergy puts the word before an allergy that does not already start with it.
func asAllergy(allergy string) string {
	if folded := prose.Fold(allergy); strings.HasPrefix(folded, "alerg") || strings.HasPrefix(folded, "allerg") {
		return allergy
	}
	return text.T("ALERGIA: ", "ALLERGY: ") + allergy
}

// Lines draws a station's lines that have not gone out: remakes first, held ones last.
func (r *Rail) Lines(t *wire.Ticket, station string) g.Node {
	lines := LinesAt(t, station, notDelivered)
	rank := func(l wire.Line) int {
		switch {
		case IsHeld(l):
			return 2
		case l.Remade != "":
			return 0
		}
		return 1
	}
	slices.SortStableFunc(lines, func(a, b wire.Line) int { return cmp.Compare(rank(a), rank(b)) })
	marked, cooking := r.marks.on(t, r.Station()), len(t.LinesIn(station, wire.Preparing)) > 0
	return h.Ul(h.Class("kds-lines"), g.Map(lines, func(l wire.Line) g.Node {
		return h.Li(dom.Key(strconv.Itoa(l.Number)), r.line(t, l, r.lineContent(l, marked.concerns(l), cooking)))
	}))
}

// line is a button that ticks the line as ready, or takes the tick back. A held line is a
// button only on a screen that fires lines.
func (r *Rail) line(t *wire.Ticket, l wire.Line, content g.Node) g.Node {
	about, to := restaurant.Line(t.Folio, l), wire.Ready
	switch {
	case r.firesOnTap(l):
		return h.Button(h.Type("button"), r.app.TapToAdvance(restaurant.Step{About: about, From: wire.Held, Lines: []wire.Line{l}}), content)
	case IsHeld(l) || r.app.ReadOnly():
		return h.Div(content)
	case isReady(l):
		to = wire.Preparing
	}
	return h.Button(h.Type("button"), kit.Aria("pressed", isReady(l)),
		r.app.Tap(about, to, func() { r.app.MoveLine(t.Folio, l, to) }), content)
}

func (r *Rail) firesOnTap(l wire.Line) bool { return r.Fires && IsHeld(l) && !r.app.ReadOnly() }

// lineContent is what a line says. Among lines that are cooking, one that nobody has
// started says so.
func (r *Rail) lineContent(l wire.Line, changed, othersCooking bool) g.Node {
	return g.Group{
		kit.Class("kds-line", kit.When(changed, "kds-changed")), h.Data("line", strconv.Itoa(l.Number)), h.Data("line-state", l.State),
		h.Strong(kit.Class("kds-quantity", kit.When(l.Quantity > 1, "kds-several")), kit.Verbatim(), widget.Number(l.Quantity)), g.Text(" "),
		h.Span(h.Class("kds-dish"), kit.Typed(l.Name),
			g.Iff(r.soldOut[l.Dish], func() g.Node { return g.Group{g.Text(" "), widget.SoldOutBadge()} }),
			g.If(IsHeld(l), h.Small(kit.T(" en espera", " held"))),
			g.If(r.firesOnTap(l), g.Group{g.Text(" "), h.Span(h.Class("kds-fire-line"), kit.Icon(kit.IconFlame), g.Text(restaurant.BumpName(wire.Held)))}),
			g.If(l.State == wire.Received && othersCooking, g.Group{g.Text(" "), h.Small(h.Class("kds-unstarted"), kit.T("sin empezar", "not started"))})),
		g.If(isReady(l), kit.Icon(iconTick)),
		g.If(l.Remade != "", h.Span(h.Class("kds-note kds-remade"), kit.T("Rehacer: ", "Remake: "), widget.ReasonText(l.Remade))),
		g.If(l.Allergy != "", h.Span(h.Class("kds-note kds-allergic"), kit.Verbatim(), g.Text(asAllergy(l.Allergy)))),
		widget.Allergens(l.Allergens),
		g.If(l.Note != "", h.Span(kit.Class("kds-note", kit.When(wire.MentionsAllergy(l.Note), "kds-allergic")), kit.Verbatim(), g.Text(l.Note))),
	}
}

const iconTick = "m5 12.5 5 5L19.5 7"

// Part draws one part of a whole ticket: its station, how far it has come, and its
// lines. The screen may add a button to its head, and a foot.
func (r *Rail) Part(t *wire.Ticket, p wire.Part, button, foot g.Node) g.Node {
	state, isLate := restaurant.StateName(p.State), p.LateAt(r.app.Live.Now())
	switch {
	case isLate:
		state = late.words()
	case p.State == wire.Held:
		state = held.words()
	case p.State == wire.Ready:
		state = text.F("Lista · %d\u00a0min", "Ready · %d\u00a0min", r.Minutes(p.ReadySince))
	}
	return h.Div(h.Class("kds-part"), dom.Key(p.Station), h.Data("part", p.Station), h.Data("part-state", p.State),
		h.Div(kit.Class("kds-part-head", kit.When(isLate, "kds-part-late")), h.Data("state", p.State),
			h.P(h.Strong(kit.Verbatim(), g.Text(r.app.Live.Board.StationName(p.Station))), g.Text(" "), h.Span(g.Text(state))), button),
		g.Iff(p.State != wire.Delivered, func() g.Node { return r.Lines(t, p.Station) }), foot)
}
