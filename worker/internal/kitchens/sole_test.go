package kitchens

import (
	"context"
	"errors"
	"testing"

	"github.com/tizon-mcp/tizon/core/kitchen"
)

// unconfirmed counts its reads, and reports a failure for each append that it keeps.
type unconfirmed struct {
	kitchen.Journal
	reads int
}

func (j *unconfirmed) Read(ctx context.Context, after int64, limit int) ([]kitchen.Record, error) {
	j.reads++
	return j.Journal.Read(ctx, after, limit)
}

func (j *unconfirmed) Append(ctx context.Context, records []kitchen.Record) error {
	return errors.Join(j.Journal.Append(ctx, records), kitchen.ErrUnconfirmed)
}

func TestSoleWriterAsksStorageOnlyWhenItMayHaveMore(t *testing.T) {
	storage := &unconfirmed{Journal: kitchen.NewMemoryJournal()}
	j := &soleWriter{Journal: storage}
	expect := func(after int64, limit, records, reads int) {
		t.Helper()
		got, err := j.Read(t.Context(), after, limit)
		if err != nil || len(got) != records || storage.reads != reads {
			t.Fatalf("after %d: %d records, %d reads, %v; want %d and %d", after, len(got), storage.reads, err, records, reads)
		}
	}
	expect(0, 10, 0, 1)
	expect(0, 10, 0, 1)
	if err := j.Append(t.Context(), []kitchen.Record{{Seq: 1}, {Seq: 2}}); !errors.Is(err, kitchen.ErrUnconfirmed) {
		t.Fatal(err)
	}
	expect(0, 1, 1, 2)
	expect(1, 10, 1, 3)
	expect(2, 10, 0, 3)
	expect(0, 10, 2, 4)
}
