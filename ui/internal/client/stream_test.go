package client

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tizon-mcp/tizon/internal/testkit"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/platform/platformtest"
)

const (
	acknowledged = `data: {"method":"notifications/subscriptions/acknowledged"}` + "\n\n"
	updated      = `data: {"method":"notifications/resources/updated","params":{"uri":"tizon://tablero"}}` + "\n\n"
	done         = `data: {"id":1,"result":{"content":[{"text":"done"}]}}` + "\n\n"
)

// trickle answers every request with a stream of those pieces, ten seconds apart.
func trickle(b *platformtest.Browser, pieces ...string) {
	b.Serve = func(ctx context.Context, _ string, _ frames.Request) (frames.Response, error) {
		return b.EventStream(ctx, func(w io.Writer) {
			for _, piece := range pieces {
				_, _ = io.WriteString(w, piece)
				b.Sleep(ctx, 10*time.Second)
			}
		}), nil
	}
}

func TestEachEventIsLoggedAsItArrives(t *testing.T) {
	platformtest.Run(t, func(t *testing.T, b *platformtest.Browser) {
		const token = "brasa-y-ceniza"
		pieces := []string{"id: 1\r\ndata: \r\n\r\n: alive\n\n" + updated, `data: {"method":"brasa-y`, "-ceniza\"}\r\n\r\n", done}
		trickle(b, pieces...)
		c := New(b, server(t, "https://a.test/mcp"))
		c.SetToken(token)
		var returned *frames.Exchange
		b.Go(func() { returned = c.Call("tools/call", frames.ToolParams("slow", nil)) })
		for n := 1; n <= 2; n++ {
			b.Until("an event", func() bool { return len(c.Log.Exchanges) == 1 && len(c.Log.Exchanges[0].Events) == n })
			if e := c.Log.Exchanges[0]; returned != nil || e.Answer.Outcome != frames.Pending {
				t.Fatalf("at event %d it is %+v", n, e)
			}
		}
		b.Until("the answer", func() bool { return returned != nil })
		wire := strings.Replace(strings.Join(pieces, ""), token, "[token]", 1)
		if e := returned; e.Pending || e.Answer.Text != "done" || e.Response.Body != wire || e.Millis != 30_000 || e.Target != "/mcp" {
			t.Errorf("it ended as %+v", e)
		}

		imported, err := frames.Import(frames.Export(c.Log.Exchanges, func() {}), func() {})
		if err != nil {
			t.Fatal(err)
		}
		c.Record(imported[0])
		if !slices.Equal(imported[0].Events, returned.Events) || imported[0].Answer.Text != "done" {
			t.Errorf("it was imported as %+v", imported[0])
		}
	})
}

func TestAStreamThatNeverAnswersHasFailed(t *testing.T) {
	for cause, pieces := range map[string][]string{"sin responder": {updated}, "se cortó": slices.Repeat([]string{updated}, 100)} {
		platformtest.Run(t, func(t *testing.T, b *platformtest.Browser) {
			trickle(b, pieces...)
			e := New(b, server(t, "https://a.test/mcp")).Call("tools/list", nil)
			if e.Answer.Outcome != frames.Failed || len(e.Events) == 0 || b.Uptime() > requestTimeout {
				t.Errorf("after %v it is %+v", b.Uptime(), e)
			}
			testkit.Says(t, e.Failure, cause)
		})
	}
}

func TestASubscriptionOutlastsCallsUntilItIsStopped(t *testing.T) {
	for _, s := range []Server{{}, server(t, "https://a.test/mcp")} {
		platformtest.Run(t, func(t *testing.T, b *platformtest.Browser) {
			trickle(b, append([]string{acknowledged}, slices.Repeat([]string{updated}, 1000)...)...)
			c := New(b, s)
			var heard []frames.Message
			e := c.Listen(frames.Object{}, func(m frames.Message) { heard = append(heard, m) })
			if e.Answer.Outcome != frames.Pending || len(heard) != 1 {
				t.Fatalf("it began as %+v, having heard %v", e, heard)
			}
			trickle(b, done)
			if call := c.Call("ping", nil); call.Answer.Outcome != frames.Succeeded {
				t.Errorf("a call beside it: %+v", call)
			}
			b.Until("events past a call's timeout", func() bool { return len(heard) == 10 })
			c.Stop(e)
			b.Sleep(t.Context(), time.Minute)
			if e.Answer.Outcome != frames.Stopped || len(heard) != 10 || len(e.Events) != 10 || heard[9].URI != "tizon://tablero" {
				t.Errorf("it ended as %+v, having heard %v", e, heard)
			}
		})
	}
}

func TestSubscriptionsAreBoundedInNumberAndInBytes(t *testing.T) {
	platformtest.Run(t, func(t *testing.T, b *platformtest.Browser) {
		large := fmt.Sprintf("data: {\"method\":%q}\n\n", strings.Repeat("x", 100<<10))
		trickle(b, acknowledged, large, large, large, large, done)
		c := New(b, server(t, "https://a.test/mcp"))
		heard := 0
		for range maxStreams + 1 {
			c.Listen(frames.Object{}, func(frames.Message) { heard++ })
		}
		oldest, newest := c.Log.Exchanges[0], c.Log.Exchanges[maxStreams]
		b.Until("the server to end them", func() bool { return len(c.streams) == 0 })
		if oldest.Answer.Outcome != frames.Stopped || heard != 1+5*maxStreams {
			t.Errorf("the oldest is %v, and %d events were heard", oldest.Answer.Outcome, heard)
		}
		if newest.Answer.Outcome != frames.Succeeded || !newest.Truncated || len(newest.Response.Body) != 256<<10 {
			t.Errorf("the newest is %v, with %d bytes", newest.Answer.Outcome, len(newest.Response.Body))
		}
	})
}
