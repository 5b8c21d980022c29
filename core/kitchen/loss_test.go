package kitchen_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/tizon-mcp/tizon/core/journal"
	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/mcp/access/keystore"
	"github.com/tizon-mcp/tizon/core/teach"
	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

// A rewindingStore is a CheckedStore in memory, which a test can take back in time.
type rewindingStore struct {
	journal.Store
	readOnly bool
}

func (j *rewindingStore) goBackTo(seq int64) {
	kept := testkit.Must(j.Read(context.Background(), 0, int(seq)))
	j.Store = journal.NewMemory()
	_ = j.Append(context.Background(), kept) // an empty journal takes them
}

func (j *rewindingStore) Confirm(ctx context.Context, last journal.Mark) error {
	if last.Seq == 0 {
		return nil
	}
	if found := testkit.Must(j.Read(ctx, last.Seq-1, 1)); len(found) == 0 || found[0].Mark() != last {
		return journal.ErrRolledBack
	}
	return nil
}

func (j *rewindingStore) ReadAfter(ctx context.Context, last journal.Mark, limit int) ([]journal.Record, error) {
	if err := j.Confirm(ctx, last); err != nil {
		return nil, err
	}
	return j.Read(ctx, last.Seq, limit)
}

func (j *rewindingStore) AppendAfter(ctx context.Context, last journal.Mark, records []journal.Record) error {
	switch {
	case j.readOnly:
		return errDown
	case j.Confirm(ctx, last) != nil:
		return journal.ErrConflict
	}
	return j.Append(ctx, records)
}

func (j *rewindingStore) ReplaceCheckpoint(ctx context.Context, _ journal.Mark, c journal.Checkpoint) error {
	return j.SaveCheckpoint(ctx, c)
}

func newRewindingFixture(t *testing.T) (*fixture, *rewindingStore) {
	j := &rewindingStore{Store: journal.NewMemory()}
	return newFixtureOn(t, j, evening), j
}

// another starts a process on the fixture's journal.
func (f *fixture) another() *fixture {
	other := *f
	other.Kitchen = f.reopen()
	return &other
}

func (f *fixture) wantLost(want string) {
	f.t.Helper()
	var named []string
	if loss := f.view().Recovery.Loss; loss != nil {
		for _, t := range loss.Tickets {
			named = append(named, fmt.Sprintf("#%d at %s%s", t.Folio, t.Table, map[bool]string{true: " (changes)"}[t.OnlyChanges]))
		}
	}
	same(f.t, "the lost tickets", strings.Join(named, ", "), want)
}

func (f *fixture) issueDeviceKey(redeemWithin time.Duration) string {
	return testkit.Must(f.Keys.IssueKey(f.t.Context(), keystore.Key{Name: "Tableta", Role: protocol.Service}, redeemWithin)).ID
}

func (f *fixture) wantDeadKey(id string) {
	f.t.Helper()
	err := failure(f.Keys.Key(f.t.Context(), id))
	if refusal, ok := errors.AsType[*teach.Refusal](err); !ok || refusal.Code != keystore.CodeDead {
		f.t.Errorf("the key gave %v, want it refused as dead", err)
	}
}

func TestLostFoliosAreSkippedAndNamedByEveryProcess(t *testing.T) {
	f, j := newRewindingFixture(t)
	f.place("agua")
	before := f.Journal.Version()
	testkit.Must(f.Cancel(t.Context(), 1, "se fue"))
	f.place("agua")
	f.place("agua")
	twin := f.another()
	j.goBackTo(before)

	const lost = "#1 at 7 (changes), #2 at 7, #3 at 7"
	f.wantLost(lost)
	twin.wantLost(lost)
	same(t, "records, with one for the two that saw the loss", twin.Journal.Version(), before+1)
	later := f.another()
	later.wantLost(lost)
	same(t, "the next folio", later.place("agua"), 4)

	j.goBackTo(before) // which takes the record of the first loss too
	f.wantLost(lost)
	later.wantLost(lost + ", #4 at 7")
	same(t, "the folio after a second rollback", f.place("agua"), 5)

	f.now = f.now.Add(24 * time.Hour)
	f.wantLost(lost + ", #4 at 7")
	f.now = f.now.Add(24 * time.Hour)
	same(t, "the loss, two shifts later", f.view().Recovery.Loss, nil)
}

