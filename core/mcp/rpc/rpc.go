// Package rpc answers MCP messages with an mcp-go server. It is the one dispatcher for
// stdio, HTTP, the tab and the Worker: a transport hands it the bytes of a message, and
// sends back the bytes of the reply. It checks what mcp-go leaves to its own transports,
// which keep sessions and differ from each other.
package rpc

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"log/slog"
	"net/http"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"github.com/tizon-mcp/tizon/internal/lang"
	"github.com/tizon-mcp/tizon/internal/protocol"
)

// An Endpoint answers MCP messages for one server, and keeps nothing between them.
// New makes one. Its fields are optional.
type Endpoint struct {
	server *server.MCPServer

	Name     string        // of the server, as people write it
	Language lang.Language // of the dispatcher's own refusals; handlers find it with lang.Of
	Log      *slog.Logger
	Tap      Tap

	// Context adds to a request's context what the server's handlers need.
	Context func(context.Context) context.Context

	// Check may refuse a request before mcp-go sees it, so as to list the valid choices.
	Check func(mcp.MCPMethod, Params) *Problem

	// Subscriptions is nil for a host that holds no stream open. A subscription
	// is then acknowledged with nothing to follow.
	Subscriptions *Subscriptions
}

// A Tap sees every exchange of an Endpoint.
type Tap interface {
	// Observe calls handle, and returns its reply.
	Observe(in Request, handle func() Reply) Reply
}

// A Request is one message, and what its transport knows about it.
type Request struct {
	Message []byte

	// Version is the protocol version that the transport has been told: by a
	// header on HTTP, and by the handshake on stdio. It may be empty.
	Version string

	// HTTP is the request that carried the message, or nil.
	HTTP *http.Request
}

// A Reply is what a transport sends back.
type Reply struct {
	Status  int     // for HTTP
	Message []byte  // one line of JSON, or nil when none is due
	Stream  *Stream // not nil when Message only opens a stream

	// Needed is the role that the caller lacked, when Status is 403.
	Needed protocol.Role

	// Cancelled is the id that a notifications/cancelled named, on a transport
	// with one client. The host drops the stream that has it, if there is one.
	Cancelled json.RawMessage

	negotiated string // the version that an initialize agreed on
}

// Handle answers one message, or a batch of them. It never waits for anything
// but the server's handlers, and does not keep the message.
func (e Endpoint) Handle(ctx context.Context, in Request) Reply {
	e.Log = cmp.Or(e.Log, slog.Default())
	ctx = lang.With(ctx, e.Language)
	if e.Context != nil {
		ctx = e.Context(ctx)
	}
	handle := func() Reply {
		reply := e.dispatch(ctx, in)
		reply.Message = inVersion(in.Version, reply.Message)
		return reply
	}
	if e.Tap == nil {
		return handle()
	}
	return e.Tap.Observe(in, handle)
}

func (e Endpoint) dispatch(ctx context.Context, in Request) Reply {
	var envelope Envelope
	if mayPassALimit(in.Message) {
		envelope.Scan(in.Message)
	}
	if refusal := envelope.TooLarge(e.Language); refusal != nil {
		return Reply{Status: http.StatusRequestEntityTooLarge, Message: refusal}
	}
	if refusal := envelope.tooDeep(e.Language); refusal != nil {
		return Reply{Status: http.StatusBadRequest, Message: refusal}
	}
	m, ok := readMessage(in.Message)
	switch {
	case !ok:
		return e.refuse(http.StatusBadRequest, nil, mcp.PARSE_ERROR, "El mensaje no es JSON válido.",
			"The message is not valid JSON.")
	case in.HTTP != nil && !isJSON(in.HTTP.Header):
		return e.refuse(http.StatusUnsupportedMediaType, m.ID, mcp.INVALID_REQUEST, "Envía el mensaje con la cabecera Content-Type: application/json.",
			"Send the message with the header Content-Type: application/json.")
	case bytes.HasPrefix(bytes.TrimSpace(in.Message), []byte("[")):
		return e.answerBatch(ctx, in)
	}
	return e.answerOne(ctx, in, m)
}

