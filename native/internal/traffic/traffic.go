// Package traffic keeps the last MCP exchanges of a native server, so that the
// playground can show a real host's frames as they happen.
package traffic

import (
	"bytes"
	"context"
	"crypto/rand"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/tizon-mcp/tizon/core/kitchen"
)

const (
	capacity = 200      // exchanges
	maxText  = 24 << 10 // bytes of each frame: any answer fits
	maxLabel = 200      // bytes of each header and name
	hidden   = "[oculto]"
)

// A Log is a bounded buffer of exchanges. Adding to it never waits for a reader.
type Log struct {
	kitchen *kitchen.Kitchen
	token   string
	epoch   string // tells readers that the numbering has restarted

	mu    sync.Mutex
	ring  [capacity]*exchange
	last  int64
	added chan struct{} // made when someone waits, and closed by the next exchange
	names clientNames
}

// An exchange is one request and its reply. It is not changed once it is added.
type exchange struct {
	number                  int64
	transport               string
	started                 time.Time
	took                    time.Duration
	request, reply          string
	clipped                 bool
	before, after           int64  // the kitchen's version
	peer, fallbackName      string // see clientNames
	status                  int
	requestHead, replyHead  []header
	probe, introducedItself string
}

// New returns an empty log. It never keeps the token, wherever that turns up.
func New(k *kitchen.Kitchen, token string) *Log {
	return &Log{kitchen: k, token: token, epoch: rand.Text()}
}

// Stdio returns answer, with each of its exchanges logged.
func (l *Log) Stdio(answer func(context.Context, []byte) []byte) func(context.Context, []byte) []byte {
	return func(ctx context.Context, message []byte) []byte {
		e := l.begin("stdio")
		reply := answer(ctx, message)
		e.peer, e.fallbackName = "stdio", "stdio"
		l.add(e, message, reply)
		return reply
	}
}

// HTTP returns next, with each of its POSTs logged.
func (l *Log) HTTP(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodPost {
			next.ServeHTTP(w, r)
			return
		}
		e := l.begin("http")
		t := newTap(w, r)
		defer t.release()
		next.ServeHTTP(t, t.tapped)

		e.peer, e.fallbackName = r.RemoteAddr, l.label(r.UserAgent())
		e.probe = l.label(r.Header.Get("Tizon-Sonda"))
		e.status, e.requestHead, e.replyHead = t.status, l.headers(r.Header), l.headers(w.Header())
		l.add(e, t.request.Bytes(), t.reply.Bytes())
	})
}

func (l *Log) begin(transport string) *exchange {
	return &exchange{transport: transport, started: time.Now(), before: l.kitchen.Version()}
}

func (l *Log) add(e *exchange, request, reply []byte) {
	e.took, e.after = time.Since(e.started), l.kitchen.Version()
	e.clipped = len(request) > maxText || len(reply) > maxText
	e.request, e.reply = l.keep(string(request), maxText), l.keep(string(bytes.TrimSpace(reply)), maxText)

	l.mu.Lock()
	defer l.mu.Unlock()
	e.introducedItself = l.names.recall(e)
	l.last++
	e.number, l.ring[l.last%capacity] = l.last, e
	if l.added != nil {
		close(l.added)
		l.added = nil
	}
}

func (l *Log) label(text string) string { return l.keep(text, maxLabel) }

// keep hides the token before it cuts the text, so that no half of it is left.
func (l *Log) keep(text string, limit int) string {
	if l.token != "" {
		text = strings.ReplaceAll(text, l.token, hidden)
	}
	if len(text) > limit {
		return strings.ToValidUTF8(strings.Clone(text[:limit]), "")
	}
	return text
}
