package rpc

import (
	"encoding/json"
	"fmt"
	"net/http"

	"github.com/mark3labs/mcp-go/mcp"
)

const (
	// MaxMessageBytes bounds one message, on every transport.
	MaxMessageBytes = 256 << 10

	// maxDepth bounds nesting. Decoding recurses, and in WebAssembly a deep
	// enough recursion ends the runtime for every kitchen in it.
	maxDepth = 64

	// maxMember is the longest top-level member whose value is worth keeping.
	maxMember = 1024
)

// An Envelope is what can be told of a message in constant memory, without
// decoding it: its size, its depth, its id and its method. That is enough to
// refuse a message of any size and still address the refusal to its request.
type Envelope struct {
	size, depth, deepest int
	first                byte
	inString, escaped    bool

	member     []byte // the top-level member being read
	colon      int    // where its value starts
	id, method json.RawMessage
}

// Scan takes in the next piece of the message.
func (e *Envelope) Scan(piece []byte) {
	e.size += len(piece)
	for _, b := range piece {
		switch {
		case e.escaped:
			e.escaped = false
		case e.inString:
			e.escaped, e.inString = b == '\\', b != '"'
		case !e.punctuation(b):
			continue
		}
		if e.depth == 1 && len(e.member) <= maxMember {
			e.member = append(e.member, b)
		}
	}
}

// punctuation follows a byte outside strings, and reports whether it is part
// of a key or a plain value.
func (e *Envelope) punctuation(b byte) bool {
	if b == ' ' || b == '\t' || b == '\r' || b == '\n' {
		return false
	}
	if e.first == 0 {
		e.first = b
	}
	switch b {
	case '{', '[':
		e.depth++
		e.deepest = max(e.deepest, e.depth)
	case '}', ']':
		e.endMember()
		e.depth--
	case ',':
		e.endMember()
	case ':':
		if e.depth == 1 {
			e.colon = len(e.member)
		}
	default:
		e.inString = b == '"'
		return true
	}
	return false
}

func (e *Envelope) endMember() {
	if e.depth != 1 {
		return
	}
	if len(e.member) <= maxMember {
		switch key, value := e.member[:e.colon], e.member[e.colon:]; string(key) {
		case `"id"`:
			e.id = append(e.id[:0], value...)
		case `"method"`:
			e.method = append(e.method[:0], value...)
		}
	}
	e.member, e.colon = e.member[:0], 0
}

// TooLarge returns the reply that refuses a message past MaxMessageBytes, or
// nil while it is within that.
func (e *Envelope) TooLarge() []byte {
	if e.size <= MaxMessageBytes {
		return nil
	}
	return e.errorReply(mcp.INVALID_REQUEST, fmt.Sprintf("El mensaje pasa del límite de %d KiB. Nada cambió.", MaxMessageBytes>>10))
}

type refusal struct {
	status int // over HTTP
	reply  []byte
}

// screen turns away the messages that mcp-go answers at great cost, badly, or
// differently on each transport. It returns nil for any other.
func (e *Envelope) screen(message []byte) *refusal {
	e.Scan(message)
	invalid := func(code int, text string) *refusal { return &refusal{http.StatusBadRequest, e.errorReply(code, text)} }
	switch {
	case e.size > MaxMessageBytes:
		return &refusal{http.StatusRequestEntityTooLarge, e.TooLarge()}
	case e.deepest > maxDepth:
		return invalid(mcp.INVALID_REQUEST, fmt.Sprintf("El JSON pasa del límite de %d niveles de anidación. Nada cambió.", maxDepth))
	case !json.Valid(message):
		e.id = nil
		return invalid(mcp.PARSE_ERROR, "El mensaje no es JSON válido.")
	case e.first != '{':
		return invalid(mcp.INVALID_REQUEST, "Cada mensaje debe ser un objeto JSON-RPC. Tizón no acepta lotes: envíalos uno por uno.")
	}
	return nil
}

func (e *Envelope) errorReply(code int, message string) []byte {
	id := e.id
	if !json.Valid(id) || id[0] != '"' && id[0] != '-' && (id[0] < '0' || id[0] > '9') {
		id = json.RawMessage("null")
	}
	text, _ := json.Marshal(message) // a string always encodes
	return fmt.Appendf(nil, `{"jsonrpc":"2.0","id":%s,"error":{"code":%d,"message":%s}}`, id, code, text)
}
