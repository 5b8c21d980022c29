package api_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tizon-mcp/tizon/core/mcp/access"
	"github.com/tizon-mcp/tizon/core/mcp/access/credential"
	"github.com/tizon-mcp/tizon/core/mcp/access/keystore"
	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

func TestAKeyIsShownOnceWorksAfterARestartAndDiesWhenRevoked(t *testing.T) {
	f := newKept(t)
	key := f.key("Parrilla", "Dueño")
	f.restart()
	f.do("GET /api/tablero", "", bearer(key.Secret)).is(200).has(protocol.RoleHeader, "dueno")
	f.do("GET /api/llaves", "", bearer(key.Secret)).has("Cache-Control", "no-store").
		is(200, `{"llaves":[{"id":"`+key.ID+`","nombre":"Parrilla","rol":"dueno","creada":"2026-03-14T20:30:00Z"}],"url_oauth":"`+resource+`"}`)

	replica := f.handler
	f.restart()
	f.revoke(key.ID)
	f.do("DELETE /api/llaves/"+key.ID, "", bearer(ownerToken)).isProblem(404, "llave_desconocida", "ya se revocó")
	f.handler = replica
	f.do("GET /api/tablero", "", bearer(key.Secret)).isProblem(401, protocol.NoCredentialCode, "")
}

func TestABadKeyIsRefusedByItsCause(t *testing.T) {
	f := newKept(t)
	for body, words := range map[string]string{
		`{"rol":"servicio"}`: "Falta el nombre", `{"nombre":"x"}`: "lectura, servicio y dueno", `{"nombre":"x","rol":"admin"}`: `"admin" no es un rol`,
		`{"nombre":"a\nb","rol":"lectura"}`: "una sola línea", `{"nombre":"` + strings.Repeat("ñ", 81) + `","rol":"lectura"}`: "el límite es 80",
	} {
		f.do("POST /api/llaves", body, bearer(ownerToken)).is(422, strings.ReplaceAll(words, `"`, `\"`))
	}
	for range protocol.MaxKeys {
		f.link()
	}
	f.do("POST /api/llaves", `{"nombre":"x","rol":"lectura"}`, bearer(ownerToken)).isProblem(422, "limite_excedido", "200 llaves")
	f.now = f.now.Add(10 * time.Minute)
	f.key("Ya cabe", protocol.Reader)
}

func TestKeysNeedAStrongToken(t *testing.T) {
	for token, code := range map[string]string{"": protocol.NoTokenCode, "a": protocol.WeakTokenCode, "brasa-de-mezquite": protocol.WeakTokenCode, strings.Repeat("abc", 20): protocol.WeakTokenCode} {
		f := newKept(t, func(a *access.Config) { a.Token, a.Loopback = token, true })
		f.do("GET /api/llaves", "", bearer(token)).is(200, `{"llaves":[],"no_disponible":"`+code+`"}`)
		f.do("POST /api/llaves", `{"nombre":"x","rol":"lectura"}`, bearer(token)).isProblem(409, code, "TIZON_TOKEN")
		f.do("POST /api/enlaces", `{"nombre":"x","rol":"lectura"}`, bearer(token)).isProblem(409, code, "TIZON_TOKEN")
		if token != "" {
			f.consent(asking(f.register(callback), ""), token).is(409, "fácil de adivinar")

			restored := testkit.Must(f.kitchen.Keys.IssueKey(t.Context(), keystore.Key{Name: "De un respaldo", Role: protocol.Owner}, 0))
			f.read(testkit.Must(credential.Signer{Token: token, Server: f.access.Name}.Sign(credential.Key, credential.Claims{Key: restored.ID}))).is(401)
		}
	}
	newDemo(t).do("GET /api/llaves", "").isProblem(409, protocol.NoTokenCode, "TIZON_TOKEN")
}

func TestANewTokenKillsEveryKeyAndTheListSaysSo(t *testing.T) {
	f := newKept(t)
	key := f.key("Parrilla", protocol.Service)
	f.restart(func(a *access.Config) { a.Token += "-nuevo" })
	f.read(key.Secret).is(401)
	f.do("GET /api/llaves", "", bearer(f.access.Token)).is(200, `"inservible":true`)
}

