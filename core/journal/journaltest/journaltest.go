// Package journaltest is the one contract that every journal.Store passes.
package journaltest

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"sync"
	"testing"

	"github.com/tizon-mcp/tizon/core/journal"
)

var clauses = []struct {
	name  string
	check func(context.Context, journal.Store) error
}{
	{"starts empty and healthy", startsEmpty},
	{"reads pages in order", readsPages},
	{"appends only at the end", appendsOnlyAtTheEnd},
	{"keeps bytes as given", keepsBytes},
	{"keeps the newest checkpoint", keepsNewestCheckpoint},
	{"lets one of many writers win", oneWriterWins},
	{"if it is a CheckedStore, works only after a record that it has", checksMarks},
}

// Run checks each clause of the contract, as a subtest, on a fresh and empty
// store from open.
func Run(t *testing.T, open func(t *testing.T) journal.Store) {
	for _, clause := range clauses {
		t.Run(clause.name, func(t *testing.T) {
			if err := clause.check(t.Context(), open(t)); err != nil {
				t.Error(err)
			}
		})
	}
}

// Check is Run for a runtime in which `go test` cannot run.
func Check(ctx context.Context, open func() (journal.Store, error)) error {
	var failures []error
	for _, clause := range clauses {
		j, err := open()
		if err == nil {
			err = clause.check(ctx, j)
		}
		if err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", clause.name, err))
		}
	}
	return errors.Join(failures...)
}

// records makes the records from first to last.
func records(first, last int64) []journal.Record {
	var made []journal.Record
	for seq := first; seq <= last; seq++ {
		made = append(made, journal.Record{
			Seq: seq, At: 1_773_520_200_000 + seq, Kind: "example", Version: 1, Data: fmt.Appendf(nil, `{"n":%d}`, seq),
		})
	}
	return made
}

func expectRead(ctx context.Context, j journal.Store, after int64, limit int, want []journal.Record) error {
	got, err := j.Read(ctx, after, limit)
	if err != nil {
		return err
	}
	if len(got) != len(want) || len(got) > 0 && !reflect.DeepEqual(got, want) {
		return fmt.Errorf("Read(%d, %d) = %.300s, want %.300s", after, limit, fmt.Sprint(got), fmt.Sprint(want))
	}
	return nil
}

func expectCheckpoint(ctx context.Context, j journal.Store, want journal.Checkpoint) error {
	got, err := j.LoadCheckpoint(ctx)
	if err == nil && (got.Seq != want.Seq || got.Version != want.Version || string(got.Data) != string(want.Data)) {
		return fmt.Errorf("checkpoint at %d with %d bytes, want the one at %d with %d", got.Seq, len(got.Data), want.Seq, len(want.Data))
	}
	return err
}

func startsEmpty(ctx context.Context, j journal.Store) error {
	return errors.Join(j.Ping(ctx), expectRead(ctx, j, 0, 10, nil), expectCheckpoint(ctx, j, journal.Checkpoint{}))
}

func readsPages(ctx context.Context, j journal.Store) error {
	return errors.Join(
		j.Append(ctx, records(1, 1)),
		j.Append(ctx, records(2, 1200)),
		expectRead(ctx, j, 0, 1000, records(1, 1000)),
		expectRead(ctx, j, 1000, 1000, records(1001, 1200)),
		expectRead(ctx, j, 8, 3, records(9, 11)),
		expectRead(ctx, j, 1200, 10, nil),
		expectRead(ctx, j, 5000, 10, nil),
	)
}

func appendsOnlyAtTheEnd(ctx context.Context, j journal.Store) error {
	conflict := func(first, last int64) error {
		if err := j.Append(ctx, records(first, last)); !errors.Is(err, journal.ErrConflict) {
			return errors.Join(fmt.Errorf("appending %d to %d: want ErrConflict", first, last), err)
		}
		return nil
	}
	return errors.Join(
		conflict(2, 2),
		j.Append(ctx, records(1, 3)),
		conflict(1, 1), conflict(3, 3), conflict(3, 6), conflict(5, 5), conflict(5, 7),
		expectRead(ctx, j, 0, 10, records(1, 3)),
		j.Append(ctx, records(4, 4)),
	)
}

// large passes the Durable Object's row limit, with characters of every width.
func large() []byte { return []byte(`{"a":"` + strings.Repeat("xñ€🔥", 300_000) + `"}`) }

