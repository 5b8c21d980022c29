// Package rpc is Tizón's MCP server: one dispatcher, over mcp-go's
// HandleMessage, for stdio, HTTP, the tab and the Worker. A transport hands it
// the bytes of a message, and sends back the bytes of the reply.
package rpc

import (
	"bytes"
	"context"
	"encoding/json"
	"log/slog"
	"net/http"

	"github.com/mark3labs/mcp-go/mcp"

	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/internal/wire"
)

// An Endpoint answers MCP messages for one kitchen. It keeps nothing between them.
type Endpoint struct {
	Kitchen *kitchen.Kitchen
	Log     *slog.Logger
	Tap     Tap // optional

	// NoApp leaves out the MCP App: its resource, and the _meta of the tool that names it.
	NoApp bool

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
	Needed wire.Role

	// Cancelled is the id that a notifications/cancelled named, on a transport
	// with one client. The host drops the stream that has it, if there is one.
	Cancelled json.RawMessage

	negotiated string // the version that an initialize agreed on
}

// Handle answers one message, or a batch of them. It never waits for anything
// but the kitchen's store, and does not keep the message.
func (e Endpoint) Handle(ctx context.Context, in Request) Reply {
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
	envelope.Scan(in.Message)
	if refusal := envelope.TooLarge(); refusal != nil {
		return Reply{Status: http.StatusRequestEntityTooLarge, Message: refusal}
	}
	if refusal := envelope.tooDeep(); refusal != nil {
		return Reply{Status: http.StatusBadRequest, Message: refusal}
	}
	m, ok := readMessage(in.Message)
	switch {
	case !ok:
		return refuse(http.StatusBadRequest, nil, mcp.PARSE_ERROR, "El mensaje no es JSON válido.")
	case in.HTTP != nil && !isJSON(in.HTTP.Header):
		return refuse(http.StatusUnsupportedMediaType, m.ID, mcp.INVALID_REQUEST, "Envía el mensaje con la cabecera Content-Type: application/json.")
	case envelope.first == '[':
		return e.answerBatch(ctx, in)
	}
	return e.answerOne(ctx, in, m)
}

// answerOne checks what HandleMessage leaves to a transport, and then calls it.
func (e Endpoint) answerOne(ctx context.Context, in Request, m message) Reply {
	if !m.isWellFormed() {
		return refuse(http.StatusBadRequest, m.ID, mcp.INVALID_REQUEST,
			`Cada mensaje es un objeto JSON-RPC con un texto en method y, si espera respuesta, un número o un texto en id.`)
	}
	if m.ID == nil && in.HTTP == nil && m.method() == mcp.MethodNotificationCancelled {
		return Reply{Status: http.StatusAccepted, Cancelled: m.Params.RequestID}
	}
	if m.isResponse() || m.ID == nil && in.HTTP == nil {
		// We send no requests, and act on no other notification. HTTP alone
		// has a way to say that a notification was wrong.
		return Reply{Status: http.StatusAccepted}
	}
	if problem := checkVersion(in, m); problem != nil {
		return Reply{Status: http.StatusBadRequest, Message: errorMessage(m.ID, *problem)}
	}
	if m.ID == nil {
		return Reply{Status: http.StatusAccepted}
	}
	if problem := e.checkParams(m); problem != nil {
		return Reply{Status: m.statusOf(problem.Code), Message: errorMessage(m.ID, *problem)}
	}
	if m.method() == mcp.MethodSubscriptionsListen {
		return e.listen(ctx, m)
	}
	ctx = e.enter(ctx)
	answer := mcpServer().HandleMessage(ctx, m.raw)
	if needed := callOf(ctx).needed; needed != wire.Anyone {
		refusal := problemf(mcp.INVALID_REQUEST, "Esta herramienta cambia la cocina y requiere el rol %s; esta credencial solo puede leer. Nada cambió.", needed)
		refusal.Data = map[string]any{"code": wire.SmallRoleCode, "rol": needed}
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
			given.Result = newToolResult(result)
			answer = given
		}
	}
	encoded, err := json.Marshal(answer)
	if err != nil {
		e.Log.Error("encoding a reply", "error", err)
		return refuse(http.StatusOK, m.ID, mcp.INTERNAL_ERROR, "Tizón no pudo escribir la respuesta.")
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

// Refuse returns a refusal from Envelope.TooLarge as the conversation's version writes it.
func (c *Conversation) Refuse(refusal []byte) []byte { return inVersion(c.version, refusal) }

// Answer is Handle for a caller that can hold no stream open. It returns the
// reply's messages, one to a line, or nil when none is due.
func (e Endpoint) Answer(ctx context.Context, message []byte) []byte {
	e.Subscriptions = nil
	reply := e.Handle(ctx, Request{Message: message})
	if reply.Stream == nil {
		return reply.Message
	}
	return bytes.Join([][]byte{reply.Message, reply.Stream.End()}, []byte("\n"))
}
