package rail

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/client"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant"
)

const (
	askAgainAfter = 5 * time.Second
	// otherStationsFor is how long a tablet keeps a cancellation that concerns only
	// other stations, in case it is switched to one of them.
	otherStationsFor = time.Hour
)

// marks remembers, across reloads, which tickets a screen has shown and which of
// their changes it has dismissed. A ticket stays watched until the screen knows how
// it closed, and someone has read whatever that called for.
type marks struct {
	app     *restaurant.App
	client  *client.Client
	key     string
	changed func()
	fires   bool // see [Options.Fires]

	watched map[int]*watch       // by folio; this is what is stored
	known   map[int]*wire.Ticket // the watched tickets, except those still to be asked for
	asking  bool
}

type watch struct {
	// Created, in Unix seconds, tells a ticket from one that took its folio after
	// a demo started again or a backup was restored.
	Created int64 `json:"created"`
	// Dismissed is by station. What is dismissed under "" is dismissed for all.
	Dismissed map[string]dismissal `json:"dismissed,omitempty"`
	holds
}

// A dismissal is how far a station has read a ticket.
type dismissal struct {
	Change    int  `json:"change"`         // the number of the last one
	Voided    int  `json:"voided"`         // how many of the ticket's voided lines
	Hold      int  `json:"hold,omitempty"` // the number of the last of its [holds]
	Cancelled bool `json:"cancelled,omitempty"`
}

// unread is what a station has yet to dismiss on a ticket.
type unread struct {
	changes     []wire.Change // all but voids, and remakes, which stand out until they are cooked
	heldOrFired []wire.Line
	voided      []wire.VoidedLine
	cancelled   []wire.Line
}

func (u unread) none() bool {
	return len(u.changes)+len(u.heldOrFired)+len(u.voided)+len(u.cancelled) == 0
}

// concerns reports whether a line that is still on the ticket has a mark.
func (u unread) concerns(l wire.Line) bool {
	return slices.ContainsFunc(u.changes, func(c wire.Change) bool { return c.Line == l.Number }) ||
		slices.ContainsFunc(u.heldOrFired, func(marked wire.Line) bool { return marked.Number == l.Number })
}

func loadMarks(a *restaurant.App, screen Options, changed func()) *marks {
	m := &marks{app: a, client: a.Client, key: "marks:" + screen.Screen + ":" + a.Client.Server.Base, changed: changed, fires: screen.Fires}
	if json.Unmarshal([]byte(a.Platform.Load(m.key)), &m.watched) != nil || m.watched == nil {
		m.watched = map[int]*watch{}
	}
	maps.DeleteFunc(m.watched, func(_ int, w *watch) bool { return w == nil })
	return m
}

func (m *marks) save() { m.app.Platform.Store(m.key, protocol.JSON(m.watched)) }

// follow takes in a board, and asks the server for the watched tickets that it lacks.
func (m *marks) follow(b *wire.Board, station string) {
	before, edited := m.known, false
	m.known = map[int]*wire.Ticket{}
	for folio, t := range before {
		if !t.IsOpen() {
			m.known[folio] = t
		}
	}
	for i := range b.Open {
		t := &b.Open[i]
		m.known[t.Folio] = t
		if !m.isWatched(t) {
			m.watched[t.Folio], edited = &watch{Created: t.Created.Unix()}, true
		}
		edited = m.watched[t.Folio].follow(t) || edited
	}
	recent := map[int]bool{}
	for _, t := range b.Recent {
		if m.watched[t.Folio] != nil {
			m.known[t.Folio], recent[t.Folio] = &t, true
		}
	}
	for folio, t := range m.known {
		// A recent ticket may be recalled, and should not bring back what was dismissed.
		mayReturn := recent[folio] && m.isWatched(t) && m.watched[folio].Dismissed != nil
		if !t.IsOpen() && !mayReturn && m.isDoneWith(t, station, b.Now) {
			m.forget(folio)
			edited = true
		}
	}
	if edited {
		m.save()
	}
	if len(m.known) < len(m.watched) && !m.asking {
		m.asking = true
		m.app.Go(m.askForMissing)
	}
}

func (m *marks) isWatched(t *wire.Ticket) bool {
	w := m.watched[t.Folio]
	return w != nil && w.Created == t.Created.Unix()
}

func (m *marks) isDoneWith(t *wire.Ticket, station string, now time.Time) bool {
	if now.Sub(t.Closed) < otherStationsFor {
		station = ""
	}
	return !m.isWatched(t) || !m.isStopped(t, station)
}

func (m *marks) forget(folio int) {
	delete(m.watched, folio)
	delete(m.known, folio)
}

// askForMissing learns what became of the tickets that closed while the screen was
// not looking, and have since left the board's short list of recent ones.
func (m *marks) askForMissing() {
	defer func() { m.asking = false }()
	for len(m.known) < len(m.watched) && !m.client.Closed() {
		for _, folio := range slices.Sorted(maps.Keys(m.watched)) {
			if m.watched[folio] != nil && m.known[folio] == nil && !m.ask(folio) {
				m.client.Sleep(askAgainAfter)
				break
			}
		}
	}
}

