package frames

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/tizon-mcp/tizon/internal/protocol"
)

// Transport is how an exchange travelled, by its name in an exported log.
type Transport string

// The transports. An exchange that names none went by HTTP.
const (
	HTTP        Transport = "http"
	Stdio       Transport = "stdio"
	PostMessage Transport = "postMessage" // between an MCP App and its host
)

// Exchange is a request and what came of it.
type Exchange struct {
	N         int    // its number in the log, from 1
	Client    string // who sent it; empty for this page
	Transport Transport
	Target    string // the path that it had on the wire, if that is known
	Imported  bool
	Started   time.Time
	Millis    float64
	Request   Request
	Response  Response
	Failure   string // why nothing came back
	Truncated bool   // a body was cut short
	Pending   bool   // more of the reply is awaited, so Response, Events and Answer may change

	// After is the version of the server's state once it was done, or 0 if unknown.
	After int64
	// Restarted says that the server has started again since.
	Restarted bool

	// Add fills in the rest.
	Method    string // the JSON-RPC method
	Name      string // the tool, prompt or resource that it names
	Tool      string // Name, for a tools/call
	Arguments json.RawMessage
	Events    []string // the messages that a stream carried besides the answer, in order
	Answer    Answer
	era       Era
}

// IsMCP reports whether the exchange went to the MCP endpoint.
func (e *Exchange) IsMCP() bool {
	route, _, _ := strings.Cut(e.Request.Path, "?")
	return e.Request.Path == MCPPath || route == practicePrefix+MCPPath
}

// IsWatchedEvent reports whether e is a later message of another client's subscription.
// A server's traffic feed lists each by itself, with no request.
func (e *Exchange) IsWatchedEvent() bool {
	return e.Client != "" && e.Request.Body == "" && len(e.Request.Headers) == 0 && e.Response.Body != ""
}

// CanResend reports whether e holds the whole of a request that a server could be sent.
func (e *Exchange) CanResend() bool {
	return !e.Truncated && e.Transport != PostMessage && !e.IsWatchedEvent() && !e.IsPractice()
}

func (e *Exchange) size() int {
	size := len(e.Request.Body) + len(e.Response.Body)
	for _, h := range slices.Concat(e.Request.Headers, e.Response.Headers) {
		size += len(h.Name) + len(h.Value)
	}
	return size
}

func (e *Exchange) read() {
	e.Answer = e.Response.Answer()
	switch {
	case e.Failure != "":
		e.Answer = Answer{Outcome: Failed, Text: e.Failure}
	case e.Pending:
		e.Answer = Answer{Outcome: Pending}
	case e.IsPractice() && !e.IsMCP() && e.Response.Status < 400:
		e.Answer = Answer{Outcome: Succeeded} // a redirect too, or a reply with no body
	}
	if !e.IsMCP() {
		return
	}
	var frame struct {
		Method string `json:"method"`
		Params struct {
			Name      string          `json:"name"`
			URI       string          `json:"uri"`
			Arguments json.RawMessage `json:"arguments"`
			Meta      struct {
				Era Era `json:"io.modelcontextprotocol/protocolVersion"`
			} `json:"_meta"`
		} `json:"params"`
	}
	_ = json.Unmarshal([]byte(e.Request.Body), &frame) // a broken frame is still worth showing
	e.Method, e.Name, e.Arguments = frame.Method, cmp.Or(frame.Params.Name, frame.Params.URI), frame.Params.Arguments
	if e.Method == "tools/call" {
		e.Tool = e.Name
	}
	e.era = cmp.Or(frame.Params.Meta.Era, Legacy)
	if e.Client != "" && e.Method == Listen && e.Answer.Outcome == Stopped {
		e.Answer.Outcome = Succeeded // the feed has its acknowledgment, and cannot say when it closed
	}
	if e.IsWatchedEvent() {
		e.readWatchedEvent()
	}
}

func (e *Exchange) readWatchedEvent() {
	frame := e.Response.Body
	if e.Response.IsStream() {
		frame = strings.Join(Messages(frame), "") // there is one
	}
	m := ReadMessage(frame)
	e.Method, e.Name = cmp.Or(m.Method, Listen), m.URI
	if !m.IsResponse {
		e.Answer = Answer{Outcome: Accepted}
	}
}

func (e *Exchange) addEvents(events string) {
	if !e.Response.IsStream() {
		return
	}
	for _, message := range Messages(events) {
		if !ReadMessage(message).IsResponse {
			e.Events = append(e.Events, message)
		}
	}
}

// End closes a Pending exchange. If its answer has not come, it has Failed, or was
// Stopped if there is no failure to tell of.
func (e *Exchange) End(failure string) {
	e.Pending = false
	switch {
	case e.Answer.Outcome != Pending:
	case failure == "":
		e.Answer = Answer{Outcome: Stopped}
	default:
		e.Failure, e.Answer = failure, Answer{Outcome: Failed, Text: failure}
	}
}

// Resendable returns the request as a page can send it: a stdio frame gains the
// headers that HTTP wants, and those that the browser or the client add are gone.
func (e *Exchange) Resendable() Request {
	r := e.Request
	if e.Transport == Stdio {
		r.Headers = e.era.headers(e.Method, e.Name)
	}
	r.Headers = slices.DeleteFunc(slices.Clone(r.Headers), func(h Header) bool { return h.reserved() || !h.valid() || h.is(protocol.ProbeHeader) })
	return r
}

// Redact hides a secret wherever s repeats it. A very short one is left, since it
// would match ordinary text.
func Redact(s, secret string) string {
	if len(secret) < 8 {
		return s
	}
	return strings.ReplaceAll(s, secret, "[token]")
}

// Redact hides a secret wherever the exchange repeats it.
func (e *Exchange) Redact(secret string) {
	texts := []*string{&e.Request.Body, &e.Response.Body, &e.Failure}
	e.Request.Headers, e.Response.Headers = slices.Clone(e.Request.Headers), slices.Clone(e.Response.Headers)
	for _, headers := range []Headers{e.Request.Headers, e.Response.Headers} {
		for i := range headers {
			texts = append(texts, &headers[i].Value)
		}
	}
	for _, s := range texts {
		*s = Redact(*s, secret)
	}
}
