package api_test

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/mcp/access"
	"github.com/tizon-mcp/tizon/internal/protocol"
)

// An unsteadyJournal can fail, or let another replica write first.
type unsteadyJournal struct {
	kitchen.Journal
	readErr, appendErr error
	beforeAppend       func() // runs once
}

func (j *unsteadyJournal) Read(ctx context.Context, after int64, limit int) ([]kitchen.Record, error) {
	if j.readErr != nil {
		return nil, j.readErr
	}
	return j.Journal.Read(ctx, after, limit)
}

func (j *unsteadyJournal) Append(ctx context.Context, records []kitchen.Record) error {
	if first := j.beforeAppend; first != nil {
		j.beforeAppend = nil
		first()
	}
	if j.appendErr != nil {
		return j.appendErr
	}
	return j.Journal.Append(ctx, records)
}

// newReplicas returns two servers of one kitchen, and the first one's journal.
func newReplicas(t *testing.T) (one, other *kept, journal *unsteadyJournal) {
	one = newKept(t)
	other = newKept(t, func(a *access.Config) { a.Now = one.access.Now })
	journal = &unsteadyJournal{Journal: one.journal}
	one.journal, other.journal = journal, one.journal
	one.restart()
	other.restart()
	return one, other, journal
}

func TestOfTwoReplicasOnlyOneRedeemsALink(t *testing.T) {
	slow, fast, journal := newReplicas(t)
	link := slow.link()
	var key protocol.Key
	journal.beforeAppend = func() { key = decode[protocol.Key](fast.pair(link.Code).is(200)) }
	slow.pair(link.Code).isProblem(401, protocol.DeadLinkCode, "")
	slow.write(key.Secret).is(200)
}

func TestACodeRedeemedAtTwoReplicasLeavesNoGrant(t *testing.T) {
	slow, fast, journal := newReplicas(t)
	trading := slow.trading(asking(slow.register(callback), ""))
	var granted tokens
	journal.beforeAppend = func() {
		granted = fast.tokensFor(trading)
		fast.read(granted.Access).is(200)
	}
	slow.trade(trading).isOAuthError("invalid_grant")
	fast.read(granted.Access).is(401)
}

func TestOfTwoRefreshesAtOnceTheClientMayKeepEitherReply(t *testing.T) {
	for _, keptReply := range []string{"faster", "slower"} {
		slow, fast, journal := newReplicas(t)
		first, replies := slow.grant(""), map[string]tokens{}
		journal.beforeAppend = func() { replies["faster"] = fast.tokensFor(first.refreshing()) }
		replies["slower"] = slow.tokensFor(first.refreshing())
		fast.read(replies[keptReply].Access).is(200)
		slow.now = slow.now.Add(time.Hour)
		slow.read(fast.tokensFor(replies[keptReply].refreshing()).Access).is(200)
	}
}

func TestARevocationAtAnotherReplicaBeatsARefreshAndAWrite(t *testing.T) {
	slow, fast, journal := newReplicas(t)
	granted := slow.grant("")
	journal.beforeAppend = func() { fast.revoke(fast.keys()[0].ID) }
	slow.trade(granted.refreshing()).isOAuthError("invalid_grant")

	key := slow.key("Oficina", protocol.Owner)
	journal.beforeAppend = func() { fast.revoke(key.ID) }
	slow.do("POST /api/llaves", `{"nombre":"Copia","rol":"dueno"}`, bearer(key.Secret)).is(401)
	if keys := slow.keys(); len(keys) > 0 {
		t.Errorf("the list has %+v", keys)
	}
}

// A client discards a credential that is refused, so an outage must never look like that.
func TestWhileTheStoreIsDownNoCredentialIsRefusedOrUsedUp(t *testing.T) {
	down := errors.New("the store is down")
	for _, outage := range []struct{ read, write error }{{down, down}, {nil, down}} {
		f, _, journal := newReplicas(t)
		key, link, granted := f.key("Oficina", protocol.Owner), f.link(), f.grant("")
		asked := asking(granted.client, "")
		trading := f.trading(asked)

		journal.readErr, journal.appendErr = outage.read, outage.write
		replies := []reply{f.do("POST /api/comandas", anOrder, bearer(key.Secret)), f.pair(link.Code), f.trade(trading), f.trade(granted.refreshing()), f.consent(asked, key.Secret)}
		if outage.read != nil {
			replies = append(replies, f.read(key.Secret), f.read(granted.Access))
		}
		for _, r := range replies {
			r.isProblem(503, "almacen_no_disponible", "").has("WWW-Authenticate", "")
		}

		journal.readErr, journal.appendErr = nil, nil
		f.now = f.now.Add(2 * time.Minute)
		f.pair(link.Code).is(200)
		f.trade(granted.refreshing()).is(200)
		f.trade(trading).is(200)
	}
}
