//go:build e2e

package main

import (
	"context"
	"net/http"
	"net/http/httptest"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"golang.org/x/time/rate"
)

const (
	linkBytesPerSecond = 10_000_000 / 8
	linkRoundTrip      = 40 * time.Millisecond
	linkBurst          = 16 << 10
)

// behindSlowLink makes each request wait a round trip, and all replies share
// 10 Mbit/s. It stands outside the browser so that it also slows what a page's
// workers download. It adds the bytes of the bodies to sent.
func behindSlowLink(next http.Handler, sent *atomic.Int64) http.Handler {
	bandwidth := rate.NewLimiter(linkBytesPerSecond, linkBurst)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		time.Sleep(linkRoundTrip)
		next.ServeHTTP(slowWriter{w, r.Context(), bandwidth, sent}, r)
	})
}

type slowWriter struct {
	http.ResponseWriter
	ctx       context.Context
	bandwidth *rate.Limiter
	sent      *atomic.Int64
}

func (w slowWriter) Write(p []byte) (written int, err error) {
	for written < len(p) {
		piece := p[written:min(written+linkBurst/4, len(p))]
		if err := w.bandwidth.WaitN(w.ctx, len(piece)); err != nil {
			return written, err
		}
		n, err := w.ResponseWriter.Write(piece)
		written += n
		w.sent.Add(int64(n))
		if err != nil {
			return written, err
		}
	}
	return written, nil
}

func TestRepliesShareTheSlowLink(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		link := behindSlowLink(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			_, _ = w.Write(make([]byte, linkBytesPerSecond)) // its length is checked below
		}), new(atomic.Int64))
		started := time.Now()
		var replies sync.WaitGroup
		for range 2 {
			replies.Go(func() {
				w := httptest.NewRecorder()
				link.ServeHTTP(w, httptest.NewRequest(http.MethodGet, "/", nil))
				if w.Body.Len() != linkBytesPerSecond {
					t.Errorf("%d bytes arrived", w.Body.Len())
				}
			})
		}
		replies.Wait()
		if took := time.Since(started); took <= 2*time.Second || took > 2*time.Second+linkRoundTrip {
			t.Errorf("two replies of a second each took %s", took)
		}
	})
}
