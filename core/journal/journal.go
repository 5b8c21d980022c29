// Package journal keeps a state in step with a store of numbered records.
//
// The state is the records applied in order. To change it, a caller looks at the state
// and decides on one event, which is appended at the next number. If another process
// took that number first, the journal reads what it missed and the caller decides again.
// That is all the concurrency control there is, on every kind of store.
//
// The package also saves checkpoints, notices when a store goes back in time, and writes
// and restores backups. It does not know what the events mean: [Rules] tell it. It starts
// no goroutine and sets no timer.
package journal

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"sync/atomic"
	"time"
)

const (
	readPage     = 1000
	endOfJournal = math.MaxInt64

	// maxAttempts bounds how often a write is decided again. Each conflict
	// means that another writer succeeded, so only extreme contention reaches it.
	maxAttempts = 500
)

// Options are what a host chooses. All are optional.
type Options[S State] struct {
	Now func() time.Time // the clock; time.Now when nil

	// Progress lets Open save checkpoints as it replays a long journal, as it must
	// once after an upgrade. It is called after each, with the number of records
	// read. If it fails so does Open, and the next Open goes on from there.
	Progress func(records int64) error

	// Lost is called when a CheckedStore has gone back in time, with the state before
	// and after reloading. It must not call the journal, or keep the states.
	Lost func(loss Loss, old, current S)
}

// A Journal is one process's copy of the state. It is safe for concurrent use, and
// any number of them may share a store: every call first reads what the others wrote.
type Journal[S State] struct {
	rules   *Rules[S]
	options Options[S]
	head    atomic.Pointer[head]
	reads   atomic.Int64 // how many times a call has begun to read the store

	// exported is the state after the last range that Export wrote, if more may follow.
	exported atomic.Pointer[S]

	// lock guards the fields below. It is a channel so that a caller queued
	// behind a hung store can give up when its context ends.
	lock       chan struct{}
	store      connection // its reads need no lock
	replica    replica[S]
	readErr    error // how the last read of the store ended
	lostStates []S   // see LostStates
}

// head is the last record that a Journal has seen, kept where it can be read without the lock.
type head struct {
	mark   Mark
	digest uint64
	moved  chan struct{} // closed when another head replaces this one
}

// Open reads the store's checkpoint and the records after it. It returns ErrUnreadable
// for a damaged or newer journal. Without Options.Progress it writes nothing.
func Open[S State](ctx context.Context, store Store, rules *Rules[S], options Options[S]) (*Journal[S], error) {
	if options.Now == nil {
		options.Now = time.Now
	}
	j := &Journal[S]{rules: rules, options: options, store: connect(store), replica: replica[S]{rules: rules}, lock: make(chan struct{}, 1)}
	j.head.Store(&head{moved: make(chan struct{})})
	catchUp := j.catchUp
	if options.Progress != nil {
		catchUp = j.catchUpSaving
	}
	if err := j.replica.loadCheckpoint(ctx, store); err != nil {
		return nil, err
	}
	if err := catchUp(ctx); err != nil {
		return nil, err
	}
	return j, nil
}

// Version returns the number of the last record seen, without asking the store.
// It falls when the store goes back in time.
func (j *Journal[S]) Version() int64 { return j.head.Load().mark.Seq }

// IsLatest reports whether a Position's Seq and Digest are those of the last record
// seen, without asking the store.
func (j *Journal[S]) IsLatest(version int64, digest uint64) bool {
	h := j.head.Load()
	return version == h.mark.Seq && digest == h.digest
}

// Moved returns a channel that is closed once this Journal has seen a version
// other than the given one, or another history of the same length. It learns of
// other processes' writes only when one of its methods is called; Refresh exists
// for that.
func (j *Journal[S]) Moved(version int64) <-chan struct{} {
	if h := j.head.Load(); h.mark.Seq == version {
		return h.moved
	}
	moved := make(chan struct{})
	close(moved)
	return moved
}

// Refresh reads what other processes have written.
func (j *Journal[S]) Refresh(ctx context.Context) error {
	return j.Read(ctx, func(S, time.Time) error { return nil })
}

// Health returns nil while the store can be read and written.
func (j *Journal[S]) Health(ctx context.Context) error {
	if err := j.Refresh(ctx); err != nil {
		return err
	}
	return j.store.Ping(ctx)
}

