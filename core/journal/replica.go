package journal

import (
	"context"
	"fmt"
)

// A replica is the state that one history adds up to, and its way to and from checkpoints.
// A Journal replaces its replica when the store goes back in time.
type replica[S State] struct {
	rules *Rules[S]
	state S
	pace  checkpointPace
}

func (r *replica[S]) mark() Mark { return r.state.position().Mark() }

// replayUpTo applies the store's next records, and stops within a page of the one with that number.
func (r *replica[S]) replayUpTo(ctx context.Context, store *connection, seq int64) error {
	for {
		records, err := store.readAfter(ctx, r.mark(), readPage)
		if err != nil {
			return fmt.Errorf("reading the journal: %w", err)
		}
		for _, record := range records {
			if err := r.rules.replay(r.state, record); err != nil {
				return err
			}
			r.pace.add(record)
		}
		if len(records) < readPage || r.mark().Seq >= seq {
			return nil
		}
	}
}

// loadCheckpoint sets the state from the store's checkpoint, or to the empty state when
// there is none that this release can use. A checkpoint whose last record differs from
// the store's record of that number belongs to a lost history, and is not used either.
func (r *replica[S]) loadCheckpoint(ctx context.Context, store Store) error {
	c, err := store.LoadCheckpoint(ctx)
	if err != nil {
		return fmt.Errorf("reading the checkpoint: %w", err)
	}
	if c.Seq > 0 {
		last, err := store.Read(ctx, c.Seq-1, 1)
		if err != nil {
			return fmt.Errorf("reading the journal: %w", err)
		}
		if len(last) == 0 || last[0].Seq != c.Seq {
			return fmt.Errorf("%w: record %d is missing; restore a backup", ErrUnreadable, c.Seq)
		}
		s := r.rules.NewState()
		if c.Version == r.rules.CheckpointVersion && decodeCheckpoint(c.Data, s) == nil && s.position().Mark() == last[0].Mark() {
			r.state, r.pace.lastSize = s, len(c.Data)
			return nil
		}
	}
	r.state, err = r.rules.emptyState()
	return err
}

func (r *replica[S]) checkpointIfDue(ctx context.Context, store *connection) {
	if r.pace.due() {
		r.saveCheckpoint(ctx, store)
	}
}

// saveCheckpoint reports no failure. The records are already durable, so one only
// postpones the checkpoint.
func (r *replica[S]) saveCheckpoint(ctx context.Context, store *connection) {
	data, err := encodeCheckpoint(r.state)
	r.pace = checkpointPace{lastSize: len(data)}
	if err == nil {
		_ = store.saveCheckpoint(ctx, r.mark(), Checkpoint{Seq: r.mark().Seq, Version: r.rules.CheckpointVersion, Data: data})
	}
}
