package api_test

// These follow a grant from its consent to its end.

import (
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

func (f *kept) reused() []protocol.Key {
	f.t.Helper()
	return decode[protocol.Keys](f.do("GET /api/llaves", "", bearer(ownerToken)).is(200)).Reused
}

func (f *kept) signOut(token, client string) reply {
	return f.do("POST /oauth/revocar", url.Values{"token": {token}, "client_id": {client}, "token_type_hint": {"otro"}}.Encode(), formType)
}

func TestANewConsentReplacesTheOldOneOnceItsCodeIsUsed(t *testing.T) {
	f := newKept(t)
	old, neighbour := f.grant("cocina:leer"), f.grant("cocina:leer")
	trading := f.trading(asking(old.client, "cocina:operar"))
	f.read(old.Access).is(200) // a consent that is abandoned must not cut the assistant off

	current := f.tokensFor(trading)
	f.restart()
	f.write(current.Access).is(200)
	f.read(neighbour.Access).is(200)
	f.read(old.Access).is(401)
	f.trade(old.refreshing()).isOAuthError("invalid_grant")
	if keys := f.keys(); len(keys) != 2 || len(f.reused()) != 0 {
		t.Errorf("the list is %+v, and %+v were reused", keys, f.reused())
	}
}

func TestConsentingAgainAndAgainNeverFillsTheList(t *testing.T) {
	f := newKept(t)
	asked := asking(f.register(callback), "")
	for range protocol.MaxKeys + 1 {
		f.tokensFor(f.trading(asked))
	}
	if keys := f.keys(); len(keys) != 1 {
		t.Errorf("the list has %d grants", len(keys))
	}
}

func TestTwoPeopleMayUseOnePublishedClient(t *testing.T) {
	f := newKept(t)
	f.documents[documentURL] = publishedDocument
	asked := asking(documentURL, "")
	f.showConsent(asked).is(200, "el nuevo lo reemplaza", `name="conservar"`)
	first, second := f.tokensFor(f.trading(asked)), f.tokensFor(f.trading(asked.with("conservar", "1")))
	f.read(f.tokensFor(second.refreshing()).Access).is(200)
	f.read(f.tokensFor(first.refreshing()).Access).is(200)

	// That choice is the owner's, so a client cannot have it made beforehand.
	if page := f.showConsent(asked.with("conservar", "1").with("alcance", "cocina:operar")).Body.String(); strings.Count(page, " checked>") != 1 || !strings.Contains(page, `"cocina:leer" checked`) {
		t.Errorf("the page is:\n%s", page)
	}
}

func TestTwoWindowsMayShareARefreshTokenForAnHour(t *testing.T) {
	f := newKept(t)
	shared := f.grant("cocina:operar")
	f.now = f.now.Add(6 * time.Hour)
	busy := shared
	for range 4 {
		busy = f.tokensFor(busy.refreshing())
		f.now = f.now.Add(15*time.Minute - time.Second)
	}
	f.restart()
	late := f.tokensFor(shared.refreshing())
	f.write(late.Access).is(200)

	for range 8 {
		f.now = f.now.Add(15 * time.Minute)
		late, busy = f.tokensFor(late.refreshing()), f.tokensFor(busy.refreshing())
	}
	f.write(late.Access).is(200)
	f.write(busy.Access).is(200)
	if log := f.log.String(); strings.Contains(log, "WARN") {
		t.Errorf("the log is:\n%s", log)
	}
}

func TestARevocationForReuseIsLoggedAndShownToTheOwner(t *testing.T) {
	f := newKept(t)
	stolen := f.grant("")
	id, current := f.keys()[0].ID, f.tokensFor(stolen.refreshing())
	f.now = f.now.Add(time.Hour)
	current = f.tokensFor(current.refreshing())
	f.trade(stolen.refreshing()).isOAuthError("invalid_grant")
	f.read(current.Access).is(401)
	f.trade(current.refreshing()).isOAuthError("invalid_grant")
	if log := f.log.String(); strings.Count(log, "level=WARN") != 1 || !strings.Contains(log, "used again") || !strings.Contains(log, "grant="+id+" name=Asistente") {
		t.Errorf("the log is:\n%s", log)
	}

	// Nothing that the client does takes the notice away, and the owner cannot revive the grant.
	f.signOut(current.Refresh, current.client).is(200)
	again := f.tokensFor(f.trading(asking(stolen.client, "")))
	f.admit(id).is(404)
	f.restart()
	if keys, reused := f.keys(), f.reused(); len(keys) != 1 || len(reused) != 1 || reused[0].ID != id || !reused[0].Reused.Equal(f.now) {
		t.Fatalf("the keys are %+v, and the reused %+v", keys, reused)
	}
	f.revoke(id)
	f.read(again.Access).is(200)
	if reused := f.reused(); len(reused) != 0 {
		t.Errorf("the notice stayed: %+v", reused)
	}
}

func TestANoticeOfReuseLastsThirtyDays(t *testing.T) {
	f := newKept(t)
	trading := f.trading(asking(f.register(callback), ""))
	f.trade(trading).is(200)
	f.trade(trading).isOAuthError("invalid_grant")
	for _, c := range []struct{ days, want int }{{29, 1}, {1, 0}} {
		if f.now = f.now.AddDate(0, 0, c.days); len(f.reused()) != c.want {
			t.Errorf("on %v the notices are %+v", f.now, f.reused())
		}
	}
}

func TestARefreshNeedsNoClientIDAndIsNarrowedOnlyByOurScope(t *testing.T) {
	f := newKept(t)
	granted := f.grant("cocina:operar")
	f.trade(granted.refreshing().with("client_id", "").with("scope", "offline_access")).is(200, `"scope":"cocina:leer cocina:operar"`)
}

func TestAHostThatSignsOutEndsItsGrant(t *testing.T) {
	f := newKept(t)
	f.do("GET /.well-known/oauth-authorization-server", "").is(200, `"revocation_endpoint":"`+issuer+`/oauth/revocar"`, `"revocation_endpoint_auth_methods_supported":["none"]`)
	other := f.grant("")
	for _, pick := range []func(tokens) string{func(t tokens) string { return t.Refresh }, func(t tokens) string { return t.Access }} {
		granted := f.grant("")
		f.signOut(pick(granted), other.client).isOAuthError("invalid_grant")
		f.read(granted.Access).is(200)
		for range 2 {
			f.signOut(pick(granted), granted.client).is(200)
		}
		f.read(granted.Access).is(401)
		f.trade(granted.refreshing()).isOAuthError("invalid_grant")
	}

	key := f.key("Parrilla", protocol.Reader)
	f.signOut(key.Secret, other.client).isOAuthError("unsupported_token_type")
	f.signOut("", other.client).isOAuthError("invalid_request")
	f.signOut(other.Refresh+"x", other.client).is(200)
	f.do("POST /oauth/revocar", "token=nada", formType, "Origin: https://cliente.example").is(200).has("Access-Control-Allow-Origin", "https://cliente.example")
	f.read(other.Access).is(200)
	if keys := f.keys(); len(keys) != 2 || len(f.reused()) != 0 {
		t.Errorf("the list is %+v", keys)
	}
	testkit.Says(t, f.log.String(), "wrong credential")
}
