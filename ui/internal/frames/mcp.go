package frames

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"slices"
	"strings"

	"github.com/tizon-mcp/tizon/internal/protocol"
)

// MCPPath is the route that carries MCP.
const MCPPath = "api/mcp"

// Names that the protocol gives.
const (
	Listen          = "subscriptions/listen"
	VersionHeader   = "MCP-Protocol-Version"
	SessionHeader   = "Mcp-Session-Id"
	ChallengeHeader = "WWW-Authenticate"
)

// JSON-RPC's error codes, as [Answer.Code] holds them.
const (
	MethodNotFound    = "-32601"
	HeaderMismatch    = "-32020"
	MissingCapability = "-32021"
)

// Era is a protocol version that the page speaks.
type Era string

// The two eras: without a handshake, and with one.
const (
	Modern Era = "2026-07-28"
	Legacy Era = "2025-11-25"
)

// Other returns the era that this is not.
func (era Era) Other() Era {
	if era == Legacy {
		return Modern
	}
	return Legacy
}

var clientInfo = Object{{"name", "playground"}, {"version", "1"}}

// Call builds a request of that era. An id of 0 makes it a notification. Only the
// modern era declares the client's capabilities in a request.
func (era Era) Call(id int, method string, params Object, capabilities ...Member) Request {
	if era == Modern {
		params = append(slices.Clip(params), Member{"_meta", Object{
			{"io.modelcontextprotocol/protocolVersion", era},
			{"io.modelcontextprotocol/clientCapabilities", Object(capabilities)},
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
	return Request{Method: "POST", Path: MCPPath, Headers: era.headers(method, cmp.Or(params.Text("name"), params.Text("uri"))), Body: protocol.JSON(frame)}
}

// ResponseTo builds the response to a legacy server's own request: an empty result
// for a ping, and "method not found" for anything else.
func ResponseTo(m Message) Request {
	outcome := Member{"result", Object{}}
	if m.Method != "ping" {
		outcome = Member{"error", Object{{"code", json.Number(MethodNotFound)}, {"message", "Method not found"}}}
	}
	frame := Object{{"jsonrpc", "2.0"}, {"id", json.RawMessage(m.ID)}, outcome}
	return Request{Method: "POST", Path: MCPPath, Headers: Legacy.headers("", ""), Body: protocol.JSON(frame)}
}

// headers are those that HTTP wants around a frame of that era. Name is the
// tool, prompt or resource that the frame is about.
func (era Era) headers(method, name string) Headers {
	headers := Headers{{"Content-Type", "application/json"}, {"Accept", "application/json, text/event-stream"}}
	if method != "initialize" {
		headers = append(headers, Header{VersionHeader, headerValue(string(era))})
	}
	if era != Legacy {
		headers = append(headers, Header{"Mcp-Method", headerValue(method)})
		if name != "" && slices.Contains([]string{"tools/call", "resources/read", "prompts/get"}, method) {
			headers = append(headers, Header{"Mcp-Name", headerValue(name)})
		}
	}
	return headers
}

// headerValue wraps what a header cannot carry in the protocol's Base64 form.
func headerValue(s string) string {
	looksWrapped := strings.HasPrefix(s, "=?base64?") && strings.HasSuffix(s, "?=")
	if looksWrapped || s != strings.TrimSpace(s) || strings.ContainsFunc(s, func(r rune) bool { return r < ' ' || r > '~' }) {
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
