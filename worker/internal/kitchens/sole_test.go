package kitchens

import (
	"context"
	"errors"
	"testing"

	"github.com/tizon-mcp/tizon/core/journal"
)

// unconfirmed counts its reads, and reports a failure for each append that it keeps.
type unconfirmed struct {
	journal.Store
	reads int
}

func (j *unconfirmed) Read(ctx context.Context, after int64, limit int) ([]journal.Record, error) {
	j.reads++
	return j.Store.Read(ctx, after, limit)
}

func (j *unconfirmed) Append(ctx context.Context, records []journal.Record) error {
	return errors.Join(j.Store.Append(ctx, records), journal.ErrUnconfirmed)
}

func TestSoleWriterAsksStorageOnlyWhenItMayHaveMore(t *testing.T) {
	storage := &unconfirmed{Store: journal.NewMemory()}
	j := &soleWriter{Store: storage}
	expect := func(after int64, limit, records, reads int) {
		t.Helper()
		got, err := j.Read(t.Context(), after, limit)
		if err != nil || len(got) != records || storage.reads != reads {
			t.Fatalf("after %d: %d records, %d reads, %v; want %d and %d", after, len(got), storage.reads, err, records, reads)
		}
	}
	expect(0, 10, 0, 1)
	expect(0, 10, 0, 1)
	if err := j.Append(t.Context(), []journal.Record{{Seq: 1}, {Seq: 2}}); !errors.Is(err, journal.ErrUnconfirmed) {
		t.Fatal(err)
	}
	expect(0, 1, 1, 2)
	expect(1, 10, 1, 3)
	expect(2, 10, 0, 3)
	expect(0, 10, 2, 4)
}
