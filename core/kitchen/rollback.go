package kitchen

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sort"
)

// A Loss describes records that a kitchen had seen and that its store took back.
type Loss struct {
	First, Last int64 // the lost records' numbers, which other records may have taken since
	Folios      []int // the tickets that those records placed or changed, in order

	// MaybeMore is set when the loss reaches past the records that the kitchen
	// remembers, so that it may have begun before First.
	MaybeMore bool
}

// trailKept is how many of its latest records a state remembers, to describe a Loss.
const trailKept = 2000

// A trailEntry is what a state remembers of one record.
type trailEntry struct {
	mark  Mark
	folio int // 0 unless the record placed or changed a ticket
}

// mark identifies the last record that the state has seen.
func (s *state) mark() Mark { return Mark{Seq: s.Seq, CRC: s.LastCRC} }

// readAfter reads the records that follow last. Only a CheckedJournal can
// return ErrRolledBack.
func (k *Kitchen) readAfter(ctx context.Context, last Mark, limit int) ([]Record, error) {
	if k.checked != nil {
		return k.checked.ReadAfter(ctx, last, limit)
	}
	return k.journal.Read(ctx, last.Seq, limit)
}

// appendRecords stores records after the last one that the state has seen.
func (k *Kitchen) appendRecords(ctx context.Context, records []Record) error {
	if k.checked == nil || len(records) == 0 {
		return k.journal.Append(ctx, records)
	}
	err := k.checked.AppendAfter(ctx, k.state.mark(), records)
	if err == nil {
		k.confirmed = records[len(records)-1].Mark()
	}
	return err
}

// confirm returns nil once the records up to last are durable. Being able to
// read them does not prove it: Postgres shows a commit that its standby lacks.
func (k *Kitchen) confirm(ctx context.Context, last Mark) error {
	if k.checked == nil || last == k.confirmed {
		return nil
	}
	err := k.checked.Confirm(ctx, last)
	switch {
	case errors.Is(err, ErrRolledBack):
		return ErrConflict
	case err != nil:
		return fmt.Errorf("%w: %w", ErrUnconfirmed, err)
	}
	k.confirmed = last
	return nil
}

// reload replaces the state with that of the history that the store has, reports
// the loss, and sets the old state aside for recordLosses. If it fails the old
// state stays, and since the store still lacks that state's last record, the next
// call tries again.
func (k *Kitchen) reload(ctx context.Context) error {
	fresh := newKitchen(k.journal, k.options)
	err := fresh.loadCheckpoint(ctx)
	checkpointOutlivedItsRecords := errors.Is(err, ErrUnreadable)
	if checkpointOutlivedItsRecords {
		err = fresh.startEmpty()
	}
	if err != nil {
		return err
	}
	if err := fresh.replayUpTo(ctx, endOfJournal); err != nil {
		return err
	}
	loss, err := k.findLoss(ctx, k.state, fresh.state)
	if err != nil {
		return err
	}
	if k.state.missingRecords() == 0 { // a half-restored kitchen has served nobody
		k.lostStates = append(k.lostStates, k.state)
	}
	k.state, k.checkpoints, k.confirmed = fresh.state, fresh.checkpoints, Mark{}
	if k.options.Lost != nil {
		k.options.Lost(loss)
	}
	if checkpointOutlivedItsRecords {
		k.saveCheckpoint(ctx) // or the next start would take the store for damaged
	}
	return nil
}

// findLoss asks the store which of the records that old remembers is the first that it lacks.
func (k *Kitchen) findLoss(ctx context.Context, old, fresh *state) (Loss, error) {
	var failure error
	kept := sort.Search(len(old.trail), func(i int) bool {
		_, err := k.readAfter(ctx, old.trail[i].mark, 0)
		if err != nil && !errors.Is(err, ErrRolledBack) {
			failure = err
		}
		return err != nil
	})
	if failure != nil {
		return Loss{}, fmt.Errorf("reading the journal: %w", failure)
	}
	lost := old.trail[kept:]
	loss := Loss{First: min(old.Seq-int64(len(lost)), old.Seq-1, fresh.Seq) + 1, Last: old.Seq}
	loss.MaybeMore = kept == 0 && loss.First > 1
	for _, entry := range lost {
		if entry.folio != 0 {
			loss.Folios = append(loss.Folios, entry.folio)
		}
	}
	// Orders from before the trail are found by comparing the two states.
	for folio, t := range old.tickets {
		if fresh.neverHad(t) {
			loss.Folios = append(loss.Folios, folio)
		}
	}
	slices.Sort(loss.Folios)
	loss.Folios = slices.Compact(loss.Folios)
	return loss, nil
}

// neverHad reports whether the order of a ticket from another history is missing from this one.
func (s *state) neverHad(t *Ticket) bool {
	if own := s.tickets[t.Folio]; own != nil {
		return !own.Created.Equal(t.Created)
	}
	// The ticket may only have closed too long ago to be within reach.
	return t.Folio > s.LastFolio || len(s.Closed) < closedKept || t.Created.After(s.Closed[0].Closed)
}
