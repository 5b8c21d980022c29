package api_test

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"log/slog"
	"maps"
	"net/http"
	"net/url"
	"testing"
	"time"

	"github.com/tizon-mcp/tizon/core/api"
	"github.com/tizon-mcp/tizon/core/demo"
	"github.com/tizon-mcp/tizon/core/journal"
	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/mcp/access"
	"github.com/tizon-mcp/tizon/core/mcp/access/keystore"
	"github.com/tizon-mcp/tizon/core/mcp/service"
	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

const (
	ownerToken = "brasa-de-mezquite-y-encino"
	issuer     = "https://cocina.example"
	resource   = issuer + "/api/mcp"
	callback   = "https://asistente.example/vuelta"
	verifier   = "un-verificador-de-al-menos-cuarenta-y-tres-caracteres"
	formType   = "Content-Type: application/x-www-form-urlencoded"
	jsonType   = "Content-Type: application/json"
)

// kept is the demo behind a token, with keys and OAuth.
type kept struct {
	*fixture
	store          journal.Store
	access         access.Config
	documents      map[string]string // clients' metadata, by URL
	documentHeader http.Header       // with which each of them is served
	fetched        []string
	opened         int // how many times the guard has asked for the kitchen
	delayed        time.Duration
	log            bytes.Buffer
	hold           func() // runs while a board is held
}

func newKept(t *testing.T, changes ...func(*access.Config)) *kept {
	t.Helper()
	f := &kept{fixture: &fixture{t: t, now: time.Date(2026, 3, 14, 20, 30, 0, 0, time.UTC)}, store: journal.NewMemory(), documents: map[string]string{}}
	testkit.NoError(t, demo.Seed(t.Context(), f.store, f.now, kitchen.Settings{}))
	f.access = access.Config{
		Token: ownerToken, Name: "principal", PublicURL: issuer, Consent: api.Consent, Now: func() time.Time { return f.now },
		Delay: func(_ http.ResponseWriter, _ *http.Request, wait time.Duration) { f.delayed += wait },
		Keys:  func() (keystore.Store, error) { f.opened++; return f.kitchen.Keys, nil },
		FetchDocument: func(_ context.Context, url string) ([]byte, http.Header, error) {
			f.fetched = append(f.fetched, url)
			if document, ok := f.documents[url]; ok {
				return []byte(document), f.documentHeader, nil
			}
			return nil, nil, errors.New("10.0.0.7 refused the connection")
		},
	}
	f.restart(changes...)
	return f
}

// restart puts another process on the same journal.
func (f *kept) restart(changes ...func(*access.Config)) {
	for _, change := range changes {
		change(&f.access)
	}
	f.kitchen = testkit.Must(kitchen.Open(f.t.Context(), f.store, kitchen.Options{Now: f.access.Now}))
	f.router = api.Service(f.kitchen, api.Options{
		Log: slog.New(slog.NewTextHandler(&f.log, &slog.HandlerOptions{Level: slog.LevelDebug})),
	}).Router(service.Host{
		Traffic: http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}),
		Hold:    func(context.Context, int64, time.Duration) { f.hold() },
		Keys:    access.Routes(),
	})
	f.handler = access.Guard(f.access, f.router, f.router)
}

func bearer(secret string) string { return "Authorization: Bearer " + secret }

func decode[T any](r reply) T {
	r.t.Helper()
	return testkit.Decode[T](r.t, r.Body.String())
}

func (f *kept) key(name string, role protocol.Role) protocol.Key {
	f.t.Helper()
	return decode[protocol.Key](f.do("POST /api/llaves", `{"nombre":"`+name+`","rol":"`+string(role)+`"}`, bearer(ownerToken)).is(201))
}

func (f *kept) link(headers ...string) protocol.Key {
	f.t.Helper()
	return decode[protocol.Key](f.do("POST /api/enlaces", `{"nombre":"Parrilla","rol":"servicio","pantalla":"cocina"}`, append(headers, bearer(ownerToken))...).is(201))
}

func (f *kept) pair(code string) reply { return f.do("POST /api/emparejar", `{"codigo":"`+code+`"}`) }

