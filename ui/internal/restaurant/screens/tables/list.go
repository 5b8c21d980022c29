package tables

import (
	"cmp"
	"encoding/hex"
	"slices"
	"strings"
	"time"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/screens/widget"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

const tablesPerPage = 60

// A table is a name that tickets share, and those of them that are open.
type table struct {
	key, name string
	open      []wire.Ticket
	last      wire.Ticket // the one that closed last, if it is on the board
	loss      loss        // the latest that has not been dismissed, if there is one
}

// tablesOf returns the tables that have an open ticket, a loss, or one of the last closed
// tickets. They are in the order of their names, so that each keeps its place.
func tablesOf(board *wire.Board, losses []loss) []*table {
	var tables []*table
	byKey := map[string]*table{}
	named := func(name string) *table {
		key := wire.TableKey(name)
		if byKey[key] == nil {
			byKey[key] = &table{key: key, name: name}
			tables = append(tables, byKey[key])
		}
		return byKey[key]
	}
	for _, t := range board.Open {
		at := named(t.Table)
		at.open = append(at.open, t)
	}
	for _, t := range slices.Backward(board.Recent) {
		if !t.Closed.Before(wire.TableSince(board.Shift.Start, board.Now)) {
			named(t.Table).last = t
		}
	}
	for _, l := range losses {
		named(l.ticket.Table).loss = l
	}
	slices.SortFunc(tables, func(a, b *table) int { return compareNames(a.key, b.key) })
	return tables
}

// compareNames puts "2" before "10", and "terraza 2" before "terraza 10".
func compareNames(a, b string) int {
	const digits = "0123456789"
	return cmp.Or(strings.Compare(strings.TrimRight(a, digits), strings.TrimRight(b, digits)), len(a)-len(b), strings.Compare(a, b))
}

func (t *table) hasReady() bool { return widget.Portions(wire.Ready, t.open...) > 0 }

func (s *screen) list() g.Node {
	all := tablesOf(s.app.Live.Board, s.news.losses())
	ready := slices.DeleteFunc(slices.Clone(all), func(t *table) bool { return !t.hasReady() })
	shown, query := all, wire.TableKey(s.query)
	switch {
	case query != "":
		shown = slices.DeleteFunc(slices.Clone(all), func(t *table) bool { return !strings.Contains(t.key, query) })
	case s.onlyReady:
		shown = ready
	}
	page, turner := widget.PageOf(&s.pager, shown, tablesPerPage)
	now, sound := s.app.Live.Now(), text.T("Sonar cuando algo esté listo", "Chime when something is ready")
	return g.Group{
		h.Div(h.Class("tables-head"), h.H2(kit.T("Mesas", "Tables")), s.search(),
			kit.Button("tables-sound", s.toggleSound, kit.Aria("pressed", s.sound), widget.Labelled(sound), kit.Icon(kit.IconBell))),
		g.If(s.sound && s.app.Platform.Muted(), h.Button(h.Type("button"), h.Class("tables-muted callout warn"), dom.Click(s.app.Platform.Chime),
			kit.T("Toca aquí para activar el sonido.", "Tap here to turn the sound on."))),
		h.Ul(h.Class("tables-grid"), g.Map(page, func(t *table) g.Node { return s.tile(t, now) })),
		turner,
		s.otherTable(shown),
		s.foot(
			widget.Chips(text.T("Filtro", "Filter"),
				kit.Choice(!s.onlyReady, func() { s.onlyReady, s.query = false, "" }, kit.T("Todas", "All")),
				kit.Choice(s.onlyReady, func() { s.onlyReady, s.query = true, "" }, h.Class("tables-only-ready"), kit.T("Por servir", "To serve"), widget.Tally(len(ready)))),
			s.orderLink("tables-order primary", "", 0, kit.T("Ordenar", "Order"))),
	}
}

// search narrows the list as it is typed in. Enter opens the table of that name.
func (s *screen) search() g.Node {
	label := text.T("Buscar una mesa", "Find a table")
	return h.Form(h.Class("work-search"), h.Role("search"), dom.On("submit", func(dom.Event) { s.openQuery() }), kit.Icon(kit.IconSearch),
		h.Input(h.ID("tables-search"), h.Type("search"), h.Aria("label", label), h.Placeholder(label), h.AutoComplete("off"), widget.MaxLength(wire.MaxTableLength),
			h.Value(s.query), dom.On("input", func(e dom.Event) { s.query, s.pager = e.Value, widget.Pager{} })))
}

func (s *screen) openQuery() {
	if wire.TableKey(s.query) != "" {
		s.open(strings.TrimSpace(s.query))
	}
}

// otherTable ends the list, which leaves out tables that were served long ago.
func (s *screen) otherTable(shown []*table) g.Node {
	query := wire.TableKey(s.query)
	switch {
	case slices.ContainsFunc(shown, func(t *table) bool { return t.key == query }):
		return nil
	case query != "":
		return kit.Button("tables-other", s.openQuery, h.Span(kit.T("Ver el turno de: ", "See this shift for: "), kit.Typed(restaurant.TableName(strings.TrimSpace(s.query)))))
	case s.onlyReady:
		return g.If(len(shown) == 0, h.P(h.Class("empty"), kit.T("No hay nada por llevar.", "Nothing is ready to serve.")))
	case len(shown) == 0:
		return h.Div(h.Class("work-empty"), kit.Icon(kit.IconTable), h.P(kit.T("No hay mesas abiertas.", "No table is open.")))
	}
	return h.P(h.Class("muted"), kit.T("Una mesa servida hace rato no sale aquí: búscala.", "A table that was served a while ago is not listed: search for it."))
}

// tileID is an element id, whatever the table is called.
func tileID(name string) string { return "table-" + hex.EncodeToString([]byte(wire.TableKey(name))) }

func (s *screen) tile(t *table, now time.Time) g.Node {
	tone, headline, detail := t.status(now)
	allergic := slices.ContainsFunc(t.open, func(t wire.Ticket) bool { return len(t.Allergies) > 0 })
	return h.Li(dom.Key(t.key),
		h.Button(h.Type("button"), kit.Class("tables-tile", tone), h.ID(tileID(t.name)), h.Data("table", t.key), s.app.Once(t.key, func() { s.open(t.name) }),
			h.Span(h.Class("tables-name"), kit.Typed(restaurant.TableName(t.name)),
				g.If(allergic, h.Span(h.Class("tables-allergic"), kit.Icon(kit.IconAlert), widget.Unseen(text.T("Alergia", "Allergy"))))),
			h.Strong(g.Text(headline)),
			h.Span(h.Class("tables-detail"), detail)))
}

// status says what a waiter most needs to know of a table, and names its colour.
func (t *table) status(now time.Time) (tone, headline string, detail g.Node) {
	var ready wire.Ticket
	var waited time.Duration // by the line that has been cooking longest
	late, ahead := false, false
	for _, ticket := range t.open {
		late, ahead = late || ticket.LateAt(now), ahead || ticket.IsAheadAt(now)
		for _, l := range ticket.Lines {
			switch l.State {
			case wire.Ready:
				ready.Lines = append(ready.Lines, l)
			case wire.Received, wire.Preparing:
				waited = max(waited, wire.Wait(l.Fired, time.Time{}, now))
			}
		}
	}
	cooking := widget.Portions(wire.Received, t.open...) + widget.Portions(wire.Preparing, t.open...)
	portions := widget.Portions(wire.Held, t.open...)
	held := kit.When(portions > 0, text.F("%d en espera", "%d held", portions))
	progress := text.F("%d en cocina · %d\u00a0min", "%d cooking · %d\u00a0min", cooking, int(waited/time.Minute))
	switch {
	case len(ready.Lines) > 0:
		return "tables-ready", widget.ReadyCount(widget.Portions(wire.Ready, ready)), kit.Typed(widget.LinesSentence(ready))
	case t.loss.size() > 0:
		what, reason := t.loss.summary()
		return "tables-lost", what, widget.ReasonText(reason)
	case late:
		return "tables-late", text.T("Retrasada", "Late"), g.Text(progress)
	case ahead:
		return "tables-late", wrongTime(), g.Text(text.F("%d en cocina", "%d cooking", cooking))
	case cooking > 0:
		return "", progress, g.Text(held)
	case held != "":
		return "", held, kit.T("Nada en cocina", "Nothing cooking")
	case t.last.State == wire.Cancelled:
		return "tables-served", restaurant.StateName(wire.Cancelled), widget.ReasonText(t.last.Reason)
	}
	return "tables-served", text.T("Servida", "Served"), g.Text("")
}

// wrongTime stands for the wait of a ticket that was ordered by a clock that is ahead.
func wrongTime() string { return text.T("Hora errónea", "Wrong time") }