func keepsBytes(ctx context.Context, j journal.Store) error {
	want := records(1, 3)
	want[0].Data = []byte(`{"z": 1.50, "a":"ñ 🔥 \u0000 \u003c '; -- \\", "z":9007199254740993}`)
	want[1].Data = large()
	want[2].Kind, want[2].Version = "from_a_later_release", 7
	return errors.Join(j.Append(ctx, want), expectRead(ctx, j, 0, 10, want), expectRead(ctx, j, 1, 2, want[1:]))
}

func keepsNewestCheckpoint(ctx context.Context, j journal.Store) error {
	older := journal.Checkpoint{Seq: 1, Version: 1, Data: []byte(`{"old":true}`)}
	newer := journal.Checkpoint{Seq: 2, Version: 1, Data: large()}
	newest := journal.Checkpoint{Seq: 3, Version: 2, Data: []byte(`{"small":true}`)}
	return errors.Join(
		j.Append(ctx, records(1, 3)),
		j.SaveCheckpoint(ctx, newer), expectCheckpoint(ctx, j, newer),
		j.SaveCheckpoint(ctx, older), expectCheckpoint(ctx, j, newer),
		j.SaveCheckpoint(ctx, newest), expectCheckpoint(ctx, j, newest),
		expectRead(ctx, j, 0, 10, records(1, 3)),
	)
}

func checksMarks(ctx context.Context, store journal.Store) error {
	j, ok := store.(journal.CheckedStore)
	if !ok {
		return nil
	}
	expect := func(what string, got, want error) error {
		if !errors.Is(got, want) {
			return errors.Join(fmt.Errorf("%s gave the wrong result", what), got)
		}
		return nil
	}
	stored := records(1, 3)
	failures := []error{j.AppendAfter(ctx, journal.Mark{}, stored)}
	rewritten := stored[2]
	rewritten.At++
	for _, lost := range []journal.Mark{rewritten.Mark(), records(4, 4)[0].Mark()} {
		_, err := j.ReadAfter(ctx, lost, 10)
		failures = append(failures,
			expect("ReadAfter a lost record", err, journal.ErrRolledBack),
			expect("Confirm of a lost record", j.Confirm(ctx, lost), journal.ErrRolledBack),
			expect("AppendAfter a lost record", j.AppendAfter(ctx, lost, records(lost.Seq+1, lost.Seq+1)), journal.ErrConflict),
			j.ReplaceCheckpoint(ctx, lost, journal.Checkpoint{Seq: lost.Seq, Version: 1, Data: []byte(`{}`)}),
			expectCheckpoint(ctx, j, journal.Checkpoint{}),
		)
	}
	got, err := j.ReadAfter(ctx, stored[0].Mark(), 1)
	if err == nil && !reflect.DeepEqual(got, stored[1:2]) {
		err = fmt.Errorf("ReadAfter record 1 = %v, want record 2", got)
	}
	earlier := journal.Checkpoint{Seq: 1, Version: 1, Data: []byte(`{"earlier":true}`)}
	return errors.Join(errors.Join(failures...), err,
		j.Confirm(ctx, stored[2].Mark()),
		j.AppendAfter(ctx, stored[2].Mark(), records(4, 4)), expectRead(ctx, j, 0, 10, records(1, 4)),
		j.SaveCheckpoint(ctx, journal.Checkpoint{Seq: 4, Version: 1, Data: []byte(`{}`)}),
		j.ReplaceCheckpoint(ctx, stored[0].Mark(), earlier), expectCheckpoint(ctx, j, earlier),
	)
}

func oneWriterWins(ctx context.Context, j journal.Store) error {
	const writers = 8
	var wg sync.WaitGroup
	var attempts [writers][]journal.Record
	var results [writers]error
	for i := range writers {
		attempts[i] = records(1, 2)
		attempts[i][0].At, attempts[i][1].At = int64(i), int64(i)
		wg.Go(func() { results[i] = j.Append(ctx, attempts[i]) })
	}
	wg.Wait()

	var winners []int
	for i, err := range results {
		if err == nil {
			winners = append(winners, i)
		} else if !errors.Is(err, journal.ErrConflict) {
			return err
		}
	}
	if len(winners) != 1 {
		return fmt.Errorf("writers %v won, want exactly one", winners)
	}
	return expectRead(ctx, j, 0, 10, attempts[winners[0]])
}
