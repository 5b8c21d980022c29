package api_test

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/tizon-mcp/tizon/core/api"
	"github.com/tizon-mcp/tizon/core/demo"
	"github.com/tizon-mcp/tizon/core/journal"
	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/mcp/service"
	"github.com/tizon-mcp/tizon/core/mcp/web"
)

// A fixture is the handler on a kitchen whose clock the test moves.
type fixture struct {
	kitchen *kitchen.Kitchen
	t       *testing.T
	router  *web.Router
	handler http.Handler // the router, or a guard in front of it
	now     time.Time
}

func newFixture(t *testing.T, store journal.Store, options api.Options) *fixture {
	t.Helper()
	f := &fixture{t: t, now: time.Date(2026, 3, 14, 20, 30, 0, 0, time.UTC)}
	if options.Demo {
		if err := demo.Seed(t.Context(), store, f.now, kitchen.Settings{}); err != nil {
			t.Fatal(err)
		}
	}
	k, err := kitchen.Open(t.Context(), store, kitchen.Options{Now: func() time.Time { return f.now }})
	if err != nil {
		t.Fatal(err)
	}
	f.kitchen, f.router = k, api.New(k, options)
	f.handler = f.router
	return f
}

// newDemoOn is newDemo on a host that offers something more.
func newDemoOn(t *testing.T, host service.Host) *fixture {
	t.Helper()
	f := newDemo(t)
	f.router = api.Service(f.kitchen, api.Options{Demo: true}).Router(host)
	f.handler = f.router
	return f
}

func newDemo(t *testing.T) *fixture {
	t.Helper()
	return newFixture(t, journal.NewMemory(), api.Options{Demo: true})
}

type reply struct {
	t *testing.T
	*httptest.ResponseRecorder
}

// do sends "METHOD /path", with headers as "Name: value".
func (f *fixture) do(request, body string, headers ...string) reply {
	method, path, _ := strings.Cut(request, " ")
	r := httptest.NewRequest(method, "http://localhost:3000"+path, strings.NewReader(body))
	for _, header := range headers {
		name, value, _ := strings.Cut(header, ": ")
		r.Header.Set(name, value)
		if name == "Host" {
			r.Host = value
		}
	}
	w := httptest.NewRecorder()
	f.handler.ServeHTTP(w, r)
	return reply{f.t, w}
}

func (r reply) is(status int, phrases ...string) reply {
	r.t.Helper()
	if r.Code != status {
		r.t.Errorf("status %d, want %d: %.500s", r.Code, status, r.Body)
	}
	for _, phrase := range phrases {
		if !strings.Contains(r.Body.String(), phrase) {
			r.t.Errorf("missing %q in %.1500s", phrase, r.Body)
		}
	}
	return r
}

func (r reply) isProblem(status int, code, words string) reply {
	r.t.Helper()
	var p struct {
		Code, Detail string
		Status       int
	}
	err := json.Unmarshal(r.Body.Bytes(), &p)
	if err != nil || p.Code != code || p.Status != status || !strings.Contains(p.Detail, words) {
		r.t.Errorf("got %.500s, want the problem %s that says %q", r.Body, code, words)
	}
	return r.is(status).has("Content-Type", "application/problem+json")
}

func (r reply) has(header, value string) reply {
	r.t.Helper()
	if got := r.Header().Get(header); got != value {
		r.t.Errorf("%s: %q, want %q", header, got, value)
	}
	return r
}