func (f *kept) keys() []protocol.Key {
	f.t.Helper()
	return decode[protocol.Keys](f.do("GET /api/llaves", "", bearer(ownerToken)).is(200)).Keys
}

func (f *kept) revoke(id string) { f.do("DELETE /api/llaves/"+id, "", bearer(ownerToken)).is(204) }

func (f *kept) read(secret string) reply {
	return f.do("POST /api/mcp", testkit.ToolCall("resumen_del_turno", "{}"), jsonType, bearer(secret))
}

func (f *kept) write(secret string) reply {
	return f.do("POST /api/mcp", testkit.ToolCall("marcar_disponibilidad", `{"platillo":"arrachera","disponible":false}`), jsonType, bearer(secret))
}

func (f *kept) register(redirects ...string) string {
	f.t.Helper()
	metadata := testkit.Must(json.Marshal(map[string]any{"client_name": "Asistente", "redirect_uris": redirects}))
	return decode[map[string]any](f.do("POST /oauth/registro", string(metadata)).is(201))["client_id"].(string)
}

// form holds an OAuth request's parameters.
type form map[string]string

// with returns a copy with a parameter changed, or left out if its value is empty.
func (parameters form) with(name, value string) form {
	changed := maps.Clone(parameters)
	changed[name] = value
	return changed
}

func (parameters form) String() string {
	values := url.Values{}
	for name, value := range parameters {
		if value != "" {
			values.Set(name, value)
		}
	}
	return values.Encode()
}

// asking is a good authorization request.
func asking(client, scope string) form {
	challenge := sha256.Sum256([]byte(verifier))
	return form{
		"response_type": "code", "client_id": client, "redirect_uri": callback, "scope": scope, "state": "a&b c", "resource": resource,
		"code_challenge": base64.RawURLEncoding.EncodeToString(challenge[:]), "code_challenge_method": "S256",
	}
}

func (f *kept) showConsent(request form) reply {
	return f.do("GET /oauth/autorizar?"+request.String(), "")
}

func (f *kept) consent(request form, secret string) reply {
	return f.do("POST /oauth/autorizar", request.with("llave", secret).with("decision", "permitir").String(), formType)
}

// sentBack returns what a redirect tells the client.
func (r reply) sentBack() url.Values {
	r.t.Helper()
	return testkit.Must(url.Parse(r.is(303).Header().Get("Location"))).Query()
}

// trading is a good token request for a new code.
func (f *kept) trading(request form) form {
	f.t.Helper()
	return form{
		"grant_type": "authorization_code", "code": f.consent(request, ownerToken).sentBack().Get("code"), "code_verifier": verifier,
		"client_id": request["client_id"], "redirect_uri": request["redirect_uri"], "resource": request["resource"],
	}
}

func (f *kept) trade(request form) reply {
	return f.do("POST /oauth/token", request.String(), formType)
}

type tokens struct {
	Access  string `json:"access_token"`
	Refresh string `json:"refresh_token"`
	Scope   string `json:"scope"`
	client  string
}

func (f *kept) grant(scope string) tokens {
	f.t.Helper()
	client := f.register(callback)
	return f.tokensFor(f.trading(asking(client, scope)))
}

func (f *kept) tokensFor(request form) tokens {
	f.t.Helper()
	granted := decode[tokens](f.trade(request).is(200))
	granted.client = request["client_id"]
	return granted
}

func (t tokens) refreshing() form {
	return form{"grant_type": "refresh_token", "refresh_token": t.Refresh, "client_id": t.client, "resource": resource}
}

func (r reply) isOAuthError(code string) {
	r.t.Helper()
	r.isOAuthFailure(400, code)
}

func (r reply) isOAuthFailure(status int, code string) {
	r.t.Helper()
	refusal := decode[map[string]string](r.is(status).has("Content-Type", "application/json"))
	if refusal["error"] != code {
		r.t.Errorf("got %s, want the error %s", r.Body, code)
	}
	for _, c := range refusal["error_description"] {
		if c < ' ' || c > '~' || c == '"' || c == '\\' {
			r.t.Errorf("RFC 6749 does not allow %q in %q", c, refusal["error_description"])
		}
	}
}