func TestAPairingLinkWorksOnceForTenMinutes(t *testing.T) {
	f := newKept(t)
	used, late, revoked := f.link(), f.link(), f.link()
	f.revoke(revoked.ID)
	if used.Secret != "" || !used.Pending || !slices.Equal(used.Links, []string{issuer + "/#emparejar=" + used.Code}) {
		t.Errorf("the link is %+v", used)
	}
	f.now = f.now.Add(10*time.Minute - time.Second)
	key := decode[protocol.Key](f.pair(used.Code).is(200, `"nombre":"Parrilla","rol":"servicio","pantalla":"cocina"`))
	f.pair(used.Code).isProblem(401, protocol.DeadLinkCode, "una vez")
	f.pair(revoked.Code).is(401)
	f.now = f.now.Add(time.Second)
	f.pair(late.Code).is(401)

	f.now = f.now.AddDate(1, 0, 0)
	f.write(key.Secret).is(200)
	if keys := f.keys(); len(keys) != 1 || keys[0].Pending {
		t.Errorf("the list is %+v", keys)
	}
}

func TestAPairingLinkHasAnAddressThatAnotherDeviceCanReach(t *testing.T) {
	f := newKept(t, func(a *access.Config) { a.PublicURL, a.AnyHost = "", true })
	want := func(addresses string, headers ...string) {
		t.Helper()
		link := f.link(headers...)
		if got := strings.ReplaceAll(strings.Join(link.Links, " "), "/#emparejar="+link.Code, ""); got != addresses {
			t.Errorf("with %q the links are at %q, want %q", headers, got, addresses)
		}
	}
	want("")
	want("http://192.168.1.20:3000", "Host: 192.168.1.20:3000")
	want("https://cocina.example", "Host: cocina.example", "Origin: https://cocina.example")
	f.restart(func(a *access.Config) { a.Addresses = func() []string { return []string{"http://10.0.0.2:3000"} } })
	for _, own := range []string{"localhost:3000", "127.0.0.1:3000", "[::1]:3000", "0.0.0.0:3000", "cocina.localhost"} {
		want("http://10.0.0.2:3000", "Host: "+own)
	}
}

func TestRevokingEndsAHeldBoard(t *testing.T) {
	f := newKept(t)
	key := f.key("Parrilla", protocol.Reader)
	seen := f.do("GET /api/tablero", "", bearer(key.Secret)).Header().Get("ETag")
	f.hold = func() { f.revoke(key.ID) }
	f.do("GET /api/tablero", "", bearer(key.Secret), "If-None-Match: "+seen, "Prefer: wait=25").isProblem(401, protocol.NoCredentialCode, "")
}

// slowBody runs something after a request has been admitted, and before its body arrives.
type slowBody struct {
	io.Reader
	first func()
}

func (b *slowBody) Read(p []byte) (int, error) {
	b.first()
	b.first = func() {}
	return b.Reader.Read(p)
}

func TestAKeyRevokedInMidRequestRecordsNothing(t *testing.T) {
	f := newKept(t)
	key := f.key("Parrilla", protocol.Service)
	r, w := httptest.NewRequest(http.MethodPost, "http://localhost/api/comandas", &slowBody{strings.NewReader(anOrder), func() { f.revoke(key.ID) }}), httptest.NewRecorder()
	r.Header.Set("Authorization", "Bearer "+key.Secret)
	f.handler.ServeHTTP(w, r)
	reply{t, w}.isProblem(401, protocol.NoCredentialCode, "revocó")
	f.do("GET /api/comandas/108", "", bearer(ownerToken)).is(404)
}

func TestRecordsNameTheirKeyAndAShiftSaysWhoVoidedWhat(t *testing.T) {
	f := newKept(t)
	phone := f.key("Teléfono 2", protocol.Service)
	for range 2 {
		f.do("POST /api/comandas", anOrder, bearer(phone.Secret)).is(201)
	}
	f.write(phone.Secret).is(200)
	f.do("POST /api/comandas/108/lineas/1/anular", `{"motivo":"Frío","cantidad":1}`, bearer(phone.Secret)).is(200)
	f.do("POST /api/comandas/108/cancelar", `{"motivo":"Frío"}`, bearer(phone.Secret)).is(200)
	f.do("POST /api/comandas/109/cancelar", `{"motivo":"Se fue"}`, bearer(ownerToken)).is(200)
	f.revoke(phone.ID)
	f.restart()

	f.do("GET /api/turnos/hoy", "", bearer(ownerToken)).is(200, `"anulado_por":[{"quien":"Teléfono 2","nombre":"Arrachera","motivo":"Frío","porciones":1,"cancelado":true},{"quien":"Teléfono 2","nombre":"Arrachera","motivo":"Frío","porciones":1}]`)
	f.do("GET /api/turnos/hoy?detalle=anulaciones", "", bearer(ownerToken), "Accept: text/csv").
		is(200, ",Frío,1,anulacion,Teléfono 2,Arrachera\r\n", ",Frío,1,cancelacion,Teléfono 2,Arrachera\r\n", ",cancelacion,,\r\n")
	if n := strings.Count(f.do("GET /api/diario", "", bearer(ownerToken)).Body.String(), `"by":"`+phone.ID+`"`); n != 5 {
		t.Errorf("%d records name the key, want 5", n)
	}
}

