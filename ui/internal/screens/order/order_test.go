package order

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"os"
	"testing"

	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/client"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/platform/platformtest"
)

// The fixture is the localStorage of a browser that ran the first release. It
// was given a token, and sent an order that got no answer.
func TestATokenAndAnUnsentOrderOfVersion1OpenWhole(t *testing.T) {
	var stored struct {
		Storage map[string]string
		Sent    string // the body of the unanswered request
	}
	fixture, err := os.ReadFile("testdata/storage-v1.json")
	if err != nil {
		t.Fatal(err)
	}
	server, err := client.ParseServer("http://127.0.0.1:38417")
	if err := errors.Join(err, json.Unmarshal(fixture, &stored)); err != nil {
		t.Fatal(err)
	}
	platformtest.Run(t, func(t *testing.T, b *platformtest.Browser) {
		var retry frames.Request
		b.Storage = maps.Clone(stored.Storage)
		b.Serve = func(_ context.Context, _ string, r frames.Request) (frames.Response, error) {
			switch {
			case r.Headers.Get("Authorization") != "Bearer brasa-y-ceniza":
				return frames.Response{Status: 401}, nil
			case r.Reads():
				return frames.Response{Status: 200, Body: `{"ahora":"2026-03-14T20:30:00Z"}`}, nil
			}
			retry = r
			return frames.Response{Status: 201, Body: `{"folio":108}`}, nil
		}
		a := app.New(b)
		f := newOrderForm(a)
		a.Connect(server)
		defer a.Client.Close()
		b.Until("the stored token to open the board", func() bool { return a.Live.Board != nil })

		const draftKey = "tizon:draft:http://127.0.0.1:38417/"
		if got := frames.JSON(f.draft); got != stored.Storage[draftKey] {
			t.Errorf("the draft opened as %s", got)
		}
		key := f.draft.Key
		f.send()
		b.Until("the retry", func() bool { return !f.sending })
		if retry.Body != stored.Sent || key == "" || retry.Headers.Get("Idempotency-Key") != key || b.Storage[draftKey] != "" {
			t.Errorf("it was sent again as %q, and left %q stored", retry, b.Storage[draftKey])
		}
	})
}
