package kitchen

// When a store goes back in time, only the processes that were running know what
// it lost. Each writes a historyLost record, so that the others, and whichever
// starts later, keep a revoked key out, skip the lost folios and name the tickets.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"
)

const (
	lossesKept      = 20  // how many losses a state remembers
	lostTicketsKept = 200 // how many tickets one names
)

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

// A lostHistory is named by its last record.
type lostHistory struct {
	LastSeq   int64        `json:"last_seq"`
	LastCRC   uint32       `json:"last_crc"`
	Tickets   []LostTicket `json:"tickets,omitempty"`
	MaybeMore bool         `json:"maybe_more,omitempty"`
}

func (h lostHistory) mark() Mark { return Mark{Seq: h.LastSeq, CRC: h.LastCRC} }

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

func (s *state) hasNoted(lost Mark) bool {
	return slices.ContainsFunc(s.Losses, func(l notedLoss) bool { return l.mark() == lost })
}

// recentLosses changes with the shift and not with the hour, as a board's ETag does.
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

// recordLosses writes a historyLost record for each of the kitchen's lost states. It
// waits for an unfinished restore, whose next part needs the next number.
func (k *Kitchen) recordLosses(ctx context.Context) error {
	for conflicts := 0; len(k.lostStates) > 0 && k.state.missingRecords() == 0; {
		err := k.recordLoss(ctx, k.lostStates[0])
		switch {
		case err == nil:
			k.lostStates = slices.Delete(k.lostStates, 0, 1)
		case errors.Is(err, ErrConflict) && conflicts < maxAttempts:
			conflicts++
			if err := k.catchUp(ctx); err != nil {
				return err
			}
		default:
			return fmt.Errorf("recording what the store lost: %w", err)
		}
	}
	return nil
}

func (k *Kitchen) recordLoss(ctx context.Context, old *state) error {
	if k.state.hasNoted(old.mark()) {
		return nil // by a process that had seen just as much
	}
	if err := k.checkStillStored(ctx, old.mark()); !errors.Is(err, ErrRolledBack) {
		return err // nil if the store has that history again
	}
	loss, err := k.findLoss(ctx, old, k.state)
	if err != nil {
		return err
	}
	now := k.now()
	return k.appendEvent(ctx, k.state.lostSince(old, loss, now), now)
}

// historyLost carries over what must outlive a history that the store took back.
type historyLost struct {
	lostHistory
	LastFolio int           `json:"last_folio,omitempty"`
	Revoked   []string      `json:"revoked,omitempty"`
	Redeemed  []keyRedeemed `json:"redeemed,omitempty"` // so that a used link or refresh token stays used
	actor
}

// lostSince returns the event that brings to s what old knew.
func (s *state) lostSince(old *state, loss Loss, now time.Time) *historyLost {
	e := &historyLost{lostHistory: lostHistory{LastSeq: old.Seq, LastCRC: old.LastCRC}, LastFolio: old.LastFolio}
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
	e.Revoked = slices.DeleteFunc(slices.Clone(old.Revoked), func(id string) bool { return slices.Contains(s.Revoked, id) })
	for _, key := range old.liveKeys(now) {
		if s.isBehind(key.ID, key.Turn) {
			e.Redeemed = append(e.Redeemed, keyRedeemed{ID: key.ID, Turn: key.Turn - 1, Expires: key.Expires})
		}
	}
	return e
}

// isBehind reports whether the state has that key, at an earlier turn.
func (s *state) isBehind(id string, turn int) bool {
	at := s.keyAt(id)
	return at >= 0 && s.Keys[at].Turn < turn
}

func (*historyLost) format() format { return format{"history_lost", 1} }

func (e *historyLost) apply(s *state, at time.Time) error {
	const widestGap = 1e9 // keeps the folios to come from overflowing
	if e.LastFolio < 0 || e.LastFolio-s.LastFolio > widestGap {
		return fmt.Errorf("folio %d cannot follow folio %d", e.LastFolio, s.LastFolio)
	}
	s.LastFolio = max(s.LastFolio, e.LastFolio)
	s.Keys = slices.DeleteFunc(s.Keys, func(key Key) bool { return slices.Contains(e.Revoked, key.ID) })
	for _, redeemed := range e.Redeemed {
		if s.isBehind(redeemed.ID, redeemed.Turn+1) {
			_ = redeemed.apply(s, at) // it fails only for a key that the state lacks
		}
	}
	s.Losses = append(s.Losses[max(0, len(s.Losses)+1-lossesKept):], notedLoss{lostHistory: e.lostHistory, Seq: s.Seq + 1, At: at})
	return nil
}
