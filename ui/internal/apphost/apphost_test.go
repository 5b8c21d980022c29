package apphost

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/tizon-mcp/tizon/ui/internal/client"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/platform/platformtest"
)

// hosting runs a test on an App that has greeted its host.
func hosting(t *testing.T, test func(t *testing.T, b *platformtest.Browser, host *Host)) {
	t.Helper()
	platformtest.Run(t, func(t *testing.T, b *platformtest.Browser) {
		b.Serve = func(context.Context, string, frames.Request) (frames.Response, error) {
			return frames.Response{Status: 200, Body: `{"jsonrpc":"2.0","id":1,"result":{"contents":[{"mimeType":"` + mediaType + `","text":""}]}}`}, nil
		}
		c := client.New(b, client.Server{})
		defer c.Close()
		host, err := Open(b, c, "ui://test", &frames.Exchange{})
		if err != nil || host.Greeting() == nil {
			t.Fatalf("the App did not start: %v", err)
		}
		test(t, b, host)
	})
}

func (host *Host) teardowns() (n int) {
	for _, e := range host.client.Log.Exchanges {
		if e.Client == hostSender && strings.Contains(e.Request.Body, `"id":"teardown","method":"ui/resource-teardown"`) {
			n++
		}
	}
	return n
}

func TestAnAppIsWarnedAndGivenTimeBeforeItIsRemoved(t *testing.T) {
	for answer, want := range map[string]time.Duration{
		`{"jsonrpc":"2.0","id":"teardown","result":{}}`: 0,
		`{"jsonrpc":"2.0","id":"another","result":{}}`:  teardownPatience,
	} {
		hosting(t, func(t *testing.T, b *platformtest.Browser, host *Host) {
			host.receive(`{"jsonrpc":"2.0","method":"ui/notifications/initialized"}`)
			host.Close()
			host.Close()
			if host.teardowns() != 1 || host.IsGone() {
				t.Fatalf("it was warned %d times, and is gone: %t", host.teardowns(), host.IsGone())
			}
			closed := b.Uptime()
			host.receive(answer)
			if (&Slot{host}).WaitForTeardown(); b.Uptime()-closed != want {
				t.Errorf("after %s it stayed for %v, want %v", answer, b.Uptime()-closed, want)
			}
		})
	}
}

func TestAnAppThatIsNotInitializedIsSentNoRequest(t *testing.T) {
	hosting(t, func(t *testing.T, _ *platformtest.Browser, host *Host) {
		if host.Close(); host.teardowns() != 0 || !host.IsGone() {
			t.Errorf("it was warned %d times, and is gone: %t", host.teardowns(), host.IsGone())
		}
	})
}
