package store

import (
	"fmt"
	"testing"
	"time"

	"github.com/tizon-mcp/tizon/core/journal"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

// A newDatabase returns the --db value of a database that holds nothing yet.
type newDatabase func(testing.TB) string

func mustOpen(t testing.TB, db string) *Store {
	t.Helper()
	return mustOpenWithin(t, db, time.Minute)
}

func mustOpenWithin(t testing.TB, db string, timeout time.Duration) *Store {
	t.Helper()
	s, err := open(t.Context(), db, "principal", true, time.Minute)
	testkit.NoError(t, err)
	s.reads.timeout, s.writes.timeout = timeout, timeout
	t.Cleanup(func() { testkit.NoError(t, s.Close()) })
	return s
}

// numbered returns the records first to last.
func numbered(first, last int64) []journal.Record {
	var records []journal.Record
	for seq := first; seq <= last; seq++ {
		records = append(records, journal.Record{Seq: seq, At: 1000 * seq, Kind: "noted", Version: 1, Data: fmt.Appendf(nil, `{"note":"número %d"}`, seq)})
	}
	return records
}

func wantLength(t testing.TB, s *Store, want int) {
	t.Helper()
	records, err := s.Read(t.Context(), 0, want+10)
	testkit.NoError(t, err)
	if len(records) != want {
		t.Fatalf("the journal has %d records, want %d", len(records), want)
	}
}

// fill leaves five records and a checkpoint at the fourth in a closed store.
func fill(t testing.TB, db string) {
	t.Helper()
	s := mustOpen(t, db)
	testkit.NoError(t, s.Append(t.Context(), numbered(1, 5)))
	testkit.NoError(t, s.SaveCheckpoint(t.Context(), journal.Checkpoint{Seq: 4, Version: 1, Data: []byte(`{}`)}))
	testkit.NoError(t, s.Close())
}

// readAll does what a start and an export do, and returns the first refusal.
func readAll(t testing.TB, db string) error {
	s, err := Open(t.Context(), db, "principal")
	if err != nil {
		return err
	}
	defer func() { testkit.NoError(t, s.Close()) }()
	if _, err := s.LoadCheckpoint(t.Context()); err != nil {
		return err
	}
	_, err = s.Read(t.Context(), 0, 1000)
	return err
}
