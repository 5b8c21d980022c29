// Package kitchen holds a restaurant kitchen's rules.
//
// A command reads the clock once, checks the rules against the current state
// and yields at most one event, which is appended to a Journal. The state is
// those events applied in order. The package starts no goroutine and sets no
// timer, so it behaves the same natively, in a browser and in a Durable Object.
//
// A method that the rules turn down returns a *Refusal and changes nothing.
// Any other error is the journal's.
package kitchen

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"sync/atomic"
	"time"

	"github.com/tizon-mcp/tizon/core/mcp/caller"
	"github.com/tizon-mcp/tizon/core/teach"
)

const (
	readPage     = 1000
	endOfJournal = math.MaxInt64

	// maxAttempts bounds how often a command decides again. Each conflict
	// means that another writer succeeded, so only extreme contention reaches it.
	maxAttempts = 500
)

// Options configures a Kitchen. The zero value suits a real one.
type Options struct {
	Now        func() time.Time // the clock; time.Now when nil
	FirstFolio int              // the lowest folio to hand out; 1 when zero

	// Earlier, for a demo, invents the closed tickets of a shift that lies some
	// days before the kitchen's first.
	Earlier func(shift Shift, daysBefore int) []*Ticket

	// Progress lets Open save checkpoints as it replays a long journal, as it must
	// once after an upgrade. It is called after each, with the number of records
	// read. If it fails so does Open, and the next Open goes on from there.
	Progress func(records int64) error

	// Lost is called when the kitchen has reloaded because a CheckedJournal's
	// store went back in time. It must not call the kitchen.
	Lost func(Loss)
}

// A Kitchen runs commands against a journal. It is safe for concurrent use,
// and any number of Kitchens may share one journal: every call first reads
// what the others wrote.
type Kitchen struct {
	journal Journal
	checked CheckedJournal // the same journal, or nil if it is not one
	options Options
	head    atomic.Pointer[head]
	reads   atomic.Int64 // how many times a call has begun to read the journal

	// exported is the state after the last range that Export wrote, if more may follow.
	exported atomic.Pointer[state]

	// lock guards the fields below. It is a channel so that a caller queued
	// behind a hung store can give up when its context ends.
	lock        chan struct{}
	state       *state
	checkpoints checkpointPace
	readErr     error // how the last of those reads ended
	confirmed   Mark  // the last record known to be durable

	// lostStates are those of histories that the store took back, until recordLosses
	// has written what must outlive them.
	lostStates []*state
}

// head says which history the kitchen has seen, and has a channel that is
// closed when that changes.
type head struct {
	mark   Mark
	digest uint64
	moved  chan struct{}
}

// Open reads the journal's checkpoint and the records after it. It returns
// ErrUnreadable for a damaged or newer journal. Without Options.Progress it
// writes nothing.
func Open(ctx context.Context, journal Journal, options Options) (*Kitchen, error) {
	if options.Now == nil {
		options.Now = time.Now
	}
	k := newKitchen(journal, options)
	if err := k.loadCheckpoint(ctx); err != nil {
		return nil, err
	}
	if options.Progress == nil {
		return valueOrError(k, k.catchUp(ctx))
	}
	return valueOrError(k, k.catchUpSaving(ctx))
}

func newKitchen(journal Journal, options Options) *Kitchen {
	k := &Kitchen{journal: journal, options: options, lock: make(chan struct{}, 1)}
	k.checked, _ = journal.(CheckedJournal)
	k.head.Store(&head{moved: make(chan struct{})})
	return k
}

// Version returns the last sequence number seen, without asking the journal.
// It falls when the store goes back in time.
func (k *Kitchen) Version() int64 { return k.head.Load().mark.Seq }

// IsLatest reports whether v shows the last history seen, without asking the journal.
func (k *Kitchen) IsLatest(v *View) bool {
	h := k.head.Load()
	return v.Version == h.mark.Seq && v.Digest == h.digest
}

// Moved returns a channel that is closed once this Kitchen has seen a version
// other than the given one, or another history of the same length. It learns of
// other processes' writes only when one of its methods is called; Refresh exists
// for that.
func (k *Kitchen) Moved(version int64) <-chan struct{} {
	if h := k.head.Load(); h.mark.Seq == version {
		return h.moved
	}
	moved := make(chan struct{})
	close(moved)
	return moved
}

// Refresh reads what other processes have written.
func (k *Kitchen) Refresh(ctx context.Context) error {
	return k.read(ctx, func(*state, time.Time) error { return nil })
}

// Health returns nil while the journal can be read and written.
func (k *Kitchen) Health(ctx context.Context) error {
	if err := k.Refresh(ctx); err != nil {
		return err
	}
	return k.journal.Ping(ctx)
}

// read calls use with the up-to-date state, which use must not keep.
//
// If another caller began to read the journal while this one waited for the
// lock, that result is fresh enough and is reused. Hundreds of screens then cost
// the store a few queries, and a hung store costs each caller one timeout.
func (k *Kitchen) read(ctx context.Context, use func(s *state, now time.Time) error) error {
	before := k.reads.Load()
	select {
	case k.lock <- struct{}{}:
		defer func() { <-k.lock }()
	case <-ctx.Done():
		return fmt.Errorf("waiting for the store: %w", ctx.Err())
	}
	if k.reads.Load() == before {
		k.reads.Add(1)
		k.readErr = k.catchUp(context.WithoutCancel(ctx))
		// An empty store is left alone, because someone is probably about to restore it.
		if k.readErr == nil && k.state.Seq > 0 {
			// Reading goes on while the store takes no writes, and the next call tries again.
			_ = k.recordLosses(context.WithoutCancel(ctx))
		}
	}
	if k.readErr != nil {
		return k.readErr
	}
	return use(k.state, k.now())
}

