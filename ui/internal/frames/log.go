package frames

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"time"
	"unicode/utf8"
)

// The log's bounds. The oldest exchanges make room for new ones.
const (
	maxExchanges = 500
	maxLogBytes  = 4 << 20
	maxBodyBytes = 256 << 10
)

// Exchange is a request and what came of it.
type Exchange struct {
	N         int    // its number in the log, from 1
	Client    string // who sent it; empty for this page
	Stdio     bool
	Imported  bool
	Started   time.Time
	Millis    float64
	Request   Request
	Response  Response
	Failure   string // why nothing came back
	Truncated bool   // a body was cut short

	// Before and After are the kitchen's versions around it, or 0 if unknown.
	Before, After int64

	// Add fills in the rest.
	Method    string // the JSON-RPC method
	Tool      string
	Arguments json.RawMessage
	Answer    Answer
	era       Era
}

// IsMCP reports whether the exchange went to the MCP endpoint.
func (e *Exchange) IsMCP() bool { return e.Request.Path == MCPPath }

func (e *Exchange) size() int {
	size := len(e.Request.Body) + len(e.Response.Body)
	for _, h := range slices.Concat(e.Request.Headers, e.Response.Headers) {
		size += len(h.Name) + len(h.Value)
	}
	return size
}

// Log holds the latest exchanges, oldest first, and never a credential.
type Log struct {
	Exchanges []*Exchange
	Dropped   int // how many the bounds pushed out
	last      int
	bytes     int
}

// Add numbers an exchange, reads it, removes its credentials and keeps it.
func (l *Log) Add(e *Exchange) {
	l.last++
	e.N = l.last
	e.Request.Headers = e.Request.Headers.public()
	e.Response.Headers = e.Response.Headers.public()
	e.read()
	for _, body := range []*string{&e.Request.Body, &e.Response.Body} {
		if len(*body) > maxBodyBytes {
			*body, e.Truncated = strings.Clone(Clip(*body, maxBodyBytes)), true
			e.Arguments, e.Answer.Result, e.Answer.Text = nil, nil, strings.Clone(Clip(e.Answer.Text, maxBodyBytes))
		}
	}
	l.Exchanges = append(l.Exchanges, e)
	l.bytes += e.size()
	for len(l.Exchanges) > maxExchanges || l.bytes > maxLogBytes {
		l.bytes -= l.Exchanges[0].size()
		l.Exchanges = slices.Delete(l.Exchanges, 0, 1)
		l.Dropped++
	}
}

func (e *Exchange) read() {
	e.Answer = e.Response.Answer()
	if e.Failure != "" {
		e.Answer = Answer{Outcome: Failed, Text: e.Failure}
	}
	if !e.IsMCP() {
		return
	}
	var frame struct {
		Method string `json:"method"`
		Params struct {
			Name      string          `json:"name"`
			Arguments json.RawMessage `json:"arguments"`
			Meta      struct {
				Era Era `json:"io.modelcontextprotocol/protocolVersion"`
			} `json:"_meta"`
		} `json:"params"`
	}
	_ = json.Unmarshal([]byte(e.Request.Body), &frame) // a broken frame is still worth showing
	e.Method, e.Tool, e.Arguments = frame.Method, frame.Params.Name, frame.Params.Arguments
	e.era = cmp.Or(frame.Params.Meta.Era, Legacy)
}

// Resendable returns the request as a page can send it: a stdio frame gains the
// headers that HTTP wants, and the headers that a browser sets itself are gone.
func (e *Exchange) Resendable() Request {
	r := e.Request
	if e.Stdio {
		r.Headers = e.era.headers(e.Method, e.Tool)
	}
	r.Headers = slices.DeleteFunc(slices.Clone(r.Headers), func(h Header) bool { return h.reserved() || !h.valid() })
	return r
}

// Redact hides a secret wherever the exchange repeats it. A very short one is
// left, since it would match ordinary text.
func (e *Exchange) Redact(secret string) {
	if len(secret) < 8 {
		return
	}
	texts := []*string{&e.Request.Body, &e.Response.Body, &e.Failure}
	e.Request.Headers, e.Response.Headers = slices.Clone(e.Request.Headers), slices.Clone(e.Response.Headers)
	for _, headers := range []Headers{e.Request.Headers, e.Response.Headers} {
		for i := range headers {
			texts = append(texts, &headers[i].Value)
		}
	}
	for _, s := range texts {
		*s = strings.ReplaceAll(*s, secret, "[token]")
	}
}

// CutAfter forgets every exchange that came after number n.
func (l *Log) CutAfter(n int) {
	l.Exchanges = slices.DeleteFunc(l.Exchanges, func(e *Exchange) bool {
		if e.N > n {
			l.bytes -= e.size()
		}
		return e.N > n
	})
	l.last = n
	if n == 0 {
		l.Dropped = 0
	}
}

// public returns the headers that cannot hold a credential.
func (hs Headers) public() Headers {
	return slices.DeleteFunc(slices.Clone(hs), func(h Header) bool {
		name := strings.ToLower(h.Name)
		return slices.ContainsFunc([]string{"auth", "cookie", "token", "secret", "api-key", "apikey", "session"},
			func(word string) bool { return strings.Contains(name, word) })
	})
}

// Clip returns at most limit bytes of s, cut between characters.
func Clip(s string, limit int) string {
	if len(s) <= limit {
		return s
	}
	for limit > 0 && !utf8.RuneStart(s[limit]) {
		limit--
	}
	return s[:limit]
}
