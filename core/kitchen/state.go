package kitchen

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/tizon-mcp/tizon/internal/zones"
)

// closedKept is how many closed tickets stay within reach of a recall or an
// idempotency key. It keeps the state from growing with history. Stored journals
// may recall any of those tickets, so it may rise but never fall.
const closedKept = 1000

// state is what a journal's events add up to. Its exported fields are the
// checkpoint's format; the rest is derived from them. A *Ticket is never changed
// once it is in the state, so views can share it.
type state struct {
	Seq      int64    `json:"seq"`
	Digest   uint64   `json:"digest"`
	LastCRC  uint32   `json:"last_crc"` // of record Seq
	Settings Settings `json:"settings"`

	menuState
	keyState
	recoveryState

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

	ticketsWeight int // see weight.go

	// These save work, and are cleared when what they come from changes.
	lastShift  Shift
	summarised Shift
	summary    Summary // of that shift
}

// reindex rebuilds what a checkpoint leaves out.
func (s *state) reindex() error {
	s.indexDishes()
	s.tickets = make(map[int]*Ticket, len(s.Open)+len(s.Closed))
	s.requests, s.ticketsWeight = map[string]int{}, 0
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

// replay applies a stored record. On an error the state is unchanged.
func (s *state) replay(r Record) error {
	if r.Seq != s.Seq+1 {
		return fmt.Errorf("%w: record %d is missing (found %d in its place)", ErrUnreadable, s.Seq+1, r.Seq)
	}
	e, err := decode(r)
	if err != nil {
		return err
	}
	return s.apply(r, e)
}

// apply moves the state past r, whose decoded event is e.
func (s *state) apply(r Record, e event) error {
	if err := e.apply(s, time.UnixMilli(r.At).UTC()); err != nil {
		return damaged(r, err)
	}
	mark := r.Mark()
	s.Seq, s.LastCRC = mark.Seq, mark.CRC
	s.addToTrail(mark, e)
	s.followRestore(r)

	// FNV-1a, carried from record to record: it tells apart two journals of
	// the same length, such as a demo before and after a restart.
	const prime = 1099511628211
	s.Digest = (s.Digest ^ uint64(r.At)) * prime
	for _, b := range r.Data {
		s.Digest = (s.Digest ^ uint64(b)) * prime
	}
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
		s.ticketsWeight -= oldest.weight()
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
	s.putFolio = t.Folio
	if t.hasFigures() {
		s.summarised = Shift{}
	}
}

func (s *state) indexTicket(t *Ticket) {
	s.ticketsWeight += t.weight() - s.tickets[t.Folio].weight()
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