// ask reports whether the server answered for a ticket.
func (m *marks) ask(folio int) bool {
	response, err := m.client.Fetch(frames.Request{Method: "GET", Path: fmt.Sprint("api/comandas/", folio)})
	var t wire.Ticket
	switch {
	case err != nil || m.client.Closed():
		return false
	case m.known[folio] != nil: // a board brought it meanwhile
	case response.Status == 404:
		m.forget(folio)
		m.save()
	case response.Status != 200 || json.Unmarshal([]byte(response.Body), &t) != nil:
		return false
	case m.isWatched(&t):
		m.known[folio] = &t
		m.changed()
	default:
		m.forget(folio)
		m.save()
	}
	return true
}

func (m *marks) dismiss(t *wire.Ticket, station string) {
	if !m.isWatched(t) {
		return
	}
	w := m.watched[t.Folio]
	if w.Dismissed == nil {
		w.Dismissed = map[string]dismissal{}
	}
	w.Dismissed[station] = dismissal{Change: lastChange(t), Voided: len(t.Voided), Hold: w.lastShownBy(t), Cancelled: t.State == wire.Cancelled}
	m.save()
}

func lastChange(t *wire.Ticket) int {
	if len(t.Changes) == 0 {
		return 0
	}
	return t.Changes[len(t.Changes)-1].Number
}

// on returns what a station, or for "" any of them, has not dismissed on a ticket.
// What had already gone out to the table needs nobody's attention.
func (m *marks) on(t *wire.Ticket, station string) (u unread) {
	w := m.watched[t.Folio]
	if !m.isWatched(t) || len(t.Changes)+len(w.Moves) == 0 && t.State != wire.Cancelled {
		return u
	}
	// pending reports whether something at a station, or at all for "", is shown here
	// and has not been dismissed here, at that station or everywhere.
	pending := func(at string, read func(dismissal) bool) bool {
		shown := station == "" || at == "" || at == station
		return shown && !read(w.Dismissed[station]) && !read(w.Dismissed[at]) && !read(w.Dismissed[""])
	}
	for i, v := range t.Voided {
		if v.State != wire.Delivered && pending(v.Station, func(d dismissal) bool { return i < d.Voided }) {
			u.voided = append(u.voided, v)
		}
	}
	left := LinesAt(t, station, notDelivered)
	if t.State == wire.Cancelled {
		u.cancelled = slices.DeleteFunc(left, func(l wire.Line) bool {
			return !pending(l.Station, func(d dismissal) bool { return d.Cancelled })
		})
		return u
	}
	u.changes = slices.DeleteFunc(slices.Clone(t.Changes), func(c wire.Change) bool {
		return !matters(c, left) || !pending(c.Station, func(d dismissal) bool { return c.Number <= d.Change })
	})
	u.heldOrFired = slices.DeleteFunc(left, func(l wire.Line) bool {
		return !m.awaitsCook(l) || !pending(l.Station, func(d dismissal) bool { return w.Moves[l.Number] <= d.Hold })
	})
	return u
}

// matters reports whether a change is marked for a station that has these lines left.
func matters(c wire.Change, left []wire.Line) bool {
	concerned := slices.ContainsFunc(left, func(l wire.Line) bool { return c.Station == "" || l.Number == c.Line })
	return concerned && c.Kind != wire.LineVoided && c.Kind != wire.LineRemade
}

// awaitsCook reports whether holding or firing a line is still news. Starting a fired
// line shows that the cook has seen it, so its mark needs no dismissing.
func (m *marks) awaitsCook(l wire.Line) bool {
	return IsHeld(l) || l.State == wire.Received && !m.fires
}

// isStopped reports whether a station must be told to stop work on a ticket that
// has left its screen: it was cancelled, or all that was left there was voided.
func (m *marks) isStopped(t *wire.Ticket, station string) bool {
	u := m.on(t, station)
	return !u.none() && (!t.IsOpen() || len(LinesAt(t, station, notDelivered)) == 0)
}

// stopped returns those tickets, by folio.
func (m *marks) stopped(station string) []*wire.Ticket {
	var tickets []*wire.Ticket
	for _, t := range m.known {
		if m.isStopped(t, station) {
			tickets = append(tickets, t)
		}
	}
	slices.SortFunc(tickets, func(a, b *wire.Ticket) int { return a.Folio - b.Folio })
	return tickets
}

// alerts gives each marked ticket a number that rises when it gets another mark.
func (m *marks) alerts(station string) map[int]int {
	alerts := map[int]int{}
	for folio, t := range m.known {
		u := m.on(t, station)
		switch {
		case u.none():
		case t.State == wire.Cancelled:
			alerts[folio] = math.MaxInt
		default:
			alerts[folio] = m.latestAt(t, station)
		}
	}
	return alerts
}

// latestAt adds the numbers of the last change and the last hold that concern a station.
func (m *marks) latestAt(t *wire.Ticket, station string) int {
	change, hold := 0, 0
	for _, c := range t.Changes {
		if station == "" || c.Station == "" || c.Station == station {
			change = c.Number
		}
	}
	for _, l := range LinesAt(t, station, notDelivered) {
		if IsHeld(l) || !m.fires {
			hold = max(hold, m.watched[t.Folio].Moves[l.Number])
		}
	}
	return change + hold
}
