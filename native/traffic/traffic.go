// Package traffic keeps the last MCP exchanges of a native server, so that the
// playground can show a real host's frames as they happen.
package traffic

import (
	"crypto/rand"
	"net/http"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/tizon-mcp/tizon/core/mcp/rpc"
	"github.com/tizon-mcp/tizon/core/mcp/service"
	"github.com/tizon-mcp/tizon/internal/protocol"
)

const (
	capacity = 200      // exchanges
	maxText  = 24 << 10 // bytes of each frame: any answer fits
	maxLabel = 200      // bytes of each header and name
	hidden   = "[oculto]"
)

// A Log is a bounded buffer of exchanges. Adding to it never waits for a reader.
type Log struct {
	state service.State // may be nil
	token string
	epoch string // tells readers that the numbering has restarted

	mu    sync.Mutex
	ring  [capacity]*exchange
	last  int64
	added chan struct{} // made when someone waits, and closed by the next exchange
	names clientNames
}

// An exchange is one request and its reply. It is not changed once it is added.
type exchange struct {
	protocol.TrafficExchange

	// The client's name is worked out from these when someone reads the log.
	peer, fallbackName, rememberedName string
	opening                            *exchange // of the stream, if this is one of its events
}

// New returns an empty log. It notes the state's version around each exchange, if there
// is a state. It never keeps the token or a key, wherever they turn up.
func New(state service.State, token string) *Log {
	return &Log{state: state, token: token, epoch: rand.Text()}
}

func (l *Log) version() int64 {
	if l.state == nil {
		return 0
	}
	return l.state.Version()
}

// Observe implements rpc.Tap.
func (l *Log) Observe(in rpc.Request, handle func() rpc.Reply) rpc.Reply {
	started, before := time.Now(), l.version()
	reply := handle()
	e := &exchange{peer: "stdio", fallbackName: "stdio", TrafficExchange: protocol.TrafficExchange{
		Transport: "stdio", Started: started.UTC(), Millis: float64(time.Since(started).Microseconds()) / 1000,
		Request: l.keep(string(in.Message), maxText), Reply: l.keep(string(reply.Message), maxText),
		Clipped: len(in.Message) > maxText || len(reply.Message) > maxText,
		Before:  before, After: l.version(),
		RequestHeaders: map[string]string{}, ReplyHeaders: map[string]string{},
	}}
	if in.HTTP != nil {
		l.noteHTTP(e, in.HTTP, reply)
	}
	l.add(e)
	if reply.Stream != nil {
		reply.Stream.Tap = func(message []byte) { l.addEvent(e, message) }
	}
	return reply
}

// addEvent keeps a later message of a stream as an exchange with no request.
func (l *Log) addEvent(opening *exchange, message []byte) {
	version := l.version()
	e := &exchange{peer: opening.peer, fallbackName: opening.fallbackName, opening: opening, TrafficExchange: protocol.TrafficExchange{
		Stream: opening.Number, Transport: opening.Transport, Probe: opening.Probe, Started: time.Now().UTC(),
		Reply: l.keep(string(message), maxText), Clipped: len(message) > maxText, Before: version, After: version,
		Status: opening.Status, RequestHeaders: map[string]string{}, ReplyHeaders: opening.ReplyHeaders,
	}}
	if e.Transport == "http" {
		e.Reply = asEvent(e.Reply)
	}
	l.add(e)
}

func asEvent(message string) string {
	var event strings.Builder
	rpc.WriteEvent(&event, []byte(message))
	return event.String()
}

// shownHeaders is a list of what to keep, not of what to drop, because a proxy
// may add credentials under any name.
var shownHeaders = []string{"Accept", "Content-Type", "Mcp-Method", "Mcp-Name", "Mcp-Protocol-Version", "Origin", "User-Agent"}

func (l *Log) noteHTTP(e *exchange, r *http.Request, reply rpc.Reply) {
	e.Transport, e.Status, e.Probe = "http", reply.Status, l.label(r.Header.Get(protocol.ProbeHeader))
	e.peer, e.fallbackName = r.RemoteAddr, l.label(r.UserAgent())
	for _, name := range shownHeaders {
		if values := r.Header[name]; len(values) > 0 {
			e.RequestHeaders[name] = l.label(values[0])
		}
	}
	if reply.Message != nil {
		e.ReplyHeaders["Content-Type"] = reply.ContentType()
	}
	if reply.Stream != nil {
		e.Reply = asEvent(e.Reply)
	}
}

func (l *Log) add(e *exchange) {
	l.mu.Lock()
	defer l.mu.Unlock()
	e.rememberedName = l.names.nameOf(e)
	l.last++
	e.Number, l.ring[l.last%capacity] = l.last, e
	if l.added != nil {
		close(l.added)
		l.added = nil
	}
}

func (l *Log) label(text string) string { return l.keep(text, maxLabel) }

// signedCredential matches every key, link, code and OAuth token, which are JWTs.
var signedCredential = regexp.MustCompile(`eyJ[\w-]+\.[\w-]+\.[\w-]+`)

// keep hides secrets before it cuts the text, so that no half of one is left.
func (l *Log) keep(text string, limit int) string {
	if l.token != "" {
		text = signedCredential.ReplaceAllLiteralString(strings.ReplaceAll(text, l.token, hidden), hidden)
	}
	if len(text) > limit {
		return strings.ToValidUTF8(strings.Clone(text[:limit]), "")
	}
	return text
}
