package kitchen

// When a store goes back in time, each process that was running writes a historyLost
// record. With it the other processes, and whichever starts later, keep a revoked key
// out, skip the lost folios and name the tickets.

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/tizon-mcp/tizon/core/journal"
	"github.com/tizon-mcp/tizon/core/keys"
)

const (
	lossesKept      = 20  // how many losses a state remembers
	lostTicketsKept = 200 // how many tickets one names
)

// A Loss describes, for a log, records that a kitchen had seen and that its store took back.
type Loss struct {
	First, Last int64 // the lost records' numbers, which other records may have taken since
	Folios      []int // the tickets that those records placed or changed, in order
	MaybeMore   bool  // it may have begun before First
}

func describeLoss(records journal.Loss, old, current *state) Loss {
	folios := slices.Clone(records.Subjects)
	// The journal remembers only its latest records. Earlier orders are found by comparing the two states.
	for folio, t := range old.tickets {
		if current.neverHad(t) {
			folios = append(folios, folio)
		}
	}
	slices.Sort(folios)
	return Loss{First: records.First, Last: records.Last, Folios: slices.Compact(folios), MaybeMore: records.MaybeMore}
}

// neverHad reports whether the order of a ticket from another history is missing from this one.
func (s *state) neverHad(t *Ticket) bool {
	if own := s.tickets[t.Folio]; own != nil {
		return !own.Created.Equal(t.Created)
	}
	// The ticket may only have closed too long ago to be among those that the state keeps.
	return t.Folio > s.LastFolio || len(s.Closed) < closedKept || t.Created.After(s.Closed[0].Closed)
}

// A LostTicket is one that a rollback took, whole or in part.
type LostTicket struct {
	Folio       int       `json:"folio"`
	Table       string    `json:"table"`
	Created     time.Time `json:"created"`
	OnlyChanges bool      `json:"only_changes,omitempty"` // the ticket is there, as it was earlier
}

// A RecentLoss is what the rollbacks of this shift and the one before took.
type RecentLoss struct {
	Noticed   time.Time // when the last one was
	Version   int64     // the number of the record that noted it
	Tickets   []LostTicket
	MaybeMore bool
}

// A lostHistory is a history that the store took back. Its last record identifies it.
type lostHistory struct {
	LastSeq   int64        `json:"last_seq"`
	LastCRC   uint32       `json:"last_crc"`
	Tickets   []LostTicket `json:"tickets,omitempty"`
	MaybeMore bool         `json:"maybe_more,omitempty"`
}

func (h lostHistory) mark() journal.Mark { return journal.Mark{Seq: h.LastSeq, CRC: h.LastCRC} }

// add names more tickets, each once and by folio. Past the limit it keeps the newest.
func (h *lostHistory) add(tickets []LostTicket, maybeMore bool) {
	for _, t := range tickets {
		at := slices.IndexFunc(h.Tickets, func(named LostTicket) bool { return named.Folio == t.Folio && named.Created.Equal(t.Created) })
		if at < 0 {
			h.Tickets = append(h.Tickets, t)
		} else if !t.OnlyChanges {
			h.Tickets[at] = t
		}
	}
	slices.SortStableFunc(h.Tickets, func(a, b LostTicket) int { return cmp.Compare(a.Folio, b.Folio) })
	excess := max(0, len(h.Tickets)-lostTicketsKept)
	h.Tickets, h.MaybeMore = h.Tickets[excess:], h.MaybeMore || maybeMore || excess > 0
}

// A notedLoss is what the state keeps of a historyLost record.
type notedLoss struct {
	lostHistory
	Seq int64     `json:"seq"`
	At  time.Time `json:"at"`
}

func (s *state) hasNoted(lost journal.Mark) bool {
	return slices.ContainsFunc(s.Losses, func(l notedLoss) bool { return l.mark() == lost })
}

// recentLosses returns those of this shift and the one before. They are counted by shifts
// and not by hours, because a board's ETag only changes with a record or a new shift.
func (s *state) recentLosses(now time.Time) []notedLoss {
	if len(s.Losses) == 0 {
		return nil
	}
	since := s.shiftAt(now).Start.Add(-24 * time.Hour)
	return slices.DeleteFunc(slices.Clone(s.Losses), func(l notedLoss) bool { return l.At.Before(since) })
}

func (s *state) recentLoss(now time.Time) *RecentLoss {
	losses := s.recentLosses(now)
	if len(losses) == 0 {
		return nil
	}
	var all lostHistory
	for _, l := range losses {
		all.add(l.Tickets, l.MaybeMore)
	}
	last := losses[len(losses)-1]
	return &RecentLoss{Noticed: last.At, Version: last.Seq, Tickets: all.Tickets, MaybeMore: all.MaybeMore}
}

// historyLost carries over what must outlive a history that the store took back.
type historyLost struct {
	lostHistory
	LastFolio int `json:"last_folio,omitempty"`
	keys.Lost
	journal.Actor
}

var lossDecoders = journal.Decoders(func() event { return new(historyLost) })

// carryOver returns the event that brings to s what old knew.
func carryOver(records journal.Loss, old, s *state, now time.Time) journal.Event {
	if s.hasNoted(old.Mark()) {
		return nil // by a process that had seen just as much
	}
	e := &historyLost{
		lostHistory: lostHistory{LastSeq: old.Seq, LastCRC: old.LastCRC}, LastFolio: old.LastFolio,
		Lost: s.KeyState().LostSince(old.KeyState(), now),
	}
	loss := describeLoss(records, old, s)
	var tickets []LostTicket
	for _, folio := range loss.Folios {
		if t := old.tickets[folio]; t != nil {
			tickets = append(tickets, LostTicket{Folio: folio, Table: t.Table, Created: t.Created, OnlyChanges: !s.neverHad(t)})
		}
	}
	e.add(tickets, loss.MaybeMore || len(tickets) < len(loss.Folios))
	// The record of an earlier loss may be among those that were lost this time.
	for _, earlier := range old.recentLosses(now) {
		if !s.hasNoted(earlier.mark()) {
			e.add(earlier.Tickets, earlier.MaybeMore)
		}
	}
	return e
}

func (*historyLost) Format() (string, int) { return "history_lost", 1 }

func (e *historyLost) apply(s *state, at time.Time) error {
	const widestGap = 1e9 // keeps the folios to come from overflowing
	if e.LastFolio < 0 || e.LastFolio-s.LastFolio > widestGap {
		return fmt.Errorf("folio %d cannot follow folio %d", e.LastFolio, s.LastFolio)
	}
	s.LastFolio = max(s.LastFolio, e.LastFolio)
	s.KeyState().Recover(e.Lost, at)
	s.Losses = append(s.Losses[max(0, len(s.Losses)+1-lossesKept):], notedLoss{lostHistory: e.lostHistory, Seq: s.Seq + 1, At: at})
	return nil
}
