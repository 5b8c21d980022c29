package client

import (
	"context"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/platform/platformtest"
)

func server(t *testing.T, address string) Server {
	t.Helper()
	s, err := ParseServer(address)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestATokenGoesOnlyToItsOriginAndNeverIntoTheLog(t *testing.T) {
	const token = "brasa-y-ceniza"
	platformtest.Run(t, func(t *testing.T, b *platformtest.Browser) {
		var sent string
		b.Serve = func(_ context.Context, _ string, r frames.Request) (frames.Response, error) {
			sent = r.Headers.Get("Authorization")
			return frames.Response{Status: 200, Body: `{"result":{"echo":"` + sent + `"}}`}, nil
		}
		c := New(b, server(t, "https://a.test/mcp"))
		c.SetToken(token)
		c.Call("tools/list", nil)
		if kept := frames.Export(c.Log.Exchanges, func() {}); strings.Contains(kept, token) || !strings.Contains(kept, "echo") {
			t.Errorf("the log holds %s", kept)
		}
		for address, want := range map[string]string{
			"https://A.test:443/other/mcp": "Bearer " + token,
			"http://a.test/mcp":            "",
			"https://a.test:8443/mcp":      "",
			"https://a.test.b.test/mcp":    "",
		} {
			New(b, server(t, address)).Call("tools/list", nil)
			if sent != want {
				t.Errorf("%s was sent %q, want %q", address, sent, want)
			}
		}
	})
}

func TestTwoLegacyCallsAtOnceShareOneHandshake(t *testing.T) {
	platformtest.Run(t, func(t *testing.T, b *platformtest.Browser) {
		b.Serve = func(ctx context.Context, _ string, _ frames.Request) (frames.Response, error) {
			b.Sleep(ctx, time.Second)
			return frames.Response{Status: 200, Body: `{"result":{}}`}, nil
		}
		c := New(b, server(t, "https://a.test/mcp"))
		c.SetEra(frames.Legacy)
		b.Go(func() { c.Call("ping", nil) })
		b.Go(func() { c.Call("ping", nil) })
		b.Until("four exchanges", func() bool { return len(c.Log.Exchanges) >= 4 })
		var methods []string
		for _, e := range c.Log.Exchanges {
			methods = append(methods, e.Method)
		}
		if want := []string{"initialize", initialized, "ping", "ping"}; !slices.Equal(methods, want) {
			t.Errorf("sent %v, want %v", methods, want)
		}
	})
}

func TestParseServer(t *testing.T) {
	for address, want := range map[string]Server{
		"http://k.test:3000":                {"http://k.test:3000", "http://k.test:3000/", "http://k.test:3000/api/mcp"},
		"https://k.test/cocinas/a/api/mcp/": {"https://k.test", "https://k.test/cocinas/a/", "https://k.test/cocinas/a/api/mcp"},
		"https://k.test/cocinas/a#cocina":   {"https://k.test", "https://k.test/cocinas/a/", "https://k.test/cocinas/a/api/mcp"},
		"https://k.test/v1/mcp":             {"https://k.test", "", "https://k.test/v1/mcp"},
		"http://k.test/año/a%20b":           {"http://k.test", "http://k.test/año/a%20b/", "http://k.test/año/a%20b/api/mcp"},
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