func TestAFolioThatAnUnawareProcessReusedIsStillNamed(t *testing.T) {
	f, j := newRewindingFixture(t)
	f.place("agua")
	f.place("agua")
	j.goBackTo(1)
	f.now = f.now.Add(time.Minute)
	testkit.Must(f.reopen().Place(t.Context(), kitchen.Order{Table: "9", Items: order("agua").Items}))
	f.wantLost("#1 at 7, #2 at 7")
	same(t, "the next folio", f.place("agua"), 3)
}

func TestARevocationOutlivesARollback(t *testing.T) {
	f, j := newRewindingFixture(t)
	lost, trusted, link := f.issueDeviceKey(0), f.issueDeviceKey(0), f.issueDeviceKey(time.Hour)
	before := f.Journal.Version()
	testkit.NoError(t, f.Keys.RevokeKey(t.Context(), lost))
	testkit.Must(f.Keys.RedeemLink(t.Context(), link))
	for range 400 {
		f.place("agua")
	}
	// This one starts from a checkpoint, and so never read the record of the revocation.
	same(t, "has a checkpoint", testkit.Must(j.LoadCheckpoint(t.Context())).Seq > before+2, true)
	witness := f.another()
	j.goBackTo(before)
	newer := f.another().issueDeviceKey(0)

	witness.wantDeadKey(lost)
	later := f.another()
	later.wantDeadKey(lost)
	later.refuses(keystore.CodeDead, "", func() error { return failure(later.Keys.RedeemLink(t.Context(), link)) })
	for _, id := range []string{trusted, newer, link} {
		same(t, "pending", testkit.Must(later.Keys.Key(t.Context(), id)).Pending, false)
	}
	loss := later.view().Recovery.Loss
	same(t, "the tickets named, and whether there may be more", fmt.Sprint(len(loss.Tickets), loss.MaybeMore), "200 true")
	same(t, "the next folio", later.place("agua"), 401)
}

func TestAGrantThatWasReplacedOrReusedStaysDeadAfterARollback(t *testing.T) {
	f, j := newRewindingFixture(t)
	useCode := func(id, holder string) error {
		return failure(f.Keys.RenewGrant(t.Context(), keystore.Renewal{ID: id, Holder: holder, Replace: true}))
	}
	consent := func(holder string) string {
		id := testkit.Must(f.Keys.IssueKey(t.Context(), keystore.Key{Name: "Asistente", Role: protocol.Reader, Client: "a.example"}, time.Minute)).ID
		testkit.NoError(t, useCode(id, holder))
		return id
	}
	replaced, reused, sound := consent("a"), consent("b"), consent("c")
	before := f.Journal.Version()
	consent("a")
	same(t, "using a code twice", teach.CodeOf(useCode(reused, "b")), keystore.CodeDead)
	j.goBackTo(before)
	f.view()

	later := f.another()
	later.wantDeadKey(replaced)
	later.wantDeadKey(reused)
	testkit.Must(later.Keys.Key(t.Context(), sound))
}

func TestARevocationHoldsWhileTheLossCannotBeWritten(t *testing.T) {
	f, j := newRewindingFixture(t)
	lost := f.issueDeviceKey(0)
	f.place("agua")
	testkit.NoError(t, f.Keys.RevokeKey(t.Context(), lost))
	j.goBackTo(2)
	j.readOnly = true
	f.wantDeadKey(lost)
	same(t, "open tickets", len(f.view().Open), 0)
	testkit.WantError(t, failure(f.Place(t.Context(), order("agua"))), errDown.Error())

	j.readOnly = false
	same(t, "the next folio", f.place("agua"), 2)
	f.another().wantDeadKey(lost)
}

func TestAStoreThatIsEmptiedCanBeRestoredUnderARunningProcess(t *testing.T) {
	f, j := newRewindingFixture(t)
	lost := f.issueDeviceKey(0)
	yesterday := export(f.Kitchen)
	f.place("agua")
	testkit.NoError(t, f.Keys.RevokeKey(t.Context(), lost))
	j.goBackTo(0)
	same(t, "records, once it has noticed", f.view().Version, 0)

	testkit.Must(f.reopen().Journal.Restore(t.Context(), strings.NewReader(yesterday), journal.RestoreOptions{KeepKeys: true}))
	f.wantLost("#1 at 7")
	f.another().wantDeadKey(lost)
}

func TestAHistoryThatComesBackIsNoLoss(t *testing.T) {
	f, j := newRewindingFixture(t)
	f.place("agua")
	all := testkit.Must(j.Read(t.Context(), 0, math.MaxInt32))
	j.goBackTo(0)
	f.view()
	testkit.NoError(t, j.Append(t.Context(), all))
	same(t, "the loss", f.view().Recovery.Loss, nil)
}
