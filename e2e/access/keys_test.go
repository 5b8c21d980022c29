//go:build e2e

package access

import (
	"regexp"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/internal/testkit"
	"github.com/tizon-mcp/tizon/internal/wire"
)

func singleUse(t *testing.T, h host) {
	one, other := stranger(t, h.one), stranger(t, h.other)
	link := one.bearing(token).newLink()
	paired := post[protocol.Key](other, "/api/emparejar", pairing(link.Code), 200)
	one.Want("POST", "/api/emparejar", pairing(link.Code), 401, protocol.DeadLinkCode)
	one.bearing(paired.Secret).Want("GET", "/api/tablero", "", 200)

	a := one.register("Una vez", unvisited)
	code := other.approve(a).Get("code")
	granted := one.trade(a.exchange(code))
	other.bearing(granted.Access).Want("POST", "/api/mcp", readMenu, 200)
	other.wantNoTrade(a.exchange(code))
	one.bearing(granted.Access).Want("POST", "/api/mcp", readMenu, 401) // someone else had the code
}

func revokedKey(t *testing.T, h host) {
	admin := owner(t, h.one)
	key, kept := admin.newKey(), admin.newKey()
	device := stranger(t, h.other).bearing(key.Secret)
	stream, keptStream := device.Listen(wire.BoardURI), device.bearing(kept.Secret).Listen(wire.MenuURI)

	held := device.HoldBoard(func() {
		admin.Want("DELETE", "/api/llaves/"+key.ID, "", 204)
		device.Want("GET", "/api/tablero", "", 401)
	})
	if held.Status != 401 {
		t.Errorf("the held board got %d: %.200s", held.Status, held.Body)
	}
	wantEnded(t, stream)

	admin.Want("PUT", "/api/carta", menu+"Elote,Entradas,60\n", 200)
	keptStream.WantUpdates(wire.MenuURI)

	// With nothing held, a replica is not polling, and only the request itself can tell it.
	testkit.NoError(t, keptStream.Close())
	admin.Want("DELETE", "/api/llaves/"+kept.ID, "", 204)
	device.bearing(kept.Secret).Want("POST", "/api/mcp", readMenu, 401)
}

func revokedGrant(t *testing.T, h host) {
	one, other := stranger(t, h.one), stranger(t, h.other)
	a := one.register("Por revocar", unvisited)
	granted := other.trade(a.renewal(one.trade(a.exchange(one.approve(a).Get("code"))).Refresh))
	stream := other.bearing(granted.Access).Listen(wire.BoardURI)

	keys := one.bearing(token).keys()
	one.bearing(token).Want("DELETE", "/api/llaves/"+keys[len(keys)-1].ID, "", 204)
	other.bearing(granted.Access).Want("POST", "/api/mcp", readMenu, 401)
	other.wantNoTrade(a.renewal(granted.Refresh))
	wantEnded(t, stream)
}

// wantEnded wants a stream to give its result and close, with no other news.
func wantEnded(t *testing.T, stream *rig.Messages) {
	t.Helper()
	testkit.Says(t, stream.Next(), `"id":"oigo"`, `"result"`)
	if more := stream.Next(); more != "" {
		t.Errorf("the stream went on with %s", more)
	}
}

var anyCredential = regexp.MustCompile(`tz[klcar]_ey[\w.-]*`)

// noSecrets runs last, so that it also reads what the other tests left.
func noSecrets(t *testing.T, h host) {
	const wrong = "un-token-con-una-errata"
	c, admin := stranger(t, h.one), owner(t, h.one)
	link, a := admin.newLink(), c.register("Discreto", unvisited)
	key := post[protocol.Key](c, "/api/emparejar", pairing(link.Code), 200)
	c.forForms().Want("POST", "/oauth/autorizar", a.approval(wrong), 403)
	code := c.approve(a).Get("code")
	granted := c.trade(a.exchange(code))
	renewed := c.trade(a.renewal(granted.Refresh))
	for _, secret := range []string{token, key.Secret, renewed.Access} {
		c.bearing(secret).Want("POST", "/api/mcp", readMenu, 200)
	}
	c.bearing(wrong).Want("POST", "/api/mcp", readMenu, 401)

	places := map[string]string{
		"the backup":       admin.Want("GET", "/api/diario", "", 200, "key_issued", "Discreto").Body,
		"the list of keys": admin.Want("GET", "/api/llaves", "", 200, "Discreto").Body,
	}
	for _, s := range h.servers {
		if h.hasFeed {
			places["the feed of "+s.URL] = owner(t, s.URL).Want("GET", "/api/trafico?tras=0", "", 200, "consultar_carta").Body
		}
		s.Stop() // so that its log is whole
		places["the log of "+s.URL] = s.Stderr()
	}
	testkit.Says(t, h.servers[0].Stderr(), "wrong credential")

	for place, text := range places {
		if found := anyCredential.FindString(text); found != "" {
			t.Errorf("%s has %s", place, found)
		}
		for _, secret := range []string{token, wrong, verifier, link.Code, key.Secret, code, granted.Access, granted.Refresh, renewed.Access, renewed.Refresh} {
			if signature := secret[strings.LastIndex(secret, ".")+1:]; strings.Contains(text, signature) {
				t.Errorf("%s has the end of %s", place, secret)
			}
		}
	}
}
