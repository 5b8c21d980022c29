package app

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/wire"
)

// platform runs one piece of work at a time, as a browser does, on the fake clock
// of synctest.
type platform struct {
	Platform
	turn   sync.Mutex
	start  time.Time
	stored map[string]string
	serve  func(ctx context.Context, url string, r wire.Request) (wire.Response, error)
}

func (p *platform) Go(work func()) {
	go func() {
		p.turn.Lock()
		defer p.turn.Unlock()
		work()
	}()
}

func (p *platform) Sleep(ctx context.Context, d time.Duration) {
	p.turn.Unlock()
	defer p.turn.Lock()
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
}

func (p *platform) Uptime() time.Duration   { return time.Since(p.start) }
func (p *platform) Load(key string) string  { return p.stored[key] }
func (p *platform) Store(key, value string) { p.stored[key] = value }

func (p *platform) Fetch(ctx context.Context, url string, r wire.Request) (wire.Response, error) {
	return p.serve(ctx, url, r)
}

// withApp runs test as the page's only piece of work.
func withApp(t *testing.T, test func(t *testing.T, a *App, p *platform)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		p := &platform{start: time.Now(), stored: map[string]string{}}
		a := New(p)
		p.turn.Lock()
		defer p.turn.Unlock()
		defer func() { a.stop() }()
		test(t, a, p)
	})
}

func server(t *testing.T, address string) Server {
	t.Helper()
	s, err := ParseServer(address)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func boardAt(version int, r wire.Request) wire.Response {
	etag := fmt.Sprintf(`"%d"`, version)
	if r.Headers.Get("If-None-Match") == etag {
		return wire.Response{Status: 304}
	}
	return wire.Response{Status: 200, Headers: wire.Headers{{Name: "ETag", Value: etag}},
		Body: fmt.Sprintf(`{"version":%d,"ahora":"2026-03-14T20:30:00Z"}`, version)}
}

func TestAnIdleBoardStaysWithinItsDailyRequests(t *testing.T) {
	for _, holds := range []bool{true, false} {
		withApp(t, func(t *testing.T, a *App, p *platform) {
			requests := 0
			p.serve = func(ctx context.Context, _ string, r wire.Request) (wire.Response, error) {
				if requests++; holds && r.Headers.Get("Prefer") == "wait=25" {
					p.Sleep(ctx, 25*time.Second)
				}
				return boardAt(1, r), nil
			}
			a.Connect(server(t, "http://kitchen.test"))
			a.Sleep(24 * time.Hour)
			if requests > 5000 || requests < 3000 {
				t.Errorf("a server that holds requests (%v) got %d in a day", holds, requests)
			}
			if got := a.Now().Sub(a.Board.Now); got != 24*time.Hour {
				t.Errorf("the kitchen's clock moved %v in a day", got)
			}
		})
	}
}

func TestAStaleBoardCatchesUpEvenWithAnOlderVersion(t *testing.T) {
	withApp(t, func(t *testing.T, a *App, p *platform) {
		version := 50
		p.serve = func(ctx context.Context, _ string, r wire.Request) (wire.Response, error) {
			if p.Sleep(ctx, time.Second); version == 0 {
				return wire.Response{}, errors.New("refused")
			}
			return boardAt(version, r), nil
		}
		a.Connect(server(t, "http://kitchen.test"))
		a.Sleep(time.Minute)
		version = 0
		a.Sleep(time.Minute)
		if a.Trouble == nil || a.Board.Version != 50 {
			t.Errorf("while down: trouble %v, version %d", a.Trouble, a.Board.Version)
		}
		version = 7
		a.Sleep(maxBackoff + 2*time.Second)
		if a.Trouble != nil || a.Board.Version != 7 {
			t.Errorf("afterwards: trouble %v, version %d", a.Trouble, a.Board.Version)
		}
	})
}

func TestATokenGoesOnlyToItsOriginAndNeverIntoTheLog(t *testing.T) {
	const token = "brasa-y-ceniza"
	withApp(t, func(t *testing.T, a *App, p *platform) {
		sent := map[string]string{}
		p.serve = func(_ context.Context, url string, r wire.Request) (wire.Response, error) {
			sent[url] = r.Headers.Get("Authorization")
			return wire.Response{Status: 200, Body: `{"result":{"echo":"` + sent[url] + `"}}`}, nil
		}
		a.Connect(server(t, "https://a.test/mcp"))
		a.SetToken(token)
		e := a.Call("tools/list", nil)
		if kept := wire.Export([]*wire.Exchange{e}, func() {}); strings.Contains(kept, token) {
			t.Errorf("the log holds the token: %s", kept)
		}
		for address, want := range map[string]string{
			"https://A.test:443/other/mcp": "Bearer " + token,
			"http://a.test/mcp":            "",
			"https://a.test:8443/mcp":      "",
			"https://a.test.b.test/mcp":    "",
		} {
			a.Connect(server(t, address))
			if a.Call("tools/list", nil); sent[a.Server.MCP] != want {
				t.Errorf("%s was sent %q, want %q", address, sent[a.Server.MCP], want)
			}
		}
	})
}

func TestParseServer(t *testing.T) {
	for address, want := range map[string]Server{
		"http://k.test:3000":                {"http://k.test:3000", "http://k.test:3000/", "http://k.test:3000/api/mcp"},
		"https://k.test/cocinas/a/api/mcp/": {"https://k.test", "https://k.test/cocinas/a/", "https://k.test/cocinas/a/api/mcp"},
		"https://k.test/cocinas/a#cocina":   {"https://k.test", "https://k.test/cocinas/a/", "https://k.test/cocinas/a/api/mcp"},
		"https://k.test/v1/mcp":             {"https://k.test", "", "https://k.test/v1/mcp"},
		"k.test:3000":                       {},
		"http://[::1]:80/":                  {"http://[::1]", "http://[::1]/", "http://[::1]/api/mcp"},
		`http://a.test\.b.test/`:            {},
		"http://a\t.test":                   {},
		"http:///k.test":                    {},
		"javascript:alert(1)":               {},
		"http://user:secret@k.test":         {},
		"http://k.test/?token=secret":       {},
	} {
		if got, err := ParseServer(" " + address + "\n"); got != want || (err != nil) != (want == Server{}) {
			t.Errorf("%q: got %+v, %v", address, got, err)
		}
	}
}

func TestSecondTap(t *testing.T) {
	for name, c := range map[string]struct {
		event dom.Event
		folio int
		want  bool
	}{
		"the same ticket, by keyboard":    {dom.Event{Millis: 1200}, 104, true},
		"another ticket slid under it":    {dom.Event{Millis: 1200, X: 105, Y: 98}, 105, true},
		"another ticket in another place": {dom.Event{Millis: 1200, X: 100, Y: 200}, 105, false},
		"the same ticket, deliberately":   {dom.Event{Millis: 1600, X: 100, Y: 100}, 104, false},
	} {
		a := New(nil)
		if a.SecondTap(dom.Event{Millis: 1000, X: 100, Y: 100}, 104) {
			t.Fatal("the first tap was ignored")
		}
		if got := a.SecondTap(c.event, c.folio); got != c.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}
