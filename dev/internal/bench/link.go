package main

import (
	"context"
	"io"
	"log"
	"net/http"
	"net/http/httputil"
	"net/url"
	"time"

	"golang.org/x/time/rate"
)

const (
	linkBytesPerSecond = 10_000_000 / 8
	linkRoundTrip      = 40 * time.Millisecond
	linkBurst          = 16 << 10
)

// proxyTo passes requests on to a server that the benchmark started.
func proxyTo(server string) (*httputil.ReverseProxy, error) {
	origin, err := url.Parse(server)
	if err != nil {
		return nil, err
	}
	proxy := httputil.NewSingleHostReverseProxy(origin)
	proxy.ErrorLog = log.New(io.Discard, "", 0) // closing the browser cuts its held requests
	return proxy, nil
}

// behindSlowLink makes each request wait a round trip, and all replies share
// 10 Mbit/s. It stands outside the browser so that it also slows what a page's
// workers download.
func behindSlowLink(next http.Handler) http.Handler {
	bandwidth := rate.NewLimiter(linkBytesPerSecond, linkBurst)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		time.Sleep(linkRoundTrip)
		next.ServeHTTP(slowWriter{w, r.Context(), bandwidth}, r)
	})
}

type slowWriter struct {
	http.ResponseWriter
	ctx       context.Context
	bandwidth *rate.Limiter
}

func (w slowWriter) Write(p []byte) (written int, err error) {
	for written < len(p) {
		piece := p[written:min(written+linkBurst/4, len(p))]
		if err := w.bandwidth.WaitN(w.ctx, len(piece)); err != nil {
			return written, err
		}
		n, err := w.ResponseWriter.Write(piece)
		written += n
		if err != nil {
			return written, err
		}
	}
	return written, nil
}

// Unwrap lets a proxy flush an event stream.
func (w slowWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }
