package journal

// A database can go back in time, in a failover or when a dump is put back. Only the
// processes that were running then know what it lost. Each reloads its state, and appends
// the event of Rules.CarryOver, so that the other processes and later ones know too.

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sort"
)

// A Loss describes records that a Journal had seen and that its store took back.
type Loss struct {
	First, Last int64 // the lost records' numbers, which other records may have taken since
	Subjects    []int // what State.Apply returned for them, without the zeros

	// MaybeMore is set when the loss reaches past the records that the state
	// remembers, so that it may have begun before First.
	MaybeMore bool
}

// LostStates returns the states of the histories that the store took back, for as long as
// their losses are not recorded. It may only be called inside Read.
func (j *Journal[S]) LostStates() []S { return j.lostStates }

// reload replaces the state with that of the history that the store has, reports
// the loss, and sets the old state aside for recordLosses. If it fails the old
// state stays, and since the store still lacks that state's last record, the next
// call tries again.
func (j *Journal[S]) reload(ctx context.Context) error {
	old, fresh := j.replica.state, replica[S]{rules: j.rules}
	err := fresh.loadCheckpoint(ctx, j.store.Store)
	checkpointOutlivedItsRecords := errors.Is(err, ErrUnreadable)
	if checkpointOutlivedItsRecords {
		fresh.state, err = j.rules.emptyState()
	}
	if err != nil {
		return err
	}
	if err := fresh.replayUpTo(ctx, &j.store, endOfJournal); err != nil {
		return err
	}
	loss, err := findLoss(ctx, &j.store, old.position(), fresh.state.position())
	if err != nil {
		return err
	}
	if missingRecords(old) == 0 { // a half-restored kitchen has served nobody
		j.lostStates = append(j.lostStates, old)
	}
	j.replica, j.store.confirmed = fresh, Mark{}
	if j.options.Lost != nil {
		j.options.Lost(loss, old, fresh.state)
	}
	if checkpointOutlivedItsRecords {
		j.replica.saveCheckpoint(ctx, &j.store) // or the next start would take the store for damaged
	}
	return nil
}

// findLoss asks the store which of the records that old remembers is the first that it lacks.
func findLoss(ctx context.Context, store *connection, old, current *Position) (Loss, error) {
	var failure error
	kept := sort.Search(len(old.recent), func(i int) bool {
		err := store.checkStillStored(ctx, old.recent[i].mark)
		if err != nil && !errors.Is(err, ErrRolledBack) {
			failure = err
		}
		return err != nil
	})
	if failure != nil {
		return Loss{}, fmt.Errorf("reading the journal: %w", failure)
	}
	lost := old.recent[kept:]
	loss := Loss{First: min(old.Seq-int64(len(lost)), old.Seq-1, current.Seq) + 1, Last: old.Seq}
	loss.MaybeMore = kept == 0 && loss.First > 1
	for _, record := range lost {
		if record.subject != 0 {
			loss.Subjects = append(loss.Subjects, record.subject)
		}
	}
	return loss, nil
}

// recordLosses writes a record for each of the lost states. It waits for an
// unfinished restore, whose next part needs the next number.
func (j *Journal[S]) recordLosses(ctx context.Context) error {
	for conflicts := 0; len(j.lostStates) > 0 && missingRecords(j.replica.state) == 0; {
		err := j.recordLoss(ctx, j.lostStates[0])
		switch {
		case err == nil:
			j.lostStates = slices.Delete(j.lostStates, 0, 1)
		case errors.Is(err, ErrConflict) && conflicts < maxAttempts:
			conflicts++
			if err := j.catchUp(ctx); err != nil {
				return err
			}
		default:
			return fmt.Errorf("recording what the store lost: %w", err)
		}
	}
	return nil
}

func (j *Journal[S]) recordLoss(ctx context.Context, old S) error {
	if err := j.store.checkStillStored(ctx, old.position().Mark()); !errors.Is(err, ErrRolledBack) {
		return err // nil if the store has that history again
	}
	loss, err := findLoss(ctx, &j.store, old.position(), j.replica.state.position())
	if err != nil {
		return err
	}
	now := j.now()
	if e := j.rules.CarryOver(loss, old, j.replica.state, now); e != nil {
		return j.appendEvent(ctx, e, now)
	}
	return nil
}
