package kitchen

import (
	"cmp"
	"slices"
	"time"

	"github.com/tizon-mcp/tizon/core/journal"
	"github.com/tizon-mcp/tizon/core/keys"
	"github.com/tizon-mcp/tizon/internal/zones"
)

// closedKept is how many closed tickets the state keeps, so that it does not grow with
// history. Only those can be recalled, or found by an idempotency key. A stored journal
// may recall any of them, so this number may rise but must never fall.
const closedKept = 1000

// state is what a journal's events add up to. Its exported fields are the
// checkpoint's format, so a new one raises rules.CheckpointVersion. The rest is derived
// from them. A *Ticket is never changed once it is in the state, so views can share it.
type state struct {
	journal.Position
	Settings Settings `json:"settings"`
	menuState

	Keys    keys.List               `json:"keys,omitempty"`
	Restore journal.RestoreProgress `json:"restore,omitzero"`
	Losses  []notedLoss             `json:"losses,omitempty"`  // oldest first
	Revoked []string                `json:"revoked,omitempty"` // see keys.State

	LastFolio  int       `json:"last_folio"`
	Open       []*Ticket `json:"open"`                  // most urgent first
	Closed     []*Ticket `json:"closed"`                // in the order of closing; views share it, so it is appended to or copied
	Archive    archive   `json:"archive"`               // the figures of those that closed before them
	FirstShift string    `json:"first_shift,omitempty"` // the date of the first ticket's shift

	Currencies []pastCurrency `json:"currencies,omitempty"` // oldest first

	// CountedAt holds, by dish, the number of the record in which a person last set its count or its mark.
	CountedAt map[string]int64 `json:"counted_at,omitempty"`

	zone     *time.Location
	tickets  map[int]*Ticket
	requests map[string]int // folios, by idempotency key

	ticketsSize  int // see size.go
	changedFolio int // of the ticket that the event being applied has changed

	// These are caches. Each is cleared when what it was computed from changes.
	lastShift  Shift
	summarised Shift
	summary    Summary // of that shift
}

// Reindex implements journal.State.
func (s *state) Reindex() error {
	s.indexDishes()
	s.tickets = make(map[int]*Ticket, len(s.Open)+len(s.Closed))
	s.requests, s.ticketsSize = map[string]int{}, 0
	for _, t := range slices.Concat(s.Open, s.Closed) {
		s.indexTicket(t)
	}
	zone, err := zones.Load(s.Settings.Zone)
	if err != nil {
		return err
	}
	s.setZone(zone)
	return nil
}

// put adds t to the open or the closed tickets.
func (s *state) put(t *Ticket) {
	s.indexTicket(t)
	s.changed(t)
	if t.State.IsOpen() {
		at, _ := slices.BinarySearchFunc(s.Open, t, byUrgency)
		s.Open = slices.Insert(s.Open, at, t)
		return
	}
	s.Closed = append(s.Closed, t)
	if len(s.Closed) > closedKept {
		oldest := s.Closed[0]
		s.Archive.add(oldest.Shift, oldest)
		delete(s.tickets, oldest.Folio)
		s.ticketsSize -= oldest.size()
		for _, r := range oldest.Requests {
			delete(s.requests, r.Key)
		}
		s.Closed = s.Closed[1:]
	}
}

// replace puts next in the place of the ticket with its folio. A ticket that
// stays closed keeps its place among the closed ones.
func (s *state) replace(next *Ticket) {
	old := s.tickets[next.Folio]
	s.changed(old)
	if old.State.IsOpen() {
		s.Open = slices.DeleteFunc(s.Open, func(t *Ticket) bool { return t == old })
		s.put(next)
		return
	}
	at := slices.Index(s.Closed, old)
	s.Closed = slices.Clone(s.Closed)
	if next.State.IsOpen() {
		s.Closed = slices.Delete(s.Closed, at, at+1)
		s.put(next)
		return
	}
	s.Closed[at] = next
	s.indexTicket(next)
}

// changed notes that the record being applied adds or removes t.
func (s *state) changed(t *Ticket) {
	s.changedFolio = t.Folio
	if t.hasFigures() {
		s.summarised = Shift{}
	}
}

func (s *state) indexTicket(t *Ticket) {
	s.ticketsSize += t.size() - s.tickets[t.Folio].size()
	s.tickets[t.Folio] = t
	for _, r := range t.Requests {
		s.requests[r.Key] = t.Folio
	}
}

// byUrgency puts first a ticket with a remake to cook, and then the one that
// became, or will become, late first. Those on hold go last.
func byUrgency(a, b *Ticket) int {
	return cmp.Or(cmp.Compare(a.urgencyClass(), b.urgencyClass()), a.Due().Compare(b.Due()), cmp.Compare(a.Folio, b.Folio))
}

func (t *Ticket) urgencyClass() int {
	switch {
	case slices.ContainsFunc(t.Lines, func(l Line) bool { return l.Remade != "" && l.State.IsCooking() }):
		return 0
	case t.OnHold():
		return 2
	}
	return 1
}
