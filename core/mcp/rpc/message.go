package rpc

import (
	"bytes"
	"encoding/json"
	"errors"
	"strings"

	"github.com/mark3labs/mcp-go/mcp"

	"github.com/tizon-mcp/tizon/internal/lang"
)

// A message is as much of a JSON-RPC message as the dispatcher looks at.
// mcp-go reads the whole of it from raw.
type message struct {
	raw []byte

	ID     json.RawMessage `json:"id"` // nil in a notification
	Method any             `json:"method"`
	Result json.RawMessage `json:"result"`
	Error  json.RawMessage `json:"error"`
	Params struct {
		Params
		RequestID     json.RawMessage `json:"requestId"`
		Notifications struct {
			URIs []string `json:"resourceSubscriptions"`
		} `json:"notifications"`
	} `json:"params"`
}

// readMessage fails only on what is not JSON. A member of the wrong type is
// left empty, for a later check to name.
func readMessage(raw []byte) (m message, ok bool) {
	m.raw = raw
	_, malformed := errors.AsType[*json.SyntaxError](json.Unmarshal(raw, &m))
	return m, !malformed
}

func (m message) method() mcp.MCPMethod {
	name, _ := m.Method.(string)
	return mcp.MCPMethod(name)
}

func (m message) isResponse() bool { return m.Method == nil && (m.Result != nil || m.Error != nil) }

func (m message) isWellFormed() bool {
	return m.isResponse() || m.method() != "" && (m.ID == nil || isID(m.ID))
}

// isID reports whether a JSON value may be a request's id: a string or a number.
func isID(value json.RawMessage) bool {
	return json.Valid(value) && strings.ContainsRune(`"-0123456789`, rune(value[0]))
}

// A Problem is the "error" of a JSON-RPC response.
type Problem = mcp.JSONRPCErrorDetails

// Problemf returns a problem whose message is the one of two formats that is in l.
func Problemf(l lang.Language, code int, es, en string, args ...any) *Problem {
	return &Problem{Code: code, Message: l.F(es, en, args...)}
}

// checkVersion refuses a version that we do not speak, on every transport, and
// on HTTP a message that its headers contradict.
func checkVersion(l lang.Language, in Request, m message) *Problem {
	declared := m.Params.Meta.Version
	// Only a 2026-07-28 client declares a version in a message, so a version
	// that we have never heard of comes from one too.
	modern := mcp.IsModernProtocol(declared) || mcp.IsModernProtocol(in.Version) || isUnknown(declared)
	if modern && in.HTTP != nil {
		if problem := checkHeaders(l, in.HTTP.Header, m); problem != nil {
			return problem
		}
	}
	version := declared
	if !modern && m.method() != mcp.MethodInitialize {
		version = in.Version
	}
	if isUnknown(version) {
		return new(mcp.UnsupportedProtocolVersionError{Version: version, Supported: mcp.ValidProtocolVersions}.JSONRPCError().Error)
	}
	return nil
}

func isUnknown(version string) bool { return version != "" && !mcp.IsValidProtocolVersion(version) }

func (e Endpoint) refuse(status int, id json.RawMessage, code int, es, en string, args ...any) Reply {
	return Reply{Status: status, Message: errorMessage(id, *Problemf(e.Language, code, es, en, args...))}
}

// errorMessage addresses a problem to the request with that id, or to none if
// the id cannot be one.
func errorMessage(id json.RawMessage, p Problem) []byte {
	if !isID(id) {
		id = nil
	}
	encoded, _ := json.Marshal(struct { // our own values, which always encode
		JSONRPC string          `json:"jsonrpc"`
		ID      json.RawMessage `json:"id,omitempty"`
		Error   Problem         `json:"error"`
	}{mcp.JSONRPC_VERSION, id, p})
	return encoded
}

// inVersion returns a reply as a version of MCP writes it. The only difference is in an error that
// answers no request: since 2025-11-25 it has no id, and before that it had JSON-RPC's null.
func inVersion(version string, reply []byte) []byte {
	rest, hasNoID := bytes.CutPrefix(reply, []byte(`{"jsonrpc":"2.0","error"`))
	if !hasNoID || !mcp.IsValidProtocolVersion(version) || version >= mcp.ProtocolVersion20251125 {
		return reply
	}
	return append([]byte(`{"jsonrpc":"2.0","id":null,"error"`), rest...)
}