func TestNoSecretIsStoredListedOrLogged(t *testing.T) {
	f := newKept(t)
	callers := everyCaller(f)
	for _, c := range callers {
		f.write(c.secret)
	}
	seen := f.do("GET /api/diario", "", bearer(ownerToken)).Body.String() + f.do("GET /api/llaves", "", bearer(ownerToken)).Body.String() + f.log.String()
	testkit.Says(t, seen, "key_issued", "wrong credential", "tool called")
	for _, c := range callers {
		if signature := c.secret[strings.LastIndex(c.secret, ".")+1:]; signature != "" && c.name != "a key's id" && strings.Contains(seen, signature) {
			t.Errorf("%s can be read", c.name)
		}
	}
}

func TestGuessesAreSlowedAndLoggedWhileRightCredentialsWork(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := newKept(t)
		key, dead := f.key("Parrilla", protocol.Reader), f.key("Perdida", protocol.Reader)
		f.revoke(dead.ID)
		for i := range 5000 {
			f.do("GET /api/tablero", "", bearer(fmt.Sprint("intento-", i))).is(401)
		}
		f.do("GET /salud", "", bearer("otro")).is(200)
		f.consent(asking(f.register(callback), ""), "otro").is(403)
		f.pair("otro").is(401)
		f.trade(tokens{Refresh: "otro", client: "x"}.refreshing()).is(400)
		f.read(ownerToken).is(200)
		f.read(key.Secret).is(200)
		f.read(dead.Secret).is(401)
		f.read("").is(401)
		if want := (5004 - 20) * time.Second; f.delayed != want {
			t.Errorf("the replies waited %v, want %v", f.delayed, want)
		}
		time.Sleep(10 * time.Second)
		f.read("otro").is(401)
		if log := f.log.String(); strings.Count(log, "wrong credential") != 2 || !strings.Contains(log, "since_last_warning=5004") || strings.Contains(log, "intento") {
			t.Errorf("the log is:\n%s", log)
		}
	})
}

func TestEachKeyHasItsOwnRateLimit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := newKept(t)
		busy, quiet := f.key("Ocupada", protocol.Reader), f.key("Tranquila", protocol.Reader)
		ask := func(secret string) reply { return f.do("GET /api/comandas/104", "", bearer(secret)) }
		for range 1000 {
			ask(busy.Secret).is(200)
			ask(ownerToken).is(200)
		}
		ask(quiet.Secret).is(200)
		ask(ownerToken).is(200)
		ask(busy.Secret).isProblem(429, "demasiadas_peticiones", "6000 por minuto").has("Retry-After", "1")
		time.Sleep(time.Second)
		ask(busy.Secret).is(200)

		f.revoke(busy.ID)
		f.opened = 0
		for range 200 {
			ask(busy.Secret)
		}
		if f.opened != 99 {
			t.Errorf("a revoked key reached the store %d times, want the 99 that it had left", f.opened)
		}
	})
}

// On the Worker, /cocinas/Sur and /cocinas/sur are two kitchens.
func TestAKitchensNameKeepsItsCase(t *testing.T) {
	named := func(name string) func(*access.Config) {
		return func(a *access.Config) { a.Name, a.PublicURL = name, issuer+"/cocinas/"+name }
	}
	f := newKept(t, named("Sur"))
	asked := asking(f.register(callback), "").with("resource", issuer+"/cocinas/Sur/api/mcp")
	key, granted := f.key("Parrilla", protocol.Reader), f.tokensFor(f.trading(asked))
	f.read(granted.Access).is(200)
	f.showConsent(asked.with("resource", issuer+"/cocinas/sur/api/mcp")).is(400, "invalid_target")
	f.restart(named("sur"))
	f.read(key.Secret).is(401)
	f.read(granted.Access).is(401)
}
