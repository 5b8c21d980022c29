package frames

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/tizon-mcp/tizon/internal/wire"
)

// MCPPath is the route that carries MCP.
const MCPPath = "api/mcp"

// Era is a protocol version that the page speaks.
type Era string

// The two eras: without a handshake, and with one.
const (
	Modern Era = "2026-07-28"
	Legacy Era = "2025-11-25"
)

// Member is a name and a value of a JSON object.
type Member struct {
	Name  string
	Value any
}

// Object is a JSON object that keeps its members in order.
type Object []Member

// MarshalJSON writes the members in order.
func (o Object) MarshalJSON() ([]byte, error) {
	members := make([]string, len(o))
	for i, m := range o {
		members[i] = JSON(m.Name) + ":" + JSON(m.Value)
	}
	return []byte("{" + strings.Join(members, ",") + "}"), nil
}

// JSON encodes a value compactly, leaving <, > and & as they are. A value that
// JSON cannot hold becomes null.
func JSON(value any) string {
	var b strings.Builder
	e := json.NewEncoder(&b)
	e.SetEscapeHTML(false)
	if e.Encode(value) != nil {
		return "null"
	}
	return strings.TrimSuffix(b.String(), "\n")
}

var clientInfo = Object{{"name", "playground"}, {"version", "1"}}

// Call builds a request of that era. An id of 0 makes it a notification.
func (era Era) Call(id int, method string, params Object) Request {
	var name string
	for _, m := range params {
		if m.Name == "name" {
			name, _ = m.Value.(string)
		}
	}
	if era == Modern {
		params = append(slices.Clip(params), Member{"_meta", Object{
			{"io.modelcontextprotocol/protocolVersion", era},
			{"io.modelcontextprotocol/clientCapabilities", Object{}},
			{"io.modelcontextprotocol/clientInfo", clientInfo},
		}})
	}
	frame := Object{{"jsonrpc", "2.0"}}
	if id != 0 {
		frame = append(frame, Member{"id", id})
	}
	frame = append(frame, Member{"method", method})
	if params != nil {
		frame = append(frame, Member{"params", params})
	}
	return Request{Method: "POST", Path: MCPPath, Headers: era.headers(method, name), Body: JSON(frame)}
}

// headers are those that HTTP wants around a frame of that era.
func (era Era) headers(method, name string) Headers {
	headers := Headers{{"Content-Type", "application/json"}, {"Accept", "application/json, text/event-stream"}}
	if method != "initialize" {
		headers = append(headers, Header{"MCP-Protocol-Version", headerValue(string(era))})
	}
	if era != Legacy {
		headers = append(headers, Header{"Mcp-Method", headerValue(method)})
		if name != "" {
			headers = append(headers, Header{"Mcp-Name", headerValue(name)})
		}
	}
	return headers
}

// headerValue wraps what a header cannot carry in the protocol's Base64 form.
func headerValue(s string) string {
	if strings.ContainsFunc(s, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return "=?base64?" + base64.StdEncoding.EncodeToString([]byte(s)) + "?="
	}
	return s
}

// ToolParams are the params of a tools/call.
func ToolParams(name string, arguments Object) Object {
	return Object{{"name", name}, {"arguments", arguments}}
}

// InitializeParams are the params of the legacy handshake.
func InitializeParams() Object {
	return Object{{"protocolVersion", Legacy}, {"capabilities", Object{}}, {"clientInfo", clientInfo}}
}

// Outcome says how an exchange ended.
type Outcome int

// The outcomes, from best to worst.
const (
	Succeeded Outcome = iota
	Accepted          // a notification, which has no answer
	Refused           // a result with isError
	Rejected          // a JSON-RPC error or an HTTP one
	Failed            // nothing came back
)

// Answer is what a response means.
type Answer struct {
	Outcome Outcome
	Text    string          // a tool's text, or an error's message
	Code    string          // a JSON-RPC error's code, or a problem's
	Result  json.RawMessage // a JSON-RPC result
	// Effect is what the server says that the call changed; nil if it did not say.
	Effect *wire.Effect
}

// Frame returns the JSON-RPC message of a response: its body, or the last event
// when the body is an event stream.
func (r Response) Frame() string {
	if !strings.HasPrefix(r.Headers.Get("Content-Type"), "text/event-stream") {
		return r.Body
	}
	var last, event string
	for line := range strings.Lines(r.Body + "\n\n") {
		if data, ok := strings.CutPrefix(line, "data:"); ok {
			event += data
		} else if strings.TrimSpace(line) == "" && event != "" {
			last, event = event, ""
		}
	}
	return strings.TrimSpace(last)
}

// Answer reads a JSON-RPC response or a problem document. It accepts anything:
// what it cannot read is judged by the HTTP status alone.
func (r Response) Answer() Answer {
	var frame struct {
		Result json.RawMessage `json:"result"`
		Error  *struct {
			Code    int    `json:"code"`
			Message string `json:"message"`
		} `json:"error"`
		wire.Problem
	}
	body := r.Frame()
	_ = json.Unmarshal([]byte(body), &frame)
	switch {
	case frame.Error != nil:
		return Answer{Outcome: Rejected, Text: frame.Error.Message, Code: strconv.Itoa(frame.Error.Code)}
	case r.Status >= 300:
		return Answer{Outcome: Rejected, Text: cmp.Or(frame.Detail, "HTTP "+strconv.Itoa(r.Status)), Code: frame.Code}
	case strings.TrimSpace(body) == "":
		return Answer{Outcome: Accepted}
	case frame.Result == nil:
		return Answer{Effect: wire.EffectInHeader(r.Headers.Get(wire.EffectHeader))}
	}
	return readResult(frame.Result)
}

func readResult(raw json.RawMessage) Answer {
	var result struct {
		IsError bool `json:"isError"`
		Content []struct {
			Text string `json:"text"`
		} `json:"content"`
		Meta map[string]json.RawMessage `json:"_meta"`
	}
	_ = json.Unmarshal(raw, &result)
	texts := make([]string, len(result.Content))
	for i, block := range result.Content {
		texts[i] = block.Text
	}
	answer := Answer{Text: strings.Join(texts, "\n"), Result: raw, Effect: readEffect(result.Meta[wire.EffectKey])}
	if result.IsError {
		answer.Outcome = Refused
	}
	return answer
}

// readEffect returns nil for an effect that is absent or malformed, which must not
// be taken for the zero one.
func readEffect(raw json.RawMessage) *wire.Effect {
	var effect *wire.Effect
	if json.Unmarshal(raw, &effect) != nil {
		return nil
	}
	return effect
}

// Problem returns the refusal that a response holds.
func (r Response) Problem() *wire.Problem {
	answer := r.Answer()
	return &wire.Problem{Status: r.Status, Code: answer.Code, Detail: answer.Text}
}
