//go:build e2e

package access

import (
	"encoding/base64"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

// A worker is a probed Worker whose own requests all go to a mock.
type worker struct {
	*rig.Server
	state    string
	internet *internet
}

func (w worker) kitchen(id string) string { return w.URL + "/cocinas/" + id }

func TestTheWorkersGuard(t *testing.T) {
	t.Parallel()
	w := worker{state: t.TempDir(), internet: newInternet(t)}
	w.Server = rig.Worker(t, rig.WorkerOptions{
		Main: rig.ProbedWorker(t), PersistDir: w.state, Vars: map[string]string{"TIZON_TOKEN": token, "PROBE_INTERNET": w.internet.URL},
	})
	t.Run("strangers make and store nothing", func(t *testing.T) { strangers(t, w) })
	t.Run("a credential opens one kitchen", func(t *testing.T) { oneKitchen(t, w) })
	t.Run("the default kitchen, which also checks strangers, takes keys", func(t *testing.T) { singleUse(t, host{one: w.URL, other: w.URL}) })
	t.Run("known assistants connect", func(t *testing.T) { knownAssistants(t, w) })
	t.Run("a client's metadata is fetched with care", func(t *testing.T) { carefulFetch(t, w) })
	t.Run("wrong guesses wait", func(t *testing.T) { guessesWait(t, w) })
}

// wantNoInnerHeaders wants none of those that pass between the outer Worker and an object.
func wantNoInnerHeaders(t *testing.T, reply rig.Reply) {
	t.Helper()
	for name := range reply.Header {
		if strings.HasPrefix(name, "Tizon-") && name != protocol.RoleHeader {
			t.Errorf("a %d has the header %s", reply.Status, name)
		}
	}
}

// strangers needs a Worker that nobody has used.
func strangers(t *testing.T, w worker) {
	c := stranger(t, w.kitchen("ajena"))
	published := w.internet.publish("https://asistente.example/extrano.json", `"client_name":"Extraño","redirect_uris":["`+unvisited+`"]`)
	forged := application{"https://asistente.example/falso.json", unvisited}
	forgery := fmt.Sprintf(`{"client_id":%q,"client_name":"Falso","redirect_uris":[%q]}`, forged.ID, unvisited)
	large := strings.Repeat("x", 1<<20)

	for _, c := range []caller{
		c,
		c.bearing("tzk_eyJhbGciOiJub25lIn0.eyJzdWIiOiJ4In0."),
		c.with("Tizon-Check", "0").with("Tizon-Prefix", "/cocinas/otra").with("Tizon-Variables", "{}").
			with("Tizon-Document", base64.StdEncoding.EncodeToString([]byte(forgery))),
	} {
		a := c.register("Extraño", unvisited)
		atRoot := c
		atRoot.URL = w.URL
		atRoot.Want("GET", "/.well-known/oauth-protected-resource/cocinas/ajena/api/mcp", "", 200, `"resource":"`+c.URL+`/api/mcp"`)
		atRoot.Want("GET", "/.well-known/oauth-authorization-server/cocinas/ajena", "", 200, `"issuer":"`+c.URL+`"`)
		for _, r := range []struct {
			method, path, body string
			status             int
		}{
			{"GET", "/oauth/autorizar?" + a.request(), "", 200},
			{"GET", "/oauth/autorizar?" + application{published, unvisited}.request(), "", 200},
			{"GET", "/oauth/autorizar?" + forged.request(), "", 400},
			{"POST", "/oauth/autorizar", a.approval("otro"), 403},
			{"POST", "/oauth/autorizar", a.request() + "&decision=negar", 303},
			{"POST", "/oauth/token", a.exchange("tzc_falso"), 400},
			{"POST", "/oauth/token", a.renewal("tzr_falso"), 400},
			{"POST", "/oauth/revocar", "token=tzr_falso", 200},
			{"POST", "/api/emparejar", pairing("tzl_falso"), 401},
			{"POST", "/api/llaves", `{"nombre":"Mía","rol":"dueno"}`, 401},
			{"POST", "/api/mcp", readMenu, 401},
			{"POST", "/oauth/registro", large, 413},
			{"POST", "/oauth/autorizar", large, 413},
			{"POST", "/oauth/token", large, 413},
			{"POST", "/api/emparejar", large, 413},
			{"PUT", "/api/diario", large, 401},
		} {
			wantNoInnerHeaders(t, c.Want(r.method, r.path, r.body, r.status))
		}
	}

	wantInDefault := func(query, rows string) {
		t.Helper()
		rig.NewClient(t, w.URL).Want("POST", "/probe/principal/sql", query, 200, rows)
	}
	wantInDefault("SELECT count(*) FROM sqlite_master WHERE name NOT GLOB '_*'", "[[0]]")

	// These open the default kitchen, which makes its empty tables.
	c.Want("GET", "/salud", "", 200)
	c.Want("GET", "/oauth/nada", "", 404)
	wantInDefault("SELECT count(*) FROM records", "[[0]]")
	if n := rig.DurableObjects(t, w.state); n != 1 {
		t.Errorf("there are %d Durable Objects, want only the default kitchen", n)
	}

	owner(t, c.URL).newKey()
	if n := rig.DurableObjects(t, w.state); n != 2 {
		t.Errorf("after an owner's key there are %d Durable Objects, want 2", n)
	}
}

func oneKitchen(t *testing.T, w worker) {
	north := stranger(t, w.kitchen("norte"))
	key, link, a := north.bearing(token).newKey(), north.bearing(token).newLink(), north.register("Del norte", unvisited)
	granted, code := north.trade(a.exchange(north.approve(a).Get("code"))), north.approve(a).Get("code")
	north.bearing(key.Secret).Want("GET", "/api/tablero", "", 200)

	// Its journal has the same keys, so only their signatures can keep them out.
	owner(t, w.kitchen("copia")).Want("PUT", "/api/diario?conservar_llaves=1", north.bearing(token).Want("GET", "/api/diario", "", 200).Body, 200)
	before := rig.DurableObjects(t, w.state)
	for _, url := range []string{w.kitchen("copia"), w.kitchen("Norte"), w.URL} {
		c := stranger(t, url).with("Tizon-Prefix", "/cocinas/norte")
		c.bearing(key.Secret).Want("GET", "/api/tablero", "", 401)
		c.bearing(granted.Access).Want("POST", "/api/mcp", readMenu, 401)
		c.Want("POST", "/api/emparejar", pairing(link.Code), 401)
		c.wantNoTrade(a.exchange(code))
		c.wantNoTrade(a.renewal(granted.Refresh))
		c.Want("GET", "/oauth/autorizar?"+a.request(), "", 400, "invalid_client")
	}
	if n := rig.DurableObjects(t, w.state) - before; n != 0 {
		t.Errorf("another kitchen's credentials made %d Durable Objects", n)
	}

	north.bearing(granted.Access).Want("POST", "/api/mcp", readMenu, 200)
	north.Want("POST", "/api/emparejar", pairing(link.Code), 200)
	north.trade(a.renewal(granted.Refresh))
	last := north.trade(a.exchange(code))
	north.forForms().Want("POST", "/oauth/revocar", "token="+last.Refresh, 200)
	north.bearing(last.Access).Want("POST", "/api/mcp", readMenu, 401)
}

func guessesWait(t *testing.T, w worker) {
	c := stranger(t, w.kitchen("adivinada"))
	key, a := c.bearing(token).newKey(), c.register("Adivino", unvisited)
	for _, guess := range []struct {
		caller
		path, body string
		status     int
	}{
		{c.bearing("otro"), "/api/mcp", readMenu, 401},
		{c, "/api/emparejar", pairing("tzl_falso"), 401},
		{c, "/oauth/autorizar", a.approval("otro"), 403},
		// A key takes its holder past the first check, so the kitchen itself sees this guess.
		{c.bearing(key.Secret), "/oauth/autorizar", a.approval("otro"), 403},
	} {
		wantSomeToWait(t, guess.caller, guess.path, guess.body, guess.status)
	}
	c.bearing(key.Secret).Want("GET", "/api/tablero", "", 200)
}

// wantSomeToWait sends at once more guesses than are let by without a delay.
func wantSomeToWait(t *testing.T, c caller, path, body string, status int) {
	t.Helper()
	var wg sync.WaitGroup
	began := time.Now()
	for range 25 {
		wg.Go(func() {
			reply, err := c.Try("POST", path, body)
			if err != nil || reply.Status != status {
				t.Errorf("%s: status %d, want %d: %v", path, reply.Status, status, err)
			}
			wantNoInnerHeaders(t, reply)
		})
	}
	wg.Wait()
	if took := time.Since(began); took < 950*time.Millisecond {
		t.Errorf("%s: all were answered within %v", path, took)
	}
}

func TestADemoHasNoKeysOrOAuth(t *testing.T) {
	t.Parallel()
	c := stranger(t, rig.Worker(t, rig.WorkerOptions{}).URL+"/cocinas/abierta")
	c.with("Tizon-Check", "1").Want("GET", "/api/tablero", "", 200)
	c.Want("GET", "/.well-known/oauth-authorization-server", "", 404, "oauth_apagado")
	testkit.Says(t, post[protocol.Problem](c, "/api/llaves", `{"nombre":"Barra","rol":"servicio"}`, 409).Code, protocol.NoTokenCode)
	wantSomeToWait(t, c, "/api/emparejar", pairing("tzl_falso"), 401)
}
