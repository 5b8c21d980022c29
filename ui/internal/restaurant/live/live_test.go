package live

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/tizon-mcp/tizon/ui/internal/client"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/platform/platformtest"
)

func boardAt(version int, r frames.Request) frames.Response {
	etag := fmt.Sprintf(`"%d"`, version)
	if r.Headers.Get("If-None-Match") == etag {
		return frames.Response{Status: 304}
	}
	return frames.Response{Status: 200, Headers: frames.Headers{{Name: "ETag", Value: etag}},
		Body: fmt.Sprintf(`{"version":%d,"ahora":"2026-03-14T20:30:00Z"}`, version)}
}

// start follows a kitchen. The test must close the view's client.
func start(b *platformtest.Browser) *View {
	v := New(b, client.New(b, client.Server{Origin: "http://kitchen.test", Base: "http://kitchen.test/"}))
	v.Start()
	return v
}

func TestAnIdleBoardStaysWithinItsDailyRequests(t *testing.T) {
	for _, holds := range []bool{true, false} {
		platformtest.Run(t, func(t *testing.T, b *platformtest.Browser) {
			requests := 0
			b.Serve = func(ctx context.Context, _ string, r frames.Request) (frames.Response, error) {
				requests++
				if holds && r.Headers.Get("Prefer") == "wait=25" {
					b.Sleep(ctx, 25*time.Second)
				}
				return boardAt(1, r), nil
			}
			v := start(b)
			defer v.client.Close()
			b.Sleep(t.Context(), 24*time.Hour)
			if requests > 5000 || requests < 3000 {
				t.Errorf("a server that holds requests (%v) got %d in a day", holds, requests)
			}
			if got := v.Now().Sub(v.Board.Now); got != 24*time.Hour {
				t.Errorf("the kitchen's clock moved %v in a day", got)
			}
		})
	}
}

func TestAStaleBoardCatchesUpEvenWithAnOlderVersion(t *testing.T) {
	platformtest.Run(t, func(t *testing.T, b *platformtest.Browser) {
		version, failures := 50, 0
		b.Serve = func(ctx context.Context, _ string, r frames.Request) (frames.Response, error) {
			b.Sleep(ctx, time.Second)
			if version == 0 {
				failures++
				return frames.Response{}, errors.New("refused")
			}
			return boardAt(version, r), nil
		}
		v := start(b)
		defer v.client.Close()
		b.Until("the first board", func() bool { return v.Board != nil })
		version = 0
		b.Until("ten failures", func() bool { return failures == 10 })
		if v.Trouble == nil || v.Version() != 50 {
			t.Errorf("while down: trouble %v, version %d", v.Trouble, v.Version())
		}
		version = 7
		backAt := b.Uptime()
		b.Until("the board to be live", func() bool { return v.Trouble == nil })
		if took := b.Uptime() - backAt; v.Version() != 7 || took > maxBackoff+time.Second {
			t.Errorf("after %v: version %d", took, v.Version())
		}
	})
}

func TestAHeldBoardGoesBackWithItsStore(t *testing.T) {
	platformtest.Run(t, func(t *testing.T, b *platformtest.Browser) {
		version := 50
		b.Serve = func(ctx context.Context, _ string, r frames.Request) (frames.Response, error) {
			if r.Headers.Get("Prefer") != "" {
				b.Sleep(ctx, time.Second)
			}
			return boardAt(version, r), nil
		}
		v := start(b)
		defer v.client.Close()
		b.Until("the first board", func() bool { return v.Board != nil })

		// Another reading overtakes the held one, which makes its lower version look like old news.
		version = 51
		v.Refresh()
		version = 7
		wentBackAt := b.Uptime()
		b.Until("the earlier board", func() bool { return v.Version() == 7 })
		if took := b.Uptime() - wentBackAt; v.Trouble != nil || took > 3*time.Second {
			t.Errorf("after %v: trouble %v", took, v.Trouble)
		}
	})
}

func TestAHiddenPageThatChimesKeepsUpWithoutHolding(t *testing.T) {
	platformtest.Run(t, func(t *testing.T, b *platformtest.Browser) {
		version, chimes := 1, true
		b.OutOfSight = true
		b.Serve = func(_ context.Context, _ string, r frames.Request) (frames.Response, error) {
			if r.Headers.Get("Prefer") != "" {
				t.Error("a hidden page asked to be held")
			}
			return boardAt(version, r), nil
		}
		v := start(b)
		defer v.client.Close()
		v.Chimes = func() bool { return chimes }
		b.Until("the first board", func() bool { return v.Board != nil })

		version = 2
		b.Sleep(t.Context(), chimeInterval+time.Second)
		version, chimes = 3, false
		b.Sleep(t.Context(), time.Hour)
		if v.Version() != 2 {
			t.Errorf("it is at version %d, want the last one at which it chimed", v.Version())
		}
	})
}

func TestAnAnswerWithoutATimeIsNoBoard(t *testing.T) {
	platformtest.Run(t, func(t *testing.T, b *platformtest.Browser) {
		b.Serve = func(context.Context, string, frames.Request) (frames.Response, error) {
			return frames.Response{Status: 200, Body: "{}"}, nil
		}
		if v := New(b, client.New(b, client.Server{})); v.Refresh() || v.Board != nil {
			t.Errorf("it took %+v", v.Board)
		}
	})
}
