package kitchen_test

import (
	"bytes"
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/core/journal"
	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

var errDown = errors.New("connection reset")

// A faultyStore is a memory store whose answers a test can spoil.
type faultyStore struct {
	journal.Store
	append     func(write func() error) error
	read       func([]journal.Record) ([]journal.Record, error)
	checkpoint func(*journal.Checkpoint)
}

func (j *faultyStore) Append(ctx context.Context, records []journal.Record) error {
	write := func() error { return j.Store.Append(ctx, records) }
	if spoil := j.append; spoil != nil {
		j.append = nil
		return spoil(write)
	}
	return write()
}

func (j *faultyStore) Read(ctx context.Context, after int64, limit int) ([]journal.Record, error) {
	records := testkit.Must(j.Store.Read(ctx, after, limit))
	if j.read != nil {
		return j.read(records)
	}
	return records, nil
}

func (j *faultyStore) LoadCheckpoint(ctx context.Context) (journal.Checkpoint, error) {
	c := testkit.Must(j.Store.LoadCheckpoint(ctx))
	if j.checkpoint != nil {
		j.checkpoint(&c)
	}
	return c, nil
}

func newFaultyFixture(t *testing.T) (*fixture, *faultyStore) {
	j := &faultyStore{Store: journal.NewMemory()}
	return newFixtureOn(t, j, evening), j
}

func TestAnAppendOfUnknownOutcomeIsLookedAtNeverRepeated(t *testing.T) {
	f, j := newFaultyFixture(t)
	folio := f.place("agua")

	j.append = func(write func() error) error { return errors.Join(write(), errDown) }
	same(t, "state after a lost acknowledgement", testkit.Must(f.Advance(t.Context(), kitchen.Selection{Folio: folio})).Ticket.State, kitchen.Preparing)

	j.append = func(func() error) error { return errDown }
	err := failure(f.Advance(t.Context(), kitchen.Selection{Folio: folio}))
	same(t, "unconfirmed", errors.Is(err, journal.ErrUnconfirmed), true)
	same(t, "state after a lost write", f.view().Open[0].State, kitchen.Preparing)

	j.append = func(func() error) error { testkit.Must(f.reopen().Cancel(t.Context(), folio, "x")); return errDown }
	if err := failure(f.Advance(t.Context(), kitchen.Selection{Folio: folio})); !strings.Contains(err.Error(), "ya está cancelada") {
		t.Errorf("after another writer took the place: %v", err)
	}
}

func TestAKitchenRecoversWhenItsStoreDoes(t *testing.T) {
	f, j := newFaultyFixture(t)
	j.read = func([]journal.Record) ([]journal.Record, error) { return nil, errDown }
	for _, err := range []error{f.Journal.Health(t.Context()), failure(f.View(t.Context())), failure(f.Place(t.Context(), order("agua")))} {
		same(t, "failure", errors.Is(err, errDown), true)
		same(t, "leaks its cause", strings.Contains(journal.Explain(err).ES, errDown.Error()), false)
	}
	j.read = nil
	same(t, "first folio", f.place("agua"), 1)
}

func TestANewerOrDamagedJournalIsRefused(t *testing.T) {
	for words, spoil := range map[string]func(*journal.Record){
		`kind "tip_added"`:    func(r *journal.Record) { r.Kind = "tip_added" },
		"version 99":          func(r *journal.Record) { r.Version = 99 },
		"record 2 is missing": func(r *journal.Record) { r.Seq++ },
		"is damaged":          func(r *journal.Record) { r.Data = r.Data[:9] },
		"no ticket 9":         func(r *journal.Record) { r.Kind, r.Data = "ticket_moved", []byte(`{"folio":9,"to":"ready"}`) },
	} {
		f, j := newFaultyFixture(t)
		f.place("agua")
		j.read = func(records []journal.Record) ([]journal.Record, error) { spoil(&records[1]); return records, nil }
		_, err := kitchen.Open(t.Context(), j, kitchen.Options{})
		if !errors.Is(err, journal.ErrUnreadable) || !strings.Contains(err.Error(), words) {
			t.Errorf("got %v, want ErrUnreadable with %q", err, words)
		}
	}
}

func TestACheckpointSavesReadingAndIsNeverTrustedBlindly(t *testing.T) {
	f, j := newFaultyFixture(t)
	for range 500 {
		f.deliver(f.place("agua"))
	}
	read := 0
	j.read = func(records []journal.Record) ([]journal.Record, error) { read += len(records); return records, nil }
	f.reopen()
	if read > 400 {
		t.Errorf("start-up read %d of %d records", read, f.Journal.Version())
	}

	for name, spoil := range map[string]func(*journal.Checkpoint){
		"newer":   func(c *journal.Checkpoint) { c.Version++ },
		"cut":     func(c *journal.Checkpoint) { c.Data = c.Data[:len(c.Data)/2] },
		"altered": func(c *journal.Checkpoint) { c.Data = bytes.Replace(c.Data, []byte("38500"), []byte("38501"), 1) },
	} {
		j.checkpoint, read = spoil, 0
		same(t, name+": price", testkit.Must(f.reopen().View(t.Context())).Dishes[0].PriceCents, 38500)
		same(t, name+": replayed from the start", int64(read) >= f.Journal.Version(), true)
	}

	j.checkpoint = func(c *journal.Checkpoint) { c.Seq = f.Journal.Version() + 1 }
	_, err := kitchen.Open(t.Context(), j, kitchen.Options{})
	same(t, "a journal shorter than its checkpoint is refused", errors.Is(err, journal.ErrUnreadable), true)
}

func TestMovedClosesWhenAnotherWriteIsSeen(t *testing.T) {
	f := newFixture(t, evening)
	moved := f.Journal.Moved(f.Journal.Version())
	isClosed := func(c <-chan struct{}) bool {
		select {
		case <-c:
			return true
		default:
			return false
		}
	}
	f.view()
	same(t, "after a read", isClosed(moved), false)
	testkit.Must(f.reopen().Place(t.Context(), order("agua")))
	same(t, "refresh", f.Journal.Refresh(t.Context()), nil)
	same(t, "after a write", isClosed(moved), true)
	same(t, "for an old version", isClosed(f.Journal.Moved(0)), true)
}

func TestAZoneIsKeptUnderItsCanonicalName(t *testing.T) {
	f := newFixture(t, evening)
	testkit.Must(f.Configure(t.Context(), kitchen.Settings{Zone: "America/New_york"}))
	same(t, "stored", strings.Contains(export(f.Kitchen), `"zone":"America/New_York"`), true)

	const misspelt = `{"seq":1,"at":0,"kind":"settings_changed","version":1,"data":{"zone":"America/Mexico_city","cutoff":"04:00","currency":"MXN"}}` + "\n"
	k := emptyKitchen()
	testkit.Must(restoreWhole(k, strings.NewReader(misspelt)))
	same(t, "zone of a journal that holds a misspelling", testkit.Must(k.View(t.Context())).Settings.Zone, "America/Mexico_City")
	same(t, "its backup", testkit.WithoutChecksums(export(k)), misspelt)
}
