package store

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/tizon-mcp/tizon/core/journal"
	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/teach"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

// A replica is a kitchen with a store of its own, and the losses that it reported.
type replica struct {
	*kitchen.Kitchen
	t      *testing.T
	store  *interruptedStore
	losses []kitchen.Loss
}

// An interruptedStore lets a test act between a command's read and its append.
type interruptedStore struct {
	*Store
	beforeAppend func()
}

func (s *interruptedStore) AppendAfter(ctx context.Context, last journal.Mark, records []journal.Record) error {
	if interrupt := s.beforeAppend; interrupt != nil {
		s.beforeAppend = nil
		interrupt()
	}
	return s.Store.AppendAfter(ctx, last, records)
}

func openReplica(t *testing.T, db string) *replica {
	r := &replica{t: t, store: &interruptedStore{Store: mustOpen(t, db)}}
	r.Kitchen = testkit.Must(kitchen.Open(t.Context(), r.store, kitchen.Options{
		Lost: func(loss kitchen.Loss) { r.losses = append(r.losses, loss) },
	}))
	testkit.Must(r.ImportMenu(t.Context(), []kitchen.Listing{{Name: "Flan"}}, kitchen.ImportOptions{}))
	return r
}

func (r *replica) order(tables ...string) {
	for _, table := range tables {
		testkit.Must(r.Place(r.t.Context(), kitchen.Order{Table: table, Items: []kitchen.Item{{Dish: "flan", Quantity: 1}}}))
	}
}

func (r *replica) wantTables(want ...string) {
	r.t.Helper()
	var got []string
	for _, ticket := range testkit.Must(r.View(r.t.Context())).Open {
		got = append(got, ticket.Table)
	}
	if !slices.Equal(got, want) {
		r.t.Errorf("the open tables are %v, want %v", got, want)
	}
}

func (r *replica) wantLoss(want kitchen.Loss) {
	r.t.Helper()
	if !reflect.DeepEqual(r.losses, []kitchen.Loss{want}) {
		r.t.Errorf("the losses are %+v, want %+v", r.losses, want)
	}
}

// checkpointNow places an order that is large enough to be followed by a checkpoint.
func (r *replica) checkpointNow(table string) {
	items := make([]kitchen.Item, 100)
	for i := range items {
		items[i] = kitchen.Item{Dish: "flan", Quantity: 1, Note: fmt.Sprintf("%0400d", i)}
	}
	testkit.Must(r.Place(r.t.Context(), kitchen.Order{Table: table, Items: items}))
	if c := testkit.Must(r.store.LoadCheckpoint(r.t.Context())); c.Seq != r.Journal.Version() {
		r.t.Fatalf("the checkpoint is at %d, want %d", c.Seq, r.Journal.Version())
	}
}

type writerFunc func()

func (f writerFunc) Write(p []byte) (int, error) {
	f()
	return len(p), nil
}

// testRollbacks takes records away from open kitchens. Record 1 is the menu, and record 2 an order that stays.
func testRollbacks(t *testing.T, database newDatabase, exec func(t testing.TB, db, statements string)) {
	run := func(name string, test func(t *testing.T, db string, a *replica, rollBack func())) {
		t.Run(name, func(t *testing.T) {
			db := database(t)
			a := openReplica(t, db)
			a.order("kept")
			test(t, db, a, func() { exec(t, db, `DELETE FROM tizon_records WHERE seq > 2`) })
		})
	}
	for name, written := range map[string][]string{"shorter": nil, "as long": {"b1", "b2"}, "longer": {"b1", "b2", "b3"}} {
		run("a history that is "+name+" replaces the lost one", func(t *testing.T, db string, a *replica, rollBack func()) {
			testkit.Must(a.Advance(t.Context(), kitchen.Selection{Folio: 1}))
			a.order("lost")
			before, moved := testkit.Must(a.View(t.Context())), a.Journal.Moved(a.Journal.Version())
			rollBack()
			openReplica(t, db).order(written...)

			a.wantTables(append([]string{"kept"}, written...)...)
			a.wantLoss(kitchen.Loss{First: 3, Last: 4, Folios: []int{1, 2}})
			select {
			case <-moved:
			default:
				t.Error("those who wait were not woken")
			}
			if a.Journal.IsLatest(before.Version, before.Digest) {
				t.Error("a view of the lost history passes for the latest")
			}
		})
	}
	run("a rollback just before an append makes the command decide again", func(t *testing.T, db string, a *replica, rollBack func()) {
		a.order("lost")
		a.store.beforeAppend = func() {
			rollBack()
			testkit.Must(openReplica(t, db).Advance(t.Context(), kitchen.Selection{Folio: 1}))
		}
		_, err := a.Advance(t.Context(), kitchen.Selection{Folio: 2})
		if refusal, ok := errors.AsType[*teach.Refusal](err); !ok || refusal.Code != kitchen.CodeUnknownFolio {
			t.Errorf("advancing the lost ticket gave %v", err)
		}
		wantLength(t, a.store.Store, 4) // the other replica's move, and the record of the loss
	})
	run("a checkpoint past the end is replaced", func(t *testing.T, db string, a *replica, rollBack func()) {
		a.checkpointNow("lost")
		started := openReplica(t, db)
		rollBack()
		started.wantTables("kept")
		started.wantLoss(kitchen.Loss{First: 3, Last: 3, Folios: []int{2}, MaybeMore: true})
		openReplica(t, db).wantTables("kept")
	})
	run("a checkpoint of the lost history is ignored", func(t *testing.T, db string, a *replica, rollBack func()) {
		b := openReplica(t, db)
		a.checkpointNow("lost")
		rollBack()
		b.order("b1")
		a.wantTables("kept", "b1")
		openReplica(t, db).wantTables("kept", "b1")
	})
	run("an export that spans a rollback fails", func(t *testing.T, _ string, a *replica, rollBack func()) {
		a.order("lost")
		if err := a.Journal.Export(t.Context(), writerFunc(rollBack), 0, math.MaxInt64); !errors.Is(err, journal.ErrRolledBack) {
			t.Errorf("got %v", err)
		}
		testkit.NoError(t, a.Journal.Export(t.Context(), io.Discard, 0, math.MaxInt64))
	})
}
