package api_test

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/tizon-mcp/tizon/core/journal"
	"github.com/tizon-mcp/tizon/core/mcp/access"
	"github.com/tizon-mcp/tizon/internal/protocol"
)

// An unsteadyJournal can fail, or let another replica write first.
type unsteadyJournal struct {
	journal.Store
	readErr, appendErr error
	beforeAppend       func() // runs once
}

func (j *unsteadyJournal) Read(ctx context.Context, after int64, limit int) ([]journal.Record, error) {
	if j.readErr != nil {
		return nil, j.readErr
	}
	return j.Store.Read(ctx, after, limit)
}

func (j *unsteadyJournal) Append(ctx context.Context, records []journal.Record) error {
	if first := j.beforeAppend; first != nil {
		j.beforeAppend = nil
		first()
	}
	if j.appendErr != nil {
		return j.appendErr
	}
	return j.Store.Append(ctx, records)
}

// newReplicas returns two servers of one kitchen, and the first one's journal.
func newReplicas(t *testing.T) (one, other *kept, store *unsteadyJournal) {
	one = newKept(t)
	other = newKept(t, func(a *access.Config) { a.Now = one.access.Now })
	store = &unsteadyJournal{Store: one.store}
	one.store, other.store = store, one.store
	one.restart()
	other.restart()
	return one, other, store
}

func TestOfTwoReplicasOnlyOneRedeemsALink(t *testing.T) {
	slow, fast, store := newReplicas(t)
	link := slow.link()
	var key protocol.Key
	store.beforeAppend = func() { key = decode[protocol.Key](fast.pair(link.Code).is(200)) }
	slow.pair(link.Code).isProblem(401, protocol.DeadLinkCode, "")
	slow.write(key.Secret).is(200)
}

func TestACodeRedeemedAtTwoReplicasLeavesNoGrant(t *testing.T) {
	slow, fast, store := newReplicas(t)
	trading := slow.trading(asking(slow.register(callback), ""))
	var granted tokens
	store.beforeAppend = func() {
		granted = fast.tokensFor(trading)
		fast.read(granted.Access).is(200)
	}
	slow.trade(trading).isOAuthError("invalid_grant")
	fast.read(granted.Access).is(401)
}

func TestOfTwoRefreshesAtOnceTheClientMayKeepEitherReply(t *testing.T) {
	for _, keptReply := range []string{"faster", "slower"} {
		slow, fast, store := newReplicas(t)
		first, replies := slow.grant(""), map[string]tokens{}
		store.beforeAppend = func() { replies["faster"] = fast.tokensFor(first.refreshing()) }
		replies["slower"] = slow.tokensFor(first.refreshing())
		fast.read(replies[keptReply].Access).is(200)
		slow.now = slow.now.Add(time.Hour)
		slow.read(fast.tokensFor(replies[keptReply].refreshing()).Access).is(200)
	}
}

func TestARevocationAtAnotherReplicaBeatsARefreshAndAWrite(t *testing.T) {
	slow, fast, store := newReplicas(t)
	granted := slow.grant("")
	store.beforeAppend = func() { fast.revoke(fast.keys()[0].ID) }
	slow.trade(granted.refreshing()).isOAuthError("invalid_grant")

	key := slow.key("Oficina", protocol.Owner)
	store.beforeAppend = func() { fast.revoke(key.ID) }
	slow.do("POST /api/llaves", `{"nombre":"Copia","rol":"dueno"}`, bearer(key.Secret)).is(401)
	if keys := slow.keys(); len(keys) > 0 {
		t.Errorf("the list has %+v", keys)
	}
}

// A client discards a credential that is refused, so an outage must never look like that.
func TestWhileTheStoreIsDownNoCredentialIsRefusedOrUsedUp(t *testing.T) {
	down := errors.New("the store is down")
	for _, outage := range []struct{ read, write error }{{down, down}, {nil, down}} {
		f, _, store := newReplicas(t)
		key, link, granted := f.key("Oficina", protocol.Owner), f.link(), f.grant("")
		asked := asking(granted.client, "")
		trading := f.trading(asked)

		store.readErr, store.appendErr = outage.read, outage.write
		replies := []reply{f.do("POST /api/comandas", anOrder, bearer(key.Secret)), f.pair(link.Code), f.consent(asked, key.Secret)}
		if outage.read != nil {
			replies = append(replies, f.read(key.Secret), f.read(granted.Access))
		}
		for _, r := range replies {
			r.isProblem(503, "almacen_no_disponible", "").has("WWW-Authenticate", "")
		}
		for _, r := range []reply{f.trade(trading), f.trade(granted.refreshing()), f.signOut(granted.Refresh, granted.client)} {
			r.has("Retry-After", "2").is(503, `"code":"almacen_no_disponible"`).isOAuthFailure(503, "temporarily_unavailable")
		}

		store.readErr, store.appendErr = nil, nil
		f.now = f.now.Add(2 * time.Minute)
		f.pair(link.Code).is(200)
		f.trade(granted.refreshing()).is(200)
		f.trade(trading).is(200)
	}
}
