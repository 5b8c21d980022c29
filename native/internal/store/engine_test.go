package store

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/tizon-mcp/tizon/core/journal"
	"github.com/tizon-mcp/tizon/core/journal/journaltest"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

// testEngine checks what both engines promise. exec runs SQL behind the store's back.
func testEngine(t *testing.T, database newDatabase, exec func(t testing.TB, db, statements string)) {
	t.Run("journal contract", func(t *testing.T) {
		journaltest.Run(t, func(t *testing.T) journal.Store { return mustOpen(t, database(t)) })
	})
	t.Run("many start at once and one wins each number", func(t *testing.T) { testCrowdedStart(t, database(t)) })
	t.Run("kitchens are separate", func(t *testing.T) { testSeparateKitchens(t, database(t)) })

	testRollbacks(t, database, exec)

	t.Run("an append outlives its caller", func(t *testing.T) {
		s := mustOpen(t, database(t))
		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		testkit.NoError(t, s.Append(ctx, numbered(1, 1)))
		wantLength(t, s, 1)
	})
	t.Run("a long append is all or nothing", func(t *testing.T) {
		db := database(t)
		s := mustOpen(t, db)
		testkit.NoError(t, s.Append(t.Context(), numbered(1, 1)))
		exec(t, db, `CREATE UNIQUE INDEX trap ON tizon_records (at)`)
		records := numbered(2, rowsPerInsert+10)
		records[len(records)-1].At = 1000
		if s.Append(t.Context(), records) == nil {
			t.Fatal("the last record was not refused")
		}
		wantLength(t, s, 1)
		testkit.NoError(t, s.Append(t.Context(), numbered(2, rowsPerInsert+10)))
		wantLength(t, s, rowsPerInsert+10)
	})
	t.Run("ping leaves no row", func(t *testing.T) {
		s := mustOpen(t, database(t))
		testkit.NoError(t, s.Ping(t.Context()))
		if rows, err := s.engine.read(t.Context(), probeKitchen, 0, 0, 10); len(rows) > 0 || err != nil {
			t.Fatalf("found %d rows, error %v", len(rows), err)
		}
	})
	t.Run("a spoilt checkpoint counts as none and is replaced", func(t *testing.T) {
		db := database(t)
		fill(t, db)
		exec(t, db, `UPDATE tizon_checkpoints SET data = '{ }'`)
		s := mustOpen(t, db)
		if c, err := s.LoadCheckpoint(t.Context()); c.Seq != 0 || err != nil {
			t.Fatalf("got checkpoint %d, error %v", c.Seq, err)
		}
		testkit.NoError(t, s.SaveCheckpoint(t.Context(), journal.Checkpoint{Seq: 4, Version: 1, Data: []byte(`{}`)}))
		if c, err := s.LoadCheckpoint(t.Context()); c.Seq != 4 || err != nil {
			t.Fatalf("got checkpoint %d, error %v", c.Seq, err)
		}
	})
}

// damages are faults that either engine must refuse, with what the refusal says.
var damages = []struct{ name, statements, want string }{
	{"a changed record", `UPDATE tizon_records SET data = '{"note":"other"}' WHERE seq = 3`, "record 3 fails its checksum"},
	{"a changed time", `UPDATE tizon_records SET at = 7 WHERE seq = 2`, "record 2 fails its checksum"},
	{"a gap", `DELETE FROM tizon_records WHERE seq = 2`, "record 2 is missing"},
	{"a lost tail", `DELETE FROM tizon_records WHERE seq > 2`, "end at 2, but once reached 4"},
	{"a missing table", `DROP TABLE tizon_checkpoints`, "tizon_checkpoints"},
	{"a missing column", `ALTER TABLE tizon_records DROP COLUMN kind`, "kind"},
}

func testCrowdedStart(t *testing.T, db string) {
	const crowd, numbers = 8, 5
	var group errgroup.Group
	var wins atomic.Int64
	for range crowd {
		group.Go(func() error {
			s, err := Open(t.Context(), db, "principal")
			if err != nil {
				return err
			}
			for seq := int64(1); seq <= numbers; seq++ {
				if err := s.Append(t.Context(), numbered(seq, seq)); err == nil {
					wins.Add(1)
				} else if !errors.Is(err, journal.ErrConflict) {
					return errors.Join(err, s.Close())
				}
			}
			return s.Close()
		})
	}
	testkit.NoError(t, group.Wait())
	if wins.Load() != numbers {
		t.Errorf("%d appends succeeded, want %d", wins.Load(), numbers)
	}
	wantLength(t, mustOpen(t, db), numbers)
}

func testSeparateKitchens(t *testing.T, db string) {
	fill(t, db)
	other, err := Open(t.Context(), db, `o'tra"; --`)
	testkit.NoError(t, err)
	defer other.Close()
	if c, err := other.LoadCheckpoint(t.Context()); c.Seq != 0 || err != nil {
		t.Fatalf("got checkpoint %d, error %v", c.Seq, err)
	}
	testkit.NoError(t, other.Append(t.Context(), numbered(1, 2)))
	wantLength(t, other, 2)
	wantLength(t, mustOpen(t, db), 5)
}

func benchmarkEngine(b *testing.B, database newDatabase) {
	s, last := mustOpen(b, database(b)), int64(10_000)
	testkit.NoError(b, s.Append(b.Context(), numbered(1, last)))
	b.Run("empty tail", func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			_, err := s.Read(b.Context(), last, 1000)
			testkit.NoError(b, err)
		}
	})
	b.Run("checked tail after a large record", func(b *testing.B) {
		last++
		menu := numbered(last, last)
		menu[0].Data = make([]byte, 1<<20)
		testkit.NoError(b, s.Append(b.Context(), menu))
		mark := menu[0].Mark()
		b.ReportAllocs()
		for b.Loop() {
			_, err := s.ReadAfter(b.Context(), mark, 1000)
			testkit.NoError(b, err)
		}
	})
	b.Run("append", func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			last++
			testkit.NoError(b, s.Append(b.Context(), numbered(last, last)))
		}
	})
}
