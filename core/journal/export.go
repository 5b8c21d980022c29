package journal

import (
	"context"
	"io"
	"time"

	"github.com/tizon-mcp/tizon/core/journal/backup"
)

// maxCatchUp is how many records Export replays to reach the start of a range.
// A Worker has the CPU time for that many in one request.
const maxCatchUp = 20_000

// Export writes, as JSON Lines, up to limit records that follow after. It
// stops at the journal's end as it was when called.
//
// It replays what it writes, as a restore will, and fails with ErrUnreadable at
// a record that a restore would refuse. When a backup is asked for in ranges, each goes on
// from the replay of the one before. A range that starts more than maxCatchUp records past
// any replay is only decoded. Export refuses a journal whose own restore is unfinished,
// since the result would pass for a whole backup.
func (j *Journal[S]) Export(ctx context.Context, w io.Writer, after, limit int64) error {
	if err := j.Read(ctx, func(s S, _ time.Time) error { return CheckRestored(s) }); err != nil {
		return err
	}
	last := j.head.Load().mark
	end := after + min(limit, last.Seq-after)
	if end <= after {
		return nil
	}
	replayed, err := j.replayedBefore(ctx, after)
	if err != nil {
		return err
	}
	from, check := replayed.position().Seq, func(r Record) error { return j.rules.replay(replayed, r) }
	if after-from > maxCatchUp {
		from, check = after, func(r Record) error { _, err := j.rules.decode(r); return err }
	}
	for from < end {
		records, err := j.store.readRange(ctx, from, end-from)
		if err != nil {
			return err
		}
		for _, r := range records {
			if err := check(r); err != nil {
				return err
			}
			if r.Seq <= after {
				continue
			}
			if err := j.rules.writeRecord(w, r, last.Seq); err != nil {
				return err
			}
		}
		from += int64(len(records))
	}
	if end < last.Seq {
		j.exported.Store(&replayed)
	}
	// If the store went back in time meanwhile, the pages may be of two histories.
	return j.store.checkStillStored(ctx, last)
}

// replayedBefore returns the state that the last Export left, if a range that follows
// after can go on from it. Otherwise it returns the empty state.
func (j *Journal[S]) replayedBefore(ctx context.Context, after int64) (S, error) {
	if left := j.exported.Swap(nil); left != nil {
		if last := (*left).position().Mark(); last.Seq <= after && j.store.checkStillStored(ctx, last) == nil {
			return *left, nil
		}
	}
	return j.rules.emptyState()
}

func (rules *Rules[S]) writeRecord(w io.Writer, r Record, journalLength int64) error {
	return backup.Write(w, backup.Record(rules.portable(r)), journalLength)
}

// portable takes out of a record what a restore wrote about its own progress, which
// is true only of the journal that it wrote to.
func (rules *Rules[S]) portable(r Record) Record {
	for found := true; found; {
		r.Data, _, found = cutRestoreNote(r.Data)
	}
	if rules.isSettingsReset(r) {
		r.Data = rules.DefaultSettings.Data
	}
	return r
}
