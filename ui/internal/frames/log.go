package frames

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/tizon-mcp/tizon/internal/protocol"
)

// The log's bounds. The oldest exchanges make room for new ones.
const (
	maxExchanges = 500
	maxLogBytes  = 4 << 20
	maxBodyBytes = 256 << 10
	maxMetaBytes = 4 << 10 // of each value in the _meta of a body that was cut
)

// Log holds the latest exchanges, oldest first. It keeps no credentials, except the
// public ones of the practice server.
type Log struct {
	Exchanges []*Exchange
	Dropped   int // how many the bounds pushed out
	// gap is the number of the first exchange that followed an unlogged write, or 0.
	gap   int
	last  int
	bytes int
}

// Add numbers an exchange, reads it, removes its credentials and keeps it.
func (l *Log) Add(e *Exchange) {
	l.last++
	e.N = l.last
	if !e.IsPractice() {
		e.Request.Headers = e.Request.Headers.withoutSecrets()
		e.Response.Headers = e.Response.Headers.withoutSecrets()
	}
	e.Transport = cmp.Or(e.Transport, HTTP)
	e.read()
	for _, body := range []*string{&e.Request.Body, &e.Response.Body} {
		if len(*body) > maxBodyBytes {
			*body, e.Truncated = strings.Clone(protocol.Clip(*body, maxBodyBytes)), true
			e.Arguments = nil
			e.Answer.clip()
		}
	}
	e.addEvents(e.Response.Body)
	l.Exchanges = append(l.Exchanges, e)
	l.grow(e.size())
}

// Append adds whole events to the stream of a Pending exchange. Past the bound on a
// body it keeps no more of them, but still reads the answer.
func (l *Log) Append(e *Exchange, events string) {
	kept := ""
	if !e.Truncated {
		kept = protocol.Clip(events, maxBodyBytes-len(e.Response.Body))
	}
	e.Response.Body += kept
	e.addEvents(kept)
	e.Truncated = e.Truncated || kept != events
	if answer := (Response{e.Response.Status, e.Response.Headers, events}).Answer(); answer.Outcome != Stopped {
		e.Answer = answer
		if len(events) > maxBodyBytes {
			e.Answer.clip()
		}
	}
	if slices.Contains(l.Exchanges, e) {
		l.grow(len(kept))
	}
}

// AddMessage logs a JSON-RPC message that travelled by postMessage. A response joins
// the latest request with its id that someone else sent.
func (l *Log) AddMessage(sender, frame string, now time.Time) *Exchange {
	m := ReadMessage(frame)
	for _, e := range slices.Backward(l.Exchanges) {
		if m.IsResponse && e.Pending && e.Transport == PostMessage && e.Client != sender && ReadMessage(e.Request.Body).ID == m.ID {
			e.Pending, e.Millis = false, float64(now.Sub(e.Started))/float64(time.Millisecond)
			l.Append(e, frame)
			return e
		}
	}
	e := &Exchange{
		Client: sender, Transport: PostMessage, Started: now, Pending: m.ID != "" && !m.IsResponse,
		Request: Request{Method: "POST", Path: MCPPath, Body: frame},
	}
	l.Add(e)
	return e
}

// grow counts more bytes, and makes room for them.
func (l *Log) grow(bytes int) {
	l.bytes += bytes
	for len(l.Exchanges) > maxExchanges || l.bytes > maxLogBytes {
		l.bytes -= l.Exchanges[0].size()
		l.Exchanges = slices.Delete(l.Exchanges, 0, 1)
		l.Dropped++
	}
}

// clip drops what an answer holds of a body that is too long for the log.
func (a *Answer) clip() {
	a.Result, a.Questions, a.Text = nil, nil, strings.Clone(protocol.Clip(a.Text, maxBodyBytes))
	maps.DeleteFunc(a.Meta, func(_ string, value json.RawMessage) bool { return len(value) > maxMetaBytes })
}

// NoteUnloggedWrite records that the server was changed by a request that is not in
// the log, such as the upload of a large file.
func (l *Log) NoteUnloggedWrite() { l.gap = cmp.Or(l.gap, l.last+1) }

// Incomplete reports whether the log lacks something that was sent.
func (l *Log) Incomplete() bool { return l.gap > 0 || l.Dropped > 0 }

// CutAfter forgets everything that came after exchange number n.
func (l *Log) CutAfter(n int) {
	l.Exchanges = slices.DeleteFunc(l.Exchanges, func(e *Exchange) bool {
		if e.N > n {
			l.bytes -= e.size()
		}
		return e.N > n
	})
	l.last = n
	if l.gap > n {
		l.gap = 0
	}
	if n == 0 {
		l.Dropped = 0
	}
}

// Excerpt is [protocol.Clip] with an ellipsis where something was cut.
func Excerpt(s string, limit int) string {
	if len(s) <= limit {
		return s
	}
	return protocol.Clip(s, limit) + "…"
}
