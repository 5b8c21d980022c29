package rpc

import (
	"bytes"
	"encoding/json"

	"github.com/mark3labs/mcp-go/mcp"

	"github.com/tizon-mcp/tizon/internal/lang"
	"github.com/tizon-mcp/tizon/internal/protocol"
)

const (
	// MaxMessageBytes bounds one message, on every transport.
	MaxMessageBytes = protocol.MaxMessageBytes

	// maxDepth bounds nesting. Decoding recurses, and in WebAssembly a deep
	// enough recursion ends the runtime for every server in it.
	maxDepth = 64

	// maxMember is the longest top-level member whose value is worth keeping.
	maxMember = 1024
)

// An Envelope is what can be told of a message in constant memory, without
// decoding it: its size, its depth and its id. That is enough to refuse a
// message of any size and still address the refusal to its request.
type Envelope struct {
	size, depth, deepest int
	inString, escaped    bool

	member []byte // the top-level member being read
	colon  int    // where its value starts
	id     json.RawMessage
}

// mayPassALimit reports whether a message is long enough, or has brackets enough, to need scanning.
func mayPassALimit(message []byte) bool {
	return len(message) > MaxMessageBytes || bytes.Count(message, []byte("{"))+bytes.Count(message, []byte("[")) > maxDepth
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
	if len(e.member) <= maxMember && string(e.member[:e.colon]) == `"id"` {
		e.id = append(e.id[:0], e.member[e.colon:]...)
	}
	e.member, e.colon = e.member[:0], 0
}

// TooLarge returns the reply that refuses a message past MaxMessageBytes, or
// nil while it is within that.
func (e *Envelope) TooLarge(l lang.Language) []byte {
	if e.size <= MaxMessageBytes {
		return nil
	}
	return errorMessage(e.id, *Problemf(l, mcp.INVALID_REQUEST, "El mensaje pasa del límite de %d KiB. Nada cambió.",
		"The message is over the limit of %d KiB. Nothing changed.", MaxMessageBytes>>10))
}

// tooDeep is TooLarge for maxDepth.
func (e *Envelope) tooDeep(l lang.Language) []byte {
	if e.deepest <= maxDepth {
		return nil
	}
	return errorMessage(e.id, *Problemf(l, mcp.INVALID_REQUEST, "El JSON pasa del límite de %d niveles de anidación. Nada cambió.",
		"The JSON is nested deeper than the limit of %d levels. Nothing changed.", maxDepth))
}
