package rig

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"sync"
	"testing"
	"time"
)

// Proxy stands between a browser and a server as bad Wi-Fi does: it holds traffic or
// delays it, and refuses none. A request that it held still reaches the server when it
// is released, even if the browser has given up on it. It passes on only whole replies,
// so it is not for event streams.
type Proxy struct {
	URL string

	forward *httputil.ReverseProxy
	ended   context.Context

	mu                sync.Mutex
	requests, replies chan struct{} // closed on release; nil while nothing is held
	latency           time.Duration
	sent, served      int // writes
}

// NewProxy starts a proxy on loopback to the server at target. It lets all through.
func NewProxy(t testing.TB, target string) *Proxy {
	t.Helper()
	address, err := url.Parse(target)
	if err != nil {
		t.Fatal(err)
	}
	p := &Proxy{forward: httputil.NewSingleHostReverseProxy(address), ended: t.Context()}
	p.forward.ErrorHandler = func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusBadGateway) }
	server := httptest.NewServer(http.HandlerFunc(p.serve))
	t.Cleanup(server.Close)
	p.URL = server.URL
	return p
}

// HoldRequests keeps requests from the server until Release.
func (p *Proxy) HoldRequests() { p.locked(func() { p.requests = make(chan struct{}) }) }

// HoldReplies lets requests through, and keeps their replies until Release.
func (p *Proxy) HoldReplies() { p.locked(func() { p.replies = make(chan struct{}) }) }

// Release delivers all that was held, and holds no more.
func (p *Proxy) Release() {
	p.locked(func() {
		for _, gate := range []chan struct{}{p.requests, p.replies} {
			if gate != nil {
				close(gate)
			}
		}
		p.requests, p.replies = nil, nil
	})
}

// SetLatency delays every reply.
func (p *Proxy) SetLatency(d time.Duration) { p.locked(func() { p.latency = d }) }

// Writes counts the requests other than a GET or the page's tools/list that the browser
// has sent, and those of them that the server has answered.
func (p *Proxy) Writes() (sent, served int) {
	p.locked(func() { sent, served = p.sent, p.served })
	return sent, served
}

func (p *Proxy) locked(f func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	f()
}

func (p *Proxy) serve(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return
	}
	r = r.WithContext(p.ended)
	r.Body = io.NopCloser(bytes.NewReader(body))
	r.Header["X-Forwarded-For"] = nil // It plays a network, which adds no header.
	count := func(writes *int) {
		if r.Method != http.MethodGet && r.Header.Get("Mcp-Method") != "tools/list" {
			p.locked(func() { *writes++ })
		}
	}

	count(&p.sent)
	p.pass(&p.requests)
	reply := httptest.NewRecorder()
	p.forward.ServeHTTP(reply, r)
	count(&p.served)
	p.pass(&p.replies)

	var latency time.Duration
	p.locked(func() { latency = p.latency })
	time.Sleep(latency)
	for name, values := range reply.Header() {
		w.Header()[name] = values
	}
	w.WriteHeader(reply.Code)
	_, _ = reply.Body.WriteTo(w) // It fails only if the browser has given up.
}

// pass waits at a gate, if there is one, until it opens or the test ends.
func (p *Proxy) pass(gate *chan struct{}) {
	var held chan struct{}
	p.locked(func() { held = *gate })
	if held == nil {
		return
	}
	select {
	case <-held:
	case <-p.ended.Done():
	}
}
