package kitchen

import (
	"context"
	"fmt"
	"io"
	"time"

	"github.com/tizon-mcp/tizon/core/journal/backup"
)

const (
	// backupPage is small because a record may hold a whole menu.
	backupPage = 100

	// maxCatchUp is how many records Export replays to reach the start of a range.
	// A Worker has the CPU time for that many in one request.
	maxCatchUp = 20_000
)

// Export writes, as JSON Lines, up to limit records that follow after. It
// stops at the journal's end as it was when called.
//
// It replays what it writes, as a restore will, and fails with ErrUnreadable at
// a record that a restore would refuse. A range goes on from the replay of the
// range before it. One that starts more than maxCatchUp records past any replay
// is only decoded. It refuses a kitchen whose own restore is unfinished, since the
// result would pass for a whole backup.
func (k *Kitchen) Export(ctx context.Context, w io.Writer, after, limit int64) error {
	if err := k.read(ctx, func(s *state, _ time.Time) error { return s.checkRestored() }); err != nil {
		return err
	}
	last := k.head.Load().mark
	end := after + min(limit, last.Seq-after)
	if end <= after {
		return nil
	}
	replayed := k.exported.Swap(nil)
	if replayed == nil || replayed.Seq > after || k.checkStillStored(ctx, replayed.mark()) != nil {
		replayed = newState()
	}
	from, check := replayed.Seq, replayed.replay
	if after-from > maxCatchUp {
		from, check = after, checkDecodes
	}
	for from < end {
		records, err := readRange(ctx, k.journal, from, end-from)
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
			if err := writeRecord(w, r, last.Seq); err != nil {
				return err
			}
		}
		from += int64(len(records))
	}
	if end < last.Seq {
		k.exported.Store(replayed)
	}
	// If the store went back in time meanwhile, the pages may be of two histories.
	return k.checkStillStored(ctx, last)
}

func (k *Kitchen) checkStillStored(ctx context.Context, record Mark) error {
	if k.checked == nil {
		return nil
	}
	_, err := k.checked.ReadAfter(ctx, record, 0)
	return err
}

// newState returns the state of an empty journal.
func newState() *state {
	s := &state{Settings: defaultSettings()}
	_ = s.reindex() // it fails only for an unknown zone
	return s
}

func checkDecodes(r Record) error {
	_, err := decode(r)
	return err
}

// readRange returns the first page of the count records that follow after. It
// returns at least one, or else an error.
func readRange(ctx context.Context, journal Journal, after, count int64) ([]Record, error) {
	records, err := journal.Read(ctx, after, int(min(count, backupPage)))
	if err != nil {
		return nil, fmt.Errorf("reading the journal: %w", err)
	}
	if len(records) == 0 || records[len(records)-1].Seq != after+int64(len(records)) {
		return nil, fmt.Errorf("%w: a record after %d is missing", ErrUnreadable, after)
	}
	return records, nil
}

func writeRecord(w io.Writer, r Record, journalLength int64) error {
	return backup.Write(w, backup.Record(portable(r)), journalLength)
}

// portable takes out of a record what a restore wrote about its own progress, which
// is true only of the journal that it wrote to.
func portable(r Record) Record {
	for found := true; found; {
		r.Data, _, found = cutRestoreNote(r.Data)
	}
	if string(r.Data) == restoreMark {
		r.Data = []byte(firstSettings)
	}
	return r
}