// answerOne checks a message's shape, version and params, which mcp-go's HandleMessage
// leaves to a transport, and then calls that.
func (e Endpoint) answerOne(ctx context.Context, in Request, m message) Reply {
	if !m.isWellFormed() {
		return e.refuse(http.StatusBadRequest, m.ID, mcp.INVALID_REQUEST,
			`Cada mensaje es un objeto JSON-RPC con un texto en method y, si espera respuesta, un número o un texto en id.`,
			`Each message is a JSON-RPC object with a string in method and, if it expects an answer, a number or a string in id.`)
	}
	if m.ID == nil && in.HTTP == nil && m.method() == mcp.MethodNotificationCancelled {
		return Reply{Status: http.StatusAccepted, Cancelled: m.Params.RequestID}
	}
	if m.isResponse() || m.ID == nil && in.HTTP == nil {
		// The server sends no requests, so it expects no response, and it acts on no other
		// notification. Over HTTP a notification is still checked below, since a status
		// can say that it was wrong.
		return Reply{Status: http.StatusAccepted}
	}
	if problem := checkVersion(e.Language, in, m); problem != nil {
		return Reply{Status: http.StatusBadRequest, Message: errorMessage(m.ID, *problem)}
	}
	if m.ID == nil {
		return Reply{Status: http.StatusAccepted}
	}
	if problem := e.checkParams(ctx, m); problem != nil {
		return Reply{Status: m.statusOf(problem.Code), Message: errorMessage(m.ID, *problem)}
	}
	if m.method() == mcp.MethodSubscriptionsListen {
		return e.listen(ctx, m)
	}
	ctx = e.enter(ctx)
	answer := e.server.HandleMessage(ctx, m.raw)
	if needed := callOf(ctx).needed; needed != protocol.Anyone {
		refusal := Problemf(e.Language, mcp.INVALID_REQUEST,
			"Esta herramienta hace cambios y requiere el rol %s; esta credencial solo puede leer. Nada cambió.",
			"This tool makes changes and needs the role %s; this credential can only read. Nothing changed.", needed)
		refusal.Data = map[string]any{"code": protocol.SmallRoleCode, "rol": needed}
		return Reply{Status: http.StatusForbidden, Message: errorMessage(m.ID, *refusal), Needed: needed}
	}
	return e.reply(m, answer)
}

// reply encodes what mcp-go answered to m.
func (e Endpoint) reply(m message, answer mcp.JSONRPCMessage) Reply {
	reply := Reply{Status: http.StatusOK}
	switch given := answer.(type) {
	case nil:
		return Reply{Status: http.StatusAccepted}
	case mcp.JSONRPCError:
		reply.Status = m.statusOf(given.Error.Code)
	case mcp.JSONRPCResponse:
		switch result := given.Result.(type) {
		case mcp.InitializeResult:
			reply.negotiated = result.ProtocolVersion
		case *mcp.CallToolResult:
			if result.StructuredContent == nil {
				given.Result = newToolResult(result)
				answer = given
			}
		}
	}
	encoded, err := json.Marshal(answer)
	if err != nil {
		e.Log.Error("encoding a reply", "error", err)
		return e.refuse(http.StatusOK, m.ID, mcp.INTERNAL_ERROR, "El servidor no pudo escribir la respuesta.", "The server could not write its answer.")
	}
	reply.Message = encoded
	return reply
}

// A Conversation is an Endpoint on a transport without headers, such as stdio.
// It remembers the version of the handshake, which an HTTP client would repeat
// in each request. It takes one message at a time.
type Conversation struct {
	Endpoint
	version string
}

// Next answers the conversation's next message.
func (c *Conversation) Next(ctx context.Context, message []byte) Reply {
	reply := c.Handle(ctx, Request{Message: message, Version: c.version})
	if reply.negotiated != "" {
		c.version = reply.negotiated
	}
	return reply
}

// RefuseTooLarge answers a message that was past the limit, and so was only scanned.
func (c *Conversation) RefuseTooLarge(message *Envelope) []byte {
	return inVersion(c.version, message.TooLarge(c.Language))
}