// now reads the clock to the millisecond, as a record keeps it.
func (k *Kitchen) now() time.Time { return time.UnixMilli(k.options.Now().UnixMilli()).UTC() }

// A decision checks one command against the state. It returns the event to
// record, or nil when there is nothing to change. It may run more than once.
type decision func(s *state) (event, error)

// command records what decide yields, deciding again whenever another writer
// came first. It then calls answer with the resulting state. It refuses every
// command while a restore is unfinished.
func (k *Kitchen) command(ctx context.Context, decide decision, answer func(s *state, now time.Time)) error {
	return k.commandAt(ctx, func(s *state, _ time.Time) (event, error) { return decide(s) }, answer)
}

// commandAt is command for a decision that depends on the time.
func (k *Kitchen) commandAt(ctx context.Context, decide func(*state, time.Time) (event, error), answer func(s *state, now time.Time)) error {
	return k.read(ctx, func(_ *state, now time.Time) error {
		for range maxAttempts {
			if err := cmp.Or(k.recordLosses(ctx), k.state.checkRestored()); err != nil {
				return err
			}
			e, err := decide(k.state, now)
			switch {
			case err == nil && e != nil:
				err = k.record(ctx, e, now)
			case err == nil || saysAlreadyDone(err):
				// This may be the retry of a write that is stored but not yet durable.
				err = cmp.Or(k.confirm(ctx, k.state.mark()), err)
			}
			if err == nil {
				answer(k.state, now)
				return nil
			}
			if !errors.Is(err, ErrConflict) {
				return err
			}
			if err := k.catchUp(ctx); err != nil {
				return err
			}
		}
		return fmt.Errorf("%d attempts: %w", maxAttempts, ErrConflict)
	})
}

// saysAlreadyDone reports a refusal that a caller gets for repeating a change that succeeded.
func saysAlreadyDone(err error) bool {
	refusal, ok := errors.AsType[*teach.Refusal](err)
	return ok && (refusal.Code == CodeStale || refusal.Code == CodeClosed)
}

// valueOrError drops what a command had gathered before it failed.
func valueOrError[T any](value T, err error) (T, error) {
	if err != nil {
		var zero T
		return zero, err
	}
	return value, nil
}

// record appends e, in the name of the caller's key, and applies it to the state.
// A key that has been revoked since its request was admitted records nothing.
func (k *Kitchen) record(ctx context.Context, e event, now time.Time) error {
	if id := caller.PrincipalOf(ctx).Key; id != "" {
		if _, err := k.state.key(id, now); err != nil {
			return err
		}
		e.setActor(id)
	}
	if err := k.state.checkWeight(e); err != nil {
		return err
	}
	return k.appendEvent(ctx, e, now)
}

// appendEvent is record without its checks.
func (k *Kitchen) appendEvent(ctx context.Context, e event, now time.Time) error {
	r, err := encode(e, k.state.Seq+1, now)
	if err != nil {
		return err
	}
	if err := k.appendOnce(ctx, r); err != nil {
		return err
	}
	if err := k.state.apply(r, e); err != nil {
		return err
	}
	k.checkpoints.add(r)
	k.announce()
	k.checkpointIfDue(ctx)
	return nil
}

// appendOnce appends r and never retries. When the outcome is unknown, it reads
// the journal at r's number to learn whether r was stored. Finding nothing there
// proves nothing, because the write may still arrive.
func (k *Kitchen) appendOnce(ctx context.Context, r Record) error {
	cause := k.appendRecords(ctx, []Record{r})
	_, refused := errors.AsType[*teach.Refusal](cause)
	if cause == nil || refused || errors.Is(cause, ErrConflict) {
		return cause
	}
	found, err := k.journal.Read(ctx, r.Seq-1, 1)
	switch {
	case err != nil || len(found) == 0:
		return fmt.Errorf("%w: %w", ErrUnconfirmed, cause)
	case found[0].At == r.At && found[0].Kind == r.Kind && bytes.Equal(found[0].Data, r.Data):
		return k.confirm(ctx, r.Mark())
	default:
		return ErrConflict
	}
}

// catchUp applies the records that the state has not seen, or reloads it if
// the store has lost some that it has.
func (k *Kitchen) catchUp(ctx context.Context) error { return k.catchUpTo(ctx, endOfJournal) }

// catchUpTo is catchUp, but stops within a page of the record with that number.
func (k *Kitchen) catchUpTo(ctx context.Context, seq int64) error {
	defer k.announce()
	err := k.replayUpTo(ctx, seq)
	if errors.Is(err, ErrRolledBack) {
		return k.reload(ctx)
	}
	return err
}

func (k *Kitchen) replayUpTo(ctx context.Context, seq int64) error {
	for {
		records, err := k.readAfter(ctx, k.state.mark(), readPage)
		if err != nil {
			return fmt.Errorf("reading the journal: %w", err)
		}
		for _, r := range records {
			if err := k.state.replay(r); err != nil {
				return err
			}
			k.checkpoints.add(r)
		}
		if len(records) < readPage || k.state.Seq >= seq {
			return nil
		}
	}
}

// announce wakes whoever waits in Moved, if the state has moved.
func (k *Kitchen) announce() {
	if old := k.head.Load(); old.mark != k.state.mark() || old.digest != k.state.Digest {
		k.head.Store(&head{mark: k.state.mark(), digest: k.state.Digest, moved: make(chan struct{})})
		close(old.moved)
	}
}