// Read calls use with the up-to-date state and the time. Use must not keep the state.
//
// If another caller began to read the store while this one waited for the
// lock, that result is fresh enough and is reused. Hundreds of screens then cost
// the store a few queries, and a hung store costs each caller one timeout.
func (j *Journal[S]) Read(ctx context.Context, use func(s S, now time.Time) error) error {
	before := j.reads.Load()
	select {
	case j.lock <- struct{}{}:
		defer func() { <-j.lock }()
	case <-ctx.Done():
		return fmt.Errorf("waiting for the store: %w", ctx.Err())
	}
	if j.reads.Load() == before {
		j.reads.Add(1)
		j.readErr = j.catchUp(context.WithoutCancel(ctx))
		// An empty store is left alone, because someone is probably about to restore it.
		if j.readErr == nil && j.replica.mark().Seq > 0 {
			// Reading goes on while the store takes no writes, and the next call tries again.
			_ = j.recordLosses(context.WithoutCancel(ctx))
		}
	}
	if j.readErr != nil {
		return j.readErr
	}
	return use(j.replica.state, j.now())
}

// now reads the clock to the millisecond, as a record keeps it.
func (j *Journal[S]) now() time.Time { return time.UnixMilli(j.options.Now().UnixMilli()).UTC() }

// Write records the event that decide returns, which is nil when there is nothing to
// change. Decide runs again whenever another writer came first, always with the same time.
// Once the event is durable, answer is called with the resulting state, unless it is nil.
// Every write is refused while a restore is unfinished.
func (j *Journal[S]) Write(ctx context.Context, decide func(s S, now time.Time) (Event, error), answer func(s S, now time.Time)) error {
	return j.Read(ctx, func(_ S, now time.Time) error {
		for range maxAttempts {
			if err := cmp.Or(j.recordLosses(ctx), CheckRestored(j.replica.state)); err != nil {
				return err
			}
			e, err := decide(j.replica.state, now)
			switch {
			case err == nil && e != nil:
				if err = j.rules.Admit(ctx, j.replica.state, e, now); err == nil {
					err = j.appendEvent(ctx, e, now)
				}
			case err == nil || j.rules.SaysAlreadyDone(err):
				// This may be the retry of a write that is stored but not yet durable.
				err = cmp.Or(j.store.confirm(ctx, j.replica.mark()), err)
			}
			if err == nil && answer != nil {
				answer(j.replica.state, now)
			}
			if !errors.Is(err, ErrConflict) {
				return err
			}
			if err := j.catchUp(ctx); err != nil {
				return err
			}
		}
		return fmt.Errorf("%d attempts: %w", maxAttempts, ErrConflict)
	})
}

// appendEvent stores e as the next record, and then applies it to the state.
func (j *Journal[S]) appendEvent(ctx context.Context, e Event, now time.Time) error {
	last := j.replica.mark()
	r, err := encode(e, last.Seq+1, now)
	if err != nil {
		return err
	}
	if err := j.store.appendOnce(ctx, last, r); err != nil {
		return err
	}
	if err := apply(j.replica.state, r, e); err != nil {
		return err
	}
	j.appended(ctx, r)
	return nil
}

// appended follows every write, once the state has its records.
func (j *Journal[S]) appended(ctx context.Context, records ...Record) {
	j.replica.pace.add(records...)
	j.announce()
	j.replica.checkpointIfDue(ctx, &j.store)
}

// catchUp applies the records that the state has not seen, or reloads it if
// the store has lost some that it has.
func (j *Journal[S]) catchUp(ctx context.Context) error { return j.catchUpTo(ctx, endOfJournal) }

// catchUpTo is catchUp, but stops within a page of the record with that number.
func (j *Journal[S]) catchUpTo(ctx context.Context, seq int64) error {
	defer j.announce()
	err := j.replica.replayUpTo(ctx, &j.store, seq)
	if errors.Is(err, ErrRolledBack) {
		return j.reload(ctx)
	}
	return err
}

// catchUpSaving is catchUp with a checkpoint after every stretch of records, so
// that a process that is killed loses little of a long replay.
func (j *Journal[S]) catchUpSaving(ctx context.Context) error {
	const stretch = 20_000
	for {
		goal := j.replica.mark().Seq + stretch
		if err := j.catchUpTo(ctx, goal); err != nil {
			return err
		}
		j.replica.checkpointIfDue(ctx, &j.store)
		reached := j.replica.mark().Seq
		if reached < goal {
			return nil
		}
		// Progress may stop the replay, which is only safe if this much is kept.
		if saved, err := j.store.LoadCheckpoint(ctx); err != nil || saved.Seq != reached {
			continue
		}
		if err := j.options.Progress(reached); err != nil {
			return err
		}
	}
}

// announce wakes whoever waits in Moved, if the state has moved.
func (j *Journal[S]) announce() {
	at := j.replica.state.position()
	if old := j.head.Load(); old.mark != at.Mark() || old.digest != at.Digest {
		j.head.Store(&head{mark: at.Mark(), digest: at.Digest, moved: make(chan struct{})})
		close(old.moved)
	}
}
